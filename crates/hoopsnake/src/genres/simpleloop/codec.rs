use std::sync::Arc;

use super::SimpleLoop;
use crate::formats::{Link, Sheet, SheetWriter, Unwritable, body};
use crate::genres::{Read, Write};
use crate::grid::{Grid, Marks};

pub(super) fn read_link(link: &mut Link) -> Read {
    let bits = Grid::from_vec(link.size, link.body.packed(link.size.area(), 2)?);
    Ok(Arc::new(SimpleLoop { blocked: bits.map(|&bit| bit == 1) }))
}

pub(super) fn read_pzprv3(sheet: &mut Sheet, _version: u32, marks: &mut Marks) -> Read {
    let puzzle = read_text(sheet)?;
    sheet.lines(marks)?;
    Ok(puzzle)
}

pub(super) fn read_text(sheet: &mut Sheet) -> Read {
    let blocked = sheet.cells("`x` or `*` for a blocked cell, or `.`", |token| match token {
        "." => Some(false),
        "x" | "*" | "#" => Some(true),
        _ => None,
    })?;
    Ok(Arc::new(SimpleLoop { blocked }))
}

impl Write for SimpleLoop {
    fn link_body(&self) -> Result<String, Unwritable> {
        Ok(body::packed(self.blocked.values().iter().map(|&is_blocked| is_blocked.into()), 2))
    }

    fn write_pzprv3(&self, marks: &Marks, sheet: &mut SheetWriter) -> Result<(), Unwritable> {
        sheet.grid(self.blocked.size, |cell| if self.blocked[cell] { "*" } else { "." });
        sheet.lines(marks, self.blocked.size);
        Ok(())
    }

    fn write_text(&self, sheet: &mut SheetWriter) -> Result<(), Unwritable> {
        sheet.grid(self.blocked.size, |cell| if self.blocked[cell] { "x" } else { "." });
        Ok(())
    }
}
