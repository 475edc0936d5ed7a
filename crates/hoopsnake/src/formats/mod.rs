//! Text in and out. Each format's reader and writer live together.
//!
//! `reader.rs` decides which format a text is in, from what `survey.rs` finds in its lines.
//! For puzzles, each file here has its format's frame. The board within it is read and written by
//! the pieces of `board/codec` that its genre lists.

mod address;
mod batch;
mod credits;
mod drawing;
mod example;
mod fence;
mod lake;
mod link;
mod penpa;
mod plain;
mod pzprv3;
mod reader;
#[cfg(test)]
mod reader_tests;
mod size;
mod survey;
mod tatham;
#[cfg(test)]
mod tests;
mod words;

pub use self::address::Address;
pub use self::batch::{Part, Splitter};
pub use self::drawing::Drawing;
pub use self::lake::PositionOrder;
pub use self::penpa::PenpaLink;
pub use self::reader::{Content, ReadError, Reader};
pub use self::survey::LineKind;
use crate::base::grid::Size;
use crate::base::text::{ParseError, Piece};
use crate::board::Board;
use crate::board::Genre;
use crate::engines::s52::Lake;
use crate::puzzle::Puzzle;

/// The size of a puzzle's board.
fn board_size(genre: Genre, rows: Piece, cols: Piece) -> Result<Size, ParseError> {
    let side = |piece: Piece, of| match size::side(piece, of)? {
        side if side > Puzzle::MAX_SIDE => {
            Err(piece.error(format!("past the limit of {} {of}", Puzzle::MAX_SIDE)))
        }
        side => Ok(side),
    };
    let size = Size::new(side(rows, "rows")?, side(cols, "columns")?);
    rows.reserve(Board::bytes(genre, size))?;
    Ok(size)
}

impl Puzzle {
    /// Its clues in a format that every later release reads.
    pub(crate) fn to_stored_text(&self) -> String {
        let text = self.to_grid().or_else(|_| self.to_link()).ok();
        let text = text.or_else(|| self.lake().map(Lake::to_string));
        text.expect("what plain text cannot hold is a lake, or fits in a link")
    }
}

fn genre(name: Piece) -> Result<Genre, ParseError> {
    name.text.parse::<Genre>().map_err(|unknown| name.error(unknown.to_string()))
}

const EXTRA_RULES: &str =
    "the puzzle announces extra rules, which it does not carry; the standard rules are used";
