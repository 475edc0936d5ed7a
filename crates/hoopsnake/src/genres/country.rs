//! Country Road: the loop visits each room once, a number says how many of its room's cells it
//! visits, and of two cells with a border between them it visits at least one.

use super::common::partition::{self, Idle};
use super::common::rooms::{self, ROOM_NUMBER};
use super::patterns::narrows;
use super::prelude::*;

pub(super) static GENRE: Declaration = Declaration {
    names: &["country", "countryroad"],
    title: "Country Road",
    rules: "Draw one loop through the centres of cells, without branches or crossings, that visits \
        each room just once. A number says how many of its room's cells the loop visits. Of two \
        cells with a border between them, it visits at least one.",
    example: "6/6/19jjpgv7g1of4431g5g",
    kinds: &[&BORDER, &NUMBER],
    board_rules: &[&ONE_SIDE_OF_EACH_BORDER, &ONE_VISIT_A_ROOM],
    variants: &[&MAY_SKIP],
    link: &[LinkPart::Borders, LinkPart::Sparse('g', &[(&NUMBER, "{n}")])],
    pzprv3_version: 2,
    pzprv3: &[
        LINE_OF_FLAGS,
        Section::Borders,
        Section::Cells(&[(&NUMBER, "{n}")], "."),
        Section::Lines,
        Section::Notes(0),
    ],
    text: rooms::TEXT,
    design: Design {
        style: partition::STYLE,
        add_clues: |board, sketch| {
            Some(sketch.with_fitting_clues(partition::along_the_line(board, sketch, Idle::Joins)?))
        },
        spare: &[&[&NUMBER]],
        ..Design::PLAIN
    },
    lemmas,
    patterns,
    searches_with_lemmas: true,
    reinforcements,
    has_separate_clues: true,
    score_offset: -0.15,
    ..Declaration::LOOP
};

static MAY_SKIP: Variant = Variant {
    link: 'e',
    pzprv3: "country_empty",
    text: "skip",
    sentence: "The loop may skip rooms.",
    rule: None,
};

/// This genre's files have their line of flags even where there are none.
const LINE_OF_FLAGS: Section = Section::Own {
    read: |_, _, _| Ok(()),
    write: |sheet, board, _| {
        if !board.has(&MAY_SKIP) {
            sheet.empty_line();
        }
        Ok(())
    },
};

static NUMBER: ClueKind = ClueKind {
    // On puzz.link a zero says nothing.
    numbers: Some(Numbers { least: 1, ..Numbers::ANY }),
    rule: Rule::counting(
        "The {n} at {at}",
        ["cell of its room on the loop", "cells of its room on the loop"],
        Focus::Room,
    ),
    model: |model, board, clue| {
        rooms::count_in_room(model, board, clue, |model, it| model.visited(it))
    },
    measure: Measure::Count(
        |answer, clue| rooms::count_cells(answer, clue, |cell| answer.visits(cell)),
        "this room's cells on the loop",
    ),
    ..ROOM_NUMBER
};

static EITHER: Rule =
    Rule::new("Of two cells across a border, the loop visits at least one", Focus::Marks);

static ONE_SIDE_OF_EACH_BORDER: BoardRule = BoardRule {
    model: |model, board| {
        for (a, _, b) in board.borders() {
            model.because(&EITHER, a);
            model.any([model.visited(a), model.visited(b)]);
        }
    },
    check: |answer, faults| {
        for (a, _, b) in
            answer.board.borders().filter(|&(a, _, b)| !answer.visits(a) && !answer.visits(b))
        {
            faults.unfinished(
                a,
                format_args!("the loop must visit this cell or {b}, across the border"),
            );
        }
    },
};

static ONE_VISIT_A_ROOM: BoardRule = BoardRule {
    model: |model, board| rooms::visit_once(model, board, !board.has(&MAY_SKIP)),
    check: |answer, faults| rooms::check_visits(answer, faults, !answer.board.has(&MAY_SKIP)),
};

static STRETCH: Rule =
    Rule::new("The {n} at {at} is the length of the one visit to its room", Focus::Room);

/// What follows from the loop having one stretch in each of at least three rooms.
fn lemmas(model: &mut Model, board: &Board) {
    let rooms = board.rooms();
    if board.has(&MAY_SKIP) || rooms.cells.len() < 3 {
        return;
    }
    rooms::never_return(model, board);
    for clue in board.all(&NUMBER) {
        let (room, count) = (rooms.index[clue.cell()], clue.count().unwrap_or(1));
        model.because(&STRETCH, clue.cell()).number(count).clue(clue.spot);
        model.one_stretch(&rooms.cells[room], |cell| rooms.index[cell] == room, count);
    }
}

static FULL_ROOM: Rule =
    Rule::pattern("a full room", "its number counts every one of its cells").in_a_room();
static ONE_CELL: Rule =
    Rule::pattern("a room with a 1", "the loop visits one of its cells, so no line joins two")
        .in_a_room();
static CORNER: Rule = Rule::pattern(
    "a corner at a border",
    "if the loop missed the cell across the border, it would have to visit this dead end",
);
static CORRIDOR: Rule = Rule { name: Some("a corridor at a border"), ..CORNER };

fn patterns(model: &mut Model, board: &Board) {
    let has_border = |cell, side| board.has_border(cell, side);
    narrows::of_tied_cells(model, board, [&CORNER, &CORRIDOR], has_border);
    for clue in board.all(&NUMBER) {
        let cells = board.room(clue.cell());
        if clue.count() == Some(cells.len()) {
            model.because(&FULL_ROOM, clue.cell()).clue(clue.spot);
            cells.iter().for_each(|&cell| model.require(model.visited(cell)));
        } else if clue.count() == Some(1) {
            model.because(&ONE_CELL, clue.cell()).clue(clue.spot);
            let room = |cell| board.rooms().index[cell];
            for (&cell, side) in cells.iter().flat_map(|it| Side::FORWARD.map(|side| (it, side))) {
                if board.size.step(cell, side).is_some_and(|next| room(next) == room(cell)) {
                    model.require(!model.edge(cell, side));
                }
            }
        }
    }
}

/// What follows from the length of each numbered room's stretch, where the loop must leave the room.
fn reinforcements(model: &mut Model, board: &Board) {
    let (rooms, numbers) = (board.rooms(), Vec::from_iter(board.all(&NUMBER)));
    let visited_rooms = if board.has(&MAY_SKIP) { numbers.len() } else { rooms.cells.len() };
    if numbers.len() == rooms.cells.len() {
        let length: usize = numbers.iter().filter_map(|clue| clue.count()).sum();
        model.require(Lit::TRUE.is(length.is_multiple_of(2)));
    }
    for clue in numbers.iter().filter(|_| visited_rooms > 1) {
        let (room, count) = (rooms.index[clue.cell()], clue.count().unwrap_or(1));
        model.measure_stretch(&rooms.cells[room], |cell| rooms.index[cell] == room, count);
    }
}
