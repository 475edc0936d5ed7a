//! The library's results as JSON.

use hoopsnake::{Cell, Fault, Marks, Puzzle, Side};
use serde_json::{Value, json};

/// What every object on a puzzle begins with.
pub(crate) fn puzzle(puzzle: &Puzzle) -> Value {
    json!({ "genre": puzzle.genre().name(), "rows": puzzle.rows(), "cols": puzzle.cols() })
}

/// A line with the fields of both objects, and the warnings if there are any.
pub(crate) fn line(mut head: Value, mut fields: Value, warnings: &[String]) -> String {
    if let (Some(head), Some(fields)) = (head.as_object_mut(), fields.as_object_mut()) {
        head.append(fields);
    }
    if !warnings.is_empty() {
        head["warnings"] = warnings.into();
    }
    format!("{head}\n")
}

/// Rows of `1`, `0` and `?` for each kind of mark.
pub(crate) fn marks(marks: &Marks) -> Value {
    let rows = |rows: usize, cols: usize, mark: &dyn Fn(Cell) -> Option<bool>| -> Vec<String> {
        let char = |cell| mark(cell).map_or('?', |mark| if mark { '1' } else { '0' });
        (0..rows).map(|row| (0..cols).map(|col| char(Cell::new(row, col))).collect()).collect()
    };
    let (height, width) = (marks.rows(), marks.cols());
    let mut json = json!({
        "right": rows(height, width - 1, &|node| marks.line(node, Side::Right)),
        "down": rows(height - 1, width, &|node| marks.line(node, Side::Down)),
    });
    if marks.has_shading() {
        json["shaded"] = rows(height, width, &|cell| marks.shaded(cell)).into();
    }
    if marks.is_complete() {
        json["path"] = marks.path().into_iter().map(cell).collect();
    }
    json
}

pub(crate) fn fault(fault: &Fault) -> Value {
    json!({ "rule": fault.rule, "place": fault.place.map(cell) })
}

fn cell(cell: Cell) -> Value {
    json!([cell.row, cell.col])
}
