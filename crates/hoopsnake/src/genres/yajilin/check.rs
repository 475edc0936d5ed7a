use super::{Sign, Yajilin};
use crate::genres::{Check, Number, Report};
use crate::grid::{Marks, Side};

impl Check for Yajilin {
    fn check(&self, marks: &Marks, report: &mut Report) {
        let size = self.clues.size;
        report.one_loop(marks);
        let is_loop_complete = report.is_clean();
        report.avoids(marks, size.cells().filter(|&cell| self.clues[cell].is_some()), "a clue");
        report.avoids(marks, size.cells().filter(|&cell| marks.is_shaded(cell)), "a shaded cell");
        for (cell, clue) in self.clues.iter() {
            if marks.is_shaded(cell) {
                if clue.is_some() {
                    report.broken(cell, "a clue cannot be shaded");
                }
                if cell.neighbours().into_iter().flatten().any(|next| marks.is_shaded(next)) {
                    report.broken(cell, "two shaded cells share a side");
                }
                let crossings = || {
                    size.ray(cell, Side::Left)
                        .filter(|&node| marks.has_line(node, Side::Up))
                        .count()
                };
                if self.is_outside && is_loop_complete && crossings() % 2 == 1 {
                    report.broken(cell, "a shaded cell is inside the loop");
                }
            } else if clue.is_none() && marks.degree(cell) == 0 {
                report.unfinished(cell, "this cell is neither shaded nor on the loop");
            }
            if let Some(Sign::Arrow(side, Number::Known(wanted))) = clue {
                let found = size.ray(cell, side).filter(|&cell| marks.is_shaded(cell)).count();
                report.count(
                    cell,
                    "the shaded cells that this arrow points at",
                    found,
                    wanted as usize,
                );
            }
        }
    }
}
