use super::{Snake, Square};
use crate::genres::{Check, Report};
use crate::grid::{Cell, Grid, Marks, pieces};

impl Check for Snake {
    fn check(&self, marks: &Marks, report: &mut Report) {
        let size = self.spots.size;
        let next_to = |cell: Cell| {
            cell.neighbours().into_iter().flatten().filter(|&next| marks.is_shaded(next))
        };
        if self.is_impossible_lake() {
            report.broken(None, "no snake can fit this lake's length, ends and counts");
        }
        for (cell, spot) in self.spots.iter() {
            match (spot, marks.is_shaded(cell), next_to(cell).count()) {
                (Square::Rock, true, _) => report.broken(cell, "the snake lies on a rock"),
                (_, true, 3..) => report.broken(cell, "the snake branches"),
                (Square::End, _, 2..) => {
                    report.broken(cell, "the snake must end on a black circle")
                }
                (Square::End | Square::Middle, false, _) => {
                    report.unfinished(cell, "the snake must cover this circle")
                }
                (Square::Middle, true, 0 | 1) => {
                    report.unfinished(cell, "the snake must not end on a white circle")
                }
                _ => {}
            }
            let block = [(0, 0), (0, 1), (1, 0), (1, 1)]
                .map(|(down, right)| Cell::new(cell.row + down, cell.col + right));
            match block.map(|cell| marks.is_shaded(cell)) {
                [true, true, true, true] => {
                    report.broken(cell, "the snake covers two by two cells")
                }
                [true, false, false, true] | [false, true, true, false] => {
                    let touching = block.into_iter().filter(|&cell| marks.is_shaded(cell));
                    let rule = "the snake touches itself at a corner of this cell";
                    // Otherwise a cell between them may still join the two.
                    match touching.clone().find(|&cell| next_to(cell).count() == 2) {
                        Some(cell) => report.broken(cell, rule),
                        None => report.unfinished(touching.min(), rule),
                    }
                }
                _ => {}
            }
        }

        let pieces = pieces(&Grid::from_fn(size, |cell| marks.is_shaded(cell)), next_to);
        if let Some(ring) =
            pieces.iter().find(|piece| piece.iter().all(|&cell| next_to(cell).count() == 2))
        {
            report.broken(ring[0], "the snake bites its tail");
        }
        match &pieces[..] {
            [_, second, ..] => {
                report.unfinished(second[0], "this piece is not joined to the rest of the snake")
            }
            [snake] if snake.len() >= 2 => {}
            _ => report.unfinished(None, "a snake has at least two cells"),
        }

        let shaded = |cells: &mut dyn Iterator<Item = Cell>| {
            cells.filter(|&cell| marks.is_shaded(cell)).count()
        };
        for (col, wanted) in
            self.col_counts.iter().enumerate().filter_map(|(col, &count)| Some((col, count?)))
        {
            let found = shaded(&mut (0..size.rows).map(|row| Cell::new(row, col)));
            report.count(
                Cell::new(0, col),
                "the snake's cells in this column",
                found,
                wanted as usize,
            );
        }
        for (row, wanted) in
            self.row_counts.iter().enumerate().filter_map(|(row, &count)| Some((row, count?)))
        {
            let found = shaded(&mut (0..size.cols).map(|col| Cell::new(row, col)));
            report.count(
                Cell::new(row, 0),
                "the snake's cells in this row",
                found,
                wanted as usize,
            );
        }
    }
}
