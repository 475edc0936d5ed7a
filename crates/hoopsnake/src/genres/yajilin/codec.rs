use std::sync::Arc;

use super::{Sign, Yajilin};
use crate::formats::{Link, Sheet, SheetWriter, Unwritable, body};
use crate::genres::common::shading;
use crate::genres::{Number, Read, Write};
use crate::grid::{Grid, Marks, Side};

pub(super) fn read_link(link: &mut Link) -> Read {
    let clues = link.body.sparse(link.size.area(), 'a', |body, symbol| {
        if symbol.char == '+' {
            return Ok((Sign::Blank, 0));
        }
        body.arrow(symbol).map(|(side, number)| (Sign::new(side, number), 0))
    })?;
    Ok(Arc::new(Yajilin {
        clues: Grid::from_vec(link.size, clues),
        is_outside: link.variants.has_first(),
    }))
}

pub(super) fn read_pzprv3(sheet: &mut Sheet, _version: u32, marks: &mut Marks) -> Read {
    let puzzle = read_text(sheet)?;
    shading::read_marks(sheet, marks)?;
    Ok(puzzle)
}

pub(super) fn read_text(sheet: &mut Sheet) -> Read {
    let expected = "a number with an arrow, such as `2e`, or `x` or `.`";
    let clues = sheet.cells(expected, |token| match token {
        "." => Some(None),
        "x" | "#" => Some(Some(Sign::Blank)),
        _ => Sheet::arrow(token).map(|(side, number)| Some(Sign::new(side, number))),
    })?;
    Ok(Arc::new(Yajilin { clues, is_outside: sheet.variants.has_first() }))
}

/// A clue, by how a format writes an arrow and a blank clue.
fn token(clue: Sign, arrow: impl Fn(Option<Side>, Number) -> String, blank: &str) -> String {
    match clue {
        Sign::Arrow(side, number) => arrow(Some(side), number),
        Sign::Bare(number) => arrow(None, number),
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
