//! Rules on how far the line goes straight.
//!
//! A *run* is a straight piece of the line from one turn to the next, and its length is its number
//! of edges. An *arm* is the part of a run on one side of a node.
//!
//! ```text
//!     ┌───────●───┐      the run through ● is 3 long, with arms of 2 and 1
//! ```
//!
//! An arm is a number in unary: it is at least `k` long if its first `k` edges are drawn. So these
//! rules need no variables of their own, and a hint can name the edges that they rest on.

use std::sync::LazyLock;

use super::{Lit, Model, Table};
use crate::base::grid::{Cell, Side};

static TURNS: LazyLock<Table> = LazyLock::new(|| {
    Table::new(|[right, down, left, up, turns]| match turns {
        true => right != left && down != up,
        false => right == left && down == up && right != down,
    })
});

/// The edges straight ahead of a node. Any beyond the last count as absent.
pub(crate) struct Arm(Vec<Lit>);

impl Arm {
    /// The edge that has `before` others between it and the node.
    pub(crate) fn edge(&self, before: usize) -> Lit {
        self.0.get(before).copied().unwrap_or(Lit::FALSE)
    }

    /// The longest that it can be.
    pub(crate) fn most(&self) -> usize {
        self.0.len()
    }

    /// Literals, one of which holds unless the arm is just `len` long.
    pub(crate) fn is_not(&self, len: usize) -> impl Iterator<Item = Lit> {
        let is_out_of_reach = Lit::TRUE.is(len > self.most());
        self.0.iter().take(len).map(|&edge| !edge).chain([self.edge(len), is_out_of_reach])
    }

    /// Literals, one of which holds if the arm is shorter than `len`, unless that is certain.
    fn is_shorter_than(&self, len: usize) -> Option<impl Iterator<Item = Lit>> {
        Some(self.0.get(..len)?.iter().map(|&edge| !edge))
    }
}

impl IntoIterator for Arm {
    type Item = Lit;
    type IntoIter = std::vec::IntoIter<Lit>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl Model {
    /// The arm on this side of `node`, as far as the rim or to a length of `most`.
    pub(crate) fn arm(&self, node: Cell, side: Side, most: usize) -> Arm {
        let ahead = self.size().ray(node, side).take(most);
        Arm(ahead.map(|next| self.edge(next, side.opposite())).collect())
    }

    /// If the line meets `node` along the axis of `side`, the run there is `len` long.
    pub(crate) fn run_is(&mut self, node: Cell, side: Side, len: usize) {
        let [one, other] = [side, side.opposite()].map(|side| self.arm(node, side, len + 1));
        for (arm, opposite) in [(&one, &other), (&other, &one)] {
            // Where one arm has a gap, the other must make up the rest.
            for gap in 1..len.min(arm.0.len() + 1) {
                for needed in 0..(len - gap).min(opposite.0.len() + 1) {
                    self.any([!arm.edge(0), arm.edge(gap), opposite.edge(needed)]);
                }
            }
        }
        for own in 0..=one.0.len() {
            if let Some((a, b)) = one.is_shorter_than(own).zip(other.is_shorter_than(len + 1 - own))
            {
                self.any(a.chain(b));
            }
        }
    }

    /// The line passes through `node` once, and turns there just if `turns` holds.
    pub(crate) fn turns_just_if(&mut self, node: Cell, turns: Lit) {
        let [right, down, left, up] = self.edges(node);
        self.table(&TURNS, [right, down, left, up, turns]);
    }

    /// If the line leaves `node` on this side, it goes just `len` steps before it turns.
    pub(crate) fn arm_is(&mut self, node: Cell, side: Side, len: usize) {
        let arm = self.arm(node, side, len + 1);
        for needed in 1..len.min(arm.most() + 1) {
            self.any([!arm.edge(0), arm.edge(needed)]);
        }
        if let Some(is_shorter) = arm.is_shorter_than(len + 1) {
            self.any(is_shorter);
        }
    }

    /// If the line leaves a node along both arms, they are `total` long together.
    pub(crate) fn arms_add_up(&mut self, [one, other]: [&Arm; 2], total: usize) {
        let is_elsewhere = [!one.edge(0), !other.edge(0)];
        for (arm, rest) in [(one, other), (other, one)] {
            // Where one arm has a gap, the other must make up the rest.
            for gap in 1..total.min(arm.most() + 1) {
                for needed in 1..(total - gap).min(rest.most() + 1) {
                    self.any_of(is_elsewhere.into_iter().chain([arm.edge(gap), rest.edge(needed)]));
                }
            }
        }
        for own in 1..=total.clamp(1, one.most().max(1)) {
            let rest = (total + 1).saturating_sub(own).max(1);
            if let Some((a, b)) = one.is_shorter_than(own).zip(other.is_shorter_than(rest)) {
                self.any(a.chain(b));
            }
        }
    }

    /// No square has edges on three of its sides. `before_each` is given each square's first node.
    pub(crate) fn forbid_u_turns(&mut self, before_each: impl Fn(&mut Self, Cell)) {
        for corner in self.size().before(Side::Right).before(Side::Down).cells() {
            let [top, left, ..] = self.edges(corner);
            let [.., bottom, right] = self.edges(Cell::new(corner.row + 1, corner.col + 1));
            before_each(self, corner);
            self.count([top, left, bottom, right], 0..=2);
        }
    }

    /// Two arms are equally long, unless one of the `exceptions` holds.
    pub(crate) fn arms_are_equal(&mut self, [one, other]: [&Arm; 2], exceptions: &[Lit]) {
        for (arm, rival) in [(one, other), (other, one)] {
            for len in 1..=arm.0.len().min(rival.0.len() + 1) {
                let is_shorter = arm.is_shorter_than(len).into_iter().flatten();
                let mut lits = Vec::from_iter(is_shorter.chain([rival.edge(len - 1)]));
                if !exceptions.iter().any(|&exception| lits.contains(&!exception)) {
                    lits.retain(|lit| !exceptions.contains(lit));
                    self.any(lits.into_iter().chain(exceptions.iter().copied()));
                }
            }
        }
    }
}
