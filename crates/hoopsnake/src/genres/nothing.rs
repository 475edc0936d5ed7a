//! All or Nothing: the loop fills a room in one visit or leaves it empty, and empty rooms do not meet.

use super::common::partition::{self, Idle};
use super::common::rooms;
use super::prelude::*;

pub(super) static GENRE: Declaration = Declaration {
    names: &["nothing", "allornothing"],
    title: "All or Nothing",
    rules: "Draw one loop through the centres of cells, without branches or crossings. It either \
        passes through all the cells of a room in a single visit, or does not enter that room. No \
        two rooms that it leaves out share a border.",
    example: "6/6/hbdl59u1m5hu",
    kinds: &[&BORDER],
    board_rules: &[&AT_MOST_ONE_VISIT, &ALL_OR_NONE, &EMPTY_ROOMS_APART],
    link: &[LinkPart::Borders],
    pzprv3_version: 2,
    pzprv3: &[Section::Borders, Section::Cells(&[], "."), Section::Lines, Section::Notes(0)],
    text: &[Section::RoomNames],
    design: Design {
        style: Style::Loop(|around| match around.idle_neighbours() {
            _ if around.own.is_visited() => 0,
            few @ (1 | 2) => 3 - few,
            _ => -6,
        }),
        add_clues: |board, sketch| partition::along_the_line(board, sketch, Idle::IsARoom),
        lays_out_rooms: true,
        ..Design::PLAIN
    },
    lemmas,
    searches_with_lemmas: true,
    ..Declaration::LOOP
};

static AT_MOST_ONE_VISIT: BoardRule = BoardRule {
    model: |model, board| rooms::visit_once(model, board, false),
    check: |answer, faults| rooms::check_visits(answer, faults, false),
};

static WHOLE: Rule =
    Rule::new("The loop takes all of the room at {at}, or none of it", Focus::Room);

static ALL_OR_NONE: BoardRule = BoardRule {
    model: |model, board| {
        for cells in &board.rooms().cells {
            model.because(&WHOLE, cells[0]);
            if cells.len() == board.size.area() {
                model.require(model.visited(cells[0]));
            }
            cells[1..]
                .iter()
                .for_each(|&cell| model.equal(model.visited(cells[0]), model.visited(cell)));
        }
    },
    check: |answer, faults| {
        for cells in answer.board.rooms().cells.iter().filter(|cells| is_entered(answer, cells)) {
            if let Some(&missed) = cells.iter().find(|&&cell| !answer.visits(cell)) {
                faults.unfinished(
                    missed,
                    "the loop enters this room, and so must pass through this cell",
                );
            }
        }
    },
};

fn is_entered(answer: &Answer, cells: &[Cell]) -> bool {
    cells.iter().any(|&cell| answer.visits(cell))
}

static APART: Rule =
    Rule::new("Of two rooms that share a border, the loop visits at least one", Focus::Marks);

static EMPTY_ROOMS_APART: BoardRule = BoardRule {
    model: |model, board| {
        let rooms = board.rooms();
        for (a, _, b) in board.borders().filter(|&(a, _, b)| rooms.index[a] != rooms.index[b]) {
            model.because(&APART, a);
            model.any([model.visited(a), model.visited(b)]);
        }
    },
    check: |answer, faults| {
        let rooms = answer.board.rooms();
        let entered = Vec::from_iter(rooms.cells.iter().map(|cells| is_entered(answer, cells)));
        for (a, _, b) in answer.board.borders() {
            let [one, other] = [a, b].map(|cell| rooms.index[cell]);
            if one != other && !entered[one] && !entered[other] {
                faults.unfinished(a, format_args!("the loop must visit this room or that of {b}"));
            }
        }
    },
};

static COLOURS: Rule = Rule::pattern(
    "a room on a chessboard",
    "a visit alternates between the colours, so their numbers say where it can begin and end",
)
.in_a_room();

fn lemmas(model: &mut Model, board: &Board) {
    let rooms = board.rooms();
    for (cells, mut exits) in rooms.cells.iter().zip(board.room_borders()) {
        exits.retain(|&(cell, side)| {
            cell.neighbour(side).is_some_and(|it| rooms.index[it] != rooms.index[cell])
        });
        model.because(&COLOURS, cells[0]);
        model.leave_by_colour(cells, &exits);
    }
}
