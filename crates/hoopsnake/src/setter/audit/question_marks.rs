//! Numbers for a draft's question marks, so that it has one solution.

use crate::base::budget::{Budget, MILLISECOND, Stopped, Work};
use crate::base::grid::{Marks, Spot};
use crate::base::rank::SortByRank;
use crate::board::{Clue, Number};
use crate::puzzle::{Puzzle, Verdict};
use crate::setter::generate::random_line;

/// The most lines that are tried from each source, and the work to make one, for each cell.
const MOST_TRIED: usize = 2000;
const WORK_PER_CELL: Work = MILLISECOND / 500;

impl Puzzle {
    /// They are read off random solutions, until a set turns up that has no other. There are none
    /// if that takes too long.
    pub(super) fn numbers_for_question_marks(
        &self,
        is_counted: bool,
        budget: &Budget,
    ) -> Result<Vec<Clue>, Stopped> {
        let hidden = self.board().signs().filter(|(_, sign)| sign.number == Some(Number::Hidden));
        let mut spots: Vec<Spot> = hidden.map(|(spot, _)| spot).collect();
        spots.sort_slowly();
        if spots.is_empty() {
            return Ok(Vec::new());
        }
        let area = self.board().size.area() as Work;
        let read_off = |line: &Marks, budget: &Budget| {
            budget.spend(WORK_PER_CELL * area)?;
            let mut numbers = self.clues_that_fit(line);
            numbers.retain(|clue| clue.number.is_some() && spots.binary_search(&clue.spot).is_ok());
            numbers.sort_slowly();
            numbers.dedup_by_key(|clue| clue.spot);
            let is_unique = matches!(self.with(&numbers).solve(budget)?, Verdict::Unique(_));
            Ok::<_, Stopped>(is_unique.then_some(numbers))
        };
        // The generator's lines make better puzzles, but seldom meet clues that are there already.
        let found = self.patience(400).attempt(budget, |budget| {
            for seed in 0..MOST_TRIED as u64 {
                let line = random_line(self.genre(), self.board().size, seed);
                if !self.faults(&self.fit(&line)).is_clean() {
                    break;
                } else if let Some(numbers) = read_off(&line, budget)? {
                    return Ok(numbers);
                }
            }
            if is_counted {
                let mut sampler = self.solutions().sampler(0, budget).map_err(|it| it.stopped)?;
                for solution in sampler.iter(budget).take(MOST_TRIED) {
                    if let Some(numbers) = read_off(&solution?, budget)? {
                        return Ok(numbers);
                    }
                }
            }
            Ok(Vec::new())
        })?;
        Ok(found.unwrap_or_default())
    }
}
