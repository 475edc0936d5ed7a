//! Random loops in a genre's style.
//!
//! A loop is the border of a set of squares. Flipping a square adds it to that set, or removes it.
//!
//! ```text
//!     ┌───────┐         ┌───────┐
//!     │ ░ ░ ░ │    ⇒    │ ░ ░ ░ │
//!     └───────┘         └─┐ ░ ┌─┘
//!                         └───┘
//! ```
//!
//! A flip that raises the line's score is always kept, and one that lowers it only by chance. This
//! is the Metropolis rule (Metropolis and others, 1953). In the long run, it makes each loop the
//! likelier the higher it scores.

use super::random::Random;
use crate::base::grid::{Cell, Marks, Size};
use crate::board::{Around, Score, Ways};

/// The rows and columns around the board, in which nothing ever is.
const MARGIN: usize = 2;

#[derive(Clone)]
pub(super) struct RandomLoop {
    size: Size,
    score: Score,
    /// With the margin, row by row. A square belongs to the node at its top left corner.
    ways: Vec<Ways>,
    is_inside: Vec<bool>,
}

impl RandomLoop {
    /// It starts as one square. `size` must have at least two rows and two columns of nodes.
    pub(super) fn new(size: Size, score: Score, random: &mut Random) -> Self {
        let padded = Size::new(size.rows + 2 * MARGIN, size.cols + 2 * MARGIN);
        let mut this = Self {
            size,
            score,
            ways: vec![Ways::OFF; padded.area()],
            is_inside: vec![false; padded.area()],
        };
        for node in size.cells() {
            let index = this.index(node);
            this.ways[index] = Ways(0);
        }
        this.flip(this.index(Cell::new(random.below(size.rows - 1), random.below(size.cols - 1))));
        this
    }

    /// Tries to flip the square whose top left corner is `corner`. A node off the loop scores
    /// `idle_bonus` more than usual.
    pub(super) fn try_flip(&mut self, corner: Cell, idle_bonus: i32, random: &mut Random) {
        let square = self.index(corner);
        if self.can_flip(square) {
            let before = self.score_near(square, idle_bonus);
            self.flip(square);
            if !random.accepts(self.score_near(square, idle_bonus) - before) {
                self.flip(square);
            }
        }
    }

    pub(super) fn line(&self) -> Marks {
        Marks::of_line(self.size, |node, side| self.ways[self.index(node)].has(side))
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
    fn score_near(&self, square: usize, idle_bonus: i32) -> i32 {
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
                (self.score)(around(node)) + idle_bonus * i32::from(self.ways[node].is_idle())
            })
            .sum()
    }
}
