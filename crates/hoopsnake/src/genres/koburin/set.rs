//! Koburin for setters. A number that is taken away leaves its cell behind, with a question mark.

use std::sync::Arc;

use super::Koburin;
use crate::genres::common::shading;
use crate::genres::common::small_numbers::{self, NUMBER};
use crate::genres::{Clue, Clues, Design, Edit, Number, Sketch, Style, Variants};
use crate::grid::{Cell, Grid, Marks};

pub(super) const DESIGN: Design = Design {
    style: Style::Loop(shading::charm),
    dress,
    spare: &[],
    most_clues: Some(15),
    has_symmetry: false,
};

/// The idle cells that are not shaded become numbers.
fn dress(sketch: &Sketch) -> Option<Arc<dyn Clues>> {
    let (size, shaded) = (sketch.line.size(), shading::shade(sketch));
    let clues = Grid::from_fn(size, |cell| {
        let count = size.beside(cell).filter(|&next| shaded[next]).count();
        (sketch.line.degree(cell) == 0 && !shaded[cell]).then_some(Number::Known(count as u32))
    });
    Some(Arc::new(Koburin::new(clues, Variants::default())))
}

impl Edit for Koburin {
    fn clues(&self) -> Vec<Clue> {
        small_numbers::clues(self.numbers())
    }

    fn with_only(&self, clues: &[Clue]) -> Arc<dyn Clues> {
        let bare = self.numbers().map(|number| number.and(Some(Number::Hidden)));
        Arc::new(Self::new(small_numbers::with(bare, clues), self.variants()))
    }

    fn displacing(&self, cell: Cell) -> Vec<Clue> {
        // Even of eight neighbours, no more than four can be shaded.
        let counts = 0..=self.counted(cell).count().min(4);
        counts.map(|count| Clue::numbered(NUMBER, cell, count)).collect()
    }

    /// A number can replace a question mark, or a shaded cell that no number counts.
    fn fitting(&self, solution: &Marks) -> Vec<Clue> {
        let size = self.size();
        let counts = |cell: Cell| matches!(self.numbers()[cell], Some(Number::Known(_)));
        let is_free = |&cell: &Cell| match self.numbers()[cell] {
            Some(number) => number == Number::Hidden,
            None => solution.is_shaded(cell) && !self.counted(cell).any(counts),
        };
        let count = |cell| self.counted(cell).filter(|&next| solution.is_shaded(next)).count();
        size.cells().filter(is_free).map(|cell| Clue::numbered(NUMBER, cell, count(cell))).collect()
    }
}
