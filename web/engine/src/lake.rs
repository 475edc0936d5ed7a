//! The snake of a lake of S.52, as the contest asks for it.

use hoopsnake::{Cell, Puzzle, Side, Spot};
use serde::Serialize;
use tsify::Tsify;

use crate::analysis::explained;
use crate::overlay::middle;
use crate::{Answer, budget};

/// The first snake that fits a lake, if any does.
#[derive(Serialize, Tsify)]
pub struct Snake {
    svg: String,
    /// The middles of its cells, from the head on.
    body: Vec<(f32, f32)>,
    /// The contest's output file.
    pub(crate) output: String,
}

impl Snake {
    pub(crate) fn of(puzzle: &Puzzle) -> Answer<Self> {
        let lake = puzzle.to_lake()?;
        let snake = lake.solve(&budget()).map_err(explained)?;
        let (cells, mut marks) = (snake.as_deref().unwrap_or_default(), puzzle.marks().clone());
        cells.iter().for_each(|&cell| marks.set_shaded(cell, Some(true)));
        for two in cells.windows(2) {
            let side = if two[0].row == two[1].row { Side::Right } else { Side::Down };
            marks.set_line(Cell::min(two[0], two[1]), side, Some(true));
        }
        Ok(Self {
            svg: puzzle.picture().with_marks(&marks).to_svg(),
            body: cells.iter().filter_map(|&cell| middle(Spot::Cell(cell))).collect(),
            output: lake.picture(snake.as_deref(), 0),
        })
    }
}
