//! Follows the pieces of the line, and keeps each from finishing without the others.
//!
//! It runs once the single rules have nothing more to say, so no node has more than two edges.

use super::{Cause, Contradiction, Deducer};
use crate::model::{Lattice, Line, Node, Role};

/// What a node knows while it is an end of its piece.
#[derive(Clone, Copy)]
struct End {
    mate: Node,
    len: usize,
}

pub(super) struct Pieces {
    ends: Vec<End>,
    /// What ends knew before they were changed.
    history: Vec<(Node, End)>,
    /// Pairs of ends that have come to lie next to each other.
    near: Vec<[Node; 2]>,
    state: State,
}

#[derive(Clone, Copy, Default)]
struct State {
    /// How much of the trail, and of the near pairs, has been dealt with.
    head: usize,
    next_near: usize,
    visited: usize,
    /// A node of the first piece to have closed, and the first known end of a path.
    ring: Option<Node>,
    tip: Option<Node>,
    is_finished: bool,
}

#[derive(Clone, Copy)]
pub(super) struct PiecesMarker(State, usize, usize);

impl Pieces {
    pub(super) fn new(lattice: Lattice) -> Self {
        let ends = (0..lattice.nodes().end).map(|node| End { mate: node, len: 1 }).collect();
        Self { ends, history: Vec::new(), near: Vec::new(), state: State::default() }
    }

    pub(super) fn marker(&self) -> PiecesMarker {
        PiecesMarker(self.state, self.history.len(), self.near.len())
    }

    pub(super) fn go_back(&mut self, PiecesMarker(state, history, near): PiecesMarker) {
        self.history.drain(history..).rev().for_each(|(node, end)| self.ends[node] = end);
        self.near.truncate(near);
        self.state = state;
    }

    fn join(&mut self, lattice: Lattice, a: Node, b: Node) {
        let [one, other] = [a, b].map(|node| self.ends[node]);
        if one.mate == b {
            self.state.ring.get_or_insert(a);
            return;
        }
        let len = one.len + other.len;
        for (end, mate) in [(one.mate, other.mate), (other.mate, one.mate)] {
            self.history.push((end, std::mem::replace(&mut self.ends[end], End { mate, len })));
        }
        if lattice.edge_between(one.mate, other.mate).is_some() {
            self.near.push([one.mate, other.mate]);
        }
    }
}

impl Deducer {
    pub(super) fn keep_open(&mut self) -> Result<(), Contradiction> {
        self.follow_the_trail();
        let (lattice, is_loop) = (self.model.lattice, self.model.line == Line::Loop);
        let State { ring, tip, visited, is_finished, .. } = self.pieces.state;
        let joins_the_tips = |&tip: &Node| {
            let mate = self.pieces.ends[tip].mate;
            mate != tip && self.is_true(lattice.lit(mate, Role::Extra))
        };
        if let Some(node) = ring.or(tip.filter(joins_the_tips)).filter(|_| !is_finished) {
            if self.pieces.ends[node].len < visited || ring.is_some() && !is_loop {
                return Err(Contradiction(Cause::Whole(node)));
            }
            self.pieces.state.is_finished = true;
            for other in lattice.nodes().map(|other| lattice.lit(other, Role::Visited)) {
                if self.is_open(other) {
                    self.assign(!other, Cause::Whole(node));
                }
            }
            return Ok(());
        }
        while let Some(&[a, b]) = self.pieces.near.get(self.pieces.state.next_near) {
            let closing = lattice.edge_between(a, b).filter(|&edge| self.is_open(edge));
            // If it is the only piece, it may close. That can change, so it is looked at again.
            if closing.is_some() && is_loop && self.pieces.ends[a].len == visited {
                break;
            }
            self.pieces.state.next_near += 1;
            if let Some(edge) = closing {
                self.assign(!edge, Cause::Closes(a));
                break;
            }
        }
        Ok(())
    }

    fn follow_the_trail(&mut self) {
        let (lattice, pieces) = (self.model.lattice, &mut self.pieces);
        let unseen = &self.trail[std::mem::replace(&mut pieces.state.head, self.trail.len())..];
        for (node, role) in
            unseen.iter().filter(|lit| lit.is_positive()).filter_map(|&lit| lattice.owner(lit))
        {
            match role {
                Role::Right | Role::Down => {
                    pieces.join(lattice, node, lattice.neighbours(node)[role as usize])
                }
                Role::Visited => pieces.state.visited += 1,
                Role::Extra if self.model.line == Line::Path => {
                    _ = pieces.state.tip.get_or_insert(node)
                }
                Role::Extra => {}
            }
        }
    }
}
