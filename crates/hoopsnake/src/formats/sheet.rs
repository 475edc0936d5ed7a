//! Grids of tokens, which pzprv3 files and plain text are made of.

use std::fmt::{Display, Write};
use std::iter::Peekable;

use super::body::{DIRECTIONS, direction};
use super::source::{ParseError, Piece, is_separator, separator};
use crate::genres::Number;
use crate::grid::{Cell, Grid, Marks, Side, Size};

/// The largest number in a clue: one for every cell of the largest board.
const MAX_NUMBER: u32 = 1 << 18;
/// The largest number that a link can hold beside an arrow.
const MAX_ARROW_NUMBER: u32 = 0xfff;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dialect {
    Pzprv3,
    /// As people type it: any letter case, any separator, and several marks for a blank.
    Plain,
}

/// The lines of a file that are still to be read.
pub(crate) struct Sheet<'a> {
    pub size: Size,
    pub is_variant: bool,
    dialect: Dialect,
    lines: Peekable<Box<dyn Iterator<Item = Piece<'a>> + 'a>>,
    end: Piece<'a>,
    /// The tokens of the grid that was read last.
    tokens: Grid<Piece<'a>>,
}

impl<'a> Sheet<'a> {
    pub(super) fn new(
        size: Size,
        dialect: Dialect,
        lines: impl Iterator<Item = Piece<'a>> + 'a,
        end: Piece<'a>,
    ) -> Self {
        // A line of tabs is a spreadsheet's row of blanks.
        let is_row = move |line: &Piece| {
            !line.text.trim().is_empty() || dialect == Dialect::Plain && line.text.contains('\t')
        };
        let lines: Box<dyn Iterator<Item = _>> = Box::new(lines.filter(is_row));
        Self {
            size,
            is_variant: false,
            dialect,
            lines: lines.peekable(),
            end,
            tokens: Grid::filled(Size::new(0, 0), end),
        }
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
        let (mut tokens, mut values) = (Vec::new(), Vec::new());
        for _ in 0..if size.cols == 0 { 0 } else { size.rows } {
            for token in self.row(size)? {
                let value = match (self.dialect, token.text) {
                    (Dialect::Pzprv3, text) => read(text),
                    (Dialect::Plain, "" | "-" | "_" | "·") => read("."),
                    (Dialect::Plain, text) => read(&text.to_lowercase()),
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
        // Here a lone tab is a separator too, since a row may have a single clue.
        let separator = separator(line.text).or(line.text.contains('\t').then_some(is_separator));
        let mut tokens: Vec<_> =
            if let Some(separator) = separator.filter(|_| self.dialect == Dialect::Plain) {
                let mut fields = line.split(separator).map(Piece::unquoted);
                let mut tokens: Vec<_> = fields.by_ref().take(cols).collect();
                tokens.resize(cols, line.end());
                tokens.extend(fields.find(|field| !field.text.is_empty()));
                tokens
            } else {
                line.split(char::is_whitespace)
                    .filter(|token| !token.text.is_empty())
                    .take(cols + 1)
                    .collect()
            };
        // A row of single characters needs no spaces.
        if let [word] = tokens[..]
            && self.dialect == Dialect::Plain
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

    /// An error at a token of the grid that was read last.
    pub(crate) fn error_at(&self, cell: Cell, message: impl Into<String>) -> ParseError {
        self.tokens.get(cell).unwrap_or(&self.end).error(message)
    }

    /// [`Self::error_at`] for the grid that was read last, whatever is read after it.
    pub(crate) fn locator(&self) -> impl Fn(Cell, String) -> ParseError + use<'a> {
        let tokens = self.tokens.clone();
        move |cell, message| tokens[cell].error(message)
    }

    /// Reads pzprv3's two grids of lines, if they are there.
    pub(crate) fn lines(&mut self, marks: &mut Marks) -> Result<(), ParseError> {
        // A letter after the number is an arrow that the solver has noted.
        let read = |token: &str| match token.trim_end_matches(['u', 'd', 'l', 'r']) {
            "" | "0" => Some(None),
            "-1" => Some(Some(false)),
            number => number.parse::<i8>().ok().map(|_| Some(true)),
        };
        if self.has_more() {
            // Slitherlink's grids are those of the borders, so its upright ones come first.
            let is_on_borders = marks.size() != self.size;
            for side in if is_on_borders { [Side::Down, Side::Right] } else { Side::FORWARD } {
                let lines = self.grid(marks.size().before(side), "1, 0 or -1", read)?;
                lines.iter().for_each(|(node, line)| marks.set_line(node, side, line));
            }
        }
        Ok(())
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

    /// Passes over pzprv3's grid of colours or circles in cells, if it is there.
    pub(crate) fn skip_cell_notes(&mut self) -> Result<(), ParseError> {
        if self.has_more() {
            self.cells("a number", |token| token.parse::<u32>().ok())?;
        }
        Ok(())
    }

    /// Makes sure that nothing but blanks is left.
    pub(super) fn finish(mut self) -> Result<(), ParseError> {
        let extra = self
            .lines
            .find(|line| line.text.contains(|c: char| !c.is_whitespace() && !is_separator(c)));
        extra.map_or(Ok(()), |line| Err(line.error("expected the end of the file after the grid")))
    }
}

/// The ways to write each side in plain text.
const COMPASS: [[char; 4]; 4] =
    [['e', 'r', '>', '→'], ['s', 'd', 'v', '↓'], ['w', 'l', '<', '←'], ['n', 'u', '^', '↑']];

pub(crate) struct SheetWriter {
    pub(super) text: String,
    pub(super) dialect: Dialect,
}

impl SheetWriter {
    pub(crate) fn empty_line(&mut self) {
        self.text.push('\n');
    }

    pub(crate) fn grid<T: Display>(&mut self, size: Size, token: impl Fn(Cell) -> T) {
        let tokens = Grid::from_fn(size, |cell| token(cell).to_string());
        let aligned = tokens.values().iter().filter(|_| self.dialect == Dialect::Plain);
        let width = aligned.map(String::len).max().unwrap_or(0);
        for row in 0..size.rows {
            for col in 0..size.cols {
                let space = if col == 0 { "" } else { " " };
                let _ = write!(self.text, "{space}{:>width$}", tokens[Cell::new(row, col)]);
            }
            self.text.push('\n');
        }
    }

    /// The inverse of [`Sheet::lines`]. A finished answer needs no crosses.
    pub(crate) fn lines(&mut self, marks: &Marks, cells: Size) {
        let absent = if marks.is_complete() { "0" } else { "-1" };
        for side in if marks.size() == cells { Side::FORWARD } else { [Side::Down, Side::Right] } {
            let token =
                |node| marks.line(node, side).map_or("0", |line| if line { "1" } else { absent });
            self.grid(marks.size().before(side), token);
        }
    }

    /// The token for a number, or for a blank.
    pub(crate) fn number(&self) -> impl Fn(Option<Number>) -> String + use<> {
        let hidden = if self.dialect == Dialect::Plain { "?" } else { "-" };
        move |number| match number {
            Some(Number::Known(number)) => number.to_string(),
            Some(Number::Hidden) => hidden.into(),
            None => ".".into(),
        }
    }

    /// The inverse of [`Sheet::arrow`].
    pub(crate) fn arrow(&self) -> impl Fn(Option<Side>, Number) -> String + use<> {
        let (dialect, token) = (self.dialect, self.number());
        move |side, number| match (dialect, side) {
            (Dialect::Pzprv3, _) => format!("{},{}", direction(side), token(Some(number))),
            (Dialect::Plain, Some(side)) => format!("{number}{}", COMPASS[side as usize][0]),
            (Dialect::Plain, None) => number.to_string(),
        }
    }
}
