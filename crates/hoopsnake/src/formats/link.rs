//! puzz.link's links: `HOST/PATH?[key=value&]GENRE[_edit]/[v:ID/][FLAGS/]COLS/ROWS/BODY`.

use super::{EXTRA_RULES, board_size, genre};
use crate::base::text::{ParseError, Piece};
use crate::board::codec::{Body, Link, Unwritable};
use crate::board::{Board, Genre, Variants};
use crate::puzzle::Puzzle;

const SHAPE: &str = "expected a puzz.link link, such as https://puzz.link/p?mashu/COLS/ROWS/BODY";
const ESCAPED_SLASH: &str = "%2f";

/// Whether `word` is an address with a query, or has a name and then a size among its parts.
pub(super) fn is_link(word: Piece) -> bool {
    if word.text.contains("://") && word.text.contains(['?', '#']) {
        return true;
    }
    if !word.text.contains(['/', '%']) {
        return false;
    }
    let is_number =
        |part: &Piece| !part.text.is_empty() && part.text.bytes().all(|byte| byte.is_ascii_digit());
    let parts = parts(payload(word)).0;
    parts[0].text.starts_with(char::is_alphabetic)
        && parts.windows(2).any(|two| two.iter().all(is_number))
}

/// The part from the genre's name to the end of the body.
fn payload(word: Piece) -> Piece {
    // A link that is the value of another's parameter may be percent-encoded from its start.
    let escaped_mark = || {
        let is_escaped = word.text.starts_with("http") && !word.text.contains('/');
        is_escaped.then(|| word.text.find("%3F").or_else(|| word.text.find("%3f"))).flatten()
    };
    let start = word.text.find('?').map(|mark| mark + 1).or_else(|| Some(escaped_mark()? + 3));
    let query = word.part(start.unwrap_or(0)..word.text.len());
    let has_slash = |part: &Piece| part.text.contains('/') || part.text.contains("%2");
    query.split(|c| c == '&' || c == '#').find(has_slash).unwrap_or(query)
}

/// The parts between slashes, and whether those are percent-encoded.
fn parts(payload: Piece) -> (Vec<Piece>, bool) {
    const MOST: usize = 16;
    if payload.text.contains('/') {
        return (payload.split(|c| c == '/').take(MOST).collect(), false);
    }
    let mut start = 0;
    let lower = payload.text.to_ascii_lowercase();
    let parts = lower.split(ESCAPED_SLASH).take(MOST).map(|part| {
        let piece = payload.part(start..start + part.len());
        start += part.len() + ESCAPED_SLASH.len();
        piece
    });
    (parts.collect(), true)
}

pub(super) fn genre_of(word: Piece) -> Result<Genre, ParseError> {
    let name = parts(payload(word)).0[0];
    if name.text.is_empty() || name.text.contains(['=', ':']) {
        return Err(word.error(SHAPE));
    }
    let mode = ["_edit", "_play"].iter().find_map(|mode| name.text.strip_suffix(mode));
    genre(name.part(0..mode.unwrap_or(name.text).len()))
}

pub(super) fn read(word: Piece) -> Result<Puzzle, ParseError> {
    let genre = genre_of(word)?;
    let (parts, is_escaped) = parts(payload(word));
    let mut parts = parts.into_iter().skip(1).peekable();
    let mut warnings = Vec::new();
    if parts.next_if(|part| ["v:", "v%3"].iter().any(|mark| part.text.starts_with(mark))).is_some()
    {
        warnings.push(EXTRA_RULES.into());
    }
    let flags =
        parts.next_if(|part| part.text.chars().all(char::is_alphabetic)).unwrap_or(word.end());
    let is_known = |flag: char| {
        genre.0.variants.iter().any(|variant| variant.link == flag)
            || genre.0.link_flags.0.contains(flag)
    };
    if let Some(flag) = flags.chars().find(|flag| !flag.text.chars().all(is_known)) {
        warnings.push(format!("{genre} has no flag {}, so it is ignored", flag.quoted()));
    }
    let (Some(cols), Some(rows)) = (parts.next(), parts.next()) else {
        return Err(word.end().error(SHAPE));
    };
    let body = parts.next().unwrap_or(rows.end());
    let mut board = Board::empty(genre, board_size(genre, rows, cols)?);
    board.variants = Variants::such_that(genre, |variant| flags.text.contains(variant.link));
    let mut link = Link {
        flags: flags.text,
        body: Body::new(body, is_escaped),
        warnings,
        tail: parts.rev().collect(),
    };
    genre.0.link.iter().try_for_each(|part| part.read(&mut link, &mut board))?;
    board.tidy().map_err(|fault| body.error(fault.to_string()))?;

    let mut warnings = link.warnings;
    if link.body.has_ended_early && !body.text.is_empty() {
        warnings.push(
            "the link ends early, so the rest of the board is blank; was it cut short?".into(),
        );
    }
    // A sentence may end after a link, and some sites add an equals sign.
    let is_surplus = |piece: &Piece| !piece.text.trim_end_matches(['.', '=']).is_empty();
    if let Some(surplus) = link.tail.into_iter().chain([link.body.rest]).rfind(is_surplus) {
        warnings
            .push(format!("the board is complete before {}, which is ignored", surplus.quoted()));
    }
    Ok(Puzzle::as_read(board, None, warnings))
}

impl Puzzle {
    /// Its link on puzz.link.
    ///
    /// ```
    /// let puzzle = hoopsnake::Puzzle::parse("koburin\n3 3\n...\n.0.\n...")?;
    /// assert_eq!(puzzle.to_link()?, "https://puzz.link/p?koburin/3/3/jah");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_link(&self) -> Result<String, Unwritable> {
        let (genre, board) = (self.genre(), self.board());
        board.check_writable()?;
        let mut flags = String::from(genre.0.link_flags.1);
        flags.extend(board.variants.of(genre).map(|variant| variant.link));
        if !flags.is_empty() {
            flags.push('/');
        }
        let (name, cols, rows) = (genre.link_name(), self.cols(), self.rows());
        let body =
            genre.0.link.iter().map(|part| part.write(board)).collect::<Result<String, _>>()?;
        // The slash keeps chat programs from dropping a final full stop.
        let guard = if body.ends_with('.') { "/" } else { "" };
        Ok(format!("https://puzz.link/p?{name}/{flags}{cols}/{rows}/{body}{guard}"))
    }
}
