//! New puzzles.

use hoopsnake::{Budget, Generated, Shape, Unmet};
use pyo3::prelude::*;

use crate::errors::{bad_input, named};
use crate::limits::Limits;
use crate::puzzle::Puzzle;
use crate::values::{self, PlainGrade, Rows};

type Made = (Puzzle, Rows, PlainGrade);

#[pyclass(frozen, module = "hoopsnake._native")]
pub(crate) struct Generator(hoopsnake::Generator);

#[pymethods]
impl Generator {
    #[new]
    fn new(genre: &str, size: &str, difficulty: &str, symmetry: &str, seed: u64) -> PyResult<Self> {
        let board = Shape::from_size(size).map_err(|error| bad_input(error.message))?;
        let generator = hoopsnake::Generator::new(named(genre)?, board.rows(), board.cols());
        Ok(Self(generator.difficulty(named(difficulty)?).symmetry(named(symmetry)?).seed(seed)))
    }

    fn puzzle(&self, py: Python<'_>, index: u64, limits: Limits) -> PyResult<Made> {
        within(py, &limits, |budget| self.0.puzzle(index, budget).map(plain))
    }
}

#[pyclass(module = "hoopsnake._native")]
pub(crate) struct Batch(hoopsnake::Batch);

#[pymethods]
impl Batch {
    #[new]
    fn new(generator: &Generator) -> Self {
        Self(hoopsnake::Batch::new(generator.0))
    }

    fn admit(&mut self, py: Python<'_>, next: &Puzzle, limits: Limits) -> PyResult<Option<Made>> {
        within(py, &limits, |budget| Ok(self.0.admit(&next.0, budget)?.map(plain)))
    }
}

fn within<T: Send>(
    py: Python<'_>,
    limits: &Limits,
    make: impl FnOnce(&Budget) -> Result<T, Unmet> + Send,
) -> PyResult<T> {
    let made = limits.run(py, |budget| match make(budget) {
        Err(Unmet::Stopped(stopped)) => Err(stopped),
        made => Ok(made),
    });
    made?.map_err(bad_input)
}

fn plain(made: Generated) -> Made {
    (Puzzle(made.puzzle), values::rows(&made.solution), values::grade(&made.grade))
}
