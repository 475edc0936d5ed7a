//! Shapes, and which lines on them are wanted.

use std::sync::atomic::Ordering::Relaxed;

use hoopsnake::{Cell, Coordinate, Position, Strip};
use pyo3::prelude::*;

use crate::errors::bad_input;
use crate::int::{self, Int};
use crate::limits::Limits;
use crate::solutions::Solutions;
use crate::values::node;

/// About what a number in a list takes beside its digits.
const INT_BYTES: u64 = 64;

#[pyclass(frozen, eq, hash, module = "hoopsnake._native")]
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Shape(pub hoopsnake::Shape);

#[pymethods]
impl Shape {
    /// `flags` has a byte for each square, row by row.
    #[new]
    fn new(rows: usize, cols: usize, flags: &[u8]) -> PyResult<Self> {
        let mut flags = flags.iter();
        let shape = hoopsnake::Shape::from_fn(rows, cols, |_| flags.next() == Some(&1));
        shape.map(Self).map_err(bad_input)
    }

    /// Refuses a size that no shape may have.
    #[staticmethod]
    fn check_size(rows: usize, cols: usize) -> PyResult<()> {
        if rows.saturating_mul(cols) <= hoopsnake::Shape::MAX_AREA {
            return Ok(());
        }
        hoopsnake::Shape::rectangle(rows, cols).map(drop).map_err(bad_input)
    }

    fn size(&self) -> (usize, usize) {
        (self.0.rows(), self.0.cols())
    }

    fn flags(&self) -> Vec<u8> {
        let row = |row| (0..self.0.cols()).map(move |col| self.0.contains(Cell::new(row, col)));
        (0..self.0.rows()).flat_map(row).map(u8::from).collect()
    }

    fn drawing(&self) -> String {
        self.0.to_string()
    }
}

#[pyclass(frozen, module = "hoopsnake._native")]
pub(crate) struct Query {
    query: hoopsnake::Query,
    ends: Vec<Position>,
}

/// Its text, coefficients, initial terms and generating function.
type PlainRecurrence = (String, Vec<Int>, Vec<Int>, String);

#[pymethods]
impl Query {
    /// In an end, -1 is the last row or column.
    #[new]
    fn new(
        of: &str,
        ends: Vec<(isize, isize)>,
        hamiltonian: bool,
        allow_diagonal: bool,
    ) -> PyResult<Self> {
        let query = match of {
            "snakes" => hoopsnake::Query::snakes().allow_diagonal(allow_diagonal),
            _ if allow_diagonal => return Err(bad_input("allow_diagonal needs snakes")),
            "paths" => hoopsnake::Query::paths(),
            "loops" if ends.is_empty() => hoopsnake::Query::loops(),
            "loops" => return Err(bad_input("a loop has no ends")),
            _ => return Err(bad_input("expected loops, paths or snakes")),
        };
        let coordinate = |index: isize| match index {
            -1 => Ok(Coordinate::Last),
            _ => index.try_into().map(Coordinate::At).map_err(|_| bad_input("only -1 counts back")),
        };
        let position = |(row, col)| Ok(Position { row: coordinate(row)?, col: coordinate(col)? });
        let ends: Vec<_> = ends.into_iter().map(position).collect::<PyResult<_>>()?;
        let query = ends.iter().fold(query.hamiltonian(hamiltonian), |q, &end| q.ending_at(end));
        Ok(Self { query, ends })
    }

    fn on(&self, shape: &Shape) -> PyResult<Solutions> {
        let ends = Vec::from_iter(self.ends.iter().map(|end| end.on(&shape.0)));
        match (ends.iter().find(|&&end| !shape.0.contains(end)), &ends[..]) {
            (Some(&end), _) => {
                Err(bad_input(format!("{:?} is not a cell of the shape", node(end))))
            }
            (_, [from, to]) if from == to => Err(bad_input("a path has two different ends")),
            _ => Ok(Solutions(hoopsnake::Solutions::on(&shape.0, &self.query))),
        }
    }

    fn strip_counts(
        &self,
        py: Python<'_>,
        cols: usize,
        rows: usize,
        modulus: Option<u64>,
        limits: Limits,
    ) -> PyResult<Vec<Int>> {
        let (strip, modulus) = (self.strip(cols)?, modulus.map(int::modulus).transpose()?);
        let mut counts = Vec::new();
        limits.run_collecting(py, |budget, collected| {
            strip.counts(rows, modulus, budget, |count| {
                collected.fetch_add(INT_BYTES + count.bits().div_ceil(8), Relaxed);
                counts.push(count.into());
            })
        })?;
        Ok(counts)
    }

    fn recurrence(&self, py: Python<'_>, cols: usize, limits: Limits) -> PyResult<PlainRecurrence> {
        let strip = self.strip(cols)?;
        let found = limits.run(py, |budget| strip.recurrence(budget))?;
        let [coefficients, terms] = [found.coefficients(), found.initial_terms()]
            .map(|numbers| numbers.iter().cloned().map(Int::from).collect());
        Ok((found.to_string(), coefficients, terms, found.generating_function()))
    }
}

impl Query {
    fn strip(&self, cols: usize) -> PyResult<Strip> {
        const UNFIT: &str =
            "a strip has at least one column, and its ends in its first or last row";
        Strip::new(cols, &self.query).ok_or_else(|| bad_input(UNFIT))
    }
}
