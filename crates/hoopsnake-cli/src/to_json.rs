//! The library's results as JSON.

use hoopsnake::{Cell, Clue, Fault, Grade, Hint, Mark, Marks, Puzzle, Side, Spot};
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

pub(crate) fn clue(clue: &Clue) -> Value {
    let mut json = json!({ "kind": clue.kind });
    match clue.spot {
        Spot::Row(row) => json["row"] = row.into(),
        Spot::Column(col) => json["col"] = col.into(),
        spot => json["cell"] = spot.cell().map(cell).into(),
    }
    clue.number.inspect(|&number| json["number"] = number.into());
    clue.side.inspect(|&to| json["side"] = side(to).into());
    json
}

pub(crate) fn steps(grade: &Grade) -> Value {
    grade.steps.iter().map(|(technique, &steps)| (technique.name(), steps)).collect()
}

pub(crate) fn hint(hint: &Hint) -> Value {
    let mark = |mark: &Mark| match mark.side {
        Some(to) => json!({ "node": cell(mark.node), "side": side(to), "line": mark.is_present }),
        None => json!({ "cell": cell(mark.node), "shaded": mark.is_present }),
    };
    json!({
        "technique": hint.technique.name(),
        "text": hint.text,
        "chain": hint.chain,
        "marks": Value::from_iter(hint.marks.iter().map(mark)),
        "nodes": Value::from_iter(hint.nodes.iter().copied().map(cell)),
    })
}

fn side(side: Side) -> &'static str {
    match side {
        Side::Right => "right",
        Side::Down => "down",
        Side::Left => "left",
        Side::Up => "up",
    }
}

pub(crate) fn cell(cell: Cell) -> Value {
    json!([cell.row, cell.col])
}
