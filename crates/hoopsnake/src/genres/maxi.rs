//! Maxi Loop: the loop fills the board, and a number is the length of its longest visit to a room.

use super::common::partition::{self, Idle};
use super::common::rooms::{self, ROOM_NUMBER};
use super::common::{FILLS_THE_BOARD, if_filled};
use super::prelude::*;

pub(super) static GENRE: Declaration = Declaration {
    names: &["maxi", "maxiloop"],
    title: "Maxi Loop",
    rules: "Draw one loop through the centres of cells, without branches or crossings, that passes \
        through every cell. It may visit a room several times. A number counts the cells of the \
        longest visit to its room.",
    example: "6/6/9ppp1hgbhpuu56j3g4",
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
        add_clues,
        spare: &[&[&NUMBER]],
        easiest: Technique::WhatIf,
        lays_out_rooms: true,
        needs_an_even_board: true,
        ..Design::PLAIN
    },
    lemmas,
    searches_with_lemmas: true,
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
        // The same can be seen from within the room, before it is known where the visit begins.
        for (&cell, side) in cells.iter().flat_map(|cell| Side::ALL.map(|side| (cell, side))) {
            if longest < cells.len() && !board.has_border(cell, side) {
                let too_many = steps.at_least(model, cell, side, longest - 1);
                model.require(!too_many);
            }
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

static VISITS: Rule = Rule::new("The {n} at {at} leaves its room only so many visits", Focus::Room);

/// A room needs enough visits to be filled, and has no more than its longest leaves cells for.
fn lemmas(model: &mut Model, board: &Board) {
    let (rooms, exits) = (board.rooms(), board.room_borders());
    for clue in board.all(&NUMBER).filter(|_| rooms.cells.len() > 1) {
        let (cells, exits) = (board.room(clue.cell()), &exits[rooms.index[clue.cell()]]);
        let Some(longest) = clue.count().filter(|it| (1..=cells.len()).contains(it)) else {
            continue;
        };
        model.because(&VISITS, clue.cell()).number(longest).clue(clue.spot);
        let crossings = Vec::from_iter(exits.iter().map(|&(cell, side)| model.edge(cell, side)));
        model.count_with_repeats(
            crossings,
            2 * cells.len().div_ceil(longest)..=2 * (cells.len() - longest + 1),
        );
    }
}

/// The loop is cut into stretches, and some of those that lie side by side share a room.
fn add_clues(board: Board, sketch: &Sketch) -> Option<Board> {
    let mut board = partition::along_the_line(if_filled(board, sketch)?, sketch, Idle::Joins)?;
    let (index, cells) = (board.rooms().index.clone(), board.rooms().cells.clone());
    let mut partners = vec![None; cells.len()];
    let rarity = if sketch.is_for_hard { 4 } else { 10 };
    for (a, _, b) in
        board.borders().filter(|&(a, ..)| sketch.noise_at(a.into()).is_multiple_of(rarity))
    {
        let both @ [one, other] = [a, b].map(|cell| index[cell]);
        let is_free = |room: usize| {
            partners[room].is_none() && !cells[room].iter().any(|&it| sketch.asks_for_a_clue(it))
        };
        if both.into_iter().all(is_free)
            && cells[one].len() + cells[other].len() <= 9
            && !sketch.wishes.has_rectangles
        {
            (partners[one], partners[other]) = (Some(other), Some(one));
        }
    }
    board.set_borders(|a, _, b| index[a] != index[b] && partners[index[a]] != Some(index[b]));
    Some(sketch.with_fitting_clues(board))
}
