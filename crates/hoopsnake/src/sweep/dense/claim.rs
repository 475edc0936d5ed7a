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
use crate::bits::below;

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
pub(super) struct Claim<'s> {
    table: &'s Shared<'s>,
    sets: &'s [u32],
    not_sync: PhantomData<Cell<()>>,
}

impl<'t> Shared<'t> {
    /// `window` is an unbroken run of columns, or empty.
    pub(super) fn new(
        planes: [impl Iterator<Item = &'t mut [AtomicU64]>; 2],
        layouts: &'t [Layout; 2],
        window: u32,
    ) -> Self {
        let outside_sets = 1 << (layouts[Array::Open as usize].width() - window.count_ones());
        Self {
            planes: planes.map(|planes| planes.map(|plane| &*plane).collect()),
            layouts,
            left: below(window.trailing_zeros()),
            window,
            claimed: (0..outside_sets).map(|_| AtomicBool::new(false)).collect(),
        }
    }

    pub(super) fn claim<'s>(&'s self, sets: &'s [u32]) -> Claim<'s> {
        for &ends in sets {
            let index = ends & self.left | (ends & !self.left) >> self.window.count_ones();
            let taken = self.claimed[index as usize].swap(true, Relaxed);
            assert!(!taken && ends & self.window == 0, "each set of outside ends has one task");
        }
        Claim { table: self, sets, not_sync: PhantomData }
    }
}

impl Claim<'_> {
    /// Which of its sets this is.
    pub(super) fn position(&self, ends: u32) -> usize {
        self.sets.iter().position(|&set| set == ends).expect("only a claimed set is asked for")
    }

    /// One digit of each state with the claim's `nth` set outside the window, and `inside` in it.
    #[inline(always)]
    pub(super) fn slice(
        &self,
        array: Array,
        place: usize,
        nth: usize,
        inside: u32,
    ) -> &[Cell<u64>] {
        let Shared { left, window, .. } = *self.table;
        let outside = self.sets[nth];
        let ends = match array {
            Array::Open => outside | inside & window,
            // The window is one column narrower here.
            Array::Full => outside & left | (outside & !left) >> 1 | inside & window & window >> 1,
        };
        let range = self.table.layouts[array as usize].slice(ends);
        let words = &self.table.planes[array as usize][place][range];
        // SAFETY: both types are a `u64` in an `UnsafeCell`. `ends` determines `outside`, which
        // only this claim holds, and different `ends` have disjoint slices. Neither the claim nor
        // the cells are `Sync`, so no other thread can reach these words while they are borrowed.
        unsafe { &*(ptr::from_ref(words) as *const [Cell<u64>]) }
    }
}
