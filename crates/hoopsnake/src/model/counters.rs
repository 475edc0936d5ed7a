//! Counters that a directed path carries from its start, such as how often it has entered a room.
//!
//! Each strand has the counter's value on arriving there, in unary. Where an edge changes nothing,
//! its two values are equal whichever way it is travelled, so they spread before that is known.
//!
//! ```text
//!     S───●───●───●───G
//!     0   0 ┊ 1   1 ┊ 2        each ┊ adds one
//! ```

use std::sync::Arc;

use super::logic::at_least;
use super::{Lit, Model, Role, Strand, Strands};
use crate::base::grid::{Cell, Side};

/// What a step does to a counter.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tick {
    Keep,
    Add,
    Set(usize),
}

pub(crate) struct Counter {
    strands: Arc<Strands>,
    /// For each strand that it is kept at, whether it is at least one, at least two, and so on.
    digits: Vec<Vec<Lit>>,
}

impl Counter {
    /// It is at least `value` at the only strand of `node`.
    pub(crate) fn at_least(&self, node: Cell, value: usize) -> Lit {
        self.on_strand(self.strands.first_at(node), value)
    }

    /// Literals, one of which holds unless it is `value` at the only strand of `node`.
    pub(crate) fn is_not(&self, node: Cell, value: usize) -> [Lit; 2] {
        [!self.at_least(node, value), self.at_least(node, value + 1)]
    }

    pub(crate) fn on_strand(&self, strand: Strand, value: usize) -> Lit {
        at_least(&self.digits[strand], value)
    }
}

impl Model {
    /// A counter that is `first` at the start, and stops rising at `most`. It is kept at `nodes`,
    /// and is zero off the path. `tick` is asked about each step to one of those, by the node that
    /// it comes to and the side on which it does. A step from any other node must set it.
    pub(crate) fn counter(
        &mut self,
        nodes: &[Cell],
        [first, most]: [usize; 2],
        tick: impl Fn(Cell, Side) -> Tick,
    ) -> Counter {
        let strands = self.strands.clone();
        let own = Vec::from_iter(nodes.iter().flat_map(|&node| strands.at(node)));
        let mut digits = vec![Vec::new(); strands.all().end];
        for &strand in &own {
            let mut previous = Strands::lit(strand, Role::Visited);
            for value in 1..=most {
                if self.is_full() {
                    break;
                }
                let digit = self.fresh();
                self.any([!digit, std::mem::replace(&mut previous, digit)]);
                if Some(strand) == self.start() {
                    self.require(digit.is(value <= first));
                }
                digits[strand].push(digit);
            }
        }
        let counter = Counter { strands: strands.clone(), digits };
        for (to, side) in own.iter().flat_map(|&strand| Side::ALL.map(|side| (strand, side))) {
            let Some(from) = strands.neighbour(to, side).filter(|_| !self.is_full()) else {
                continue;
            };
            let (node, back) = (strands.node(from), side.opposite());
            let forward = tick(strands.node(to), side);
            let is_even = forward == Tick::Keep && tick(node, back) == Tick::Keep;
            let taken = if is_even { self.edge(node, back) } else { self.step(node, back) };
            for value in (1..=most).filter(|_| !is_even || from < to) {
                let before = match forward {
                    Tick::Keep => counter.on_strand(from, value),
                    Tick::Add => counter.on_strand(from, value - 1),
                    Tick::Set(set) => Lit::TRUE.is(set >= value),
                };
                self.equal_if(taken, before, counter.on_strand(to, value));
            }
        }
        counter
    }
}
