use std::sync::Arc;

use super::Koburin;
use crate::formats::{Link, Sheet, SheetWriter, Unwritable};
use crate::genres::common::{shading, small_numbers};
use crate::genres::{Read, Write};
use crate::grid::Marks;

pub(super) fn read_link(link: &mut Link) -> Read {
    Ok(Arc::new(Koburin::new(small_numbers::read_link(link)?, link.variants)))
}

pub(super) fn read_pzprv3(sheet: &mut Sheet, _version: u32, marks: &mut Marks) -> Read {
    // This flag only changes how the clues look.
    sheet.line_if(|line| line == "b");
    let puzzle = read_text(sheet)?;
    shading::read_marks(sheet, marks)?;
    Ok(puzzle)
}

pub(super) fn read_text(sheet: &mut Sheet) -> Read {
    Ok(Arc::new(Koburin::new(small_numbers::read(sheet)?, sheet.variants)))
}

impl Write for Koburin {
    fn link_body(&self) -> Result<String, Unwritable> {
        Ok(small_numbers::link_body(self.numbers()))
    }

    fn write_pzprv3(&self, marks: &Marks, sheet: &mut SheetWriter) -> Result<(), Unwritable> {
        small_numbers::write(self.numbers(), sheet);
        shading::write_marks(marks, sheet);
        Ok(())
    }

    fn write_text(&self, sheet: &mut SheetWriter) -> Result<(), Unwritable> {
        small_numbers::write(self.numbers(), sheet);
        Ok(())
    }
}
