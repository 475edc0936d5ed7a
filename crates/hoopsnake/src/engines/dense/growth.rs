//! How much a pass can multiply a digit by, which is called its *growth*.
//!
//! That is the largest row sum of the pass's transfer matrix, found by running it on all ones.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use super::domain::Domain;
use super::dyck::Dyck;
use super::kernel;
use super::lanes::Adder;
use super::pages::Pages;
use super::program::{Class, Program};
use super::schedule::Pass;
use crate::base::budget::{Meter, Stopped};
use crate::base::workers::share;

/// Adds numbers of terms, which saturate so that they are never too low.
#[derive(Clone, Copy)]
pub(super) struct TermCounter;

impl Adder for TermCounter {
    type Value = u64;
    const ZERO: u64 = 0;

    #[inline(always)]
    fn plus(self, a: u64, b: u64) -> u64 {
        a.saturating_add(b)
    }
}

/// For each pass of a count, a bound on the number of inputs that it adds into one value.
///
/// The bound is that of the unrestricted pass, so a domain has only a handful of different ones.
pub(super) struct Growths {
    width: u32,
    by_pass: HashMap<Pass, u64>,
}

impl Growths {
    pub(super) fn measure(
        passes: impl Iterator<Item = Pass>,
        domain: &Domain,
        dyck: &Dyck,
        buffers: &mut [Pages],
        meter: &Meter,
    ) -> Result<Self, Stopped> {
        let width = domain.width;
        let mut by_pass = HashMap::new();
        for pass in passes {
            meter.advance(0.0)?;
            let Entry::Vacant(entry) = by_pass.entry(pass.unrestricted(width)) else { continue };
            let mut workers: Vec<_> = buffers.iter_mut().map(|buffer| (buffer, 1)).collect();
            share(&mut workers, &classes(entry.key(), domain), |(buffer, most), &class| {
                *most = most_terms(entry.key(), class, dyck, buffer)?.max(*most);
                meter.advance(0.0)
            })?;
            entry.insert(workers.iter().fold(1, |most, worker| worker.1.max(most)));
        }
        Ok(Self { width, by_pass })
    }

    /// The bound for one of the passes that were measured.
    pub(super) fn of(&self, pass: &Pass) -> u64 {
        self.by_pass[&pass.unrestricted(self.width)]
    }

    pub(super) fn largest(&self) -> u64 {
        self.by_pass.values().fold(1, |most, &growth| most.max(growth))
    }
}

/// Every class that a job of `pass` can have, the largest first.
fn classes(pass: &Pass, domain: &Domain) -> Vec<Class> {
    let left = pass.window().trailing_zeros();
    let right = domain.width - left - pass.window().count_ones();
    (domain.outer_ends()..=domain.outer_ends() + left)
        .rev()
        .flat_map(|left| (0..=right).rev().map(move |right| Class { left, right }))
        .collect()
}

/// An unrestricted pass drops nothing, so no value on the way exceeds those that it gives out.
fn most_terms(pass: &Pass, class: Class, dyck: &Dyck, buffer: &mut Pages) -> Result<u64, Stopped> {
    let program = Program::compile(pass, class, dyck);
    let terms = buffer.scratch::<u64>(program.buffer_len)?;
    terms.fill(1);
    let mut most = 1;
    kernel::run(TermCounter, &program.ops, terms, dyck, |closed| most = closed.max(most));
    let outputs = program.outputs.iter().flat_map(|output| &terms[output.slots(dyck)]);
    Ok(outputs.copied().fold(most, u64::max))
}
