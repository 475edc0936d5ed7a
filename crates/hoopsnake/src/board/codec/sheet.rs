//! Reads grids of tokens, which pzprv3 files and plain text are made of.

use std::iter::Peekable;

use super::BYTES_PER_CELL;
use super::body::DIRECTIONS;
use crate::base::fault::Fault;
use crate::base::grid::{Cell, Grid, Side, Size};
use crate::base::text::array;
use crate::base::text::{ParseError, Piece, fields, is_separator, separator};
use crate::board::Number;
use crate::board::{Board, Genre};

/// The largest number in a clue: one for every cell of the largest board.
const MAX_NUMBER: u32 = 1 << 18;
/// The largest number that a link can hold beside an arrow.
const MAX_ARROW_NUMBER: u32 = 0xfff;

pub(crate) const BLANKS: [&str; 4] = [".", "-", "_", "·"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Dialect {
    Pzprv3,
    /// As people type it: any letter case, any separator, and several marks for a blank.
    Plain,
    /// The same tokens, as the values of a list in JSON or from NumPy.
    Array,
}

/// The lines of a file that are still to be read.
pub(crate) struct Sheet<'a> {
    pub size: Size,
    /// The version of a pzprv3 file.
    pub version: u32,
    pub warnings: Vec<String>,
    dialect: Dialect,
    lines: Peekable<Box<dyn Iterator<Item = Piece<'a>> + 'a>>,
    end: Piece<'a>,
    /// Whether blanks are left as empty fields. Then a row may be short, or nothing but separators.
    leaves_blanks_empty: bool,
    /// The first such row of nothing but separators, which might also be spacing.
    empty_row: Option<Piece<'a>>,
    /// The tokens of the grid that was read last.
    tokens: Grid<Piece<'a>>,
    /// Those of the grid that has the signs, for an error that is noticed once all is read.
    tokens_of_signs: Grid<Piece<'a>>,
}

impl<'a> Sheet<'a> {
    pub(crate) fn new(
        genre: Genre,
        size: Size,
        dialect: Dialect,
        lines: impl Iterator<Item = Piece<'a>> + Clone + 'a,
        end: Piece<'a>,
    ) -> Result<Self, ParseError> {
        // The tokens of two grids are held at once, and one of them may be copied.
        let tokens = size.area() * (BYTES_PER_CELL + 3 * size_of::<Piece>());
        end.reserve(Board::bytes(genre, size) + tokens)?;
        let is_blank = |field: Piece| BLANKS.contains(&field.text);
        let leaves_blanks_empty =
            dialect == Dialect::Plain && !lines.clone().flat_map(fields).any(is_blank);
        let is_row = move |&line: &Piece| {
            dialect == Dialect::Array
                || !is_empty(line)
                || leaves_blanks_empty && line.text.contains(is_separator)
        };
        let lines: Box<dyn Iterator<Item = _>> = Box::new(lines.filter(is_row));
        Ok(Self {
            size,
            version: 0,
            warnings: Vec::new(),
            dialect,
            lines: lines.peekable(),
            end,
            leaves_blanks_empty,
            empty_row: None,
            tokens: Grid::filled(Size::new(0, 0), end),
            tokens_of_signs: Grid::filled(Size::new(0, 0), end),
        })
    }

    pub(crate) fn has_more(&mut self) -> bool {
        self.lines.peek().is_some()
    }

