//! Simple Loop for setters.

use std::sync::Arc;

use super::SimpleLoop;
use crate::genres::{Clue, Clues, Design, Edit, Style};
use crate::grid::{Cell, Grid, Marks, Side};

const BLOCK: &str = "block";
/// One more block would leave the colours of a chessboard unequal, and no loop at all.
const PAIR: &str = "pair of blocks";

pub(super) const DESIGN: Design = Design {
    style: Style::Loop(
        |around| if around.own.is_visited() { 0 } else { -1 - 4 * around.idle_neighbours() },
    ),
    dress: |sketch| {
        let blocked = Grid::from_fn(sketch.line.size(), |cell| sketch.line.degree(cell) == 0);
        Some(Arc::new(SimpleLoop { blocked }))
    },
    spare: &[],
    most_clues: Some(19),
    has_symmetry: false,
};

impl Edit for SimpleLoop {
    fn clues(&self) -> Vec<Clue> {
        self.size()
            .cells()
            .filter(|&cell| self.blocked[cell])
            .map(|cell| Clue::new(BLOCK, cell))
            .collect()
    }

    fn with_only(&self, clues: &[Clue]) -> Arc<dyn Clues> {
        let mut blocked = Grid::filled(self.size(), false);
        for (cell, clue) in Clue::in_cells(BLOCK, clues).chain(Clue::in_cells(PAIR, clues)) {
            blocked[cell] = true;
            clue.side
                .and_then(|side| self.size().step(cell, side))
                .inspect(|&other| blocked[other] = true);
        }
        Arc::new(Self { blocked })
    }

    fn displacing(&self, cell: Cell) -> Vec<Clue> {
        let is_free =
            |&side: &Side| self.size().step(cell, side).is_some_and(|other| !self.blocked[other]);
        Side::FORWARD
            .into_iter()
            .filter(is_free)
            .map(|side| Clue::new(PAIR, cell).pointing(side))
            .collect()
    }

    /// Where the loop turns back on itself, it can as well turn a cell sooner.
    fn fitting(&self, solution: &Marks) -> Vec<Clue> {
        let is_tip = |&(a, side, b): &(Cell, Side, Cell)| {
            solution.has_line(a, side)
                && Side::ALL.iter().any(|&back| {
                    back.is_horizontal() != side.is_horizontal()
                        && solution.has_line(a, back)
                        && solution.has_line(b, back)
                })
        };
        self.size()
            .edges()
            .filter(is_tip)
            .map(|(cell, side, _)| Clue::new(PAIR, cell).pointing(side))
            .collect()
    }
}
