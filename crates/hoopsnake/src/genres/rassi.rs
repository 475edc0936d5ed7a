//! Rassi Silai: one path fills each room, and no two ends touch.

use super::common::FILLS_THE_BOARD;
use super::common::blocks::{self, BLOCK};
use super::prelude::*;

pub(super) static GENRE: Declaration = Declaration {
    names: &["rassi", "rassisilai"],
    title: "Rassi Silai",
    rules: "In each room, draw one path through the centres of all its cells, without branches or \
        crossings. No path crosses a border. No two ends touch, not even at a corner, whether they \
        belong to one path or to two.",
    example: "6/6/htuu5040g15u",
    line: Line::Paths,
    kinds: &[&BORDER, &BLOCK],
    board_rules: &[&FILLS_THE_BOARD, &A_PATH_A_ROOM, &ENDS_APART],
    link: blocks::LINK_WITH_ROOMS,
    pzprv3_version: 2,
    pzprv3: blocks::PZPRV3_WITH_ROOMS,
    text: blocks::TEXT_WITH_ROOMS,
    design: Design {
        style: Style::Coils,
        add_clues,
        blemishes: Some(touching_ends),
        easiest: Technique::WhatIf,
        lays_out_rooms: true,
        ..Design::PLAIN
    },
    // A cell that is freed would be in no room.
    editing: Editing { clues: |_| Vec::new(), ..Editing::USUAL },
    tidy: blocks::outline,
    lemmas,
    searches_with_lemmas: true,
    ..Declaration::LOOP
};

fn rooms(board: &Board) -> impl Iterator<Item = &Vec<Cell>> {
    board.rooms().cells.iter().filter(|cells| !board.is_blocked(cells[0]))
}

static TWO_ENDS: Rule =
    Rule::counting("The path in the room at {at}", ["end", "ends"], Focus::Room);

static A_PATH_A_ROOM: BoardRule = BoardRule {
    model: |model, board| {
        model.because(&Rule::SILENT, Cell::new(0, 0));
        board.borders().for_each(|(cell, side, _)| model.require(!model.edge(cell, side)));
        for cells in rooms(board) {
            model.because(&TWO_ENDS, cells[0]);
            model.count(Vec::from_iter(cells.iter().map(|&cell| model.end(cell))), 2..=2);
        }
    },
    check: |answer, faults| {
        for (cell, ..) in
            answer.board.borders().filter(|&(cell, side, _)| answer.has_line(cell, side))
        {
            faults.broken(cell, "the line crosses a border");
        }
        for cells in rooms(answer.board) {
            if cells.iter().filter(|&&cell| answer.degree(cell) == 1).count() != 2 {
                faults.unfinished(cells[0], "this room must have just one path");
            }
        }
    },
};

static APART: Rule = Rule::new("Two ends cannot touch, not even at a corner", Focus::Marks);

static ENDS_APART: BoardRule = BoardRule {
    model: |model, board| {
        for cell in board.size.cells() {
            model.because(&APART, cell);
            let later = board.size.around(cell).filter(|&other| other > cell);
            later.for_each(|other| model.any([!model.end(cell), !model.end(other)]));
        }
    },
    check: |answer, faults| {
        if let Some(&cell) = touching_ends(answer).first() {
            faults.unfinished(cell, "this end touches another");
        }
    },
};

fn touching_ends(answer: &Answer) -> Vec<Cell> {
    let is_end = |&cell: &Cell| answer.degree(cell) == 1;
    answer
        .size()
        .cells()
        .filter(is_end)
        .filter(|&it| answer.size().around(it).any(|it| is_end(&it)))
        .collect()
}

static COLOURS: Rule = Rule::pattern(
    "a room on a chessboard",
    "its path alternates between the colours, so their numbers say on which its ends are",
)
.in_a_room();

fn lemmas(model: &mut Model, board: &Board) {
    for cells in rooms(board) {
        model.because(&COLOURS, cells[0]);
        for is_dark in [false, true] {
            let ends = Vec::from_iter(
                cells.iter().filter(|it| it.is_dark() == is_dark).map(|&it| model.end(it)),
            );
            match (2 * ends.len() + 1).checked_sub(cells.len()) {
                Some(count) => model.count(ends, count..=count),
                None => model.require(Lit::FALSE),
            }
        }
    }
}

/// Each path is a room.
fn add_clues(mut board: Board, sketch: &Sketch) -> Option<Board> {
    let mut room_of = Grid::filled(board.size, 0);
    for (path, room) in sketch.line.paths().into_iter().zip(1..) {
        path.into_iter().for_each(|cell| room_of[cell] = room);
    }
    board.set_borders(|a, _, b| room_of[a] != room_of[b]);
    Some(blocks::block_idle_cells(board, sketch))
}
