//! A report on a puzzle in the making. Each claim is found by making the change and solving again.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use num_bigint::BigUint;

use super::grade::{Difficulty, Grade};
use super::patience::patiently;
use crate::base::budget::{Budget, Stopped};
use crate::base::grid::{Cell, Marks, Side};
use crate::board::Clue;
use crate::model::{Line, Technique};
use crate::puzzle::{Puzzle, Verdict};

/// With no more solutions than this, all are looked at. Otherwise as many are drawn at random.
const POOL: usize = 2000;
/// How many clues are suggested where none makes the puzzle unique, and how many are counted for that.
const SUGGESTED: usize = 5;
const COUNTED: usize = 12;
/// The most cells in which clues are tried that take a cell from the line.
const MOST_DISPLACED: usize = 200;
/// How often a count may report before it is given up: a few seconds' work.
const PATIENCE: u32 = 30_000;

/// What a setter needs to know.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Audit {
    /// It has exactly one solution.
    #[non_exhaustive]
    Unique {
        /// That solution.
        solution: Marks,
        /// What it takes to find it.
        grade: Grade,
        /// Any one of these clues can go, and the solution stays the only one.
        redundant: Vec<Clue>,
        /// These can all go together, and then no other was found that can.
        removable: Vec<Clue>,
        /// Whether these are redundant would take too long to decide. There seldom are any.
        undecided: Vec<Clue>,
    },
    /// It has several.
    Ambiguous(Ambiguity),
    /// It has none.
    #[non_exhaustive]
    Impossible {
        /// These clues alone have no solution, and without any one of them they have one.
        /// They are sorted. There are none if the bare board has no solution.
        conflict: Vec<Clue>,
        /// The steps to a broken rule, if plain deductions get there.
        chain: Vec<String>,
    },
}

/// How a puzzle falls short of being unique, and what would help.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ambiguity {
    /// The number of solutions.
    pub count: Amount,
    /// The marks that they all share. They differ in the rest.
    pub forced: Marks,
    /// Every clue found that would make it unique or, if there is none, the few that narrow it most.
    pub suggestions: Vec<Suggestion>,
    /// Whether no other clue could do better. Otherwise, only the likely ones were tried.
    pub is_exhaustive: bool,
}

/// A clue that could be added.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Suggestion {
    /// That clue.
    pub clue: Clue,
    /// The number of solutions with it.
    pub count: Amount,
}

/// A number of solutions. Those that are exact sort first.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Amount {
    /// They have been counted.
    Exactly(BigUint),
    /// They would take too long to count, and this many were found.
    AtLeast(BigUint),
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exactly(count) => count.fmt(f),
            Self::AtLeast(count) => write!(f, "at least {count}"),
        }
    }
}

