//! Random rectangles that may cross each other, but share no edge and no corner.
//!
//! A move takes away the rectangles at one place, and throws in a few new ones there wherever they
//! fit. It is accepted by the Metropolis rule, as for loops.

use super::random::Random;
use crate::base::grid::{Cell, Marks, Side, Size};
use crate::board::{Around, Score, Ways};

/// The most steps along a side.
const LONGEST: usize = 7;
/// How many new rectangles a move tries.
const THROWS: usize = 40;

#[derive(Clone)]
pub(super) struct Rectangles {
    pub line: Marks,
    score: Score,
    all: Vec<Rectangle>,
}

/// Its top left corner and its bottom right one.
#[derive(Clone, Copy)]
struct Rectangle([Cell; 2]);

impl Rectangle {
    /// Each of its nodes, with the side on which it goes on clockwise.
    fn steps(self) -> impl Iterator<Item = (Cell, Side)> {
        let [first, last] = self.0;
        let top = (first.col..last.col).map(move |col| (Cell { col, ..first }, Side::Right));
        let right = (first.row..last.row).map(move |row| (Cell { row, ..last }, Side::Down));
        let bottom = (first.col + 1..=last.col).map(move |col| (Cell { col, ..last }, Side::Left));
        let left = (first.row + 1..=last.row).map(move |row| (Cell { row, ..first }, Side::Up));
        top.chain(right).chain(bottom).chain(left)
    }

    fn has_corner(self, node: Cell) -> bool {
        self.0.iter().any(|it| it.row == node.row) && self.0.iter().any(|it| it.col == node.col)
    }

    fn passes(self, Cell { row, col }: Cell) -> bool {
        let [first, last] = self.0;
        (first.row..=last.row).contains(&row)
            && (first.col..=last.col).contains(&col)
            && self.0.iter().any(|it| it.row == row || it.col == col)
    }
}

impl Rectangles {
    pub(super) fn new(size: Size, score: Score) -> Self {
        Self { line: Marks::of_line(size, |_, _| false), score, all: Vec::new() }
    }

    /// A node off the lines scores `idle_bonus` more than usual.
    pub(super) fn try_move(&mut self, corner: Cell, idle_bonus: i32, random: &mut Random) {
        let size = self.line.size();
        let near = random.cell_near(size, corner, 1);
        let gone =
            Vec::from_iter(self.all.extract_if(.., |it| it.passes(corner) || it.passes(near)));
        let kept = self.all.len();
        let mut gain: i32 = gone.iter().map(|&it| self.draw(it, false, idle_bonus)).sum();
        let mut starts =
            Vec::from_iter(gone.iter().flat_map(|it| it.steps()).map(|(node, _)| node));
        starts.push(near);
        for _ in 0..THROWS {
            let one = starts[random.below(starts.len())];
            let reach = 1 + random.below(LONGEST);
            let other = random.cell_near(size, one, reach);
            let first = Cell::new(one.row.min(other.row), one.col.min(other.col));
            let new = Rectangle([first, Cell::new(one.row.max(other.row), one.col.max(other.col))]);
            if one.row != other.row && one.col != other.col && self.fits(new) {
                gain += self.draw(new, true, idle_bonus);
                self.all.push(new);
            }
        }
        if !random.accepts(gain) {
            self.all.split_off(kept).into_iter().for_each(|it| _ = self.draw(it, false, 0));
            gone.iter().for_each(|&it| _ = self.draw(it, true, 0));
            self.all.extend(gone);
        }
    }

    fn fits(&self, new: Rectangle) -> bool {
        new.steps().all(|(node, side)| {
            let ways = Ways(self.line.ways(node) as u8);
            ways.is_idle() || ways.is_straight() && !ways.has(side) && !new.has_corner(node)
        })
    }

    /// Draws or erases it, and says by how much that raises the score.
    fn draw(&mut self, rectangle: Rectangle, is_drawn: bool, idle_bonus: i32) -> i32 {
        let score = |this: &Self| {
            let all = rectangle.steps().map(|(node, _)| Around::of(&this.line, node));
            all.map(|it| (this.score)(it) + idle_bonus * i32::from(it.own.is_idle())).sum::<i32>()
        };
        let before = score(self);
        rectangle.steps().for_each(|(node, side)| self.line.set_line(node, side, Some(is_drawn)));
        score(self) - before
    }
}
