//! Links that open Penpa+'s page for solvers, and their answer check.

use serde_json::json;

use super::points::Place;
use super::write::{Drawing, Page};
use super::{SOLVE, link, pack};
use crate::base::budget::{Budget, Stopped};
use crate::base::grid::Marks;
use crate::base::rank::SortByRank;
use crate::board::codec::Unwritable;
use crate::puzzle::{Puzzle, Verdict};

/// A link to Penpa+'s page for solvers, with the genre's tool in hand.
///
/// ```
/// use hoopsnake::{Budget, Puzzle};
///
/// let puzzle = Puzzle::parse("masyu\n3 3\nb..\n...\n..b")?;
/// let link = puzzle.to_penpa_solver()?.with_answer_check(&Budget::default())?;
/// assert!(link.url().contains("#m=solve&p=") && link.url().contains("&a="));
/// assert_eq!(link.warning(), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct PenpaLink {
    puzzle: Puzzle,
    drawing: Drawing,
    /// It is there once an answer check has been asked for.
    verdict: Option<Verdict>,
}

impl Puzzle {
    /// Its link to Penpa+'s page for solvers. [`PenpaLink::with_answer_check`] completes it.
    pub fn to_penpa_solver(&self) -> Result<PenpaLink, Unwritable> {
        // The solver is not shown any givens, so the answer may not rest on them.
        Ok(PenpaLink { drawing: Drawing::of(self)?, puzzle: self.without_givens(), verdict: None })
    }
}

impl PenpaLink {
    /// Solves the puzzle, so that Penpa+ can congratulate whoever finds the solution. If there is not
    /// exactly one, the link gets a [warning](Self::warning) instead.
    pub fn with_answer_check(self, budget: &Budget) -> Result<Self, Stopped> {
        Ok(Self { verdict: Some(self.puzzle.solve(budget)?), ..self })
    }

    /// The link itself.
    pub fn url(&self) -> String {
        let Some(Verdict::Unique(solution)) = &self.verdict else {
            return link(SOLVE, &self.drawing.text(Page::Solver { checked: &[] }));
        };
        let (checked, answer) = answer_check(&self.drawing, solution);
        let unchecked = link(SOLVE, &self.drawing.text(Page::Solver { checked: &checked }));
        format!("{unchecked}&a={}", pack(&answer))
    }

    /// Why it lacks the answer check that was asked for. Show this to the user.
    pub fn warning(&self) -> Option<&'static str> {
        match self.verdict.as_ref()? {
            Verdict::None => Some("the puzzle has no solution, so the link has no answer check"),
            Verdict::Unique(_) => None,
            Verdict::Multiple(..) => {
                Some("the puzzle has several solutions, so the link has no answer check")
            }
        }
    }
}

/// Penpa+'s names for the kinds of mark to check, and the text that it makes of the right ones.
///
/// It compares that text with its own letter by letter, so the order matters. Any kind that is not
/// named is the solver's to use for notes.
fn answer_check(drawing: &Drawing, solution: &Marks) -> (Vec<&'static str>, String) {
    let genre = drawing.genre();
    let is_on_points = genre.is_on_points();
    let [mut shading, mut lines, mut edges] = [const { Vec::new() }; 3];
    for mark in solution.known().filter(|mark| mark.is_present) {
        let centre = Place::of(mark.node);
        let (list, node) = match is_on_points {
            true => (&mut edges, Place(centre.0 - 1, centre.1 - 1)),
            false => (&mut lines, centre),
        };
        match mark.side {
            None => shading.push(drawing.key(centre)),
            Some(_) if genre.hides_its_line() => {}
            // The 1 tells a single line from a double one.
            Some(side) => list.push(drawing.stroke(node.moved(side, 1), side) + ",1"),
        }
    }
    for list in [&mut shading, &mut lines, &mut edges] {
        list.sort_slowly();
    }
    let line = if is_on_points { "sol_loopedge" } else { "sol_loopline" };
    let checked =
        [genre.has_shading().then_some("sol_surface"), (!genre.hides_its_line()).then_some(line)];
    // The last three are for walls, numbers and symbols.
    let answer = json!([shading, lines, edges, [], [], []]);
    (checked.into_iter().flatten().collect(), answer.to_string())
}
