//! The graph that a line runs on. The search, the deducer and the sparse sweep all read it.
//!
//! Its vertices are called strands. A *strand* is one way through a node, which the line can use
//! at most once. Most nodes have one strand, with an edge on each of its four sides. A node where
//! the line may cross itself has two: a level strand with the left and right edges, and an upright
//! strand with the other two. So a crossing needs no rule of its own, and no engine sees one.
//!
//! ```text
//!        │               │
//!     ── ● ──         ── ● ┊ ──       a plain node, and a node with two strands
//!        │               ╰─●
//!                          │
//! ```
//!
//! A *junction* is a node where the line may cross itself, and may also turn. Its two strands are
//! linked by one more edge, the *bridge*, which is drawn just where the line turns. The bridge takes
//! the place of the level strand's lower edge, and of the upright strand's left one.
//!
//! Each strand owns four variables, which are numbered so that their owner is found by a division.
//!
//! ```text
//!   Visited ──Right──
//!      │
//!     Down   Extra: for a loop, this square is inside; for a path, the strand is an end
//!      │
//! ```
//!
//! A row of dummy strands comes first, then one strand for each node in reading order, and then
//! the upright strands. The variables of the dummies are false, like all that would stick out of
//! the board. So a strand's left and upper edges are always those of its neighbours.

use std::ops::Range;

use super::Lit;
use crate::base::grid::{Cell, Side, Size};

/// A strand's number.
pub(crate) type Strand = usize;

/// What one of a strand's variables means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Right,
    Down,
    Visited,
    Extra,
}

const ROLES: [Role; 4] = [Role::Right, Role::Down, Role::Visited, Role::Extra];
/// The dummy that stands in for every missing neighbour.
const NOWHERE: u32 = 0;

/// What lies on each of a strand's [sides](Side::ALL).
#[derive(Clone, Copy, Debug)]
struct Adjacent {
    edges: [Lit; 4],
    strands: [u32; 4],
}

const ALONE: Adjacent = Adjacent { edges: [Lit::FALSE; 4], strands: [NOWHERE; 4] };

#[derive(Debug)]
pub(crate) struct Strands {
    /// The rows and columns of nodes.
    pub size: Size,
    adjacent: Vec<Adjacent>,
    /// The nodes that have two strands, in reading order.
    crossings: Vec<Cell>,
    /// For each strand, whether it has a bridge. It is empty if none has.
    has_bridge: Vec<bool>,
}

impl Strands {
    /// `crossings` must be in reading order.
    pub(crate) fn new(size: Size, crossings: Vec<Cell>) -> Self {
        let mut adjacent = Vec::with_capacity(size.cols + 1 + size.area() + crossings.len());
        adjacent.resize(size.cols + 1, ALONE);
        for Cell { row, col } in size.cells() {
            let strand = adjacent.len();
            let (left, up) = (strand - 1, strand - size.cols);
            let sides = [
                (col + 1 < size.cols, strand + 1),
                (row + 1 < size.rows, strand + size.cols),
                (col > 0, left),
                (row > 0, up),
            ];
            let edges = [
                (strand, Role::Right),
                (strand, Role::Down),
                (left, Role::Right),
                (up, Role::Down),
            ];
            adjacent.push(Adjacent {
                edges: edges.map(|(owner, role)| Self::lit(owner, role)),
                strands: sides.map(|(exists, next)| if exists { next as u32 } else { NOWHERE }),
            });
        }
        let mut strands = Self { size, adjacent, crossings: Vec::new(), has_bridge: Vec::new() };
        crossings.iter().for_each(|&node| strands.split(strands.first_at(node)));
        Self { crossings, ..strands }
    }

    /// Makes junctions of those of its crossings that pass `test`.
    pub(crate) fn with_junctions(mut self, test: impl Fn(Cell) -> bool) -> Self {
        for (index, &node) in self.crossings.iter().enumerate().filter(|it| test(*it.1)) {
            let (level, upright) = (self.first_at(node), self.first_upright() + index);
            self.has_bridge.resize(self.adjacent.len(), false);
            for (strand, side, other) in
                [(level, Side::Down, upright), (upright, Side::Left, level)]
            {
                let own = &mut self.adjacent[strand];
                own.edges[side as usize] = Self::lit(level, Role::Down);
                own.strands[side as usize] = other as u32;
                self.has_bridge[strand] = true;
            }
        }
        self
    }

