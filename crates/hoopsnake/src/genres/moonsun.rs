//! Moon or Sun: the loop visits each room once, and collects its moons or its suns, by turns.

use super::common::partition::{self, Idle};
use super::common::{if_solved, rooms};
use super::prelude::*;

pub(super) static GENRE: Declaration = Declaration {
    names: &["moonsun", "moonorsun"],
    title: "Moon or Sun",
    rules: "Draw one loop through the centres of cells, without branches or crossings, that visits \
        each room just once. In a room it passes through all the moons and no sun, or all the suns \
        and no moon, and through one of them at least. Moon rooms and sun rooms take turns along it.",
    example: "6/6/15ddaa3e10u0o299pi294c03",
    kinds: &[&BORDER, &SUN, &MOON],
    board_rules: &[&ONE_VISIT_A_ROOM, &BY_TURNS],
    link: &[LinkPart::Borders, LinkPart::Packed(&[&SUN, &MOON])],
    pzprv3_version: 2,
    pzprv3: &[
        Section::Borders,
        Section::Cells(&[(&SUN, "1"), (&MOON, "2")], "."),
        Section::Lines,
        Section::Notes(0),
    ],
    text: rooms::TEXT,
    design: Design {
        style: partition::STYLE,
        add_clues,
        spare: &[&[&SUN, &MOON]],
        can_spare: |board, clue| first_like(board, clue.cell()) != Some(clue.cell()),
        lays_out_rooms: true,
        ..Design::PLAIN
    },
    lemmas: rooms::never_return,
    searches_with_lemmas: true,
    ..Declaration::LOOP
};

static SUN: ClueKind = ClueKind {
    name: "sun",
    look: Look::figure(Figure::Sun),
    typed: "s ○ ☼",
    rule: Rule::new("The loop takes all the suns in the room of {at}, or none", Focus::Marks),
    model: |model, board, clue| {
        let first = first_like(board, clue.cell()).unwrap_or(clue.cell());
        model.equal(model.visited(first), model.visited(clue.cell()));
    },
    measure: Measure::Holds(
        |answer, clue| {
            let mut taken = collected(answer, clue.cell());
            match answer.visits(clue.cell()) {
                true => taken.all(|kind| kind.name == clue.kind),
                false => taken.all(|kind| kind.name != clue.kind),
            }
        },
        "the loop must take all the suns of this room and no moon, or all the moons and no sun",
    ),
    ..ClueKind::IN_CELL
};

static MOON: ClueKind = ClueKind {
    name: "moon",
    look: Look::figure(Figure::Moon),
    typed: "m ● ☾",
    rule: Rule::new("The loop takes all the moons in the room of {at}, or none", Focus::Marks),
    ..SUN
};

/// The first cell in the room of `cell` that has the same sign.
fn first_like(board: &Board, cell: Cell) -> Option<Cell> {
    board.room(cell).iter().copied().find(|&other| board.at(other) == board.at(cell))
}

/// The kinds of the signs that the loop passes through, in the room of `cell`.
fn collected(answer: &Answer, cell: Cell) -> impl Iterator<Item = &'static ClueKind> {
    let visited = answer.board.room(cell).iter().filter(|&&cell| answer.visits(cell));
    visited.filter_map(|&cell| answer.board.at(cell)).map(|sign| sign.kind)
}

static ONE_VISIT_A_ROOM: BoardRule = BoardRule {
    model: |model, board| rooms::visit_once(model, board, true),
    check: |answer, faults| rooms::check_visits(answer, faults, true),
};

static EITHER: Rule =
    Rule::new("In the room at {at}, the loop takes either the suns or the moons", Focus::Room);
static TURNS: Rule =
    Rule::new("The loop goes from a sun room to a moon room, and back", Focus::Marks);

static BY_TURNS: BoardRule = BoardRule {
    model: |model, board| {
        let rooms = board.rooms();
        let takes_suns = Vec::from_iter(rooms.cells.iter().map(|cells| {
            let [suns, moons] = [&SUN, &MOON].map(|kind| {
                cells
                    .iter()
                    .find(|&&it| board.is(it, kind))
                    .map_or(Lit::FALSE, |&it| model.visited(it))
            });
            model.because(&EITHER, cells[0]);
            model.equal(suns, !moons);
            if moons == Lit::FALSE { Lit::TRUE } else { suns }
        }));
        for (a, side, b) in board.borders().filter(|&(a, _, b)| rooms.index[a] != rooms.index[b]) {
            model.because(&TURNS, a);
            model.equal_if(
                model.edge(a, side),
                takes_suns[rooms.index[a]],
                !takes_suns[rooms.index[b]],
            );
        }
    },
    check: |answer, faults| {
        let rooms = answer.board.rooms();
        let taken =
            Vec::from_iter(rooms.cells.iter().map(|cells| collected(answer, cells[0]).next()));
        for (cells, _) in rooms.cells.iter().zip(&taken).filter(|(_, kind)| kind.is_none()) {
            faults.unfinished(cells[0], "the loop must take a sun or a moon in this room");
        }
        for (a, _, b) in answer.board.borders().filter(|&(a, side, _)| answer.has_line(a, side)) {
            let [one, other] = [a, b].map(|cell| rooms.index[cell]);
            if let Some(kind) = taken[one].filter(|_| one != other && taken[one] == taken[other]) {
                faults.broken(
                    a,
                    format_args!("the loop goes from one {} room to another", kind.name),
                );
            }
        }
    },
};

/// A cell off the loop gets the sign that its room does not take. If the rooms are odd in number,
/// the first two become one.
fn add_clues(board: Board, sketch: &Sketch) -> Option<Board> {
    let mut board = partition::along_the_line(board, sketch, Idle::Joins)?;
    let mut room_of = board.rooms().index.clone();
    let mut order = Vec::from_iter(sketch.line.path().into_iter().map(|cell| room_of[cell]));
    order.dedup();
    order.truncate(board.rooms().cells.len());
    if order.len() % 2 == 1 {
        let gone = order.remove(1);
        room_of = room_of.map(|&room| if room == gone { order[0] } else { room });
        board.set_borders(|a, _, b| room_of[a] != room_of[b]);
    }
    let mut takes_suns = vec![false; order.len() + 1];
    order.iter().enumerate().for_each(|(nth, &room)| takes_suns[room] = nth % 2 == 0);
    for cell in board.size.cells() {
        let is_sun = takes_suns[room_of[cell]] == (sketch.line.degree(cell) > 0);
        board.put(cell, if is_sun { SUN.sign() } else { MOON.sign() });
    }
    if_solved(board, sketch)
}
