//! Random paths that fill a board, may run alongside themselves, and keep their ends apart.
//!
//! They move by bites, as those of a [cover](super::covers) do, but a path may also bite itself.
//! Bites are accepted by the Metropolis rule, with a heavy penalty for ends that touch.

use super::random::Random;
use super::weaves::{line_along, winding};
use crate::base::grid::{Cell, Grid, Marks, Side, Size};

/// The cells of a path at the start, and how many it may come to have.
const USUAL: usize = 12;
const LENGTHS: std::ops::RangeInclusive<usize> = 4..=22;
/// The scores of two ends that touch, and of two cells of one path that lie side by side.
const TOUCH: i32 = -24;
const CONTACT: i32 = 3;

#[derive(Clone)]
pub(super) struct Coils {
    paths: Vec<Vec<Cell>>,
    owner: Grid<usize>,
}

impl Coils {
    pub(super) fn new(size: Size) -> Self {
        let count = (size.area() / USUAL).max(1);
        let (mut paths, mut owner) = (vec![Vec::new(); count], Grid::filled(size, 0));
        for (index, cell) in winding(size).enumerate() {
            owner[cell] = index * count / size.area();
            paths[owner[cell]].push(cell);
        }
        Self { paths, owner }
    }

    /// Lets the path that ends at `end`, if any does, bite in a random direction. The higher
    /// `thinness` is, the less do paths like to run alongside themselves.
    pub(super) fn try_bite(&mut self, end: Cell, thinness: i32, random: &mut Random) {
        let bitten = self.owner.size.step(end, Side::ALL[random.below(4)]);
        let Some(bitten) = bitten.filter(|_| self.is_end(end)) else { return };
        let both @ [own, other] = [self.owner[end], self.owner[bitten]];
        let (old, before) = (both.map(|it| self.paths[it].clone()), self.score(both, thinness));
        if own != other && random.below(2) == 0 {
            self.paths[other].reverse();
        }
        if self.paths[own][0] == end {
            self.paths[own].reverse();
        }
        let kept = self.paths[other].iter().take_while(|&&cell| cell != bitten).count();
        if own == other {
            self.paths[own][kept + 1..].reverse();
        } else {
            let tail = self.paths[other].split_off(kept);
            self.paths[own].extend(tail);
        }
        self.claim(both);
        let is_fit = both.iter().all(|&it| own == other || LENGTHS.contains(&self.paths[it].len()));
        if !(is_fit && random.accepts(self.score(both, thinness) - before)) {
            both.into_iter().zip(old).for_each(|(path, cells)| self.paths[path] = cells);
            self.claim(both);
        }
    }

    pub(super) fn line(&self) -> Marks {
        line_along(self.owner.size, &self.paths)
    }

    fn claim(&mut self, paths: [usize; 2]) {
        for path in paths {
            self.paths[path].iter().for_each(|&cell| self.owner[cell] = path);
        }
    }

    fn is_end(&self, cell: Cell) -> bool {
        let path = &self.paths[self.owner[cell]];
        [path.first(), path.last()].contains(&Some(&cell))
    }

    /// Of all that these two paths, which may be the same, have a part in.
    fn score(&self, both: [usize; 2], thinness: i32) -> i32 {
        let size = self.owner.size;
        let of_path = |&path: &usize| {
            let cells = &self.paths[path];
            let beside = cells.iter().flat_map(|&cell| size.beside(cell));
            let contacts = beside.filter(|&next| self.owner[next] == path).count() as i32;
            let around =
                [cells[0], cells[cells.len() - 1]].into_iter().flat_map(|end| size.around(end));
            // A touch between two of these ends is seen from both.
            let weight = |other: Cell| if both.contains(&self.owner[other]) { 1 } else { 2 };
            let touches: i32 = around.filter(|&it| self.is_end(it)).map(weight).sum();
            (CONTACT - thinness) * contacts + TOUCH * touches
        };
        both[..1 + usize::from(both[0] != both[1])].iter().map(of_path).sum::<i32>() / 2
    }
}
