//! Rectangles, and arrays with a value for each of their cells.

use std::ops::{Index, IndexMut};

use super::{Cell, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Size {
    pub rows: usize,
    pub cols: usize,
}

impl Size {
    pub(crate) const fn new(rows: usize, cols: usize) -> Self {
        Self { rows, cols }
    }

    pub(crate) fn area(self) -> usize {
        self.rows * self.cols
    }

    pub(crate) fn contains(self, cell: Cell) -> bool {
        cell.row < self.rows && cell.col < self.cols
    }

    /// Its cells, row by row.
    pub(crate) fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        // This runs faster than two nested ranges would.
        let mut next = Cell::new(0, 0);
        (0..self.area()).map(move |_| {
            let cell = next;
            next = if cell.col + 1 < self.cols {
                Cell { col: cell.col + 1, ..cell }
            } else {
                Cell::new(cell.row + 1, 0)
            };
            cell
        })
    }

    #[inline(always)]
    pub(crate) fn step(self, cell: Cell, side: Side) -> Option<Cell> {
        cell.neighbour(side).filter(|&cell| self.contains(cell))
    }

    /// The cells that share a side with `cell`.
    pub(crate) fn beside(self, cell: Cell) -> impl Iterator<Item = Cell> + Clone {
        Side::ALL.into_iter().filter_map(move |side| self.step(cell, side))
    }

    /// The cells that share a side or a corner with `cell`.
    pub(crate) fn around(self, cell: Cell) -> impl Iterator<Item = Cell> + Clone {
        let corner = move |side: Side| self.step(self.step(cell, side)?, side.turned());
        self.beside(cell).chain(Side::ALL.into_iter().filter_map(corner))
    }

    /// The edge on this side of `cell`, as its first cell and its index in [`Side::FORWARD`].
    pub(crate) fn edge(self, cell: Cell, side: Side) -> Option<(Cell, usize)> {
        let other = self.step(cell, side).filter(|_| self.contains(cell))?;
        Some((cell.min(other), usize::from(!side.is_horizontal())))
    }

    /// The cells from `cell` to the rim, without `cell` itself.
    pub(crate) fn ray(self, cell: Cell, side: Side) -> impl Iterator<Item = Cell> + Clone {
        std::iter::successors(self.step(cell, side), move |&cell| self.step(cell, side))
    }

    /// Each two neighbours once: a cell, the side to its right or below, and the cell there.
    pub(crate) fn edges(self) -> impl Iterator<Item = (Cell, Side, Cell)> {
        self.cells().flat_map(move |cell| {
            Side::FORWARD
                .into_iter()
                .filter_map(move |side| Some((cell, side, self.step(cell, side)?)))
        })
    }

    /// The cells that have a neighbour to their right, or below.
    pub(crate) fn before(self, side: Side) -> Self {
        let across = usize::from(side.is_horizontal());
        Self::new(self.rows - (1 - across), self.cols - across)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Grid<T> {
    pub size: Size,
    values: Vec<T>,
}

impl<T> Grid<T> {
    /// `values` are row by row, and as many as `size` has cells.
    pub(crate) fn from_vec(size: Size, values: Vec<T>) -> Self {
        invariant!(values.len() == size.area());
        Self { size, values }
    }

    pub(crate) fn from_fn(size: Size, value: impl FnMut(Cell) -> T) -> Self {
        Self { size, values: size.cells().map(value).collect() }
    }

    pub(crate) fn map<U>(&self, value: impl FnMut(&T) -> U) -> Grid<U> {
        Grid { size: self.size, values: self.values.iter().map(value).collect() }
    }

    pub(crate) fn get(&self, cell: Cell) -> Option<&T> {
        self.size.contains(cell).then(|| &self[cell])
    }

    pub(crate) fn values(&self) -> &[T] {
        &self.values
    }
}

impl<T: Copy> Grid<T> {
    pub(crate) fn filled(size: Size, value: T) -> Self {
        Self { size, values: vec![value; size.area()] }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Cell, T)> + Clone {
        self.size.cells().map(|cell| (cell, self[cell]))
    }
}

impl<T> Index<Cell> for Grid<T> {
    type Output = T;

    fn index(&self, cell: Cell) -> &T {
        invariant!(self.size.contains(cell));
        &self.values[cell.row * self.size.cols + cell.col]
    }
}

impl<T> IndexMut<Cell> for Grid<T> {
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        invariant!(self.size.contains(cell));
        &mut self.values[cell.row * self.size.cols + cell.col]
    }
}

/// The connected parts of the `members`, in the order of their first cells, which come first.
pub(crate) fn pieces<I: Iterator<Item = Cell>>(
    members: &Grid<bool>,
    neighbours: impl Fn(Cell) -> I,
) -> Vec<Vec<Cell>> {
    let mut unseen = members.clone();
    let mut pieces = Vec::new();
    for first in members.size.cells() {
        if std::mem::take(&mut unseen[first]) {
            let mut piece = vec![first];
            let mut done = 0;
            while let Some(&cell) = piece.get(done) {
                neighbours(cell).for_each(|other| {
                    if std::mem::take(&mut unseen[other]) {
                        piece.push(other);
                    }
                });
                done += 1;
            }
            pieces.push(piece);
        }
    }
    pieces
}
