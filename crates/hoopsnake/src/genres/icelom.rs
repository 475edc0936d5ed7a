//! Icelom: a path from IN to OUT takes every white cell, and the numbers in order. It slides straight
//! over ice, and may cross itself there.

use super::common::ice::{self, ICE, IN, OUT};
use super::common::must_visit;
use super::prelude::*;
use crate::board::codec::body;
use crate::model::{Role, Strands};

pub(super) static GENRE: Declaration = Declaration {
    names: &["icelom"],
    title: "Icelom",
    rules: "Draw one path from IN to OUT through the centres of cells, without branches, that passes \
        through every white cell. It cannot turn on ice, and crosses itself only there. It passes \
        through the numbers in order, from 1 on. A question mark takes up a place in that order.",
    example: "a/6/6/ebj38u00q1zj/14/23",
    board_rules: &[&EVERY_WHITE_CELL, &IN_ORDER],
    link_flags: ("a", "a"),
    pzprv3: &[
        Section::OnRim(&IN),
        Section::OnRim(&OUT),
        Section::Heading("allwhite"),
        CELLS,
        Section::LinesWithRim,
    ],
    design: Design {
        style: Style::CrossingPath(|around| match around.own {
            own if own.is_crossing() => 6,
            own if own.is_visited() => 3 + i32::from(own.is_straight()),
            _ => -2 - 2 * around.idle_neighbours(),
        }),
        add_clues: |board, sketch| {
            let mut board = ice::with_gates(board, sketch)?;
            ice::freeze(&mut board, sketch, &ICE, 9);
            sketch.idle_nodes().for_each(|cell| board.put(cell, ICE.sign()));
            Some(with_numbers(board, sketch))
        },
        ..DESIGN
    },
    ..FAMILY
};

/// What both kinds of Icelom declare.
pub(super) const FAMILY: Declaration = Declaration {
    line: Line::Path,
    is_directed: true,
    kinds: &[&ICE, &NUMBER, &NUMBER_ON_ICE, &IN, &OUT],
    link: &[
        LinkPart::Bits(&[&ICE, &NUMBER_ON_ICE]),
        NUMBERS,
        LinkPart::OnRim(&IN),
        LinkPart::OnRim(&OUT),
    ],
    // A number that goes leaves a question mark, so that the later ones stay right.
    editing: Editing {
        clues: |board| numbers(board).filter(|clue| clue.number.is_some()).collect(),
        with_only: |board, clues| {
            let mut new = board.clone();
            for (spot, sign) in board.layer(Place::Cell).filter(|(_, sign)| sign.number.is_some()) {
                let kept =
                    clues.iter().find(|clue| clue.spot == spot).and_then(|clue| clue.count());
                new.put(spot, kept.map_or(sign.kind.sign(), |number| sign.numbered(number)));
            }
            new
        },
        fitting: |answer| {
            let hidden = order(answer).into_iter().zip(1..).filter_map(|(cell, number)| {
                let sign = answer
                    .board
                    .at(cell)
                    .filter(|it| it.count().is_none() && answer.degree(cell) < 3)?;
                Some(sign.numbered(number).clue(cell.into()))
            });
            hidden.collect()
        },
        offers_every_clue: false,
        ..Editing::USUAL
    },
    lemmas: ice::part_the_board,
    searches_with_lemmas: true,
    ..Declaration::LOOP
};

pub(super) const DESIGN: Design =
    Design { most_clues: Some(9), easiest: Technique::Order, ..Design::PLAIN };

static NUMBER: ClueKind = ClueKind {
    name: "number",
    numbers: Some(Numbers { hidden: Hidden::SomeNumber, ..Numbers::ANY }),
    look: Look::figure(Figure::Clearing),
    model: |model, _, clue| must_visit(model, clue.cell()),
    ..ClueKind::IN_CELL
};

static NUMBER_ON_ICE: ClueKind = ClueKind {
    name: "number on ice",
    look: Look { fill: Some(Fill::Ice), figure: Some(Figure::Clearing) },
    typed: "i",
    passage: Passage::Straight,
    ..NUMBER
};

