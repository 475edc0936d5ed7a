//! Checks that marks form the line that their genre asks for, whatever its clues say.

use super::{Answer, Board, Faults, Passage};
use crate::base::grid::{Cell, Grid, Side, Size, Spot, pieces};
use crate::model::Line;

impl Board {
    /// Whether the line must go straight through `cell`, where it may cross itself.
    pub(super) fn is_straight_at(&self, cell: Cell) -> bool {
        self.passage(cell) == Passage::Straight
    }
}

impl Answer<'_> {
    /// A line that is shaded is checked by a rule of its genre.
    pub(super) fn check_line(&self, faults: &mut Faults) {
        let (board, nodes) = (self.board, self.size());
        if board.genre.hides_its_line() {
            return;
        }
        // Where the line may cross itself, its upright way through a node gets a column of its own.
        let has_crossings = board.genre.has_crossings();
        let is_crossed =
            |node| board.is_straight_at(node) || self.degree(node) > 2 && board.is_junction(node);
        let shift = usize::from(has_crossings);
        let way = |node: Cell, side: Side| {
            let is_apart = has_crossings && !side.is_horizontal() && is_crossed(node);
            Cell::new(node.row, node.col << shift | usize::from(is_apart))
        };
        let node_of = |way: Cell| Cell::new(way.row, way.col >> shift);
        let linked = |own: Cell| {
            let (node, ways) = (node_of(own), self.ways(node_of(own)));
            let is_own = move |&side: &Side| ways >> side as u32 & 1 == 1 && way(node, side) == own;
            let sides = Side::ALL.into_iter().filter(is_own);
            sides.filter_map(move |side| Some(way(node.neighbour(side)?, side)))
        };
        let size = Size::new(nodes.rows, nodes.cols << shift);
        let degrees = Grid::from_fn(size, |way| match has_crossings {
            true => linked(way).count(),
            false => self.degree(way),
        });
        let mut ends = Grid::filled(size, 0u8);
        for (spot, _) in board.with_passage(Passage::End) {
            let side = if let Spot::Edge(_, side) = spot { side } else { Side::Right };
            ends[way(spot.nearest_cell(), side)] += 1;
        }

        let line = board.genre.0.line;
        let has_free_ends = board.genre.has_free_ends();
        for (own, degree) in degrees.iter() {
            let node = node_of(own);
            match (degree, ends[own]) {
                (0 | 2, 0) | (1, 1) => {}
                (0, _) => faults.unfinished(node, "a line must end here"),
                (1, 0) if has_free_ends => {}
                (1, 0) if is_crossed(node) => {
                    faults.unfinished(node, "the line must go straight on here");
                }
                (1, 0) => faults.unfinished(node, "the line has a loose end"),
                (4, _) => faults.broken(node, "the line crosses itself"),
                (3, _) => faults.broken(node, "the line branches"),
                _ => faults.broken(node, "the line must end here, but goes on"),
            }
        }
        let is_loop = line.is_closed();
        let pieces = pieces(&degrees.map(|&degree| degree > 0), linked);
        if pieces.is_empty() {
            faults.unfinished(None, if is_loop { "there is no loop" } else { "there is no line" });
        }
        match pieces.iter().find(|piece| piece.iter().all(|&way| degrees[way] == 2)) {
            Some(ring) if !is_loop => {
                faults.broken(node_of(ring[0]), "this line closes into a loop")
            }
            Some(ring) if pieces.len() > 1 && line == Line::Loop => {
                let why = "this loop is closed, but there are lines outside it";
                // Two more edges would make a crossing of a turn, and so open the loop.
                let can_open =
                    |&way: &Cell| board.is_junction(node_of(way)) && self.turns_at(node_of(way));
                match ring.iter().any(can_open) {
                    true => faults.unfinished(node_of(ring[0]), why),
                    false => faults.broken(node_of(ring[0]), why),
                }
            }
            _ => {}
        }
    }
}
