//! Writes grids of tokens.

use std::fmt::{Display, Write};

use crate::base::grid::{Cell, Grid, Marks, Side, Size};
use crate::board::codec::sheet::Dialect;

pub(crate) struct SheetWriter {
    pub(crate) text: String,
    pub(crate) dialect: Dialect,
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

    /// The inverse of [`super::Sheet::line`]. A finished answer needs no crosses.
    pub(crate) fn line_token(marks: &Marks) -> impl Fn(Cell, Side) -> &'static str {
        let absent = if marks.is_complete() { "0" } else { "-1" };
        move |node, side| marks.line(node, side).map_or("0", |line| if line { "1" } else { absent })
    }
}
