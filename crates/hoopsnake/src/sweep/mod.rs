//! Counts loops by sweeping a frontier over a shape, with whichever engine is forecast to be faster.

mod blocks;
mod dense;
mod sparse;
#[cfg(test)]
mod tests;

use num_bigint::BigUint;

use self::blocks::{BYTES_PER_SQUARE, blocks};
use crate::budget::{Budget, Meter, Progress, Stopped};
use crate::grid::{Cell, Shape};

/// What to count.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Query {
    hamiltonian: bool,
}

impl Query {
    /// Loops: closed lines through the centres of at least four distinct cells, each of which
    /// shares a side with the next. A loop has no start and no direction.
    pub fn loops() -> Self {
        Self { hamiltonian: false }
    }

    /// Whether to count only those that pass through every cell.
    #[must_use]
    pub fn hamiltonian(mut self, hamiltonian: bool) -> Self {
        self.hamiltonian = hamiltonian;
        self
    }
}

/// Counts exactly the loops on `shape`.
///
/// Time and memory grow about threefold with each cell of the shape's thickness. A count that is
/// forecast not to fit in the budget's memory is refused before it starts.
///
/// ```
/// use hoopsnake::{Budget, Query, Shape, count};
///
/// let (shape, budget) = (Shape::rectangle(6, 6)?, Budget::default());
/// assert_eq!(count(&shape, &Query::loops(), &budget)?, 1_222_363u32.into());
/// assert_eq!(count(&shape, &Query::loops().hamiltonian(true), &budget)?, 1072u32.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn count(shape: &Shape, query: &Query, budget: &Budget) -> Result<BigUint, Stopped> {
    let overhead = BYTES_PER_SQUARE * (shape.rows() * shape.cols()) as u64;
    // A small shape is always planned, so that a refusal can name its whole need.
    if overhead > 1 << 22 {
        budget.allow(overhead)?;
    }
    let blocks = blocks(shape);
    if query.hamiltonian && !may_have_hamiltonian_loop(shape, &blocks) {
        return Ok(BigUint::ZERO);
    }

    let budget = &budget.set_aside(overhead);
    let plans: Vec<_> = blocks
        .into_iter()
        .map(|cells| Plan::new(&cells, query, budget))
        .collect::<Result<_, _>>()?;
    let memory = plans.iter().map(|plan| plan.forecast().memory).max().unwrap_or(0);
    budget.allow(memory)?;
    let meter = Meter::new(budget, plans.iter().map(|plan| plan.forecast().cost).sum(), memory);
    plans.iter().map(|plan| plan.run(&meter)).sum()
}

/// A loop through every cell makes them one block, and alternates between the two colours.
fn may_have_hamiltonian_loop(shape: &Shape, blocks: &[Vec<Cell>]) -> bool {
    let [block] = blocks else { return false };
    let dark = block.iter().filter(|cell| cell.is_dark()).count();
    block.len() == shape.cells().count() && 2 * dark == block.len()
}

/// What a plan is expected to take.
#[derive(Clone, Copy, Debug)]
struct Forecast {
    /// Nanoseconds on one core of a fast machine.
    cost: f64,
    /// Bytes at the peak.
    memory: u64,
}

/// How one block will be counted.
enum Plan {
    Dense(Box<dense::Plan>),
    Sparse(sparse::Plan),
}

impl Plan {
    /// The fastest plan that fits in memory or, if none does, the one that needs least.
    fn new(cells: &[Cell], query: &Query, budget: &Budget) -> Result<Self, Stopped> {
        budget.report(Progress::default())?;
        let fits = |plan: &Self| plan.forecast().memory <= budget.room();
        let mut plans: Vec<_> = [std::convert::identity, Cell::transposed]
            .into_iter()
            .filter_map(|turn| {
                dense::Plan::new(cells.iter().copied().map(turn), query.hamiltonian, budget)
            })
            .map(|plan| Self::Dense(Box::new(plan)))
            .collect();
        let rival = plans.iter().filter(|plan| fits(plan)).map(|plan| plan.forecast().cost);
        let rival = rival.fold(f64::INFINITY, f64::min);
        plans.extend(sparse::Plan::new(cells, query.hamiltonian, rival, budget)?.map(Self::Sparse));

        let rank = |plan: &Self| {
            let Forecast { cost, memory } = plan.forecast();
            if fits(plan) { (0, cost as u64) } else { (memory, 0) }
        };
        plans
            .into_iter()
            .min_by_key(rank)
            .ok_or_else(|| budget.refuse(dense::memory_past_limit(cells)))
    }

    fn forecast(&self) -> Forecast {
        match self {
            Self::Dense(plan) => plan.forecast,
            Self::Sparse(plan) => plan.forecast,
        }
    }

    fn run(&self, meter: &Meter) -> Result<BigUint, Stopped> {
        match self {
            Self::Dense(plan) => plan.run(meter),
            Self::Sparse(plan) => plan.run(meter),
        }
    }
}
