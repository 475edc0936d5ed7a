//! Game IDs of Simon Tatham's Pearl, `WxH[params]:BODY`, and Loopy, `WxHt0[params]:BODY`.

use super::source::{ParseError, Piece};
use super::{Body, board};
use crate::genres::Genre;
use crate::puzzle::Puzzle;

/// The width, the height, the other parameters, and the rest from its colon or hash sign on.
fn parts(word: Piece) -> Option<[Piece; 4]> {
    let digits_end = |from: usize| {
        word.text[from..]
            .find(|c: char| !c.is_ascii_digit())
            .filter(|&len| len > 0)
            .map(|len| from + len)
    };
    let cross = digits_end(0).filter(|&at| word.text[at..].starts_with('x'))?;
    let params = digits_end(cross + 1)?;
    let rest = params + word.text[params..].find(|c: char| !c.is_ascii_alphanumeric())?;
    let parts = [0..cross, cross + 1..params, params..rest, rest..word.text.len()]
        .map(|range| word.part(range));
    (parts[3].text.starts_with([':', '#']) && parts[3].text.len() > 1).then_some(parts)
}

pub(super) fn is_id(word: Piece) -> bool {
    parts(word).is_some()
}

pub(super) fn read(word: Piece) -> Result<Puzzle, ParseError> {
    let [cols, rows, params, rest] = parts(word).ok_or_else(|| word.error("expected a game ID"))?;
    if rest.text.starts_with('#') {
        return Err(rest.error("this is a random seed, which only its own game can expand; copy the game ID, which has a colon"));
    }
    let grid_type =
        params.text.strip_prefix('t').map(|rest| rest.trim_end_matches(char::is_alphabetic));
    let name = match grid_type {
        None | Some("") => "pearl",
        Some("0") => "loopy",
        Some(_) => return Err(params.error("only Loopy's grid of squares, `t0`, is supported")),
    };
    let reader = |genre: Genre| {
        genre.0.read_tatham.filter(|_| genre.0.names.contains(&name)).map(|read| (genre, read))
    };
    let (genre, read) = Genre::all().find_map(reader).expect("both games are registered");
    let mut body = Body::new(rest.part(1..rest.text.len()), false);
    let clues = read(board(rows, cols)?, &mut body)?;
    if body.has_ended_early || !body.rest.text.is_empty() {
        return Err(body.rest.error("the game ID does not fit its size"));
    }
    Ok(Puzzle::new(genre, clues, None, Vec::new()))
}
