use std::sync::Arc;

use super::{Sign, Yajilin};
use crate::formats::{Link, Sheet, SheetWriter, Unwritable, body};
use crate::genres::common::shading;
use crate::genres::{Number, Read, Write};
use crate::grid::{Cell, Grid, Marks, Side};

fn clue(side: Option<Side>, number: Number) -> Option<Sign> {
    side.map(|side| Sign::Arrow(side, number))
        .or((number == Number::Hidden).then_some(Sign::Question))
}

fn no_arrow(cell: Cell) -> String {
    format!("the number at {cell} has no arrow")
}

pub(super) fn read_link(link: &mut Link) -> Read {
    let cols = link.size.cols;
    let clues = link.body.sparse(link.size.area(), 'a', |body, symbol, index| {
        if symbol.char == '+' {
            return Ok((Sign::Blank, 0));
        }
        let (side, number) = body.arrow(symbol)?;
        let error = || symbol.piece.error(no_arrow(Cell::new(index / cols, index % cols)));
        Ok((clue(side, number).ok_or_else(error)?, 0))
    })?;
    Ok(Arc::new(Yajilin { clues: Grid::from_vec(link.size, clues), is_outside: link.is_variant }))
}

pub(super) fn read_pzprv3(sheet: &mut Sheet, _version: u32, marks: &mut Marks) -> Read {
    let puzzle = read_text(sheet)?;
    shading::read_marks(sheet, marks)?;
    Ok(puzzle)
}

pub(super) fn read_text(sheet: &mut Sheet) -> Read {
    let read =
        sheet.cells(
            "a number with an arrow, such as `2e`, or `x` or `.`",
            |token| match token {
                "." => Some(Ok(None)),
                "x" | "#" => Some(Ok(Some(Sign::Blank))),
                _ => {
                    Sheet::arrow(token).map(|(side, number)| clue(side, number).map(Some).ok_or(()))
                }
            },
        )?;
    if let Some((cell, _)) = read.iter().find(|(_, clue)| clue.is_err()) {
        return Err(sheet.error_at(cell, no_arrow(cell)));
    }
    Ok(Arc::new(Yajilin {
        clues: read.map(|clue| clue.unwrap_or(None)),
        is_outside: sheet.is_variant,
    }))
}

/// A clue, by how a format writes an arrow and a blank clue.
fn token(clue: Sign, arrow: impl Fn(Option<Side>, Number) -> String, blank: &str) -> String {
    match clue {
        Sign::Arrow(side, number) => arrow(Some(side), number),
        Sign::Question => arrow(None, Number::Hidden),
        Sign::Blank => blank.into(),
    }
}

impl Yajilin {
    fn write_clues(&self, sheet: &mut SheetWriter, blank: &str) {
        let arrow = sheet.arrow();
        sheet.grid(self.clues.size, |cell| {
            self.clues[cell].map_or(".".into(), |clue| token(clue, &arrow, blank))
        });
    }
}

impl Write for Yajilin {
    fn link_body(&self) -> Result<String, Unwritable> {
        let items =
            self.clues.values().iter().map(|clue| clue.map(|clue| token(clue, body::arrow, "+")));
        Ok(body::sparse(items, 'a'))
    }

    fn write_pzprv3(&self, marks: &Marks, sheet: &mut SheetWriter) -> Result<(), Unwritable> {
        self.write_clues(sheet, "#");
        shading::write_marks(marks, sheet);
        Ok(())
    }

    fn write_text(&self, sheet: &mut SheetWriter) -> Result<(), Unwritable> {
        self.write_clues(sheet, "x");
        Ok(())
    }
}
