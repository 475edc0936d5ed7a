//! Lets threads read and write interleaved slices of one table.
//!
//! This is the library's only `unsafe` code. Atomics would be safe, but cannot be moved a vector
//! at a time, and a large count takes half as long again with them.
//!
//! **Invariant:** each word of a [`Shared`] table is reached through at most one [`Claim`], and a
//! claim is used by one thread at a time.

#![allow(unsafe_code)]

use std::cell::Cell;
use std::marker::PhantomData;
use std::ptr;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::layout::{Array, Layout};
use crate::base::bits::below;

/// A table on loan to the threads that work on one window.
pub(super) struct Shared<'t> {
    planes: [Vec<&'t [AtomicU64]>; 2],
    layouts: &'t [Layout; 2],
    /// The columns left of the window, and those in it.
    left: u32,
    window: u32,
    /// For each set of ends outside the window, whether it has been claimed.
    claimed: Vec<AtomicBool>,
}

/// Sole access to the states whose ends outside the window are one of some sets.
/// Those have equally many ends on each side of it.
pub(super) struct Claim<'s> {
    table: &'s Shared<'s>,
    sets: &'s [u32],
    /// How many ends each set has left of the window, and in all.
    left_ends: u32,
    ends: u32,
    /// For each array, number of ends inside the window, and set: its share of a slice's rank.
    ranks: [Vec<usize>; 2],
    not_sync: PhantomData<Cell<()>>,
}

impl<'t> Shared<'t> {
    /// `window` is an unbroken run of columns, or empty.
    pub(super) fn new(
        planes: [impl Iterator<Item = &'t mut [AtomicU64]>; 2],
        layouts: &'t [Layout; 2],
        window: u32,
    ) -> Self {
        let outside_sets = 1 << (layouts[Array::Open as usize].width - window.count_ones());
        Self {
            planes: planes.map(|planes| planes.map(|plane| &*plane).collect()),
            layouts,
            left: below(window.trailing_zeros()),
            window,
            claimed: (0..outside_sets).map(|_| AtomicBool::new(false)).collect(),
        }
    }

    pub(super) fn claim<'s>(&'s self, sets: &'s [u32]) -> Claim<'s> {
        let (left, window) = (self.left, self.window);
        let class = |ends: u32| ((ends & left).count_ones(), ends.count_ones());
        for &ends in sets {
            let index = ends & left | (ends & !left) >> window.count_ones();
            let taken = self.claimed[index as usize].swap(true, Relaxed);
            assert!(!taken && ends & window == 0, "each set of outside ends has one task");
            assert_eq!(class(ends), class(sets[0]));
        }
        let (left_ends, ends) = class(sets[0]);
        let ranks = [Array::Open, Array::Full].map(|array| {
            // The window is one column narrower in the full array.
            let (layout, shift) = (&self.layouts[array as usize], array as u32);
            let rank = |inside, set: u32| {
                layout.rank(set & left, 0) + layout.rank((set & !left) >> shift, left_ends + inside)
            };
            let insides = 0..window.count_ones() + 1 - shift;
            insides.flat_map(|inside| sets.iter().map(move |&set| rank(inside, set))).collect()
        });
        Claim { table: self, sets, left_ends, ends, ranks, not_sync: PhantomData }
    }
}

impl Claim<'_> {
    /// Which of its sets this is.
    pub(super) fn position(&self, ends: u32) -> usize {
        self.sets.iter().position(|&set| set == ends).expect("only a claimed set is asked for")
    }

    /// The slices with these ends `inside` the window, by their digits' place and by which of the
    /// claim's sets they have outside it.
    #[inline(always)]
    pub(super) fn slices<'c>(
        &'c self,
        array: Array,
        inside: u32,
    ) -> impl Fn(usize, usize) -> &'c [Cell<u64>] {
        let Shared { window, planes, layouts, .. } = self.table;
        let inside = inside & window & window >> array as u32;
        let (planes, layout) = (&planes[array as usize][..], &layouts[array as usize]);
        let (first, len) = layout.first(self.ends + inside.count_ones());
        let start = first + layout.rank(inside, self.left_ends) * len;
        let sets = self.sets.len();
        let ranks = &self.ranks[array as usize][inside.count_ones() as usize * sets..][..sets];
        move |place, nth| {
            let words = &planes[place][start + ranks[nth] * len..][..len];
            // SAFETY: both types are a `u64` in an `UnsafeCell`. The three ranks add up to that of
            // the whole set of ends, whose outside only this claim holds, and different sets have
            // disjoint slices. Neither the claim nor the cells are `Sync`, so no other thread can
            // reach these words while they are borrowed.
            unsafe { &*(ptr::from_ref(words) as *const [Cell<u64>]) }
        }
    }
}