    /// Takes the next line, if it passes `test`.
    pub(crate) fn line_if(&mut self, test: impl Fn(&str) -> bool) -> Option<Piece<'a>> {
        self.lines.next_if(|line| test(line.text.trim()))
    }

    /// Reads a grid with a token for each cell of the board. A blank in plain text comes as `.`.
    pub(crate) fn cells<T>(
        &mut self,
        expected: &str,
        read: impl Fn(&str) -> Option<T>,
    ) -> Result<Grid<T>, ParseError> {
        self.grid(self.size, expected, read)
    }

    /// Like [`Self::cells`], for a grid of any size.
    pub(crate) fn grid<T>(
        &mut self,
        size: Size,
        expected: &str,
        read: impl Fn(&str) -> Option<T>,
    ) -> Result<Grid<T>, ParseError> {
        let (mut tokens, mut values) = (Vec::with_capacity(size.area()), Vec::new());
        for _ in 0..if size.cols == 0 { 0 } else { size.rows } {
            for token in self.row(size)? {
                let read_typed = |text: &str| match text.is_empty() || BLANKS.contains(&text) {
                    true => read("."),
                    false => read(&text.to_lowercase()),
                };
                let value = match self.dialect {
                    Dialect::Pzprv3 => read(token.text),
                    // A data frame saves `2.0` and `nan` in a file as it prints them in an array.
                    _ => read_typed(token.text).or_else(|| read_typed(array::as_typed(token).text)),
                };
                values.push(value.ok_or_else(|| {
                    token.error(format!("expected {expected}, not {}", token.quoted()))
                })?);
                tokens.push(token);
            }
        }
        self.tokens = Grid::from_vec(size, tokens);
        Ok(Grid::from_vec(size, values))
    }

    fn row(&mut self, Size { rows, cols }: Size) -> Result<Vec<Piece<'a>>, ParseError> {
        let Some(line) = self.lines.next() else {
            return Err(self
                .end
                .error(format!("expected a grid of {rows} by {cols}, but the file ends")));
        };
        if is_empty(line) && self.dialect == Dialect::Plain {
            self.empty_row.get_or_insert(line);
        }
        let mut tokens = tokens(line, self.dialect, cols);
        if self.leaves_blanks_empty && tokens.len() < cols && field_separator(line, cols).is_some()
        {
            tokens.resize(cols, line.end());
        }
        // A row of single characters needs no spaces.
        if let [word] = tokens[..]
            && self.dialect != Dialect::Array
            && (self.dialect == Dialect::Plain || word.text.len() == cols)
            && cols > 1
        {
            tokens = word.chars().take(cols + 1).collect();
        }
        if tokens.len() != cols {
            let found = if tokens.len() > cols { "more".into() } else { tokens.len().to_string() };
            return Err(line.error(format!("expected a row of {cols}, but this one has {found}")));
        }
        Ok(tokens)
    }

    /// Passes over rows of separators, before a grid that can have no blanks.
    pub(crate) fn skip_empty_rows(&mut self) {
        while self.lines.next_if(|&line| is_empty(line)).is_some() {}
    }

    /// The tokens of the grid that was read last, as they were typed.
    pub(crate) fn as_typed(&self) -> Grid<&'a str> {
        self.tokens.map(|token| token.text)
    }

    /// An error at a token of the grid that was read last.
    pub(crate) fn error_at(&self, cell: Cell, message: impl Into<String>) -> ParseError {
        self.tokens.get(cell).unwrap_or(&self.end).error(message)
    }

    /// Takes the grid that was read last as the one that has the signs.
    pub(crate) fn keep_places_of_signs(&mut self) {
        self.tokens_of_signs = self.tokens.clone();
    }

    /// An error at the sign that has this `fault`, or else at the first.
    pub(crate) fn error_at_sign(&self, fault: &Fault) -> ParseError {
        let token = self.tokens_of_signs.get(fault.place.unwrap_or(Cell::new(0, 0)));
        token.unwrap_or(&self.end).error(fault.to_string())
    }

    /// A solver's line in pzprv3. A letter after its number is an arrow that the solver has noted.
    pub(crate) fn line(token: &str) -> Option<Option<bool>> {
        match token.trim_end_matches(['u', 'd', 'l', 'r']) {
            "" | "0" => Some(None),
            "-1" => Some(Some(false)),
            number => number.parse::<i8>().ok().map(|_| Some(true)),
        }
    }

    /// A number, one of the marks that hide it, or a blank.
    pub(crate) fn number(token: &str) -> Option<Option<Number>> {
        let known = token.parse().ok().filter(|&number| number <= MAX_NUMBER);
        match token {
            "." => Some(None),
            "?" | "-" => Some(Some(Number::Hidden)),
            _ => Some(Some(Number::Known(known?))),
        }
    }

    /// A number with an arrow or without: `4,2` in pzprv3, and `2e` or `2→` in plain text.
    pub(crate) fn arrow(token: &str) -> Option<(Option<Side>, Number)> {
        let (side, digits) = if let Some((direction, digits)) = token.split_once(',') {
            let direction = direction
                .parse::<usize>()
                .ok()
                .filter(|&direction| direction <= DIRECTIONS.len())?;
            (direction.checked_sub(1).map(|index| DIRECTIONS[index]), digits)
        } else {
            let suffix =
                |side: Side| Some((Some(side), token.strip_suffix(COMPASS[side as usize])?));
            Side::ALL.into_iter().find_map(suffix).unwrap_or((None, token))
        };
        Self::number(digits)?
            .filter(|number| !matches!(number, Number::Known(n) if *n > MAX_ARROW_NUMBER))
            .map(|number| (side, number))
    }

    /// Makes sure that nothing but notes is left, and returns the warnings.
    pub(crate) fn finish(self) -> Result<Vec<String>, ParseError> {
        const TWO_READINGS: &str = "there are rows to spare, and this one could be spacing or a \
            row of blanks; write `.` for the blanks";
        let is_word = |field: Piece| field.text.chars().filter(|c| c.is_alphabetic()).count() > 1;
        let is_note =
            |line: Piece| line.text.trim_start().starts_with('#') && fields(line).any(is_word);
        let mut extra = self.lines.filter(|&line| !is_note(line)).peekable();
        if let (Some(_), Some(empty_row)) = (extra.peek(), self.empty_row) {
            return Err(empty_row.error(TWO_READINGS));
        }
        extra.find(|&line| !is_empty(line)).map_or(Ok(self.warnings), |line| {
            Err(line.error("expected the end of the file after the grid"))
        })
    }
}

