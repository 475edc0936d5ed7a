//! Loops that are rectangles. They may cross, but share no edge and no corner.
//!
//! Each edge knows how far the loop reaches to one hand of it, which is to the far side of its
//! rectangle. That depth is the same all along a side, and at each end of the side it is the length
//! of the arm that turns off there. So opposite sides are equal, and nothing need be said of which
//! pieces are connected.
//!
//! ```text
//!     ┌─2─2─2─┐
//!     │       │      the top has the depth 2 downward, and the bottom has 0
//!     └─0─0─0─┘
//! ```

use std::sync::LazyLock;

use crate::genres::prelude::*;
use crate::model::Table;
use crate::model::logic::at_least;

static OPPOSITE: Rule =
    Rule::new("Each loop is a rectangle, so its opposite sides are equal", Focus::Marks);

/// If an edge is drawn and the next is not, its side ends, and has the depth of the arm there.
static AT_AN_END: LazyLock<Table> =
    LazyLock::new(|| Table::new(|[edge, next, depth, arm]| !edge || next || depth == arm));
static ALONG: LazyLock<Table> =
    LazyLock::new(|| Table::new(|[edge, next, depth, other]| !edge || !next || depth == other));

pub(crate) static RECTANGLES: BoardRule = BoardRule {
    model: |model, board| {
        model.root_loops_at(board.size.cells());
        model.because(&OPPOSITE, Cell::new(0, 0));
        match_depths(model, board, Side::Right, usize::MAX);
        // With equal heights, it is enough that both ends of an upright side turn the same way.
        match_depths(model, board, Side::Down, 1);
    },
    check: |answer, faults| {
        for ring in answer.paths() {
            if ring.iter().filter(|&&cell| answer.turns_at(cell)).count() != 4 {
                faults.unfinished(ring[0], "this line must be a rectangle");
            }
        }
    },
};

/// What follows for the widths, which a solver sees as well as the heights.
pub(crate) fn match_widths(model: &mut Model, board: &Board) {
    model.because(&OPPOSITE, Cell::new(0, 0));
    match_depths(model, board, Side::Down, usize::MAX);
}

/// For the sides that run `along` this way, as far as a depth of `most`.
fn match_depths(model: &mut Model, board: &Board, along: Side, most: usize) {
    let (size, across) = (board.size, if along == Side::Right { Side::Down } else { Side::Right });
    let mut arms = Grid::from_fn(size, |_| Vec::new());
    for cell in Vec::from_iter(size.cells()).into_iter().rev() {
        let is_open = |&next: &Cell| !board.is_blocked(cell) && !board.is_blocked(next);
        let Some(next) = size.step(cell, across).filter(is_open).filter(|_| !model.is_full())
        else {
            continue;
        };
        let edge = model.edge(cell, across);
        let longer = arms[next].iter().take(most - 1).map(|&rest| model.whether_all([edge, rest]));
        arms[cell] = [edge].into_iter().chain(longer).collect();
    }
    let mut depths = Grid::from_fn(size, |_| Vec::new());
    for (cell, _, next) in size.edges().filter(|&(_, side, _)| side == along) {
        if board.is_blocked(cell) || board.is_blocked(next) || model.is_full() {
            continue;
        }
        let edge = model.edge(cell, along);
        let [before, after] = [model.edge(cell, along.opposite()), model.edge(next, along)];
        let previous = size.step(cell, along.opposite()).map_or(&[][..], |it| &depths[it]);
        let own =
            Vec::from_iter((0..size.ray(cell, across).take(most).count()).map(|_| model.fresh()));
        for (depth, &digit) in (1..).zip(&own) {
            model.any([edge, !digit]);
            model.table(&AT_AN_END, [edge, before, digit, at_least(&arms[cell], depth)]);
            model.table(&AT_AN_END, [edge, after, digit, at_least(&arms[next], depth)]);
            if !previous.is_empty() {
                model.table(&ALONG, [edge, before, digit, at_least(previous, depth)]);
            }
        }
        depths[cell] = own;
    }
}
