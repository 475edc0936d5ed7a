//! Nagenawa: a number counts the cells of its room that lie on any of some rectangles.

use super::common::partition;
use super::common::rectangles::{self, RECTANGLES};
use super::common::rooms::{self, ROOM_NUMBER};
use super::prelude::*;

pub(super) static GENRE: Declaration = Declaration {
    names: &["nagenawa"],
    title: "Nagenawa",
    rules: "Draw rectangles through the centres of cells. They may cross each other, but no two have \
        an edge or a corner in common. A number counts the cells of its room that have a line.",
    example: "6/6/899h667vjrvo441g0g1304g",
    line: Line::Loops,
    crosses_anywhere: true,
    kinds: &[&BORDER, &NUMBER],
    board_rules: &[&RECTANGLES],
    link: &[LinkPart::Borders, LinkPart::Sparse('g', &[(&NUMBER, "{n}")])],
    pzprv3: &[
        Section::RoomNumbers,
        Section::Cells(&[(&NUMBER, "{n}")], "."),
        Section::Lines,
        Section::Notes(0),
    ],
    text: rooms::TEXT,
    design: Design {
        style: Style::Rectangles(|around| match around.own {
            own if own.is_idle() => -4,
            own => 8 * i32::from(own.is_crossing()) - 5 * i32::from(own.is_turn()),
        }),
        add_clues: |board, sketch| {
            let is_visited = |cell| sketch.line.degree(cell) > 0;
            let appeal = |count, area| if count == area { 6 } else { 3 * usize::from(count == 1) };
            Some(sketch.with_fitting_clues(partition::by_counts(
                board,
                sketch,
                3..=6,
                is_visited,
                appeal,
            )))
        },
        blemishes: Some(dull_places),
        easiest: Technique::WhatIf,
        spare: &[&[&NUMBER]],
        lays_out_rooms: true,
        ..Design::PLAIN
    },
    lemmas: rectangles::match_widths,
    has_separate_clues: true,
    ..Declaration::LOOP
};

static NUMBER: ClueKind = ClueKind {
    rule: Rule::new("The {n} at {at} counts the cells of its room that have a line", Focus::Room),
    model: |model, board, clue| rooms::count_in_room(model, board, clue, Model::is_on_the_line),
    measure: Measure::Count(
        |answer, clue| rooms::count_cells(answer, clue, |cell| answer.visits(cell)),
        "this room's cells that have a line",
    ),
    ..ROOM_NUMBER
};

/// The easiest way to a puzzle is a board of small squares and empty rooms, so where there is room for
/// better, only every fifth cell may begin such a square, and no cell may lie far from the lines.
fn dull_places(answer: &Answer) -> Vec<Cell> {
    let size = answer.size();
    if size.rows.min(size.cols) < 7 {
        return Vec::new();
    }
    let squares = answer.paths().into_iter().filter(|ring| ring.len() == 4).map(|ring| ring[0]);
    let squares = squares.filter(|corner| (corner.row + 2 * corner.col) % 5 > 0);
    let is_deserted = |&cell: &Cell| size.around(cell).chain([cell]).all(|it| !answer.visits(it));
    squares.chain(size.cells().filter(is_deserted)).collect()
}
