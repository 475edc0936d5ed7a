//! Cells, the shapes made of them, and the marks made on them.

mod array;
mod mark_rows;
mod marks;
mod shape;
mod walk;

use std::fmt;

pub(crate) use self::array::{Grid, Size, pieces};
pub use self::mark_rows::MarkRows;
pub use self::marks::{Mark, Marks};
pub use self::shape::{Shape, TooLarge};
pub(crate) use self::walk::Route;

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

    #[inline(always)]
    pub(crate) fn neighbour(self, side: Side) -> Option<Self> {
        let (down, right) = [(0, 1), (1, 0), (0, -1), (-1, 0)][side as usize];
        Some(Self::new(self.row.checked_add_signed(down)?, self.col.checked_add_signed(right)?))
    }

    /// Its neighbour on each of [`Side::ALL`].
    pub(crate) fn neighbours(self) -> [Option<Self>; 4] {
        Side::ALL.map(|side| self.neighbour(side))
    }

    /// How many steps along rows and columns lead to `other`.
    pub(crate) const fn distance(self, other: Self) -> usize {
        self.row.abs_diff(other.row) + self.col.abs_diff(other.col)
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

/// Where a clue stands: in a cell, on a side or a corner of a cell, or in the margin. Rows and columns are
/// counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Spot {
    Cell(Cell),
    Row(usize),
    Column(usize),
    /// A side between two cells is named by the cell to its left or above it.
    Edge(Cell, Side),
    /// A corner between four cells is named by the cell above it and to its left.
    Corner(Cell),
}

impl Spot {
    /// Its cell, unless it is in the margin.
    pub fn cell(self) -> Option<Cell> {
        (!matches!(self, Self::Row(_) | Self::Column(_))).then(|| self.nearest_cell())
    }

    /// Its cell or, in the margin, the first cell of its row or column.
    pub(crate) fn nearest_cell(self) -> Cell {
        match self {
            Self::Cell(cell) | Self::Edge(cell, _) | Self::Corner(cell) => cell,
            Self::Row(row) => Cell::new(row, 0),
            Self::Column(col) => Cell::new(0, col),
        }
    }
}

impl From<Cell> for Spot {
    fn from(cell: Cell) -> Self {
        Self::Cell(cell)
    }
}

/// A side of a cell, or the direction towards it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Side {
    Right,
    Down,
    Left,
    Up,
}

impl Side {
    /// Clockwise from the right.
    pub const ALL: [Self; 4] = [Self::Right, Self::Down, Self::Left, Self::Up];
    /// Over all cells, these name each edge once.
    pub(crate) const FORWARD: [Self; 2] = [Self::Right, Self::Down];

    /// `right`, `down`, `left` or `up`.
    pub const fn name(self) -> &'static str {
        ["right", "down", "left", "up"][self as usize]
    }

    pub(crate) const fn arrow(self) -> char {
        ['→', '↓', '←', '↑'][self as usize]
    }

    /// The side that comes next, clockwise.
    pub(crate) const fn turned(self) -> Self {
        Self::ALL[(self as usize + 1) % 4]
    }

    pub(crate) const fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 2]
    }

    pub(crate) const fn is_horizontal(self) -> bool {
        matches!(self, Self::Right | Self::Left)
    }
}
