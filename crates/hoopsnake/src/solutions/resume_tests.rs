//! Counts that are stopped at every point, and resumed from their checkpoints.

use std::cell::RefCell;
use std::io::{self, Read, Write};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::*;
use crate::{Cell, CheckpointError, Checkpoints, Counts, Modulus};

/// Keeps every checkpoint, and opens the last.
#[derive(Default)]
struct History(RefCell<Vec<Vec<u8>>>);

impl Checkpoints for History {
    fn open(&self) -> io::Result<Option<Box<dyn Read + '_>>> {
        Ok(self.0.borrow().last().map(|last| Box::new(io::Cursor::new(last.clone())) as _))
    }

    fn is_due(&self) -> bool {
        true
    }

    fn save(&self, write: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        let mut bytes = Vec::new();
        write(&mut bytes).map(|()| self.0.borrow_mut().push(bytes))
    }
}

type Case = (Solutions, Counting<'static>);

/// The result, and the checkpoints that were saved on the way from `start`.
fn resume(
    (solutions, counting): &Case,
    start: Option<&[u8]>,
    budget: &Budget,
) -> (Result<Counts, Stopped>, Vec<Vec<u8>>) {
    let history = History(RefCell::new(start.into_iter().map(Vec::from).collect()));
    let result = solutions.count_with(&counting.checkpoints(&history), budget);
    (
        result.map_err(|incomplete| incomplete.stopped),
        history.0.take().split_off(start.iter().len()),
    )
}

fn cases() -> Vec<Case> {
    let on = |rows, cols, query: &Query, contains: fn(Cell) -> bool| {
        Solutions::on(&Shape::from_fn(rows, cols, contains).unwrap(), query)
    };
    let (loops, plain) = (&Query::loops(), Counting::default());
    let across = &Query::paths().ending_at(Cell::new(0, 0)).ending_at(Cell::new(9, 9));
    vec![
        (on(10, 10, loops, |_| true), plain),
        (on(21, 9, loops, |_| true), plain),
        (on(10, 10, across, |cell| cell != Cell::new(2, 3)), plain),
        (on(11, 10, loops, |_| true), plain.modulus(Modulus::new(1009))),
        (on(9, 14, loops, |cell| cell.col != 3 && cell.col != 13), plain),
        (on(5, 6, &Query::snakes(), |_| true), plain.by_length(true)),
        (Puzzle::parse("masyu/7/7/00001000000002").unwrap().solutions(), plain),
    ]
}

#[test]
fn each_checkpoint_resumes_to_the_same_count_and_repeats_no_work() {
    for case @ (solutions, counting) in &cases() {
        let expected = Ok(solutions.count_with(counting, &Budget::default()).unwrap());
        let (result, saved) = resume(case, None, &Budget::default());
        assert!(result == expected && saved.len() > 9, "{solutions:?}");
        for (index, checkpoint) in saved.iter().enumerate() {
            let (result, later) = resume(case, Some(checkpoint), &Budget::default().threads(2));
            assert!(
                result == expected && later.len() <= saved.len() - index,
                "{index} of {solutions:?}"
            );
        }
    }
}

#[test]
fn a_count_that_is_stopped_again_and_again_gets_there() {
    for case @ (solutions, counting) in &cases() {
        let mut checkpoint = None;
        let counts = (1..).find_map(|run: usize| {
            let reports = AtomicUsize::new(0);
            let monitor = |_| match reports.fetch_add(1, Relaxed) {
                report if report == 7 * run => ControlFlow::Break(()),
                _ => ControlFlow::Continue(()),
            };
            let (result, mut saved) =
                resume(case, checkpoint.as_deref(), &Budget::default().monitor(&monitor));
            checkpoint = saved.pop().or(checkpoint.take());
            result.inspect_err(|&stopped| assert_eq!(stopped, Stopped::Interrupted)).ok()
        });
        assert_eq!(counts, solutions.count_with(counting, &Budget::default()).ok());
    }
}

#[test]
fn a_damaged_or_foreign_checkpoint_is_refused_and_not_replaced() {
    let (cases, budget) = (cases(), Budget::default());
    let refusal = |case, bytes: &[u8]| match resume(case, Some(bytes), &budget) {
        (Err(Stopped::Checkpoint(error)), saved) if saved.is_empty() => error,
        (other, _) => panic!("{other:?}"),
    };
    for (index, case) in cases.iter().enumerate() {
        let saved = resume(case, None, &budget).1.swap_remove(7);
        assert_eq!(refusal(&cases[(index + 1) % cases.len()], &saved), CheckpointError::Foreign);
        for at in
            (0..40).chain((40..saved.len()).step_by(saved.len() / 20)).chain([saved.len() - 1])
        {
            let mut flipped = saved.clone();
            flipped[at] ^= 4;
            let (cut, changed) = match at {
                ..21 => (CheckpointError::NotOne, CheckpointError::NotOne),
                21..25 => (CheckpointError::Damaged, CheckpointError::Newer),
                _ => (CheckpointError::Damaged, CheckpointError::Damaged),
            };
            assert_eq!([refusal(case, &saved[..at]), refusal(case, &flipped)], [cut, changed]);
        }
    }
}

/// The bytes before those of a checkpoint's first chunk.
const HEADER: usize = 29;

/// `saved`, which is one chunk, with `bytes` put `at` a place, and a checksum to fit.
fn forged(saved: &[u8], at: usize, bytes: &[u8]) -> Vec<u8> {
    let (mut forged, end) = (saved.to_vec(), saved.len() - 8);
    forged[at..][..bytes.len()].copy_from_slice(bytes);
    let checksum = twox_hash::XxHash64::oneshot(0, &forged[HEADER..end]);
    forged[end..].copy_from_slice(&checksum.to_le_bytes());
    forged
}

#[test]
fn a_residue_that_is_not_below_its_modulus_is_refused() {
    let (budget, counting) = (Budget::default(), Counting::default().modulus(Modulus::new(1009)));
    for query in [Query::loops(), Query::snakes()] {
        let case = (Solutions::on(&Shape::rectangle(6, 6).unwrap(), &query), counting);
        let saved = resume(&case, None, &budget).1;
        // A table ends with a residue. A result has two more numbers after its own.
        for (saved, from_end) in [(&saved[1], 16), (&saved[saved.len() - 1], 32)] {
            let with = |residue: u64| {
                let forged = forged(saved, saved.len() - from_end, &residue.to_le_bytes());
                resume(&case, Some(&forged), &budget).0.err()
            };
            assert_eq!([with(1008), with(1009)], [None, Some(CheckpointError::Damaged.into())]);
        }
    }
}

#[test]
fn a_checkpoint_that_is_changed_behind_a_fitting_checksum_causes_no_panic() {
    let (budget, mut refused) = (Budget::default().memory(1 << 26), 0);
    for (rows, cols, query) in [(7, 7, Query::loops()), (3, 4, Query::snakes())] {
        let case =
            (Solutions::on(&Shape::rectangle(rows, cols).unwrap(), &query), Counting::default());
        let saved = resume(&case, None, &budget).1.swap_remove(3);
        let end = saved.len() - 8;
        for at in (HEADER..end).step_by(8).flat_map(|word| [word, word + 1, word + 7]) {
            let forged = forged(&saved, at, &[u8::MAX]);
            refused += usize::from(resume(&case, Some(&forged), &budget).0.is_err());
        }
    }
    assert!(refused > 100, "{refused}");
}
