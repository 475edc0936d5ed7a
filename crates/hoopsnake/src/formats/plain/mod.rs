//! Plain grids: perhaps a line `GENRE [VARIANT...] [v1]`, perhaps a line `ROWS COLS`, and rows of tokens.

mod measure;

use self::measure::{has_word, is_note};
use super::survey::is_comment;
use super::{PositionOrder, board_size, credits};
use crate::base::grid::Size;
use crate::base::text::array::Array;
use crate::base::text::{ParseError, Piece, fields, is_separator};
use crate::board::codec::sheet::{Dialect, Sheet, is_empty};
use crate::board::codec::sheet_writer::SheetWriter;
use crate::board::codec::{Unwritable, is_typed_cell, types_borders};
use crate::board::{Board, Genre, Variants};
use crate::engines::s52::Lake;
use crate::puzzle::Puzzle;

const VERSION: &str = "v1";
/// How far down a text the genre of a grid without a size is looked for.
const MOST_TITLES: usize = 50;

/// The rows and columns, if `line` is a size and nothing else.
pub(super) fn size(line: Piece) -> Option<[Piece; 2]> {
    let parts = fields(line).flat_map(|field| field.split(|c| matches!(c, 'x' | 'X' | '×')));
    let mut numbers = parts.filter(|part| !part.text.is_empty());
    let is_number = |field: &Piece| field.text.bytes().all(|byte| byte.is_ascii_digit());
    Some([numbers.next().filter(is_number)?, numbers.next().filter(is_number)?])
        .filter(|_| numbers.next().is_none())
}

/// A row with just two numbers looks like a size, so a text with such a line is read both ways.
pub(super) fn read(whole: Piece, given_genre: Option<Genre>) -> Result<Puzzle, ParseError> {
    let array = Array::find(whole);
    let above_array = array.map_or(whole, |array| whole.before(array.piece));
    let Some(size_line) = above_array.filled_lines().find(|&line| size(line).is_some()) else {
        return read_without_size(whole, array, given_genre);
    };
    let with_size = read_with_size(whole, size_line, array, given_genre);
    let first_row =
        rows_below_titles(whole, given_genre).filled_lines().find(|&row| !is_empty(row));
    let is_first_row = first_row.is_none_or(|row| row.span() == size_line.span());
    // A size above the genre's line is one of the titles.
    if with_size.is_err()
        && genre_line(whole.before(size_line)).is_none()
        && let Some(header_line) = genre_line(whole)
        && header_line.span().start > size_line.span().start
    {
        return read(whole.from(header_line), given_genre);
    }
    let has_gaps =
        size_line.text.trim_end_matches(is_separator).split(is_separator).any(str::is_empty);
    if array.is_some() || with_size.is_ok() && is_first_row {
        return with_size;
    }
    let line = size_line.trim().quoted();
    match (with_size, read_without_size(whole, None, given_genre)) {
        (Ok(puzzle), Ok(_)) => Ok(puzzle.with_warnings([format!(
            "{line} could be the size or a row, and was read as the size; if it is a row, put a \
            line `ROWS COLS` above the grid"
        )])),
        (Err(mut error), Ok(_)) if is_first_row && !has_gaps => {
            error.message += &format!("; if {line} is a row, put a line `ROWS COLS` above it");
            Err(error)
        }
        (Err(_), Ok(puzzle)) => Ok(puzzle),
        (Err(_), Err(error)) if has_gaps => Err(error),
        (with_size, Err(_)) => with_size,
    }
}

fn read_with_size(
    whole: Piece,
    size_line: Piece,
    array: Option<Array>,
    given_genre: Option<Genre>,
) -> Result<Puzzle, ParseError> {
    let (above, below) = (whole.before(size_line), whole.after(size_line));
    let [rows, cols] = size(size_line).ok_or_else(|| size_line.error("expected `ROWS COLS`"))?;
    if last_header(above).is_none() && is_like_a_lake(below) {
        let lake = Lake::read(whole, PositionOrder::RowFirst);
        if lake.is_ok() || given_genre.is_none() {
            return lake.map(Puzzle::from);
        }
    }
    let (genre, variants) = rules(above, given_genre)?.ok_or_else(|| needs_genre(rows))?;
    // Below the grid, brackets can only be in a note.
    let follows_size = |array: &Array| below.before(array.piece).filled_lines().nth(1).is_none();
    let is_in_note = |array: &Array| below.before(array.piece).text.contains('#');
    let lines = Rows::new(below, array.filter(|a| follows_size(a) && !is_in_note(a)), genre)?;
    read_rows(
        genre,
        variants,
        Sheet::new(genre, board_size(genre, rows, cols)?, lines.dialect, lines.lines(), lines.end)?,
    )
}

