//! Haisu: a path from S to G fills the board, and reaches a number n on its nth visit to that room.

use super::common::start_and_goal::{self as path, GOAL, START};
use super::common::{FILLS_THE_BOARD, if_filled, partition, rooms};
use super::prelude::*;

pub(super) static GENRE: Declaration = Declaration {
    names: &["haisu"],
    title: "Haisu",
    rules: "Draw one path from S to G through the centres of all the cells, without branches or \
        crossings. It may visit a room several times. A number says on which visit to its room the \
        path passes through it: 1 on the first, 2 on the second, and so on.",
    example: "6/6/1222444d993g7vtgk2g32o2m21k2g2",
    line: Line::Path,
    is_directed: true,
    kinds: &[&BORDER, &NUMBER, &START, &GOAL],
    board_rules: &[&FILLS_THE_BOARD, &IN_ORDER],
    link: &[
        LinkPart::Position(&START),
        LinkPart::Position(&GOAL),
        LinkPart::Borders,
        LinkPart::Sparse('g', &[(&NUMBER, "{n}")]),
    ],
    pzprv3_version: 1,
    pzprv3: &[
        path::PZPRV3,
        Section::Walls(&BORDER),
        Section::Cells(&[(&NUMBER, "{n}")], "."),
        Section::Lines,
    ],
    text: rooms::TEXT,
    design: Design {
        style: path::FULL_PATH,
        add_clues: |board, sketch| {
            let (board, _) = path::with_ends(if_filled(board, sketch)?, sketch)?;
            Some(sketch.with_fitting_clues(partition::at_random(board, sketch, 6..=9)))
        },
        spare: &[&[&NUMBER]],
        lays_out_rooms: true,
        easiest: Technique::Order,
        ..Design::PLAIN
    },
    lemmas,
    searches_with_lemmas: true,
    score_offset: path::SCORE_OFFSET,
    ..Declaration::LOOP
};

static NUMBER: ClueKind = ClueKind {
    name: "number",
    numbers: Some(Numbers { least: 1, ..Numbers::ANY }),
    look: Look::figure(Figure::Clearing),
    measure: Measure::Number(
        |answer, clue| {
            path::visits(answer).into_iter().find(|it| it.1.contains(&clue.cell())).map(|it| it.0)
        },
        "the path must reach this number on that visit to its room",
    ),
    ..ClueKind::IN_CELL
};

fn numbers(board: &Board, cells: &[Cell]) -> Vec<(Cell, usize)> {
    cells.iter().filter_map(|&cell| Some((cell, board.at(cell)?.count()?))).collect()
}

static NTH: Rule = Rule::new("The {n} at {at} is reached on that visit to its room", Focus::Marks)
    .by(Technique::Order);

static IN_ORDER: BoardRule = BoardRule {
    model: |model, board| {
        for cells in &board.rooms().cells {
            let numbers = numbers(board, cells);
            let Some(most) = numbers.iter().map(|it| it.1).max() else { continue };
            let visits = path::count_visits(model, board, cells[0], most.min(cells.len()) + 1);
            for (cell, number) in numbers {
                model.because(&NTH, cell).number(number).clue(cell);
                visits.is_not(cell, number).into_iter().for_each(|lit| model.require(!lit));
                model.require(visits.at_least(path::ends(board)[1], number));
            }
        }
    },
    check: |_, _| {},
};

static ANOTHER: Rule =
    Rule::new("Two different numbers in a room are reached on different visits", Focus::Marks);
static ENOUGH: Rule = Rule::new("The {n} at {at} needs that many visits to its room", Focus::Room);

fn lemmas(model: &mut Model, board: &Board) {
    let number = |cell| board.at(cell)?.count();
    for (a, side, b) in board.size.edges().filter(|&(a, side, _)| !board.has_border(a, side)) {
        if number(a).zip(number(b)).is_some_and(|(one, other)| one != other) {
            model.because(&ANOTHER, a).clue(a).clue(b);
            model.require(!model.edge(a, side));
        }
    }
    path::part_the_board(model, board);
    for (cells, crossings) in board.rooms().cells.iter().zip(rooms::crossings(model, board)) {
        if let Some((cell, most @ 2..)) = numbers(board, cells).into_iter().max_by_key(|it| it.1) {
            model.because(&ENOUGH, cell).number(most).clue(cell);
            path::needs_visits(model, board, cells, crossings, most);
        }
    }
}
