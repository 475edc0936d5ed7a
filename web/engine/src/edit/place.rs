//! The places that a gesture touches, and their images in a mirror.

use hoopsnake::{Cell, Puzzle, Side, Spot};
use serde::Deserialize;
use tsify::Tsify;

/// A cell or a grid point. The margins are row and column -1, and one past the last.
#[derive(Clone, Copy, PartialEq, Deserialize, Tsify)]
pub struct Place {
    pub(super) row: isize,
    pub(super) col: isize,
}

/// The rows and columns of a step towards each of [`Side::ALL`].
pub(super) const STEPS: [(isize, isize); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

impl Place {
    pub(crate) fn node(self) -> Option<Cell> {
        self.spot()?.cell()
    }

    /// The side of the rim that it lies beyond.
    pub(super) fn on_rim(self, puzzle: &Puzzle) -> Option<Spot> {
        let within = |index: isize, len: usize| (index.max(0) as usize).min(len - 1);
        let cell = Cell::new(within(self.row, puzzle.rows()), within(self.col, puzzle.cols()));
        let moved = (self.row - cell.row as isize, self.col - cell.col as isize);
        Some(Spot::Edge(cell, Side::ALL[STEPS.iter().position(|&step| step == moved)?]))
    }

    /// The corner of a cell that it is, if it is taken as a grid point.
    pub(super) fn corner(self) -> Option<Spot> {
        let Cell { row, col } = self.node()?;
        Some(Spot::Corner(Cell::new(row.checked_sub(1)?, col.checked_sub(1)?)))
    }

    pub(super) fn spot(self) -> Option<Spot> {
        match [self.row, self.col].map(usize::try_from) {
            [Ok(row), Ok(col)] => Some(Cell::new(row, col).into()),
            [Ok(row), _] => Some(Spot::Row(row)),
            [_, Ok(col)] => Some(Spot::Column(col)),
            _ => None,
        }
    }
}

/// The symmetry by which an edit is repeated.
#[derive(Clone, Copy, Default, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Mirror {
    #[default]
    None,
    Rotational,
    LeftRight,
    Both,
}

impl Mirror {
    /// The other strokes that go with one over `places`, on a lattice of this `size`.
    pub(super) fn images(self, places: &[Place], size: (usize, usize)) -> Vec<Vec<Place>> {
        let flips: &[_] = match self {
            Self::None => &[],
            Self::Rotational => &[(true, true)],
            Self::LeftRight => &[(false, true)],
            Self::Both => &[(true, true), (false, true), (true, false)],
        };
        let flipped = |at: isize, len: usize, flips: bool| {
            if flips { (len as isize - 1).saturating_sub(at) } else { at }
        };
        let image = |&(rows, cols): &(bool, bool)| {
            Vec::from_iter(places.iter().map(|&Place { row, col }| Place {
                row: flipped(row, size.0, rows),
                col: flipped(col, size.1, cols),
            }))
        };
        flips.iter().map(image).collect()
    }
}
