//! The dense sweep: the transfer-matrix method, with a count for every state that the width allows.
//!
//! The sweep decides the edges of a domain node by node. The *frontier* is the boundary between
//! the decided part and the rest. Behind it lie pieces of line, each with both its *ends* on the
//! frontier. All that the rest needs to know of them is the *link state*: which columns hold an
//! end, and which ends belong to one piece. Pieces cannot cross, so their ends nest like brackets:
//!
//! ```text
//!   ┌───────────┐
//!   │   ┌───┐   │   ·   ┌───┐
//!   (   (   )   )   .   (   )      the link state on the frontier
//! ```
//!
//! A table holds, for each link state, the number of ways to draw the decided part. Moving the
//! frontier over one node multiplies that vector by a sparse *transfer matrix*, which is never
//! stored. Link states are numbered without gaps, so the table is a plain array and nothing is
//! hashed. The top half of the domain is swept down and the bottom half up, and the two are joined
//! on the *cut* between them.
//!
//! The method is from I. G. Enting, "Generating functions for enumerating self-avoiding rings on
//! the square lattice", J. Phys. A 13 (1980). For counting in an array of numbered states, see
//! H. Iwashita, Y. Nakazawa, J. Kawahara, T. Uno and S. Minato, "Efficient computation of the
//! number of paths in a grid graph with minimal perfect hash functions", TCS-TR-A-13-64 (2013).
//!
//! Throughout, a set of columns is the bits of a `u32`, with the leftmost column lowest, and a
//! single column is a set of one. In reading order:
//!
//! - [`transitions`] is the recurrence itself;
//! - [`dyck`] and [`layout`] number the link states, and the [`table`] holds their counts;
//! - [`radix`] writes counts as digits, with the headroom that [`growth`] finds to be needed;
//! - [`halves`] and [`schedule`] cut the [`domain`] into passes, and the [`compiler`] turns each
//!   into a [`program`];
//! - [`sweeper`] deals a pass to threads, which [`claim`] states, move a [`batch`] of them into
//!   [`lanes`], and run the [`kernel`];
//! - [`join`] multiplies the two halves, through the [`meander`] matrix;
//! - a [`run`] does all that stage by stage, and can be saved between any two;
//! - [`forecast`] says beforehand what all that will cost.

mod batch;
mod claim;
mod compiler;
mod domain;
mod dyck;
mod forecast;
mod growth;
mod halves;
mod join;
mod kernel;
mod lanes;
mod layout;
mod meander;
mod pages;
mod program;
mod radix;
mod run;
mod schedule;
mod sweeper;
mod table;
mod transitions;

use fearless_simd::Level;
use num_bigint::BigUint;

use self::domain::Domain;
use self::dyck::Dyck;
use self::forecast::{Estimate, Footprint};
use self::growth::Growths;
use self::halves::Halves;
use self::layout::Layout;
use self::meander::Meander;
use self::pages::Pages;
use self::radix::Radix;
use self::run::Run;
use self::sweeper::{Precision, Sweeper};
use super::Forecast;
use crate::base::budget::{Budget, Meter, Stopped};
use crate::base::checkpoint::{Engine, Journal, Reader, damaged};
use crate::base::grid::Cell;
use crate::base::modular::Modulus;

/// Wider windows mean fewer passes over memory, but larger buffers and more headroom in each digit.
const MAX_WINDOW_STEPS: u32 = 9;
/// With one window a pass would be a single job, which could use neither threads nor lanes.
const MIN_WINDOWS: u32 = 2;

/// The flags by which a checkpoint names its plan: the sweep goes column by column, and its cut
/// bends at the centre.
const TRANSPOSED_FLAG: u8 = 1;
const BENT_FLAG: u8 = 2;

/// What the dense sweep can count: the loops on some cells, or the paths between two of them.
#[derive(Clone, Copy)]
pub(crate) struct Task<'a> {
    pub cells: &'a [Cell],
    pub ends: Option<[Cell; 2]>,
    pub hamiltonian: bool,
    pub modulus: Option<Modulus>,
}

/// One way to do a task: its direction, its windows and its threads.
#[derive(Clone, Debug)]
pub(crate) struct Plan {
    is_transposed: bool,
    halves: Halves,
    modulus: Option<Modulus>,
    workers: usize,
    /// The vector instructions to use.
    level: Level,
    pub forecast: Forecast,
}

impl Plan {
    /// Sweeps row by row or column by column, if the task makes a [`Domain`] that way.
    pub(crate) fn new(task: Task, is_transposed: bool, budget: &Budget) -> Option<Self> {
        Self::build(task, is_transposed, true, budget)
    }

