//! Random loops in a genre's style.
//!
//! A loop is the border of a set of squares. Adding or removing one square at a time, by
//! Metropolis's rule, leads to loops that are the likelier the more they please.

use super::chance::Chance;
use crate::genres::{Around, Ways};
use crate::grid::{Cell, Marks, Side, Size};

/// The rows and columns around the board, in which nothing ever is.
const MARGIN: usize = 2;

#[derive(Clone)]
pub(super) struct RandomLoop {
    size: Size,
    charm: fn(Around) -> i32,
    /// With the margin, row by row. A square belongs to the node at its top left corner.
    ways: Vec<Ways>,
    is_inside: Vec<bool>,
}

impl RandomLoop {
    /// `size` must have at least two rows and two columns of nodes.
    pub(super) fn new(size: Size, charm: fn(Around) -> i32, chance: &mut Chance) -> Self {
        let padded = Size::new(size.rows + 2 * MARGIN, size.cols + 2 * MARGIN);
        let mut this = Self {
            size,
            charm,
            ways: vec![Ways::OFF; padded.area()],
            is_inside: vec![false; padded.area()],
        };
        for node in size.cells() {
            let index = this.index(node);
            this.ways[index] = Ways(0);
        }
        this.flip(this.index(Cell::new(chance.below(size.rows - 1), chance.below(size.cols - 1))));
        let reach = size.rows.max(size.cols);
        this.stir(Cell::new(0, 0), reach, 20 + 4 * reach, 0, chance);
        this
    }

    /// Tries each square within `reach` of `node` about `rounds` times. A node off the loop
    /// pleases by `idle_bonus` more than usual.
    pub(super) fn stir(
        &mut self,
        node: Cell,
        reach: usize,
        rounds: usize,
        idle_bonus: i32,
        chance: &mut Chance,
    ) {
        let span =
            |middle: usize, len: usize| middle.saturating_sub(reach)..(len - 1).min(middle + reach);
        let (rows, cols) = (span(node.row, self.size.rows), span(node.col, self.size.cols));
        for _ in 0..rounds * rows.len() * cols.len() {
            let square = self.index(Cell::new(
                rows.start + chance.below(rows.len()),
                cols.start + chance.below(cols.len()),
            ));
            if self.can_flip(square) {
                let before = self.charm_near(square, idle_bonus);
                self.flip(square);
                if !chance.accepts(self.charm_near(square, idle_bonus) - before) {
                    self.flip(square);
                }
            }
        }
    }

    pub(super) fn line(&self) -> Marks {
        let line = |node, side: Side| Some(self.ways[self.index(node)].has(side));
        Marks::from_fn(self.size, line, None::<fn(Cell) -> Option<bool>>)
    }

    fn stride(&self) -> usize {
        self.size.cols + 2 * MARGIN
    }

    fn index(&self, node: Cell) -> usize {
        (node.row + MARGIN) * self.stride() + node.col + MARGIN
    }

    /// The border stays one loop if the inside meets the ring around the square in one stretch,
    /// and both it and the outside share a side with the square.
    fn can_flip(&self, square: usize) -> bool {
        let (up, down) = (square - self.stride(), square + self.stride());
        let ring = [up, up + 1, square + 1, down + 1, down, down - 1, square - 1, up - 1];
        let ring =
            ring.iter().fold(0u8, |bits, &other| bits << 1 | u8::from(self.is_inside[other]));
        const SIDES: u8 = 0b1010_1010;
        (ring ^ ring.rotate_left(1)).count_ones() == 2 && ring & SIDES != 0 && !ring & SIDES != 0
    }

    fn flip(&mut self, square: usize) {
        self.is_inside[square] ^= true;
        let down = square + self.stride();
        for (corner, sides) in
            [(square, 0b0011), (square + 1, 0b0110), (down + 1, 0b1100), (down, 0b1001)]
        {
            self.ways[corner].0 ^= sides;
        }
    }

    /// Over the square's corners and their neighbours, which are all that a flip affects.
    fn charm_near(&self, square: usize, idle_bonus: i32) -> i32 {
        let stride = self.stride();
        let (up, down, below) = (square - stride, square + stride, square + 2 * stride);
        let nodes = [
            up,
            up + 1,
            square - 1,
            square,
            square + 1,
            square + 2,
            down - 1,
            down,
            down + 1,
            down + 2,
            below,
            below + 1,
        ];
        let around = |node: usize| Around {
            own: self.ways[node],
            next: [node + 1, node + stride, node - 1, node - stride].map(|next| self.ways[next]),
        };
        nodes
            .into_iter()
            .filter(|&node| self.ways[node] != Ways::OFF)
            .map(|node| {
                (self.charm)(around(node)) + idle_bonus * i32::from(self.ways[node].is_idle())
            })
            .sum()
    }
}
