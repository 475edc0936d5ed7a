//! Text in and out. Each format's reader and writer live together.
//!
//! For puzzles, this module has what all genres share, and each genre's `codec.rs` has the rest.

pub(crate) mod body;
mod drawing;
mod lake;
mod link;
mod mark_rows;
mod penpa;
mod plain;
mod pzprv3;
mod recognise;
mod sheet;
mod sheet_writer;
mod size;
mod source;
mod tatham;
#[cfg(test)]
mod tests;

pub(crate) use self::body::Body;
pub use self::drawing::Drawing;
pub use self::lake::PositionOrder;
pub(crate) use self::link::Link;
pub use self::mark_rows::MarkRows;
pub use self::penpa::PenpaLink;
pub use self::recognise::LineKind;
pub(crate) use self::sheet::Sheet;
pub(crate) use self::sheet_writer::SheetWriter;
pub use self::source::ParseError;
use self::source::Piece;
use crate::genres::Genre;
use crate::grid::Size;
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
    Ok(Size::new(side(rows, "rows")?, side(cols, "columns")?))
}

fn genre(name: Piece) -> Result<Genre, ParseError> {
    name.text.parse::<Genre>().map_err(|unknown| name.error(unknown.to_string()))
}

const EXTRA_RULES: &str =
    "the puzzle announces extra rules, which it does not carry; the standard rules are used";
