use super::Country;
use crate::genres::{Check, Number, Report};
use crate::grid::Marks;

impl Check for Country {
    fn check(&self, marks: &Marks, report: &mut Report) {
        report.one_loop(marks);
        for (cells, number) in self.rooms.cells.iter().zip(&self.numbers) {
            if self.rooms.crossed(cells, marks) > 2 {
                report.broken(cells[0], "the loop enters this room more than once");
            }
            let visited = cells.iter().filter(|&&cell| marks.degree(cell) > 0).count();
            if let &Some(Number::Known(wanted @ 1..)) = number {
                report.count(cells[0], "this room's cells on the loop", visited, wanted as usize);
            }
            if visited == 0 && !self.may_skip {
                report.unfinished(cells[0], "the loop must visit this room");
            }
        }
        for (a, _, b) in self.rooms.crossings() {
            if marks.degree(a) + marks.degree(b) == 0 {
                let rule = format_args!("the loop must visit this cell or {b}, across the border");
                report.unfinished(a, rule);
            }
        }
    }
}
