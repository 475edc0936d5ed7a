//! Cells and the shapes made of them.

mod shape;

use std::fmt;

pub use shape::{Shape, TooLarge};

/// A square of the grid, counted from 0 at the top left.
///
/// It is displayed as people write it: `row,column`, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// How many rows lie above it.
    pub row: usize,
    /// How many columns lie left of it.
    pub col: usize,
}

impl Cell {
    /// The cell in this row and column.
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }

    pub(crate) const fn transposed(self) -> Self {
        Self::new(self.col, self.row)
    }

    /// The cells to the right, below, to the left and above, so that sides `i` and `i ^ 2` face.
    pub(crate) fn neighbours(self) -> [Option<Self>; 4] {
        [(0, 1), (1, 0), (0, -1), (-1, 0)].map(|(down, right)| {
            Some(Self::new(self.row.checked_add_signed(down)?, self.col.checked_add_signed(right)?))
        })
    }

    /// Its colour on a chessboard. Every step along a line changes it.
    pub(crate) const fn is_dark(self) -> bool {
        (self.row ^ self.col) & 1 == 1
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.row as u128 + 1, self.col as u128 + 1)
    }
}
