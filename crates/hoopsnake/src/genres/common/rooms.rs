//! What genres with rooms share.

use crate::genres::prelude::*;

/// What the declaration of a room's number need not repeat.
pub(crate) const ROOM_NUMBER: ClueKind = ClueKind {
    name: "room number",
    place: Place::Room,
    numbers: Some(Numbers::ANY),
    ..ClueKind::IN_CELL
};

/// The plain text of a genre that has both signs and rooms.
pub(crate) const TEXT: &[Section] = &[Section::Typed, Section::RoomNames];

/// For each room, the edges across its borders. One across a dangling border is there twice.
pub(crate) fn crossings(model: &Model, board: &Board) -> Vec<Vec<Lit>> {
    let edges =
        |sides: Vec<_>| sides.into_iter().map(|(cell, side)| model.edge(cell, side)).collect();
    board.room_borders().into_iter().map(edges).collect()
}

/// How many of the cells in the room of `clue` pass `test`.
pub(crate) fn count_cells(answer: &Answer, clue: Clue, test: impl Fn(Cell) -> bool) -> usize {
    answer.board.room(clue.cell()).iter().filter(|&&cell| test(cell)).count()
}

/// As many as the number of `clue` hold, of the literals for the cells of its room.
pub(crate) fn count_in_room(
    model: &mut Model,
    board: &Board,
    clue: Clue,
    lit: fn(&mut Model, Cell) -> Lit,
) {
    let lits = Vec::from_iter(board.room(clue.cell()).iter().map(|&cell| lit(model, cell)));
    let count = clue.count().unwrap_or(0);
    model.count(lits, count..=count);
}

pub(crate) static ONCE: Rule = Rule::counting(
    "With one visit, the room at {at}",
    ["line across its border", "lines across its border"],
    Focus::Room,
);
pub(crate) static AT_MOST_ONCE: Rule =
    Rule::new("The loop enters the room at {at} at most once", Focus::Room);
static NO_RETURN: Rule = Rule::pattern(
    "two rooms that a line joins",
    "the loop passes between two rooms at most once, or it would miss all the others",
)
.in_a_room();

/// The loop enters each room at most once, and must leave it if it has to visit `all` of several.
pub(crate) fn visit_once(model: &mut Model, board: &Board, all: bool) {
    let rooms = board.rooms();
    let mut exits = vec![Vec::new(); rooms.cells.len()];
    let mut dangling = exits.clone();
    for (a, side, b) in board.borders() {
        match [a, b].map(|cell| rooms.index[cell]) {
            [room, other] if room == other => dangling[room].push(model.edge(a, side)),
            both => both.iter().for_each(|&room| exits[room].push(model.edge(a, side))),
        }
    }
    let least_exits = if all && rooms.cells.len() > 1 { 2 } else { 0 };
    for ((exits, mut crossings), cells) in exits.into_iter().zip(dangling).zip(&rooms.cells) {
        // Crossing a dangling border counts as leaving the room and coming back.
        if !crossings.is_empty() {
            model.because(&AT_MOST_ONCE, cells[0]);
            crossings.push(model.whether_any(&exits));
            model.count(crossings, 0..=1);
        }
        model.because(if least_exits == 2 { &ONCE } else { &AT_MOST_ONCE }, cells[0]);
        model.count(exits, least_exits..=2);
    }
}

/// The checker's side of [`visit_once`].
pub(crate) fn check_visits(answer: &Answer, faults: &mut Faults, all: bool) {
    for cells in &answer.board.rooms().cells {
        if answer.border_crossings(cells) > 2 {
            faults.broken(cells[0], "the loop enters this room more than once");
        } else if all && !cells.iter().any(|&cell| answer.visits(cell)) {
            faults.unfinished(cells[0], "the loop must visit this room");
        }
    }
}

/// What follows from one visit to each of at least three rooms.
pub(crate) fn never_return(model: &mut Model, board: &Board) {
    let rooms = board.rooms();
    let door = |(a, side, b)| {
        let (one, other) = (rooms.index[a], rooms.index[b]);
        (one != other).then(|| ([one.min(other), one.max(other)], model.edge(a, side)))
    };
    let mut doors = Vec::from_iter(board.size.edges().filter_map(door));
    doors.sort_by_rank(|&([one, other], _)| (one as u64) << 32 | other as u64);
    let pairs = doors.chunk_by(|a, b| a.0 == b.0);
    for doors in pairs.filter(|doors| doors.len() > 1 && rooms.cells.len() >= 3) {
        model.because(&NO_RETURN, rooms.cells[doors[0].0[0]][0]);
        model.count(doors.iter().map(|&(_, edge)| edge), 0..=1);
    }
}
