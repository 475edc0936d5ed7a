//! Reads and writes the part of each format that holds a board. Every piece here works both ways,
//! so a genre lists its pieces once.
//!
//! A link's body is a list of [`LinkPart`]s. A pzprv3 file and a plain text are lists of
//! [`Section`]s. Many of those take a [`Code`], which spells each kind of clue.

pub(crate) mod body;
mod code;
pub(crate) mod edges;
mod link;
mod section;
pub(crate) mod sheet;
pub(crate) mod sheet_writer;
mod typed;

use std::borrow::Cow;

pub(crate) use self::body::Body;
pub(crate) use self::code::Code;
pub(crate) use self::link::{Link, LinkPart};
pub(crate) use self::section::Section;
pub(crate) use self::sheet::Sheet;
pub(crate) use self::sheet_writer::SheetWriter;
pub(crate) use self::typed::{is_typed_cell, types_borders};
use super::{Board, ClueKind, Sign};

/// About what a cell's sign takes before it is put on its board.
const BYTES_PER_CELL: usize = size_of::<Option<Sign>>();

/// A format has no way to say what a puzzle has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this format cannot hold {0}")]
pub struct Unwritable(Cow<'static, str>);

impl Unwritable {
    pub(crate) fn new(what: impl Into<Cow<'static, str>>) -> Self {
        Self(what.into())
    }

    pub(crate) fn kind(kind: &ClueKind) -> Self {
        Self::new(format!("{}s", kind.name))
    }
}

impl Board {
    /// A lake can say what no board shows, and that would be lost.
    pub(crate) fn check_writable(&self) -> Result<(), Unwritable> {
        let is_lost = self.lake.as_ref().is_some_and(|lake| !lake.adds_up());
        let what = "a lake whose length, ends and counts contradict each other";
        if is_lost { Err(Unwritable::new(what)) } else { Ok(()) }
    }
}
