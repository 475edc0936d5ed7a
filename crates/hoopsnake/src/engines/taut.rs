//! Joins pairs of cells by paths that share no cell, and decides whether that can be done in only
//! one way.
//!
//! Paths can wander through empty cells in countless ways, and the general search would have to
//! refute each. So this one looks only for *taut* solutions, to which none of these changes applies:
//!
//! ```text
//!     ┌─┐         · ·        ┌───┐       · · ·         · │        ┌─┘
//!    ─┘ └─   ⇒   ─────       │ · │   ⇒   ┌───┐        ───┘   ⇒   ─┘ ·
//!
//!   a path runs              an arch is hollow        a corner folds upward
//!   alongside itself                                  into an empty cell
//! ```
//!
//! Each change shortens a path or raises it, so any solution becomes taut in the end. If just one
//! solution is taut, then any other leads to it, and the last change on the way has emptied a cell
//! and left the other paths alone. A second search looks for that, with each path kept to its own
//! cells and the empty ones.
//!
//! A corner that cannot fold has an end or another such corner in its crook. So corners come in
//! diagonal chains that stop at an end, and most cells can have none. Where the paths fill the
//! board, as they do in most published puzzles, that holds in all four directions. Such a solution
//! is looked for first, since it is found at once even where the proof would take hours.

use super::search::Solver;
use crate::base::budget::{Budget, Stopped};
use crate::base::grid::{Cell, Grid, Marks, Side, Size};
use crate::model::{Line, Lit, Model};

/// A board has a variable for each cell and pair, and is declined if those are more than this.
const MOST_VARIABLES: usize = 1 << 18;
const BYTES_PER_VARIABLE: usize = 600;
/// Wider arches are allowed to be hollow, which costs only time.
const WIDEST_ARCH: usize = 12;

/// The paths between some pairs of cells, as a model.
#[derive(Clone)]
pub(crate) struct Routing {
    model: Model,
    /// For each cell and pair, the literal that says that the pair's path has the cell.
    owners: Grid<Vec<Lit>>,
    is_end: Grid<bool>,
}

impl Routing {
    /// There is none if the board is too large for this method.
    pub(crate) fn new(
        size: Size,
        pairs: &[[Cell; 2]],
        budget: &Budget,
    ) -> Result<Option<Self>, Stopped> {
        let variables = pairs.len() * size.area();
        if variables > MOST_VARIABLES {
            return Ok(None);
        }
        budget.allow((BYTES_PER_VARIABLE * variables) as u64)?;
        let (mut model, mut is_end) = (Model::new(size, Line::Paths), Grid::filled(size, false));
        let ends = pairs.as_flattened();
        ends.iter().for_each(|&end| is_end[end] = true);
        model.end_only_at(&Vec::from_iter(ends.iter().map(|&end| model.strands.first_at(end))));
        let owners = Grid::from_fn(size, |cell| match is_end[cell] {
            true => pairs.iter().map(|pair| Lit::TRUE.is(pair.contains(&cell))).collect(),
            false => Vec::from_iter(pairs.iter().map(|_| model.fresh())),
        });
        for cell in size.cells().filter(|&cell| !is_end[cell]) {
            model.count(owners[cell].iter().copied().chain([!model.visited(cell)]), 1..=1);
        }
        for (a, side, b) in size.edges() {
            model.carry(model.edge(a, side), &owners[a], &owners[b]);
        }
        Ok(Some(Self { model, owners, is_end }))
    }

    /// Adds solutions to `found` until it has the `most`, which is one or two, or there are no more.
    pub(crate) fn find(
        &self,
        most: usize,
        found: &mut Vec<Marks>,
        budget: &Budget,
    ) -> Result<(), Stopped> {
        let mut taut = self.clone().pulled_taut();
        found.extend(taut.clone().filled().first(budget)?);
        found.iter().for_each(|filled| taut.exclude(filled));
        let is_filled = !found.is_empty();
        while found.len() < most
            && let Some(solution) = taut.first(budget)?
        {
            taut.exclude(&solution);
            found.push(solution);
        }
        if let [only] = &found[..]
            && most > 1
            && !is_filled
        {
            found.extend(self.clone().slack_beside(only).first(budget)?);
        }
        Ok(())
    }

