//! How many of them use each edge and each cell.

use num_bigint::BigUint;

use super::race::{Sweeping, Swept};
use super::{Incomplete, Solutions};
use crate::base::budget::Budget;
use crate::base::grid::{Grid, Side};
use crate::base::heat::Heat;
use crate::model::{Lit, Role, Strands};

impl Solutions {
    /// For every edge and cell, how many of them use it.
    pub fn heat(&self, budget: &Budget) -> Result<Heat, Incomplete> {
        let model = self.model(budget)?;
        let (mut found, mut listed) = (0u64, Vec::new());
        // A sweep counts the visits to each strand. Those to a node with two are not their sum.
        let crossings = model.strands.crossings();
        // Nor does it count the squares outside the loop.
        let can_sweep = crossings.is_empty() && !model.shades_the_outside;
        let sweeping = if can_sweep { Sweeping::IfItFits } else { Sweeping::Never };
        let swept = self.survey(&model, budget, sweeping, &mut |solver| {
            found += 1;
            listed.resize(model.strands.vars(), 0u64);
            for (var, uses) in listed.iter_mut().enumerate() {
                *uses += u64::from(solver.value(Lit::of(var)) == Some(true));
            }
            for &node in crossings {
                let is_visited =
                    |strand| solver.value(Strands::lit(strand, Role::Visited)) == Some(true);
                let is_upright_alone = model.strands.at(node).map(is_visited).eq([false, true]);
                listed[model.visited(node).var()] += u64::from(is_upright_alone);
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
                .map_err(|stopped| Incomplete { at_least: total.clone(), ..stopped.into() })?;
            total
        } else {
            uses.iter_mut().zip(listed).for_each(|(uses, listed)| *uses = listed.into());
            found.into()
        };
        let of = |lit: Lit| {
            if lit.is_positive() { uses[lit.var()].clone() } else { &total - &uses[lit.var()] }
        };
        let nodes = Grid::from_fn(model.size(), |node| {
            [model.edge(node, Side::Right), model.edge(node, Side::Down), model.visited(node)]
                .map(of)
        });
        let shading = model.shading.as_ref().map(|shading| shading.map(|&lit| of(lit)));
        Ok(Heat { total, nodes, shading })
    }
}
