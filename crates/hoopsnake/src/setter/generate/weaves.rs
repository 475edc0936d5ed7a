//! Random lines that can fill the whole board.
//!
//! A line that has no room to bulge can still change by two flips of squares. The first cuts a ring
//! off it, and the second joins that ring on again somewhere else. A path also moves its end, which
//! bites into a node beside it and frees the node before that (Mansfield, 1982).
//!
//! ```text
//!     ──────┐       ──┐ ┌─┐       ──┐ ┌─┐            ┌───┐          ●───┐
//!     ──────┘   ⇒   ──┘ └─┘   ⇒   ──┘ │ │          ──┘ ●─┘   ⇒    ──────┘
//!     ───────       ───────       ────┘ └
//! ```
//!
//! The line starts by winding to and fro, and moves are accepted by the Metropolis rule.

use super::random::Random;
use crate::base::grid::{Cell, Marks, Side, Size};
use crate::board::{Around, Ends, Weave};

/// The fewest nodes that one of several loops is to have.
const SHORTEST: usize = 6;

#[derive(Clone)]
pub(super) struct Woven {
    pub line: Marks,
    weave: Weave,
    ends: Option<[Cell; 2]>,
    edges: usize,
    loops: usize,
}

/// The cells of a board, row by row and to and fro.
pub(super) fn winding(size: Size) -> impl Iterator<Item = Cell> {
    size.cells().map(move |Cell { row, col }| {
        Cell::new(row, if row % 2 == 0 { col } else { size.cols - 1 - col })
    })
}

/// A loop through all cells or, if their number is odd, through all but the last.
fn full_loop(size: Size) -> Vec<Cell> {
    if size.rows % 2 == 1 && size.cols.is_multiple_of(2) {
        return full_loop(Size::new(size.cols, size.rows))
            .into_iter()
            .map(Cell::transposed)
            .collect();
    }
    let mut cells = Vec::new();
    for Cell { row, col } in winding(Size::new(size.rows & !1, size.cols - 1)) {
        cells.push(Cell::new(row, col + 1));
        // A last, odd row is taken in by bulges.
        if row + 2 == size.rows && row % 2 == 1 && col % 2 == 0 {
            cells.extend([Cell::new(row + 1, col + 1), Cell::new(row + 1, col)]);
        }
    }
    cells.extend((0..size.rows & !1).rev().map(|row| Cell::new(row, 0)));
    cells
}

pub(super) fn line_along<'a>(size: Size, paths: impl IntoIterator<Item = &'a Vec<Cell>>) -> Marks {
    let mut line = Marks::of_line(size, |_, _| false);
    for step in paths.into_iter().flat_map(|path| path.windows(2)) {
        let side = if step[0].row == step[1].row { Side::Right } else { Side::Down };
        line.set_line(step[0].min(step[1]), side, Some(true));
    }
    line
}

impl Woven {
    /// `size` must have at least two rows and two columns of nodes.
    pub(super) fn new(size: Size, weave: Weave, random: &mut Random) -> Self {
        let is_path = weave.ends == Ends::Anywhere;
        // Half of the lines start the other way round, so that no direction is favoured.
        let is_turned = random.below(2) == 0;
        let turned = if is_turned { Size::new(size.cols, size.rows) } else { size };
        let mut cells = if is_path { winding(turned).collect() } else { full_loop(turned) };
        cells.iter_mut().filter(|_| is_turned).for_each(|cell| *cell = cell.transposed());
        cells.extend(cells.first().copied().filter(|_| !is_path));
        let ends = is_path.then(|| [cells[0], cells[cells.len() - 1]]);
        Self { line: line_along(size, [&cells]), weave, ends, edges: cells.len() - 1, loops: 1 }
    }

    /// Tries a move at the square whose top left corner is `corner`. A node off the line scores
    /// `idle_bonus` more than usual.
    pub(super) fn try_move(&mut self, corner: Cell, idle_bonus: i32, random: &mut Random) {
        let near =
            self.ends.and_then(|ends| ends.iter().position(|end| corners(corner).contains(end)));
        if let Some(end) = near.filter(|_| random.below(4) > 0) {
            return (0..4).for_each(|_| self.bite(end, Side::ALL[random.below(4)]));
        }
        let squares = self.line.size().before(Side::Right).before(Side::Down);
        let reach = 1 + random.below(2);
        let second = Some(random.cell_near(squares, corner, reach));
        let flips = [Some(corner), second.filter(|&it| it != corner && random.below(4) > 0)];
        let nodes = || flips.into_iter().flatten().flat_map(corners);
        let score = |this: &Self| {
            let at = |node| Around::of(&this.line, node);
            let of = |around: Around| {
                (this.weave.score)(around) + idle_bonus * i32::from(around.own.is_idle())
            };
            let firsts = nodes()
                .enumerate()
                .filter(|&(nth, node)| nth < 4 || !corners(corner).contains(&node));
            firsts.map(|(_, node)| of(at(node))).sum::<i32>()
        };
        let before = score(self);
        flips.into_iter().flatten().for_each(|square| self.flip(square));
        let most = if self.weave.may_cross { 4 } else { 2 };
        let is_fit = |node| !matches!(self.line.degree(node), 3) && self.line.degree(node) <= most;
        if !(nodes().all(is_fit) && random.accepts(score(self) - before) && self.has_its_form()) {
            flips.into_iter().flatten().for_each(|square| self.flip(square));
        }
    }

    fn flip(&mut self, corner: Cell) {
        let drawn = self.line.flip_square(corner);
        self.edges = self.edges + drawn - (4 - drawn);
    }

    /// Several loops may grow in number up to their share, and then stay near it.
    fn has_its_form(&mut self) -> bool {
        if let Ends::NoneOfSeveral(cells_per_loop) = self.weave.ends {
            let (loops, area) = (self.line.paths(), self.line.size().area());
            let most = 1 + area / cells_per_loop;
            let is_fit = (self.loops.min(most - most / 3)..=most).contains(&loops.len())
                && loops.iter().all(|ring| ring.len() >= SHORTEST);
            self.loops = if is_fit { loops.len() } else { self.loops };
            return is_fit;
        }
        let first = match self.ends {
            Some([start, _]) => Some(start),
            None => self.line.size().cells().find(|&node| self.line.degree(node) > 0),
        };
        let way =
            first.and_then(|it| Side::ALL.into_iter().find(|&side| self.line.has_line(it, side)));
        first.zip(way).is_some_and(|(node, side)| self.line.walk(node, side).count() == self.edges)
    }

    /// Lets one of the ends bite into the node on this side of it, if that is on the path.
    fn bite(&mut self, end: usize, side: Side) {
        let Some(ends) = &mut self.ends else { return };
        let (tip, line) = (ends[end], &mut self.line);
        let bitten = line.size().step(tip, side).filter(|_| !line.has_line(tip, side));
        let mut steps = Side::ALL.into_iter().flat_map(|way| line.walk(tip, way));
        let last = bitten.and_then(|bitten| steps.find(|&(.., next)| next == bitten));
        drop(steps);
        if let Some((freed, way, _)) = last {
            line.set_line(freed, way, Some(false));
            line.set_line(tip, side, Some(true));
            ends[end] = freed;
        }
    }
}

fn corners(square: Cell) -> [Cell; 4] {
    [(0, 0), (0, 1), (1, 0), (1, 1)]
        .map(|(down, right)| Cell::new(square.row + down, square.col + right))
}
