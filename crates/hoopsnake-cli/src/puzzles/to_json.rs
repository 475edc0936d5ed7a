//! Marks and faults as JSON.

use hoopsnake::{Cell, Fault, Marks, Side};
use serde_json::{Value, json};

/// Rows of `1`, `0` and `?` for each kind of mark.
pub(super) fn marks(marks: &Marks) -> Value {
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

pub(super) fn fault(fault: &Fault) -> Value {
    json!({ "rule": fault.rule, "place": fault.place.map(cell) })
}

fn cell(cell: Cell) -> Value {
    json!([cell.row, cell.col])
}
