//! Simple Loop for setters.

use std::sync::Arc;

use super::SimpleLoop;
use crate::genres::common::blocks::Blocks;
use crate::genres::{Clue, Clues, Design, Edit, Style};
use crate::grid::{Cell, Marks};

pub(super) const DESIGN: Design = Design {
    style: Style::Loop(
        |around| if around.own.is_visited() { 0 } else { -1 - 4 * around.idle_neighbours() },
    ),
    dress: |sketch| Some(Arc::new(SimpleLoop(Blocks::beside(&sketch.line)))),
    spare: &[],
    most_clues: Some(19),
    has_symmetry: false,
};

impl Edit for SimpleLoop {
    fn clues(&self) -> Vec<Clue> {
        self.0.clues()
    }

    fn with_only(&self, clues: &[Clue]) -> Arc<dyn Clues> {
        Arc::new(Self(self.0.with_only(clues)))
    }

    fn displacing(&self, cell: Cell) -> Vec<Clue> {
        self.0.displacing(cell)
    }

    fn fitting(&self, solution: &Marks) -> Vec<Clue> {
        Blocks::fitting(solution, |_, _| true)
    }
}
