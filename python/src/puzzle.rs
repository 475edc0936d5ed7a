//! Puzzles, and the questions about one solution.

use std::collections::HashSet;

use hoopsnake::{Amount, Audit, Ending, Marks, Verdict};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::bad_input;
use crate::int::Int;
use crate::limits::Limits;
use crate::solutions::Solutions;
use crate::values::{self, PlainClue, PlainFault, PlainGrade, PlainHint, Rows, rows};

#[pyclass(frozen, eq, hash, module = "hoopsnake._native")]
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Puzzle(pub hoopsnake::Puzzle);

#[pymethods]
impl Puzzle {
    fn genre(&self) -> &'static str {
        self.0.genre().name()
    }

    fn size(&self) -> (usize, usize) {
        (self.0.rows(), self.0.cols())
    }

    fn warnings(&self) -> Vec<String> {
        self.0.warnings().to_vec()
    }

    fn marks(&self) -> Rows {
        rows(self.0.marks())
    }

    fn clues(&self) -> Vec<PlainClue> {
        self.0.clues().iter().map(values::clue).collect()
    }

    fn without(&self, texts: HashSet<String>) -> PyResult<Self> {
        let mut clues = self.0.clues();
        clues.retain(|clue| texts.contains(&clue.to_string()));
        let are_own = clues.len() == texts.len();
        are_own
            .then(|| Self(self.0.without(&clues)))
            .ok_or_else(|| bad_input("it has no such clue"))
    }

    fn with_marks(&self, marks: Rows) -> PyResult<Self> {
        Ok(Self(self.0.with_marks(&self.own(marks)?)))
    }

    fn to_link(&self) -> PyResult<String> {
        self.0.to_link().map_err(bad_input)
    }

    fn to_penpa(&self) -> PyResult<String> {
        self.0.to_penpa().map_err(bad_input)
    }

    /// The link, and why it has no answer check.
    fn to_penpa_solver(
        &self,
        py: Python<'_>,
        limits: Limits,
    ) -> PyResult<(String, Option<&'static str>)> {
        let link = self.0.to_penpa_solver().map_err(bad_input)?;
        let link = limits.run(py, |budget| link.with_answer_check(budget))?;
        Ok((link.url(), link.warning()))
    }

    fn to_text(&self) -> PyResult<String> {
        self.0.to_text().map_err(bad_input)
    }

    fn to_pzprv3(&self, marks: Rows) -> PyResult<String> {
        self.0.to_pzprv3(&self.own(marks)?).map_err(bad_input)
    }

    /// Text that is read as the same board, and solved by the same search.
    fn source(&self) -> PyResult<String> {
        let lake = self.0.lake().map(ToString::to_string);
        lake.map_or_else(|| self.to_link().or_else(|_| self.to_text()), Ok)
    }

    fn solutions(&self) -> Solutions {
        Solutions(self.0.solutions())
    }

    /// No solution, the only one, or two of several.
    fn solve(&self, py: Python<'_>, limits: Limits) -> PyResult<Vec<Rows>> {
        limits.run(py, |budget| {
            self.0.solve(budget).map(|verdict| match verdict {
                Verdict::None => Vec::new(),
                Verdict::Unique(only) => vec![rows(&only)],
                Verdict::Multiple(one, other) => vec![rows(&one), rows(&other)],
            })
        })
    }

    fn deduce(&self, py: Python<'_>, limits: Limits) -> PyResult<Option<Rows>> {
        Ok(limits.run(py, |budget| self.0.deduce(budget))?.as_ref().map(rows))
    }

    fn grade(&self, py: Python<'_>, limits: Limits) -> PyResult<Option<PlainGrade>> {
        Ok(limits.run(py, |budget| self.0.grade(budget))?.as_ref().map(values::grade))
    }

    fn check(
        &self,
        py: Python<'_>,
        marks: Rows,
        limits: Limits,
    ) -> PyResult<(&'static str, Option<PlainFault>)> {
        let marks = self.own(marks)?;
        let judgement = limits.run(py, |budget| self.0.check(&marks, budget))?;
        Ok((judgement.status(), judgement.fault().map(values::fault)))
    }

    fn hints(
        &self,
        py: Python<'_>,
        marks: Rows,
        most: Option<usize>,
        limits: Limits,
    ) -> PyResult<(&'static str, Vec<PlainHint>, Vec<PlainFault>)> {
        let (marks, most) = (self.own(marks)?, most.unwrap_or(usize::MAX));
        let walk = limits.run(py, |budget| self.0.hints(&marks, most, budget))?;
        let mistakes = if let Ending::Mistakes(faults) = &walk.ending { &faults[..] } else { &[] };
        Ok((
            walk.ending.status(),
            walk.hints.iter().map(values::hint).collect(),
            mistakes.iter().map(values::fault).collect(),
        ))
    }

    fn audit<'py>(&self, py: Python<'py>, limits: Limits) -> PyResult<Bound<'py, PyDict>> {
        let clues = |clues: &[_]| Vec::from_iter(clues.iter().map(values::clue));
        let report = PyDict::new(py);
        match limits.run(py, |budget| self.0.audit(budget))? {
            Audit::Unique { solution, grade, redundant, removable, undecided, .. } => {
                report.set_item("status", "unique")?;
                report.set_item("count", (1, true))?;
                report.set_item("forced", rows(&solution))?;
                report.set_item("grade", values::grade(&grade))?;
                report.set_item("redundant", clues(&redundant))?;
                report.set_item("removable", clues(&removable))?;
                report.set_item("undecided", clues(&undecided))?;
            }
            Audit::Ambiguous(ambiguity) => {
                let suggestions = ambiguity.suggestions.iter().map(|it| {
                    (values::clue(&it.clue), Self(self.0.with(&[it.clue])), amount(&it.count))
                });
                report.set_item("status", "multiple")?;
                report.set_item("count", amount(&ambiguity.count))?;
                report.set_item("forced", rows(&ambiguity.forced))?;
                report.set_item("suggestions", Vec::from_iter(suggestions))?;
            }
            Audit::Impossible { conflict, chain, .. } => {
                report.set_item("status", "none")?;
                report.set_item("count", (0, true))?;
                report.set_item("conflict", clues(&conflict))?;
                report.set_item("chain", chain)?;
            }
        }
        Ok(report)
    }
}

impl Puzzle {
    /// The library cuts another board's marks to fit, which here would hide a mistake.
    fn own(&self, rows: Rows) -> PyResult<Marks> {
        let marks = values::marks(rows)?;
        let form = |marks: &Marks| (marks.rows(), marks.cols(), marks.has_shading());
        let fits = form(&marks) == form(self.0.marks());
        fits.then_some(marks).ok_or_else(|| bad_input("these marks are for another board"))
    }
}

/// A number, and whether it is exact.
fn amount(amount: &Amount) -> (Int, bool) {
    let (Amount::Exactly(count) | Amount::AtLeast(count)) = amount;
    (count.clone().into(), matches!(amount, Amount::Exactly(_)))
}
