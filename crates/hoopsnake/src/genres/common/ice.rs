//! Ice, on which the line cannot turn and may cross itself, and the gates of a path from rim to rim.

use crate::base::grid::pieces;
use crate::genres::prelude::*;

pub(crate) static ICE: ClueKind = ClueKind {
    name: "ice",
    look: Look::filled(Fill::Ice),
    typed: "i # ■",
    passage: Passage::Straight,
    removal: Removal::Never,
    ..ClueKind::IN_CELL
};

pub(crate) static IN: ClueKind = ClueKind {
    name: "entrance",
    place: Place::Rim,
    pointing: Pointing::Inward,
    look: Look::figure(Figure::Caption("IN")),
    typed: "in:",
    passage: Passage::End,
    is_single: true,
    removal: Removal::Never,
    ..ClueKind::IN_CELL
};

pub(crate) static OUT: ClueKind = ClueKind {
    name: "exit",
    pointing: Pointing::Outward,
    look: Look::figure(Figure::Caption("OUT")),
    typed: "out:",
    ..IN
};

static TOUCH: Rule = Rule::new("The path passes through the patch of ice at {at}", Focus::Marks);

pub(crate) static TOUCHES_EACH_PATCH: BoardRule = BoardRule {
    model: |model, board| {
        for patch in patches(board) {
            model.because(&TOUCH, patch[0]);
            model.any(Vec::from_iter(patch.iter().flat_map(|&cell| model.visits(cell))));
        }
    },
    check: |answer, faults| {
        for patch in untouched_patches(answer.board, answer) {
            faults.unfinished(patch[0], "the path must pass through this patch of ice");
        }
    },
};

fn patches(board: &Board) -> Vec<Vec<Cell>> {
    pieces(&Grid::from_fn(board.size, |cell| board.passage(cell) == Passage::Straight), |cell| {
        board.size.beside(cell)
    })
}

fn untouched_patches(board: &Board, line: &Marks) -> Vec<Vec<Cell>> {
    let mut patches = patches(board);
    patches.retain(|patch| patch.iter().all(|&cell| line.degree(cell) == 0));
    patches
}

/// The path parts the board in two, as a loop does.
pub(crate) fn part_the_board(model: &mut Model, board: &Board) {
    let [entrance, exit] = [&IN, &OUT].map(|kind| board.all(kind).next().map(|end| end.spot));
    if let (Some(Spot::Edge(a, side)), Some(Spot::Edge(b, other_side))) = (entrance, exit) {
        model.as_a_shortcut();
        model.part_the_board(&[(a, side), (b, other_side)]);
    }
}

/// `board` with an entrance and an exit at the ends of the path, if those are on the rim.
pub(crate) fn with_gates(mut board: Board, sketch: &Sketch) -> Option<Board> {
    let path = sketch.line.path();
    for (cell, kind) in [(*path.first()?, &IN), (*path.last()?, &OUT)] {
        let rim = Side::ALL.into_iter().find(|&side| board.size.step(cell, side).is_none())?;
        board.put(Spot::Edge(cell, rim), kind.sign_at(Spot::Edge(cell, rim)));
    }
    Some(board)
}

/// Whether `cell` lies in one of some random clumps, which cover so many `sixteenths` of the board.
pub(crate) fn is_in_a_clump(sketch: &Sketch, cell: Cell, sixteenths: u32) -> bool {
    let cell = sketch.images(cell).min().unwrap_or(cell);
    let clump = Cell::new(cell.row & !1, cell.col & !1);
    match &sketch.wishes.cells {
        Some(cells) => cells[cell],
        None => 2 * (sketch.noise[clump] % 8 + sketch.noise[cell] / 8 % 4) + sixteenths >= 19,
    }
}

/// Puts this `kind` of ice on each crossing, and in clumps wherever the line neither turns nor ends.
pub(crate) fn freeze(board: &mut Board, sketch: &Sketch, kind: &'static ClueKind, sixteenths: u32) {
    let own = |cell| Around::of(&sketch.line, cell).own;
    for cell in board.size.cells() {
        let images = || sketch.images(cell);
        let is_wanted =
            is_in_a_clump(sketch, cell, sixteenths) || images().any(|it| own(it).is_crossing());
        if own(cell).is_crossing() || is_wanted && !images().any(|it| own(it).is_turn()) {
            board.put(cell, kind.sign());
        }
    }
}

/// Takes away the patches that the line does not touch.
pub(crate) fn thaw(board: &mut Board, sketch: &Sketch) {
    for cell in untouched_patches(board, &sketch.line).concat() {
        let thawed = sketch.images(cell).filter(|&it| sketch.line.degree(it) < 4);
        thawed.for_each(|cell| board.set(Place::Cell, cell.into(), None));
    }
}
