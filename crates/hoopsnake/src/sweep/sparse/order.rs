//! Finds an order of the nodes that keeps the frontier narrow.
//!
//! Straight scans suit bands and blobs. Rings, spirals and combs need a frontier that follows
//! their corridors and turns their corners, which a beam search finds.

use std::collections::HashSet;

use super::frontier::Frontier;
use super::graph::{Graph, Node};
use crate::budget::{Budget, Progress, Stopped};
use crate::grid::Cell;

/// Nanoseconds to extend one partial order by one node.
const EXTENSION_COST: f64 = 1500.0;
/// The most extensions of a search with more than one partial order.
const MAX_EXTENSIONS: usize = 1 << 18;
/// The share of a count's time that is worth spending on a better order.
const PLANNING_SHARE: f64 = 0.05;

/// The nodes in the order of their visits. Each but the first is next to an earlier one.
#[derive(Clone, Debug)]
pub(super) struct Order {
    pub nodes: Vec<Node>,
    /// Estimates of the states over all steps, and at the worst one.
    pub total_states: f64,
    pub peak_states: f64,
}

impl Order {
    fn new(graph: &Graph, nodes: Vec<Node>) -> Option<Self> {
        let mut frontier = Frontier::default();
        let (mut total_states, mut peak_states) = (0.0, 0.0);
        for &node in &nodes {
            frontier.visit(graph, node)?;
            total_states += frontier.states();
            peak_states = frontier.states().max(peak_states);
        }
        Some(Self { nodes, total_states, peak_states })
    }

    /// The best order found, if any is narrow enough. `cost` says what the count would take with
    /// an order, or without one, and so how long to go on looking.
    pub(super) fn search(
        cells: &[Cell],
        graph: &Graph,
        cost: impl Fn(Option<&Self>) -> f64,
        budget: &Budget,
    ) -> Result<Option<Self>, Stopped> {
        let mut best: Option<Self> = None;
        let consider = |best: &mut Option<Self>, nodes: Option<Vec<Node>>| {
            let orders = best.take().into_iter().chain(nodes.and_then(|n| Self::new(graph, n)));
            *best = orders.min_by(|a, b| a.total_states.total_cmp(&b.total_states));
            budget.report(Progress::default())
        };
        for direction in [(1, 0), (0, 1), (1, 1), (1, -1)] {
            consider(&mut best, scan(cells, graph, direction))?;
        }
        if is_rectangle(cells) {
            return Ok(best);
        }
        let far = graph.farthest_from(0);
        let starts = [far, graph.farthest_from(far)];
        for width in std::iter::successors(Some(1), |width| Some(4 * width)) {
            let extensions = width * graph.len() * starts.len();
            if extensions as f64 * EXTENSION_COST > PLANNING_SHARE * cost(best.as_ref())
                || width > 1 && extensions > MAX_EXTENSIONS
            {
                break;
            }
            for start in starts {
                consider(&mut best, beam(graph, start, width))?;
            }
        }
        Ok(best)
    }
}

/// No order is narrower on a rectangle than a straight scan.
fn is_rectangle(cells: &[Cell]) -> bool {
    let (Some(first), Some(last)) = (cells.first(), cells.last()) else { return false };
    let (rows, cols) = (first.row..last.row + 1, first.col..last.col + 1);
    cells.len() == rows.len() * cols.len() && cells.iter().all(|cell| cols.contains(&cell.col))
}

/// Always visits the waiting node that comes first along `direction`.
fn scan(cells: &[Cell], graph: &Graph, (down, right): (isize, isize)) -> Option<Vec<Node>> {
    let key = |&node: &Node| {
        let Cell { row, col } = cells[node as usize];
        (row as isize * down + col as isize * right, node)
    };
    let mut frontier = Frontier::default();
    let mut nodes = Vec::new();
    let mut next = (0..graph.len() as Node).min_by_key(key);
    while let Some(node) = next {
        frontier.visit(graph, node)?;
        nodes.push(node);
        next = frontier.nodes().min_by_key(key);
    }
    Some(nodes)
}

/// The start of an order.
struct Partial {
    frontier: Frontier,
    total_weight: u64,
    /// Stands for the set of nodes visited.
    fingerprint: u64,
    /// Its last step, in the list of all steps.
    last: usize,
}

/// Keeps the `width` partial orders with the lightest frontiers, and extends them node by node.
fn beam(graph: &Graph, start: Node, width: usize) -> Option<Vec<Node>> {
    let mut frontier = Frontier::default();
    frontier.visit(graph, start)?;
    // Each step's node, and the step before it.
    let mut steps = vec![(start, None)];
    let mut partials = vec![Partial { frontier, total_weight: 0, fingerprint: 0, last: 0 }];
    let (mut choices, mut seen) = (Vec::new(), HashSet::new());
    for _ in 1..graph.len() {
        choices.clear();
        for (index, partial) in partials.iter().enumerate() {
            let weight = partial.frontier.weight();
            // Ties go to the latest node, which finishes one branch before it begins another.
            for (age, node) in partial.frontier.nodes().rev().enumerate() {
                let weight = partial.frontier.weight_after(weight, graph, node);
                choices.push((weight, partial.total_weight, index, age, node));
            }
        }
        choices.sort_unstable();
        seen.clear();
        let extend = |&(weight, total, index, _, node): &(u64, u64, usize, usize, Node)| {
            let partial: &Partial = &partials[index];
            let fingerprint = partial.fingerprint ^ scramble(node);
            seen.insert(fingerprint).then_some(())?;
            let mut frontier = partial.frontier.clone();
            frontier.visit(graph, node)?;
            steps.push((node, Some(partial.last)));
            let total_weight = total.saturating_add(weight);
            Some(Partial { frontier, total_weight, fingerprint, last: steps.len() - 1 })
        };
        partials = choices.iter().filter_map(extend).take(width).collect();
        partials.first()?;
    }
    let backwards = std::iter::successors(Some(partials[0].last), |&step| steps[step].1);
    let mut nodes: Vec<_> = backwards.map(|step| steps[step].0).collect();
    nodes.reverse();
    Some(nodes)
}

fn scramble(node: Node) -> u64 {
    let spread = (u64::from(node) + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (spread ^ spread >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}
