use super::Country;
use crate::genres::{Check, Clues, Number, Report};
use crate::grid::{Cell, Marks, Side};

impl Check for Country {
    fn check(&self, marks: &Marks, report: &mut Report) {
        report.one_loop(marks);
        let crossings = |&cell: &Cell| {
            Side::ALL
                .into_iter()
                .filter(move |&side| marks.has_line(cell, side) && self.has_border(cell, side))
        };
        for room in &self.rooms {
            if room.cells.iter().flat_map(crossings).count() > 2 {
                report.broken(room.cells[0], "the loop enters this room more than once");
            }
            let visited = room.cells.iter().filter(|&&cell| marks.degree(cell) > 0).count();
            if let Some(Number::Known(wanted @ 1..)) = room.number {
                report.count(
                    room.cells[0],
                    "this room's cells on the loop",
                    visited,
                    wanted as usize,
                );
            }
            if visited == 0 && !self.may_skip {
                report.unfinished(room.cells[0], "the loop must visit this room");
            }
        }
        for (a, side, b) in self.size().edges() {
            if self.has_border(a, side) && marks.degree(a) + marks.degree(b) == 0 {
                report.unfinished(
                    a,
                    format_args!("the loop must visit this cell or {b}, across the border"),
                );
            }
        }
    }
}
