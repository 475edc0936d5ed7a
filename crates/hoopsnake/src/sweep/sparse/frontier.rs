//! The nodes that a sweep has reached but not yet visited.

use super::graph::{Graph, Node};
use super::state::SLOTS;

/// A node on the frontier.
#[derive(Clone, Copy, Debug)]
struct Waiting {
    node: Node,
    /// Its place in a [`State`](super::state::State).
    slot: u8,
    /// The sides on which its neighbours have been visited, as bits.
    visited_sides: u8,
}

/// The slots that visiting one node concerns.
#[derive(Clone, Copy, Debug)]
pub(super) struct Visit {
    /// The node's own. The first node has none.
    pub own: Option<u8>,
    onward: [u8; 4],
    onward_len: usize,
}

impl Visit {
    /// Those of its neighbours that are still to be visited.
    pub(super) fn onward(&self) -> &[u8] {
        &self.onward[..self.onward_len]
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Frontier {
    /// The latest to be reached come last.
    waiting: Vec<Waiting>,
    /// The slots in use, as bits.
    pub slots: u32,
}

/// How many things can be so of a waiting node, by its number of visited neighbours: it has no
/// line, the start or the end of a path, or, with two such neighbours, two lines.
const POSSIBILITIES: [u64; 5] = [1, 3, 4, 4, 4];

impl Frontier {
    pub(super) fn nodes(&self) -> impl DoubleEndedIterator<Item = Node> {
        self.waiting.iter().map(|waiting| waiting.node)
    }

    /// Visits the first node or a waiting one, unless the frontier would outgrow a state.
    pub(super) fn visit(&mut self, graph: &Graph, node: Node) -> Option<Visit> {
        let own = self.position(node).map(|index| self.waiting.remove(index));
        self.slots &= !own.map_or(0, |own| 1 << own.slot);
        let mut visit = Visit { own: own.map(|own| own.slot), onward: [0; 4], onward_len: 0 };
        for (side, other) in onward(graph, node, own.map_or(0, |own| own.visited_sides)) {
            let index = self.position(other).or_else(|| self.admit(other))?;
            self.waiting[index].visited_sides |= 1 << (side ^ 2);
            visit.onward[visit.onward_len] = self.waiting[index].slot;
            visit.onward_len += 1;
        }
        Some(visit)
    }

    /// The product of the waiting nodes' possibilities, which bounds the number of states.
    pub(super) fn weight(&self) -> u64 {
        self.waiting.iter().map(|waiting| possibilities(waiting.visited_sides)).product()
    }

    /// What visiting the waiting `node` would make of this frontier's `weight`.
    pub(super) fn weight_after(&self, weight: u64, graph: &Graph, node: Node) -> u64 {
        let sides = |node| self.position(node).map_or(0, |index| self.waiting[index].visited_sides);
        let (mut gained, mut lost) = (1, possibilities(sides(node)));
        for (side, other) in onward(graph, node, sides(node)) {
            let before = sides(other);
            gained *= possibilities(before | 1 << (side ^ 2));
            lost *= possibilities(before);
        }
        weight / lost * gained
    }

    /// About how many states a sweep has here. Starts and ends of paths must nest like brackets,
    /// which leaves a share that falls with the power 3/2 of their number.
    pub(super) fn states(&self) -> f64 {
        let nodes = self.waiting.len() as f64 + 2.0;
        1.0 + 1.5 * self.weight() as f64 / (nodes * nodes.sqrt())
    }

    fn position(&self, node: Node) -> Option<usize> {
        self.waiting.iter().position(|waiting| waiting.node == node)
    }

    fn admit(&mut self, node: Node) -> Option<usize> {
        let slot = Some(self.slots.trailing_ones() as u8).filter(|&slot| slot < SLOTS)?;
        self.slots |= 1 << slot;
        self.waiting.push(Waiting { node, slot, visited_sides: 0 });
        Some(self.waiting.len() - 1)
    }
}

fn possibilities(visited_sides: u8) -> u64 {
    POSSIBILITIES[visited_sides.count_ones() as usize]
}

fn onward(graph: &Graph, node: Node, visited_sides: u8) -> impl Iterator<Item = (u8, Node)> {
    graph.neighbours(node).filter(move |(side, _)| visited_sides >> side & 1 == 0)
}