    /// The side on which `strand` has its bridge, if it is one of a junction.
    #[inline]
    pub(crate) fn bridge(&self, strand: Strand) -> Option<Side> {
        let side = || if strand < self.first_upright() { Side::Down } else { Side::Left };
        (self.has_bridge.get(strand) == Some(&true)).then(side)
    }

    /// Whether the variable that `strand` has for this `role` is a bridge.
    #[inline]
    pub(crate) fn is_bridge(&self, strand: Strand, role: Role) -> bool {
        role == Role::Down && self.bridge(strand) == Some(Side::Down)
    }

    /// The side of its neighbour at which an edge of `strand` arrives.
    pub(crate) fn arrival(&self, strand: Strand, side: Side) -> Side {
        match self.bridge(strand).filter(|&bridge| bridge == side) {
            Some(Side::Down) => Side::Left,
            Some(_) => Side::Down,
            None => side.opposite(),
        }
    }

    /// Moves the upper and lower edges of `level` to a new strand.
    fn split(&mut self, level: Strand) {
        let (upright, mut own) = (self.adjacent.len(), ALONE);
        self.adjacent[level].edges[Side::Down as usize] = Self::lit(upright, Role::Down);
        for side in [Side::Down as usize, Side::Up as usize] {
            let Adjacent { edges, strands } = &mut self.adjacent[level];
            own.edges[side] = std::mem::replace(&mut edges[side], Lit::FALSE);
            own.strands[side] = std::mem::replace(&mut strands[side], NOWHERE);
            if own.strands[side] != NOWHERE {
                let other = &mut self.adjacent[own.strands[side] as Strand];
                (other.edges[side ^ 2], other.strands[side ^ 2]) =
                    (own.edges[side], upright as u32);
            }
        }
        self.adjacent.push(own);
    }

    /// The strands that are not dummies.
    pub(crate) fn all(&self) -> Range<Strand> {
        self.size.cols + 1..self.adjacent.len()
    }

    /// How many variables the strands own.
    pub(crate) fn vars(&self) -> usize {
        ROLES.len() * self.adjacent.len()
    }

    /// The nodes that have two strands.
    pub(crate) fn crossings(&self) -> &[Cell] {
        &self.crossings
    }

    /// The only strand of `node`, or its level one.
    pub(crate) fn first_at(&self, node: Cell) -> Strand {
        self.square_before(node) + self.size.cols + 1
    }

    /// The strand of `node` that has its edge on this side.
    pub(crate) fn on_side(&self, node: Cell, side: Side) -> Strand {
        match self.crossings.binary_search(&node) {
            Ok(index) if !side.is_horizontal() => self.first_upright() + index,
            _ => self.first_at(node),
        }
    }

    /// The one or two strands of `node`.
    pub(crate) fn at(&self, node: Cell) -> impl Iterator<Item = Strand> + use<> {
        let [level, upright] = Side::FORWARD.map(|side| self.on_side(node, side));
        [level].into_iter().chain((upright != level).then_some(upright))
    }

    /// The node that `strand` passes through.
    pub(crate) fn node(&self, strand: Strand) -> Cell {
        if let Some(index) = strand.checked_sub(self.first_upright()) {
            return self.crossings[index];
        }
        let index = strand - self.all().start;
        Cell::new(index / self.size.cols, index % self.size.cols)
    }

    /// Whether `strand` shares its node with another.
    pub(crate) fn is_crossed(&self, strand: Strand) -> bool {
        !self.crossings.is_empty() && self.crossings.binary_search(&self.node(strand)).is_ok()
    }

    fn first_upright(&self) -> Strand {
        self.all().start + self.size.area()
    }

    /// The owner of the square above and left of `node`.
    pub(super) fn square_before(&self, node: Cell) -> Strand {
        node.row * self.size.cols + node.col
    }

    pub(crate) const fn lit(strand: Strand, role: Role) -> Lit {
        Lit::of(ROLES.len() * strand + role as usize)
    }

