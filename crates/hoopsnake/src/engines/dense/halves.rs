//! How a board is cut in two.

use super::board::Board;
use super::schedule::{Pass, passes};
use crate::base::bits::mirror;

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

impl Bottom {
    /// Whether the top half's table has to wait in memory while another is swept.
    pub(super) fn needs_two_tables(&self) -> bool {
        matches!(self, Self::OneRowMore | Self::Different(_))
    }
}

impl Halves {
    /// The best of [`Self::all`] that meets the conditions.
    pub(super) fn new(board: Board, windows: u32, keeps_one_table: bool, may_bend: bool) -> Self {
        let is_allowed = |halves: &Self| {
            !(keeps_one_table && halves.bottom.needs_two_tables())
                && (may_bend || halves.bend().is_none())
        };
        Self::all(&board, windows).find(is_allowed).expect("a board can always be left uncut")
    }

    /// Every cut that the board's symmetry allows, the one with the least work first.
    pub(super) fn all(board: &Board, windows: u32) -> impl Iterator<Item = Self> {
        let upside_down = board.upside_down();
        let (can_flip, can_turn) = (upside_down == *board, upside_down.mirrored() == *board);
        let can_mirror = board.mirrored() == *board;
        let is_even = board.rows.len().is_multiple_of(2);
        let lent = || if is_even { Bottom::Same } else { Bottom::OneRowMore };
        // Whether the cut is possible, where its bottom comes from, `is_turned`, and `has_mirror`.
        let cuts = [
            (can_turn && board.centre().is_some(), Bottom::AtCentre, true, true),
            (can_flip, lent(), false, can_mirror),
            (can_turn, lent(), true, can_mirror || is_even),
            (true, Bottom::Different(upside_down), false, can_mirror),
            (true, Bottom::None, false, false),
        ];
        cuts.into_iter().filter(|cut| cut.0).map(move |(_, bottom, is_turned, has_mirror)| Self {
            board: board.clone(),
            bottom,
            is_turned,
            has_mirror,
            windows,
        })
    }

    /// The set of ends in one half's table that meets these `ends` of the other's.
    pub(super) fn facing(&self, ends: u32) -> u32 {
        if self.is_turned { mirror(ends, self.board.width) } else { ends }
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
        passes(&self.board, 0..rows, self.bend(), self.board.start, self.windows)
    }

    /// The passes that the bottom half does not share with the top.
    pub(super) fn bottom_passes(&self) -> impl Iterator<Item = Pass> {
        let bottom_rows = self.board.rows.len() - self.top_rows();
        let (board, rows, live) = match &self.bottom {
            Bottom::Different(turned) => (turned, 0..bottom_rows, turned.start),
            Bottom::OneRowMore => {
                let live =
                    self.top_passes().last().map_or(self.board.start, |pass| pass.after.live);
                (&self.board, self.top_rows()..bottom_rows, live)
            }
            Bottom::Same | Bottom::AtCentre | Bottom::None => (&self.board, 0..0, 0),
        };
        passes(board, rows, None, live, self.windows)
    }
}
