//! Numbers the nodes of a lattice, and the four variables that each owns.
//!
//! ```text
//!   Visited ──Right──
//!      │
//!     Down   Extra: the square is inside the loop, or the path ends at the node
//!      │
//! ```
//!
//! A row of dummy nodes comes first, and their variables are false, like all that would stick out
//! of the board. So a node's left and upper edges are always its neighbours', with no special case.

use super::Lit;
use crate::grid::{Cell, Size};

pub(crate) type Node = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Right,
    Down,
    Visited,
    Extra,
}

const ROLES: [Role; 4] = [Role::Right, Role::Down, Role::Visited, Role::Extra];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Lattice {
    pub size: Size,
}

impl Lattice {
    pub(crate) fn new(size: Size) -> Self {
        Self { size }
    }

    /// The nodes that are not dummies.
    pub(crate) fn nodes(self) -> std::ops::Range<Node> {
        self.size.cols + 1..self.size.cols + 1 + self.size.area()
    }

    pub(crate) fn vars(self) -> usize {
        ROLES.len() * self.nodes().end
    }

    pub(crate) fn node(self, cell: Cell) -> Node {
        self.square_before(cell) + self.size.cols + 1
    }

    pub(crate) fn cell(self, node: Node) -> Cell {
        let index = node - self.nodes().start;
        Cell::new(index / self.size.cols, index % self.size.cols)
    }

    /// The owner of the square above and left of `cell`.
    pub(super) fn square_before(self, cell: Cell) -> Node {
        cell.row * self.size.cols + cell.col
    }

    pub(crate) fn lit(self, node: Node, role: Role) -> Lit {
        Lit::of(ROLES.len() * node + role as usize)
    }

    /// Whose variable this is, unless it is one that a genre or an engine added.
    pub(crate) fn owner(self, lit: Lit) -> Option<(Node, Role)> {
        (lit.var() < self.vars()).then(|| (lit.var() / ROLES.len(), ROLES[lit.var() % ROLES.len()]))
    }

    /// A node's edges by side. Those that would leave the board are false.
    pub(crate) fn edges(self, node: Node) -> [Lit; 4] {
        let [_, _, left, up] = self.neighbours(node);
        let (right, down) = (Role::Right, Role::Down);
        [self.lit(node, right), self.lit(node, down), self.lit(left, right), self.lit(up, down)]
    }

    /// A node's neighbours by side. They mean something only where the edge is on the board.
    pub(crate) fn neighbours(self, node: Node) -> [Node; 4] {
        [node + 1, node + self.size.cols, node - 1, node - self.size.cols]
    }

    /// The edge between two nodes, if they are next to each other in the numbering.
    pub(crate) fn edge_between(self, a: Node, b: Node) -> Option<Lit> {
        match a.abs_diff(b) {
            apart if apart == self.size.cols => Some(self.lit(a.min(b), Role::Down)),
            1 => Some(self.lit(a.min(b), Role::Right)),
            _ => None,
        }
    }

    /// The owners of the two squares beside an edge of `node`.
    pub(crate) fn squares_beside(self, node: Node, edge: Role) -> [Node; 2] {
        [node, node - if edge == Role::Right { self.size.cols } else { 1 }]
    }
}
