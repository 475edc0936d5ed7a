use super::Koburin;
use crate::genres::{Check, Number, Report};
use crate::grid::{Cell, Marks};

impl Check for Koburin {
    fn check(&self, marks: &Marks, report: &mut Report) {
        self.shading.check_shading(marks, report);
        let what = match self.is_minesweeper {
            true => "the shaded cells around this number",
            false => "the shaded cells beside this number",
        };
        for (cell, number) in self.numbers().iter() {
            let Some(Number::Known(wanted)) = number else { continue };
            let near = |middle: usize| middle.saturating_sub(1)..=middle + 1;
            let found = near(cell.row)
                .flat_map(|row| near(cell.col).map(move |col| Cell::new(row, col)))
                .filter(|&next| next != cell && marks.size().contains(next))
                .filter(|next| self.is_minesweeper || next.row == cell.row || next.col == cell.col)
                .filter(|&next| marks.is_shaded(next))
                .count();
            report.count(cell, what, found, wanted as usize);
        }
    }
}
