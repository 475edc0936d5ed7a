use std::sync::Arc;

use super::Slither;
use crate::formats::{Body, Link, Sheet, SheetWriter, Unwritable};
use crate::genres::common::small_numbers;
use crate::genres::{Number, Read, Write};
use crate::grid::{Grid, Marks, Size};

pub(super) fn read_link(link: &mut Link) -> Read {
    Ok(Arc::new(Slither {
        numbers: small_numbers::read_link(link)?,
        is_full: link.variants.has_first(),
    }))
}

pub(super) fn read_tatham(size: Size, body: &mut Body) -> Read {
    let numbers =
        body.sparse(size.area(), 'a', |_, symbol| Ok((Number::Known(symbol.digit(5)?), 0)))?;
    Ok(Arc::new(Slither { numbers: Grid::from_vec(size, numbers), is_full: false }))
}

pub(super) fn read_pzprv3(sheet: &mut Sheet, version: u32, marks: &mut Marks) -> Read {
    let puzzle = read_text(sheet)?;
    if version >= 1 {
        sheet.skip_cell_notes()?;
    }
    sheet.lines(marks)?;
    Ok(puzzle)
}

pub(super) fn read_text(sheet: &mut Sheet) -> Read {
    Ok(Arc::new(Slither {
        numbers: small_numbers::read(sheet)?,
        is_full: sheet.variants.has_first(),
    }))
}

impl Write for Slither {
    fn link_body(&self) -> Result<String, Unwritable> {
        Ok(small_numbers::link_body(&self.numbers))
    }

    fn write_pzprv3(&self, marks: &Marks, sheet: &mut SheetWriter) -> Result<(), Unwritable> {
        self.write_text(sheet)?;
        sheet.grid(self.numbers.size, |_| "0");
        sheet.lines(marks, self.numbers.size);
        Ok(())
    }

    fn write_text(&self, sheet: &mut SheetWriter) -> Result<(), Unwritable> {
        small_numbers::write(&self.numbers, sheet);
        Ok(())
    }
}
