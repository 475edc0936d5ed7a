//! Loops and snakes on grids, counted exactly.
//!
//! [`count`] counts the loops on a [`Shape`], and [`s52`] solves KöMaL's snake problem.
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
mod grid;
pub mod s52;
mod sweep;
mod workers;

/// The type of counts, from [`num_bigint`].
pub use num_bigint::BigUint;

pub use crate::budget::{Budget, Progress, Stopped};
pub use crate::formats::{Drawing, ParseError};
pub use crate::grid::{Cell, Shape, TooLarge};
pub use crate::sweep::{Query, count};
