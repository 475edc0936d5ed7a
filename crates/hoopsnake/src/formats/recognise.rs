//! Tells the formats of puzzles apart.

use super::source::{ParseError, Piece, fields};
use super::{link, plain, pzprv3, tatham};
use crate::genres::Genre;
use crate::puzzle::Puzzle;

/// What one line says of the file that it is in. This lets a batch be read a line at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LineKind {
    /// It is empty, or begins with `#`.
    Comment,
    /// It has a game ID, or a link to one of our genres. The puzzle may still be faulty.
    Link,
    /// It has something else that is shaped like a link.
    ForeignLink,
    /// It is the header of a pzprv3 file, or the size of a grid. Such a file holds one puzzle.
    Grid,
    /// It is none of those.
    Other,
}

impl LineKind {
    /// The kind of `line`.
    pub fn of(line: &str) -> Self {
        let line = Piece::whole(line);
        if fields(line).next().is_none_or(|first| first.text.starts_with('#')) {
            Self::Comment
        } else if pzprv3::find(line).is_some() || plain::size(line).is_some() {
            Self::Grid
        } else if links(line).any(|word| tatham::is_id(word) || link::genre_of(word).is_ok()) {
            Self::Link
        } else if links(line).next().is_some() {
            Self::ForeignLink
        } else {
            Self::Other
        }
    }
}

impl Puzzle {
    /// Reads a puzz.link link, a game ID of Simon Tatham's Pearl or Loopy, a pzprv3 file, a plain
    /// grid that names its genre, or an S.52 lake.
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        Self::parse_with(text, None)
    }

    /// Whether `text` is meant as a puzzle, faulty or not, rather than as a [`Drawing`](crate::Drawing).
    pub fn is_meant(text: &str) -> bool {
        let whole = Piece::whole(text);
        pzprv3::find(whole).is_some()
            || plain::is_meant(whole)
            || whole.lines().any(|line| LineKind::of(line.text) == LineKind::Link)
    }

    /// Like [`Self::parse`], but a plain grid that does not name its genre is of this one.
    pub fn parse_with(text: &str, genre: Option<Genre>) -> Result<Self, ParseError> {
        let whole = Piece::whole(text);
        if let Some(file) = pzprv3::find(whole) {
            return pzprv3::read(file);
        }
        if whole.lines().any(|line| plain::size(line).is_some()) {
            return plain::read(whole, genre);
        }
        let lines = whole.lines().filter(|line| !line.text.trim_start().starts_with('#'));
        let mut links = lines.flat_map(links);
        match (links.next(), links.next()) {
            (_, Some(second)) => Err(second.error("expected one puzzle, but here is a second")),
            (Some(id), None) if tatham::is_id(id) => tatham::read(id),
            (Some(link), None) => link::read(link),
            (None, _) => {
                Err(match whole.lines().find(|line| LineKind::of(line.text) != LineKind::Comment) {
                    Some(first) => first.error(NO_PUZZLE),
                    None => whole.end().error("expected a puzzle, but this is empty"),
                })
            }
        }
    }
}

const NO_PUZZLE: &str = "expected a link, a game ID, a pzprv3 file, or a grid under a line \
    `ROWS COLS`; begin a title with `#`";

/// The links and game IDs in `line`, without what chats and spreadsheets put around them.
fn links(line: Piece<'_>) -> impl Iterator<Item = Piece<'_>> {
    let words = line.split(|c| {
        c.is_whitespace()
            || matches!(c, ',' | ';' | '"' | '\'' | '`' | '<' | '>' | '(' | ')' | '[' | ']')
    });
    words.filter(|&word| tatham::is_id(word) || link::is_link(word))
}
