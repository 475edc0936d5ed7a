use super::DoubleBack;
use crate::genres::{Check, Report};
use crate::grid::Marks;

impl Check for DoubleBack {
    fn check(&self, marks: &Marks, report: &mut Report) {
        self.blocks.check(marks, report);
        for cells in self.rooms.cells.iter().filter(|cells| self.is_room(cells)) {
            let crossings = self.rooms.crossed(cells, marks);
            report.count(cells[0], "the lines across this room's border", crossings, 4);
        }
    }
}
