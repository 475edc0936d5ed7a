//! Finds the size of a grid that has no line `ROWS COLS`.

use super::Rows;
use crate::base::grid::Size;
use crate::base::text::{ParseError, Piece, fields, is_separator, separator};
use crate::board::Genre;
use crate::board::codec::sheet::{BLANKS, Dialect, is_empty, tokens};
use crate::puzzle::Puzzle;

/// The most lines that a board can take: two grids, and the counts for columns and rows.
const MOST_LINES: usize = 2 * Puzzle::MAX_SIDE + 2;

/// How many grids of the board's size a genre has: numbers and rooms each have their own.
pub(super) fn grids(genre: Genre) -> usize {
    genre.0.text.len() - usize::from(genre.has_margins())
}

/// How many lines of counts come before them.
pub(super) fn margins(genre: Genre) -> usize {
    if genre.has_margins() { 2 } else { 0 }
}

/// Whether `line` has a word in it, rather than only what a row of some genre could have.
pub(super) fn has_word(line: Piece) -> bool {
    const CLUES: &str = "bowxBOWX";
    fields(line).any(|field| {
        let word = field.text.trim_start_matches('#').trim_end_matches([':', '.', '!']);
        word.chars().all(char::is_alphabetic)
            && word.chars().filter(|&letter| !CLUES.contains(letter)).count() > 1
    })
}

pub(super) fn is_note(line: Piece) -> bool {
    line.text.trim_start().starts_with('#') && has_word(line)
}

/// The size of the board, and the lines that its grids are made of.
pub(super) fn board<'a>(
    rows: &Rows<'a>,
    genre: Genre,
) -> Result<(Size, Vec<Piece<'a>>), ParseError> {
    let is_typed = rows.dialect == Dialect::Plain;
    let all = || rows.lines().filter(move |&line| !(is_typed && is_note(line)));
    // As with a size, a spreadsheet's empty row is a row of blanks only where no blank has a mark.
    let marks_blanks = is_typed && all().flat_map(fields).any(|field| BLANKS.contains(&field.text));
    let is_spacing = |line: Piece| is_empty(line) && (marks_blanks || separator_of(line).is_none());
    let lines =
        Vec::from_iter(all().filter(|&line| !(is_typed && is_spacing(line))).take(MOST_LINES + 1));
    let Some(&first) = lines.first() else {
        return Err(rows.end.error("expected a grid, but the file ends"));
    };

    let (margins, grids) = (margins(genre), grids(genre));
    let height = lines.len().saturating_sub(margins) / grids;
    let past_limit = |of| first.error(format!("past the limit of {} {of}", Puzzle::MAX_SIDE));
    if height > Puzzle::MAX_SIDE {
        return Err(past_limit("rows"));
    } else if height == 0 || margins + height * grids != lines.len() {
        let layout = match margins {
            0 => "a grid of numbers and then one of rooms, with equally many rows",
            _ => "a line of column counts, a line of row counts, and then the grid",
        };
        return Err(first.error(format!("expected {layout}")));
    }
    let board = &lines[margins..];
    let cols = match separator_of(board[0]).filter(|_| is_typed) {
        // A spreadsheet pads its rows to the longest, which may be a title or the row counts.
        Some(_) => board.iter().map(|&line| field_count(line, marks_blanks)).max().unwrap_or(0),
        None => width(board, rows.dialect),
    };
    match cols {
        0 => Err(board[0].error("expected a row with at least one cell")),
        cols if cols > Puzzle::MAX_SIDE => Err(past_limit("columns")),
        cols => Ok((Size::new(height, cols), lines)),
    }
}

/// A row of blanks from a spreadsheet may have nothing but tabs.
fn separator_of(line: Piece) -> Option<fn(char) -> bool> {
    let has_only_edge_tabs = line.text.contains('\t') && line.text.trim().chars().nth(1).is_none();
    separator(line.text).or(has_only_edge_tabs.then_some(|c| c == '\t'))
}

fn field_count(line: Piece, ignores_padding: bool) -> usize {
    let is_padding = |c: char| ignores_padding && (is_separator(c) || c == '"' || c == ' ');
    let fields = line.within(line.text.trim_end_matches(is_padding));
    separator_of(line).map_or(0, |separator| fields.split(separator).count())
}

/// The width of a grid whose rows are lists, have spaces between their tokens, or have none.
fn width(board: &[Piece], dialect: Dialect) -> usize {
    match tokens(board[0], dialect, Puzzle::MAX_SIDE)[..] {
        [word] if dialect == Dialect::Plain => word.text.chars().count(),
        ref tokens => tokens.len(),
    }
}
