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
//! and left the other paths alone. A small search looks for such a neighbour, with each path kept to
//! its own cells and the empty ones.
//!
//! A corner that cannot fold has an end or another such corner in its crook. So corners come in
//! diagonal chains that stop at an end, and most cells can have none. Where the paths fill the
//! board, as they do in most published puzzles, that holds in all four directions. Such a solution
//! is looked for first, since it is found at once even where the proof is out of reach.

use super::search::Solver;
use crate::base::budget::{Budget, Stopped};
use crate::base::grid::{Cell, Grid, Marks, Side, Size};
use crate::model::labels::bits;
use crate::model::{Line, Lit, Model};

/// A board has a variable for each cell and pair, and is declined if those are more than this.
const MOST_VARIABLES: usize = 1 << 18;
const BYTES_PER_VARIABLE: usize = 600;
/// Wider arches are allowed to be hollow, which costs only time.
const WIDEST_ARCH: usize = 12;

/// Pairs of cells that are to be joined.
pub(crate) struct Routing {
    pairs: Vec<[Cell; 2]>,
    /// The pair that ends in each cell.
    ends: Grid<Option<usize>>,
}

impl Routing {
    /// There is none if the board is too large for this method.
    pub(crate) fn new(size: Size, pairs: Vec<[Cell; 2]>) -> Option<Self> {
        let mut ends = Grid::filled(size, None);
        for (index, pair) in pairs.iter().enumerate() {
            pair.iter().for_each(|&end| ends[end] = Some(index));
        }
        (pairs.len() * size.area() <= MOST_VARIABLES).then_some(Self { pairs, ends })
    }

    /// Adds solutions to `found` until it has the `most`, which is one or two, or there are no more.
    pub(crate) fn find(
        &self,
        most: usize,
        found: &mut Vec<Marks>,
        budget: &Budget,
    ) -> Result<(), Stopped> {
        budget.allow((BYTES_PER_VARIABLE * self.pairs.len() * self.ends.size.area()) as u64)?;
        let first = match solution(self.filled(), None, budget)? {
            None => solution(self.taut(), None, budget)?,
            filled => filled,
        };
        let Some(first) = first else { return Ok(()) };
        found.push(first.clone());
        if most > 1 {
            found.extend(match solution(self.beside(&first), Some(&first), budget)? {
                None => solution(self.taut(), Some(&first), budget)?,
                neighbour => neighbour,
            });
        }
        Ok(())
    }

    /// The solutions that fill the board, and have all their corners in chains.
    fn filled(&self) -> Model {
        let (size, most) = (self.ends.size, self.pairs.len());
        let (mut model, _) = self.labelled(|model, pair| match pair {
            Some(pair) => bits(pair, most).map(|bit| Lit::TRUE.is(bit)).collect(),
            None => model.label(most),
        });
        size.cells().for_each(|cell| model.require(model.visited(cell)));
        model.forbid_u_turns(|_, _| {});
        self.chain_corners(&mut model, Side::Up);
        self.chain_corners(&mut model, Side::Down);
        model
    }

    fn taut(&self) -> Model {
        let (mut model, owners) = self.with_owners();
        for (a, side, b) in model.size().edges() {
            let edge = model.edge(a, side);
            owners[a].iter().zip(&owners[b]).for_each(|(&a, &b)| model.any([!a, !b, edge]));
        }
        model.forbid_u_turns(|_, _| {});
        self.forbid_hollow_arches(&mut model);
        self.chain_corners(&mut model, Side::Up);
        model
    }

    /// The solutions in which each path of `known` keeps to its own cells and the empty ones.
    fn beside(&self, known: &Marks) -> Model {
        let (mut model, owners) = self.with_owners();
        for path in known.paths() {
            for &cell in &path {
                let others = (0..self.pairs.len()).filter(|&pair| Some(pair) != self.ends[path[0]]);
                others.for_each(|pair| model.require(!owners[cell][pair]));
            }
        }
        model
    }

    /// All the solutions, with a literal for each cell and pair that says whether its path is there.
    fn with_owners(&self) -> (Model, Grid<Vec<Lit>>) {
        let (mut model, owners) = self.labelled(|model, own| {
            let owner = |pair| own.map_or_else(|| model.fresh(), |own| Lit::TRUE.is(own == pair));
            (0..self.pairs.len()).map(owner).collect()
        });
        for cell in model.size().cells().filter(|&cell| self.ends[cell].is_none()) {
            model.count(owners[cell].iter().copied().chain([!model.visited(cell)]), 1..=1);
        }
        (model, owners)
    }

    /// Paths between the ends, along which labels are equal. `label` makes that of each cell, and is
    /// told which pair ends there.
    fn labelled(
        &self,
        label: impl Fn(&mut Model, Option<usize>) -> Vec<Lit>,
    ) -> (Model, Grid<Vec<Lit>>) {
        let mut model = Model::new(self.ends.size, Line::Paths);
        let ends = self.pairs.as_flattened().iter().map(|&end| model.strands.first_at(end));
        model.end_only_at(&Vec::from_iter(ends));
        let labels = Grid::from_fn(self.ends.size, |cell| label(&mut model, self.ends[cell]));
        for (a, side, b) in self.ends.size.edges() {
            model.carry(model.edge(a, side), &labels[a], &labels[b]);
        }
        (model, labels)
    }

    /// A corner with an arm on the `upright` side has an end, or a corner like itself, in its crook.
    fn chain_corners(&self, model: &mut Model, upright: Side) {
        let size = model.size();
        let mut cells = Vec::from_iter(size.cells().filter(|&cell| self.ends[cell].is_none()));
        if upright == Side::Down {
            cells.reverse();
        }
        for level in [Side::Left, Side::Right] {
            let mut corners = Grid::from_fn(size, |cell| Lit::TRUE.is(self.ends[cell].is_some()));
            for &cell in &cells {
                let crook = size.step(cell, upright).and_then(|next| size.step(next, level));
                let Some(crook) = crook else { continue };
                let lacks_arm = [upright, level].map(|side| !model.edge(cell, side));
                if corners[crook] == Lit::FALSE {
                    model.any(lacks_arm);
                } else {
                    corners[cell] = !model.whether_any(&lacks_arm);
                    model.any([!corners[cell], corners[crook]]);
                }
            }
        }
    }

    fn forbid_hollow_arches(&self, model: &mut Model) {
        let size = model.size();
        for first in size.before(Side::Down).cells() {
            let mut clause = vec![!model.edge(first, Side::Down)];
            for last in size.ray(first, Side::Right).take(WIDEST_ARCH) {
                clause.push(!model.edge(last, Side::Left));
                model.any(clause.iter().copied().chain([!model.edge(last, Side::Down)]));
                let below = Cell::new(last.row + 1, last.col);
                if self.ends[last].or(self.ends[below]).is_some() {
                    break;
                }
                clause.push(model.visited(below));
            }
        }
    }
}

fn solution(
    mut model: Model,
    other_than: Option<&Marks>,
    budget: &Budget,
) -> Result<Option<Marks>, Stopped> {
    if let Some(known) = other_than {
        // No solution has all the edges of another.
        let drawn = model.size().edges().filter(|&(a, side, _)| known.has_line(a, side));
        model.any(Vec::from_iter(drawn.map(|(a, side, _)| !model.edge(a, side))));
    }
    let mut solver = Solver::new(&model, budget)?;
    Ok(solver.solve(budget)?.then(|| model.marks(|lit| solver.value(lit))))
}
