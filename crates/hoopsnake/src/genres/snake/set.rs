//! Snake for setters.

use std::sync::Arc;

use super::{Snake, Square};
use crate::genres::{Clue, Clues, Design, Edit, Style};
use crate::grid::{Cell, Grid, Marks, Size, Spot};

const COUNT: &str = "count";
const MIDDLE: &str = "white circle";
const END: &str = "black circle";
const SQUARES: [(&str, Square); 3] =
    [(MIDDLE, Square::Middle), (END, Square::End), ("rock", Square::Rock)];

pub(super) const DESIGN: Design = Design {
    style: Style::Snake,
    dress: |sketch| {
        let blank = Snake::blank(sketch.line.size());
        Some(blank.with_only(&blank.fitting(&sketch.line)))
    },
    spare: &[&[MIDDLE], &[COUNT]],
    most_clues: None,
    has_symmetry: false,
};

impl Snake {
    fn blank(size: Size) -> Self {
        let (col_counts, row_counts) = (vec![None; size.cols], vec![None; size.rows]);
        Self { spots: Grid::filled(size, Square::Water), col_counts, row_counts, lake: None }
    }

    fn counts(&self) -> impl Iterator<Item = (Spot, Option<u32>)> {
        let cols = (0..).map(Spot::Column).zip(self.col_counts.iter().copied());
        cols.chain((0..).map(Spot::Row).zip(self.row_counts.iter().copied()))
    }
}

impl Edit for Snake {
    fn clues(&self) -> Vec<Clue> {
        let kind = |square| SQUARES.iter().find(|kind| kind.1 == square);
        let squares =
            self.spots.iter().filter_map(|(cell, square)| Some(Clue::new(kind(square)?.0, cell)));
        squares
            .chain(
                self.counts()
                    .filter_map(|(spot, count)| Some(Clue::numbered(COUNT, spot, count? as usize))),
            )
            .collect()
    }

    fn with_only(&self, clues: &[Clue]) -> Arc<dyn Clues> {
        let mut snake = Self::blank(self.size());
        for (kind, square) in SQUARES {
            Clue::in_cells(kind, clues).for_each(|(cell, _)| snake.spots[cell] = square);
        }
        for clue in clues {
            match clue.spot {
                Spot::Row(row) => snake.row_counts[row] = clue.number,
                Spot::Column(col) => snake.col_counts[col] = clue.number,
                Spot::Cell(_) => {}
            }
        }
        Arc::new(snake)
    }

    fn fitting(&self, solution: &Marks) -> Vec<Clue> {
        let body = solution.path();
        let circle =
            |&cell: &Cell| Clue::new(if solution.degree(cell) == 1 { END } else { MIDDLE }, cell);
        let circles = body.iter().filter(|&&cell| self.spots[cell] == Square::Water).map(circle);
        let counts = self.counts().filter(|(_, count)| count.is_none()).map(|(spot, _)| {
            let is_in_line =
                |cell: &&Cell| [Spot::Row(cell.row), Spot::Column(cell.col)].contains(&spot);
            Clue::numbered(COUNT, spot, body.iter().filter(is_in_line).count())
        });
        circles.chain(counts).collect()
    }
}
