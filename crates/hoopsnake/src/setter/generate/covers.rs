//! Random sets of paths that fill a board, none of which runs alongside itself.
//!
//! The end of one path bites into a path beside it, and takes over one part of that. If it bites an
//! end, the two become one. This is the backbite move of polymer simulations, between two paths.
//!
//! ```text
//!     a───a          a───────┐
//!     b───────b   ⇒  b───b   a
//! ```

use super::random::Random;
use crate::base::grid::{Cell, Grid, Marks, Side, Size};

/// A shorter path would have its ends side by side, and be seen at a glance.
const SHORTEST: usize = 3;

#[derive(Clone)]
pub(super) struct Cover {
    /// A path that has been swallowed stays in the list, without cells.
    paths: Vec<Vec<Cell>>,
    /// How many of them have cells.
    count: usize,
    /// No path is swallowed once there are so few.
    fewest: usize,
    owner: Grid<usize>,
}

impl Cover {
    /// It starts as short pieces of the rows.
    pub(super) fn new(size: Size, cells_per_path: usize) -> Self {
        let per_row = (size.cols / SHORTEST).max(1);
        let owner =
            Grid::from_fn(size, |cell| cell.row * per_row + (cell.col / SHORTEST).min(per_row - 1));
        let mut paths = vec![Vec::new(); size.rows * per_row];
        owner.iter().for_each(|(cell, path)| paths[path].push(cell));
        Self { count: paths.len(), fewest: size.area().div_ceil(cells_per_path), paths, owner }
    }

    /// Lets the path that ends at `end`, if any does, bite in a random direction.
    pub(super) fn try_bite(&mut self, end: Cell, random: &mut Random) {
        let (size, own) = (self.owner.size, self.owner[end]);
        if self.paths[own][0] == end {
            self.paths[own].reverse();
        }
        let bitten =
            size.step(end, Side::ALL[random.below(4)]).filter(|&cell| self.owner[cell] != own);
        let Some(bitten) = bitten.filter(|_| self.paths[own].last() == Some(&end)) else { return };
        let other = self.owner[bitten];
        if random.below(2) == 0 {
            self.paths[other].reverse();
        }
        let kept = self.paths[other].iter().take_while(|&&cell| cell != bitten).count();
        let taken = self.paths[other][kept..].iter().flat_map(|&cell| size.beside(cell));
        let touches = taken.filter(|&cell| self.owner[cell] == own).count();
        let may_swallow = kept == 0 && self.count > self.fewest;
        if touches == 1 && (kept >= SHORTEST || may_swallow) {
            self.count -= usize::from(may_swallow);
            self.move_tail(other, kept, own);
        }
    }

    /// Cuts the path through `cell` in two, just before that cell, if both parts are long enough.
    pub(super) fn try_cut(&mut self, cell: Cell) {
        let path = self.owner[cell];
        let kept = self.paths[path].iter().take_while(|&&other| other != cell).count();
        if kept.min(self.paths[path].len() - kept) >= SHORTEST {
            self.paths.push(Vec::new());
            self.count += 1;
            self.move_tail(path, kept, self.paths.len() - 1);
        }
    }

    fn move_tail(&mut self, from: usize, kept: usize, to: usize) {
        let tail = self.paths[from].split_off(kept);
        tail.iter().for_each(|&cell| self.owner[cell] = to);
        self.paths[to].extend(tail);
    }

    /// Since no path runs alongside itself, any two neighbours on one path follow each other.
    pub(super) fn line(&self) -> Marks {
        let next = |cell: Cell, side| self.owner.get(cell.neighbour(side)?);
        Marks::of_line(self.owner.size, |cell, side| next(cell, side) == Some(&self.owner[cell]))
    }
}