    /// Like [`Self::new`]. The cut between the halves is straight unless it `may_bend`.
    fn build(task: Task, is_transposed: bool, may_bend: bool, budget: &Budget) -> Option<Self> {
        let Task { cells, ends, hamiltonian, modulus } = task;
        let turn = |cell: Cell| if is_transposed { cell.transposed() } else { cell };
        let domain =
            Domain::new(cells.iter().copied().map(turn), hamiltonian, ends.map(|e| e.map(turn)))?;
        let windows = (domain.width - 1).div_ceil(MAX_WINDOW_STEPS).max(MIN_WINDOWS);
        // Meeting in the middle halves the length of the counts, but may take a second table.
        // Residues are one word long anyway, and are asked for where memory matters most.
        let halves = Halves::new(domain, windows, modulus.is_some(), may_bend);
        let estimate = Estimate::new(&halves, modulus.is_none());
        // Each thread has a buffer, so fewer threads may fit where all do not.
        let useful = budget.threads.get().min(1 << (halves.domain.width / 2));
        let workers = (1..=useful).rfind(|&n| estimate.memory(n) <= budget.room()).unwrap_or(1);
        let forecast = Forecast { cost: estimate.cost, memory: estimate.memory(workers) };
        Some(Self { is_transposed, halves, modulus, workers, level: Level::new(), forecast })
    }

    /// The plan of a sweep that was saved.
    pub(crate) fn resumed(
        task: Task,
        reader: &mut Reader,
        budget: &Budget,
    ) -> Result<Self, Stopped> {
        let flags = reader.number::<u8>()?;
        let (is_transposed, is_bent) = (flags & TRANSPOSED_FLAG != 0, flags & BENT_FLAG != 0);
        let mut plan = Self::build(task, is_transposed, is_bent, budget).ok_or(damaged())?;
        plan.halves.windows = reader.number::<u8>()?.max(1).into();
        Ok(plan)
    }

    /// Sweeps from the start or, if this plan was [`Self::resumed`], from the journal's checkpoint.
    pub(crate) fn run(&self, journal: &mut Journal, meter: &Meter) -> Result<BigUint, Stopped> {
        let halves = &self.halves;
        let buffers = &mut Vec::from_iter((0..self.workers).map(|_| Pages::default()));
        let Some(sweeper) = self.prepare(meter, buffers)? else {
            let halves = Halves { windows: halves.windows + 1, ..halves.clone() };
            return Self { halves, ..*self }.run(journal, meter);
        };
        let mut run = match journal.take_state() {
            Some(mut reader) => Run::load(&sweeper, halves, buffers, &mut reader)?,
            None => Run::new(&sweeper, halves, buffers)?,
        };
        for stage in run.stages_left() {
            journal.offer(Engine::Dense, meter.budget, |writer| {
                let transposed = if self.is_transposed { TRANSPOSED_FLAG } else { 0 };
                let bent = if halves.bend().is_some() { BENT_FLAG } else { 0 };
                writer.number((transposed | bent).into());
                writer.number(halves.windows.into());
                run.save(writer);
            })?;
            run.advance(stage)?;
        }
        Ok(run.total())
    }

    /// This plan with other settings, none of which may change its result.
    #[cfg(test)]
    pub(crate) fn tuned(&self, windows: u32, workers: usize, level: Level) -> Self {
        Self { halves: Halves { windows, ..self.halves.clone() }, workers, level, ..*self }
    }

    /// This plan with each cut that its domain allows, and that cut's name.
    #[cfg(test)]
    pub(crate) fn with_every_cut(&self) -> impl Iterator<Item = (String, Self)> {
        Halves::all(&self.halves.domain, self.halves.windows).map(|halves| {
            let bottom = match halves.bottom {
                halves::Bottom::Same => "same",
                halves::Bottom::AtCentre => "bent",
                halves::Bottom::OneRowMore => "one row more",
                halves::Bottom::Different(_) => "different",
                halves::Bottom::None => "uncut",
            };
            let turned = if halves.is_turned { ", turned" } else { "" };
            let mirrored = if halves.has_mirror { ", mirrored" } else { "" };
            (format!("{bottom}{turned}{mirrored}"), Self { halves, ..*self })
        })
    }

    /// Builds the index tables, and finds a radix with room for every pass and for the join.
    /// If there is none, the passes must be made shorter.
    fn prepare<'a>(
        &self,
        meter: &'a Meter<'a>,
        buffers: &mut [Pages],
    ) -> Result<Option<Sweeper<'a>>, Stopped> {
        let Self { halves: halves @ Halves { domain, .. }, level, .. } = self;
        let layout = |width| Layout::new(width, domain.outer_ends());
        let layouts = [layout(domain.width)?, layout(domain.width - 1)?];
        let dyck = Dyck::new(domain.max_pairs());
        let (radix, precision) = match self.modulus {
            Some(modulus) => (Some(Radix::RESIDUES), Precision::Residues(modulus)),
            None => {
                let passes = halves.top_passes().chain(halves.bottom_passes());
                let growths = Growths::measure(passes, domain, &dyck, buffers, meter)?;
                let growth = growths.largest().max(Meander::growth(domain.max_pairs()));
                (Radix::new(growth), Precision::Exact(growths))
            }
        };
        let (level, footprint) = (*level, Footprint::new(halves));
        Ok(radix.map(|radix| Sweeper { meter, level, dyck, layouts, precision, radix, footprint }))
    }
}
