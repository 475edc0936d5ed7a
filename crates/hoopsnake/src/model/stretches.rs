//! Rules on the stretches of the line. A *stretch* is an unbroken piece of it within one region of
//! the board, such as a room. Its length is its number of nodes.
//!
//! ```text
//!     ┌───────────┐
//!   ──┼──●───●    │      one stretch of 3: two edges within the region,
//!     │      │    │      and two across its border
//!     │      ●────┼──
//!     └───────────┘
//! ```

use super::{Ahead, Lit, Model};
use crate::base::grid::{Cell, Side};
use crate::base::rank::SortByRank;

impl Model {
    /// States what follows if the line has one stretch among `nodes`, which is `len` long.
    /// `contains` says whether a node is one of them.
    pub(crate) fn one_stretch(
        &mut self,
        nodes: &[Cell],
        contains: impl Fn(Cell) -> bool,
        len: usize,
    ) {
        let size = self.size();
        let is_within = |node, side| size.step(node, side).is_some_and(&contains);
        let mut edges = Vec::new();
        for &node in nodes {
            let forward = Side::FORWARD.into_iter().filter(|&side| is_within(node, side));
            edges.extend(forward.map(|side| self.edge(node, side)));
            if len > 1 {
                let own = self.edges(node);
                let ways = Side::ALL.into_iter().filter(|&side| is_within(node, side));
                self.any(ways.map(|side| own[side as usize]).chain([!self.visited(node)]));
            }
        }
        self.count(edges, len - 1..=len - 1);
    }

    /// What a search would take long to find out about [one stretch](Self::one_stretch).
    pub(crate) fn measure_stretch(
        &mut self,
        nodes: &[Cell],
        contains: impl Fn(Cell) -> bool,
        len: usize,
    ) {
        self.alternate_colours(nodes, &contains, len);
        let mut steps = Vec::new();
        for side in Side::FORWARD {
            let place = |node: &Cell| if side.is_horizontal() { node.col } else { node.row };
            let mut sorted = nodes.to_vec();
            sorted.sort_slowly_by(place);
            let ranks = Vec::from_iter(sorted.chunk_by(|a, b| place(a) == place(b)));
            let is_within = |node: &&Cell| self.size().step(**node, side).is_some_and(&contains);
            let onward = Vec::from_iter(ranks.iter().map(|rank| {
                Vec::from_iter(rank.iter().filter(is_within).map(|&node| self.edge(node, side)))
            }));
            // A stretch with nodes on both sides of a grid line has a step across it.
            let reached = self.reached(ranks.iter().copied());
            let mut beyond = self.reached(ranks.iter().rev().copied());
            beyond.reverse();
            for ((edges, &before), &after) in onward.iter().zip(&reached).zip(&beyond[1..]) {
                self.any(edges.iter().copied().chain([!before, !after]));
            }
            steps.extend(onward.concat());
        }
        // In this order, running totals tell how many steps those grid lines have used up.
        self.count(steps, len - 1..=len - 1);
    }

    /// For each of `ranks`, whether the line visits a node in it or in one before it.
    fn reached<'a>(&mut self, ranks: impl Iterator<Item = &'a [Cell]>) -> Vec<Lit> {
        let mut reached = Vec::<Lit>::new();
        for rank in ranks {
            let visits = rank.iter().map(|&node| self.visited(node));
            reached.push(self.whether_any(&Vec::from_iter(visits.chain(reached.last().copied()))));
        }
        reached
    }

    /// A stretch alternates between the colours of a chessboard. So one of even length has an end of
    /// each colour. Any other has both ends on the colour that it has one more node of.
    fn alternate_colours(&mut self, nodes: &[Cell], contains: impl Fn(Cell) -> bool, len: usize) {
        let has_dark_ends = if len.is_multiple_of(2) { Lit::FALSE } else { self.fresh() };
        for is_dark in [false, true] {
            let own = nodes.iter().copied().filter(|node| node.is_dark() == is_dark);
            let mut visits = Vec::from_iter(own.clone().map(|node| self.visited(node)));
            let sides = own.flat_map(|node| Side::ALL.map(|side| (node, side)));
            let exits = sides.filter(|&(node, side)| {
                self.size().step(node, side).is_some_and(|next| !contains(next))
            });
            let exits = Vec::from_iter(exits.map(|(node, side)| self.edge(node, side)));
            if len.is_multiple_of(2) {
                self.count(exits, 1..=1);
            } else {
                exits.iter().for_each(|&exit| self.any([!exit, has_dark_ends.is(is_dark)]));
                visits.push(has_dark_ends.is(!is_dark));
            }
            self.count(visits, len.div_ceil(2)..=len.div_ceil(2));
        }
    }

    /// If the line has a stretch through all of `nodes`, and leaves them by some of the `exits`, this
    /// says from which colours of a chessboard it does so.
    pub(crate) fn leave_by_colour(&mut self, nodes: &[Cell], exits: &[(Cell, Side)]) {
        let dark = nodes.iter().filter(|node| node.is_dark()).count();
        for (is_dark, own) in [(true, dark), (false, nodes.len() - dark)] {
            let exits = exits.iter().filter(|(node, _)| node.is_dark() == is_dark);
            let exits = Vec::from_iter(exits.map(|&(node, side)| self.edge(node, side)));
            match (2 * own + 1).checked_sub(nodes.len()) {
                Some(most @ ..=2) => self.count(exits, 0..=most),
                _ => self.require(!self.visited(nodes[0])),
            }
        }
    }

    /// A loop has `stretches` in a region, and so crosses its border twice as often. An edge that
    /// is among the `crossings` twice counts twice.
    pub(crate) fn count_stretches(&mut self, crossings: Vec<Lit>, stretches: usize) {
        self.count_with_repeats(crossings, 2 * stretches..=2 * stretches);
    }

    /// The line passes through `node`, in a stretch of `len` nodes, unless the `exception` holds. The
    /// edge on a side of a node `joins` two nodes of one stretch, or does not. The stretch must not
    /// be the whole of a loop.
    pub(crate) fn stretch_is(
        &mut self,
        node: Cell,
        len: usize,
        joins: impl Fn(Cell, Side) -> bool,
        exception: Lit,
    ) {
        let mut ahead = Ahead::of_steps(&joins);
        // For each side, whether the stretch has at least one, two and so on nodes there.
        let mut arms = Vec::new();
        for side in Side::ALL.into_iter().filter(|&side| joins(node, side)) {
            arms.push(Vec::from_iter((0..len).map(|more| ahead.at_least(self, node, side, more))));
        }
        let unless = |model: &mut Self, lits: &[Lit]| model.any_of([lits, &[exception]].concat());
        let others = len - 1;
        let has = |arm: &[Lit], nodes: usize| arm[nodes - 1];
        if others > 0 {
            unless(self, &Vec::from_iter(arms.iter().map(|arm| has(arm, others.div_ceil(2)))));
        }
        for (index, arm) in arms.iter().enumerate() {
            unless(self, &[!has(arm, len)]);
            for own in 1..len {
                for other in &arms[..index] {
                    unless(self, &[!has(arm, own), !has(other, len - own)]);
                }
                if own < others {
                    let rest = arms.iter().enumerate().filter(|&(nth, _)| nth != index);
                    let rest = rest.map(|(_, other)| has(other, others - own));
                    unless(self, &Vec::from_iter(rest.chain([!has(arm, 1), has(arm, own + 1)])));
                }
            }
        }
    }
}
