use super::{Masyu, Pearl};
use crate::genres::{Check, Report};
use crate::grid::{Cell, Marks, Side};

impl Check for Masyu {
    fn check(&self, marks: &Marks, report: &mut Report) {
        report.one_loop(marks);
        let runs = |cell: Cell, side: Side| {
            marks.has_line(cell, side) || marks.has_line(cell, side.opposite())
        };
        let turns = |cell: Cell| runs(cell, Side::Right) && runs(cell, Side::Down);
        let is_straight = |cell: Cell| marks.degree(cell) == 2 && !turns(cell);
        for (cell, pearl) in self.pearls.iter() {
            match pearl {
                Some(Pearl::White) if turns(cell) => {
                    report.broken(cell, "the loop turns on a white pearl")
                }
                Some(Pearl::White)
                    if marks.linked(cell).filter(|&next| is_straight(next)).count() == 2 =>
                {
                    report
                        .broken(cell, "the loop must turn just before or just after a white pearl");
                }
                Some(Pearl::Black) if is_straight(cell) => {
                    report.broken(cell, "the loop goes straight through a black pearl")
                }
                Some(Pearl::Black) if marks.linked(cell).any(turns) => {
                    report.broken(cell, "the loop turns next to a black pearl")
                }
                _ => {}
            }
        }
        let cells = self.pearls.size.cells();
        report.visits(marks, cells.clone().filter(|&cell| self.pearls[cell].is_some()), "pearl");
        if self.is_full {
            report.visits(marks, cells, "cell");
        }
    }
}
