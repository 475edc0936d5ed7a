//! How a board is cut in two.

use super::board::Board;
use super::schedule::{Pass, passes};

/// A board, cut between its middle rows. The bottom half has the odd row, if there is one.
#[derive(Clone, Debug)]
pub(super) struct Halves {
    pub board: Board,
    pub bottom: Bottom,
    /// How many windows each row is swept in.
    pub windows: u32,
}

/// Where the bottom half's table comes from.
#[derive(Clone, Debug)]
pub(super) enum Bottom {
    /// It is the top half's.
    Same,
    /// It is the top half's, one row further on.
    OneRowMore,
    /// It is swept afresh, down this board that is turned over.
    Different(Board),
}

impl Halves {
    pub(super) fn new(board: Board, windows: u32) -> Self {
        let bottom = match (board.is_same_upside_down(), board.rows.len() % 2) {
            (true, 0) => Bottom::Same,
            (true, _) => Bottom::OneRowMore,
            (false, _) => Bottom::Different(board.upside_down()),
        };
        Self { board, bottom, windows }
    }

    fn top_rows(&self) -> usize {
        self.board.rows.len() / 2
    }

    /// The columns where a loop can cross the cut.
    pub(super) fn cut(&self) -> u32 {
        self.board.links_down(self.top_rows() - 1)
    }

    pub(super) fn top_passes(&self) -> impl Iterator<Item = Pass> {
        passes(&self.board, 0..self.top_rows(), self.windows)
    }

    /// The passes that the bottom half does not share with the top.
    pub(super) fn bottom_passes(&self) -> impl Iterator<Item = Pass> {
        let bottom_rows = self.board.rows.len() - self.top_rows();
        match &self.bottom {
            Bottom::Different(turned) => passes(turned, 0..bottom_rows, self.windows),
            _ => passes(&self.board, self.top_rows()..bottom_rows, self.windows),
        }
    }
}
