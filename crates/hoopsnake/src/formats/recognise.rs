//! Tells the formats of puzzles apart.

use super::source::{ParseError, Piece, fields};
use super::{link, penpa, plain, pzprv3, tatham};
use crate::genres::Genre;
use crate::puzzle::Puzzle;

/// What one line says of the file that it is in. This lets a batch be read a line at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LineKind {
    /// It is empty, or begins with `#`.
    Comment,
    /// It has a game ID, a Penpa+ link, or a link to one of our genres. The puzzle may still be faulty.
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
        } else if links(line).any(Found::is_ours) {
            Self::Link
        } else if links(line).next().is_some() {
            Self::ForeignLink
        } else {
            Self::Other
        }
    }
}

impl Puzzle {
    /// Reads a puzz.link or Penpa+ link, a game ID of Simon Tatham's Pearl or Loopy, a pzprv3 file, a plain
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

    /// Reads each line of a batch of links, in which `#` begins a comment, or else the one puzzle
    /// that `text` is. `genre` is as for [`Self::parse_with`].
    ///
    /// ```
    /// let batch = "# Monday\nmashu/3/3/i02\nmashu/3/3/!";
    /// let read = Vec::from_iter(hoopsnake::Puzzle::parse_all(batch, None));
    /// assert!(matches!(&read[..], [Ok(_), Err(error)] if error.line == 3));
    /// ```
    pub fn parse_all(
        text: &str,
        genre: Option<Genre>,
    ) -> impl Iterator<Item = Result<Self, ParseError>> {
        let lines = Piece::whole(text).lines().map(|line| (line, LineKind::of(line.text)));
        let has = |wanted| lines.clone().any(|(_, kind)| kind == wanted);
        let is_batch = has(LineKind::Link) && !has(LineKind::Grid);
        let batch = lines.take_while(move |_| is_batch).zip(1..);
        let batch = batch.filter(|((_, kind), _)| *kind != LineKind::Comment);
        let single = (!is_batch).then(|| Self::parse_with(text, genre));
        single.into_iter().chain(batch.map(move |((line, _), number)| {
            Self::parse_with(line.text, genre).map_err(|error| line.relocated(error, number))
        }))
    }

    /// Like [`Self::parse`], but a plain grid or a Penpa+ drawing that does not name its genre is of this one.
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
            (_, Some(Found::GameId(second) | Found::Link(second) | Found::Penpa(second))) => {
                Err(second.error("expected one puzzle, but here is a second"))
            }
            (Some(Found::GameId(id)), None) => tatham::read(id),
            (Some(Found::Link(link)), None) => link::read(link),
            (Some(Found::Penpa(data)), None) => penpa::read(data, genre),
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

#[derive(Clone, Copy)]
enum Found<'a> {
    GameId(Piece<'a>),
    Link(Piece<'a>),
    Penpa(Piece<'a>),
}

impl Found<'_> {
    fn is_ours(self) -> bool {
        !matches!(self, Self::Link(link) if link::genre_of(link).is_err())
    }
}

/// The links and game IDs in `line`, without what chats and spreadsheets put around them.
fn links(line: Piece<'_>) -> impl Iterator<Item = Found<'_>> {
    let words = line.split(|c| {
        c.is_whitespace()
            || matches!(c, ',' | ';' | '"' | '\'' | '`' | '<' | '>' | '(' | ')' | '[' | ']')
    });
    // A Penpa+ link may have spaces in it, and its pieces could look like anything.
    let has_penpa = penpa::find(line).next().is_some();
    let others = words.take_while(move |_| !has_penpa).filter_map(|word| match word {
        id if tatham::is_id(id) => Some(Found::GameId(id)),
        link => link::is_link(link).then_some(Found::Link(link)),
    });
    penpa::find(line).map(Found::Penpa).chain(others)
}
