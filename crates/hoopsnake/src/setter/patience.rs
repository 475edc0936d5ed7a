//! Gives up on work that takes too long. Its length is how often it reports to its budget, which is
//! the same on every machine.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use num_bigint::BigUint;

use crate::base::budget::{Budget, Stopped};
use crate::solutions::Incomplete;

/// The result of `work` or, if it takes too long or too much memory, how many solutions it found.
pub(super) fn patiently<T>(
    patience: u32,
    budget: &Budget,
    work: impl FnOnce(&Budget) -> Result<T, Incomplete>,
) -> Result<Result<T, BigUint>, Stopped> {
    let reports = AtomicU32::new(0);
    let monitor = |progress| match budget.report(progress) {
        Ok(()) if reports.fetch_add(1, Relaxed) < patience => ControlFlow::Continue(()),
        _ => ControlFlow::Break(()),
    };
    match work(&budget.monitor(&monitor)) {
        Err(Incomplete { stopped: Stopped::Interrupted, .. })
            if reports.load(Relaxed) <= patience =>
        {
            Err(Stopped::Interrupted)
        }
        result => Ok(result.map_err(|incomplete| incomplete.at_least)),
    }
}
