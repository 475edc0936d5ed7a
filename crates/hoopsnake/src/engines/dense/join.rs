//! Meets in the middle: counts the loops that cross from the top half into the bottom half.
//!
//! Such a loop is a link state of the top half and one of the bottom half that have their ends in
//! the same columns, and whose pairings close into one loop. So each set of ends on the cut adds
//! `top · G · bottom`, where `top` and `bottom` are its two slices of counts, and `G` is the
//! [meander matrix](super::meander).
//!
//! Where the [cut bends](super::halves) at a node, each half has two of that node's four edges.
//! If no end lies there, the node is either off the line, or full in one of the two halves.

use std::cell::Cell;

use fearless_simd::{Simd, dispatch};
use num_bigint::BigUint;

use super::batch::{Batch, batches};
use super::claim::{Claim, Shared};
use super::dyck::mirrored;
use super::forecast::{join_cost, threads_worth};
use super::halves::Halves;
use super::lanes::{DigitAdder, LANES, Lanes};
use super::layout::{Array, without_column};
use super::meander::Meander;
use super::pages::Pages;
use super::radix::{DigitSums, Digits};
use super::sweeper::{Precision, Sweeper};
use super::table::Table;
use crate::base::bits::{mirror, subsets};
use crate::base::budget::Stopped;
use crate::base::workers::share;

/// One thread's buffer, and the two halves of its 128-bit products.
struct Worker<'a> {
    buffer: &'a mut Pages,
    low: DigitSums,
    high: DigitSums,
}

struct Join<'a> {
    sweeper: &'a Sweeper<'a>,
    halves: &'a Halves,
    meander: Meander,
    top: Option<Shared<'a>>,
    top_digits: usize,
    bottom: Shared<'a>,
    /// The planes of the full array, where the cut bends.
    full: Vec<&'a [u64]>,
    bottom_digits: Digits,
}

/// The number of loops that have this many `pairs` of ends on the cut. If there is no `top`,
/// `bottom` is the table of both halves.
pub(super) fn crossing_loops(
    sweeper: &Sweeper,
    halves: &Halves,
    pairs: u32,
    top: Option<&mut Table>,
    bottom: &mut Table,
    buffers: &mut [Pages],
) -> Result<BigUint, Stopped> {
    let Sweeper { radix, ref layouts, ref dyck, .. } = *sweeper;
    let outer_ends = halves.domain.outer_ends();
    // A line can cross the cut only where it can end in both tables. Beside a dead end the two
    // differ, and the other table's slice holds leftovers of an earlier row.
    let live = bottom.live & halves.facing(top.as_deref().unwrap_or(bottom).live);
    let image = |word| if halves.is_turned { mirrored(word, 2 * pairs, outer_ends) } else { word };
    let top_digits = top.as_deref().unwrap_or(bottom).digits();
    let bottom_digits = sweeper.digits(bottom, |_| Meander::growth(halves.pairs_on_cut()));
    let (bottom, full) = bottom.share_for_join(layouts);
    let join = Join {
        sweeper,
        halves,
        meander: Meander::compile(pairs, dyck, &image),
        top: top.map(|top| top.share_for_join(layouts).0),
        top_digits,
        bottom,
        full,
        bottom_digits,
    };
    let representatives = subsets(live)
        .filter(|&ends| ends.count_ones() + outer_ends == 2 * pairs && join.weight(ends) > 0);
    let (with_bend, plain): (Vec<_>, Vec<_>) =
        representatives.partition(|&ends| join.empty_bend(ends).is_some());
    // A set with no end at the bend does not stand for its mirror image. Each of the two reads the
    // other's slice, so they go in one task.
    let with_images = |sets: &[u32]| {
        let images =
            sets.iter().map(|&ends| halves.facing(ends)).filter(|image| !sets.contains(image));
        Vec::from_iter(sets.iter().copied().chain(images))
    };
    let tasks =
        plain.chunks(LANES).map(Vec::from).chain(with_bend.chunks(LANES / 2).map(with_images));
    let tasks = Vec::from_iter(tasks);
    let mut workers: Vec<_> = buffers
        .iter_mut()
        .map(|buffer| Worker { buffer, low: DigitSums::default(), high: DigitSums::default() })
        .collect();
    let job_cost = join_cost(pairs, join.top_digits);
    let cost = job_cost * (tasks.len() * LANES * join.bottom_digits.count) as f64;
    share(threads_worth(cost, &mut workers), &tasks, |worker, sets| {
        join.run(sets, job_cost, worker)
    })?;
    Ok(workers.iter().map(|w| w.low.total(radix) + (w.high.total(radix) << u64::BITS)).sum())
}