/// The tokens of a row that should have `cols`, and one more if it has too many.
pub(crate) fn tokens(line: Piece, dialect: Dialect, cols: usize) -> Vec<Piece> {
    if dialect == Dialect::Array {
        // An array of integers has no other way to say that one is missing.
        let token = |value| Some(array::as_typed(value)).filter(|token| token.text != "-1");
        return array::values(line).take(cols + 1).map(|v| token(v).unwrap_or(v.end())).collect();
    }
    if let Some(separator) = field_separator(line, cols).filter(|_| dialect == Dialect::Plain) {
        let mut fields = line.split(separator).map(Piece::unquoted);
        let mut tokens: Vec<_> = fields.by_ref().take(cols).collect();
        tokens.extend(fields.find(|field| !field.text.is_empty()));
        return tokens;
    }
    line.split(char::is_whitespace).filter(|token| !token.text.is_empty()).take(cols + 1).collect()
}

/// Tabs only at the ends of a row are separators too, unless what lies between is a whole row.
fn field_separator(line: Piece, cols: usize) -> Option<fn(char) -> bool> {
    let (content, tabs) = (line.text.trim(), line.text.matches('\t').count());
    let is_whole_row = content.contains(' ') || content.chars().count() == cols && tabs + 1 < cols;
    separator(line.text).or((tabs > 0 && !is_whole_row).then_some(is_separator))
}

pub(crate) fn is_empty(line: Piece) -> bool {
    fields(line).next().is_none()
}

/// The ways to write each side in plain text.
pub(crate) const COMPASS: [[char; 4]; 4] =
    [['e', 'r', '>', '→'], ['s', 'd', 'v', '↓'], ['w', 'l', '<', '←'], ['n', 'u', '^', '↑']];
