//! What visiting each node concerns: its slot, its onward links, and where those lie among the ends.

use super::frontier::{Frontier, onward};
use super::network::{Link, Network, Node, Site};
use crate::base::rank::SortByRank;

/// A waiting node's place on the frontier.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Place {
    pub slot: u8,
    /// The slots that come before it along the frontier.
    pub earlier: u64,
}

/// A link from the visited node to one that comes later.
#[derive(Clone, Copy, Debug)]
pub(super) struct Onward {
    pub link: Link,
    /// That node's place before the step, if it was waiting, and after.
    pub was: Option<Place>,
    pub place: Place,
    /// How many lines it can have after the step, and still take its forced links.
    pub capacity: u32,
    pub is_root: bool,
}

pub(super) struct Step<'a> {
    pub site: &'a Site,
    /// None if no neighbour has been visited.
    pub own: Option<Place>,
    pub onward: Vec<Onward>,
}

/// Walks an order of the nodes that has been found to fit.
pub(super) struct Walk<'a> {
    network: &'a Network,
    pub frontier: Frontier,
    /// The waiting nodes and their slots, in the order in which they lie around what has been
    /// visited. Lines cannot cross, so in this order the same few pairings come up again and again.
    along: Vec<(Node, u8)>,
}

impl<'a> Walk<'a> {
    pub(super) fn new(network: &'a Network) -> Self {
        Self { network, frontier: Frontier::default(), along: Vec::new() }
    }

    /// The waiting nodes, in order, and their slots.
    pub(super) fn slots(&self) -> Vec<(Node, u8)> {
        let mut slots = self.along.clone();
        slots.sort_unstable();
        slots
    }

    pub(super) fn visit(&mut self, node: Node) -> Step<'a> {
        let site = self.network.site(node);
        let visited_sides = self.frontier.visited_sides(node);
        self.frontier.visit(self.network, node);
        let own = self.place(node);
        let mut links: Vec<_> =
            onward(site, visited_sides).map(|link| (link, self.place(link.to))).collect();
        // Clockwise, from a side that leads back.
        let back = visited_sides.checked_ilog2().unwrap_or(3);
        links.sort_by_rank(|(link, _)| (link.side as u32 + 3 - back) % 4);

        let mut index = self.along.iter().position(|w| w.0 == node).unwrap_or(self.along.len());
        self.along.retain(|waiting| waiting.0 != node);
        for (link, _) in &links {
            if self.place(link.to).is_none() {
                let used = self.along.iter().fold(0u64, |used, &(_, slot)| used | 1 << slot);
                self.along.insert(index, (link.to, used.trailing_ones() as u8));
                index += 1;
            }
        }
        let onward = links.into_iter().map(|(link, was)| {
            let other = self.network.site(link.to);
            let promised = (other.forced & !self.frontier.visited_sides(link.to)).count_ones();
            let capacity = (2 - u32::from(other.is_end == Some(true))).saturating_sub(promised);
            let place = self.place(link.to).unwrap_or_default();
            Onward { link, was, place, capacity, is_root: other.is_root }
        });
        Step { site, own, onward: onward.collect() }
    }

    fn place(&self, node: Node) -> Option<Place> {
        let index = self.along.iter().position(|waiting| waiting.0 == node)?;
        let earlier = self.along[..index].iter().fold(0, |slots, &(_, slot)| slots | 1 << slot);
        Some(Place { slot: self.along[index].1, earlier })
    }
}
