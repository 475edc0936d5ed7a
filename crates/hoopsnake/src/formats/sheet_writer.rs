//! Writes grids of tokens.

use std::fmt::{Display, Write};

use super::body::direction;
use super::sheet::{COMPASS, Dialect};
use crate::genres::Number;
use crate::grid::{Cell, Grid, Marks, Side, Size};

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

    /// The inverse of [`super::Sheet::lines`]. A finished answer needs no crosses.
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

    /// The inverse of [`super::Sheet::arrow`].
    pub(crate) fn arrow(&self) -> impl Fn(Option<Side>, Number) -> String + use<> {
        let (dialect, token) = (self.dialect, self.number());
        move |side, number| match (dialect, side) {
            (Dialect::Pzprv3, _) => format!("{},{}", direction(side), token(Some(number))),
            (_, Some(side)) => format!("{number}{}", COMPASS[side as usize][0]),
            (_, None) => number.to_string(),
        }
    }
}
