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
    /// A bit for each square, row by row. Those past the last square are zero.
    present: Vec<u64>,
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
        Self::allowed(rows, cols).map(Self::filled)
    }

    /// The cells of a rectangle for which `contains` holds.
    pub fn from_fn(
        rows: usize,
        cols: usize,
        mut contains: impl FnMut(Cell) -> bool,
    ) -> Result<Self, TooLarge> {
        let size = Self::allowed(rows, cols)?;
        let mut present = vec![0; size.area().div_ceil(64)];
        for (square, cell) in size.cells().enumerate() {
            present[square / 64] |= u64::from(contains(cell)) << (square % 64);
        }
        Ok(Self { rows, cols, present })
    }

    fn allowed(rows: usize, cols: usize) -> Result<Size, TooLarge> {
        let fits = rows.max(1).saturating_mul(cols.max(1)) <= Self::MAX_AREA;
        fits.then(|| Size::new(rows, cols)).ok_or(TooLarge)
    }

    pub(crate) fn filled(size: Size) -> Self {
        Self { rows: size.rows, cols: size.cols, present: vec![0; size.area().div_ceil(64)] }
            .inverted()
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
                let square = cell.row * self.cols + cell.col;
                unreached.present[square / 64] &= !(1 << (square % 64));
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
        let has = |square: usize| self.present[square / 64] >> (square % 64) & 1 == 1;
        cell.row < self.rows && cell.col < self.cols && has(cell.row * self.cols + cell.col)
    }

    /// Its cells, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.size().cells().filter(|&cell| self.contains(cell))
    }

    /// The other squares of its rectangle.
    #[must_use]
    pub fn inverted(&self) -> Self {
        let mut present = Vec::from_iter(self.present.iter().map(|word| !word));
        let spare_bits = 64 * present.len() - self.rows * self.cols;
        present.last_mut().into_iter().for_each(|last| *last &= u64::MAX >> spare_bits);
        Self { present, ..*self }
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in (0..self.rows).filter(|_| self.cols > 0) {
            let mark = |col| if self.contains(Cell::new(row, col)) { '#' } else { '.' };
            let line = String::from_iter((0..self.cols).map(mark));
            writeln!(f, "{line}")?;
        }
        Ok(())
    }
}
