use std::sync::Arc;

use super::{Snake, Square};
use crate::formats::{Link, Sheet, SheetWriter, Unwritable, body};
use crate::genres::{Number, Read, Write};
use crate::grid::{Cell, Grid, Marks, Size};

/// By their digits in links and in pzprv3, which adds [`SHADED`] or [`DOTTED`].
const SPOTS: [Square; 3] = [Square::Water, Square::Middle, Square::End];
const SHADED: u32 = 4;
const DOTTED: u32 = 8;
/// The largest count that puzz.link reads from a link.
const MAX_LINK_COUNT: u32 = 0xff;

fn count(number: Option<Number>) -> Option<u32> {
    number?.known().map(|count| count as u32)
}

pub(super) fn read_link(link: &mut Link) -> Read {
    let Size { rows, cols } = link.size;
    let spots = Grid::from_vec(link.size, link.body.packed(rows * cols, 3)?)
        .map(|&digit| SPOTS[digit as usize]);
    let mut col_counts: Vec<_> = link.body.numbers(cols + rows)?.into_iter().map(count).collect();
    let row_counts = col_counts.split_off(cols);
    Ok(Arc::new(Snake { spots, col_counts, row_counts, lake: None }))
}

/// One grid has the counts in its first row and column. A `c` marks one that a solver ticked off.
pub(super) fn read_pzprv3(sheet: &mut Sheet, _version: u32, marks: &mut Marks) -> Read {
    let Size { rows, cols } = sheet.size;
    let read = |token: &str| Sheet::number(token.trim_start_matches('c')).map(count);
    let all = sheet.grid(Size::new(rows + 1, cols + 1), "a number or `.`", read)?;
    let mut spots = Grid::filled(sheet.size, Square::Water);
    for cell in sheet.size.cells() {
        let place = Cell::new(cell.row + 1, cell.col + 1);
        let code = all[place].unwrap_or(0);
        let spot = SPOTS.get((code % SHADED) as usize).filter(|_| code < SHADED + DOTTED);
        spots[cell] = *spot.ok_or_else(|| {
            sheet.error_at(place, "expected a circle from 0 to 2, plus 4 if shaded or 8 if dotted")
        })?;
        marks.set_shaded(cell, (code >= SHADED).then_some(code < DOTTED));
    }
    let col_counts = (1..=cols).map(|col| all[Cell::new(0, col)]).collect();
    let row_counts = (1..=rows).map(|row| all[Cell::new(row, 0)]).collect();
    Ok(Arc::new(Snake { spots, col_counts, row_counts, lake: None }))
}

pub(super) fn read_text(sheet: &mut Sheet) -> Read {
    let Size { rows, cols } = sheet.size;
    let mut counts = |len, expected| {
        let counts =
            sheet.grid(Size::new(1, len), expected, |token| Sheet::number(token).map(count));
        counts.map(|counts| counts.values().to_vec())
    };
    let (col_counts, row_counts) =
        (counts(cols, "a column's count or `.`")?, counts(rows, "a row's count or `.`")?);
    let spots =
        sheet.cells("`x` for an end, `o` for a middle cell, `#` for a rock, or `.`", |token| {
            match token {
                "." | "0" => Some(Square::Water),
                "o" | "w" | "1" | "○" => Some(Square::Middle),
                "x" | "b" | "2" | "●" => Some(Square::End),
                "#" => Some(Square::Rock),
                _ => None,
            }
        })?;
    Ok(Arc::new(Snake { spots, col_counts, row_counts, lake: None }))
}

impl Snake {
    fn writable(&self, has_rocks: bool) -> Result<(), Unwritable> {
        if self.is_impossible_lake() {
            return Err(Unwritable("a lake whose length, ends and counts contradict each other"));
        }
        if !has_rocks && self.spots.values().contains(&Square::Rock) {
            return Err(Unwritable("rocks"));
        }
        Ok(())
    }
}

impl Write for Snake {
    fn link_body(&self) -> Result<String, Unwritable> {
        self.writable(false)?;
        let counts = self.col_counts.iter().chain(&self.row_counts);
        if counts.clone().any(|&count| count > Some(MAX_LINK_COUNT)) {
            return Err(Unwritable("a count above 255"));
        }
        let spots = body::packed(self.spots.values().iter().map(|&spot| spot as u32), 3);
        Ok(spots + &body::numbers(counts.map(|count| count.map(Number::Known))))
    }

    fn write_pzprv3(&self, marks: &Marks, sheet: &mut SheetWriter) -> Result<(), Unwritable> {
        self.writable(false)?;
        let dot = if marks.is_complete() { 0 } else { DOTTED };
        let code = |cell| {
            self.spots[cell] as u32
                + marks.shaded(cell).map_or(0, |shaded| if shaded { SHADED } else { dot })
        };
        let token = sheet.number();
        sheet.grid(Size::new(self.spots.size.rows + 1, self.spots.size.cols + 1), |place| {
            let number = match (place.row.checked_sub(1), place.col.checked_sub(1)) {
                (Some(row), Some(col)) => Some(code(Cell::new(row, col))),
                (Some(row), None) => self.row_counts[row],
                (None, col) => col.and_then(|col| self.col_counts[col]),
            };
            token(number.map(Number::Known))
        });
        Ok(())
    }

    fn write_text(&self, sheet: &mut SheetWriter) -> Result<(), Unwritable> {
        self.writable(true)?;
        let token = sheet.number();
        for counts in [&self.col_counts, &self.row_counts] {
            sheet.grid(Size::new(1, counts.len()), |cell| {
                token(counts[cell.col].map(Number::Known))
            });
        }
        sheet.grid(self.spots.size, |cell| [".", "o", "x", "#"][self.spots[cell] as usize]);
        Ok(())
    }
}
