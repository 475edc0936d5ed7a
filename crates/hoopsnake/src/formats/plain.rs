//! Plain grids: perhaps a line `GENRE [VARIANT] [v1]`, a line `ROWS COLS`, and rows of tokens.

use super::sheet::{Dialect, Sheet, SheetWriter};
use super::source::{ParseError, Piece, fields};
use super::{PositionOrder, Unwritable, board};
use crate::genres::{self, Genre};
use crate::puzzle::Puzzle;
use crate::s52::Lake;

const VERSION: &str = "v1";

pub(super) fn read(whole: Piece, given_genre: Option<Genre>) -> Result<Puzzle, ParseError> {
    let is_number = |field: Piece| field.text.bytes().all(|byte| byte.is_ascii_digit());
    let is_size = |line: &Piece| fields(*line).count() == 2 && fields(*line).all(is_number);
    let mut lines = whole.lines();
    let header = lines.clone().take_while(|line| !is_size(line)).find_map(header).transpose()?;
    let size_line = lines.find(is_size);

    let lengths = lines.clone().map(|line| fields(line).count()).filter(|&len| len > 0);
    if header.is_none() && lengths.take(2).eq([4, 1]) {
        let lake = Lake::parse(whole.source(), PositionOrder::RowFirst);
        if lake.is_ok() || given_genre.is_none() {
            let (genre, clues) = genres::from_lake(lake?);
            return Ok(Puzzle::new(genre, clues, None, Vec::new()));
        }
    }
    let [rows, cols] = Vec::from_iter(size_line.into_iter().flat_map(fields))[..] else {
        let first = whole.lines().find(|&line| fields(line).next().is_some()).unwrap_or(whole);
        return Err(first.error(
            "expected a link, a game ID, a pzprv3 file, or a grid under a line `ROWS COLS`",
        ));
    };
    let Some((genre, is_variant)) = header.or(given_genre.map(|genre| (genre, false))) else {
        let names = Vec::from_iter(Genre::all().map(Genre::name)).join(", ");
        return Err(rows.error(format!(
            "the grid needs its genre, on a line above this one or as `--genre`: one of {names}"
        )));
    };
    let mut sheet = Sheet::new(board(rows, cols)?, Dialect::Plain, lines, whole.trim_end().end());
    sheet.is_variant = is_variant;
    let clues = (genre.0.read_text)(&mut sheet)?;
    sheet.finish()?;
    Ok(Puzzle::new(genre, clues, None, Vec::new()))
}

/// The genre that `line` begins with, and whether it names the variant. Other lines are titles.
fn header(line: Piece) -> Option<Result<(Genre, bool), ParseError>> {
    let words: Vec<_> = fields(line).take(8).collect();
    let named = |len: usize| {
        Some((String::from_iter(words.get(..len)?.iter().map(|word| word.text)).parse().ok()?, len))
    };
    let (genre, len): (Genre, _) = named(2).or_else(|| named(1))?;
    let variant = genre.0.variant.as_ref().map(|variant| variant.text);
    let mut is_variant = false;
    for word in &words[len..] {
        match word.text.to_lowercase().as_str() {
            VERSION => {}
            word if Some(word) == variant => is_variant = true,
            // A misspelt variant would change the answer, so nothing else may pass for a title.
            _ => {
                let variant = variant.map_or(String::new(), |variant| format!("`{variant}`, "));
                let found = word.quoted();
                let message = format!(
                    "expected {variant}`{VERSION}` or nothing after the genre, not {found}; begin a title with `#`"
                );
                return Some(Err(word.error(message)));
            }
        }
    }
    Some(Ok((genre, is_variant)))
}

impl Puzzle {
    /// Its clues as a plain grid that a person can read and edit.
    pub fn to_text(&self) -> Result<String, Unwritable> {
        let variant = self.variant().map_or(String::new(), |variant| format!(" {}", variant.text));
        let text = format!(
            "{}{variant} {VERSION}\n{} {}\n",
            self.genre().name(),
            self.rows(),
            self.cols()
        );
        let mut sheet = SheetWriter { text, dialect: Dialect::Plain };
        self.clues.write_text(&mut sheet)?;
        Ok(sheet.text)
    }
}
