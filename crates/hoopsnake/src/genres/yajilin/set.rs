//! Yajilin for setters. An arrow that is taken away leaves its cell behind, with a question mark.

use std::sync::Arc;

use super::{Sign, Yajilin};
use crate::genres::common::shading;
use crate::genres::{Clue, Clues, Design, Edit, Number, Sketch, Style};
use crate::grid::{Cell, Grid, Marks, Side};

const ARROW: &str = "arrow";

pub(super) const DESIGN: Design = Design {
    style: Style::Loop(shading::charm),
    dress,
    spare: &[],
    most_clues: Some(13),
    has_symmetry: false,
};

/// The idle cells that are not shaded become arrows.
fn dress(sketch @ Sketch { line, luck }: &Sketch) -> Option<Arc<dyn Clues>> {
    let (size, shaded) = (line.size(), shading::shade(sketch));
    let mut signs = Grid::filled(size, None);
    for cell in size.cells().filter(|&cell| line.degree(cell) == 0 && !shaded[cell]) {
        let count = |side| size.ray(cell, side).filter(|&cell| shaded[cell]).count();
        // An arrow says more the more cells it passes, and is more fun if it counts something.
        let appeal = |&side: &Side| {
            let chance = (luck[cell] >> (8 + 4 * side as u32) & 15) as usize + 4;
            size.ray(cell, side).count().min(6) * (2 + count(side).min(3)) * chance
        };
        let side = Side::ALL.into_iter().max_by_key(appeal)?;
        signs[cell] = Some(Sign::Arrow(side, Number::Known(count(side) as u32)));
    }
    Some(Arc::new(Yajilin { clues: signs, is_outside: false }))
}

impl Edit for Yajilin {
    fn clues(&self) -> Vec<Clue> {
        let clue = |cell| {
            self.count(cell).map(|(side, count)| Clue::numbered(ARROW, cell, count).pointing(side))
        };
        self.size().cells().filter_map(clue).collect()
    }

    fn with_only(&self, clues: &[Clue]) -> Arc<dyn Clues> {
        let bare =
            |cell| self.count(cell).map_or(self.clues[cell], |_| Some(Sign::Bare(Number::Hidden)));
        let mut signs = Grid::from_fn(self.size(), bare);
        for (cell, clue) in Clue::in_cells(ARROW, clues) {
            signs[cell] = clue
                .side
                .zip(clue.number)
                .map(|(side, number)| Sign::Arrow(side, Number::Known(number)));
        }
        Arc::new(Self { clues: signs, ..*self })
    }

    fn displacing(&self, cell: Cell) -> Vec<Clue> {
        let arrows = |side| {
            let counts = 0..=self.size().ray(cell, side).count().div_ceil(2);
            counts.map(move |count| Clue::numbered(ARROW, cell, count).pointing(side))
        };
        Side::ALL
            .into_iter()
            .filter(|&side| self.size().step(cell, side).is_some())
            .flat_map(arrows)
            .collect()
    }

    /// An arrow can stand where a clue says nothing, or in place of a shaded cell that none counts.
    fn fitting(&self, solution: &Marks) -> Vec<Clue> {
        let size = self.size();
        let is_counted = |cell: Cell| {
            let looks_back = |side: Side| {
                size.ray(cell, side)
                    .filter_map(|from| self.count(from))
                    .any(|c| c.0 == side.opposite())
            };
            Side::ALL.into_iter().any(looks_back)
        };
        let is_free = |&cell: &Cell| match self.clues[cell] {
            Some(_) => self.count(cell).is_none(),
            None => solution.is_shaded(cell) && !is_counted(cell),
        };
        let arrows = |cell| {
            Side::ALL.into_iter().filter(move |&side| size.step(cell, side).is_some()).map(
                move |side| {
                    let count =
                        size.ray(cell, side).filter(|&cell| solution.is_shaded(cell)).count();
                    Clue::numbered(ARROW, cell, count).pointing(side)
                },
            )
        };
        size.cells().filter(is_free).flat_map(arrows).collect()
    }
}
