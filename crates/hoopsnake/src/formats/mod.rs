//! Text in and out. Each format's reader and writer share a file.
//!
//! For puzzles, this module has what all genres share, and each genre's `codec.rs` has the rest.

pub(crate) mod body;
mod drawing;
mod lake;
mod link;
mod plain;
mod pzprv3;
mod sheet;
mod size;
mod source;
mod tatham;
#[cfg(test)]
mod tests;

pub(crate) use self::body::Body;
pub use self::drawing::Drawing;
pub use self::lake::PositionOrder;
pub(crate) use self::link::Link;
pub(crate) use self::sheet::{Sheet, SheetWriter};
pub use self::source::ParseError;
use self::source::Piece;
use crate::genres::Genre;
use crate::grid::Size;
use crate::puzzle::Puzzle;

/// A format has no way to say what a puzzle has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this format cannot hold {0}")]
pub struct Unwritable(pub(crate) &'static str);

impl Puzzle {
    /// Reads a puzz.link link, a game ID of Simon Tatham's Pearl or Loopy, a pzprv3 file, a plain
    /// grid that names its genre, or an S.52 lake.
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        Self::parse_with(text, None)
    }

    /// Like [`Self::parse`], but a plain grid that does not name its genre is of this one.
    pub fn parse_with(text: &str, genre: Option<Genre>) -> Result<Self, ParseError> {
        let whole = Piece::whole(text);
        if let Some(start) = pzprv3::find(whole) {
            return pzprv3::read(start);
        }
        let mut links = words(whole).filter(|&word| is_link(word));
        match (links.next(), links.next()) {
            (_, Some(second)) => Err(second.error("expected one puzzle, but here is a second")),
            (Some(id), None) if tatham::is_id(id) => tatham::read(id),
            (Some(link), None) => link::read(link),
            (None, _) if whole.text.trim().is_empty() => {
                Err(whole.error("expected a puzzle, but this is empty"))
            }
            (None, _) => plain::read(whole, genre),
        }
    }

    /// Whether `line` has a link or a game ID, and so stands for a puzzle by itself, as each line
    /// of a batch does. The puzzle may still be faulty.
    pub fn is_link(line: &str) -> bool {
        words(Piece::whole(line)).any(is_link)
    }

    /// Whether `line` begins a pzprv3 file, whose later lines may hold links that are no puzzles.
    pub fn begins_pzprv3(line: &str) -> bool {
        pzprv3::find(Piece::whole(line)).is_some()
    }
}

/// The parts of `text` between what chats, documents and spreadsheets put around links.
fn words(text: Piece<'_>) -> impl Iterator<Item = Piece<'_>> {
    text.split(|c| {
        c.is_whitespace()
            || matches!(c, ',' | ';' | '"' | '\'' | '`' | '<' | '>' | '(' | ')' | '[' | ']')
    })
}

fn is_link(word: Piece) -> bool {
    tatham::is_id(word) || link::is_link(word)
}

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
