//! Maxi Loop: the loop fills the board, and a number is the length of its longest visit to a room.

use super::common::rooms::{self, ROOM_NUMBER};
use super::common::{FILLS_THE_BOARD, if_filled, partition};
use super::prelude::*;

pub(super) static GENRE: Declaration = Declaration {
    names: &["maxi", "maxiloop"],
    title: "Maxi Loop",
    rules: "Draw one loop through the centres of cells, without branches or crossings, that passes \
        through every cell. It may visit a room several times. A number counts the cells of the \
        longest visit to its room.",
    kinds: &[&BORDER, &NUMBER],
    board_rules: &[&FILLS_THE_BOARD],
    link: &[LinkPart::Borders, LinkPart::Sparse('g', &[(&NUMBER, "{n}")])],
    pzprv3_version: 2,
    pzprv3: &[
        Section::Borders,
        Section::Cells(&[(&NUMBER, "{n}")], "."),
        Section::Lines,
        Section::Notes(0),
    ],
    text: rooms::TEXT,
    design: Design {
        style: Style::Weave(Weave::FULL_LOOP),
        add_clues: |board, sketch| {
            Some(sketch.with_fitting_clues(partition::at_random(
                if_filled(board, sketch)?,
                sketch,
                3..=8,
            )))
        },
        spare: &[&[&NUMBER]],
        lays_out_rooms: true,
        ..Design::PLAIN
    },
    patterns: super::patterns::narrows::of_a_full_loop,
    has_separate_clues: true,
    ..Declaration::LOOP
};

static NUMBER: ClueKind = ClueKind {
    rule: Rule::new(
        "The {n} at {at} counts the cells of the longest visit to its room",
        Focus::Room,
    ),
    model: |model, board, clue| {
        let (cells, longest) = (board.room(clue.cell()), clue.count().unwrap_or(0));
        if !(1..=cells.len()).contains(&longest) {
            return model.require(Lit::FALSE);
        }
        let mut steps = Ahead::of_steps(|cell, side| !board.has_border(cell, side));
        let (mut entrances, mut long_enough) = (Vec::new(), Vec::new());
        for (&cell, side) in cells.iter().flat_map(|cell| Side::ALL.map(|side| (cell, side))) {
            let Some(outside) = cell.neighbour(side).filter(|_| board.has_border(cell, side))
            else {
                continue;
            };
            let [enough, too_many] = [longest - 1, longest]
                .map(|it| steps.at_least(model, outside, side.opposite(), it));
            model.require(!too_many);
            long_enough.push(enough);
            entrances.push(model.edge(cell, side));
        }
        // A loop that crosses no border at all is one visit.
        if longest == board.size.area() {
            entrances.sort_unstable();
            entrances.dedup();
            long_enough.push(!model.whether_any(&entrances));
        }
        model.any_of(long_enough);
    },
    measure: Measure::Count(
        |answer, clue| {
            let visit = |&cell: &Cell| {
                answer.stretch(cell, |from, side, _| !answer.board.has_border(from, side))
            };
            let cells = answer.board.room(clue.cell()).iter().filter(|&&cell| answer.visits(cell));
            cells.map(|cell| visit(cell).len()).max().unwrap_or(0)
        },
        "the cells of the longest visit to this room",
    ),
    ..ROOM_NUMBER
};
