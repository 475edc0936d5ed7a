use super::Koburin;
use crate::genres::{Check, Number, Report};
use crate::grid::Marks;

impl Check for Koburin {
    fn check(&self, marks: &Marks, report: &mut Report) {
        self.check_shading(marks, report);
        for (cell, number) in self.clues.iter() {
            if let Some(Number::Known(wanted)) = number {
                let found = marks.size().beside(cell).filter(|&next| marks.is_shaded(next)).count();
                report.count(cell, "the shaded cells beside this number", found, wanted as usize);
            }
        }
    }
}
