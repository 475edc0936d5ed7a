//! The snake problem S.52.

use hoopsnake::s52::{Lake, PositionOrder};
use pyo3::prelude::*;

use crate::errors::unreadable;
use crate::limits::Limits;
use crate::puzzle::Puzzle;
use crate::values::{Node, node};

/// The lake as a puzzle, its snake from head to tail, and the output file.
#[pyfunction]
pub(crate) fn solve_lake(
    py: Python<'_>,
    text: &str,
    column_first: bool,
    head: u8,
    limits: Limits,
) -> PyResult<(Puzzle, Option<Vec<Node>>, String)> {
    let order = if column_first { PositionOrder::ColumnFirst } else { PositionOrder::RowFirst };
    let lake = Lake::parse(text, order).map_err(unreadable)?;
    let snake = limits.run(py, |budget| lake.solve(budget))?;
    let output = lake.picture(snake.as_deref(), head);
    Ok((Puzzle(lake.into()), snake.map(|cells| cells.into_iter().map(node).collect()), output))
}
