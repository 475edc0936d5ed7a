//! The dense sweep: a transfer matrix over every state that a board's width allows.
//!
//! It sweeps the top half of the board down and the bottom half up, and joins them on the cut.
//! In reading order:
//!
//! - [`dyck`] and [`layout`] number the states, and the [`table`] holds their counts;
//! - [`radix`] writes counts as digits, with the headroom that [`growth`] finds to be needed;
//! - [`halves`] and [`schedule`] cut the [`board`] into passes, and [`program`] compiles each;
//! - [`sweeper`] deals a pass to threads, which [`claim`] states, move a [`batch`] of them into
//!   [`lanes`], and run the [`kernel`];
//! - [`join`] multiplies the two halves, through [`meander`];
//! - a [`run`] does all that stage by stage, and can be saved between any two;
//! - [`forecast`] says beforehand what all that will cost.

mod batch;
mod board;
mod claim;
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

use fearless_simd::Level;
use num_bigint::BigUint;

use self::board::Board;
use self::dyck::Dyck;
use self::forecast::{Estimate, Footprint};
use self::growth::Growths;
use self::halves::Halves;
use self::layout::Layout;
use self::meander::Meander;
use self::pages::Pages;
use self::radix::Radix;
use self::run::Run;
use self::sweeper::{Numbers, Sweeper};
use super::Forecast;
use crate::base::budget::{Budget, Meter, Stopped};
use crate::base::checkpoint::{Engine, Journal, Reader, damaged};
use crate::base::grid::Cell;
use crate::base::modular::Modulus;

/// Wider windows mean fewer passes over memory, but larger buffers and more headroom in each digit.
const MAX_WINDOW_STEPS: u32 = 9;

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
    level: Level,
    pub forecast: Forecast,
}

impl Plan {
    /// Sweeps row by row or column by column, if the task is a [`Board`] that way.
    pub(crate) fn new(task: Task, is_transposed: bool, budget: &Budget) -> Option<Self> {
        Self::cut(task, is_transposed, true, budget)
    }

    fn cut(task: Task, is_transposed: bool, may_bend: bool, budget: &Budget) -> Option<Self> {
        let Task { cells, ends, hamiltonian, modulus } = task;
        let turn = |cell: Cell| if is_transposed { cell.transposed() } else { cell };
        let board =
            Board::new(cells.iter().copied().map(turn), hamiltonian, ends.map(|e| e.map(turn)))?;
        let windows = (board.width - 1).div_ceil(MAX_WINDOW_STEPS).max(2);
        // Meeting in the middle shortens numbers. Residues are as short already, and are for
        // counts in which memory matters most.
        let halves = Halves::new(board, windows, modulus.is_some(), may_bend);
        let estimate = Estimate::new(&halves, modulus.is_none());
        // Each thread has a buffer, so fewer threads may fit where all do not.
        let useful = budget.threads.get().min(1 << (halves.board.width / 2));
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
        let mut plan = Self::cut(task, flags & 1 == 1, flags & 2 == 2, budget).ok_or(damaged())?;
        plan.halves.windows = reader.number::<u8>()?.max(1).into();
        Ok(plan)
    }

    /// Sweeps from the start, or from where the journal's checkpoint has [`Self::resumed`].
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
                writer.number(
                    u64::from(self.is_transposed) | u64::from(halves.bend().is_some()) << 1,
                );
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

    /// This plan with each cut that its board allows, and that cut's name.
    #[cfg(test)]
    pub(crate) fn with_every_cut(&self) -> impl Iterator<Item = (String, Self)> {
        Halves::all(&self.halves.board, self.halves.windows).map(|halves| {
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
        let Self { halves: halves @ Halves { board, .. }, level, .. } = self;
        let layout = |width| Layout::new(width, board.outer_ends());
        let layouts = [layout(board.width)?, layout(board.width - 1)?];
        let dyck = Dyck::new(board.max_pairs());
        let (radix, numbers) = match self.modulus {
            Some(modulus) => (Some(Radix::RESIDUES), Numbers::Residues(modulus)),
            None => {
                let passes = halves.top_passes().chain(halves.bottom_passes());
                let growths = Growths::measure(passes, board, &dyck, buffers, meter)?;
                let growth = growths.largest().max(Meander::growth(board.max_pairs()));
                (Radix::new(growth), Numbers::Exact(growths))
            }
        };
        let (level, footprint) = (*level, Footprint::new(halves));
        Ok(radix.map(|radix| Sweeper { meter, level, dyck, layouts, numbers, radix, footprint }))
    }
}
