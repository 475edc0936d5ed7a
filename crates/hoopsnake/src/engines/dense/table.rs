//! The count of every link state: the vector that the transfer matrix acts on.
//!
//! A count is a number of several [digits](super::radix). Each place of digits is an array of its
//! own, called a *plane*, so that counts can grow longer without being moved:
//!
//! ```text
//!               link state 0   1   2   3  ...
//!   plane 0             [ d0  d0  d0  d0  ... ]     the lowest digits
//!   plane 1             [ d1  d1  d1  d1  ... ]     added when a digit of plane 0 could overflow
//! ```

use super::claim::Shared;
use super::layout::{Array, Layout};
use super::pages::Pages;
use crate::base::budget::Stopped;
use crate::base::checkpoint::{Reader, Writer, damaged};
use crate::base::modular::Modulus;

/// The counts, as planes: one for each digit's place and each [`Array`].
pub(super) struct Table {
    planes: [Vec<Pages>; 2],
    /// No live count has a highest digit above this.
    pub highest_digit: u64,
    /// The columns where a line can end. Other slices hold leftovers, and are never read.
    pub live: u32,
}

impl Table {
    /// The table before the first row: one way to have just the `ends` that come in from above.
    pub(super) fn start(ends: u32, layouts: &[Layout; 2]) -> Result<Self, Stopped> {
        let mut table = Self { planes: Default::default(), highest_digit: 1, live: ends };
        table.widen(1, layouts)?;
        table.planes[Array::Open as usize][0].values::<u64>()[layouts[0].slice(ends).start] = 1;
        Ok(table)
    }

    /// The digits of the first state with these `ends`. There are none if no line can end there.
    pub(super) fn digits_of(&mut self, ends: u32, layouts: &[Layout; 2]) -> Vec<u64> {
        let is_live = ends & !self.live == 0;
        let planes = self.planes[Array::Open as usize].iter_mut().filter(|_| is_live);
        planes.map(|plane| plane.values::<u64>()[layouts[0].slice(ends).start]).collect()
    }

    pub(super) fn digits(&self) -> usize {
        self.planes[Array::Open as usize].len()
    }

    /// Makes sure that both arrays have planes for `digits` digits.
    pub(super) fn widen(&mut self, digits: usize, layouts: &[Layout; 2]) -> Result<(), Stopped> {
        for (planes, layout) in self.planes.iter_mut().zip(layouts) {
            while planes.len() < digits {
                planes.push(Pages::zeroed::<u64>(layout.len())?);
            }
        }
        Ok(())
    }

    /// Frees the array that only steps within a row need.
    pub(super) fn free_full_array(&mut self) {
        self.planes[Array::Full as usize].clear();
    }

    /// A copy of a table that stands between two rows. `poll` is called now and then.
    pub(super) fn copy(&mut self, poll: impl Fn() -> Result<(), Stopped>) -> Result<Self, Stopped> {
        const CHUNK: usize = 1 << 20;
        let mut copies = Vec::new();
        for plane in &mut self.planes[Array::Open as usize] {
            let plane = plane.values::<u64>();
            let mut copy = Pages::zeroed::<u64>(plane.len())?;
            for (to, from) in copy.values().chunks_mut(CHUNK).zip(plane.chunks(CHUNK)) {
                to[..from.len()].copy_from_slice(from);
                poll()?;
            }
            copies.push(copy);
        }
        Ok(Self { planes: [copies, Vec::new()], ..*self })
    }

    pub(super) fn save(&mut self, writer: &mut Writer, layouts: &[Layout; 2]) {
        writer.number(self.highest_digit);
        writer.number(self.live.into());
        for (planes, layout) in self.planes.iter_mut().zip(layouts) {
            writer.number(planes.len() as u64);
            planes.iter_mut().for_each(|plane| writer.list(&plane.values::<u64>()[..layout.len()]));
        }
    }

    /// `allow` is asked before each plane, with the number of digits that it makes.
    pub(super) fn load(
        reader: &mut Reader,
        layouts: &[Layout; 2],
        modulus: Option<Modulus>,
        allow: impl Fn(usize) -> Result<(), Stopped>,
    ) -> Result<Self, Stopped> {
        let (highest_digit, live) = (reader.number()?, reader.number()?);
        let mut table = Self { planes: Default::default(), highest_digit, live };
        for (planes, layout) in table.planes.iter_mut().zip(layouts) {
            for digits in 1..=reader.number()? {
                allow(digits)?;
                let mut plane = Pages::zeroed::<u64>(layout.len())?;
                reader.fill(&mut plane.values()[..layout.len()])?;
                planes.push(plane);
            }
            // That no digit overflows must not rest on what a file says.
            let highest = planes.last_mut().into_iter().flat_map(|plane| &*plane.values::<u64>());
            table.highest_digit = highest.copied().fold(table.highest_digit, u64::max);
        }
        let has_residues = |modulus: Modulus| {
            table.planes.iter_mut().all(|planes| match &mut planes[..] {
                [] => true,
                [plane] => plane.values::<u64>().iter().all(|&residue| residue < modulus.get()),
                _ => false,
            })
        };
        let is_sound =
            modulus.is_none_or(has_residues) && table.digits() > 0 && live >> layouts[0].width == 0;
        is_sound.then_some(table).ok_or(damaged())
    }

    /// Opens the table to all threads for reading: the open array by claims, and the full one
    /// directly.
    pub(super) fn share_for_join<'t>(
        &'t mut self,
        layouts: &'t [Layout; 2],
    ) -> (Shared<'t>, Vec<&'t [u64]>) {
        let [open, full] = &mut self.planes;
        let planes = [open.iter_mut(), [].iter_mut()].map(|planes| planes.map(Pages::values));
        (Shared::new(planes, layouts, 0), full.iter_mut().map(|plane| &*plane.values()).collect())
    }

    /// Opens the table to all threads, for work on the columns of `window`.
    pub(super) fn share<'t>(&'t mut self, layouts: &'t [Layout; 2], window: u32) -> Shared<'t> {
        let planes = self.planes.each_mut().map(|planes| planes.iter_mut().map(Pages::values));
        Shared::new(planes, layouts, window)
    }
}
