use super::SimpleLoop;
use crate::genres::{Check, Report};
use crate::grid::Marks;

impl Check for SimpleLoop {
    fn check(&self, marks: &Marks, report: &mut Report) {
        report.one_loop(marks);
        let cells = self.blocked.size.cells();
        report.avoids(marks, cells.clone().filter(|&cell| self.blocked[cell]), "a blocked cell");
        report.visits(marks, cells.filter(|&cell| !self.blocked[cell]), "cell");
    }
}
