//! Numbers the link states without gaps, which is to say by a minimal perfect hash function.
//!
//! A link state is the set of columns that hold an end, and the Dyck word that pairs those ends.
//! Each set owns one *slice* of the array, with a count for every word. Slices lie in order of
//! size and then of set, so sets that differ in a few neighbouring columns are close in memory.
//! Four columns have nine link states, in eight slices:
//!
//! ```text
//!   index      0      1      2      3      4      5      6      7    8
//!   state   │ .... │ ().. │ (.). │ .(). │ (..) │ .(.) │ ..() │ (()) ()() │
//! ```

use std::array;
use std::mem::replace;
use std::ops::Range;

use super::dyck::{MAX_ENDS, catalan};
use crate::base::bits::{below, members};
use crate::base::budget::Stopped;

/// The two arrays of link states. Within a row, the node that the next step finishes is the only
/// one on the frontier that can have two edges already, and such states are kept apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Array {
    /// The current node has at most one edge. Its column is numbered like any other.
    Open,
    /// The current node has both its edges. Its column is left out, so this array is one narrower.
    Full,
}

/// Where the slices of one array lie.
///
/// A set's rank among those of its size comes from the combinatorial number system: its `k`th
/// column `c` adds the term `binomial(c, k)`, where `k` counts from 1 and `c` from 0. So the terms
/// of any run of columns can be added up apart, given how many ends come before that run.
pub(super) struct Layout {
    pub width: u32,
    /// The ends outside the domain, which no set includes.
    pub outer_ends: u32,
    /// By the number of pairs: where the first slice starts, and each one's length.
    firsts: Vec<(usize, usize)>,
    /// For each column, its term by the number of ends before it.
    terms: Vec<[usize; MAX_ENDS]>,
    len: usize,
}

impl Layout {
    pub(super) fn new(width: u32, outer_ends: u32) -> Result<Self, Stopped> {
        let len = usize::try_from(states(width, outer_ends)).map_err(|_| Stopped::OutOfMemory)?;
        let mut start = 0;
        let first = |pairs| {
            let next = start + (sets(width, pairs, outer_ends) * catalan(pairs)) as usize;
            (replace(&mut start, next), catalan(pairs) as usize)
        };
        let firsts = (0..=(width + outer_ends) / 2).map(first).collect();
        let terms = |column| array::from_fn(|before| binomial(column, before as u32 + 1) as usize);
        Ok(Self { width, outer_ends, firsts, terms: (0..width).map(terms).collect(), len })
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// The sum of the terms of `ends`, in a set that has `before` other ends to their left.
    #[inline(always)]
    pub(super) fn rank(&self, ends: u32, before: u32) -> usize {
        let term = |(column, before): (u32, u32)| self.terms[column as usize][before as usize];
        members(ends).zip(before..).map(term).sum()
    }

    /// Where the slices of the sets with so many ends start, and the length of each.
    #[inline(always)]
    pub(super) fn first(&self, ends: u32) -> (usize, usize) {
        let all_ends = ends + self.outer_ends;
        assert!(all_ends.is_multiple_of(2), "line ends come in pairs");
        self.firsts[all_ends as usize / 2]
    }

    /// Where the slice of `ends` lies. The slices of different sets never overlap.
    pub(super) fn slice(&self, ends: u32) -> Range<usize> {
        let (first, len) = self.first(ends.count_ones());
        let start = first + self.rank(ends, 0) * len;
        start..start + len
    }
}

/// `ends` with the column `node` taken out, and the columns right of it moved one to the left.
#[inline(always)]
pub(super) fn without_column(ends: u32, node: u32) -> u32 {
    let before = below(node.trailing_zeros());
    ends & before | (ends >> 1) & !before
}

/// The number of states in which any of `free` columns, and `fixed` others, hold an end.
pub(super) fn states(free: u32, fixed: u32) -> u64 {
    (0..=free)
        .filter(|chosen| (chosen + fixed).is_multiple_of(2))
        .map(|chosen| binomial(free, chosen) * catalan((chosen + fixed) / 2))
        .sum()
}

/// The number of sets among `columns` that make so many pairs with the outer ends.
pub(super) fn sets(columns: u32, pairs: u32, outer_ends: u32) -> u64 {
    (2 * pairs).checked_sub(outer_ends).map_or(0, |chosen| binomial(columns, chosen))
}

fn binomial(n: u32, k: u32) -> u64 {
    (0..u64::from(k)).fold(1, |product, i| product * u64::from(n).saturating_sub(i) / (i + 1))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::bits::subsets;

    #[test]
    fn slices_tile_the_array() {
        for (width, outer_ends) in (1..10).flat_map(|width| [(width, 0), (width, 1)]) {
            let layout = Layout::new(width, outer_ends).unwrap();
            let mut slices: Vec<_> = subsets(below(width))
                .filter(|ends| ends.count_ones() % 2 == outer_ends)
                .map(|ends| (layout.slice(ends).start, layout.slice(ends).len()))
                .collect();
            slices.sort_unstable();
            let end = slices.iter().fold(0, |end, &(offset, len)| {
                assert_eq!(offset, end);
                offset + len
            });
            assert_eq!(end, layout.len());
        }
    }

    #[test]
    fn four_columns_are_laid_out_as_in_the_picture() {
        let layout = Layout::new(4, 0).unwrap();
        let sets = [0b0000, 0b0011, 0b0101, 0b0110, 0b1001, 0b1010, 0b1100, 0b1111];
        assert_eq!(
            sets.map(|ends| layout.slice(ends)),
            [0..1, 1..2, 2..3, 3..4, 4..5, 5..6, 6..7, 7..9]
        );
    }

    #[test]
    fn link_states_are_counted_by_the_motzkin_numbers() {
        assert_eq!([1, 2, 3, 4, 5, 6, 7].map(|width| states(width, 0)), [1, 2, 4, 9, 21, 51, 127]);
    }
}