fn read_without_size(
    whole: Piece,
    array: Option<Array>,
    given_genre: Option<Genre>,
) -> Result<Puzzle, ParseError> {
    let grid = array.map_or_else(|| rows_below_titles(whole, given_genre), |array| array.piece);
    let Some((genre, variants)) = rules(whole.before(grid), given_genre)? else {
        return Err(no_puzzle(whole, grid, array.is_some()));
    };
    let rows = Rows::new(grid, array, genre)?;
    let (size, lines): (Size, _) = measure::board(&rows, genre)?;
    read_rows(genre, variants, Sheet::new(genre, size, rows.dialect, lines.into_iter(), rows.end)?)
}

fn read_rows(genre: Genre, variants: Variants, mut sheet: Sheet) -> Result<Puzzle, ParseError> {
    let mut board = Board::empty(genre, sheet.size);
    board.variants = variants;
    let mut marks = board.blank_marks();
    sheet.read_board(genre.0.text, &mut board, &mut marks)?;
    Ok(Puzzle::as_read(board, None, sheet.finish()?))
}

/// The rows of a grid, as they were typed or as an array has them.
struct Rows<'a> {
    typed: Piece<'a>,
    array: Option<Array<'a>>,
    dialect: Dialect,
    end: Piece<'a>,
}

impl<'a> Rows<'a> {
    fn new(text: Piece<'a>, array: Option<Array<'a>>, genre: Genre) -> Result<Self, ParseError> {
        // A Snake's counts may be one array, and its board another.
        let most_arrays = measure::grids(genre) + usize::from(genre.has_margins());
        let array = array.map(|array| array.check(most_arrays)).transpose()?;
        let has_lists = array.is_some_and(|array| !array.has_text_rows());
        Ok(Self {
            typed: if array.is_some() { text.end() } else { text },
            array,
            dialect: if has_lists { Dialect::Array } else { Dialect::Plain },
            end: text.trim_end().end(),
        })
    }

    fn lines(&self) -> impl Iterator<Item = Piece<'a>> + Clone + use<'a> {
        self.typed.possible_rows().chain(self.array.into_iter().flat_map(Array::rows))
    }
}

/// The last of the first lines of `whole` that begins with a genre.
fn genre_line(whole: Piece) -> Option<Piece> {
    whole.filled_lines().take(MOST_TITLES).filter(|&line| genre_named(line).is_some()).last()
}

/// What is left of `whole` below its genre and its titles, if it has no size.
fn rows_below_titles(whole: Piece, given_genre: Option<Genre>) -> Piece {
    let named = genre_line(whole);
    let rest = named.map_or(whole, |line| whole.after(line));
    let genre = named.and_then(genre_named).map(|(genre, _)| genre).or(given_genre);
    // The names of rooms can spell anything, so only a note or a variant is a title above them.
    let begins_with_names = genre.is_some_and(|genre| {
        genre.has_rooms() && measure::grids(genre) == 1 && !types_borders(genre)
    });
    // So can letters that are clues. A row of them is as long as the last row, and has as many fields.
    let shape = |line: Piece| (line.text.trim().chars().count(), fields(line).count());
    let has_letters = genre.is_some_and(|genre| genre.0.has_lettered_text);
    let rows = rest.filled_lines().filter(|&line| !is_note(line) && !is_empty(line));
    let lettered_shape = has_letters.then(|| rows.last().map(shape));
    // Several arrows in one cell can look like a word too.
    let has_only_cells = |line: Piece| {
        let is_cell = |field: Piece| genre.is_some_and(|it| is_typed_cell(it, field.text));
        fields(line).filter(|&field| has_word(field)).all(is_cell)
    };
    let is_row = |line: Piece| {
        begins_with_names
            || lettered_shape.map_or_else(|| has_only_cells(line), |last| last == Some(shape(line)))
    };
    let is_title = |&line: &Piece| is_note(line) || has_word(line) && !is_row(line);
    let above = rest.filled_lines().take_while(|line| is_title(line) || is_empty(*line));
    above.filter(is_title).last().map_or(rest, |title| rest.after(title))
}

/// The genre and the variants that the lines `above` a grid name, or else the given genre.
fn rules(above: Piece, given: Option<Genre>) -> Result<Option<(Genre, Variants)>, ParseError> {
    let named = last_header(above).transpose()?;
    Ok(named.or(given.map(|genre| (genre, Variants::default()))).map(|(genre, named)| {
        let is_alone = |name: &str| {
            above
                .filled_lines()
                .any(|line| fields(line).map(|word| word.text.to_lowercase()).eq([name]))
        };
        let is_named = |name: &str| named.of(genre).any(|variant| variant.text == name);
        (
            genre,
            Variants::such_that(genre, |variant| is_named(variant.text) || is_alone(variant.text)),
        )
    }))
}

/// The line nearest to the grid names its genre. Any others are titles.
fn last_header(above: Piece) -> Option<Result<(Genre, Variants), ParseError>> {
    above.filled_lines().filter(|&line| genre_named(line).is_some()).last().and_then(header)
}

