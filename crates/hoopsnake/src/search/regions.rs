//! Notices when absent edges cut the lattice in two.
//!
//! The squares on both sides of an absent edge are one face of what remains. If they already
//! were, that edge was a bridge. So a union-find over the squares finds each cut as it happens.

use crate::model::{Lattice, Node, Role};

#[derive(Clone, Copy)]
struct Removal {
    node: u32,
    edge: Role,
    /// The root that became a child, if two faces were merged.
    merged: Option<u32>,
}

pub(super) struct Regions {
    lattice: Lattice,
    /// For each node, the sides on which an edge may still be, as bits.
    open_sides: Vec<u8>,
    /// For each square, its parent and, if it is a root, its rank.
    faces: Vec<(u32, u32)>,
    removals: Vec<Removal>,
    /// The nodes reached from each end of a bridge.
    reached: [Vec<Node>; 2],
}

/// A set of nodes that is emptied in constant time.
pub(super) struct NodeSet {
    stamps: Vec<u64>,
    stamp: u64,
}

impl NodeSet {
    pub(super) fn new(lattice: Lattice) -> Self {
        Self { stamps: vec![0; lattice.nodes().end + lattice.size.cols], stamp: 0 }
    }

    pub(super) fn clear(&mut self) {
        self.stamp += 1;
    }

    /// Whether `node` is new.
    pub(super) fn insert(&mut self, node: Node) -> bool {
        std::mem::replace(&mut self.stamps[node], self.stamp) != self.stamp
    }

    pub(super) fn contains(&self, node: Node) -> bool {
        self.stamps[node] == self.stamp
    }
}

impl Regions {
    pub(super) fn new(lattice: Lattice) -> Self {
        const OUTSIDE: (u32, u32) = (0, 1 << 20);
        let size = lattice.size;
        let mut open_sides = vec![0; lattice.nodes().end];
        let mut faces = vec![OUTSIDE; lattice.nodes().end];
        size.cells().for_each(|cell| {
            let node = lattice.node(cell);
            let sides =
                [cell.col + 1 < size.cols, cell.row + 1 < size.rows, cell.col > 0, cell.row > 0];
            open_sides[node] =
                sides.iter().rev().fold(0, |bits, &is_open| bits << 1 | u8::from(is_open));
            if sides[0] && sides[1] {
                faces[node] = (node as u32, 1);
            }
        });
        Self { lattice, open_sides, faces, removals: Vec::new(), reached: Default::default() }
    }

    pub(super) fn checkpoint(&self) -> usize {
        self.removals.len()
    }

    /// Takes out an edge of `node`, and says whether that parts two nodes that both keep an edge.
    #[inline]
    pub(super) fn remove(&mut self, node: Node, edge: Role) -> bool {
        let other = self.toggle(node, edge);
        let [a, b] = self.lattice.squares_beside(node, edge).map(|square| self.root(square));
        let (child, parent) = if self.faces[a].1 < self.faces[b].1 { (a, b) } else { (b, a) };
        if a != b {
            self.faces[child].0 = parent as u32;
            self.faces[parent].1 += self.faces[child].1;
        }
        self.removals.push(Removal {
            node: node as u32,
            edge,
            merged: (a != b).then_some(child as u32),
        });
        a == b && self.open_sides[node] != 0 && self.open_sides[other] != 0
    }

    pub(super) fn restore(&mut self, checkpoint: usize) {
        while self.removals.len() > checkpoint
            && let Some(Removal { node, edge, merged }) = self.removals.pop()
        {
            self.toggle(node as Node, edge);
            if let Some(child) = merged {
                let (parent, size) = self.faces[child as usize];
                self.faces[parent as usize].1 -= size;
                self.faces[child as usize].0 = child;
            }
        }
    }

    /// The smaller of the two parts that the removed bridge had joined, which is also put in `set`.
    /// Both are searched in step, so the larger costs no more.
    pub(super) fn smaller_part(&mut self, node: Node, bridge: Role, set: &mut NodeSet) -> &[Node] {
        set.clear();
        for (reached, start) in
            self.reached.iter_mut().zip([node, self.lattice.neighbours(node)[bridge as usize]])
        {
            reached.clear();
            reached.push(start);
            set.insert(start);
        }
        let mut turn = 0;
        while let Some(&node) = self.reached[turn % 2].get(turn / 2) {
            for (side, other) in self.lattice.neighbours(node).into_iter().enumerate() {
                if self.open_sides[node] >> side & 1 == 1 && set.insert(other) {
                    self.reached[turn % 2].push(other);
                }
            }
            turn += 1;
        }
        let part = &self.reached[turn % 2];
        set.clear();
        part.iter().for_each(|&node| _ = set.insert(node));
        part
    }

    /// Flips an edge between open and absent, and returns its other node.
    fn toggle(&mut self, node: Node, edge: Role) -> Node {
        let side = usize::from(edge == Role::Down);
        let other = self.lattice.neighbours(node)[side];
        self.open_sides[node] ^= 1 << side;
        self.open_sides[other] ^= 4 << side;
        other
    }

    fn root(&self, mut square: Node) -> Node {
        while self.faces[square].0 as Node != square {
            square = self.faces[square].0 as Node;
        }
        square
    }
}
