//! The library's values on their way to Python, and marks on their way back.

use hoopsnake::{Cell, Mark, MarkRows, Marks, Side};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use pythonize::{PythonizeTypes, PythonizeUnnamedMappingAdapter, pythonize_custom};
use serde::Serialize;

use crate::errors::bad_input;

pub(crate) type Node = (usize, usize);
/// Right, down and shaded.
pub(crate) type Rows = (Vec<String>, Vec<String>, Option<Vec<String>>);
/// Its node, its side, and whether it is present.
pub(crate) type PlainMark = (Node, Option<String>, bool);
/// A value in the library's JSON form, with a dict for each object and a tuple for each array.
pub(crate) type Form<'py> = Bound<'py, PyAny>;

/// The package's classes are frozen, so they can keep a tuple as it is, but not a list.
struct DictsAndTuples;

impl PythonizeTypes for DictsAndTuples {
    type Map = PyDict;
    type NamedMap = PythonizeUnnamedMappingAdapter<PyDict>;
    type List = PyTuple;
}

pub(crate) fn form(py: Python<'_>, value: impl Serialize) -> PyResult<Form<'_>> {
    Ok(pythonize_custom::<DictsAndTuples, _>(py, &value)?)
}

pub(crate) fn node(cell: Cell) -> Node {
    (cell.row, cell.col)
}

pub(crate) fn cell((row, col): Node) -> Cell {
    Cell::new(row, col)
}

pub(crate) fn marks((right, down, shaded): Rows) -> PyResult<Marks> {
    let marks = MarkRows { right, down, shaded }.to_marks();
    marks.ok_or_else(|| bad_input("expected rows of `1`, `0` and `?` that fit one board"))
}

pub(crate) fn mark((node, side, is_present): PlainMark) -> PyResult<Mark> {
    let named = |name: String| Side::ALL.into_iter().find(|side| side.name() == name);
    let side =
        side.map(|name| named(name).ok_or_else(|| bad_input("expected a side, such as `up`")));
    Ok(Mark { node: cell(node), side: side.transpose()?, is_present })
}

/// The nodes along a line.
#[pyfunction]
pub(crate) fn path(rows: Rows) -> PyResult<Vec<Node>> {
    Ok(marks(rows)?.path().into_iter().map(node).collect())
}

/// The rows with further marks.
#[pyfunction]
pub(crate) fn with_marks(py: Python<'_>, rows: Rows, more: Vec<PlainMark>) -> PyResult<Form<'_>> {
    let mut marks = marks(rows)?;
    for mark in more.into_iter().map(mark) {
        let mark = mark?;
        marks.set(mark);
        if !marks.has(mark) {
            let what = mark.side.map_or("shading".into(), |side| format!("line {}", side.name()));
            return Err(bad_input(format!("this board has no {what} at {:?}", node(mark.node))));
        }
    }
    form(py, &marks)
}
