//! A stable sort whose code is shared by all types.
//!
//! The standard library's sort is compiled anew for each call, at some ten kilobytes each, and the
//! workbench's users would have to download them all.

use std::cmp::Ordering;
use std::collections::BTreeSet;

pub(crate) trait SortByRank<T> {
    /// Puts the lowest rank first, and keeps the order of those that have the same.
    fn sort_by_rank<R: Into<u64>>(&mut self, rank: impl FnMut(&T) -> R);

    /// The same for a key that is no number. It is slower, and so for lists that are short or rare.
    fn sort_slowly_by<K: Ord>(&mut self, key: impl Fn(&T) -> K);

    fn sort_slowly(&mut self)
    where
        T: Ord + Clone,
    {
        self.sort_slowly_by(T::clone);
    }
}

impl<T> SortByRank<T> for [T] {
    fn sort_by_rank<R: Into<u64>>(&mut self, rank: impl FnMut(&T) -> R) {
        let ranked = self.iter().map(rank).map(Into::into).zip(0..).collect();
        for (at, (_, from)) in swaps(ranked).into_iter().enumerate() {
            self.swap(at, from);
        }
    }

    fn sort_slowly_by<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        let mut ranks = ranks(self.len(), &|a, b| key(&self[a]).cmp(&key(&self[b]))).into_iter();
        self.sort_by_rank(|_| ranks.next().unwrap_or(0));
    }
}

/// The place of each of so many items in the order that `compare` gives them.
#[inline(never)]
fn ranks(len: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<u64> {
    let (mut order, mut ranks) = (Vec::from_iter(0..len), vec![0; len]);
    order.sort_unstable_by(|&a, &b| compare(a, b).then(a.cmp(&b)));
    order.into_iter().zip(0..).for_each(|(index, rank)| ranks[index] = rank);
    ranks
}

/// [`BTreeSet::from_iter`] would bring a sort of its own.
pub(crate) fn ordered_set<T: Ord>(items: impl IntoIterator<Item = T>) -> BTreeSet<T> {
    let mut set = BTreeSet::new();
    set.extend(items);
    set
}

/// For each place in turn, the one whose item has to be swapped into it.
#[inline(never)]
fn swaps(mut ranked: Vec<(u64, usize)>) -> Vec<(u64, usize)> {
    ranked.sort_unstable();
    for at in 0..ranked.len() {
        // An item that stood at an earlier place has been swapped away from there.
        while ranked[at].1 < at {
            ranked[at].1 = ranked[ranked[at].1].1;
        }
    }
    ranked
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn it_gives_the_order_of_the_standard_sort() {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        for len in 0..200 {
            let mut items = Vec::from_iter((0..len).map(|nth| (random.random_range(0..20u8), nth)));
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0);
            let mut slowly = items.clone();
            slowly.sort_slowly_by(|item| item.0);
            items.sort_by_rank(|item| item.0);
            assert_eq!([&items, &slowly], [&expected; 2]);
        }
    }
}
