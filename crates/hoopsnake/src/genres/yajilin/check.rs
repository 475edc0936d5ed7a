use super::{Sign, Yajilin};
use crate::genres::{Check, Number, Report};
use crate::grid::Marks;

impl Check for Yajilin {
    fn check(&self, marks: &Marks, report: &mut Report) {
        self.check_shading(marks, report);
        for (cell, clue) in self.clues.iter() {
            if let Some(Sign::Arrow(side, Number::Known(wanted))) = clue {
                let found =
                    marks.size().ray(cell, side).filter(|&cell| marks.is_shaded(cell)).count();
                let what = "the shaded cells that this arrow points at";
                report.count(cell, what, found, wanted as usize);
            }
        }
    }
}
