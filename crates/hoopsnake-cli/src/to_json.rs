//! What the lines of JSON have in common.

use hoopsnake::Puzzle;
use serde_json::{Value, json};

/// What every object on a puzzle begins with.
pub(crate) fn puzzle(puzzle: &Puzzle) -> Value {
    json!({ "genre": puzzle.genre().name(), "rows": puzzle.rows(), "cols": puzzle.cols() })
}

/// Adds the fields of one object to another.
pub(crate) fn extend(object: &mut Value, fields: Value) {
    if let (Value::Object(object), Value::Object(fields)) = (object, fields) {
        object.extend(fields);
    }
}

/// A line with the fields of both objects, and the warnings if there are any.
pub(crate) fn line(mut head: Value, fields: Value, warnings: &[String]) -> String {
    extend(&mut head, fields);
    if !warnings.is_empty() {
        head["warnings"] = warnings.into();
    }
    format!("{head}\n")
}