impl Puzzle {
    /// Says whether it is sound, and what to change. [Givens](Self::given) are left aside.
    ///
    /// ```
    /// use hoopsnake::{Audit, Budget, Puzzle};
    ///
    /// let draft = Puzzle::parse("masyu\n3 3\nb..\n...\n...")?;
    /// let Audit::Ambiguous(report) = draft.audit(&Budget::default())? else { panic!() };
    /// let mended = draft.with(&[report.suggestions[0].clue]);
    /// assert!(matches!(mended.audit(&Budget::default())?, Audit::Unique { .. }));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn audit(&self, budget: &Budget) -> Result<Audit, Stopped> {
        let puzzle = self.without_givens();
        match puzzle.solve(budget)? {
            Verdict::Unique(solution) => puzzle.audit_unique(solution, budget),
            Verdict::Multiple(..) => puzzle.ambiguity(budget).map(Audit::Ambiguous),
            Verdict::None => puzzle.audit_impossible(budget),
        }
    }

    fn audit_unique(&self, solution: Marks, budget: &Budget) -> Result<Audit, Stopped> {
        // Proving that a thinned puzzle is still unique can be far harder than solving it was.
        let patience = PATIENCE / 60 * (1 + self.board().size.area() as u32 / 200);
        let can_go = |clues: &[Clue]| {
            let verdict =
                patiently(patience, budget, |budget| Ok(self.without(clues).solve(budget)?))?;
            Ok::<_, Stopped>(
                verdict
                    .ok()
                    .map(|verdict| matches!(verdict, Verdict::Unique(only) if only == solution)),
            )
        };
        let (mut redundant, mut undecided) = (Vec::new(), Vec::new());
        for clue in self.clues() {
            match can_go(&[clue])? {
                Some(true) => redundant.push(clue),
                Some(false) => {}
                None => undecided.push(clue),
            }
        }
        let mut removable = Vec::from_iter(redundant.first().copied());
        for &clue in redundant.iter().skip(1) {
            match can_go(&[&removable[..], &[clue]].concat())? {
                Some(true) => removable.push(clue),
                Some(false) => {}
                // Taking yet more away would only be harder.
                None => break,
            }
        }
        let grade = Grade::of(self.board(), &solution, Difficulty::Expert, budget)?;
        Ok(Audit::Unique { solution, grade, redundant, removable, undecided })
    }

    fn audit_impossible(&self, budget: &Budget) -> Result<Audit, Stopped> {
        let is_impossible = |clues: &[Clue]| -> Result<bool, Stopped> {
            // Where the clues are the ends of the lines, a bare board lacks a line, but has no fault.
            if clues.is_empty() && self.genre().0.line == Line::Paths {
                return Ok(false);
            }
            let puzzle = self.with_only(clues);
            let quickly = puzzle.first_quickly(1, budget)?;
            Ok(quickly.map_or_else(|| puzzle.first_solutions(1, budget), Ok)?.is_empty())
        };
        let mut conflict = self.clues();
        // Runs of clues go first, in halving lengths. A block that goes can make another one
        // needless, so single clues are tried until none goes.
        let mut run = conflict.len().div_ceil(2);
        while run > 0 {
            let (before, mut start) = (conflict.len(), 0);
            while start < conflict.len() {
                let rest =
                    [&conflict[..start], &conflict[conflict.len().min(start + run)..]].concat();
                if is_impossible(&rest)? { conflict = rest } else { start += run }
            }
            run = (run / 2).max(usize::from(conflict.len() < before));
        }

        let chain_in = |puzzle: &Self| {
            let mut deducer = puzzle.board().deducer(None, budget)?;
            let broken = deducer.settle(Technique::Cut).err();
            let chain = broken.map(|broken| self.told(&deducer, &deducer.chain(broken, 0)).0);
            Ok::<_, Stopped>(chain.filter(|chain| chain.len() <= 12))
        };
        let chain = match chain_in(&self.with_only(&conflict))? {
            Some(chain) => chain,
            None => chain_in(self)?.unwrap_or_default(),
        };
        conflict.sort_unstable();
        Ok(Audit::Impossible { conflict, chain })
    }

    fn ambiguity(&self, budget: &Budget) -> Result<Ambiguity, Stopped> {
        let forced = self.deduce(budget)?.unwrap_or_else(|| self.marks().clone());
        let solutions = self.solutions();
        // For each clue, the number of solutions seen that it fits.
        let (mut fits, mut seen) = (BTreeMap::<Clue, usize>::new(), 0);
        let mut look_at = |solution: Result<Marks, Stopped>, weight| {
            self.clues_that_fit(&solution?)
                .into_iter()
                .for_each(|clue| *fits.entry(clue).or_default() += weight);
            Ok::<_, Stopped>(())
        };
        solutions
            .list()
            .iter(budget)
            .take(POOL + 1)
            .inspect(|_| seen += 1)
            .try_for_each(|next| look_at(next, 1))?;
        let is_exhaustive = seen <= POOL;
        let count = if is_exhaustive { Amount::Exactly(seen.into()) } else { self.amount(budget)? };
        if !is_exhaustive
            && matches!(count, Amount::Exactly(_))
            && let Ok(mut sampler) =
                patiently(PATIENCE, budget, |budget| solutions.sampler(0, budget))?
        {
            // The first solutions in a list are much alike, and say little about the rest.
            sampler.iter(budget).take(POOL).try_for_each(|next| look_at(next, POOL))?;
        }

        let mut candidates: Vec<_> = fits.into_iter().collect();
        candidates.sort_by_key(|&(_, fits)| fits);
        let is_open =
            |&node: &Cell| Side::ALL.iter().any(|&side| forced.line(node, side).is_none());
        let region = forced.size().cells().filter(is_open).take(MOST_DISPLACED);
        let displacing: BTreeSet<_> = region
            .flat_map(|cell| (self.genre().0.editing.displacing)(self.board(), cell))
            .collect();
        // Any other clue leaves just the solutions that it fits.
        let is_promising =
            |&&(_, fits): &&(Clue, usize)| fits == 1 || fits == POOL || !displacing.is_empty();
        let promising = candidates.iter().filter(is_promising).map(|(clue, _)| clue);
        let (mut suggestions, one) = (Vec::new(), Amount::Exactly(1u8.into()));
        for &clue in BTreeSet::from_iter(promising.chain(&displacing)) {
            if let Verdict::Unique(_) = self.with(&[clue]).solve(budget)? {
                suggestions.push(Suggestion { clue, count: one.clone() });
            }
        }
        if suggestions.is_empty()
            && let Amount::Exactly(_) = count
        {
            for &(clue, _) in candidates.iter().take(COUNTED) {
                suggestions.push(Suggestion { clue, count: self.with(&[clue]).amount(budget)? });
            }
            suggestions.retain(|suggestion| one <= suggestion.count && suggestion.count < count);
            suggestions.sort_by(|a, b| a.count.cmp(&b.count));
            suggestions.truncate(SUGGESTED);
        }
        let is_exhaustive =
            is_exhaustive && displacing.is_empty() && self.genre().0.editing.offers_every_clue;
        Ok(Ambiguity { count, forced, suggestions, is_exhaustive })
    }

    fn amount(&self, budget: &Budget) -> Result<Amount, Stopped> {
        let count = patiently(PATIENCE, budget, |budget| self.solutions().count(budget))?;
        Ok(count.map_or_else(Amount::AtLeast, Amount::Exactly))
    }
}
