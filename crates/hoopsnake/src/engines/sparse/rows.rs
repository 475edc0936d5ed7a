//! Sweeps a strip row by row, and so counts on every length at once.

use hashbrown::HashSet;
use num_bigint::BigUint;

use super::network::{Network, Node};
use super::numbers::to_number;
use super::order::Order;
use super::schedule::Schedule;
use super::sweep::Sweep;
use super::{Plan, forecast};
use crate::base::budget::{Budget, Pulse, Stopped};
use crate::base::counts::Arithmetic;

/// A sweep that stands between two rows of a rectangle.
pub(crate) struct Rows<'a> {
    plan: &'a Plan,
    sweep: Sweep<'a>,
    width: usize,
}

impl Plan {
    /// Visits the nodes in reading order, unless the rows are too long.
    pub(crate) fn by_rows(
        network: Network,
        arithmetic: Arithmetic,
        budget: &Budget,
    ) -> Result<Option<Self>, Stopped> {
        let order =
            Order::new(&network, (0..network.len() as Node).collect(), &mut Pulse::of(budget))?;
        let words = forecast::words(&network, arithmetic);
        Ok(order.map(|order| Self { words, network, order, arithmetic }))
    }
}

impl<'a> Rows<'a> {
    pub(crate) fn new(plan: &'a Plan, width: usize, budget: &Budget) -> Result<Self, Stopped> {
        Ok(Self { plan, sweep: Sweep::new(plan, budget)?, width })
    }

    /// Sweeps a row that is not the last, and tells `advance` its share of the forecast cost.
    pub(crate) fn advance(
        &mut self,
        budget: &Budget,
        advance: impl Fn(f64) -> Result<(), Stopped>,
    ) -> Result<(), Stopped> {
        let poll = &mut |_, cost| advance(cost);
        (0..self.width).try_for_each(|_| self.plan.advance(&mut self.sweep, budget, poll))
    }

    /// The lines within the rows so far. With an `exit`, these are the paths that go on from that
    /// column to the next row, as if they ended there.
    pub(crate) fn count(&self, exit: Option<usize>) -> BigUint {
        let Sweep { layer, schedule: Schedule { line, .. }, walk, .. } = &self.sweep;
        let ends = exit.map(|col| 1 << walk.slots()[col].1);
        let is_finished =
            |key| ends.map_or(line.whole.get(key) == 1, |ends| line.ends.get(key) == ends);
        let groups = self.sweep.keys().filter(|(_, key)| is_finished(key));
        groups
            .flat_map(|(group, _)| layer.states(group))
            .map(|s| to_number(layer.counts.get(s)))
            .sum()
    }

    /// Adds the present states to `seen`, each written in a way that is the same after any row.
    pub(crate) fn add_states_to(&self, seen: &mut HashSet<Vec<u8>>) {
        let Sweep { layer, schedule, walk, pairings, done, .. } = &self.sweep;
        let line = schedule.line;
        let slots = walk.slots().into_iter().map(|(_, slot)| line.ends.bit(slot));
        let fields: Vec<_> =
            slots.chain([line.whole, line.tips]).chain(schedule.open_fields(*done)).collect();
        for (group, key) in self.sweep.keys() {
            let ends = line.ends.get(key).count_ones() as usize;
            let key: Vec<_> = fields.iter().map(|field| field.get(key) as u8).collect();
            let states =
                layer.states(group).map(|state| pairings.mates(ends, layer.pairings[state]));
            seen.extend(states.map(|mates| [&key, mates].concat()));
        }
    }
}
