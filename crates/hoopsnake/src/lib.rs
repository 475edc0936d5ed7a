//! Loops and snakes on grids: exact counts, and the puzzles built on them.
//!
//! [`count`] counts the loops on a [`Shape`], [`Puzzle`] reads, solves and writes pencil puzzles,
//! and [`s52`] solves KöMaL's snake problem.
//!
//! ```
//! use hoopsnake::{Budget, Drawing, Query, count};
//!
//! let window = Drawing::parse("#####\n#.#.#\n#####\n#.#.#\n#####")?.shape;
//! let loops = count(&window, &Query::loops(), &Budget::default())?;
//! assert_eq!(loops.to_string(), "13");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The library opens no file, prints nothing and reads no clock. Long work takes a [`Budget`],
//! through which its caller sets limits, follows progress and stops it.

mod bits;
mod budget;
mod formats;
mod genres;
mod grid;
mod model;
mod puzzle;
mod render;
pub mod s52;
mod search;
mod sweep;
mod workers;

/// The type of counts, from [`num_bigint`].
pub use num_bigint::BigUint;

pub use crate::budget::{Budget, Progress, Stopped};
pub use crate::formats::{Drawing, LineKind, ParseError, Unwritable};
pub use crate::genres::{Fault, Genre, UnknownGenre};
pub use crate::grid::{Cell, Marks, Shape, Side, TooLarge};
pub use crate::puzzle::{Judgement, Puzzle, Verdict};
pub use crate::sweep::{Query, count};
