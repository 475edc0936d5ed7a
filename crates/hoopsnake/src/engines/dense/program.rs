//! A pass of the sweep, written out as straight-line code whose operands are whole slices.
//!
//! A *slice* holds the counts of all link states that have their ends in the same columns, one
//! count for each way to pair those ends. A pass changes only the columns of its *window*, and
//! leaves the ends outside it where they are. So each set of outside ends is a *job* that shares
//! no slice with any other job:
//!
//! ```text
//!                  outside   window   outside
//!   one job        | . | .  [? ? ? ?]  . | .       `|` is an end, `.` is none,
//!   another job    . | . |  [? ? ? ?]  | . .       and `?` ranges over both
//!                  left = 2            right = 1
//! ```
//!
//! A pairing does not say in which columns its ends lie, only in which order. So the two jobs above
//! do exactly the same additions. All that matters is how many ends lie on each side of the window,
//! which is the job's [`Class`], and one [`Program`] serves every job of a class.
//!
//! A job copies its slices from the table into a small buffer, runs the program's operations there,
//! and copies the results back. [`super::transitions`] says which operations a step needs,
//! [`super::compiler`] puts them in order, and [`super::kernel`] runs them.

use std::ops::Range;

use super::dyck::Dyck;
use super::layout::Array;
use crate::base::bits::below;

/// How many ends lie on each side of the window.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Class {
    pub left: u32,
    pub right: u32,
}

impl Class {
    /// The class of the job whose ends outside `window` are in the columns `outside_ends`.
    /// The `outer_ends`, which lie outside the whole domain, count as being on the left.
    pub(super) fn of(outside_ends: u32, window: u32, outer_ends: u32) -> Self {
        let left = (outside_ends & below(window.trailing_zeros())).count_ones();
        Self { left: left + outer_ends, right: outside_ends.count_ones() - left }
    }

    pub(super) fn ends(self) -> u32 {
        self.left + self.right
    }
}

/// Where a slice starts in a job's buffer.
pub(super) type Slot = usize;

/// An operation on slices.
///
/// `pairs` is the number of pairs of ends in the slices' link states, which fixes their length.
/// A `long` slice, and `both`, have one pair more than that. `gap` is the number of ends left of
/// the place where [a cup or a cap](super::dyck::Gap) acts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Op {
    /// `to = 0`
    Clear { to: Slot, pairs: u32 },
    /// `to += from`
    Add { to: Slot, from: Slot, pairs: u32 },
    /// `to += from[0] + from[1]`
    AddTwo { to: Slot, from: [Slot; 2], pairs: u32 },
    /// `long += cup(short)`
    AddCupped { long: Slot, short: Slot, pairs: u32, gap: u32 },
    /// `short = cap(long)`
    SetCapped { short: Slot, long: Slot, pairs: u32, gap: u32 },
    /// `(empty, full, both) = (empty + full, cap(both), both + cup(empty))`
    ///
    /// This is the whole even case of a step that forbids nothing, in one loop over its slices.
    EvenStep { empty: Slot, full: Slot, both: Slot, pairs: u32, gap: u32 },
    /// Adds the one count in `slot`, which is of loops that have just closed, to the result.
    Close { slot: Slot },
}

/// Where a slice of the table lies in the buffer, when a program begins or when it ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Placement {
    pub array: Array,
    pub pairs: u32,
    /// The ends inside the window, as the array numbers its columns.
    pub ends: u32,
    pub slot: Slot,
}

impl Placement {
    pub(super) fn slots(&self, dyck: &Dyck) -> Range<Slot> {
        self.slot..self.slot + dyck.count(self.pairs)
    }
}

/// What every job of one class does in one pass.
#[derive(Default)]
pub(super) struct Program {
    pub inputs: Vec<Placement>,
    pub ops: Vec<Op>,
    pub outputs: Vec<Placement>,
    /// How many counts the buffer must hold.
    pub buffer_len: usize,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn jobs_with_as_many_ends_on_each_side_are_of_one_class() {
        // The lowest bit is the leftmost column, so these are the jobs of the picture above.
        let window = 0b000_1111_0000;
        assert_eq!(Class::of(0b010_0000_0101, window, 0), Class { left: 2, right: 1 });
        assert_eq!(Class::of(0b001_0000_1010, window, 0), Class { left: 2, right: 1 });
        assert_eq!(Class::of(0b001_0000_1010, window, 1), Class { left: 3, right: 1 });
    }
}
