//! Where each state's count lies.
//!
//! A state is the set of columns where lines end, and the Dyck word that pairs those ends. Each
//! set owns one slice, with a count for every word. Slices lie in order of size and then of set,
//! so sets that differ in a few neighbouring columns are close in memory.

use std::array;
use std::mem::replace;
use std::ops::Range;

use super::dyck::catalan;
use crate::base::bits::{below, members};
use crate::base::budget::Stopped;

/// The two arrays of states.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Array {
    /// The current node has at most one line, and its column is part of the set.
    Open,
    /// The current node has both its lines, and its column is left out of the set.
    Full,
}

/// Where the slices of one array lie.
///
/// A set's place among those of its size is a sum with a term for each member. So the terms of any
/// run of columns can be added up apart, given how many ends come before it.
pub(super) struct Layout {
    pub width: u32,
    /// The ends outside the board, which no set includes.
    pub outer_ends: u32,
    /// By the number of pairs: where the first slice starts, and each one's length.
    firsts: Vec<(usize, usize)>,
    /// For each column, its term by the number of ends before it.
    terms: Vec<[usize; 32]>,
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

    /// The sum of the terms of `ends`, in a set that has so many `before` them.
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

/// `ends` with the column `node` taken out, and the columns beyond it moved up.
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
}
