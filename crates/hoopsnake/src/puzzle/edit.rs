//! A puzzle's clues, taken away and added.

use std::collections::HashSet;

use super::Puzzle;
use crate::genres::Clue;
use crate::grid::{Cell, Marks, Spot};

impl Puzzle {
    /// Its clues. Country Road's rooms, Slalom's gates and posts, and the cells that Yajilin's
    /// arrows stand in belong to the board, and are none.
    pub fn clues(&self) -> Vec<Clue> {
        self.clues.clues()
    }

    /// Further clues that `solution` would meet, each on its own.
    pub fn clues_that_fit(&self, solution: &Marks) -> Vec<Clue> {
        self.clues.fitting(&self.fit(solution))
    }

    /// The same puzzle with more clues. Any that do not belong on its board are left out.
    #[must_use]
    pub fn with(&self, clues: &[Clue]) -> Self {
        let is_on_board = |clue: &&Clue| {
            self.clues.size().contains(match clue.spot {
                Spot::Cell(cell) => cell,
                Spot::Row(row) => Cell::new(row, 0),
                Spot::Column(col) => Cell::new(0, col),
            })
        };
        let new = clues.iter().filter(is_on_board).copied();
        self.with_only(&Vec::from_iter(self.clues().into_iter().chain(new)))
    }

    /// The same puzzle without these clues.
    #[must_use]
    pub fn without(&self, clues: &[Clue]) -> Self {
        let gone: HashSet<_> = clues.iter().collect();
        self.with_only(&Vec::from_iter(
            self.clues().into_iter().filter(|clue| !gone.contains(clue)),
        ))
    }

    pub(crate) fn with_only(&self, clues: &[Clue]) -> Self {
        Self { clues: self.clues.with_only(clues), warnings: Vec::new(), ..self.clone() }
    }
}