impl Join<'_> {
    /// How many times a set of ends counts. On a symmetric domain, the lesser of a set and its
    /// mirror image counts twice, and the greater not at all.
    fn weight(&self, ends: u32) -> u128 {
        let image = mirror(ends, self.halves.domain.width);
        if self.halves.has_mirror {
            u128::from(ends <= image) + u128::from(ends < image)
        } else {
            1
        }
    }

    /// The node at which the cut bends, unless one of `ends` is there.
    fn empty_bend(&self, ends: u32) -> Option<u32> {
        self.halves.bend().filter(|bend| ends & bend == 0)
    }

    fn run(&self, sets: &[u32], job_cost: f64, worker: &mut Worker) -> Result<(), Stopped> {
        let facing: Vec<_> = sets.iter().map(|&ends| self.halves.facing(ends)).collect();
        // Where one table serves for both halves, one claim does too.
        let more = facing.iter().filter(|ends| self.top.is_none() && !sets.contains(ends));
        let claimed: Vec<_> = sets.iter().chain(more).copied().collect();
        let bottom = self.bottom.claim(&claimed);
        let top = self.top.as_ref().map(|top| top.claim(&facing));
        let top = top.as_ref().unwrap_or(&bottom);
        for batch in batches(&bottom, sets.len(), self.bottom_digits) {
            dispatch!(self.sweeper.level, simd => self.run_batch(simd, &facing, top, &batch, worker))?;
            self.sweeper.meter.advance(job_cost * batch.jobs().len() as f64)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn run_batch<S: Simd>(
        &self,
        simd: S,
        facing: &[u32],
        top: &Claim,
        bottom: &Batch,
        worker: &mut Worker,
    ) -> Result<(), Stopped> {
        let meander = &self.meander;
        let buffer = worker.buffer.scratch::<Lanes>(meander.buffer_len)?;
        bottom.gather(simd, Array::Open, 0, &mut buffer[..meander.words]);
        let closing = match self.sweeper.precision {
            Precision::Exact(_) => meander.run(DigitAdder, buffer),
            Precision::Residues(modulus) => meander.run(modulus, buffer),
        };
        let open = top.slices(Array::Open, 0);
        for (lane, job) in (0..LANES).zip(bottom.jobs()) {
            let ends = facing[job.nth];
            let mut add = |place, (low, high), weight: u128| {
                worker.low.add(place + job.place, low * weight);
                worker.high.add(place + job.place, high * weight);
            };
            let mut weight = self.weight(self.halves.facing(ends));
            if let Some(bend) = self.empty_bend(ends) {
                // As many lines have both that node's edges in the bottom half as in the top.
                let slice =
                    self.sweeper.layouts[Array::Full as usize].slice(without_column(ends, bend));
                for (place, plane) in self.full.iter().enumerate() {
                    add(place, dot(plane[slice.clone()].iter().copied(), closing, lane), 2);
                }
                weight = u128::from(!self.halves.domain.hamiltonian);
            }
            let nth = top.position(ends);
            for place in 0..self.top_digits {
                add(place, dot(open(place, nth).iter().map(Cell::get), closing, lane), weight);
            }
        }
        Ok(())
    }
}

/// The sums of the low and of the high halves of the products.
#[inline(always)]
fn dot(top: impl Iterator<Item = u64>, bottom: &[Lanes], lane: usize) -> (u128, u128) {
    top.zip(bottom).fold((0, 0), |(low, high), (top, bottom)| {
        let product = u128::from(top) * u128::from(bottom.0[lane]);
        (low + u128::from(product as u64), high + (product >> u64::BITS))
    })
}
