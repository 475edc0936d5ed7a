//! Nanameguri: diagonal walls cut some cells in two and help to bound the rooms. The loop uses one
//! half of each such cell, and visits each room once.

use super::common::partition::{self, Idle};
use super::common::rooms::{AT_MOST_ONCE, ONCE};
use super::prelude::*;
use crate::base::grid::{Size, pieces};

pub(super) static GENRE: Declaration = Declaration {
    names: &["nanameguri"],
    title: "Nanameguri",
    rules: "Draw one loop through the centres of cells, without branches or crossings, that visits \
        each room just once. Diagonal walls bound the rooms as borders do. The loop passes through \
        every cell that has one, but cannot cross it, and so turns there.",
    example: "6/6/82085480mcro0930647i6300",
    kinds: &[&BORDER, &FALLING, &RISING],
    board_rules: &[&ONE_VISIT_A_ROOM],
    link: &[LinkPart::Borders, LinkPart::Packed(&[&FALLING, &RISING])],
    pzprv3: &[
        Section::BordersWithRim,
        Section::Cells(&[(&FALLING, "1"), (&RISING, "2")], "."),
        Section::LinesWithRim,
    ],
    design: Design { style: partition::STYLE, add_clues, lays_out_rooms: true, ..Design::PLAIN },
    ..Declaration::LOOP
};

static FALLING: ClueKind = ClueKind {
    name: "falling diagonal",
    look: Look::figure(Figure::Diagonal(Side::Down)),
    typed: "f \\ ╲",
    removal: Removal::Never,
    rule: Rule::new("The loop turns in one half of {at}", Focus::Node),
    model: |model, board, clue| {
        let cell = clue.cell();
        model.require(model.visited(cell));
        for side in [Side::Up, Side::Down] {
            model.equal(model.edge(cell, side), model.edge(cell, partner(board, cell, side)));
        }
        model.equal(model.edge(cell, Side::Up), !model.edge(cell, Side::Down));
    },
    measure: Measure::Holds(
        |answer, clue| {
            let has = |side| answer.has_line(clue.cell(), side);
            answer.turns_at(clue.cell())
                && (has(Side::Up) == has(Side::Right)) == (clue.kind == FALLING.name)
        },
        "the loop must turn in one half of this cell",
    ),
    ..ClueKind::IN_CELL
};

static RISING: ClueKind = ClueKind {
    name: "rising diagonal",
    look: Look::figure(Figure::Diagonal(Side::Up)),
    typed: "r / ╱",
    ..FALLING
};

/// The other side of the half of `cell` that has this one, given that it has a diagonal.
fn partner(board: &Board, cell: Cell, side: Side) -> Side {
    let is_clockwise = board.is(cell, &FALLING) != side.is_horizontal();
    if is_clockwise { side.turned() } else { side.turned().opposite() }
}

/// Each room, as the sides of cells that lie in it.
fn rooms(board: &Board) -> Vec<Vec<(Cell, Side)>> {
    let entry = |cell: Cell, side: Side| Cell::new(cell.row, 4 * cell.col + side as usize);
    let side_at = |entry: Cell| (Cell::new(entry.row, entry.col / 4), Side::ALL[entry.col % 4]);
    let linked = |own: Cell| {
        let (cell, side) = side_at(own);
        let within =
            if board.at(cell).is_some() { partner(board, cell, side) } else { side.turned() };
        let beyond = board.size.step(cell, side).filter(|_| !board.has_border(cell, side));
        [entry(cell, within)].into_iter().chain(beyond.map(|next| entry(next, side.opposite())))
    };
    let all = Grid::filled(Size::new(board.size.rows, 4 * board.size.cols), true);
    pieces(&all, linked).into_iter().map(|room| room.into_iter().map(side_at).collect()).collect()
}

static ONE_VISIT_A_ROOM: BoardRule = BoardRule {
    model: |model, board| {
        let rooms = rooms(board);
        for room in &rooms {
            let borders = room.iter().filter(|&&(cell, side)| board.has_border(cell, side));
            let mut edges = Vec::from_iter(borders.map(|&(cell, side)| model.edge(cell, side)));
            edges.sort_unstable();
            let sides = edges.len();
            edges.dedup();
            // Only a border that dangles lets the loop cross just one.
            let least = match rooms.len() {
                1 => 0,
                _ if edges.len() < sides => 1,
                _ => 2,
            };
            model.because(if least == 2 { &ONCE } else { &AT_MOST_ONCE }, room[0].0);
            model.count(edges, least..=2);
        }
    },
    check: |answer, faults| {
        for room in rooms(answer.board) {
            let used = room.iter().filter(|&&(cell, side)| answer.has_line(cell, side));
            let crossed = used.clone().filter(|&&(cell, side)| answer.board.has_border(cell, side));
            // Here a border that dangles counts once.
            let crossed = crossed.map(|&(cell, side)| answer.size().edge(cell, side));
            if std::collections::HashSet::<_>::from_iter(crossed).len() > 2 {
                faults.broken(room[0].0, "the loop enters this room more than once");
            } else if used.count() == 0 {
                faults.unfinished(room[0].0, "the loop must visit this room");
            }
        }
    },
};

/// At some turns, the half of the cell that the loop does not use is given to the room beside it.
fn add_clues(board: Board, sketch @ Sketch { line, noise, .. }: &Sketch) -> Option<Board> {
    let mut board = partition::along_the_line(board, sketch, Idle::Joins)?;
    let (size, first) = (board.size, board.rooms().index.clone());
    let mut room_of = first.map(|&room| [room; 4]);
    for cell in size.cells().filter(|&cell| Around::of(line, cell).own.is_turn()) {
        let unused = Side::ALL.into_iter().filter(|&side| !line.has_line(cell, side));
        let hosts = unused.clone().filter_map(|side| size.step(cell, side)).map(|next| first[next]);
        let is_wanted = sketch.asks_for_a_clue(cell) || noise[cell] >> 8 & 3 == 0;
        if let Some(host) = hosts.filter(|&host| host != first[cell] && is_wanted).min() {
            let is_falling = line.has_line(cell, Side::Up) == line.has_line(cell, Side::Right);
            board.put(cell, if is_falling { FALLING.sign() } else { RISING.sign() });
            unused.for_each(|side| room_of[cell][side as usize] = host);
        }
    }
    // A piece that this cuts off from the loop joins a room beside it.
    loop {
        board.set_borders(|a, side, b| {
            room_of[a][side as usize] != room_of[b][side.opposite() as usize]
        });
        let is_missed = |room: &Vec<_>| room.iter().all(|&(cell, side)| !line.has_line(cell, side));
        let Some(piece) = rooms(&board).into_iter().find(is_missed) else { return Some(board) };
        let &(cell, side) = piece.iter().find(|&&(cell, side)| board.has_border(cell, side))?;
        let host = room_of[size.step(cell, side)?][side.opposite() as usize];
        piece.into_iter().for_each(|(cell, side)| room_of[cell][side as usize] = host);
    }
}
