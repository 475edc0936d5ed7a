//! What the fuzz targets do with whatever they have read. A wrong answer panics, as a crash would.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use hoopsnake::{BigUint, Budget, Judgement, Puzzle, Solutions, Verdict};

/// Larger boards are only read and written, which keeps each run short.
pub const MOST_CELLS: usize = 150;

/// Does `work` within a little memory and effort. None if it is stopped.
pub fn briefly<T, E>(work: impl FnOnce(&Budget) -> Result<T, E>) -> Option<T> {
    let reports = AtomicU32::new(0);
    let monitor = |_| if reports.fetch_add(1, Relaxed) < 40 { Continue(()) } else { Break(()) };
    work(&Budget::default().memory(32 << 20).monitor(&monitor)).ok()
}

/// Writes `puzzle` in every format and reads it back, and holds the solvers against each other.
pub fn exercise(puzzle: &Puzzle) {
    let cells = puzzle.rows() * puzzle.cols();
    if cells > 20 * MOST_CELLS {
        return;
    }
    let marks = puzzle.marks();
    let texts = [puzzle.to_link(), puzzle.to_text(), puzzle.to_pzprv3(marks), puzzle.to_penpa()];
    // Only a Snake can have what fits in no format: a lake that contradicts itself.
    assert!(puzzle.lake().is_some() || texts.iter().any(Result::is_ok));
    for text in texts.iter().flatten() {
        let copy = Puzzle::parse(text).map(|copy| copy.with_marks(marks));
        assert_eq!(copy.as_ref(), Ok(puzzle), "{text}");
    }
    assert!(!puzzle.draw(marks).is_empty() && !puzzle.picture().to_svg().is_empty());
    if cells > MOST_CELLS {
        return;
    }
    let Some(verdict) = briefly(|budget| puzzle.solve(budget)) else { return };
    if let Some(count) = count(&puzzle.solutions()) {
        assert_eq!(count == BigUint::ZERO, verdict == Verdict::None);
        assert_eq!(count == BigUint::from(1u8), matches!(verdict, Verdict::Unique(_)));
    }
    briefly(|budget| puzzle.check(marks, budget));
    briefly(|budget| puzzle.audit(budget));
    let hints = briefly(|budget| puzzle.hints(marks, 20, budget)).map(|walk| walk.hints);
    if let Verdict::Unique(solution) = verdict {
        assert!(
            hints.iter().flatten().flat_map(|hint| &hint.marks).all(|&mark| solution.has(mark))
        );
        assert_eq!(puzzle.check(&solution, &Budget::default()), Ok(Judgement::Correct));
    }
}

/// The number of `solutions`, held against their list and their heat map.
pub fn count(solutions: &Solutions) -> Option<BigUint> {
    let count = briefly(|budget| solutions.count(budget))?;
    let first =
        briefly(|budget| solutions.list().iter(budget).take(9).collect::<Result<Vec<_>, _>>());
    assert!(first.is_none_or(|first| BigUint::from(first.len()) == count.clone().min(9u8.into())));
    assert!(briefly(|budget| solutions.heat(budget)).is_none_or(|heat| *heat.total() == count));
    Some(count)
}
