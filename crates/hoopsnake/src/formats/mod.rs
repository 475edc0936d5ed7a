//! Text in and out. Each format's reader and writer live together.
//!
//! `reader.rs` decides which format a text is in, from what `survey.rs` finds in its lines.
//! For puzzles, this module has what all genres share, and each genre's `codec.rs` has the rest.

mod address;
mod array;
mod batch;
pub(crate) mod body;
mod drawing;
mod fence;
mod lake;
mod link;
mod mark_rows;
mod pace;
mod penpa;
mod plain;
mod pzprv3;
mod reader;
#[cfg(test)]
mod reader_tests;
mod sheet;
mod sheet_writer;
mod size;
mod source;
mod survey;
mod tatham;
#[cfg(test)]
mod tests;
mod words;

use std::sync::Arc;

pub use self::address::Address;
pub use self::batch::{Part, Splitter};
pub(crate) use self::body::Body;
pub use self::drawing::Drawing;
pub use self::lake::PositionOrder;
pub(crate) use self::link::Link;
pub use self::mark_rows::MarkRows;
pub use self::penpa::PenpaLink;
pub use self::reader::{Content, ReadError, Reader};
pub(crate) use self::sheet::Sheet;
pub(crate) use self::sheet_writer::SheetWriter;
pub use self::source::ParseError;
use self::source::Piece;
pub use self::survey::LineKind;
use crate::genres::{Clues, Genre};
use crate::grid::{Marks, Size};
use crate::puzzle::Puzzle;

/// A format has no way to say what a puzzle has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this format cannot hold {0}")]
pub struct Unwritable(pub(crate) &'static str);

/// The size of a puzzle's board.
fn board(rows: Piece, cols: Piece) -> Result<Size, ParseError> {
    let side = |piece: Piece, of| match size::side(piece, of)? {
        side if side > Puzzle::MAX_SIDE => {
            Err(piece.error(format!("past the limit of {} {of}", Puzzle::MAX_SIDE)))
        }
        side => Ok(side),
    };
    let size = Size::new(side(rows, "rows")?, side(cols, "columns")?);
    rows.reserve(size.area() * BYTES_PER_CELL)?;
    Ok(size)
}

/// About what a puzzle's clues and marks take while they are decoded.
const BYTES_PER_CELL: usize = 32;

impl Puzzle {
    /// The puzzle that a reader has found, with its `warnings` and those that its clues call for.
    pub(crate) fn as_read(
        genre: Genre,
        clues: Arc<dyn Clues>,
        marks: Option<Marks>,
        mut warnings: Vec<String>,
    ) -> Self {
        warnings.extend(clues.warnings());
        Self::new(genre, clues, marks, warnings)
    }

    fn with_warnings(&self, more: impl IntoIterator<Item = String>) -> Self {
        let warnings = self.warnings().iter().cloned().chain(more).collect();
        Self::new(self.genre(), self.clues.clone(), Some(self.marks().clone()), warnings)
    }
}

fn genre(name: Piece) -> Result<Genre, ParseError> {
    name.text.parse::<Genre>().map_err(|unknown| name.error(unknown.to_string()))
}

const EXTRA_RULES: &str =
    "the puzzle announces extra rules, which it does not carry; the standard rules are used";