    fn first(&self, budget: &Budget) -> Result<Option<Marks>, Stopped> {
        let mut solver = Solver::new(&self.model, budget)?;
        Ok(solver.solve(budget)?.then(|| self.model.marks(|lit| solver.value(lit))))
    }

    /// No solution has all the edges of another.
    fn exclude(&mut self, solution: &Marks) {
        let drawn = self.model.size().edges().filter(|&(a, side, _)| solution.has_line(a, side));
        self.model.any(Vec::from_iter(drawn.map(|(a, side, _)| !self.model.edge(a, side))));
    }

    fn pulled_taut(mut self) -> Self {
        let Self { model, owners, .. } = &mut self;
        for (a, side, b) in model.size().edges() {
            let edge = model.edge(a, side);
            owners[a].iter().zip(&owners[b]).for_each(|(&a, &b)| model.any([!a, !b, edge]));
        }
        model.forbid_u_turns(|_, _| {});
        self.forbid_hollow_arches();
        self.chain_corners(Side::Up);
        self
    }

    fn filled(mut self) -> Self {
        self.model.size().cells().for_each(|cell| self.model.require(self.model.visited(cell)));
        self.chain_corners(Side::Down);
        self
    }

    /// Keeps each path of `taut` to its own cells and the empty ones, and asks for an empty one.
    fn slack_beside(mut self, taut: &Marks) -> Self {
        for path in taut.paths() {
            let pair = self.owners[path[0]].iter().position(|&owner| owner == Lit::TRUE);
            for &cell in &path {
                let others = self.owners[cell].iter().enumerate().filter(|it| Some(it.0) != pair);
                others.for_each(|(_, &owner)| self.model.require(!owner));
            }
        }
        let empty = self.model.size().cells().filter(|&cell| taut.degree(cell) == 0);
        self.model.any(Vec::from_iter(empty.map(|cell| self.model.visited(cell))));
        self
    }

    /// A corner with an arm on this side has an end, or a corner like itself, in its crook.
    fn chain_corners(&mut self, upright: Side) {
        let Self { model, is_end, .. } = self;
        let size = model.size();
        let mut cells = Vec::from_iter(size.cells().filter(|&cell| !is_end[cell]));
        if upright == Side::Down {
            cells.reverse();
        }
        for level in [Side::Left, Side::Right] {
            let mut corners = Grid::from_fn(size, |cell| Lit::TRUE.is(is_end[cell]));
            for &cell in &cells {
                let crook = size.step(cell, upright).and_then(|next| size.step(next, level));
                let Some(crook) = crook else { continue };
                let arms = [upright, level].map(|side| model.edge(cell, side));
                if corners[crook] != Lit::FALSE {
                    corners[cell] = !model.whether_any(&arms.map(|arm| !arm));
                    model.any([!corners[cell], corners[crook]]);
                } else {
                    model.any(arms.map(|arm| !arm));
                }
            }
        }
    }

    fn forbid_hollow_arches(&mut self) {
        let Self { model, is_end, .. } = self;
        let size = model.size();
        for first in size.before(Side::Down).cells() {
            let mut clause = vec![!model.edge(first, Side::Down)];
            for last in size.ray(first, Side::Right).take(WIDEST_ARCH) {
                clause.push(!model.edge(last, Side::Left));
                model.any(clause.iter().copied().chain([!model.edge(last, Side::Down)]));
                let below = Cell::new(last.row + 1, last.col);
                if is_end[last] || is_end[below] {
                    break;
                }
                clause.push(model.visited(below));
            }
        }
    }
}
