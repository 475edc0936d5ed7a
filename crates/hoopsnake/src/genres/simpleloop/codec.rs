use std::sync::Arc;

use super::SimpleLoop;
use crate::formats::{Link, Sheet, SheetWriter, Unwritable};
use crate::genres::common::blocks::Blocks;
use crate::genres::{Read, Write};
use crate::grid::Marks;

pub(super) fn read_link(link: &mut Link) -> Read {
    Ok(Arc::new(SimpleLoop(Blocks::read_link(link)?)))
}

pub(super) fn read_pzprv3(sheet: &mut Sheet, _version: u32, marks: &mut Marks) -> Read {
    let puzzle = read_text(sheet)?;
    sheet.lines(marks)?;
    Ok(puzzle)
}

pub(super) fn read_text(sheet: &mut Sheet) -> Read {
    Ok(Arc::new(SimpleLoop(Blocks::read(sheet)?)))
}

impl Write for SimpleLoop {
    fn link_body(&self) -> Result<String, Unwritable> {
        Ok(self.0.link_body())
    }

    fn write_pzprv3(&self, marks: &Marks, sheet: &mut SheetWriter) -> Result<(), Unwritable> {
        self.0.write(sheet, "*");
        sheet.lines(marks, self.0.size());
        Ok(())
    }

    fn write_text(&self, sheet: &mut SheetWriter) -> Result<(), Unwritable> {
        self.0.write(sheet, "x");
        Ok(())
    }
}
