//! Kaisu: a path from S to G fills the board, and its nth visit to a room takes n circles or none.

use super::common::start_and_goal::{self as path, GOAL, START};
use super::common::{FILLS_THE_BOARD, if_filled, rooms};
use super::prelude::*;
use crate::base::grid::pieces;
use crate::board::codec::body;

pub(super) static GENRE: Declaration = Declaration {
    names: &["kaisu"],
    title: "Kaisu",
    rules: "Draw one path from S to G through the centres of all the cells, without branches or \
        crossings. It may visit a room several times. Its first visit to a room passes through one \
        circle or none, its second through two circles or none, and so on.",
    example: "6/6/1316dmiurq97uskdi020101207000000000100",
    line: Line::Path,
    is_directed: true,
    kinds: &[&BORDER, &CIRCLE, &START, &GOAL],
    board_rules: &[&FILLS_THE_BOARD, &N_OR_NONE],
    link: &[LinkPart::Position(&START), LinkPart::Position(&GOAL), LinkPart::Borders, CIRCLES],
    pzprv3_version: 1,
    pzprv3: &[
        path::PZPRV3,
        Section::Walls(&BORDER),
        Section::Cells(&[(&CIRCLE, "1")], "."),
        Section::Lines,
    ],
    text: rooms::TEXT,
    design: Design {
        style: path::FULL_PATH,
        add_clues,
        easiest: Technique::WhatIf,
        ..Design::PLAIN
    },
    lemmas,
    searches_with_lemmas: true,
    score_offset: path::SCORE_OFFSET,
    ..Declaration::LOOP
};

static CIRCLE: ClueKind = ClueKind {
    name: "circle",
    look: Look::figure(Figure::WhiteDisc),
    typed: "o ○",
    ..ClueKind::IN_CELL
};

static NTH: Rule =
    Rule::new("The nth visit to the room at {at} takes n circles or none", Focus::Room)
        .by(Technique::Order);

static N_OR_NONE: BoardRule =
    BoardRule {
        model: |model, board| {
            let [start, goal] = path::ends(board);
            let is_circle = |cell| board.is(cell, &CIRCLE);
            for (cells, exits) in board.rooms().cells.iter().zip(board.room_borders()) {
                let circles = cells.iter().filter(|&&cell| is_circle(cell)).count();
                if circles == 0 {
                    continue;
                }
                let visits = path::count_visits(model, board, cells[0], circles + 1);
                model.because(&NTH, cells[0]);
                let taken = model.counter(cells, [is_circle(start).into(), circles], |to, side| {
                    match is_circle(to) {
                        is_one if board.has_border(to, side) => Tick::Set(is_one.into()),
                        true => Tick::Add,
                        false => Tick::Keep,
                    }
                });
                let leaving = exits.into_iter().map(|(cell, side)| (cell, model.step(cell, side)));
                let leaving = Vec::from_iter(
                    leaving.chain(cells.contains(&goal).then_some((goal, Lit::TRUE))),
                );
                for count in 1..=circles {
                    for &cell in cells {
                        // No visit may have more on its way than it is to have in the end.
                        model.any_of([!taken.at_least(cell, count), visits.at_least(cell, count)]);
                    }
                    for &(cell, leaves) in &leaving {
                        let is_later = visits.at_least(cell, count + 1);
                        model.any_of([
                            !leaves,
                            !taken.at_least(cell, 1),
                            !is_later,
                            taken.at_least(cell, count + 1),
                        ]);
                    }
                }
            }
        },
        check: |answer, faults| {
            for (nth, cells) in path::visits(answer) {
                let taken =
                    Vec::from_iter(cells.into_iter().filter(|&it| answer.board.is(it, &CIRCLE)));
                if let Some(&first) = taken.first() {
                    faults.count(first, "the circles of this visit to the room", taken.len(), nth);
                }
            }
        },
    };

