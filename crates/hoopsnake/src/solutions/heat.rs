//! How many of them use each edge and each cell.

use num_bigint::BigUint;

use super::race::{Swept, WithoutSweep};
use super::{Incomplete, Solutions};
use crate::budget::Budget;
use crate::grid::{Cell, Grid, Side};
use crate::model::Lit;

/// For each mark, the number of solutions that have it. Nodes are as in [`Marks`](crate::Marks).
///
/// ```
/// use hoopsnake::{Budget, Cell, Query, Shape, Side, Solutions};
///
/// let heat = Solutions::on(&Shape::rectangle(2, 3)?, &Query::loops()).heat(&Budget::default())?;
/// assert_eq!([heat.total(), heat.line(Cell::new(0, 1), Side::Down)], [&3u8.into(), &2u8.into()]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Heat {
    total: BigUint,
    /// Each node's line to the right, its line down, and its visits.
    nodes: Grid<[BigUint; 3]>,
    shading: Option<Grid<BigUint>>,
}

static NONE: BigUint = BigUint::ZERO;

impl Heat {
    /// The number of all solutions.
    pub fn total(&self) -> &BigUint {
        &self.total
    }

    /// The rows of nodes.
    pub fn rows(&self) -> usize {
        self.nodes.size.rows
    }

    /// The columns of nodes.
    pub fn cols(&self) -> usize {
        self.nodes.size.cols
    }

    /// In how many a line leaves `node` on this side.
    pub fn line(&self, node: Cell, side: Side) -> &BigUint {
        let first = node.neighbour(side).and_then(|other| self.nodes.get(node.min(other)));
        first.map_or(&NONE, |counts| &counts[usize::from(!side.is_horizontal())])
    }

    /// In how many the line passes through `node`.
    pub fn visits(&self, node: Cell) -> &BigUint {
        self.nodes.get(node).map_or(&NONE, |counts| &counts[2])
    }

    /// In how many `cell` is shaded, if the genre shades.
    pub fn shaded(&self, cell: Cell) -> Option<&BigUint> {
        self.shading.as_ref().map(|shading| shading.get(cell).unwrap_or(&NONE))
    }
}

impl Solutions {
    /// For every edge and cell, how many of them use it.
    pub fn heat(&self, budget: &Budget) -> Result<Heat, Incomplete> {
        let model = self.model(budget)?;
        let (mut found, mut listed) = (0u64, Vec::new());
        let swept = self.survey(&model, budget, WithoutSweep::GoOn, &mut |solver| {
            found += 1;
            listed.resize(model.lattice.vars(), 0u64);
            for (var, uses) in listed.iter_mut().enumerate() {
                *uses += u64::from(solver.value(Lit::of(var)) == Some(true));
            }
            0
        })?;

        let mut uses = vec![BigUint::ZERO; model.vars];
        let total = if let Some(Swept { result: mut diagram, facts }) = swept {
            let total = diagram.total.clone();
            facts
                .iter()
                .filter(|lit| lit.is_positive())
                .for_each(|lit| uses[lit.var()] = total.clone());
            let budget = budget.set_aside(uses.len() as u64 * (24 + total.bits() / 8));
            diagram
                .usage(&budget, |cell, side, count| {
                    uses[side.map_or(model.visited(cell), |side| model.edge(cell, side)).var()] =
                        count;
                })
                .map_err(|stopped| Incomplete { stopped, at_least: total.clone() })?;
            total
        } else {
            uses.iter_mut().zip(listed).for_each(|(uses, listed)| *uses = listed.into());
            found.into()
        };
        let of = |lit: Lit| {
            if lit.is_positive() { uses[lit.var()].clone() } else { &total - &uses[lit.var()] }
        };
        let nodes = Grid::from_fn(model.lattice.size, |node| {
            [model.edge(node, Side::Right), model.edge(node, Side::Down), model.visited(node)]
                .map(of)
        });
        let shading = model.shading.as_ref().map(|shading| shading.map(|&lit| of(lit)));
        Ok(Heat { total, nodes, shading })
    }
}
