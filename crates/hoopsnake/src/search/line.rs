//! Keeps the line in one piece. It runs once the local rules have nothing more to say, so no
//! node has more than two edges, and every node with an edge is known to be visited.

use super::regions::{NodeSet, Regions};
use super::trail::{Conflict, Reason, Trail};
use crate::model::{Lattice, Line, Lit, Node, Role};

#[derive(Clone, Copy)]
struct Joint {
    /// The nodes that it has an edge to, the earlier first.
    links: [u32; 2],
    degree: u32,
    /// At an end of a piece: the other end, and the number of nodes.
    mate: u32,
    len: u32,
}

/// An edge that has been drawn, and what it takes to undo that.
#[derive(Clone, Copy)]
struct Join {
    nodes: [u32; 2],
    /// For each of the nodes, the far end of its piece and that piece's length.
    pieces: [(u32, u32); 2],
}

#[derive(Clone, Copy)]
struct Checkpoint {
    visited: usize,
    joins: usize,
    removals: usize,
    notes: usize,
    closed: Option<[Node; 2]>,
}

pub(super) struct OneLine {
    lattice: Lattice,
    line: Line,
    /// How much of the trail has been seen.
    head: usize,
    joints: Vec<Joint>,
    /// The visited nodes, the earliest first.
    visited: Vec<u32>,
    joins: Vec<Join>,
    /// The nodes of the first edge that closed a piece.
    closed: Option<[Node; 2]>,
    regions: Regions,
    /// The false literals behind each [`Reason::CutOff`], each list ended by [`Lit::TRUE`].
    notes: Vec<Lit>,
    checkpoints: Vec<Checkpoint>,
    /// Ends whose mate has come to lie next to them.
    near_closing: Vec<Node>,
    set: NodeSet,
    piece: Vec<Node>,
}

impl OneLine {
    /// What `trail` holds so far is taken to be the variables that are off the board.
    pub(super) fn new(lattice: Lattice, line: Line, trail: &Trail) -> Self {
        let alone = |node| Joint { links: [0; 2], degree: 0, mate: node as u32, len: 1 };
        Self {
            lattice,
            line,
            head: trail.lits.len(),
            joints: (0..lattice.nodes().end).map(alone).collect(),
            visited: Vec::with_capacity(lattice.size.area()),
            joins: Vec::with_capacity(lattice.size.area()),
            closed: None,
            regions: Regions::new(lattice),
            notes: Vec::new(),
            checkpoints: Vec::new(),
            near_closing: Vec::new(),
            set: NodeSet::new(lattice),
            piece: Vec::new(),
        }
    }

    pub(super) fn is_loop(&self) -> bool {
        self.line == Line::Loop
    }

    pub(super) fn begin_level(&mut self) {
        self.checkpoints.push(Checkpoint {
            visited: self.visited.len(),
            joins: self.joins.len(),
            removals: self.regions.checkpoint(),
            notes: self.notes.len(),
            closed: self.closed,
        });
    }

    /// Follows `trail` back to its present level.
    pub(super) fn backtrack(&mut self, trail: &Trail) {
        let checkpoint = self.checkpoints[trail.level()];
        self.checkpoints.truncate(trail.level());
        self.head = trail.lits.len();
        self.visited.truncate(checkpoint.visited);
        self.notes.truncate(checkpoint.notes);
        self.closed = checkpoint.closed;
        self.regions.restore(checkpoint.removals);
        for Join { nodes, pieces } in self.joins.drain(checkpoint.joins..).rev() {
            for (node, (far, len)) in nodes.into_iter().zip(pieces) {
                self.joints[node as Node].degree -= 1;
                (self.joints[far as Node].mate, self.joints[far as Node].len) = (node, len);
            }
        }
    }

    pub(super) fn propagate(&mut self, trail: &mut Trail) -> Result<(), Conflict> {
        self.near_closing.clear();
        for position in std::mem::replace(&mut self.head, trail.lits.len())..self.head {
            let lit = trail.lits[position];
            match (self.lattice.owner(lit), lit.is_positive()) {
                (Some((node, Role::Visited)), true) => self.visited.push(node as u32),
                (Some((node, edge @ (Role::Right | Role::Down))), true) => {
                    self.join([node, self.lattice.neighbours(node)[edge as usize]]);
                }
                (Some((node, edge @ (Role::Right | Role::Down))), false)
                    if self.regions.remove(node, edge) =>
                {
                    self.cut_off(node, edge, trail)?;
                }
                _ => {}
            }
        }
        if let Some(nodes @ [a, b]) = self.closed.filter(|&[a, _]| !self.may_close(a)) {
            let mut clause = Vec::from_iter(self.lattice.edge_between(a, b).map(|edge| !edge));
            self.explain_closing(nodes, &mut clause);
            return Err(trail.fail(clause));
        }
        for &end in &self.near_closing {
            let Joint { degree, mate, len, .. } = self.joints[end];
            if let Some(edge) = self.lattice.edge_between(end, mate as Node)
                && degree == 1
                && len > 2
                && trail.is_open(edge)
                && !self.may_close(end)
            {
                trail.assign(!edge, Reason::Closing);
            }
        }
        Ok(())
    }

