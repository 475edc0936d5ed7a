//! Myopia: a clue's arrows point just the ways in which the loop is nearest.

use super::common::{FULL_ON_POINTS, QUESTION_MARK};
use super::prelude::*;
use crate::board::codec::Sheet;
use crate::board::codec::body::{self, DIRECTIONS};

pub(super) static GENRE: Declaration = Declaration {
    names: &["myopia"],
    title: "Myopia",
    rules: "Join neighbouring dots to make one loop, without branches or crossings. Look from a clue \
        along its row and its column, in all four directions. Its arrows point in just those in which \
        the loop is nearest.",
    example: "6/6/g5h1g8m5bg7k96hei1h1g",
    nodes: Nodes::GridPoints,
    kinds: &[&ARROWS, &QUESTION_MARK],
    variants: &[&FULL_ON_POINTS],
    link: &[LinkPart::Spelled {
        one_blank: 'g',
        read: |body, first| sign_of(body.number(first)?).ok_or_else(|| first.unexpected()),
        write: |sign| Some(body::number(number_of(sign))),
    }],
    pzprv3: &[
        Section::Spelled {
            read: |token| sign_of(Sheet::number(token)??),
            write: |sign| number_of(sign).to_string().replace('?', "-"),
        },
        Section::Notes(0),
        Section::Lines,
    ],
    design: Design {
        style: Style::Loop(|around| match around.own {
            own if own.is_visited() => i32::from(own.is_turn()) - 2,
            _ => -around.idle_neighbours().max(2) + 2,
        }),
        spare: &[&[&ARROWS]],
        leaves_no_choice: true,
        ..Design::PLAIN
    },
    has_separate_clues: true,
    ..Declaration::LOOP
};

static ARROWS: ClueKind = ClueKind {
    name: "clue",
    listing: Some(Listing { numbers: None, measure: nearest }),
    rule: Rule::new("The arrows at {at} point just where the loop is nearest", Focus::Marks),
    model: |model, board, clue| {
        let cell = clue.cell();
        let sights = Side::ALL.map(|side| {
            Vec::from_iter(
                [cell]
                    .into_iter()
                    .chain(board.size.ray(cell, side))
                    .map(|it| model.along(it, side)),
            )
        });
        for arrow in clue.list.sides() {
            let own = &sights[arrow as usize];
            model.any(own.iter().copied());
            for other in Side::ALL.into_iter().filter(|&other| other != arrow) {
                // The loop is at least as near this way, and nearer if the other has no arrow.
                let ties = usize::from(clue.list.sides().any(|side| side == other));
                for (distance, &edge) in sights[other as usize].iter().enumerate() {
                    if distance + ties < own.len() {
                        model.any(own[..distance + ties].iter().copied().chain([!edge]));
                    }
                }
            }
        }
    },
    measure: Measure::Holds(
        |answer, clue| nearest(answer, clue.cell()) == Some(clue.list),
        "these arrows must point just where the loop is nearest",
    ),
    ..ClueKind::IN_CELL
};

fn nearest(answer: &Answer, cell: Cell) -> Option<List> {
    let distances = Side::ALL.map(|side| {
        [cell]
            .into_iter()
            .chain(answer.board.size.ray(cell, side))
            .position(|it| answer.runs_along(it, side))
    });
    let least = distances.into_iter().flatten().min()?;
    Some(List::of_sides(|side| distances[side as usize] == Some(least)))
}

/// In links and files, a number has a bit for each arrow.
fn number_of(sign: Sign) -> Number {
    let bits = sign.list.sides().map(|side| 1 << (body::direction(Some(side)) - 1));
    if sign.kind == &ARROWS { Number::Known(bits.sum()) } else { Number::Hidden }
}

fn sign_of(number: Number) -> Option<Option<Sign>> {
    let Number::Known(bits) = number else { return Some(Some(QUESTION_MARK.sign())) };
    let has = |side| (0..).zip(DIRECTIONS).any(|(bit, own)| own == side && bits >> bit & 1 == 1);
    (bits < 16).then(|| ARROWS.sign().listing(List::of_sides(has)))
}
