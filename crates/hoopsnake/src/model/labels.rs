//! Small numbers that are carried along the line, such as how many gates it has passed.
//!
//! A *label* is a number in binary, with a variable for each bit. Where two labels are tied by an
//! edge, they are equal whenever that edge is drawn. A search can then learn where a piece of the
//! line cannot lie, whichever way it winds to get there.

use std::sync::LazyLock;

use super::{Lit, Model, Role, Strands, Table};
use crate::base::grid::{Cell, Grid, Side};

/// If the edge is drawn, two bits are equal.
pub(super) static SAME: LazyLock<Table> =
    LazyLock::new(|| Table::new(|[edge, a, b]| !edge || a == b));

/// A number's bits, the lowest first.
pub(crate) type Label = Vec<Lit>;

/// The bits of `number`, in a label that can hold numbers up to `most`.
pub(crate) fn bits(number: usize, most: usize) -> impl Iterator<Item = bool> {
    (0..=most.max(1).ilog2()).map(move |at| number >> at & 1 == 1)
}

impl Model {
    /// A label of new variables, for numbers up to `most`.
    pub(crate) fn label(&mut self, most: usize) -> Label {
        bits(0, most).map(|_| self.fresh()).collect()
    }

    /// A label for the line at `node`. It is zero where there is none, so that the line decides it.
    pub(crate) fn label_at(&mut self, node: Cell, most: usize) -> Label {
        let label = self.label(most);
        label.iter().for_each(|&bit| self.any([self.visited(node), !bit]));
        label
    }

    /// For each node, whether it lies on one of several lines. That is given for each node for which
    /// `is_given` says anything, and every line must have such a node.
    pub(crate) fn membership(&mut self, is_given: impl Fn(Cell) -> Option<bool>) -> Grid<Lit> {
        let member = Grid::from_fn(self.size(), |node| match is_given(node) {
            Some(is_member) => Lit::TRUE.is(is_member),
            None => self.label_at(node, 1)[0],
        });
        for (a, side, b) in self.size().edges() {
            self.equal_if(self.edge(a, side), member[a], member[b]);
        }
        member
    }

    /// Keeps apart the lines through nodes to which different numbers are `given`, up to `most`. The
    /// lines may cross. Each must have such a node.
    pub(crate) fn keep_apart(&mut self, most: usize, given: impl Fn(Cell) -> Option<usize>) {
        let strands = self.strands.clone();
        let mut labels = vec![Label::new(); strands.all().start];
        for strand in strands.all() {
            let visited = Strands::lit(strand, Role::Visited);
            labels.push(match given(strands.node(strand)) {
                Some(number) => bits(number, most).map(|bit| Lit::TRUE.is(bit)).collect(),
                None => {
                    self.label(most).into_iter().inspect(|&bit| self.any([visited, !bit])).collect()
                }
            });
        }
        for (strand, side) in strands.all().flat_map(|it| Side::FORWARD.map(|side| (it, side))) {
            let next = strands.neighbours(strand)[side as usize];
            self.carry(strands.edges(strand)[side as usize], &labels[strand], &labels[next]);
        }
    }

    /// The two labels are equal if `edge` is drawn.
    pub(crate) fn carry(&mut self, edge: Lit, from: &[Lit], to: &[Lit]) {
        from.iter().zip(to).for_each(|(&a, &b)| self.table(&SAME, [edge, a, b]));
    }
}
