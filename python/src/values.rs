//! The library's small values as tuples, and back.

use hoopsnake::{Cell, Clue, Fault, Grade, Hint, Mark, MarkRows, Marks, Side, Spot};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::errors::bad_input;

pub(crate) type Node = (usize, usize);
/// Right, down and shaded.
pub(crate) type Rows = (Texts, Texts, Option<Texts>);
/// Its node, its side, and whether it is present.
pub(crate) type PlainMark = (Node, Option<String>, bool);
/// Its text, kind, row, column, number and side.
pub(crate) type PlainClue =
    (String, &'static str, Option<usize>, Option<usize>, Option<u32>, Option<&'static str>);
/// Its text and place.
pub(crate) type PlainFault = (String, Option<Node>);
/// The difficulty, and the steps of each technique.
pub(crate) type PlainGrade = (&'static str, Vec<(&'static str, usize)>);
/// Its technique, text, sentences, marks and nodes.
pub(crate) type PlainHint = (&'static str, String, Vec<String>, Vec<PlainMark>, Vec<Node>);

/// A tuple of strings.
#[derive(FromPyObject)]
pub(crate) struct Texts(Vec<String>);

impl<'py> IntoPyObject<'py> for Texts {
    type Target = PyTuple;
    type Output = Bound<'py, PyTuple>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        PyTuple::new(py, self.0)
    }
}

pub(crate) fn node(cell: Cell) -> Node {
    (cell.row, cell.col)
}

pub(crate) fn cell((row, col): Node) -> Cell {
    Cell::new(row, col)
}

pub(crate) fn rows(marks: &Marks) -> Rows {
    let MarkRows { right, down, shaded } = marks.into();
    (Texts(right), Texts(down), shaded.map(Texts))
}

pub(crate) fn marks((Texts(right), Texts(down), shaded): Rows) -> PyResult<Marks> {
    let marks = MarkRows { right, down, shaded: shaded.map(|Texts(rows)| rows) }.to_marks();
    marks.ok_or_else(|| bad_input("expected rows of `1`, `0` and `?` that fit one board"))
}

pub(crate) fn mark((node, side, is_present): PlainMark) -> PyResult<Mark> {
    let named = |name: String| Side::ALL.into_iter().find(|side| side.name() == name);
    let side =
        side.map(|name| named(name).ok_or_else(|| bad_input("expected a side, such as `up`")));
    Ok(Mark { node: cell(node), side: side.transpose()?, is_present })
}

pub(crate) fn clue(clue: &Clue) -> PlainClue {
    let (row, col) = match clue.spot {
        Spot::Row(row) => (Some(row), None),
        Spot::Column(col) => (None, Some(col)),
        spot => spot.cell().map(node).unzip(),
    };
    (clue.to_string(), clue.kind, row, col, clue.number, clue.side.map(Side::name))
}

pub(crate) fn fault(fault: &Fault) -> PlainFault {
    (fault.to_string(), fault.place.map(node))
}

pub(crate) fn grade(grade: &Grade) -> PlainGrade {
    let steps = grade.steps.iter().map(|(technique, &steps)| (technique.name(), steps));
    (grade.difficulty().name(), steps.collect())
}

pub(crate) fn hint(hint: &Hint) -> PlainHint {
    let plain =
        |mark: &Mark| (node(mark.node), mark.side.map(|s| s.name().into()), mark.is_present);
    (
        hint.technique.name(),
        hint.text.clone(),
        hint.sentences().into_iter().map(String::from).collect(),
        hint.marks.iter().map(plain).collect(),
        hint.nodes.iter().copied().map(node).collect(),
    )
}

/// The nodes along a line.
#[pyfunction]
pub(crate) fn path(rows: Rows) -> PyResult<Vec<Node>> {
    Ok(marks(rows)?.path().into_iter().map(node).collect())
}

/// The rows with further marks.
#[pyfunction]
pub(crate) fn with_marks(rows: Rows, more: Vec<PlainMark>) -> PyResult<Rows> {
    let mut marks = marks(rows)?;
    for mark in more.into_iter().map(mark) {
        let mark = mark?;
        marks.set(mark);
        if !marks.has(mark) {
            let what = mark.side.map_or("shading".into(), |side| format!("line {}", side.name()));
            return Err(bad_input(format!("this board has no {what} at {:?}", node(mark.node))));
        }
    }
    Ok(self::rows(&marks))
}
