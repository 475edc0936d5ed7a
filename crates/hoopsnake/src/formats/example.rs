//! The example that each genre declares.

use crate::board::Genre;
use crate::puzzle::Puzzle;

impl Genre {
    /// A small puzzle that shows its rules, and has one solution.
    ///
    /// ```
    /// use hoopsnake::{Budget, Genre, Verdict};
    ///
    /// for genre in Genre::all() {
    ///     assert!(matches!(genre.example().solve(&Budget::default())?, Verdict::Unique(_)));
    /// }
    /// # Ok::<(), hoopsnake::Stopped>(())
    /// ```
    pub fn example(self) -> Puzzle {
        Puzzle::parse(&format!("{}/{}", self.name(), self.0.example))
            .expect("a test reads them all")
    }
}
