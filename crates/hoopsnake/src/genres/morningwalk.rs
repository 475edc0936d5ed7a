//! Morning Walk: a number is the length of its white stretch, and stretches that meet differ in length.

use super::common::walks::{self, NUMBER};
use super::common::{FULL, ice};
use super::prelude::*;
use crate::base::grid::pieces;

pub(super) static GENRE: Declaration = Declaration {
    names: &["morningwalk"],
    title: "Morning Walk",
    rules: "Draw one loop through the centres of cells, without branches or crossings, that passes \
        through every number. It falls into stretches of white cells and stretches of coloured ones. \
        A number counts the cells of its stretch. Two stretches that follow each other never have \
        equally many cells.",
    example: "6/6/26phg2006i2j1r7h2j7j7",
    kinds: &[&COLOUR, &NUMBER],
    board_rules: &[&UNEQUAL_STRETCHES],
    variants: &[&FULL],
    link: &[LinkPart::Bits(&[&COLOUR]), LinkPart::Sparse('g', &[(&NUMBER, "{n}"), (&COLOUR, "")])],
    pzprv3: &[Section::Cells(&[(&COLOUR, "#"), (&NUMBER, "{n}")], "."), Section::LinesWithRim],
    design: Design {
        style: walks::STYLE,
        add_clues,
        blemishes: Some(equal_stretches),
        spare: &[&[&NUMBER]],
        ..Design::PLAIN
    },
    ..Declaration::LOOP
};

static COLOUR: ClueKind = ClueKind {
    name: "coloured cell",
    look: Look::filled(Fill::Violet),
    typed: "c # ■",
    removal: Removal::Never,
    ..ClueKind::IN_CELL
};

static DIFFER: Rule =
    Rule::new("Two stretches that follow each other differ in length", Focus::Marks);

static UNEQUAL_STRETCHES: BoardRule = BoardRule {
    model: |model, board| {
        let joins = |cell, side| walks::joins(board, cell, side);
        let alike = |cell| {
            Side::ALL
                .into_iter()
                .filter(move |&it| joins(cell, it))
                .filter_map(move |it| cell.neighbour(it))
        };
        let mut areas = Grid::filled(board.size, 0);
        for patch in pieces(&Grid::filled(board.size, true), alike) {
            patch.iter().for_each(|&cell| areas[cell] = patch.len());
        }
        let mut steps = Ahead::of_steps(joins);
        model.because(&DIFFER, Cell::new(0, 0));
        for (a, side, b) in board.size.edges().filter(|&(cell, side, _)| !joins(cell, side)) {
            for more in 0..areas[a].min(areas[b]) {
                let is_not = [(a, side), (b, side.opposite())].map(|(from, side)| {
                    [
                        !steps.at_least(model, from, side, more),
                        steps.at_least(model, from, side, more + 1),
                    ]
                });
                model.any_of(is_not.concat());
            }
        }
    },
    check: |answer, faults| {
        if let Some(&cell) = equal_stretches(answer).first() {
            faults.unfinished(cell, "this stretch is as long as the next");
        }
    },
};

/// The cells at which the loop goes from a stretch to one that is as long.
fn equal_stretches(answer: &Answer) -> Vec<Cell> {
    let len = |cell| walks::stretch(answer, cell).len();
    let changes = answer
        .size()
        .edges()
        .filter(|&(a, side, _)| answer.has_line(a, side) && !walks::joins(answer.board, a, side));
    changes.filter(|&(a, _, b)| len(a) == len(b)).map(|(a, ..)| a).collect()
}

/// A longer stretch says little, and takes long to reason about.
const LONGEST: usize = 5;

/// The loop changes colour as the clumps do, but a cell later where two stretches would be equal.
fn add_clues(mut board: Board, sketch: &Sketch) -> Option<Board> {
    let mut colours = Grid::from_fn(board.size, |cell| ice::is_in_a_clump(sketch, cell, 7));
    let (path, mut before, mut len) = (sketch.line.path(), 0, 1);
    for step in path.windows(2) {
        if colours[step[0]] == colours[step[1]] && len < LONGEST || len == before {
            (colours[step[1]], len) = (colours[step[0]], len + 1);
        } else {
            (colours[step[1]], before, len) = (!colours[step[0]], len, 1);
        }
    }
    colours.iter().filter(|it| it.1).for_each(|(cell, _)| board.put(cell, COLOUR.sign()));
    walks::with_numbers(board, sketch)
}
