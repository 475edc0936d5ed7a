//! A puzzle of any genre, and the questions that can be asked of it.

mod change;
mod edit;
mod judge;
#[cfg(test)]
pub(crate) mod samples;
#[cfg(test)]
mod tests;

use std::hash::{Hash, Hasher};
use std::sync::Arc;

pub use self::change::Change;
pub use self::judge::Judgement;
use crate::budget::{Budget, Stopped};
use crate::genres::{Clues, Genre, Report, from_lake, from_shape};
use crate::grid::{Cell, Marks, Shape};
use crate::model::Model;
use crate::s52::Lake;
use crate::search::{self, Solver, Work};

/// A pencil puzzle. Two are equal if their genres, boards, marks and givens are.
///
/// ```
/// use hoopsnake::{Budget, Puzzle, Verdict};
///
/// let puzzle = Puzzle::parse("masyu\n3 3\nb..\n...\n..b")?;
/// let Verdict::Unique(solution) = puzzle.solve(&Budget::default())? else { panic!() };
/// assert_eq!(solution.path().len(), 8);
/// assert_eq!(puzzle.to_link()?, "https://puzz.link/p?mashu/3/3/i02");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Puzzle {
    genre: Genre,
    pub(crate) clues: Arc<dyn Clues>,
    marks: Marks,
    /// Marks that every solution must have.
    givens: Option<Marks>,
    warnings: Vec<String>,
}

impl PartialEq for Puzzle {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Puzzle {}

impl Hash for Puzzle {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

impl From<Lake> for Puzzle {
    /// The same problem as a Snake.
    fn from(lake: Lake) -> Self {
        let (genre, clues) = from_lake(lake);
        Self::new(genre, clues, None, Vec::new())
    }
}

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
    /// The most rows, and the most columns, that a board may have.
    pub const MAX_SIDE: usize = 500;

    pub(crate) fn new(
        genre: Genre,
        clues: Arc<dyn Clues>,
        marks: Option<Marks>,
        warnings: Vec<String>,
    ) -> Self {
        let marks = marks.unwrap_or_else(|| genre.blank_marks(clues.size()));
        Self { genre, clues, marks, givens: None, warnings }
    }

    /// A board on which the squares outside `shape` are blocked.
    pub(crate) fn of_shape(shape: &Shape) -> Self {
        let (genre, clues) = from_shape(shape);
        Self::new(genre, clues, None, Vec::new())
    }

    /// Its genre.
    pub fn genre(&self) -> Genre {
        self.genre
    }

    /// Its rows of cells.
    pub fn rows(&self) -> usize {
        self.clues.size().rows
    }

    /// Its columns of cells.
    pub fn cols(&self) -> usize {
        self.clues.size().cols
    }

    /// Whether it has its genre's first [variant](Genre::variant).
    pub fn is_variant(&self) -> bool {
        self.clues.variants().has_first()
    }

    /// Those of its genre's [variants](Genre::variants) that it has.
    pub fn variants(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.clues.variants().of(self.genre).map(|variant| variant.rule)
    }

    /// What was doubtful in the text that it was read from. Show these to the user.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The solver's marks that its file held. Only pzprv3 and the workbench's addresses hold any.
    pub fn marks(&self) -> &Marks {
        &self.marks
    }

    /// The same puzzle with these as the solver's marks, cut or padded to fit.
    #[must_use]
    pub fn with_marks(&self, marks: &Marks) -> Self {
        Self { marks: self.fit(marks), ..self.clone() }
    }

    /// The lake of S.52 that it was made from, if any.
    pub fn lake(&self) -> Option<&Lake> {
        self.clues.lake()
    }

    /// The same puzzle, but with only those solutions that agree with `marks`.
    #[must_use]
    pub fn given(&self, marks: &Marks) -> Self {
        Self { givens: Some(self.fit(marks)), ..self.clone() }
    }

