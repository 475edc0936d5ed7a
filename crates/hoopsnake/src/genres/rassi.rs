//! Rassi Silai: one path fills each room, and no two ends touch.

use super::common::blocks::{self, BLOCK};
use super::common::{FILLS_THE_BOARD, if_solved};
use super::prelude::*;

pub(super) static GENRE: Declaration = Declaration {
    names: &["rassi", "rassisilai"],
    title: "Rassi Silai",
    rules: "In each room, draw one path through the centres of all its cells, without branches or \
        crossings. No path crosses a border. No two ends touch, not even at a corner, whether they \
        belong to one path or to two.",
    line: Line::Paths,
    kinds: &[&BORDER, &BLOCK],
    board_rules: &[&FILLS_THE_BOARD, &A_PATH_A_ROOM, &ENDS_APART],
    link: &[LinkPart::Borders, LinkPart::BitsIfAny(&BLOCK)],
    pzprv3_version: 2,
    pzprv3: &[
        Section::Borders,
        Section::Cells(&[(&BLOCK, "*")], "."),
        Section::Lines,
        Section::Notes(0),
    ],
    text: &[Section::RoomNamesAndBlocks(&BLOCK)],
    design: Design { style: Style::Coils, add_clues, lays_out_rooms: true, ..Design::PLAIN },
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
        let is_end = |&cell: &Cell| answer.degree(cell) == 1;
        for cell in answer.size().cells().filter(is_end) {
            if let Some(other) = answer.size().around(cell).find(is_end) {
                faults.unfinished(cell, format_args!("this end touches the one at {other}"));
            }
        }
    },
};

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
    if_solved(blocks::block_idle_cells(board, sketch), sketch)
}
