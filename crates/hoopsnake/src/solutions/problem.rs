//! Says which count a checkpoint belongs to.
//!
//! The statement is text, and a part of the stored format, so its words must never change:
//!
//! ```text
//!   count by length                   count total
//!   modulus 1009                      modulus none
//!   lines paths hamiltonian           given right 1?/??/??
//!   ends 1,1 2,3                      given down ???/0??
//!   shape                             puzzle
//!   ##.                               masyu v1
//!   ###                               3 3 ...
//! ```
//!
//! A puzzle is stated in one of the formats that every release reads. It is recognised by reading
//! it back, and not by writing it again, so a later release is free to write it in another way.

use super::{Solutions, Subject, first_release};
use crate::base::checkpoint::{self, Version};
use crate::base::counts::Arithmetic;
use crate::base::grid::{MarkRows, Marks, Shape};
use crate::base::modular::Modulus;
use crate::base::rank::SortByRank;
use crate::puzzle::Puzzle;
use crate::shapes::query::Query;

/// One count: of what, and in which numbers.
#[derive(Clone, Copy)]
pub(super) struct Problem<'a> {
    pub solutions: &'a Solutions,
    pub arithmetic: Arithmetic,
}

impl Problem<'_> {
    /// All of the statement but a puzzle's own text.
    fn heading(&self) -> String {
        let Arithmetic { by_length, modulus } = self.arithmetic;
        let count = if by_length { "by length" } else { "total" };
        let modulus = modulus.map_or("none".into(), |modulus| modulus.get().to_string());
        let subject = match &self.solutions.0 {
            Subject::Shape(shape, query) => lines_on(shape, query),
            Subject::Puzzle(puzzle) => puzzle.givens().map(given).unwrap_or_default() + "puzzle\n",
        };
        format!("count {count}\nmodulus {modulus}\n{subject}")
    }
}

impl checkpoint::Problem for Problem<'_> {
    fn statement(&self) -> Vec<u8> {
        let puzzle = self.solutions.puzzle().map(Puzzle::to_stored_text);
        (self.heading() + &puzzle.unwrap_or_default()).into_bytes()
    }

    fn is_stated_by(&self, stored: &[u8], version: Version) -> bool {
        if version == Version::First {
            return first_release::states(stored, self);
        }
        let rest = stored.strip_prefix(self.heading().as_bytes()).map(str::from_utf8);
        let Some(Ok(rest)) = rest else { return false };
        self.solutions.puzzle().map_or(rest.is_empty(), |puzzle| is_text_of(puzzle, rest))
    }

    fn modulus(&self) -> Option<Modulus> {
        self.arithmetic.modulus
    }

    fn may_have_wrong_result(&self, version: Version) -> bool {
        version == Version::First
            && self.solutions.may_be_miscounted_by_0_1_0(self.arithmetic.by_length)
    }
}

/// Whether `text` holds the clues of `puzzle`.
pub(super) fn is_text_of(puzzle: &Puzzle, text: &str) -> bool {
    // A lake whose numbers contradict each other says more than its board shows.
    let clues = |puzzle: &Puzzle| {
        let contradictory_lake = puzzle.lake().filter(|lake| !lake.adds_up()).cloned();
        (puzzle.board().clone(), contradictory_lake)
    };
    Puzzle::parse(text).is_ok_and(|stored| clues(&stored) == clues(puzzle))
}

fn lines_on(shape: &Shape, query: &Query) -> String {
    let kind = match (query.is_of_loops(), query.is_of_snakes()) {
        (true, _) => "loops",
        (_, true) => "snakes",
        _ => "paths",
    };
    let hamiltonian = if query.is_hamiltonian() { " hamiltonian" } else { "" };
    let diagonal = if query.allows_diagonal() { " diagonal" } else { "" };
    let mut ends = query.ends(shape);
    ends.sort_slowly();
    let ends = ends.iter().map(|end| format!(" {},{}", end.row as u128 + 1, end.col as u128 + 1));
    format!("lines {kind}{hamiltonian}{diagonal}\nends{}\nshape\n{shape}", String::from_iter(ends))
}

fn given(marks: &Marks) -> String {
    let MarkRows { right, down, shaded } = marks.into();
    let layers = [("right", Some(right)), ("down", Some(down)), ("shaded", shaded)];
    let line =
        |(name, rows): (_, Option<Vec<_>>)| Some(format!("given {name} {}\n", rows?.join("/")));
    layers.into_iter().filter_map(line).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::checkpoint::Problem as _;
    use crate::base::grid::{Cell, Side};
    use crate::puzzle::samples::samples;

    fn total(solutions: &Solutions) -> Problem<'_> {
        Problem { solutions, arithmetic: Arithmetic::default() }
    }

    #[test]
    fn the_words_of_a_statement_stay_as_they_were_released() {
        let shape = Shape::from_fn(2, 3, |cell| cell != Cell::new(0, 2)).unwrap();
        let query = Query::snakes().hamiltonian(true).allow_diagonal(true);
        let query = query.ending_at(Cell::new(1, 2)).ending_at(Cell::new(0, 0));
        let arithmetic = Arithmetic { by_length: true, modulus: Modulus::new(1009) };
        assert_eq!(
            Problem { solutions: &Solutions::on(&shape, &query), arithmetic }.statement(),
            b"count by length\nmodulus 1009\nlines snakes hamiltonian diagonal\nends 1,1 2,3\nshape\n##.\n###\n"
        );

        let puzzle = Puzzle::parse("yajilin\n2 3\n. . 0w\n. . .").unwrap();
        let mut marks = puzzle.marks().clone();
        marks.set_line(Cell::new(0, 0), Side::Right, Some(true));
        marks.set_shaded(Cell::new(1, 0), Some(false));
        let heading = "count total\nmodulus none\ngiven right 1?/??\ngiven down ???\n\
            given shaded ???/0??\npuzzle\n";
        let solutions = puzzle.given(&marks).solutions();
        for text in ["yajilin v1\n2 3\n . . 0w\n . . .\n", &puzzle.to_link().unwrap()] {
            let stored = format!("{heading}{text}");
            assert!(total(&solutions).is_stated_by(stored.as_bytes(), Version::Second), "{text}");
        }
    }

    #[test]
    fn a_puzzle_knows_its_own_statement_and_no_other() {
        let all = Vec::from_iter(samples(21, 40).flatten().map(|puzzle| puzzle.solutions()));
        for (one, other) in all.iter().zip(all.iter().skip(1)) {
            let statement = total(one).statement();
            assert!(total(one).is_stated_by(&statement, Version::Second), "{one:?}");
            let is_same = one.puzzle() == other.puzzle();
            assert_eq!(total(other).is_stated_by(&statement, Version::Second), is_same, "{one:?}");
        }
    }
}
