//! The sparse sweep: a hash map of the live states, along an order of nodes made for the shape.
//!
//! It pays some hundred times more for a state than the dense sweep, but its frontier is as wide
//! as the shape is thick, whatever the bounding box.

mod frontier;
mod graph;
mod layer;
mod order;
mod state;

use std::mem::swap;

use num_bigint::BigUint;

use self::frontier::Frontier;
use self::graph::Graph;
use self::layer::{Layer, to_number};
use self::order::Order;
use self::state::{Outcome, State};
use super::Forecast;
use crate::budget::{Budget, Meter, Stopped};
use crate::grid::Cell;

/// How many states are visited between two looks at the budget.
const CHUNK: usize = 512;

/// One way to sweep a block: an order of its nodes.
pub(super) struct Plan {
    graph: Graph,
    order: Order,
    hamiltonian: bool,
    pub forecast: Forecast,
}

impl Plan {
    /// Plans a sweep of the connected `cells`, unless every order found is too wide.
    /// The lower the cost of a `rival` plan, the less effort goes into this one.
    pub(super) fn new(
        cells: &[Cell],
        hamiltonian: bool,
        rival: f64,
        budget: &Budget,
    ) -> Result<Option<Self>, Stopped> {
        let graph = Graph::new(cells);
        // Counts gain less than a bit for each independent cycle.
        let limbs = graph.cycles() / 64 + 2;
        let cost = |order: &Order| order.total_states * (35.0 + limbs as f64);
        let best_cost = |order: Option<&Order>| order.map_or(rival, |order| cost(order).min(rival));
        Ok(Order::search(cells, &graph, best_cost, budget)?.map(|order| {
            // Two layers, each with a quarter to spare, and a margin for the estimate.
            let memory = Layer::bytes(2.0 * 1.25 * 1.5 * order.peak_states, limbs);
            Self { forecast: Forecast { cost: cost(&order), memory }, graph, order, hamiltonian }
        }))
    }

    pub(super) fn run(&self, meter: &Meter) -> Result<BigUint, Stopped> {
        let cost_of_a_state = self.forecast.cost / self.order.total_states;
        let mut frontier = Frontier::default();
        let (mut layer, mut next) = (Layer::start(), Layer::default());
        let mut loops = BigUint::ZERO;
        let mut successors = Vec::new();
        for (done, &node) in (1..).zip(&self.order.nodes) {
            let visit = frontier.visit(&self.graph, node).expect("an order has been walked once");
            let all_reached = done + frontier.slots.count_ones() as usize == self.graph.len();
            let all_full = State::all_full(frontier.slots);
            let is_whole_loop = |rest: State| {
                if self.hamiltonian { all_reached && rest == all_full } else { !rest.has_ends() }
            };

            next.follow(&layer);
            for start in (0..layer.len()).step_by(CHUNK) {
                let chunk = start..layer.len().min(start + CHUNK);
                let share = chunk.len() as f64 / layer.len() as f64;
                successors.clear();
                for index in chunk {
                    let (state, count) = layer.entry(index);
                    state.visit(&visit, !self.hamiltonian, |outcome| match outcome {
                        Outcome::Open(state) => successors.push((state, index)),
                        Outcome::Closed(rest) if is_whole_loop(rest) => loops += to_number(count),
                        Outcome::Closed(_) => {}
                    });
                }
                // Apart from the branches above, these lookups overlap their cache misses.
                next.reserve(successors.len(), &layer, meter.budget)?;
                for &(state, index) in &successors {
                    next.add(state, layer.entry(index).1);
                }
                meter.advance(share * frontier.states() * cost_of_a_state)?;
            }
            swap(&mut layer, &mut next);
        }
        Ok(loops)
    }
}
