//! Masyu for setters.

use std::sync::Arc;

use super::{Masyu, Pearl};
use crate::genres::{Around, Clue, Clues, Design, Edit, Style};
use crate::grid::{Grid, Marks};

const WHITE: &str = "white pearl";
const BLACK: &str = "black pearl";

pub(super) const DESIGN: Design = Design {
    style: Style::Loop(|around| match pearl(around) {
        Some(Pearl::Black) => 12,
        Some(Pearl::White) => 7,
        None if around.own.is_visited() => 0,
        None => 1 - 2 * around.idle_neighbours(),
    }),
    dress: |sketch| {
        let pearls =
            Grid::from_fn(sketch.line.size(), |cell| pearl(Around::of(&sketch.line, cell)));
        Some(Arc::new(Masyu { pearls, is_full: false }))
    },
    spare: &[&[BLACK, WHITE]],
    most_clues: None,
    has_symmetry: false,
};

fn pearl(around: Around) -> Option<Pearl> {
    if around.own.is_straight() {
        around.linked().any(|next| next.is_turn()).then_some(Pearl::White)
    } else {
        (around.own.is_turn() && around.linked().all(|next| next.is_straight()))
            .then_some(Pearl::Black)
    }
}

fn clues(pearls: &Grid<Option<Pearl>>) -> Vec<Clue> {
    let clue =
        |(cell, pearl): (_, Option<Pearl>)| Some(Clue::new([WHITE, BLACK][pearl? as usize], cell));
    pearls.iter().filter_map(clue).collect()
}

impl Edit for Masyu {
    fn clues(&self) -> Vec<Clue> {
        clues(&self.pearls)
    }

    fn with_only(&self, clues: &[Clue]) -> Arc<dyn Clues> {
        let mut pearls = Grid::filled(self.size(), None);
        for (kind, pearl) in [(WHITE, Pearl::White), (BLACK, Pearl::Black)] {
            Clue::in_cells(kind, clues).for_each(|(cell, _)| pearls[cell] = Some(pearl));
        }
        Arc::new(Self { pearls, ..*self })
    }

    fn fitting(&self, solution: &Marks) -> Vec<Clue> {
        let new = |cell| pearl(Around::of(solution, cell)).filter(|_| self.pearls[cell].is_none());
        clues(&Grid::from_fn(self.size(), new))
    }
}
