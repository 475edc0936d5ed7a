//! Plain grids: perhaps a line `GENRE [VARIANT] [v1]`, a line `ROWS COLS`, and rows of tokens.

use super::sheet::{Dialect, Sheet};
use super::sheet_writer::SheetWriter;
use super::source::{ParseError, Piece, fields};
use super::{PositionOrder, Unwritable, board};
use crate::genres::Genre;
use crate::puzzle::Puzzle;
use crate::s52::Lake;

const VERSION: &str = "v1";

/// The rows and columns, if `line` is a size and nothing else.
pub(super) fn size(line: Piece) -> Option<[Piece; 2]> {
    let parts = fields(line).flat_map(|field| field.split(|c| matches!(c, 'x' | 'X' | '×')));
    let mut numbers = parts.filter(|part| !part.text.is_empty());
    let is_number = |field: &Piece| field.text.bytes().all(|byte| byte.is_ascii_digit());
    Some([numbers.next().filter(is_number)?, numbers.next().filter(is_number)?])
        .filter(|_| numbers.next().is_none())
}

pub(super) fn read(whole: Piece, given_genre: Option<Genre>) -> Result<Puzzle, ParseError> {
    let mut above = whole.lines().take_while(|&line| size(line).is_none());
    // The line nearest to the grid names its genre. Any others are titles.
    let header = above.clone().filter_map(header).last().transpose()?;
    let mut lines = whole.lines();
    let [rows, cols] =
        lines.find_map(size).ok_or_else(|| whole.error("expected a line `ROWS COLS`"))?;

    if header.is_none() && is_like_a_lake(lines.clone()) {
        let lake = Lake::parse(whole.source(), PositionOrder::RowFirst);
        if lake.is_ok() || given_genre.is_none() {
            return lake.map(Puzzle::from);
        }
    }
    let Some((genre, is_variant)) = header.or(given_genre.map(|genre| (genre, false))) else {
        let names = Vec::from_iter(Genre::all().map(Genre::name)).join(", ");
        return Err(rows.error(format!(
            "the grid needs its genre, on a line above this one or as `--genre`: one of {names}"
        )));
    };
    let mut sheet = Sheet::new(board(rows, cols)?, Dialect::Plain, lines, whole.trim_end().end());
    let is_variant_alone = |line: Piece| {
        let words = || fields(line).map(|word| word.text.to_lowercase());
        genre.0.variant.as_ref().is_some_and(|variant| words().eq([variant.text]))
    };
    sheet.is_variant = is_variant || above.any(is_variant_alone);
    let clues = (genre.0.read_text)(&mut sheet)?;
    sheet.finish()?;
    Ok(Puzzle::new(genre, clues, None, Vec::new()))
}

/// Whether `whole` names a genre above a size, or begins as a lake does, however faultily.
pub(super) fn is_meant(whole: Piece) -> bool {
    let mut lines = whole.lines();
    let mut above = whole.lines().take_while(|&line| size(line).is_none());
    let numbers =
        |line| fields(line).map(|field| field.text.parse::<u32>().ok()).collect::<Option<Vec<_>>>();
    // A drawing may have ones and zeros, and one line of other numbers as its title.
    let rows = whole
        .lines()
        .take(20)
        .filter_map(numbers)
        .filter(|row| row.iter().any(|&number| (2..10).contains(&(number % 10))));
    rows.count() > 1
        || lines.find_map(size).is_some()
            && (above.any(|line| header(line).is_some()) || is_like_a_lake(lines))
}

fn is_like_a_lake<'a>(after_size: impl Iterator<Item = Piece<'a>>) -> bool {
    after_size.map(|line| fields(line).count()).filter(|&len| len > 0).take(2).eq([4, 1])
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
