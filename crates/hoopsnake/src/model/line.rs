//! What every model says without being told: how the line meets a node, and what it encloses.

use std::sync::LazyLock;

use super::{Focus, Line, Lit, Model, Role, Rule, Table, Tabled, Technique};
use crate::grid::Cell;

fn degree(edges: [bool; 4]) -> usize {
    edges.iter().filter(|&&edge| edge).count()
}

pub(crate) static ON_LOOP: LazyLock<Table> = LazyLock::new(|| {
    Table::new(|[a, b, c, d, visited]| degree([a, b, c, d]) == 2 * usize::from(visited))
});
pub(crate) static ON_PATH: LazyLock<Table> = LazyLock::new(|| {
    Table::new(|[a, b, c, d, visited]| {
        matches!((degree([a, b, c, d]), visited), (0, false) | (1 | 2, true))
    })
});
pub(crate) static PATH_END: LazyLock<Table> = LazyLock::new(|| {
    Table::new(|[a, b, c, d, end]| degree([a, b, c, d]) <= 2 && end == (degree([a, b, c, d]) == 1))
});
static BORDER: LazyLock<Table> = LazyLock::new(|| Table::new(|[edge, a, b]| edge == (a != b)));

pub(crate) static LOOP_AT_NODE: Rule =
    Rule::new("The loop cannot branch or stop at {at}", Focus::Node);
static PATH_AT_NODE: Rule = Rule::new(
    "The snake goes on from {at} to two neighbours, or to one where it ends",
    Focus::Marks,
);
static NOT_EMPTY: Rule = Rule::new("There must be a loop", Focus::Statement);
pub(crate) static TWO_ENDS: Rule = Rule::new("The snake has two ends", Focus::Marks);
static INSIDE: Rule = Rule::new(
    "All beyond the rim is outside the loop, and only crossing the loop changes sides",
    Focus::Marks,
)
.by(Technique::InsideOutside);

impl Model {
    /// The lattice's variables that stand for nothing on the board, and so are false.
    pub(crate) fn off_the_board(&self) -> impl Iterator<Item = Lit> {
        let (lattice, is_loop) = (self.lattice, self.line == Line::Loop);
        let (rows, cols) = (lattice.size.rows, lattice.size.cols);
        let at = move |row, col, role| lattice.lit(lattice.node(Cell::new(row, col)), role);
        let dummies = (0..lattice.lit(lattice.nodes().start, Role::Right).var()).map(Lit::of);
        let past_last_col = (0..rows).map(move |row| at(row, cols - 1, Role::Right));
        let past_last_row = (0..cols).map(move |col| at(rows - 1, col, Role::Down));
        let rim = (0..rows - 1)
            .map(move |row| (row, cols - 1))
            .chain((0..cols).map(move |col| (rows - 1, col)));
        let squares = rim.filter(move |_| is_loop).map(move |(row, col)| at(row, col, Role::Extra));
        dummies.chain(past_last_col).chain(past_last_row).chain(squares)
    }

    /// What [`Self::inside`] means: the loop is the border between inside and outside.
    pub(crate) fn borders(&self) -> impl Iterator<Item = Tabled> + use<> {
        let (lattice, table) = (self.lattice, &*BORDER);
        let edges = lattice.nodes().flat_map(|node| [(node, Role::Right), (node, Role::Down)]);
        edges.filter_map(move |(node, edge)| {
            let [a, b] = lattice.squares_beside(node, edge).map(|at| lattice.lit(at, Role::Extra));
            let lits = Table::pad([lattice.lit(node, edge), a, b]);
            (a != b).then_some(Tabled { table, lits, is_implied: false })
        })
    }

    /// Adds all that as constraints with origins, for an engine that has to explain itself.
    pub(crate) fn spell_out_the_line(&mut self) {
        let (size, first) = (self.lattice.size, Cell::new(0, 0));
        for node in size.cells() {
            let ([right, down, left, up], visited) = (self.edges(node), self.visited(node));
            if self.line == Line::Loop {
                self.because(&LOOP_AT_NODE, node);
                self.table(&ON_LOOP, [right, down, left, up, visited]);
            } else {
                self.because(&PATH_AT_NODE, node);
                self.table(&ON_PATH, [right, down, left, up, visited]);
                self.table(&PATH_END, [right, down, left, up, self.end(node)]);
            }
        }
        if self.line == Line::Loop {
            self.because(&NOT_EMPTY, first);
            self.any(Vec::from_iter(size.cells().map(|node| self.visited(node))));
            self.because(&INSIDE, first);
            self.tables.extend(self.borders());
        } else {
            self.because(&TWO_ENDS, first);
            self.count(Vec::from_iter(size.cells().map(|node| self.end(node))), 2..=2);
        }
    }
}
