//! Meets in the middle: counts the loops that cross from the top half into the bottom half.
//!
//! For each set of ends on the cut, that is `top · G · bottom`, with `G` from [`super::meander`].

use std::cell::Cell;

use fearless_simd::{Simd, dispatch};
use num_bigint::BigUint;

use super::batch::{Batch, batches};
use super::board::Board;
use super::claim::{Claim, Shared};
use super::forecast::{join_cost, threads_worth};
use super::lanes::{LANES, Lanes};
use super::layout::Array;
use super::meander::Meander;
use super::pages::Pages;
use super::radix::{Digits, Tally};
use super::sweeper::Sweeper;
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
    top: Option<Shared<'a>>,
    top_digits: usize,
    bottom: Shared<'a>,
    bottom_digits: Digits,
    /// The board's width, if it is the same in a mirror.
    mirror_width: Option<u32>,
}

/// The number of loops that cross the cut. Without a `top`, it is the same as `bottom`.
pub(super) fn crossing_loops(
    sweeper: &Sweeper,
    board: &Board,
    top: Option<&mut Table>,
    bottom: &mut Table,
    buffers: &mut [Pages],
) -> Result<BigUint, Stopped> {
    let Sweeper { radix, ref layouts, ref dyck, .. } = *sweeper;
    let live = bottom.live;
    let max_pairs = live.count_ones() / 2;
    let join = Join {
        sweeper,
        top_digits: top.as_deref().unwrap_or(bottom).digits(),
        bottom_digits: radix.digits(bottom.digits(), bottom.top, Meander::growth(max_pairs)),
        top: top.map(|top| top.share(layouts, 0)),
        bottom: bottom.share(layouts, 0),
        mirror_width: board.is_same_in_a_mirror().then_some(board.width),
    };
    let mut workers: Vec<_> = buffers
        .iter_mut()
        .map(|buffer| Worker { buffer, low: Tally::default(), high: Tally::default() })
        .collect();
    for pairs in 1..=max_pairs {
        let sets: Vec<_> = subsets(live)
            .filter(|&ends| ends.count_ones() == 2 * pairs && join.weight(ends) > 0)
            .collect();
        join.run_sets(&Meander::compile(pairs, dyck), &sets, &mut workers)?;
    }
    Ok(workers.iter().map(|w| w.low.total(radix) + (w.high.total(radix) << u64::BITS)).sum())
}

impl Join<'_> {
    /// On a symmetric board, a set of ends also stands for its mirror image.
    fn weight(&self, ends: u32) -> u128 {
        self.mirror_width.map_or(1, |width| {
            let image = mirror(ends, width);
            u128::from(ends <= image) + u128::from(ends < image)
        })
    }

    fn run_sets(
        &self,
        meander: &Meander,
        sets: &[u32],
        workers: &mut [Worker],
    ) -> Result<(), Stopped> {
        let job_cost = join_cost(meander.pairs, self.top_digits);
        let workers =
            threads_worth(job_cost * (sets.len() * self.bottom_digits.count) as f64, workers);
        share(workers, &sets.chunks(LANES).collect::<Vec<_>>(), |worker, task| {
            let bottom = self.bottom.claim(task);
            let top = self.top.as_ref().map(|top| top.claim(task));
            let top = top.as_ref().unwrap_or(&bottom);
            for batch in batches(&bottom, self.bottom_digits) {
                dispatch!(self.sweeper.level, simd => self.run_batch(simd, meander, top, &batch, worker))?;
                self.sweeper.meter.advance(job_cost * batch.jobs().len() as f64)?;
            }
            Ok(())
        })
    }

    #[inline(always)]
    fn run_batch<S: Simd>(
        &self,
        simd: S,
        meander: &Meander,
        top: &Claim,
        bottom: &Batch,
        worker: &mut Worker,
    ) -> Result<(), Stopped> {
        let buffer = worker.buffer.scratch::<Lanes>(meander.buffer_len)?;
        bottom.gather(simd, Array::Open, 0, &mut buffer[..meander.words]);
        let closing = meander.run(buffer);
        for (lane, job) in (0..LANES).zip(bottom.jobs()) {
            let weight = self.weight(top.sets()[job.nth]);
            for place in 0..self.top_digits {
                let (low, high) = dot(top.slice(Array::Open, place, job.nth, 0), closing, lane);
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
