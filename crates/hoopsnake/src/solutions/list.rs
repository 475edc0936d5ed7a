//! One after another.

use std::fmt;

use super::{Solutions, Subject};
use crate::base::budget::{Budget, Stopped};
use crate::base::grid::Marks;
use crate::engines::search::{Enumerator, Outcome, Work};
use crate::model::Model;

/// Finds each solution once, when it is asked for. Its memory does not grow with their number.
pub struct Listing {
    solutions: Solutions,
    /// The first few, if there is a quicker way to those than the search.
    first: Option<Option<Vec<Marks>>>,
    given: usize,
    search: Option<(Model, Enumerator)>,
}

impl fmt::Debug for Listing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Listing").field(&self.solutions).finish_non_exhaustive()
    }
}

impl Solutions {
    /// Lists them, in an order that is the same on every machine.
    ///
    /// ```
    /// use hoopsnake::{Budget, Query, Shape, Solutions};
    ///
    /// let mut listing = Solutions::on(&Shape::rectangle(3, 3)?, &Query::loops()).list();
    /// assert_eq!(listing.iter(&Budget::default()).take(10).count(), 10);
    /// assert_eq!(listing.iter(&Budget::default()).count(), 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn list(&self) -> Listing {
        Listing { solutions: self.clone(), first: None, given: 0, search: None }
    }
}

impl Listing {
    /// The solutions that it has not given yet. After a stop, it can go on under another budget.
    pub fn iter(&mut self, budget: &Budget) -> impl Iterator<Item = Result<Marks, Stopped>> {
        std::iter::from_fn(|| self.find(budget).transpose())
    }

    fn find(&mut self, budget: &Budget) -> Result<Option<Marks>, Stopped> {
        let first = match (&mut self.first, &self.solutions.0) {
            (Some(first), _) => first,
            (none, Subject::Puzzle(puzzle)) => none.insert(puzzle.two_quickly(budget)?),
            (none, Subject::Shape(..)) => none.insert(None),
        };
        if let Some(first) = first.as_ref().filter(|first| self.given < 2 || first.len() < 2) {
            self.given += 1;
            return Ok(first.get(self.given - 1).cloned());
        }
        let (model, enumerator) = match &mut self.search {
            Some(search) => search,
            none => {
                let model = self.solutions.model(budget)?;
                let enumerator = Enumerator::new(&model, budget)?;
                none.insert((model, enumerator))
            }
        };
        while enumerator.next(Work::MAX, budget)? == Outcome::Found {
            let solution = model.marks(|lit| enumerator.solver().value(lit));
            if !first.iter().flatten().any(|given| *given == solution) {
                return Ok(Some(self.solutions.confirmed(solution)));
            }
        }
        Ok(None)
    }
}
