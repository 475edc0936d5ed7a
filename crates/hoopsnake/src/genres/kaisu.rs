//! Kaisu: a path from S to G fills the board, and its nth visit to a room takes n circles or none.

use super::common::start_and_goal::{self as path, GOAL, START};
use super::common::{FILLS_THE_BOARD, if_filled, partition, rooms};
use super::prelude::*;
use crate::board::codec::body;

pub(super) static GENRE: Declaration = Declaration {
    names: &["kaisu"],
    title: "Kaisu",
    rules: "Draw one path from S to G through the centres of all the cells, without branches or \
        crossings. It may visit a room several times. Its first visit to a room passes through one \
        circle or none, its second through two circles or none, and so on.",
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
        lays_out_rooms: true,
        easiest: Technique::Order,
        ..Design::PLAIN
    },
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

/// Most visits that are long enough get their circles.
fn add_clues(board: Board, sketch: &Sketch) -> Option<Board> {
    let (board, _) = path::with_ends(if_filled(board, sketch)?, sketch)?;
    let mut board = partition::at_random(board, sketch, 4..=9);
    for (nth, mut cells) in path::visits(&Answer::new(&board, &sketch.line)) {
        cells.sort_by_rank(|&cell| sketch.noise[cell]);
        if cells.len() >= nth && (nth > 1 || sketch.noise_at(cells[0].into()) % 2 == 0) {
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