    /// Whose variable this is, unless it is one that a genre or an engine has added.
    #[inline]
    pub(crate) fn owner(&self, lit: Lit) -> Option<(Strand, Role)> {
        (lit.var() < self.vars()).then(|| (lit.var() / ROLES.len(), ROLES[lit.var() % ROLES.len()]))
    }

    /// A strand's edges by side. Those that lead to no neighbour are false.
    #[inline]
    pub(crate) fn edges(&self, strand: Strand) -> [Lit; 4] {
        self.adjacent[strand].edges
    }

    /// A strand's neighbours by side, with a dummy where it has none.
    #[inline]
    pub(crate) fn neighbours(&self, strand: Strand) -> [Strand; 4] {
        self.adjacent[strand].strands.map(|other| other as Strand)
    }

    /// The neighbour on this side, if there is one.
    pub(crate) fn neighbour(&self, strand: Strand, side: Side) -> Option<Strand> {
        Some(self.neighbours(strand)[side as usize]).filter(|&next| next != NOWHERE as Strand)
    }

    /// The edge between two strands, if they are neighbours.
    #[inline]
    pub(crate) fn edge_between(&self, a: Strand, b: Strand) -> Option<Lit> {
        let Adjacent { edges, strands } = &self.adjacent[a];
        strands.iter().position(|&other| other as Strand == b).map(|side| edges[side])
    }

    /// The owners of the two squares beside an edge. Only a graph without crossings has squares.
    pub(crate) fn squares_beside(&self, strand: Strand, edge: Role) -> [Strand; 2] {
        [strand, strand - if edge == Role::Right { self.size.cols } else { 1 }]
    }

    /// The variables of edges that lead to no neighbour, and all those of the dummies.
    pub(super) fn unused(&self) -> impl Iterator<Item = Lit> {
        let dummies = (0..ROLES.len() * self.all().start).map(Lit::of);
        let Size { rows, cols } = self.size;
        let last_col = (0..rows).map(move |row| (Cell::new(row, cols - 1), Side::Right));
        let last_row = (0..cols).map(move |col| (Cell::new(rows - 1, col), Side::Down));
        let past_the_rim = last_col
            .chain(last_row)
            .map(|(node, side)| self.edges(self.on_side(node, side))[side as usize]);
        let turns = self.crossings.iter().flat_map(|&node| {
            let [level, upright] = Side::FORWARD.map(|side| self.on_side(node, side));
            let down = self.bridge(level).is_none().then_some(Self::lit(level, Role::Down));
            down.into_iter().chain([Self::lit(upright, Role::Right)])
        });
        dummies.chain(past_the_rim).chain(turns)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crossing_joins_opposite_neighbours_only() {
        let middle = Cell::new(1, 1);
        let strands = Strands::new(Size::new(3, 3), vec![middle]);
        let nodes_beside = |side| {
            let strand = strands.on_side(middle, side);
            Side::ALL.map(|side| strands.neighbour(strand, side).map(|next| strands.node(next)))
        };
        let [right, down, left, up] = middle.neighbours();
        assert_eq!(nodes_beside(Side::Left), [right, None, left, None]);
        assert_eq!(nodes_beside(Side::Up), [None, down, None, up]);
    }

    #[test]
    fn each_edge_is_the_same_from_both_ends_and_the_rest_are_unused() {
        let size = Size::new(3, 4);
        let crossings = size.cells().filter(|node| node.col > 1 || node.row == 0).collect();
        let strands = Strands::new(size, crossings).with_junctions(|node| node.row == 1);
        let unused = Vec::from_iter(strands.unused());
        let mut edges = 0;
        for (strand, side) in strands.all().flat_map(|at| Side::ALL.map(|side| (at, side))) {
            let edge = strands.edges(strand)[side as usize];
            let next = strands.neighbour(strand, side);
            assert_eq!(next.is_none(), unused.contains(&edge));
            if let Some(next) = next {
                assert_eq!(strands.edge_between(next, strand), Some(edge));
                assert_eq!(strands.owner(edge).unwrap().0, [strand, next][side as usize / 2]);
                assert_eq!(strands.neighbour(next, strands.arrival(strand, side)), Some(strand));
                edges += 1;
            }
        }
        assert_eq!(edges, 2 * (size.edges().count() + 2));
    }
}
