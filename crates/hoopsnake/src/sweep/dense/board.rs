//! A block of cells as the dense sweep sees it: rows of bits.

use crate::bits::mirror;
use crate::grid::Cell;

/// Rows of nodes, with a bit for each column.
#[derive(Clone, Debug)]
pub(super) struct Board {
    pub width: u32,
    pub rows: Vec<u32>,
    /// Whether a loop must pass through every node.
    pub hamiltonian: bool,
}

impl Board {
    /// The bounding box of `cells`, unless it is wider than a row's bits.
    pub(super) fn new(
        cells: impl Iterator<Item = Cell> + Clone,
        hamiltonian: bool,
    ) -> Option<Self> {
        let (left, right) = extent(cells.clone().map(|cell| cell.col))?;
        let width = u32::try_from(right - left + 1).ok().filter(|&width| width < u32::BITS)?;
        let (top, bottom) = extent(cells.clone().map(|cell| cell.row))?;
        let mut rows = vec![0; bottom - top + 1];
        for cell in cells {
            rows[cell.row - top] |= 1 << (cell.col - left);
        }
        Some(Self { width, rows, hamiltonian })
    }

    /// The columns where a line can go from `row` to the next.
    pub(super) fn links_down(&self, row: usize) -> u32 {
        self.rows[row] & self.rows[row + 1]
    }

    pub(super) fn upside_down(&self) -> Self {
        Self { rows: self.rows.iter().rev().copied().collect(), ..*self }
    }

    pub(super) fn is_same_upside_down(&self) -> bool {
        self.rows.iter().eq(self.rows.iter().rev())
    }

    pub(super) fn is_same_in_a_mirror(&self) -> bool {
        self.rows.iter().all(|&row| row == mirror(row, self.width))
    }
}

/// The least and the greatest value.
pub(super) fn extent(values: impl Iterator<Item = usize> + Clone) -> Option<(usize, usize)> {
    values.clone().min().zip(values.max())
}
