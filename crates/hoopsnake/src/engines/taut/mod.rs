//! Joins pairs of cells by paths that share no cell, and decides whether that can be done in only
//! one way.
//!
//! Paths can wander through empty cells in countless ways, and the general search would have to
//! refute each. So this engine looks only for *taut* solutions, to which none of these changes
//! applies:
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
//! its own cells and the empty ones. This holds whichever way corners fold, and also if some of the
//! changes are overlooked.
//!
//! A corner that cannot fold has an end or another such corner in its crook. So corners come in
//! diagonal chains that stop at an end, and most cells can have none. Where the paths fill the
//! board, as they do in most published puzzles, that holds in all four directions. Such a solution
//! is looked for first, since it is found at once even where the proof is out of reach.
//!
//! Two methods look for taut solutions, in turns: the search, on the [`models`], and a [`sweep`].
//! The sweep is far faster on a narrow board, and hopeless on a wide one.

mod models;
mod row;
mod sweep;
#[cfg(test)]
mod tests;

use self::sweep::Sweep;
use super::search::{Outcome, Solver};
use crate::base::budget::{Budget, MILLISECOND, Stopped, Work};
use crate::base::choice::choose;
use crate::base::grid::{Cell, Grid, Marks, Side, Size};
use crate::model::Model;

const BYTES_PER_CELL: u64 = 4000;
/// Up to this width the sweep is worth its turns.
const NARROW: usize = 14;
/// The most memory that the sweep gets. Where it needs more, the search is likely to be faster.
const SWEEP_BYTES: u64 = 256 << 20;

/// The work that the search gets in each round, and that a sweep gets, by the side it heads for.
#[derive(Clone, Copy, Debug)]
struct Turns {
    search: Work,
    sweeps: [Work; 4],
}

impl Turns {
    fn suiting(size: Size) -> Self {
        let width = size.rows.min(size.cols);
        let (search, sweep) = (MILLISECOND, if width <= NARROW { MILLISECOND } else { 0 });
        let across = |side: Side| if side.is_horizontal() { size.rows } else { size.cols };
        Self { search, sweeps: Side::ALL.map(|side| if across(side) == width { sweep } else { 0 }) }
    }
}

/// Pairs of cells that are to be joined.
pub(crate) struct Routing {
    pairs: Vec<[Cell; 2]>,
    /// The pair that ends in each cell.
    ends: Grid<Option<usize>>,
}

impl Routing {
    pub(crate) fn new(size: Size, pairs: Vec<[Cell; 2]>) -> Self {
        let mut ends = Grid::filled(size, None);
        for (index, pair) in pairs.iter().enumerate() {
            pair.iter().for_each(|&end| ends[end] = Some(index));
        }
        Self { pairs, ends }
    }

    /// Adds solutions to `found` until it has the `most`, which is one or two, or there are no more.
    pub(crate) fn find(
        &self,
        most: usize,
        found: &mut Vec<Marks>,
        budget: &Budget,
    ) -> Result<(), Stopped> {
        budget.allow(BYTES_PER_CELL * self.ends.size.area() as u64)?;
        let first = match solution(self.filled(), None, budget)? {
            None => self.taut_solution(None, budget)?,
            filled => filled,
        };
        let Some(first) = first else { return Ok(()) };
        found.push(first.clone());
        if most > 1 {
            found.extend(match solution(self.beside(&first), Some(&first), budget)? {
                None => self.taut_solution(Some(&first), budget)?,
                neighbour => neighbour,
            });
        }
        Ok(())
    }

    fn taut_solution(
        &self,
        other_than: Option<&Marks>,
        budget: &Budget,
    ) -> Result<Option<Marks>, Stopped> {
        let turns = choose(Turns::suiting(self.ends.size));
        let model = without(self.taut(), other_than);
        let mut solver = Solver::new(&model, budget)?;
        let headings = Side::ALL.into_iter().zip(turns.sweeps).filter(|&(_, turn)| turn > 0);
        let mut sweeps = Vec::from_iter(
            headings.filter_map(|(side, turn)| Some((Sweep::new(&self.ends, side)?, turn))),
        );
        for round in 1u64.. {
            let swept: u64 = sweeps.iter().map(|(sweep, _)| sweep.bytes()).sum();
            if swept > SWEEP_BYTES.min(budget.set_aside(2 * solver.bytes()).room()) {
                sweeps.clear();
            }
            if turns.search > 0 || sweeps.is_empty() {
                match solver.solve_within(turns.search.max(1), budget)? {
                    Outcome::Found => return Ok(Some(model.marks(|lit| solver.value(lit)))),
                    Outcome::Refuted => break,
                    Outcome::OutOfWork => {}
                }
            }
            for (sweep, turn) in &mut sweeps {
                if let Some(solutions) = sweep.advance(*turn) {
                    return Ok(solutions.into_iter().find(|it| Some(it) != other_than));
                }
                budget.spend(*turn)?;
            }
            // One heading often costs several times another, and the start shows which.
            if round % 2 == 0 && sweeps.len() > 1 {
                let last = (0..sweeps.len()).max_by_key(|&index| sweeps[index].0.backlog());
                sweeps.remove(last.unwrap_or(0));
            }
        }
        Ok(None)
    }
}

fn without(mut model: Model, solution: Option<&Marks>) -> Model {
    if let Some(solution) = solution {
        model.any(model.naming(solution).into_iter().map(|lit| !lit));
    }
    model
}

fn solution(
    model: Model,
    other_than: Option<&Marks>,
    budget: &Budget,
) -> Result<Option<Marks>, Stopped> {
    let model = without(model, other_than);
    let mut solver = Solver::new(&model, budget)?;
    Ok(solver.solve(budget)?.then(|| model.marks(|lit| solver.value(lit))))
}
