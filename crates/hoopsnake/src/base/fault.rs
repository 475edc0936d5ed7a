//! A rule that is not met, and its place.

use std::error::Error;
use std::fmt;

use super::grid::Cell;

/// A rule that an answer, or an edited board, does not meet.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// What is wrong, as a sentence without its place.
    pub rule: String,
    /// Where: a cell or, for a line in Slitherlink, a grid point.
    pub place: Option<Cell>,
}

impl Fault {
    pub(crate) fn new(place: impl Into<Option<Cell>>, rule: impl fmt::Display) -> Self {
        Self { rule: rule.to_string(), place: place.into() }
    }
}

impl Error for Fault {}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.place {
            Some(place) => write!(f, "at {place}: {}", self.rule),
            None => f.write_str(&self.rule),
        }
    }
}
