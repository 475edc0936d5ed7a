//! What checkers report, and the checks that several genres have in common.

use std::cmp::Ordering;
use std::error::Error;
use std::fmt;

use crate::grid::{Cell, Grid, Marks, pieces};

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

/// The first fault of each of two kinds.
#[derive(Debug, Default)]
pub(crate) struct Report {
    /// One that no further line or shading can mend.
    pub broken: Option<Fault>,
    /// One that is only something missing.
    pub unfinished: Option<Fault>,
}

impl Report {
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
    pub(super) fn count(&mut self, place: Cell, what: &str, found: usize, wanted: usize) {
        let rule = format_args!("{what} must number {wanted}, not {found}");
        match found.cmp(&wanted) {
            Ordering::Greater => self.broken(place, rule),
            Ordering::Less => self.unfinished(place, rule),
            Ordering::Equal => {}
        }
    }

    /// The lines form one loop.
    pub(super) fn one_loop(&mut self, marks: &Marks) {
        let degrees = Grid::from_fn(marks.size(), |node| marks.degree(node));
        for (node, degree) in degrees.iter() {
            match degree {
                1 => self.unfinished(node, "the line has a loose end"),
                3 => self.broken(node, "the line branches"),
                4 => self.broken(node, "the line crosses itself"),
                _ => {}
            }
        }
        let pieces = pieces(&degrees.map(|&degree| degree > 0), |node| marks.linked(node));
        if pieces.is_empty() {
            self.unfinished(None, "there is no loop");
        }
        let closed = pieces.iter().find(|piece| piece.iter().all(|&node| degrees[node] == 2));
        if let Some(piece) = closed.filter(|_| pieces.len() > 1) {
            self.broken(piece[0], "this loop is closed, but there are lines outside it");
        }
    }

    /// No line touches any of `cells`, each of which is `what`.
    pub(super) fn avoids(&mut self, marks: &Marks, cells: impl Iterator<Item = Cell>, what: &str) {
        for cell in cells.filter(|&cell| marks.degree(cell) > 0) {
            self.broken(cell, format_args!("the line enters {what}"));
        }
    }

    /// The loop passes through each of `nodes`.
    pub(super) fn visits(&mut self, marks: &Marks, nodes: impl Iterator<Item = Cell>, what: &str) {
        for node in nodes.filter(|&node| marks.degree(node) == 0) {
            self.unfinished(node, format_args!("the loop must pass through this {what}"));
        }
    }
}
