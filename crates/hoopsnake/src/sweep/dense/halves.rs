//! How a board is cut in two.

use super::board::Board;
use super::schedule::{Pass, passes};

/// A board, cut between its middle rows. The bottom half has the odd row, if there is one.
#[derive(Clone, Debug)]
pub(super) struct Halves {
    pub board: Board,
    pub bottom: Bottom,
    /// The board is the same after half a turn, but not upside down. So the table that the top
    /// half lends to the bottom is its mirror image.
    pub is_turned: bool,
    /// Each set of ends on the cut has as many lines as its mirror image.
    pub has_mirror: bool,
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
    /// There is no cut: the top table goes all the way down.
    None,
}

impl Halves {
    pub(super) fn new(board: Board, windows: u32, keeps_one_table: bool) -> Self {
        let upside_down = board.upside_down();
        let is_turned = upside_down != board && upside_down.mirrored() == board;
        let bottom = match (is_turned || upside_down == board, board.rows.len() % 2) {
            (true, 0) => Bottom::Same,
            _ if keeps_one_table => Bottom::None,
            (true, _) => Bottom::OneRowMore,
            (false, _) => Bottom::Different(upside_down),
        };
        let has_mirror = board.mirrored() == board || is_turned && matches!(bottom, Bottom::Same);
        Self { board, bottom, is_turned, has_mirror, windows }
    }

    fn top_rows(&self) -> usize {
        self.board.rows.len() / if matches!(self.bottom, Bottom::None) { 1 } else { 2 }
    }

    /// The columns where the line can cross the cut.
    pub(super) fn cut(&self) -> u32 {
        self.board.links_into(self.top_rows())
    }

    /// The most pairs of ends that the join meets.
    pub(super) fn pairs_on_cut(&self) -> u32 {
        match self.bottom {
            Bottom::None => 0,
            _ => (self.cut().count_ones() + self.board.outer_ends()) / 2,
        }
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
