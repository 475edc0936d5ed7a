//! Balance Loop: the two arms at a white circle are equal, and those at a black one are not.

use super::common::{FULL, STRAIGHT, drop_zeros, hide_some_numbers};
use super::prelude::*;
use crate::board::codec::body;

pub(super) static GENRE: Declaration = Declaration {
    names: &["balance", "balanceloop"],
    title: "Balance Loop",
    rules: "Draw one loop through the centres of cells, without branches or crossings, that passes \
        through every circle. From a circle it goes two ways, each as far as the next turn. These \
        two arms are equally long at a white circle, and not at a black one. A number is their total \
        length, in steps.",
    example: "6/6/di4p0rcj1h",
    kinds: &[&WHITE, &BLACK],
    variants: &[&FULL],
    // A link has twice the number, and one more for black.
    link: &[LinkPart::Spelled {
        one_blank: 'g',
        read: |body, first| {
            let code = body.number(first)?.known().ok_or_else(|| first.unexpected())?;
            Ok(circle(code % 2 == 1, code / 2))
        },
        write: |sign| {
            let code = 2 * sign.count().unwrap_or(0) + usize::from(sign.kind == &BLACK);
            Some(body::number(Number::Known(code as u32)))
        },
    }],
    pzprv3: &[
        Section::Spelled {
            read: |token| {
                let (colour, number) =
                    token.split_once(',').filter(|it| ["0", "1"].contains(&it.0))?;
                circle(colour == "1", if number == "-2" { 0 } else { number.parse().ok()? })
                    .map(Some)
            },
            write: |sign| {
                let number = sign.count().map_or("-2".into(), |count| count.to_string());
                format!("{},{number}", u8::from(sign.kind == &BLACK))
            },
        },
        Section::Lines,
    ],
    tidy: drop_zeros,
    design: Design {
        style: STRAIGHT,
        add_clues: |board, sketch| {
            Some(hide_some_numbers(sketch.with_fitting_clues(board), sketch))
        },
        spare: &[&[&WHITE, &BLACK]],
        ..Design::PLAIN
    },
    has_separate_clues: true,
    ..Declaration::LOOP
};

fn circle(is_black: bool, number: usize) -> Option<Sign> {
    let number = Some(Number::Known(number.try_into().ok()?));
    if is_black { &BLACK } else { &WHITE }.with(Spot::Row(0), number, None)
}

static WHITE: ClueKind = ClueKind {
    name: "white circle",
    numbers: Some(Numbers { least: 1, hidden: Hidden::Unprinted, ..Numbers::WITH_ARROW }),
    look: Look::figure(Figure::Badge),
    typed: "w ○",
    rule: Rule::new(
        "The two arms at the white circle at {at} are equal, and add up to its number if it has one",
        Focus::Node,
    ),
    model: |model, _, clue| {
        model.require(model.visited(clue.cell()));
        match clue.count() {
            Some(total) if total % 2 == 1 => model.require(Lit::FALSE),
            Some(total) => {
                Side::ALL.into_iter().for_each(|side| model.arm_is(clue.cell(), side, total / 2))
            }
            None => each_two_arms(model, clue, |model, [one, other]| {
                model.arms_are_equal([one, other], &[!one.edge(0), !other.edge(0)]);
            }),
        }
    },
    measure: Measure::Number(
        |answer, clue| arms(answer, clue).filter(|[one, other]| one == other).map(|[a, b]| a + b),
        "the loop must pass through this circle with two equal arms, which add up to its number if it has one",
    ),
    ..ClueKind::IN_CELL
};

static BLACK: ClueKind = ClueKind {
    name: "black circle",
    look: Look::figure(Figure::DarkBadge),
    typed: "b ●",
    rule: Rule::new(
        "The two arms at the black circle at {at} differ, and add up to its number if it has one",
        Focus::Node,
    ),
    model: |model, _, clue| {
        model.require(model.visited(clue.cell()));
        each_two_arms(model, clue, |model, [one, other]| {
            clue.count().inspect(|&total| model.arms_add_up([one, other], total));
            let is_possible = |len: &usize| clue.count().is_none_or(|total| total == 2 * len);
            for len in (1..=one.most().min(other.most())).filter(is_possible) {
                model.any_of(one.is_not(len).chain(other.is_not(len)));
            }
        });
    },
    measure: Measure::Number(
        |answer, clue| arms(answer, clue).filter(|[one, other]| one != other).map(|[a, b]| a + b),
        "the loop must pass through this circle with two unequal arms, which add up to its number if it has one",
    ),
    ..WHITE
};

fn each_two_arms(model: &mut Model, clue: Clue, state: impl Fn(&mut Model, [&Arm; 2])) {
    let arms =
        Side::ALL.map(|side| model.arm(clue.cell(), side, clue.count().unwrap_or(usize::MAX)));
    for (index, one) in arms.iter().enumerate().filter(|(_, arm)| arm.most() > 0) {
        arms[..index]
            .iter()
            .filter(|arm| arm.most() > 0)
            .for_each(|other| state(model, [one, other]));
    }
}

fn arms(answer: &Answer, clue: Clue) -> Option<[usize; 2]> {
    let arms = Side::ALL.into_iter().map(|side| answer.arm(clue.cell(), side)).filter(|&it| it > 0);
    Vec::from_iter(arms).try_into().ok()
}
