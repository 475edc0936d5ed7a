//! Cells that may be named from the far side of a shape.

use std::str::FromStr;

use crate::base::grid::{Cell, Shape, Size};

/// A row or a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Coordinate {
    /// The one that has this many before it.
    At(usize),
    /// The last one, whatever the size.
    Last,
}

/// Where a cell lies on shapes of any size.
///
/// It is parsed as people write it: `row,column`, counted from 1, where either may be `last`.
///
/// ```
/// use hoopsnake::{Cell, Position, Shape};
///
/// let corner: Position = "1,last".parse()?;
/// assert_eq!(corner.on(&Shape::rectangle(4, 9)?), Cell::new(0, 8));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// Its row.
    pub row: Coordinate,
    /// Its column.
    pub col: Coordinate,
}

/// Text that is no [`Position`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected ROW,COLUMN, counted from 1, such as 3,4 or 1,last")]
#[non_exhaustive]
pub struct BadPosition;

impl Coordinate {
    pub(crate) fn among(self, len: usize) -> usize {
        match self {
            Self::At(index) => index,
            Self::Last => len.saturating_sub(1),
        }
    }
}

impl Position {
    /// The square that it names in the rectangle of `shape`, or beyond it.
    pub fn on(self, shape: &Shape) -> Cell {
        self.within(shape.size())
    }

    pub(crate) fn within(self, size: Size) -> Cell {
        Cell::new(self.row.among(size.rows), self.col.among(size.cols))
    }

    /// With its row and column swapped.
    #[must_use]
    pub fn transposed(self) -> Self {
        Self { row: self.col, col: self.row }
    }
}

impl From<Cell> for Position {
    fn from(cell: Cell) -> Self {
        Self { row: Coordinate::At(cell.row), col: Coordinate::At(cell.col) }
    }
}

impl FromStr for Position {
    type Err = BadPosition;

    fn from_str(text: &str) -> Result<Self, BadPosition> {
        let coordinate = |text: &str| match text.trim() {
            word if word.eq_ignore_ascii_case("last") => Some(Coordinate::Last),
            number => number.parse::<usize>().ok()?.checked_sub(1).map(Coordinate::At),
        };
        let (row, col) = text.trim_matches([' ', '(', ')']).split_once(',').ok_or(BadPosition)?;
        coordinate(row).zip(coordinate(col)).map(|(row, col)| Self { row, col }).ok_or(BadPosition)
    }
}