fn numbers(board: &Board) -> impl Iterator<Item = Clue> {
    let numbered = board.layer(Place::Cell).filter(|(_, sign)| sign.number.is_some());
    numbered.map(|(spot, sign)| sign.clue(spot))
}

fn is_numbered(board: &Board, cell: Cell) -> bool {
    board.at(cell).is_some_and(|sign| sign.number.is_some())
}

/// The numbered cells along the path, as far as it is drawn from the entrance.
fn order(answer: &Answer) -> Vec<Cell> {
    let cells =
        answer.board.all(&IN).map(Clue::cell).chain(answer.journey().map(|(.., next)| next));
    cells.filter(|&cell| is_numbered(answer.board, cell)).collect()
}

static EVERY_WHITE_CELL: BoardRule = BoardRule {
    model: |model, board| {
        board
            .size
            .cells()
            .filter(|&cell| board.at(cell).is_none())
            .for_each(|cell| must_visit(model, cell));
    },
    check: |answer, faults| {
        for cell in
            answer.size().cells().filter(|&it| answer.board.at(it).is_none() && !answer.visits(it))
        {
            faults.unfinished(cell, "the path must pass through this cell");
        }
    },
};

static ORDER: Rule =
    Rule::new("The path takes the numbers in order", Focus::Marks).by(Technique::Order);

pub(super) static IN_ORDER: BoardRule = BoardRule {
    model: |model, board| {
        let Some(largest) = numbers(board).filter_map(Clue::count).max() else { return };
        model.because(&ORDER, Cell::new(0, 0));
        // No cell is passed more than twice.
        let most = largest.min(2 * numbers(board).count()) + 1;
        let first = board.all(&IN).filter(|entrance| is_numbered(board, entrance.cell())).count();
        let passed = model.counter(&Vec::from_iter(board.size.cells()), [first, most], |to, _| {
            if is_numbered(board, to) { Tick::Add } else { Tick::Keep }
        });
        for (cell, number) in numbers(board).filter_map(|clue| Some((clue.cell(), clue.count()?))) {
            for strand in model.strands.at(cell) {
                let is_missed = !Strands::lit(strand, Role::Visited);
                model.any_of([is_missed, passed.on_strand(strand, number)]);
                model.any_of([is_missed, !passed.on_strand(strand, number + 1)]);
            }
        }
    },
    check: |answer, faults| {
        for (cell, nth) in order(answer).into_iter().zip(1..) {
            if answer.board.at(cell).and_then(Sign::count).is_some_and(|number| number != nth) {
                return faults
                    .unfinished(cell, format_args!("the path takes this as number {nth}"));
            }
        }
        for clue in numbers(answer.board).filter(|clue| !answer.visits(clue.cell())) {
            faults.unfinished(clue.cell(), "the path must pass through this number");
        }
    },
};

/// `board` with numbers on some of the path's white cells.
pub(super) fn with_numbers(mut board: Board, sketch: &Sketch) -> Board {
    let mut cells = sketch.line.path();
    cells.retain(|&cell| sketch.asks_for_a_clue(cell) && board.at(cell).is_none());
    cells
        .into_iter()
        .zip(1..)
        .for_each(|(cell, number)| board.put(cell, NUMBER.sign().numbered(number)));
    board
}

fn number_at(board: &Board, cell: Cell, number: Number) -> Option<Sign> {
    let kind = if board.is(cell, &ICE) { &NUMBER_ON_ICE } else { &NUMBER };
    kind.with(cell.into(), Some(number), None)
}

const NUMBERS: LinkPart = LinkPart::Own {
    read: |link, board| {
        for (cell, number) in board.size.cells().zip(link.body.numbers(board.size.area())?) {
            number.and_then(|it| number_at(board, cell, it)).inspect(|&sign| board.put(cell, sign));
        }
        Ok(())
    },
    write: |board| {
        Ok(body::sparse(board.size.cells().map(|it| board.at(it)?.number.map(body::number)), 'g'))
    },
};

/// A file spells the cells as plain text does.
pub(super) const CELLS: Section = Section::Spelled {
    read: |_| None,
    write: |sign| {
        format!(
            "{}{}",
            &sign.kind.typed[..sign.kind.typed.len().min(1)],
            sign.inscription().unwrap_or_default()
        )
    },
};
