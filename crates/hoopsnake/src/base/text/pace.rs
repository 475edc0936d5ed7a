//! Keeps the reading of a large text within a budget.
//!
//! Readers go through a text by splitting its [pieces](super::Piece), and each split tells
//! the pace how far it has come. Once the budget has stopped the reading, every split ends after its
//! first part. So each reader soon returns, with no check of its own, and [`paced`] discards its result.

use std::cell::Cell;

use super::Piece;
use crate::base::budget::{Budget, Progress, Stopped};

/// A text up to this length is read in no time, so the monitor never hears of it.
pub(crate) const SHORT_TEXT: usize = 1 << 16;
/// Reading may always take this much memory. What is asked of a small board is what meets a limit.
const FREE_BYTES: usize = 1 << 20;
/// Work is counted in bytes that are looked at, and each piece is worth some more.
const WORK_PER_PIECE: usize = 8;
const WORK_PER_REPORT: usize = 1 << 18;

#[derive(Debug)]
pub(crate) struct Pace<'a> {
    budget: &'a Budget<'a>,
    text_len: usize,
    work_until_report: Cell<usize>,
    stopped: Cell<Option<Stopped>>,
}

/// Gives `read` all of `text`, and returns its result unless the budget has stopped it.
pub(crate) fn paced<T>(
    text: &str,
    budget: &Budget,
    read: impl FnOnce(Piece) -> T,
) -> Result<T, Stopped> {
    allow(budget, text.len())?;
    let work_until_report = Cell::new(if text.len() > SHORT_TEXT { 0 } else { usize::MAX });
    let pace = Pace { budget, text_len: text.len(), work_until_report, stopped: Cell::new(None) };
    let result = read(Piece::whole(text).with_pace(&pace));
    pace.stopped.get().map_or(Ok(result), Err)
}

/// Whether reading may take this much memory in all.
pub(crate) fn allow(budget: &Budget, bytes: usize) -> Result<(), Stopped> {
    if bytes <= FREE_BYTES { Ok(()) } else { budget.allow_so_far(bytes as u64) }
}

impl Pace<'_> {
    /// Counts a piece of this length, and says whether the reading may go on.
    pub(crate) fn advance(&self, len: usize) -> bool {
        match self.work_until_report.get().checked_sub(len + WORK_PER_PIECE) {
            Some(left) => self.work_until_report.set(left),
            None => {
                self.work_until_report.set(WORK_PER_REPORT);
                self.check(|| self.budget.report(Progress::default()));
            }
        }
        self.stopped.get().is_none()
    }

    /// Whether the reading may go on, with this much memory beside the text's.
    pub(crate) fn reserve(&self, bytes: usize) -> bool {
        self.check(|| allow(self.budget, self.text_len.saturating_add(bytes)));
        self.stopped.get().is_none()
    }

    fn check(&self, ask: impl FnOnce() -> Result<(), Stopped>) {
        self.stopped.set(self.stopped.get().or_else(|| ask().err()));
    }
}
