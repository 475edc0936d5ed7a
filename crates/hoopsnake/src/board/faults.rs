//! What the checker has found.

use std::cmp::Ordering;
use std::fmt;

use crate::base::fault::Fault;
use crate::base::grid::Cell;

/// The first fault of each of two kinds.
#[derive(Debug, Default)]
pub(crate) struct Faults {
    /// One that no further line or shading can mend.
    pub broken: Option<Fault>,
    /// One that may be only something missing.
    pub unfinished: Option<Fault>,
    /// Whether the line itself is finished and without fault, whatever the clues say.
    pub is_line_whole: bool,
}

impl Faults {
    pub(crate) fn broken(&mut self, place: impl Into<Option<Cell>>, rule: impl fmt::Display) {
        self.broken.get_or_insert_with(|| Fault::new(place, rule));
    }

    pub(crate) fn unfinished(&mut self, place: impl Into<Option<Cell>>, rule: impl fmt::Display) {
        self.unfinished.get_or_insert_with(|| Fault::new(place, rule));
    }

    pub(crate) fn is_clean(&self) -> bool {
        self.broken.is_none() && self.unfinished.is_none()
    }

    /// `what` should number `wanted`, and more marks can only raise `found`.
    pub(crate) fn count(&mut self, place: Cell, what: &str, found: usize, wanted: usize) {
        let rule = format_args!("{what} must number {wanted}, not {found}");
        match found.cmp(&wanted) {
            Ordering::Greater => self.broken(place, rule),
            Ordering::Less => self.unfinished(place, rule),
            Ordering::Equal => {}
        }
    }
}
