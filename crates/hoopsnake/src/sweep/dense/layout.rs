//! Where each state's count lies.
//!
//! A state is the set of columns where lines end, and the Dyck word that pairs those ends. Each
//! set owns one slice, with a count for every word. Slices lie in order of size and then of set,
//! so sets that differ in a few neighbouring columns are close in memory.

use std::ops::Range;

use super::dyck::catalan;
use crate::bits::below;
use crate::budget::Stopped;

/// The two arrays of states.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Array {
    /// The current node has at most one line, and its column is part of the set.
    Open,
    /// The current node has both its lines, and its column is left out of the set.
    Full,
}

/// The offsets of the slices of one array.
pub(super) struct Layout {
    /// Indexed by the set without its lowest column, which parity determines.
    offsets: Vec<usize>,
    /// The length of a slice, by its number of pairs.
    sizes: [usize; 16],
    len: usize,
    /// The ends outside the board, which no set includes.
    pub outer_ends: u32,
}

impl Layout {
    pub(super) fn new(width: u32, outer_ends: u32) -> Result<Self, Stopped> {
        let len = usize::try_from(states(width, outer_ends)).map_err(|_| Stopped::OutOfMemory)?;
        let sizes = std::array::from_fn(|pairs| catalan(pairs as u32) as usize);
        let mut next = Vec::new();
        let mut start = 0;
        for pairs in 0..=(width + outer_ends) / 2 {
            next.push(start);
            start += (sets(width, pairs, outer_ends) * catalan(pairs)) as usize;
        }
        let mut offsets = Vec::new();
        offsets.try_reserve_exact(1 << (width - 1)).map_err(|_| Stopped::OutOfMemory)?;
        for upper_columns in 0..1u32 << (width - 1) {
            let pairs = (upper_columns.count_ones() + outer_ends).div_ceil(2) as usize;
            offsets.push(next[pairs]);
            next[pairs] += sizes[pairs];
        }
        Ok(Self { offsets, sizes, len, outer_ends })
    }

    pub(super) fn bytes(width: u32) -> u64 {
        8 << (width - 1)
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    pub(super) fn width(&self) -> u32 {
        self.offsets.len().ilog2() + 1
    }

    /// Where the slice of `ends` lies. The slices of different sets never overlap.
    #[inline(always)]
    pub(super) fn slice(&self, ends: u32) -> Range<usize> {
        let all_ends = ends.count_ones() + self.outer_ends;
        assert!(all_ends.is_multiple_of(2), "line ends come in pairs");
        let start = self.offsets[ends as usize >> 1];
        start..start + self.sizes[all_ends as usize / 2]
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
    (0..u64::from(k)).fold(1, |product, i| product * (u64::from(n) - i) / (i + 1))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bits::subsets;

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
