//! The count of every state.

use super::claim::Shared;
use super::layout::{Array, Layout};
use super::pages::Pages;
use crate::budget::Stopped;

/// The counts, as planes: one for each digit's place and each [`Array`].
pub(super) struct Table {
    planes: [Vec<Pages>; 2],
    /// No live count has a highest digit above this.
    pub top: u64,
    /// The columns where a line can end. Other slices hold leftovers, and are never read.
    pub live: u32,
}

impl Table {
    /// The table before the first row: one way to have no lines.
    pub(super) fn start(layouts: &[Layout; 2]) -> Result<Self, Stopped> {
        let mut table = Self { planes: Default::default(), top: 1, live: 0 };
        table.widen(1, layouts)?;
        table.planes[Array::Open as usize][0].values::<u64>()[layouts[0].slice(0).start] = 1;
        Ok(table)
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

    /// Opens the table to all threads, for work on the columns of `window`.
    pub(super) fn share<'t>(&'t mut self, layouts: &'t [Layout; 2], window: u32) -> Shared<'t> {
        let planes = self.planes.each_mut().map(|planes| planes.iter_mut().map(Pages::values));
        Shared::new(planes, layouts, window)
    }
}
