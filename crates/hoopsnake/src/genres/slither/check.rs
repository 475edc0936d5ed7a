use super::Slither;
use crate::genres::{Check, Number, Report};
use crate::grid::{Cell, Marks, Side};

impl Check for Slither {
    fn check(&self, marks: &Marks, report: &mut Report) {
        report.one_loop(marks);
        for (cell, number) in self.numbers.iter() {
            if let Some(Number::Known(wanted)) = number {
                let (below, beside) =
                    (Cell::new(cell.row + 1, cell.col), Cell::new(cell.row, cell.col + 1));
                let sides = [
                    (cell, Side::Right),
                    (cell, Side::Down),
                    (below, Side::Right),
                    (beside, Side::Down),
                ];
                let found =
                    sides.iter().filter(|&&(point, side)| marks.has_line(point, side)).count();
                report.count(cell, "the lines around this cell", found, wanted as usize);
            }
        }
        if self.is_full {
            report.visits(marks, marks.size().cells(), "grid point");
        }
    }
}
