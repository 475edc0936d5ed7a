//! Vertex Slitherlink: a number counts the corners of its cell that are on the loop.

use super::common::squares::corners;
use super::prelude::*;

pub(super) static GENRE: Declaration = Declaration {
    names: &["vslither", "vertexslitherlink"],
    title: "Vertex Slitherlink",
    rules: "Join neighbouring dots to make one loop, without branches or crossings. A number says \
        how many of its cell's four corners the loop passes through.",
    example: "6/6/j6483203el32948d89",
    nodes: Nodes::GridPoints,
    kinds: &[&NUMBER],
    // On puzz.link this genre has Slitherlink's flag, and its checker ignores that.
    link_flags: ("f", ""),
    link: &[LinkPart::SmallNumbers(&NUMBER)],
    pzprv3: &[
        Section::Ignored("f"),
        Section::Cells(&[(&NUMBER, "{n}")], "."),
        Section::Notes(0),
        Section::Lines,
        Section::NotesOnPoints,
    ],
    design: Design {
        style: Style::Loop(|around| match around.idle_neighbours() {
            _ if around.own.is_visited() => 0,
            few @ ..3 => 4 - few,
            _ => -2,
        }),
        spare: &[&[&NUMBER]],
        leaves_no_choice: true,
        ..Design::PLAIN
    },
    has_separate_clues: true,
    ..Declaration::LOOP
};

static NUMBER: ClueKind = ClueKind {
    name: "number",
    numbers: Some(Numbers { most: 4, ..Numbers::ANY }),
    rule: Rule::counting(
        "The {n} at {at}",
        ["corner on the loop", "corners on the loop"],
        Focus::Marks,
    ),
    model: |model, _, clue| {
        let count = clue.count().unwrap_or(0);
        model.count(corners(clue.cell()).map(|point| model.visited(point)), count..=count);
    },
    measure: Measure::Count(
        |answer, clue| {
            corners(clue.cell()).into_iter().filter(|&point| answer.visits(point)).count()
        },
        "this cell's corners on the loop",
    ),
    ..ClueKind::IN_CELL
};
