//! Touch Slitherlink: a number counts the separate times that the loop touches its cell.

use super::common::FULL_ON_POINTS;
use super::common::squares::{STYLE, corners};
use super::prelude::*;

pub(super) static GENRE: Declaration = Declaration {
    names: &["tslither", "touchslitherlink"],
    title: "Touch Slitherlink",
    rules: "Join neighbouring dots to make one loop, without branches or crossings. A number says \
        how many separate times the loop touches its cell, be it at one corner or along some sides.",
    example: "6/6/ibg417b72c1b238dk",
    nodes: Nodes::GridPoints,
    kinds: &[&NUMBER],
    variants: &[&FULL_ON_POINTS],
    link: &[LinkPart::SmallNumbers(&NUMBER)],
    pzprv3: &[
        Section::Cells(&[(&NUMBER, "{n}")], "."),
        Section::Notes(0),
        Section::Lines,
        Section::NotesOnPoints,
    ],
    design: Design { style: STYLE, spare: &[&[&NUMBER]], leaves_no_choice: true, ..Design::PLAIN },
    has_separate_clues: true,
    ..Declaration::LOOP
};

static NUMBER: ClueKind = ClueKind {
    name: "number",
    numbers: Some(Numbers { most: 4, ..Numbers::ANY }),
    rule: Rule::new(
        "The {n} at {at} counts the times that the loop touches its cell",
        Focus::Marks,
    ),
    model: |model, _, clue| {
        let sides = Side::ALL.map(|side| model.along(clue.cell(), side));
        let lits = [sides, corners(clue.cell()).map(|point| model.visited(point))].concat();
        // Each touch begins at a corner that the side before it does not lead to, unless it is a ring.
        let touches = |row: u32| {
            let (sides, points) = (row & 15, row >> 4);
            let arriving = (sides << 1 | sides >> 3) & 15;
            let count = if sides == 15 { 1 } else { (points & !arriving).count_ones() };
            ((sides | arriving) & !points == 0).then_some(count as usize)
        };
        model.one_of(&lits, (0..256).filter(|&row| touches(row) == clue.count()));
    },
    measure: Measure::Number(
        |answer, clue| {
            let points = corners(clue.cell()).into_iter().filter(|&it| answer.visits(it)).count();
            let sides =
                Side::ALL.into_iter().filter(|&it| answer.runs_along(clue.cell(), it)).count();
            Some(points - sides.min(3))
        },
        "this number must count the times that the loop touches its cell",
    ),
    ..ClueKind::IN_CELL
};