    /// Finds a solution, and a second one or the proof that there is none.
    pub fn solve(&self, budget: &Budget) -> Result<Verdict, Stopped> {
        let mut solutions = match self.two_quickly(budget)? {
            Some(solutions) => solutions,
            None => self.first_solutions(2, budget)?,
        }
        .into_iter();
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
        if let Some(mut all) = self.two_quickly(budget)?.filter(|found| found.len() < 2) {
            return Ok(all.pop());
        }
        let model = self.model_by(Clues::search_model, budget)?;
        let mut solver = Solver::new(&model, budget)?;
        if !solver.solve(budget)? {
            return Ok(None);
        }
        let solution = self.confirmed(model.marks(|lit| solver.value(lit)));
        let holding: Vec<_> = model.holding(&solution).collect();
        solver.exclude();
        solver.fix_forced(holding.clone(), Work::MAX, budget)?;
        let mut values = vec![None; 2 * model.vars];
        for lit in holding.into_iter().filter(|&lit| solver.is_forced(lit)) {
            (values[lit.index()], values[(!lit).index()]) = (Some(true), Some(false));
        }
        Ok(Some(model.marks(|lit| values[lit.index()])))
    }

    pub(crate) fn without_givens(&self) -> Self {
        Self { givens: None, ..self.clone() }
    }

    fn identity(&self) -> impl Eq + Hash {
        (self.genre, self.clues.board(), &self.marks, &self.givens)
    }

    pub(crate) fn givens(&self) -> Option<&Marks> {
        self.givens.as_ref()
    }

    /// Its clues in a format that every later release reads.
    pub(crate) fn to_stored_text(&self) -> String {
        let text = self.to_text().or_else(|_| self.to_link()).ok();
        let text = text.or_else(|| self.lake().map(Lake::to_string));
        text.expect("what plain text cannot hold is a lake, or fits in a link")
    }

    /// What `marks`, which may be another puzzle's, say of this one's board.
    pub(crate) fn fit(&self, marks: &Marks) -> Marks {
        let shaded = self.genre.0.has_shading.then_some(|cell| marks.shaded(cell));
        Marks::from_fn(self.marks.size(), |node, side| marks.line(node, side), shaded)
    }

    pub(crate) fn model(&self, budget: &Budget) -> Result<Model, Stopped> {
        self.model_by(Clues::model, budget)
    }

    fn model_by(
        &self,
        make: fn(&(dyn Clues + 'static)) -> Model,
        budget: &Budget,
    ) -> Result<Model, Stopped> {
        budget.allow(search::least_memory(self.marks.size()))?;
        let mut model = make(&*self.clues);
        if let Some(givens) = &self.givens {
            let lits: Vec<_> = model.holding(givens).collect();
            model.as_a_shortcut();
            lits.into_iter().for_each(|lit| model.require(lit));
        }
        Ok(model)
    }

    pub(crate) fn first_solutions(
        &self,
        most: usize,
        budget: &Budget,
    ) -> Result<Vec<Marks>, Stopped> {
        let model = self.model_by(Clues::search_model, budget)?;
        let mut solver = Solver::new(&model, budget)?;
        let mut solutions = Vec::new();
        while solutions.len() < most && solver.solve(budget)? {
            solutions.push(self.confirmed(model.marks(|lit| solver.value(lit))));
            solver.exclude();
        }
        Ok(solutions)
    }

    /// Two solutions, or all if there are fewer, where there is a far faster way than the general
    /// search. There is one for lakes, but it can take no givens.
    pub(crate) fn two_quickly(&self, budget: &Budget) -> Result<Option<Vec<Marks>>, Stopped> {
        let lake = self.clues.lake().filter(|_| self.givens.is_none());
        lake.map(|lake| self.two_snakes(lake, budget)).transpose()
    }

    fn two_snakes(&self, lake: &Lake, budget: &Budget) -> Result<Vec<Marks>, Stopped> {
        let Some(first) = lake.solve(budget)? else { return Ok(Vec::new()) };
        let second = lake.solve_other_than(&first, budget)?;
        let marks = |snake: Vec<Cell>| {
            let line = |cell: Cell, side| {
                Some(
                    snake.contains(&cell)
                        && cell.neighbour(side).is_some_and(|next| snake.contains(&next)),
                )
            };
            self.confirmed(Marks::from_fn(
                self.marks.size(),
                line,
                Some(|cell| Some(snake.contains(&cell))),
            ))
        };
        Ok([first].into_iter().chain(second).map(marks).collect())
    }

    pub(crate) fn report(&self, marks: &Marks) -> Report {
        let mut report = Report::default();
        self.clues.check(marks, &mut report);
        report
    }

    /// A wrong answer would be worse than none.
    pub(crate) fn confirmed(&self, solution: Marks) -> Marks {
        let report = self.report(&solution);
        assert!(report.is_clean(), "the search is wrong: {report:?}");
        solution
    }
}