/// Most rooms are made for their second or third visit, since a first visit's circle says little.
/// Such a room is a stretch of the path, and a cell beside it for each earlier visit.
fn add_clues(board: Board, sketch @ Sketch { noise, .. }: &Sketch) -> Option<Board> {
    let (mut board, path) = path::with_ends(if_filled(board, sketch)?, sketch)?;
    let (size, mut room_of) = (board.size, Grid::filled(board.size, None));
    let mut time = Grid::filled(size, 0);
    path.iter().enumerate().for_each(|(at, &cell)| time[cell] = at);
    let mut starts = path.clone();
    starts.sort_by_rank(|&cell| noise[cell]);
    for start in starts {
        let nth = if noise[start] >> 8 & 3 == 0 && !sketch.asks_for_a_clue(start) { 3 } else { 2 };
        let Some(visit) = path.get(time[start]..time[start] + nth) else { continue };
        let mut room = visit.to_vec();
        for cell in visit.iter().flat_map(|&cell| size.beside(cell)) {
            let is_apart = room.iter().all(|&own| time[own].abs_diff(time[cell]) > 1);
            if time[cell] < time[start] && is_apart && room_of[cell].is_none() {
                room.push(cell);
            }
        }
        room.truncate(2 * nth - 1);
        if room.len() == 2 * nth - 1 && room.iter().all(|&cell| room_of[cell].is_none()) {
            room.iter().for_each(|&cell| room_of[cell] = Some(start));
        }
    }
    // What is left makes a later visit to a room, or rooms of its own.
    for patch in pieces(&room_of.map(Option::is_none), |cell| size.beside(cell)) {
        let hosts = size.beside(patch[0]).filter_map(|cell| room_of[cell]);
        let host = hosts.filter(|&start| time[start] < time[patch[0]] && patch.len() == 1).min();
        for &cell in &patch {
            let block = Cell::new(cell.row & !1, cell.col & !1);
            let own = patch.iter().find(|it| Cell::new(it.row & !1, it.col & !1) == block);
            room_of[cell] = host.or(if patch.len() > 4 { own } else { patch.first() }.copied());
        }
    }
    board.set_borders(|a, _, b| room_of[a] != room_of[b]);
    for (nth, mut cells) in path::visits(&Answer::new(&board, &sketch.line)) {
        cells.sort_by_rank(|&cell| noise[cell]);
        let is_wanted = nth > 1 || cells.len() > 1 || noise[cells[0]] >> 12 & 3 == 0;
        if cells.len() >= nth && is_wanted {
            cells[..nth].iter().for_each(|&cell| board.put(cell, CIRCLE.sign()));
        }
    }
    Some(board)
}

/// A digit below `i` is a circle, and says how many empty cells follow it.
const CIRCLES: LinkPart = LinkPart::Own {
    read: |link, board| {
        let circles = link
            .body
            .sparse(board.size.area(), 'i', |_, it| Ok(((), it.digit(DIGITS)? as usize)))?;
        let cells = board.size.cells().zip(circles).filter(|(_, circle)| circle.is_some());
        cells.for_each(|(cell, _)| board.put(cell, CIRCLE.sign()));
        Ok(())
    },
    write: |board| {
        let mut cells = board.size.cells().map(|cell| board.is(cell, &CIRCLE)).peekable();
        let items = std::iter::from_fn(|| {
            let blanks =
                cells.next()?.then(|| (1..DIGITS).map_while(|_| cells.next_if_eq(&false)).count());
            Some(blanks.and_then(|it| char::from_digit(it as u32, DIGITS)).map(String::from))
        });
        Ok(body::sparse(items, 'i'))
    },
};
const DIGITS: u32 = 18;

static ENOUGH: Rule =
    Rule::new("The circles of the room at {at} need several visits to it", Focus::Room);

static TOGETHER: Rule =
    Rule::new("The two circles of the room at {at} must both be on its second visit", Focus::Room);

/// The first few visits can take only one, two, three and so on of a room's circles.
fn lemmas(model: &mut Model, board: &Board) {
    path::part_the_board(model, board);
    for (cells, crossings) in board.rooms().cells.iter().zip(rooms::crossings(model, board)) {
        let circles = cells.iter().filter(|&&cell| board.is(cell, &CIRCLE)).count();
        if circles > 1 {
            model.because(&ENOUGH, cells[0]);
            let visits = (1..).find(|visits| visits * (visits + 1) / 2 >= circles).unwrap_or(1);
            path::needs_visits(model, board, cells, crossings, visits);
        }
        if circles == 2 {
            model.because(&TOGETHER, cells[0]);
            for &cell in cells.iter().filter(|&&cell| board.is(cell, &CIRCLE)) {
                let inward = Side::ALL.into_iter().filter(|&side| !board.has_border(cell, side));
                model.any(Vec::from_iter(inward.map(|side| model.edge(cell, side))));
            }
        }
    }
}
