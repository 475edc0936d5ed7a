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
mod schedule;
mod sweeper;
mod table;

use fearless_simd::Level;
use num_bigint::BigUint;

use self::board::Board;
use self::dyck::Dyck;
pub(super) use self::forecast::memory_past_limit;
use self::forecast::{Estimate, Footprint};
use self::growth::Growths;
use self::halves::{Bottom, Halves};
use self::layout::Layout;
use self::meander::Meander;
use self::pages::Pages;
use self::radix::Radix;
use self::sweeper::Sweeper;
use self::table::Table;
use super::Forecast;
use crate::budget::{Budget, Meter, Stopped};
use crate::grid::Cell;

/// Wider windows mean fewer passes over memory, but larger buffers and more headroom in each digit.
const MAX_WINDOW_STEPS: u32 = 9;

/// One way to sweep a block: its direction, its windows and its threads.
#[derive(Clone, Debug)]
pub(super) struct Plan {
    halves: Halves,
    workers: usize,
    level: Level,
    pub forecast: Forecast,
}

impl Plan {
    /// Sweeps `cells` row by row, unless the rows are too long for any machine.
    /// They must span at least two rows and two columns.
    pub(super) fn new(
        cells: impl Iterator<Item = Cell> + Clone,
        hamiltonian: bool,
        budget: &Budget,
    ) -> Option<Self> {
        let board = Board::new(cells, hamiltonian)?;
        let windows = (board.width - 1).div_ceil(MAX_WINDOW_STEPS).max(2);
        let halves = Halves::new(board, windows);
        let estimate = Estimate::new(&halves);
        // Each thread has a buffer, so fewer threads may fit where all do not.
        let useful = budget.threads.get().min(1 << (halves.board.width / 2));
        let workers = (1..=useful).rfind(|&n| estimate.memory(n) <= budget.room()).unwrap_or(1);
        let forecast = Forecast { cost: estimate.cost, memory: estimate.memory(workers) };
        Some(Self { halves, workers, level: Level::new(), forecast })
    }

    pub(super) fn run(&self, meter: &Meter) -> Result<BigUint, Stopped> {
        let halves = &self.halves;
        let buffers = &mut Vec::from_iter((0..self.workers).map(|_| Pages::default()));
        let Some(sweeper) = self.prepare(meter, buffers)? else {
            let halves = Halves { windows: halves.windows + 1, ..halves.clone() };
            return Self { halves, ..*self }.run(meter);
        };

        let mut top = Table::start(&sweeper.layouts)?;
        let in_top = sweeper.sweep(&mut top, halves.top_passes(), 0, buffers)?;
        let (mut bottom, in_shared_rows) = match halves.bottom {
            Bottom::Same => {
                let crossing =
                    join::crossing_loops(&sweeper, &halves.board, None, &mut top, buffers)?;
                return Ok(in_top * 2u8 + crossing);
            }
            Bottom::OneRowMore => {
                let digits = top.digits();
                meter.budget.allow(sweeper.footprint.bytes(digits, digits, self.workers))?;
                (top.copy(|| meter.advance(0.0))?, in_top.clone())
            }
            Bottom::Different(_) => (Table::start(&sweeper.layouts)?, BigUint::ZERO),
        };
        let in_bottom =
            sweeper.sweep(&mut bottom, halves.bottom_passes(), top.digits(), buffers)?;
        let crossing =
            join::crossing_loops(&sweeper, &halves.board, Some(&mut top), &mut bottom, buffers)?;
        Ok(in_top + in_shared_rows + in_bottom + crossing)
    }

    /// This plan with other settings, none of which may change its result.
    #[cfg(test)]
    pub(super) fn tuned(&self, windows: u32, workers: usize, level: Level) -> Self {
        Self { halves: Halves { windows, ..self.halves.clone() }, workers, level, ..*self }
    }

    /// Builds the index tables, and finds a radix with room for every pass and for the join.
    /// If there is none, the passes must be made shorter.
    fn prepare<'a>(
        &self,
        meter: &'a Meter<'a>,
        buffers: &mut [Pages],
    ) -> Result<Option<Sweeper<'a>>, Stopped> {
        let Self { halves, level, .. } = self;
        let width = halves.board.width;
        let layouts = [Layout::new(width)?, Layout::new(width - 1)?];
        let dyck = Dyck::new(width / 2);
        let passes = halves.top_passes().chain(halves.bottom_passes());
        let growths = Growths::measure(passes, width, &dyck, buffers, meter)?;
        let radix = Radix::new(growths.largest().max(Meander::growth(width / 2)));
        let footprint = Footprint::new(halves);
        Ok(radix.map(|radix| Sweeper {
            meter,
            level: *level,
            dyck,
            layouts,
            growths,
            radix,
            footprint,
        }))
    }
}
