//! A dense sweep under way, as a list of stages.
//!
//! A stage changes the tables in place, so they can be saved only between two stages. No stage
//! takes as long as writing the tables out would.

use num_bigint::BigUint;

use super::forecast::pass_cost;
use super::halves::{Bottom, Halves};
use super::join::crossing_loops;
use super::pages::Pages;
use super::radix::DigitSums;
use super::schedule::Pass;
use super::sweeper::Sweeper;
use super::table::Table;
use crate::base::budget::Stopped;
use crate::base::checkpoint::{Reader, Version, Writer, damaged};

pub(super) enum Stage {
    Pass(Pass),
    /// The top half is done, and the bottom half begins.
    Midpoint,
    /// Joins the halves where this many pairs of ends cross the cut.
    Join(u32),
}

pub(super) struct Run<'a> {
    sweeper: &'a Sweeper<'a>,
    halves: &'a Halves,
    buffers: &'a mut [Pages],
    stages_done: usize,
    /// The table that is being swept, and the top half's, once that has to wait for the join.
    table: Table,
    waiting: Option<Table>,
    /// The lines counted so far are these two together.
    closed: DigitSums,
    counted: BigUint,
}

impl<'a> Run<'a> {
    pub(super) fn new(
        sweeper: &'a Sweeper<'a>,
        halves: &'a Halves,
        buffers: &'a mut [Pages],
    ) -> Result<Self, Stopped> {
        let table = Table::start(halves.domain.start, &sweeper.layouts)?;
        let (stages_done, waiting, closed, counted) = Default::default();
        Ok(Self { sweeper, halves, buffers, stages_done, table, waiting, closed, counted })
    }

    pub(super) fn stages_left(&self) -> impl Iterator<Item = Stage> + use<'a> {
        stages(self.halves).skip(self.stages_done)
    }

    pub(super) fn advance(&mut self, stage: Stage) -> Result<(), Stopped> {
        let Self { sweeper, halves, buffers, table, waiting, .. } = self;
        match stage {
            Stage::Pass(pass) => {
                let waiting_digits = waiting.as_ref().map_or(0, Table::digits);
                sweeper.sweep(table, &pass, waiting_digits, buffers, &mut self.closed)?;
            }
            Stage::Midpoint => self.begin_bottom_half()?,
            Stage::Join(pairs) => {
                if halves.bend().is_none() {
                    table.free_full_array();
                }
                self.counted +=
                    crossing_loops(sweeper, halves, pairs, waiting.as_mut(), table, buffers)?;
            }
        }
        self.stages_done += 1;
        Ok(())
    }

    fn begin_bottom_half(&mut self) -> Result<(), Stopped> {
        let Sweeper { meter, layouts, footprint, .. } = self.sweeper;
        if self.halves.bend().is_none() {
            self.table.free_full_array();
        }
        if matches!(self.halves.bottom, Bottom::Same | Bottom::AtCentre | Bottom::OneRowMore) {
            // Each loop that has closed within the top half has an image in the bottom half.
            self.counted += self.total();
        }
        match &self.halves.bottom {
            Bottom::Same | Bottom::AtCentre => {}
            Bottom::OneRowMore => {
                let digits = self.table.digits();
                meter.budget.allow(footprint.bytes(digits, digits, self.buffers.len()))?;
                self.waiting = Some(self.table.copy(|| meter.advance(0.0))?);
            }
            Bottom::Different(domain) => {
                let bottom = Table::start(domain.start, layouts)?;
                self.waiting = Some(std::mem::replace(&mut self.table, bottom));
            }
            Bottom::None if self.halves.domain.outer_ends() == 0 => {}
            Bottom::None => {
                // The paths are the link state whose only end in the domain is at the finish.
                let digits = self.table.digits_of(self.halves.domain.finish, layouts);
                (0..).zip(digits).for_each(|(place, digit)| self.closed.add(place, digit.into()));
            }
        }
        Ok(())
    }

    pub(super) fn total(&self) -> BigUint {
        self.closed.total(self.sweeper.radix) + &self.counted
    }

    pub(super) fn save(&mut self, writer: &mut Writer) {
        writer.number(self.sweeper.radix.bits.into());
        writer.number(self.stages_done as u64);
        writer.count(&self.total());
        writer.number(self.waiting.is_some().into());
        for table in self.waiting.iter_mut().chain([&mut self.table]) {
            table.save(writer, &self.sweeper.layouts);
        }
    }

    pub(super) fn load(
        sweeper: &'a Sweeper<'a>,
        halves: &'a Halves,
        buffers: &'a mut [Pages],
        reader: &mut Reader,
    ) -> Result<Self, Stopped> {
        let Sweeper { meter, layouts, footprint, radix, precision, .. } = sweeper;
        if reader.number::<u32>()? != radix.bits {
            return Err(damaged());
        }
        let (mut stages_done, mut counted) = (reader.number::<usize>()?, reader.count()?);
        let has_two_tables = reader.number::<u8>()? == 1;
        let mut load = |waiting| {
            Table::load(reader, layouts, precision.modulus(), |digits| {
                meter.budget.allow(footprint.bytes(digits, waiting, 1))
            })
        };
        let mut waiting = has_two_tables.then(|| load(0)).transpose()?;
        let mut table = load(waiting.as_ref().map_or(0, Table::digits))?;

        // Release 0.1.0 could go wrong on paths in the one row more, and in the joins. Paths are
        // counted only in the joins, which change no table, so both can simply be done again.
        if reader.version == Version::First && halves.domain.outer_ends() > 0 {
            let mut sound = stages(halves).take_while(|s| !matches!(s, Stage::Join(_))).count();
            if let Some(top) = waiting.take_if(|_| matches!(halves.bottom, Bottom::OneRowMore)) {
                (table, sound) = (top, halves.top_passes().count());
            }
            (stages_done, counted) = (stages_done.min(sound), BigUint::ZERO);
        }

        // The counts have grown from nothing, so on average they had half their digits.
        let cost = |stage| match stage {
            Stage::Pass(pass) => {
                pass_cost(&pass, halves.domain.outer_ends(), table.digits().div_ceil(2))
            }
            _ => 0.0,
        };
        meter.skip(stages(halves).take(stages_done).map(cost).sum::<f64>())?;
        Ok(Self {
            sweeper,
            halves,
            buffers,
            stages_done,
            table,
            waiting,
            closed: DigitSums::default(),
            counted,
        })
    }
}

fn stages(halves: &Halves) -> impl Iterator<Item = Stage> {
    let top = halves.top_passes().map(Stage::Pass).chain([Stage::Midpoint]);
    top.chain(halves.bottom_passes().map(Stage::Pass))
        .chain((1..=halves.pairs_on_cut()).map(Stage::Join))
}
