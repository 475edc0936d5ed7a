//! Tells the titles above a drawing from its rows.

use super::sketch::{ENDS, mark, square};
use crate::base::grid::{Shape, Size};
use crate::base::text::{Piece, fields, is_separator, separator};

/// What is left of `whole` from its first row on, if it has one.
pub(super) fn skip(whole: Piece) -> Option<Piece> {
    let last_ends = ENDS.map(|end| whole.text.rfind(end).map(|at| whole.part(at..at).span().start));
    let mut lines = whole.filled_lines().peekable();
    while let Some(line) = lines.next() {
        let is_row = match is_heading(line) {
            true => is_row_with_end(line, lines.peek().copied(), whole.after(line), last_ends),
            false => !is_size_of(line, whole.after(line)),
        };
        if is_row {
            return Some(whole.from(line));
        }
    }
    None
}

/// Whether a title could as well be a row with a wrong value in it.
fn is_mostly_squares(title: Piece) -> bool {
    let squares = fields(title).filter(|field| square(field.text).is_some()).count();
    let is_separated = separator(title.text).is_some();
    squares > usize::from(!is_separated) && 2 * squares >= fields(title).count()
}

/// Whether a line above the drawing is empty, or has a word, a link, a number or a size in it.
/// A row such as `##a#` has none of those, so its slip is reported.
pub(in crate::formats) fn is_heading(line: Piece) -> bool {
    let is_prose = |word: &str| {
        word.contains(|char: char| char.is_alphanumeric() && mark(char).is_none())
            && !word.trim_start_matches('#').contains(['#', '*', '█'])
            && square(word).is_none()
    };
    let is_size =
        |word: &str| word.starts_with('1') && word.len() > 3 && Shape::from_size(word).is_ok();
    fields(line).next().is_none()
        || fields(line)
            .any(|word| is_prose(word.text) || is_size(word.text) || word.text.starts_with("http"))
}

/// Whether `line` has nothing but squares, among them an `S` or an `E` but no two of either.
fn has_squares_and_ends(line: Piece) -> bool {
    let is_square = |char| mark(char).is_some() || ENDS.contains(&char);
    let counts = ENDS.map(|end| line.text.matches(end).take(2).count());
    let is_one_square = |field: Piece| {
        square(field.text).is_some() || field.text.parse().is_ok_and(|end| ENDS.contains(&end))
    };
    matches!(counts, [1, 0] | [0, 1] | [1, 1])
        && (line.text.trim().chars().all(is_square) || fields(line).all(is_one_square))
}

/// `S` and `E` are letters too. They make a row where the line could hardly be a title.
fn is_row_with_end(
    line: Piece,
    next: Option<Piece>,
    below: Piece,
    last_ends: [Option<usize>; 2],
) -> bool {
    let could_be_row = |line| !is_heading(line) || has_squares_and_ends(line);
    let has_end_below = last_ends.iter().any(|&at| at >= Some(line.span().end));
    let is_alike = |next: Piece| {
        let has_spaces = |line: Piece| line.text.trim().contains(' ');
        has_spaces(line) == has_spaces(next)
            && (width(line) == width(next) || is_mostly_squares(line))
            && shares_its_marks(line, below)
    };
    has_squares_and_ends(line)
        && next.is_none_or(|next| could_be_row(next) && (has_end_below || is_alike(next)))
}

/// Whether `line` has marks besides its ends, and only such as the rows `below` use. `S10` above
/// rows of `#`, or of `1` alone, is a name.
fn shares_its_marks(line: Piece, below: Piece) -> bool {
    const LOOK_AHEAD: usize = 1 << 12;
    let below = &below.text[..below.text.floor_char_boundary(LOOK_AHEAD)];
    // A gap is no sign of a name, since the rows below may have none.
    let marks = line.text.chars().take(LOOK_AHEAD).filter(|&char| mark(char).is_some());
    let is_shared = |char: char| !char.is_alphanumeric() || below.contains(char);
    marks.clone().next().is_some() && marks.clone().all(is_shared)
}

/// Whether the first row of `body` is a word such as `SE`, above rows that are not made of letters.
pub(super) fn begins_like_a_title(body: Piece) -> bool {
    let is_word = |line: Piece| line.text.trim().chars().all(char::is_alphabetic);
    let mut lines = body.filled_lines();
    lines.next().is_some_and(|first| first.text.contains(ENDS) && is_word(first))
        && lines.next().is_some_and(|second| !second.text.contains(char::is_alphabetic))
}

fn width(line: Piece) -> usize {
    line.text.trim_end().trim_end_matches(is_separator).chars().count()
}

/// Whether one of the `titles` could as well be a row above `first_row`.
pub(super) fn look_like_a_row(titles: Piece, first_row: Piece) -> bool {
    let last = titles.text.trim_end_matches([' ', '\t']).strip_suffix(['\n', '\r']);
    let last = last.map(|text| text.strip_suffix('\r').unwrap_or(text));
    let last =
        last.and_then(|text| text.rsplit(['\n', '\r']).next()).map(|text| titles.within(text));
    titles.filled_lines().any(|title| is_mostly_squares(title) || has_squares_and_ends(title))
        || last.is_some_and(|last| width(last) == width(first_row) && stated_size(last).is_none())
}

/// The size that a title states as contests do, `ROWS COLS` or a square's side, or as `ROWSxCOLS`.
pub(super) fn stated_size(title: Piece) -> Option<Size> {
    let numbers = fields(title).flat_map(|field| field.split(|c| matches!(c, 'x' | 'X' | '×')));
    let numbers: Option<Vec<_>> = numbers.take(3).map(|number| number.text.parse().ok()).collect();
    match numbers?[..] {
        [side] => Some(Size::new(side, side)),
        [rows, cols] => Some(Size::new(rows, cols)),
        _ => None,
    }
}

/// A size such as `10 10` is made of marks, but is no row if just so many follow it.
fn is_size_of(line: Piece, rest: Piece) -> bool {
    stated_size(line).is_some_and(|Size { rows, cols }| {
        let fits = |row| [cols, cols.saturating_mul(2) - 1].contains(&width(row));
        rows.min(cols) >= 10
            && rest.filled_lines().next().is_some_and(fits)
            && rest.filled_lines().count() == rows
    })
}
