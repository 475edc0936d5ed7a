use super::SimpleLoop;
use crate::genres::{Check, Report};
use crate::grid::Marks;

impl Check for SimpleLoop {
    fn check(&self, marks: &Marks, report: &mut Report) {
        self.0.check(marks, report);
    }
}
