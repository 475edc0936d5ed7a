//! Simon Tatham's Pearl and Loopy: their game IDs, `WxH[params]:BODY` and `WxHt0[params]:BODY`, the
//! addresses of their web pages, which end in `#ID`, and their save files.

use super::board_size;
use crate::base::text::{ParseError, Piece};
use crate::board::codec::{Body, Code, Link, LinkPart};
use crate::board::{Board, Genre};
use crate::puzzle::Puzzle;

const SAVE_FILE: &str = "SAVEFILE:41:Simon Tatham's Portable Puzzle Collection";
/// What comes after the parameters of a game ID, and of a random seed. Pages may escape either.
const COLONS: [&str; 3] = [":", "%3A", "%3a"];
const HASHES: [&str; 2] = ["#", "%23"];

/// Each genre that is one of the games, with its name there and its code.
fn games() -> impl Iterator<Item = (Genre, &'static str, Code)> {
    Genre::all().filter_map(|genre| genre.0.tatham.map(|(name, code)| (genre, name, code)))
}

struct Parameters<'a> {
    cols: Piece<'a>,
    rows: Piece<'a>,
    /// The type of grid, the difficulty and the like.
    options: Piece<'a>,
}

impl<'a> Parameters<'a> {
    /// Those that `word` begins with, and the rest of it.
    fn split_off(word: Piece<'a>) -> Option<(Self, Piece<'a>)> {
        let (cols, rest) = word.split_while(|c| c.is_ascii_digit());
        let (rows, rest) = rest.strip_prefix("x")?.split_while(|c| c.is_ascii_digit());
        let (options, rest) = rest.split_while(|c| c.is_ascii_alphanumeric());
        (!cols.text.is_empty() && !rows.text.is_empty())
            .then_some((Self { cols, rows, options }, rest))
    }

    /// Without the `game`'s name, only Loopy has a type of grid.
    fn puzzle(&self, game: Option<&str>, description: Piece) -> Result<Puzzle, ParseError> {
        let options = self.options.text.strip_prefix('t');
        let has_type = match options.map(|rest| rest.trim_end_matches(char::is_alphabetic)) {
            None | Some("") => false,
            Some("0") => true,
            Some(_) => {
                return Err(self.options.error("only Loopy's grid of squares, `t0`, is supported"));
            }
        };
        // The game whose loop follows the grid's lines is the one that has several types of grid.
        let is_meant = |&(genre, name, _): &(Genre, &str, Code)| match game {
            Some(game) if !has_type => game == name,
            _ => genre.is_on_points() == has_type,
        };
        let (genre, _, code) = games().find(is_meant).expect("both games are declared");
        let mut board = Board::empty(genre, board_size(genre, self.rows, self.cols)?);
        let body = Body::new(description, false);
        let mut link = Link { flags: "", body, tail: Vec::new(), warnings: Vec::new() };
        LinkPart::Sparse('a', code).read(&mut link, &mut board)?;
        let body = link.body;
        if body.has_ended_early || !body.rest.text.is_empty() {
            return Err(body.rest.error("the game ID does not fit its size"));
        }
        Ok(Puzzle::as_read(board, None, Vec::new()))
    }
}

fn after_any<'a>(rest: Piece<'a>, marks: &[&str]) -> Option<Piece<'a>> {
    marks.iter().find_map(|mark| rest.strip_prefix(mark)).filter(|after| !after.text.is_empty())
}

pub(super) fn is_id(word: Piece) -> bool {
    Parameters::split_off(word)
        .is_some_and(|(_, rest)| after_any(rest, &COLONS).or(after_any(rest, &HASHES)).is_some())
}

pub(super) fn read_id(word: Piece, game: Option<&str>) -> Result<Puzzle, ParseError> {
    let (parameters, rest) =
        Parameters::split_off(word).ok_or_else(|| word.error("expected a game ID"))?;
    let description = after_any(rest, &COLONS).ok_or_else(|| {
        rest.error(
            "this is a random seed, which only its own game can expand; copy the game ID, which \
            has a colon",
        )
    })?;
    parameters.puzzle(game, description)
}

/// The game's name and the ID, if `word` is the address of a page with a game ID.
pub(super) fn page(word: Piece) -> Option<(Piece, Piece)> {
    let (path, id) = word.text.split_once('#')?;
    let name = path.trim_end_matches('/').rsplit('/').next()?.strip_suffix(".html")?;
    let id = word.within(id.trim_end_matches('.'));
    is_id(id).then(|| (word.within(name), id))
}

pub(super) fn game(name: Piece) -> Result<&'static str, ParseError> {
    games().map(|(_, game, _)| game).find(|game| game.eq_ignore_ascii_case(name.text)).ok_or_else(
        || {
            name.error(format!(
                "of Simon Tatham's games, Pearl and Loopy are read, not {}",
                name.quoted()
            ))
        },
    )
}

pub(super) fn begins_save_file(line: Piece) -> bool {
    line.text.trim_start().starts_with(SAVE_FILE)
}

/// Each line is `KEY:LENGTH:VALUE`, with spaces after the key.
pub(super) fn read_save_file(file: Piece) -> Result<Puzzle, ParseError> {
    let value = |key: &str| {
        let value = file.filled_lines().find_map(|line| {
            let (name, rest) = line.text.split_once(':')?;
            (name.trim() == key).then_some(line.within(rest.split_once(':')?.1.trim()))
        });
        value.ok_or_else(|| {
            file.trim().end().error(format!("expected a line `{key}`, but the file ends"))
        })
    };
    let game = game(value("GAME")?)?;
    // `PARAMS` is for the next game, and may differ from those of the current one.
    let current = value("CPARAMS")?;
    let (parameters, _) = Parameters::split_off(current)
        .ok_or_else(|| current.error("expected a size, such as 7x7"))?;
    let puzzle = parameters.puzzle(Some(game), value("DESC")?)?;
    let warning = "the moves in the save file are not read, only its clues";
    Ok(puzzle.with_warnings(value("MOVE").ok().map(|_| warning.into())))
}
