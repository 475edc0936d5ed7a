//! A setter's tools: hints, grades, audits and new puzzles. They are written once, on the model.
//!
//! The [`deducer`] reasons as a person would, and a [`course`] is its steps to the solution. A
//! [`hint`] is such a step in [`wording`], and a [`grade`] sums them up.

mod audit;
mod course;
mod deducer;
mod generate;
mod grade;
mod hint;
#[cfg(test)]
mod tests;
mod wording;

pub use self::audit::{Ambiguity, Amount, Audit, Suggestion};
pub use self::generate::{Batch, Generated, Generator, Symmetry, Unmet};
pub use self::grade::{Difficulty, Grade, UnknownName};
pub use self::hint::{Ending, Hint, Walkthrough};
