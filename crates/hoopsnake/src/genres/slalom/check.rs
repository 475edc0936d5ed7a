use super::{Slalom, Tile};
use crate::genres::{Check, Report};
use crate::grid::{Cell, Grid, Marks};

impl Check for Slalom {
    fn check(&self, marks: &Marks, report: &mut Report) {
        report.one_loop(marks);
        report.visits(marks, [self.start].into_iter(), "start");
        let blocks = self.tiles.iter().filter(|(_, tile)| matches!(tile, Tile::Block(_)));
        report.avoids(marks, blocks.map(|(cell, _)| cell), "a block");

        let mut gate_at = Grid::filled(self.tiles.size, None);
        for gate in &self.gates {
            for &cell in &gate.cells {
                gate_at[cell] = Some(gate);
                if marks.has_line(cell, gate.along) || marks.has_line(cell, gate.along.opposite()) {
                    report.broken(cell, "the line runs along a gate");
                }
            }
            let crossings = gate.cells.iter().filter(|&&cell| marks.degree(cell) > 0).count();
            report.count(gate.cells[0], "the crossings of this gate", crossings, 1);
        }

        // Each way from the start, as far as the line goes: the gates, and which in turn each is.
        let total = self.gates.len() as u32;
        let walk = |first| {
            let onward = |&(from, cell): &(Cell, Cell)| {
                Some((cell, marks.linked(cell).find(|&next| next != from)?))
            };
            let cells =
                std::iter::successors(Some((self.start, first)), onward).map(|(_, cell)| cell);
            let cells = cells.take_while(|&cell| cell != self.start && marks.degree(cell) <= 2);
            cells.filter_map(|cell| gate_at[cell]).zip(1..=total)
        };
        let first_misfit = |forward_way: usize| {
            let misfits = marks.linked(self.start).enumerate().flat_map(|(way, first)| {
                let place =
                    move |turn: u32| if way == forward_way { turn } else { total + 1 - turn };
                walk(first).filter(move |&(gate, turn)| {
                    gate.number.is_some_and(|number| number != place(turn))
                })
            });
            misfits.min_by_key(|&(_, turn)| turn)
        };
        // The direction that fits for longer is the one that was meant.
        if let (Some(one), Some(other)) = (first_misfit(0), first_misfit(1)) {
            let (gate, _) = if one.1 >= other.1 { one } else { other };
            report
                .broken(gate.cells[0], "this gate is not crossed in the turn that its number says");
        }
    }
}
