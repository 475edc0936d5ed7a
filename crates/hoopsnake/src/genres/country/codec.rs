use std::sync::Arc;

use super::Country;
use crate::formats::{Link, ParseError, Sheet, SheetWriter, Unwritable, body};
use crate::genres::common::rooms::Rooms;
use crate::genres::{Clues, Number, Read, Write};
use crate::grid::{Cell, Grid, Marks};

pub(super) fn read_link(link: &mut Link) -> Read {
    let rooms = Rooms::read_link(link)?;
    let numbers = link.body.numbers(rooms.cells.len())?;
    Ok(Arc::new(Country { rooms, numbers, may_skip: link.variants.has_first() }))
}

pub(super) fn read_pzprv3(sheet: &mut Sheet, version: u32, marks: &mut Marks) -> Read {
    let mut country = Country::new(Rooms::read_pzprv3(sheet, version)?, sheet.variants.has_first());
    country
        .place(&read_numbers(sheet)?)
        .map_err(|cell| sheet.error_at(cell, second_number(cell)))?;
    sheet.lines(marks)?;
    sheet.skip_cell_notes()?;
    Ok(Arc::new(country))
}

pub(super) fn read_text(sheet: &mut Sheet) -> Read {
    let numbers = read_numbers(sheet)?;
    let error_at = sheet.locator();
    let mut country = Country::new(Rooms::read_names(sheet)?, sheet.variants.has_first());
    country.place(&numbers).map_err(|cell| error_at(cell, second_number(cell)))?;
    Ok(Arc::new(country))
}

fn read_numbers(sheet: &mut Sheet) -> Result<Grid<Option<Number>>, ParseError> {
    sheet.cells("a number, `?` or `.`", Sheet::number)
}

fn second_number(cell: Cell) -> String {
    format!("the number at {cell} is the second in its room")
}

impl Country {
    fn write_numbers(&self, sheet: &mut SheetWriter) {
        let token = sheet.number();
        sheet.grid(self.size(), |cell| token(self.number(cell)));
    }
}

impl Write for Country {
    fn link_body(&self) -> Result<String, Unwritable> {
        Ok(self.rooms.link_body() + &body::numbers(self.numbers.iter().copied()))
    }

    fn write_pzprv3(&self, marks: &Marks, sheet: &mut SheetWriter) -> Result<(), Unwritable> {
        // This genre has its line of flags even where there are none.
        if !self.may_skip {
            sheet.empty_line();
        }
        self.rooms.write_pzprv3(sheet);
        self.write_numbers(sheet);
        sheet.lines(marks, self.size());
        sheet.grid(self.size(), |_| "0");
        Ok(())
    }

    fn write_text(&self, sheet: &mut SheetWriter) -> Result<(), Unwritable> {
        self.write_numbers(sheet);
        sheet.empty_line();
        self.rooms.write_names(sheet, |_| true)
    }
}
