//! Polyominoes.

use std::fmt;

use super::{Cell, Side, Size};

/// A set of cells within a rectangle. It may have holes, and several pieces.
///
/// It is displayed as a drawing that [`Drawing::parse`](crate::Drawing::parse) reads.
///
/// ```
/// use hoopsnake::{Cell, Shape};
///
/// let ring = Shape::from_fn(3, 3, |cell| cell != Cell::new(1, 1))?;
/// assert_eq!(ring.to_string(), "###\n#.#\n###\n");
/// # Ok::<(), hoopsnake::TooLarge>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    rows: usize,
    cols: usize,
    present: Vec<bool>,
}

/// A shape's rectangle has more than [`Shape::MAX_AREA`] squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the shape is past the limit of {} squares in its rectangle", Shape::MAX_AREA)]
#[non_exhaustive]
pub struct TooLarge;

impl Shape {
    /// The most squares that a shape's rectangle may have.
    pub const MAX_AREA: usize = 10_000_000;

    /// Every cell of a rectangle.
    pub fn rectangle(rows: usize, cols: usize) -> Result<Self, TooLarge> {
        Self::from_fn(rows, cols, |_| true)
    }

    /// The cells of a rectangle for which `contains` holds.
    pub fn from_fn(
        rows: usize,
        cols: usize,
        contains: impl FnMut(Cell) -> bool,
    ) -> Result<Self, TooLarge> {
        if rows.max(1).saturating_mul(cols.max(1)) > Self::MAX_AREA {
            return Err(TooLarge);
        }
        Ok(Self { rows, cols, present: Size::new(rows, cols).cells().map(contains).collect() })
    }

    pub(crate) fn filled(size: Size) -> Self {
        Self { rows: size.rows, cols: size.cols, present: vec![true; size.area()] }
    }

    pub(crate) fn size(&self) -> Size {
        Size::new(self.rows, self.cols)
    }

    /// At least the number of independent cycles, since each face has a bottom right corner.
    pub(crate) fn faces(&self) -> usize {
        let has = |cell: Cell, side| cell.neighbour(side).is_some_and(|other| self.contains(other));
        self.cells().filter(|&cell| has(cell, Side::Up) && has(cell, Side::Left)).count()
    }

    /// Whether `cells`, which are its own, all lie in one piece of it.
    pub(crate) fn joins(&self, mut cells: impl Iterator<Item = Cell>) -> bool {
        let mut unreached = self.clone();
        let mut pending = Vec::from_iter(cells.next());
        while let Some(cell) = pending.pop() {
            if unreached.contains(cell) {
                unreached.present[cell.row * self.cols + cell.col] = false;
                pending.extend(
                    cell.neighbours()
                        .into_iter()
                        .flatten()
                        .filter(|&next| unreached.contains(next)),
                );
            }
        }
        cells.all(|cell| !unreached.contains(cell))
    }

    /// The height of its rectangle.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The width of its rectangle.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// Whether `cell` belongs to it.
    pub fn contains(&self, cell: Cell) -> bool {
        cell.row < self.rows
            && cell.col < self.cols
            && self.present[cell.row * self.cols + cell.col]
    }

    /// Its cells, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.size().cells().filter(|&cell| self.contains(cell))
    }

    /// The other squares of its rectangle.
    #[must_use]
    pub fn inverted(&self) -> Self {
        Self { present: self.present.iter().map(|present| !present).collect(), ..*self }
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in self.present.chunks(self.cols.max(1)) {
            let line: String = row.iter().map(|&present| if present { '#' } else { '.' }).collect();
            writeln!(f, "{line}")?;
        }
        Ok(())
    }
}
