//! Solving: a puzzle's first solutions, and the marks that all of them share.

use super::Puzzle;
use crate::base::budget::{Budget, Stopped, Work};
use crate::base::grid::{Mark, Marks};
use crate::base::rank::SortByRank;
use crate::board::Board;
use crate::engines::search::Solver;
use crate::engines::turns;
use crate::model::Model;

/// How many solutions a puzzle has. Each solution has passed its genre's checker.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It has none.
    None,
    /// It has this one, and no other.
    Unique(Marks),
    /// It has these two, and perhaps more.
    Multiple(Marks, Marks),
}

impl Puzzle {
    /// Finds a solution, and a second one or the proof that there is none.
    pub fn solve(&self, budget: &Budget) -> Result<Verdict, Stopped> {
        self.solve_or_keep_first(&mut None, budget)
    }

    /// Like [`Self::solve`], but if it is stopped after it has found a solution, it leaves that in
    /// `first`. To prove that there is no other can take far longer than to find one.
    pub fn solve_or_keep_first(
        &self,
        first: &mut Option<Marks>,
        budget: &Budget,
    ) -> Result<Verdict, Stopped> {
        let mut found = Vec::new();
        let ending = self.find(2, &mut found, budget);
        let mut solutions = found.into_iter().map(|solution| self.confirmed(solution));
        ending.inspect_err(|_| *first = solutions.next())?;
        Ok(match (solutions.next(), solutions.next()) {
            (Some(one), Some(other)) => Verdict::Multiple(one, other),
            (Some(only), None) => Verdict::Unique(only),
            (None, _) => Verdict::None,
        })
    }

    /// The marks that all solutions share, if there is any solution.
    /// They are [complete](Marks::is_complete) just where the solution is unique.
    ///
    /// ```
    /// use hoopsnake::{Budget, Cell, Puzzle, Side};
    ///
    /// let puzzle = Puzzle::parse("masyu\n3 3\nb..\n...\n...")?;
    /// let forced = puzzle.deduce(&Budget::default())?.unwrap();
    /// assert_eq!(forced.line(Cell::new(0, 0), Side::Down), Some(true));
    /// assert_eq!(forced.line(Cell::new(2, 2), Side::Up), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn deduce(&self, budget: &Budget) -> Result<Option<Marks>, Stopped> {
        self.deduce_or_keep_known(&mut None, budget)
    }

    /// Like [`Self::deduce`], but if it is stopped, it leaves in `known` the marks that it has proved.
    pub(crate) fn deduce_or_keep_known(
        &self,
        known: &mut Option<Marks>,
        budget: &Budget,
    ) -> Result<Option<Marks>, Stopped> {
        if let Some(mut found) = self.first_quickly(2, budget)? {
            let [one, other] = &found[..] else { return Ok(found.pop()) };
            if let Some(shared) = self.deduce_quickly(one.shared_with(other), known, budget)? {
                return Ok(Some(shared));
            }
        }
        let (model, mut found) = (self.model_by(Board::search_model, budget)?, Vec::new());
        let mut solver = self.search(&model, 2, &mut found, budget)?;
        let mut found = Vec::from_iter(found.into_iter().map(|solution| self.confirmed(solution)));
        let [one, other] = &found[..] else { return Ok(found.pop()) };
        let mut shared = one.shared_with(other);
        let ending = solver.fix_forced(model.holding(&shared).collect(), Work::MAX, budget);
        shared.retain(|mark| solver.is_forced(model.lit(mark)));
        ending.inspect_err(|_| *known = Some(shared.clone())).map(|()| Some(shared))
    }

    /// Those of the `shared` marks whose opposite leaves no solution, if the genre's shortcut can tell.
    fn deduce_quickly(
        &self,
        mut shared: Marks,
        known: &mut Option<Marks>,
        budget: &Budget,
    ) -> Result<Option<Marks>, Stopped> {
        let known = known.insert(self.givens.clone().unwrap_or_else(|| self.board.blank_marks()));
        let mut marks = Vec::from_iter(shared.known().filter(|&mark| !known.has(mark)));
        marks.sort_by_rank(|mark| mark.side.is_some());
        for mark in marks {
            if !shared.has(mark) {
                continue;
            }
            let mut opposite = known.clone();
            opposite.set(Mark { is_present: !mark.is_present, ..mark });
            let Some(found) = self.given(&opposite).first_quickly(1, budget)? else {
                return Ok(None);
            };
            match found.first() {
                Some(other) => shared = shared.shared_with(other),
                // A shortcut may take only shading as given.
                None if mark.side.is_none() => known.set(mark),
                None => {}
            }
        }
        Ok(Some(shared))
    }

    /// The first one or two solutions, by the fastest way.
    pub(crate) fn first_solutions(
        &self,
        most: usize,
        budget: &Budget,
    ) -> Result<Vec<Marks>, Stopped> {
        let mut found = Vec::new();
        self.find(most, &mut found, budget)?;
        Ok(found.into_iter().map(|solution| self.confirmed(solution)).collect())
    }

    /// Any number of solutions, by the general search.
    #[cfg(test)]
    pub(crate) fn searched_solutions(&self, most: usize) -> Vec<Marks> {
        let (budget, mut found) = (&Budget::default(), Vec::new());
        let model = self.model_by(Board::search_model, budget).unwrap();
        self.search(&model, most, &mut found, budget).unwrap();
        found.into_iter().map(|solution| self.confirmed(solution)).collect()
    }

    /// The first one or two solutions, if its genre has a faster way to them than the general search.
    pub(crate) fn first_quickly(
        &self,
        most: usize,
        budget: &Budget,
    ) -> Result<Option<Vec<Marks>>, Stopped> {
        let mut found = Vec::new();
        let applies = self.find_quickly(most, &mut found, budget)?;
        Ok(applies.then(|| found.into_iter().map(|solution| self.confirmed(solution)).collect()))
    }

    /// What it adds to `found` has yet to be [confirmed](Self::confirmed).
    fn find(&self, most: usize, found: &mut Vec<Marks>, budget: &Budget) -> Result<(), Stopped> {
        if !self.find_quickly(most, found, budget)? {
            self.search(&self.model_by(Board::search_model, budget)?, most, found, budget)?;
        }
        Ok(())
    }

    /// The same by the genre's shortcut, if that applies.
    fn find_quickly(
        &self,
        most: usize,
        found: &mut Vec<Marks>,
        budget: &Budget,
    ) -> Result<bool, Stopped> {
        (self.genre().0.shortcut)(&self.board, self.givens(), most, found, budget)
    }

    /// The same by the general search of its `model`, whose solver has then excluded what it found.
    fn search(
        &self,
        model: &Model,
        most: usize,
        found: &mut Vec<Marks>,
        budget: &Budget,
    ) -> Result<Solver, Stopped> {
        let helpers = || {
            let mut reinforced = model.clone();
            reinforced.as_a_shortcut();
            (self.genre().0.reinforcements)(&mut reinforced, &self.board);
            // A narrowing knows nothing of the givens, and may keep only solutions that lack them.
            if reinforced.is_narrowed() && self.givens.is_some() {
                reinforced = model.clone();
            }
            Ok([self.model(budget)?, reinforced])
        };
        turns::find(model, &helpers, most, found, budget)
    }
}
