//! What a sparse sweep will cost. Rules make this a rough guess, and no result depends on it.
//!
//! It uses only operations that round alike everywhere, since the order that it favours decides
//! which solutions a seed draws.

use super::frontier::Frontier;
use super::network::{Network, Node};
use super::order::Order;
use super::rule::Demand;
use super::schedule::Clock;
use crate::base::counts::Arithmetic;
use crate::engines::Forecast;

/// The size of a layer, or of several together.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Load {
    pub steps: f64,
    pub groups: f64,
    pub states: f64,
}

impl Load {
    pub(super) fn plus(self, other: Self) -> Self {
        let (steps, groups) = (self.steps + other.steps, self.groups + other.groups);
        Self { steps, groups, states: self.states + other.states }
    }

    pub(super) fn max(self, other: Self) -> Self {
        Self {
            steps: 1.0,
            groups: self.groups.max(other.groups),
            states: self.states.max(other.states),
        }
    }

    /// Nanoseconds, where counts have this many words at the end.
    pub(super) fn cost(self, words: f64) -> f64 {
        1500.0 * self.steps + 70.0 * self.groups + (6.0 + 0.7 * words) * self.states
    }
}

/// What the size of a layer depends on, besides its frontier.
pub(super) struct Outlook<'a> {
    network: &'a Network,
    /// How many of a path's two ends are known, and how many are not.
    known_tips: usize,
    free_tips: usize,
}

impl<'a> Outlook<'a> {
    pub(super) fn new(network: &'a Network) -> Self {
        let with = |is_end| network.sites.iter().filter(|site| site.is_end == is_end).count();
        let known_tips = with(Some(true));
        Self { network, known_tips, free_tips: with(None).min(2usize.saturating_sub(known_tips)) }
    }

    /// `spread` is the number of ways in which the open counts can stand.
    pub(super) fn load(&self, frontier: &Frontier, spread: f64) -> Load {
        let waiting = frontier.len() as f64;
        // Starts and ends of pieces nest like brackets, which leaves a share that falls with the
        // power 3/2 of their number. The ends that lead to tips are not bound by that.
        let nesting = 1.5 / ((waiting + 2.0) * (waiting + 2.0).sqrt());
        let tips = match (self.known_tips, self.free_tips) {
            (0, 0) => 1.0,
            (_, 0) => 1.0 + 0.3 * waiting,
            (_, 1) => 1.0 + 0.5 * waiting,
            _ => 1.0 + 0.75 * waiting,
        };
        let states = 1.0 + frontier.weight(self.network) * nesting * tips;
        // A key says whether each node has an end, and where there are rules a little more.
        let each = if self.network.rules.is_empty() { 2.0 } else { 2.4 };
        let keys = frontier.nodes().fold(0.6 + self.free_tips as f64, |keys, _| keys * each);
        let groups = states.min(keys);
        Load { steps: 1.0, groups: groups * spread, states: states * spread }
    }
}

/// For each step, about the number of ways in which the counts that are open after it can stand.
/// Without counts, it is empty.
pub(super) fn spreads(network: &Network, order: &[Node]) -> impl Iterator<Item = f64> + use<> {
    let mut changes = Vec::new();
    let mut clock = None;
    for rule in network.rules.iter().filter(|rule| rule.terms.len() > 3) {
        let Demand::Count { least, most } = rule.demand else { continue };
        let clock = clock.get_or_insert_with(|| Clock::new(network, order));
        changes.resize(order.len(), 1.0);
        let mut steps: Vec<_> = rule.terms.iter().map(|term| clock.time(term.0).0).collect();
        steps.sort_unstable();
        let len = steps.len() as u32;
        let totals = |read: u32| {
            let highest = read.min(if most == len { least } else { most });
            // The extreme totals are rare.
            0.3 + 0.7 * f64::from(highest.saturating_sub(least.saturating_sub(len - read)) + 1)
        };
        for (step, read) in steps.into_iter().zip(1..) {
            changes[step as usize] *=
                if read == len { 1.0 } else { totals(read) } / totals(read - 1);
        }
    }
    changes.into_iter().scan(1.0, |spread, change| Some(*spread * change).inspect(|&s| *spread = s))
}

/// About how many words a count has at the end.
pub(super) fn words(network: &Network, arithmetic: Arithmetic) -> f64 {
    let limbs =
        if arithmetic.modulus.is_some() { 1 } else { (network.cycles() * 7 / 8 + 8) / 64 + 1 };
    let counted = network.len() / if network.counts_light_nodes { 1 } else { 2 };
    (limbs * if arithmetic.by_length { counted + 1 } else { 1 }) as f64
}

/// For a sweep that keeps two layers.
pub(super) fn of_count(order: &Order, words: f64) -> Forecast {
    // Each layer has an eighth to spare, the estimate needs a margin, and pairings take some room.
    let memory = 2.0 * 1.5 * order.peak.states * (4.0 + 8.0 * words) + 400.0 * order.peak.groups;
    Forecast { cost: order.total.cost(words), memory: (memory as u64).saturating_add(1 << 20) }
}

/// For one that keeps them all.
pub(super) fn of_diagram(order: &Order, words: f64) -> Forecast {
    let Load { steps, groups, states } = order.total;
    let layers = states * (8.0 + 4.0 * words) + 45.0 * groups + 200.0 * steps;
    let Forecast { cost, memory } = of_count(order, words);
    Forecast { cost, memory: memory.saturating_add(layers as u64) }
}
