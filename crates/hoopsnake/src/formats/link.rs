//! puzz.link's links: `HOST/PATH?[key=value&]GENRE[_edit]/[v:ID/][FLAGS/]COLS/ROWS/BODY`.

use super::source::{ParseError, Piece};
use super::{Body, EXTRA_RULES, Unwritable, board, genre};
use crate::genres::Genre;
use crate::grid::Size;
use crate::puzzle::Puzzle;

/// What a genre needs to read its part of a link.
pub(crate) struct Link<'a> {
    pub size: Size,
    pub is_variant: bool,
    pub flags: &'a str,
    pub body: Body<'a>,
    /// What follows the body and a slash, until a genre takes it.
    pub tail: Option<Piece<'a>>,
}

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
    let query = word.part(word.text.find('?').map_or(0, |mark| mark + 1)..word.text.len());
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
    let variant = genre.0.variant.as_ref().map(|variant| variant.link);
    let is_known = |flag: char| Some(flag) == variant || genre.0.link_flags.read.contains(flag);
    if let Some(flag) = flags.chars().find(|flag| !flag.text.chars().all(is_known)) {
        return Err(flag.error(format!("{genre} has no flag {}", flag.quoted())));
    }
    let (Some(cols), Some(rows)) = (parts.next(), parts.next()) else {
        return Err(word.end().error(SHAPE));
    };
    let body = parts.next().unwrap_or(rows.end());
    let mut link = Link {
        size: board(rows, cols)?,
        is_variant: variant.is_some_and(|flag| flags.text.contains(flag)),
        flags: flags.text,
        body: Body::new(body, is_escaped),
        tail: parts.next().filter(|tail| !tail.text.is_empty()),
    };
    let clues = (genre.0.read_link)(&mut link)?;

    if link.body.has_ended_early && !body.text.is_empty() {
        warnings.push(
            "the link ends early, so the rest of the board is blank; was it cut short?".into(),
        );
    }
    // A sentence may end after a link, and some sites add an equals sign.
    let is_surplus = |piece: &Piece| !piece.text.trim_end_matches(['.', '=']).is_empty();
    if let Some(surplus) =
        [link.body.rest].into_iter().chain(link.tail).chain(parts).find(is_surplus)
    {
        return Err(surplus.error(format!("the board is complete before {}", surplus.quoted())));
    }
    Ok(Puzzle::new(genre, clues, None, warnings))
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
        let entry = self.genre().0;
        let mut flags = String::from(entry.link_flags.written);
        flags.extend(self.variant().map(|variant| variant.link));
        if !flags.is_empty() {
            flags.push('/');
        }
        let (name, cols, rows) = (entry.pzpr.0, self.cols(), self.rows());
        let body = self.clues.link_body()?;
        // The slash keeps chat programs from dropping a final full stop.
        let guard = if body.ends_with('.') { "/" } else { "" };
        Ok(format!("https://puzz.link/p?{name}/{flags}{cols}/{rows}/{body}{guard}"))
    }
}
