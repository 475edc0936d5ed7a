//! Reflect Link: the loop crosses itself just at the crosses, and bounces off every mirror.

use super::common::pipes::{ONLY_CROSS, ways_of};
use super::common::{CROSSING, colour_the_squares};
use super::prelude::*;

pub(super) static GENRE: Declaration = Declaration {
    names: &["reflect", "reflectlink"],
    title: "Reflect Link",
    rules: "Draw one loop through the centres of cells, without branches, that crosses itself at \
        every cross and nowhere else. It bounces off the slanting side of every black triangle, and \
        so turns there. A number counts its own cell and those of the two straight pieces that meet \
        in it.",
    example: "6/6/n43a14b24g536d20b",
    kinds: &[&NE, &NW, &SW, &SE, &ONLY_CROSS],
    // A link has a mirror's digit and then its number. The digit is 5 higher for a two-digit number.
    link: &[LinkPart::Spelled {
        one_blank: 'a',
        read: |body, first| match first.digit(10)? as usize {
            0 => Err(first.unexpected()),
            5 => Ok(Some(ONLY_CROSS.sign())),
            digit => Ok(mirror(digit % 5, body.hex(1 + digit / 5)?)),
        },
        write: |sign| match (digit(sign), sign.count().unwrap_or(0)) {
            (5, _) => Some("5".into()),
            (digit, number) => {
                Some(format!("{}{number:x}", if number < 16 { digit } else { digit + 5 }))
            }
        },
    }],
    pzprv3: &[
        Section::Spelled {
            read: |token| match token.split_at_checked(1)? {
                ("+", "") => Some(Some(ONLY_CROSS.sign())),
                (digit, "") => mirror(digit.parse().ok()?, 0).map(Some),
                (digit, number) => mirror(digit.parse().ok()?, number.parse().ok()?).map(Some),
            },
            write: |sign| match digit(sign) {
                5 => "+".into(),
                digit => format!("{digit}{}", sign.inscription().unwrap_or_default()),
            },
        },
        Section::Lines,
    ],
    tidy: super::common::drop_zeros,
    design: Design {
        style: Style::Weave(Weave { may_cross: true, score: CROSSING, ..Weave::FULL_LOOP }),
        add_clues: |board, sketch| {
            Some(super::common::hide_some_numbers(sketch.with_fitting_clues(board), sketch))
        },
        spare: &[&[&NE, &NW, &SW, &SE]],
        ..Design::PLAIN
    },
    lemmas: colour_the_squares,
    searches_with_lemmas: true,
    ..Declaration::LOOP
};

/// Counted from 1, in the order of the genre's kinds.
fn digit(sign: Sign) -> usize {
    1 + GENRE.kinds.iter().take_while(|&&kind| kind != sign.kind).count()
}

fn mirror(digit: usize, number: u32) -> Option<Sign> {
    GENRE.kinds[..4].get(digit.checked_sub(1)?)?.with(
        Spot::Row(0),
        Some(Number::Known(number)),
        None,
    )
}

static NE: ClueKind = facing("mirror facing up and right", "ne ◣", Ways::of(Side::Up, Side::Right));
static NW: ClueKind = facing("mirror facing up and left", "nw ◢", Ways::of(Side::Up, Side::Left));
static SW: ClueKind =
    facing("mirror facing down and left", "sw ◥", Ways::of(Side::Down, Side::Left));
static SE: ClueKind =
    facing("mirror facing down and right", "se ◤", Ways::of(Side::Down, Side::Right));

const fn facing(name: &'static str, typed: &'static str, open: Ways) -> ClueKind {
    ClueKind {
        name,
        numbers: Some(Numbers { least: 1, most: 0xff, hidden: Hidden::Unprinted }),
        look: Look::figure(Figure::Mirror(open)),
        typed,
        rule: Rule::new(
            "The loop bounces off the mirror at {at}, and any number counts the cells of its two arms",
            Focus::Node,
        ),
        model: |model, board, clue| {
            let arms = ways_of(board, clue)
                .sides()
                .map(|side| model.arm(clue.cell(), side, clue.count().unwrap_or(1)));
            let arms = Vec::from_iter(arms);
            arms.iter().for_each(|arm| model.require(arm.edge(0)));
            clue.count().inspect(|cells| model.arms_add_up([&arms[0], &arms[1]], cells - 1));
        },
        measure: Measure::Number(
            |answer, clue| {
                let bounces = answer.ways(clue.cell()) == u32::from(ways_of(answer.board, clue).0);
                bounces.then(|| {
                    1 + Side::ALL.map(|side| answer.arm(clue.cell(), side)).iter().sum::<usize>()
                })
            },
            "the loop must bounce off this mirror, and any number must count the cells of its two arms",
        ),
        ..ClueKind::IN_CELL
    }
}
