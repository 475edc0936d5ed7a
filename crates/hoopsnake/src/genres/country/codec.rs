use std::sync::Arc;

use super::Country;
use crate::formats::{Link, ParseError, Sheet, SheetWriter, Unwritable, body};
use crate::genres::{Clues, Number, Read, Write};
use crate::grid::{Cell, Grid, Marks, Side};

pub(super) fn read_link(link: &mut Link) -> Read {
    let mut read = |side| {
        let size = link.size.before(side);
        link.body.packed(size.area(), 2).map(|bits| Grid::from_vec(size, bits))
    };
    let borders = [read(Side::Right)?, read(Side::Down)?];
    let mut country =
        Country::new(link.size, |cell, side| borders[side as usize][cell] == 1, link.is_variant);
    for (number, room) in
        link.body.numbers(country.rooms.len())?.into_iter().zip(&mut country.rooms)
    {
        room.number = number;
    }
    Ok(Arc::new(country))
}

pub(super) fn read_pzprv3(sheet: &mut Sheet, version: u32, marks: &mut Marks) -> Read {
    let mut country = if version >= 2 {
        let is_border = |token: &str| ["0", "1"].iter().position(|&digit| digit == token);
        let mut read =
            |side| sheet.grid(sheet.size.before(side), "1 for a border, or 0", is_border);
        let borders = [read(Side::Right)?, read(Side::Down)?];
        Country::new(sheet.size, |cell, side| borders[side as usize][cell] == 1, sheet.is_variant)
    } else {
        sheet.line_if(|room_count| room_count.parse::<u32>().is_ok());
        read_rooms(sheet)?
    };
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
    let mut country = read_rooms(sheet)?;
    country.place(&numbers).map_err(|cell| error_at(cell, second_number(cell)))?;
    Ok(Arc::new(country))
}

fn read_numbers(sheet: &mut Sheet) -> Result<Grid<Option<Number>>, ParseError> {
    sheet.cells("a number, `?` or `.`", Sheet::number)
}

fn read_rooms(sheet: &mut Sheet) -> Result<Country, ParseError> {
    sheet.skip_empty_rows();
    sheet.cells("a room's name, such as 1", |token| (token != ".").then_some(()))?;
    let names = sheet.as_typed();
    let differs =
        |cell: Cell, side| cell.neighbour(side).is_some_and(|other| names[cell] != names[other]);
    Ok(Country::new(sheet.size, differs, sheet.is_variant))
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
        let borders = |side| {
            body::packed(
                self.size().before(side).cells().map(|cell| self.has_border(cell, side).into()),
                2,
            )
        };
        Ok(borders(Side::Right)
            + &borders(Side::Down)
            + &body::numbers(self.rooms.iter().map(|room| room.number)))
    }

    fn write_pzprv3(&self, marks: &Marks, sheet: &mut SheetWriter) -> Result<(), Unwritable> {
        // This genre has its line of flags even where there are none.
        if !self.may_skip {
            sheet.empty_line();
        }
        for side in Side::FORWARD {
            sheet.grid(self.size().before(side), |cell| u8::from(self.has_border(cell, side)));
        }
        self.write_numbers(sheet);
        sheet.lines(marks, self.size());
        sheet.grid(self.size(), |_| "0");
        Ok(())
    }

    fn write_text(&self, sheet: &mut SheetWriter) -> Result<(), Unwritable> {
        if self
            .size()
            .edges()
            .any(|(a, side, b)| self.has_border(a, side) && self.room_of[a] == self.room_of[b])
        {
            return Err(Unwritable("a border that dangles inside a room"));
        }
        self.write_numbers(sheet);
        sheet.empty_line();
        sheet.grid(self.size(), |cell| self.room_of[cell] + 1);
        Ok(())
    }
}
