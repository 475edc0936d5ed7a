//! Loops and snakes on grids: exact counts, and the puzzles built on them.
//!
//! [`count`] counts the loops, paths or snakes on a [`Shape`], and [`Strip`] on rectangles of any
//! length. [`Puzzle`] reads, solves and writes pencil puzzles, and [`Solutions`] counts, lists and
//! samples for both. [`Generator`] makes up new puzzles, and [`s52`] solves KöMaL's snake problem.
//! A [`Report`] puts a result into words, a picture or JSON.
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
mod checkpoint;
mod choice;
mod formats;
mod genres;
mod grid;
mod model;
mod modular;
mod picture;
mod puzzle;
mod query;
mod render;
mod report;
pub mod s52;
mod search;
mod setter;
mod solutions;
mod strip;
mod sweep;
mod workers;

/// The types of counts and of coefficients, from [`num_bigint`].
pub use num_bigint::{BigInt, BigUint};

pub use crate::budget::{Budget, Progress, Stopped};
pub use crate::checkpoint::{CheckpointError, Checkpoints};
pub use crate::formats::{
    Address, Content, Drawing, LineKind, MarkRows, ParseError, Part, PenpaLink, ReadError, Reader,
    Splitter, Unwritable,
};
pub use crate::genres::{Clue, Fault, Genre, Glyph, Number, UnknownGenre};
pub use crate::grid::{Cell, Mark, Marks, Shape, Side, Spot, TooLarge};
pub use crate::model::Technique;
pub use crate::modular::{BadModulus, JoinError, Modulus};
pub use crate::picture::{Layer, Picture, Segment};
pub use crate::puzzle::{Change, Judgement, Puzzle, Verdict};
pub use crate::query::{BadPosition, Coordinate, Position, Query};
pub use crate::report::{CountReport, Report, Residue};
pub use crate::setter::{
    Ambiguity, Amount, Audit, Batch, Difficulty, Ending, Generated, Generator, Grade, Hint,
    Suggestion, Symmetry, UnknownName, Unmet, Walkthrough,
};
pub use crate::solutions::{Counting, Heat, Incomplete, Listing, Sampler, Solutions, count};
pub use crate::strip::{Recurrence, Strip};
pub use crate::sweep::Counts;

/// This release's number. What a seed generates may change from one release to the next, so keep
/// the two together.
pub const RELEASE: &str = env!("CARGO_PKG_VERSION");
