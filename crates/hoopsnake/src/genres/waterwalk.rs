//! Water Walk: a number is the length of its stretch on land, and none on water is longer than two.

use super::common::walks::{self, NUMBER};
use super::common::{FULL, ice};
use super::prelude::*;

pub(super) static GENRE: Declaration = Declaration {
    names: &["waterwalk"],
    title: "Water Walk",
    rules: "Draw one loop through the centres of cells, without branches or crossings, that passes \
        through every number. It never passes through more than two cells of water in a row. A \
        number counts the white cells that the loop passes through there, from water to water.",
    example: "6/6/g5sa0660h5k1j1i1h4g1h3j3i1g",
    kinds: &[&WATER, &NUMBER],
    variants: &[&FULL],
    link: &[LinkPart::Bits(&[&WATER]), LinkPart::Sparse('g', &[(&NUMBER, "{n}"), (&WATER, "")])],
    pzprv3: &[Section::Cells(&[(&WATER, "#"), (&NUMBER, "{n}")], "."), Section::LinesWithRim],
    design: Design { style: walks::STYLE, add_clues, spare: &[&[&NUMBER]], ..Design::PLAIN },
    ..Declaration::LOOP
};

static WATER: ClueKind = ClueKind {
    name: "water",
    look: Look::filled(Fill::Ice),
    typed: "~ # ■",
    removal: Removal::Never,
    rule: Rule::new("The loop cannot stay on water both before and after {at}", Focus::Node),
    model: |model, board, clue| {
        let wet = Side::ALL.into_iter().filter(|&side| walks::joins(board, clue.cell(), side));
        model.count(Vec::from_iter(wet.map(|side| model.edge(clue.cell(), side))), 0..=1);
    },
    is_broken: |answer, clue| {
        (walks::stretch(answer, clue.cell()).len() > 2)
            .then_some("the loop stays on water for more than two cells")
    },
    ..ClueKind::IN_CELL
};

/// Water lies in clumps and on most cells off the loop, but never on a third cell in a row.
fn add_clues(mut board: Board, sketch: &Sketch) -> Option<Board> {
    for cell in board.size.cells() {
        let is_wanted =
            ice::is_in_a_clump(sketch, cell, if sketch.line.degree(cell) == 0 { 14 } else { 8 });
        if is_wanted || sketch.asks_for_a_clue(cell) {
            board.put(cell, WATER.sign());
            if walks::stretch(&Answer::new(&board, &sketch.line), cell).len() > 2 {
                board.set(Place::Cell, cell.into(), None);
            }
        }
    }
    walks::with_numbers(board, sketch)
}