    fn may_close(&self, end: Node) -> bool {
        self.is_loop() && self.joints[end].len as usize == self.visited.len()
    }

    fn join(&mut self, [a, b]: [Node; 2]) {
        let pieces = [(a, b), (b, a)].map(|(node, other)| {
            let joint = &mut self.joints[node];
            joint.links[joint.degree as usize % 2] = other as u32;
            joint.degree += 1;
            (joint.mate, joint.len)
        });
        self.joins.push(Join { nodes: [a as u32, b as u32], pieces });
        let [(a_end, a_len), (b_end, b_len)] = pieces;
        if a_end as Node == b {
            self.closed.get_or_insert([a, b]);
            return;
        }
        for (end, mate) in [(a_end, b_end), (b_end, a_end)] {
            (self.joints[end as Node].mate, self.joints[end as Node].len) = (mate, a_len + b_len);
        }
        if self.lattice.edge_between(a_end as Node, b_end as Node).is_some() {
            self.near_closing.push(a_end as Node);
        }
    }

    /// A bridge has gone. If the line is known to be in the larger part, it is not in the smaller.
    fn cut_off(&mut self, node: Node, bridge: Role, trail: &mut Trail) -> Result<(), Conflict> {
        let lattice = self.lattice;
        let visited = |node: Node| lattice.lit(node, Role::Visited);
        let part = self.regions.smaller_part(node, bridge, &mut self.set);
        if part.iter().all(|&node| trail.is_false(visited(node))) {
            return Ok(());
        }
        let Some(witness) = outside(&self.visited, &self.set) else { return Ok(()) };
        let note = self.notes.len();
        self.notes.push(!visited(witness));
        self.notes.extend(exits(lattice, part, &self.set));
        if let Some(&inside) = part.iter().find(|&&node| trail.is_true(visited(node))) {
            return Err(trail.fail(self.notes.drain(note..).chain([!visited(inside)])));
        }
        self.notes.push(Lit::TRUE);
        for &node in part {
            if trail.is_open(visited(node)) {
                trail.assign(!visited(node), Reason::CutOff(note as u32));
            }
        }
        Ok(())
    }

    pub(super) fn note(&self, note: u32) -> impl Iterator<Item = Lit> {
        self.notes[note as usize..].iter().copied().take_while(|&lit| lit != Lit::TRUE)
    }

    /// Lists the false literals for which `edge` was kept from closing its piece.
    pub(super) fn explain(&mut self, edge: Lit, out: &mut Vec<Lit>) {
        if let Some((node, role)) = self.lattice.owner(edge) {
            self.explain_closing([node, self.lattice.neighbours(node)[role as usize]], out);
        }
    }

    fn explain_closing(&mut self, [a, b]: [Node; 2], out: &mut Vec<Lit>) {
        self.piece.clear();
        self.piece.push(a);
        let (mut previous, mut node) = (b, a);
        while node != b {
            let [first, second] = self.joints[node].links.map(|link| link as Node);
            (previous, node) = (node, if first == previous { second } else { first });
            self.piece.push(node);
        }
        let undrawn = |two: &[Node]| self.lattice.edge_between(two[0], two[1]).map(|edge| !edge);
        if self.line == Line::Path {
            return out.extend(self.piece.windows(2).filter_map(undrawn));
        }
        // Naming the edges around the piece, not those along it, covers every way to draw it.
        self.set.clear();
        self.piece.iter().for_each(|&node| _ = self.set.insert(node));
        let last = self.piece.len() - 1;
        out.extend([&self.piece[..2], &self.piece[last - 1..]].into_iter().filter_map(undrawn));
        out.extend(exits(self.lattice, &self.piece[1..last], &self.set));
        out.extend(
            outside(&self.visited, &self.set).map(|node| !self.lattice.lit(node, Role::Visited)),
        );
    }
}

/// The earliest of `visited` that is not in `set`.
fn outside(visited: &[u32], set: &NodeSet) -> Option<Node> {
    visited.iter().map(|&node| node as Node).find(|&node| !set.contains(node))
}

/// The edges that lead from `nodes` out of `set`.
fn exits(lattice: Lattice, nodes: &[Node], set: &NodeSet) -> impl Iterator<Item = Lit> {
    let sides = move |&node: &Node| lattice.edges(node).into_iter().zip(lattice.neighbours(node));
    nodes.iter().flat_map(sides).filter(|&(_, other)| !set.contains(other)).map(|(edge, _)| edge)
}
