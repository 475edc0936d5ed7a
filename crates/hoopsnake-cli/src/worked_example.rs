//! Draws the stages of the solution of a genre's example.

use hoopsnake::{Budget, Genre, Picture, Stopped};

/// The usual labels of the stages.
pub(crate) const STAGES: [&str; 4] = ["Example", "First steps", "Further on", "Solution"];

/// A picture for each of the [`STAGES`].
pub(crate) fn stages(genre: Genre, budget: &Budget) -> Result<Vec<Picture>, Stopped> {
    let puzzle = genre.example();
    let (blank, solution) = (puzzle.marks(), puzzle.deduce(budget)?);
    let hints = puzzle.hints(blank, usize::MAX, budget)?.hints;
    // Crosses are a solver's notes, of which the rules say nothing.
    let steps =
        Vec::from_iter(hints.iter().flat_map(|hint| &hint.marks).filter(|mark| mark.is_present));
    let after = |thirds: usize| {
        let mut marks = blank.clone();
        steps[..steps.len() * thirds / 3].iter().for_each(|&&mark| marks.set(mark));
        puzzle.picture().with_marks(&marks)
    };
    let solved = solution.iter().map(|solution| puzzle.picture().with_marks(solution));
    Ok([puzzle.picture(), after(1), after(2)].into_iter().chain(solved).collect())
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn every_genre_has_an_example_whose_stages_all_differ() {
        for genre in Genre::all() {
            let stages = stages(genre, &Budget::default()).unwrap();
            let different = BTreeSet::from_iter(stages.iter().map(Picture::to_svg));
            assert_eq!(different.len(), STAGES.len(), "{genre}");
        }
    }
}
