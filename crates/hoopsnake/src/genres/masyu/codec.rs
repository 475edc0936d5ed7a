use std::sync::Arc;

use super::{Masyu, Pearl};
use crate::formats::{Body, Link, Sheet, SheetWriter, Unwritable, body};
use crate::genres::{Read, Write};
use crate::grid::{Grid, Marks, Size};

/// By their digits in links and files.
const PEARLS: [Option<Pearl>; 3] = [None, Some(Pearl::White), Some(Pearl::Black)];

fn digit(pearl: Option<Pearl>) -> usize {
    pearl.map_or(0, |pearl| pearl as usize + 1)
}

pub(super) fn read_link(link: &mut Link) -> Read {
    let digits = Grid::from_vec(link.size, link.body.packed(link.size.area(), 3)?);
    Ok(Arc::new(Masyu {
        pearls: digits.map(|&digit| PEARLS[digit as usize]),
        is_full: link.variants.has_first(),
    }))
}

pub(super) fn read_tatham(size: Size, body: &mut Body) -> Read {
    let pearls = body.sparse(size.area(), 'a', |_, symbol| match symbol.char {
        'W' => Ok((Pearl::White, 0)),
        'B' => Ok((Pearl::Black, 0)),
        _ => Err(symbol.unexpected()),
    })?;
    Ok(Arc::new(Masyu { pearls: Grid::from_vec(size, pearls), is_full: false }))
}

pub(super) fn read_pzprv3(sheet: &mut Sheet, _version: u32, marks: &mut Marks) -> Read {
    let masyu = read_text(sheet)?;
    sheet.lines(marks)?;
    Ok(masyu)
}

pub(super) fn read_text(sheet: &mut Sheet) -> Read {
    let pearls =
        sheet.cells("`w` or 1 for a white pearl, `b` or 2 for a black one, or `.`", |token| {
            match token {
                "." | "0" | "□" => Some(None),
                "w" | "1" | "○" => Some(Some(Pearl::White)),
                "b" | "2" | "●" => Some(Some(Pearl::Black)),
                _ => None,
            }
        })?;
    Ok(Arc::new(Masyu { pearls, is_full: sheet.variants.has_first() }))
}

impl Write for Masyu {
    fn link_body(&self) -> Result<String, Unwritable> {
        Ok(body::packed(self.pearls.values().iter().map(|&pearl| digit(pearl) as u32), 3))
    }

    fn write_pzprv3(&self, marks: &Marks, sheet: &mut SheetWriter) -> Result<(), Unwritable> {
        sheet.grid(self.pearls.size, |cell| [".", "1", "2"][digit(self.pearls[cell])]);
        sheet.lines(marks, self.pearls.size);
        Ok(())
    }

    fn write_text(&self, sheet: &mut SheetWriter) -> Result<(), Unwritable> {
        sheet.grid(self.pearls.size, |cell| [".", "w", "b"][digit(self.pearls[cell])]);
        Ok(())
    }
}
