use std::sync::Arc;

use super::Slither;
use crate::formats::{Body, Link, Sheet, SheetWriter, Unwritable, body};
use crate::genres::{Number, Read, Write};
use crate::grid::{Grid, Marks, Size};

/// In a link, a digit is a number plus this much for each of up to two blanks after it.
const PER_BLANK: u32 = 5;

pub(super) fn read_link(link: &mut Link) -> Read {
    let numbers = link.body.sparse(link.size.area(), 'g', |_, symbol, _| {
        if symbol.char == '.' {
            return Ok((Number::Hidden, 0));
        }
        let digit = symbol.digit(3 * PER_BLANK)?;
        Ok((Number::Known(digit % PER_BLANK), (digit / PER_BLANK) as usize))
    })?;
    Ok(Arc::new(Slither { numbers: Grid::from_vec(link.size, numbers), is_full: link.is_variant }))
}

pub(super) fn read_tatham(size: Size, body: &mut Body) -> Read {
    let numbers =
        body.sparse(size.area(), 'a', |_, symbol, _| Ok((Number::Known(symbol.digit(5)?), 0)))?;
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
    let numbers =
        sheet.cells("a number from 0 to 4, `?` or `.`", |token| match Sheet::number(token)? {
            Some(Number::Known(5..)) => None,
            number => Some(number),
        })?;
    Ok(Arc::new(Slither { numbers, is_full: sheet.is_variant }))
}

impl Write for Slither {
    fn link_body(&self) -> Result<String, Unwritable> {
        let mut numbers = self.numbers.values().iter().copied().peekable();
        let items = std::iter::from_fn(|| {
            Some(numbers.next()?.map(|number| match number {
                Number::Hidden => ".".into(),
                Number::Known(number) => {
                    let blanks = (0..2).map_while(|_| numbers.next_if(Option::is_none)).count();
                    format!("{:x}", number + PER_BLANK * blanks as u32)
                }
            }))
        });
        Ok(body::sparse(items, 'g'))
    }

    fn write_pzprv3(&self, marks: &Marks, sheet: &mut SheetWriter) -> Result<(), Unwritable> {
        self.write_text(sheet)?;
        sheet.grid(self.numbers.size, |_| "0");
        sheet.lines(marks, self.numbers.size);
        Ok(())
    }

    fn write_text(&self, sheet: &mut SheetWriter) -> Result<(), Unwritable> {
        let token = sheet.number();
        sheet.grid(self.numbers.size, |cell| token(self.numbers[cell]));
        Ok(())
    }
}
