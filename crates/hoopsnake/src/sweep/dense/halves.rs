//! How a board is cut in two.

use super::board::Board;
use super::schedule::{Pass, passes};

/// A board, cut between its middle rows. An odd row is shared, or the bottom half has it.
#[derive(Clone, Debug)]
pub(super) struct Halves {
    pub board: Board,
    pub bottom: Bottom,
    /// The table that the top half lends to the bottom is its mirror image.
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
    /// It is the top half's, after half a turn: the cut bends at the centre node, and each half
    /// has two of that node's edges.
    AtCentre,
    /// It is the top half's, one row further on.
    OneRowMore,
    /// It is swept afresh, down this board that is turned over.
    Different(Board),
    /// There is no cut: the top table goes all the way down.
    None,
}

impl Halves {
    pub(super) fn new(board: Board, windows: u32, keeps_one_table: bool, may_bend: bool) -> Self {
        let upside_down = board.upside_down();
        let can_turn = upside_down.mirrored() == board;
        if may_bend && can_turn && board.centre().is_some() {
            let (bottom, is_turned, has_mirror) = (Bottom::AtCentre, true, true);
            return Self { board, bottom, is_turned, has_mirror, windows };
        }
        let is_turned = can_turn && upside_down != board;
        let bottom = match (is_turned || upside_down == board, board.rows.len() % 2) {
            (true, 0) => Bottom::Same,
            _ if keeps_one_table => Bottom::None,
            (true, _) => Bottom::OneRowMore,
            (false, _) => Bottom::Different(upside_down),
        };
        let has_mirror = board.mirrored() == board || is_turned && matches!(bottom, Bottom::Same);
        Self { board, bottom, is_turned, has_mirror, windows }
    }

    /// The column of the node at which the cut bends, as a bit.
    pub(super) fn bend(&self) -> Option<u32> {
        self.board.centre().filter(|_| matches!(self.bottom, Bottom::AtCentre))
    }

    /// Those that the top half has whole.
    fn top_rows(&self) -> usize {
        self.board.rows.len() / if matches!(self.bottom, Bottom::None) { 1 } else { 2 }
    }

    /// At most how many times the line can cross the cut.
    pub(super) fn cut(&self) -> u32 {
        let links = |row| self.board.links_into(self.top_rows() + row);
        match self.bend() {
            None => links(0).count_ones(),
            Some(bend) => {
                let sides = [bend - 1, !(2 * bend - 1)].map(|side| (links(0) & side).count_ones());
                2 * sides[0].max(sides[1]) + 1
            }
        }
    }

    /// The most pairs of ends that the join meets.
    pub(super) fn pairs_on_cut(&self) -> u32 {
        match self.bottom {
            Bottom::None => 0,
            _ => (self.cut() + self.board.outer_ends()) / 2,
        }
    }

    pub(super) fn top_passes(&self) -> impl Iterator<Item = Pass> {
        let rows = self.top_rows() + usize::from(self.bend().is_some());
        passes(&self.board, 0..rows, self.bend(), self.windows)
    }

    /// The passes that the bottom half does not share with the top.
    pub(super) fn bottom_passes(&self) -> impl Iterator<Item = Pass> {
        let bottom_rows = self.board.rows.len() - self.top_rows();
        match &self.bottom {
            Bottom::Different(turned) => passes(turned, 0..bottom_rows, None, self.windows),
            Bottom::AtCentre => passes(&self.board, 0..0, None, self.windows),
            _ => passes(&self.board, self.top_rows()..bottom_rows, None, self.windows),
        }
    }
}