/// The genre that one of the first lines of `text` names.
pub(super) fn named_genre(text: Piece) -> Option<Genre> {
    let titles = text.filled_lines().take(MOST_TITLES);
    titles.filter_map(|line| header(line)?.ok()).last().map(|(genre, _)| genre)
}

fn needs_genre(place: Piece) -> ParseError {
    place.error(
        "the grid needs its genre, on a line above this one or as `--genre`; `hoopsnake genres` \
        lists them",
    )
}

/// The error for a text that has neither a size nor a genre.
fn no_puzzle(whole: Piece, grid: Piece, is_array: bool) -> ParseError {
    const EXPECTED: &str = "expected a link, a game ID, a pzprv3 file, or a grid under its genre";
    let mut rows = grid.filled_lines();
    match (rows.next(), rows.next().is_some() || is_array) {
        (Some(first), true) => needs_genre(first),
        _ => match whole.filled_lines().find(|&line| !is_comment(line)) {
            Some(first) => first.error(EXPECTED),
            None => whole.end().error("expected a puzzle, but this is empty"),
        },
    }
}

/// Whether `whole` names a genre above a size, or begins as a lake does, however faultily.
pub(super) fn is_meant(whole: Piece, has_size: bool) -> bool {
    let numbers =
        |line| fields(line).map(|field| field.text.parse::<u32>().ok()).collect::<Option<Vec<_>>>();
    // A drawing may have ones and zeros, and one line of other numbers as its title.
    let rows = whole
        .lines()
        .take(20)
        .filter_map(numbers)
        .filter(|row| row.iter().any(|&number| (2..10).contains(&(number % 10))));
    let size_line = has_size.then(|| whole.filled_lines().find(|&line| size(line).is_some()));
    rows.count() > 1
        || size_line.flatten().is_some_and(|line| {
            last_header(whole.before(line)).is_some() || is_like_a_lake(whole.after(line))
        })
}

fn is_like_a_lake(after_size: Piece) -> bool {
    let lens = after_size.filled_lines().map(|line| fields(line).take(5).count());
    lens.filter(|&len| len > 0).take(2).eq([4, 1])
}

/// The genre that `line` begins with, and how many words its name takes.
fn genre_named(line: Piece) -> Option<(Genre, usize)> {
    const LONGEST_NAME: usize = 32;
    let is_name = |word: &Piece| word.text.len() <= LONGEST_NAME;
    let words: Vec<_> = fields(line).take(3).take_while(is_name).map(|word| word.text).collect();
    let named = |len: usize| Some((words.get(..len)?.concat().parse().ok()?, len));
    (1..=3).rev().find_map(named)
}

/// The genre that `line` begins with, and the variants that it names. Other lines are titles.
pub(super) fn header(line: Piece) -> Option<Result<(Genre, Variants), ParseError>> {
    let (genre, len) = genre_named(line)?;
    let words = || fields(line).take(8).skip(len);
    let is = |word: Piece, name: &str| word.text.to_lowercase() == name;
    let names = || genre.0.variants.iter().map(|variant| variant.text);
    // A misspelt variant would change the answer, so nothing else may pass for a title.
    if let Some(word) = words().find(|&word| !names().chain([VERSION]).any(|name| is(word, name))) {
        let (names, found) =
            (String::from_iter(names().map(|name| format!("`{name}`, "))), word.quoted());
        return Some(Err(word.error(format!(
            "expected {names}`{VERSION}` or nothing after the genre, not {found}; begin a title with `#`"
        ))));
    }
    Some(Ok((
        genre,
        Variants::such_that(genre, |variant| words().any(|word| is(word, variant.text))),
    )))
}

/// How many lines the grids of `puzzle` take.
pub(super) fn height(puzzle: &Puzzle) -> usize {
    measure::margins(puzzle.genre()) + measure::grids(puzzle.genre()) * puzzle.rows()
}

impl Puzzle {
    /// Its clues as a plain grid that a person can read and edit, below any title and author.
    pub fn to_text(&self) -> Result<String, Unwritable> {
        Ok(credits::as_comments(self.credits()) + &self.to_grid()?)
    }

    pub(super) fn to_grid(&self) -> Result<String, Unwritable> {
        let (genre, board) = (self.genre(), self.board());
        board.check_writable()?;
        let variants = board.variants.of(genre);
        let variants = String::from_iter(variants.map(|variant| format!(" {}", variant.text)));
        let text = format!(
            "{}{variants} {VERSION}\n{} {}\n",
            self.genre().name(),
            self.rows(),
            self.cols()
        );
        let mut sheet = SheetWriter { text, dialect: Dialect::Plain };
        genre
            .0
            .text
            .iter()
            .try_for_each(|section| section.write(&mut sheet, board, self.marks()))?;
        Ok(sheet.text)
    }
}
