//! Moves counts between the table and the lanes of a buffer.
//!
//! In the table a slice is contiguous. In the buffer, the same entry of eight jobs' slices is, so
//! that the kernel's irregular indices are paid for once for all eight. The way between the two
//! is a transpose, eight entries by eight jobs at a time.
//!
//! ```text
//!   table    job a: a0 a1 a2 ...          buffer    entry 0: a0 b0 c0 ...
//!            job b: b0 b1 b2 ...   <-->             entry 1: a1 b1 c1 ...
//!            job c: c0 c1 c2 ...                    entry 2: a2 b2 c2 ...
//! ```

use std::array;
use std::cell::Cell;

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use super::claim::Claim;
use super::lanes::{LANES, Lanes};
use super::layout::Array;
use super::radix::Digits;

/// What one lane works on: one digit's place, of the states with one set of outside ends.
#[derive(Clone, Copy)]
pub(super) struct Job {
    /// Which of the claim's sets.
    pub nth: usize,
    pub place: usize,
}

/// Jobs that run side by side.
pub(super) struct Batch<'a> {
    claim: &'a Claim<'a>,
    /// Lanes from `len` on repeat the last job.
    jobs: [Job; LANES],
    len: usize,
    digits: Digits,
}

/// The jobs of a claim's first `sets`, in batches that must be run in this order: higher places
/// come first, because each takes its carries from the old digits below it.
pub(super) fn batches<'a>(
    claim: &'a Claim,
    sets: usize,
    digits: Digits,
) -> impl Iterator<Item = Batch<'a>> {
    let total = sets * digits.count;
    (0..total).step_by(LANES).map(move |first| {
        let job = |lane: usize| {
            let index = (first + lane).min(total - 1);
            Job { nth: index % sets, place: digits.count - 1 - index / sets }
        };
        Batch { claim, jobs: array::from_fn(job), len: LANES.min(total - first), digits }
    })
}

impl Batch<'_> {
    pub(super) fn jobs(&self) -> &[Job] {
        &self.jobs[..self.len]
    }

    /// Whether all its jobs are for a place that has just been added, and so hold only carries.
    pub(super) fn is_of_new_digits(&self) -> bool {
        self.jobs().iter().all(|job| job.place == self.digits.stored)
    }

    /// Reads each job's slice into its lane of `buffer`, moving the carries up one place.
    #[inline(always)]
    pub(super) fn gather<S: Simd>(&self, simd: S, array: Array, inside: u32, buffer: &mut [Lanes]) {
        let Digits { radix, stored, .. } = self.digits;
        let len = buffer.len();
        let slice = self.claim.slices(array, inside);
        let (mut own, mut below) = ([&[][..]; LANES], [&[][..]; LANES]);
        let (mut keep, mut carry) = ([0; LANES], [0; LANES]);
        for (lane, &Job { nth, place }) in self.jobs.iter().enumerate() {
            // A place that has no digit is read from one that has, and masked to zero.
            own[lane] = &slice(place.min(stored - 1), nth)[..len];
            below[lane] = &slice(place.saturating_sub(1), nth)[..len];
            keep[lane] = self.digits.bits_kept(place);
            carry[lane] = if place == 0 { 0 } else { u64::MAX };
        }
        if len < LANES {
            for (entry, to) in buffer.iter_mut().enumerate() {
                for lane in 0..LANES {
                    to.0[lane] = (own[lane][entry].get() & keep[lane])
                        + (below[lane][entry].get() >> radix.bits & carry[lane]);
                }
            }
            return;
        }
        for start in squares(len) {
            let mut rows = [u64x8::splat(simd, 0); LANES];
            for lane in 0..LANES {
                rows[lane] = (load(simd, &own[lane][start..]) & keep[lane])
                    + (load(simd, &below[lane][start..]) >> radix.bits & carry[lane]);
            }
            for (to, column) in buffer[start..][..LANES].iter_mut().zip(transpose(rows)) {
                column.store_slice(&mut to.0);
            }
        }
    }

    /// Writes each lane of `buffer` to its job's slice, and adds the bits written to `seen`.
    #[inline(always)]
    pub(super) fn scatter<S: Simd>(
        &self,
        simd: S,
        array: Array,
        inside: u32,
        buffer: &[Lanes],
        seen: &mut u64x8<S>,
    ) {
        let len = buffer.len();
        let (slice_of, mut slices) = (self.claim.slices(array, inside), [&[][..]; LANES]);
        for (slice, job) in slices.iter_mut().zip(&self.jobs) {
            *slice = &slice_of(job.place, job.nth)[..len];
        }
        if len < LANES {
            for (entry, from) in buffer.iter().enumerate() {
                *seen |= u64x8::from_slice(simd, &from.0);
                for (slice, digit) in slices.iter().zip(from.0) {
                    slice[entry].set(digit);
                }
            }
            return;
        }
        for start in squares(len) {
            let mut columns = [u64x8::splat(simd, 0); LANES];
            for (column, from) in columns.iter_mut().zip(&buffer[start..][..LANES]) {
                *column = u64x8::from_slice(simd, &from.0);
                *seen |= *column;
            }
            for (slice, row) in slices.iter().zip(transpose(columns)) {
                store(row, &slice[start..]);
            }
        }
    }
}

/// Where the squares that cover `len` entries start. The last may overlap the one before.
#[inline(always)]
fn squares(len: usize) -> impl Iterator<Item = usize> {
    (0..len.div_ceil(LANES)).map(move |square| (square * LANES).min(len - LANES))
}

#[inline(always)]
fn load<S: Simd>(simd: S, from: &[Cell<u64>]) -> u64x8<S> {
    let mut words = [0; LANES];
    for (word, from) in words.iter_mut().zip(&from[..LANES]) {
        *word = from.get();
    }
    u64x8::from_slice(simd, &words)
}

#[inline(always)]
fn store<S: Simd>(vector: u64x8<S>, to: &[Cell<u64>]) {
    for (to, &word) in to[..LANES].iter().zip(vector.as_slice()) {
        to.set(word);
    }
}

/// Three perfect shuffles transpose a square of side eight.
#[inline(always)]
fn transpose<S: Simd>(mut rows: [u64x8<S>; LANES]) -> [u64x8<S>; LANES] {
    for _ in 0..LANES.ilog2() {
        let old = rows;
        for i in 0..LANES / 2 {
            (rows[2 * i], rows[2 * i + 1]) = old[i].interleave(old[i + LANES / 2]);
        }
    }
    rows
}
