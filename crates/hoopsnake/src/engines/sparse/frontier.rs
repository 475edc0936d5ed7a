//! The nodes that a sweep has reached but not yet visited.

use super::network::{Link, Network, Node, Site};

/// The most nodes that a frontier can have.
pub(super) const SLOTS: usize = u64::BITS as usize;

/// A node on the frontier.
#[derive(Clone, Copy, Debug)]
struct Waiting {
    node: Node,
    /// The sides on which its neighbours have been visited, as bits.
    visited_sides: u8,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Frontier {
    /// The latest to be reached come last.
    waiting: Vec<Waiting>,
}

impl Frontier {
    pub(super) fn len(&self) -> usize {
        self.waiting.len()
    }

    pub(super) fn nodes(&self) -> impl DoubleEndedIterator<Item = Node> {
        self.waiting.iter().map(|waiting| waiting.node)
    }

    /// Visits a node for the first time, unless the frontier would outgrow its slots.
    pub(super) fn visit(&mut self, network: &Network, node: Node) -> Option<()> {
        let own = self.position(node).map_or(0, |index| self.waiting.remove(index).visited_sides);
        for link in onward(network.site(node), own) {
            let index = self.position(link.to).unwrap_or_else(|| {
                self.waiting.push(Waiting { node: link.to, visited_sides: 0 });
                self.len() - 1
            });
            self.waiting[index].visited_sides |= 1 << link.arrival;
        }
        (self.len() <= SLOTS).then_some(())
    }

    /// The product of the waiting nodes' possibilities, which bounds the number of states.
    pub(super) fn weight(&self, network: &Network) -> f64 {
        self.waiting.iter().map(|w| possibilities(network.site(w.node), w.visited_sides)).product()
    }

    /// What visiting the waiting `node` would make of this frontier's `weight`.
    pub(super) fn weight_after(&self, weight: f64, network: &Network, node: Node) -> f64 {
        let site = network.site(node);
        let (mut gained, mut lost) = (1.0, possibilities(site, self.visited_sides(node)));
        for link in onward(site, self.visited_sides(node)) {
            let (other, before) = (network.site(link.to), self.visited_sides(link.to));
            gained *= possibilities(other, before | 1 << link.arrival);
            lost *= possibilities(other, before);
        }
        weight / lost * gained
    }

    pub(super) fn visited_sides(&self, node: Node) -> u8 {
        self.position(node).map_or(0, |index| self.waiting[index].visited_sides)
    }

    fn position(&self, node: Node) -> Option<usize> {
        self.waiting.iter().position(|waiting| waiting.node == node)
    }
}

/// How many things can be so of a waiting node: it has no line, the start or the end of a path,
/// or, with two visited neighbours, two lines. A forced link leaves little doubt.
fn possibilities(site: &Site, visited_sides: u8) -> f64 {
    let (forced, open) = (visited_sides & site.forced, visited_sides & !site.forced);
    match (forced, open.count_ones()) {
        (0, 0) => 1.0,
        (_, 0) => 1.5,
        (0, 2..) => 4.0,
        _ => 3.0,
    }
}

/// The links of `site` that lead to nodes not yet visited.
pub(super) fn onward(site: &Site, visited_sides: u8) -> impl Iterator<Item = Link> {
    site.links().filter(move |link| visited_sides >> link.side as u8 & 1 == 0)
}
