//! The rule that makes a path a snake.

use std::sync::LazyLock;

use super::{Focus, Lit, Model, Rule, Table};
use crate::grid::{Cell, Side};

/// Whether a snake may touch itself at a corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Corners {
    Apart,
    MayTouch,
}

static BOTH: LazyLock<Table> = LazyLock::new(|| Table::new(|[both, a, b]| both == (a && b)));
/// Two by two nodes, in reading order: no full block, and no touch at a corner alone.
static WINDOW: LazyLock<Table> =
    LazyLock::new(|| Table::new(|[a, b, c, d]| !(a == d && b == c && (a || b))));
/// A visited node has one visited neighbour or two.
static NEIGHBOURS: LazyLock<Table> = LazyLock::new(|| {
    Table::new(|[a, b, c, d, visited]| {
        !visited || matches!([a, b, c, d].iter().filter(|&&next| next).count(), 1 | 2)
    })
});

static NEVER_TOUCHES: Rule =
    Rule::new("The snake never touches itself, not even at a corner", Focus::Marks);
static NEVER_BRANCHES: Rule =
    Rule::new("A part of the snake at {at} has one or two others beside it", Focus::Marks);

impl Model {
    /// Visited nodes that are neighbours follow each other on the line.
    pub(crate) fn keep_from_touching(&mut self, corners: Corners) {
        let size = self.lattice.size;
        for node in size.cells() {
            let [right, down, left, up] = Side::ALL
                .map(|side| size.step(node, side).map_or(Lit::FALSE, |next| self.visited(next)));
            self.because(&NEVER_BRANCHES, node);
            self.implied(&NEIGHBOURS, [right, down, left, up, self.visited(node)]);
            let across = Cell::new(node.row + 1, node.col + 1);
            if corners == Corners::Apart && size.contains(across) {
                self.because(&NEVER_TOUCHES, node);
                self.table(&WINDOW, [self.visited(node), right, down, self.visited(across)]);
            }
        }
        self.because(&Rule::SILENT, Cell::new(0, 0));
        for (a, side, b) in size.edges() {
            self.table(&BOTH, [self.edge(a, side), self.visited(a), self.visited(b)]);
        }
    }
}
