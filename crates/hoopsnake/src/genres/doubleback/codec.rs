use std::sync::Arc;

use super::DoubleBack;
use crate::formats::{Link, Sheet, SheetWriter, Unwritable};
use crate::genres::common::blocks::Blocks;
use crate::genres::common::rooms::Rooms;
use crate::genres::{Clues, Read, Write};
use crate::grid::{Grid, Marks};

fn puzzle(rooms: &Rooms, blocks: Blocks) -> Read {
    Ok(Arc::new(DoubleBack::new(blocks, |cell, side| rooms.has_border(cell, side))))
}

pub(super) fn read_link(link: &mut Link) -> Read {
    let rooms = Rooms::read_link(link)?;
    // A board without blocks leaves out their part.
    if !link.body.has_digit(32) {
        return puzzle(&rooms, Blocks(Grid::filled(link.size, false)));
    }
    puzzle(&rooms, Blocks::read_link(link)?)
}

pub(super) fn read_pzprv3(sheet: &mut Sheet, version: u32, marks: &mut Marks) -> Read {
    let (rooms, blocks) = (Rooms::read_pzprv3(sheet, version)?, Blocks::read(sheet)?);
    sheet.lines(marks)?;
    sheet.skip_cell_notes()?;
    puzzle(&rooms, blocks)
}

pub(super) fn read_text(sheet: &mut Sheet) -> Read {
    let blocked = sheet.cells("a room's name, or `.` for a block", |token| Some(token == "."))?;
    puzzle(&Rooms::named(&sheet.as_typed()), Blocks(blocked))
}

impl Write for DoubleBack {
    fn link_body(&self) -> Result<String, Unwritable> {
        let has_blocks = self.blocks.0.values().contains(&true);
        let blocks = if has_blocks { self.blocks.link_body() } else { String::new() };
        Ok(self.rooms.link_body() + &blocks)
    }

    fn write_pzprv3(&self, marks: &Marks, sheet: &mut SheetWriter) -> Result<(), Unwritable> {
        self.rooms.write_pzprv3(sheet);
        self.blocks.write(sheet, "*");
        sheet.lines(marks, self.size());
        sheet.grid(self.size(), |_| "0");
        Ok(())
    }

    fn write_text(&self, sheet: &mut SheetWriter) -> Result<(), Unwritable> {
        self.rooms.write_names(sheet, |cells| self.is_room(cells))
    }
}
