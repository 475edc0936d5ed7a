//! What the lines of JSON have in common.

use hoopsnake::Puzzle;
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
