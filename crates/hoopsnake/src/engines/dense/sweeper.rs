//! Applies one pass to the table, on several threads.
//!
//! The [jobs](super::program) of the pass are sorted by class, and cut into tasks of as many jobs
//! as there are lanes. A thread claims the slices of a task, and runs the class's program on them
//! for each place of digits.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::OnceLock;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u64x8};

use super::batch::{Batch, batches};
use super::claim::Shared;
use super::dyck::Dyck;
use super::forecast::{Footprint, pass_cost, threads_worth};
use super::growth::Growths;
use super::kernel;
use super::lanes::{DigitAdder, LANES, Lanes};
use super::layout::{Layout, states};
use super::pages::Pages;
use super::program::{Class, Program};
use super::radix::{DigitSums, Digits, Radix};
use super::schedule::Pass;
use super::table::Table;
use crate::base::bits::subsets;
use crate::base::budget::{Meter, Stopped};
use crate::base::modular::Modulus;
use crate::base::workers::share;

/// What all passes of one count have in common.
pub(super) struct Sweeper<'a> {
    pub meter: &'a Meter<'a>,
    pub level: Level,
    pub dyck: Dyck,
    pub layouts: [Layout; 2],
    pub precision: Precision,
    pub radix: Radix,
    pub footprint: Footprint,
}

/// Whether counts are exact, with the growth of each pass, or are kept modulo a number.
pub(super) enum Precision {
    Exact(Growths),
    Residues(Modulus),
}

impl Precision {
    pub(super) fn modulus(&self) -> Option<Modulus> {
        match *self {
            Self::Exact(_) => None,
            Self::Residues(modulus) => Some(modulus),
        }
    }
}

/// One thread's buffer and results.
struct Worker<'a> {
    buffer: &'a mut Pages,
    closed: DigitSums,
    /// The bits seen in any highest digit.
    highest_digit: u64,
}

/// The sets of outside ends of one class, and the program that the first to need it compiles.
#[derive(Default)]
struct ClassJobs {
    sets: Vec<u32>,
    program: OnceLock<Program>,
}

impl Sweeper<'_> {
    /// How to read `table` for work that can multiply a digit by `growth`.
    pub(super) fn digits(&self, table: &Table, growth: impl Fn(&Growths) -> u64) -> Digits {
        match &self.precision {
            Precision::Exact(growths) => {
                self.radix.digits(table.digits(), table.highest_digit, growth(growths))
            }
            Precision::Residues(_) => Digits { radix: self.radix, stored: 1, count: 1 },
        }
    }

    /// Runs `pass`, and adds to `closed` the loops that close in it.
    ///
    /// `waiting_digits` are those of another table that stays in memory meanwhile.
    pub(super) fn sweep(
        &self,
        table: &mut Table,
        pass: &Pass,
        waiting_digits: usize,
        buffers: &mut [Pages],
        closed: &mut DigitSums,
    ) -> Result<(), Stopped> {
        let mut workers: Vec<_> = buffers
            .iter_mut()
            .map(|buffer| Worker { buffer, closed: DigitSums::default(), highest_digit: 0 })
            .collect();
        let digits = self.digits(table, |growths| growths.of(pass));
        self.meter.budget.allow(self.footprint.bytes(
            digits.count,
            waiting_digits,
            workers.len(),
        ))?;
        table.widen(digits.count, &self.layouts)?;
        self.run_pass(pass, &table.share(&self.layouts, pass.window()), digits, &mut workers)?;
        table.highest_digit = workers.iter().fold(0, |bits, worker| bits | worker.highest_digit);
        table.live = pass.after.live;
        workers.iter().for_each(|worker| closed.merge(&worker.closed));
        Ok(())
    }

    fn run_pass(
        &self,
        pass: &Pass,
        table: &Shared,
        digits: Digits,
        workers: &mut [Worker],
    ) -> Result<(), Stopped> {
        let (window, outer_ends) = (pass.window(), self.layouts[0].outer_ends);
        let mut groups: BTreeMap<Class, ClassJobs> = BTreeMap::new();
        for ends in subsets(pass.before.live & !window) {
            groups.entry(Class::of(ends, window, outer_ends)).or_default().sets.push(ends);
        }
        let mut tasks: Vec<_> = groups
            .iter()
            .flat_map(|(&class, group)| {
                group.sets.chunks(LANES).map(move |sets| (class, group, sets))
            })
            .collect();
        // The longest first, so that the threads finish together.
        tasks.sort_by_key(|(class, ..)| Reverse(class.ends()));

        let cost = pass_cost(pass, outer_ends, digits.count);
        let size = |class: Class| states(window.count_ones(), class.ends()) as f64;
        let total: f64 = groups.iter().map(|(&class, g)| size(class) * g.sets.len() as f64).sum();
        share(threads_worth(cost, workers), &tasks, |worker, &(class, group, sets)| {
            let program = group.program.get_or_init(|| Program::compile(pass, class, &self.dyck));
            let job_cost = cost * size(class) / total / digits.count as f64;
            for batch in batches(&table.claim(sets), sets.len(), digits) {
                dispatch!(self.level, simd => self.run_batch(simd, program, &batch, digits, worker))?;
                self.meter.advance(job_cost * batch.jobs().len() as f64)?;
            }
            Ok(())
        })
    }

    #[inline(always)]
    fn run_batch<S: Simd>(
        &self,
        simd: S,
        program: &Program,
        batch: &Batch,
        digits: Digits,
        worker: &mut Worker,
    ) -> Result<(), Stopped> {
        let buffer = worker.buffer.scratch::<Lanes>(program.buffer_len)?;
        for input in &program.inputs {
            batch.gather(simd, input.array, input.ends, &mut buffer[input.slots(&self.dyck)]);
        }
        // A plane is added as soon as one count might need it, so most of a new one stays zero.
        let mut inputs = program.inputs.iter().flat_map(|input| &buffer[input.slots(&self.dyck)]);
        if batch.is_of_new_digits() && inputs.all(|lanes| lanes.0 == [0; LANES]) {
            return Ok(());
        }
        let close = |closed: Lanes| {
            for (job, digit) in batch.jobs().iter().zip(closed.0) {
                worker.closed.add(job.place, digit.into());
            }
        };
        match self.precision {
            Precision::Exact(_) => kernel::run(DigitAdder, &program.ops, buffer, &self.dyck, close),
            Precision::Residues(by) => kernel::run(by, &program.ops, buffer, &self.dyck, close),
        }
        let mut seen = u64x8::splat(simd, 0);
        for output in &program.outputs {
            let slice = &buffer[output.slots(&self.dyck)];
            batch.scatter(simd, output.array, output.ends, slice, &mut seen);
        }
        for (job, bits) in batch.jobs().iter().zip(seen.as_slice()) {
            if job.place + 1 == digits.count {
                worker.highest_digit |= bits;
            }
        }
        Ok(())
    }
}
