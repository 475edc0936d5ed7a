//! Slitherlink for setters.

use std::sync::Arc;

use super::Slither;
use crate::genres::common::small_numbers::{self, NUMBER};
use crate::genres::{Clue, Clues, Design, Edit, Number, Style};
use crate::grid::{Cell, Grid, Marks, Side, Size};

pub(super) const DESIGN: Design = Design {
    style: Style::Loop(|around| match around.own {
        own if own.is_visited() => 1 + i32::from(own.is_turn()),
        _ => -around.idle_neighbours(),
    }),
    dress: |sketch| {
        let size = Size::new(sketch.line.rows() - 1, sketch.line.cols() - 1);
        let numbers =
            Grid::from_fn(size, |cell| Some(Number::Known(sides(&sketch.line, cell) as u32)));
        Some(Arc::new(Slither { numbers, is_full: false }))
    },
    spare: &[&[NUMBER]],
    most_clues: None,
    has_symmetry: true,
};

fn sides(line: &Marks, cell: Cell) -> usize {
    let far = Cell::new(cell.row + 1, cell.col + 1);
    let sides = [(cell, Side::Right), (cell, Side::Down), (far, Side::Left), (far, Side::Up)];
    sides.iter().filter(|&&(point, side)| line.has_line(point, side)).count()
}

impl Edit for Slither {
    fn clues(&self) -> Vec<Clue> {
        small_numbers::clues(&self.numbers)
    }

    fn with_only(&self, clues: &[Clue]) -> Arc<dyn Clues> {
        let bare = self.numbers.map(|number| number.filter(|&number| number == Number::Hidden));
        Arc::new(Self { numbers: small_numbers::with(bare, clues), ..*self })
    }

    fn fitting(&self, solution: &Marks) -> Vec<Clue> {
        let blanks =
            self.numbers.iter().filter(|(_, number)| number.and_then(Number::known).is_none());
        blanks.map(|(cell, _)| Clue::numbered(NUMBER, cell, sides(solution, cell))).collect()
    }
}
