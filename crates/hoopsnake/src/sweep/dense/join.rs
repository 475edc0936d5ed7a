//! Meets in the middle: counts the loops that cross from the top half into the bottom half.
//!
//! For each set of ends on the cut, that is `top · G · bottom`, with `G` from [`super::meander`].

use std::cell::Cell;

use fearless_simd::{Simd, dispatch};
use num_bigint::BigUint;

use super::batch::{Batch, batches};
use super::claim::{Claim, Shared};
use super::dyck::mirrored;
use super::forecast::{join_cost, threads_worth};
use super::halves::Halves;
use super::lanes::{LANES, Lanes, Plainly};
use super::layout::Array;
use super::meander::Meander;
use super::pages::Pages;
use super::radix::{Digits, Tally};
use super::sweeper::{Numbers, Sweeper};
use super::table::Table;
use crate::bits::{mirror, subsets};
use crate::budget::Stopped;
use crate::workers::share;

/// One thread's buffer, and the two halves of its 128-bit products.
struct Worker<'a> {
    buffer: &'a mut Pages,
    low: Tally,
    high: Tally,
}

struct Join<'a> {
    sweeper: &'a Sweeper<'a>,
    halves: &'a Halves,
    meander: Meander,
    top: Option<Shared<'a>>,
    top_digits: usize,
    bottom: Shared<'a>,
    bottom_digits: Digits,
}

/// The number of loops that cross the cut in this many `pairs` of places. Without a `top`, it is
/// the same as `bottom`.
pub(super) fn crossing_loops(
    sweeper: &Sweeper,
    halves: &Halves,
    pairs: u32,
    top: Option<&mut Table>,
    bottom: &mut Table,
    buffers: &mut [Pages],
) -> Result<BigUint, Stopped> {
    let Sweeper { radix, ref layouts, ref dyck, .. } = *sweeper;
    let (live, outer_ends) = (bottom.live, halves.board.outer_ends());
    let image = |word| if halves.is_turned { mirrored(word, 2 * pairs, outer_ends) } else { word };
    let join = Join {
        sweeper,
        halves,
        meander: Meander::compile(pairs, dyck, &image),
        top_digits: top.as_deref().unwrap_or(bottom).digits(),
        bottom_digits: sweeper.digits(bottom, |_| Meander::growth(halves.pairs_on_cut())),
        top: top.map(|top| top.share(layouts, 0)),
        bottom: bottom.share(layouts, 0),
    };
    let sets: Vec<_> = subsets(live)
        .filter(|&ends| ends.count_ones() + outer_ends == 2 * pairs && join.weight(ends) > 0)
        .collect();
    let mut workers: Vec<_> = buffers
        .iter_mut()
        .map(|buffer| Worker { buffer, low: Tally::default(), high: Tally::default() })
        .collect();
    let job_cost = join_cost(pairs, join.top_digits);
    let cost = job_cost * (sets.len() * join.bottom_digits.count) as f64;
    let tasks: Vec<_> = sets.chunks(LANES).collect();
    share(threads_worth(cost, &mut workers), &tasks, |worker, sets| {
        join.run(sets, job_cost, worker)
    })?;
    Ok(workers.iter().map(|w| w.low.total(radix) + (w.high.total(radix) << u64::BITS)).sum())
}

impl Join<'_> {
    /// On a symmetric board, a set of ends also stands for its mirror image.
    fn weight(&self, ends: u32) -> u128 {
        let image = mirror(ends, self.halves.board.width);
        if self.halves.has_mirror {
            u128::from(ends <= image) + u128::from(ends < image)
        } else {
            1
        }
    }

    /// The set in the top table that meets this one of the bottom table.
    fn facing(&self, ends: u32) -> u32 {
        if self.halves.is_turned { mirror(ends, self.halves.board.width) } else { ends }
    }

    fn run(&self, sets: &[u32], job_cost: f64, worker: &mut Worker) -> Result<(), Stopped> {
        let facing: Vec<_> = sets.iter().map(|&ends| self.facing(ends)).collect();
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
        let closing = match self.sweeper.numbers {
            Numbers::Exact(_) => meander.run(Plainly, buffer),
            Numbers::Residues(modulus) => meander.run(modulus, buffer),
        };
        for (lane, job) in (0..LANES).zip(bottom.jobs()) {
            let ends = facing[job.nth];
            let (nth, weight) = (top.position(ends), self.weight(self.facing(ends)));
            for place in 0..self.top_digits {
                let (low, high) = dot(top.slice(Array::Open, place, nth, 0), closing, lane);
                worker.low.add(place + job.place, low * weight);
                worker.high.add(place + job.place, high * weight);
            }
        }
        Ok(())
    }
}

/// The sums of the low and of the high halves of the products.
#[inline(always)]
fn dot(top: &[Cell<u64>], bottom: &[Lanes], lane: usize) -> (u128, u128) {
    top.iter().zip(bottom).fold((0, 0), |(low, high), (top, bottom)| {
        let product = u128::from(top.get()) * u128::from(bottom.0[lane]);
        (low + u128::from(product as u64), high + (product >> u64::BITS))
    })
}
