//! Runs long work without the GIL, within the caller's limits, and until Ctrl-C.

use std::num::NonZeroUsize;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use hoopsnake::{Budget, Incomplete, Progress, Stopped};
use hoopsnake_cli::Allowance;
use pyo3::prelude::*;

use crate::errors::{MemoryLimitError, TimeLimitError};
use crate::int::Int;

/// How often signals are looked for, and progress is shown.
const PULSE: Duration = Duration::from_millis(100);
/// Asking the system for its free memory takes longer than solving a puzzle, so the answer is kept.
const FRESH: Duration = Duration::from_secs(1);

#[derive(FromPyObject)]
pub(crate) struct Limits {
    threads: Option<NonZeroUsize>,
    timeout: Option<f64>,
    max_memory: Option<u64>,
    worker_memory: Option<u64>,
    progress: Option<Py<PyAny>>,
    /// Each of the threads has an input of its own.
    is_one_of_many: bool,
}

pub(crate) fn machine() -> Allowance {
    static LAST: Mutex<Option<(Instant, Allowance)>> = Mutex::new(None);
    let mut last = LAST.lock().unwrap_or_else(PoisonError::into_inner);
    last.take_if(|(asked, _)| asked.elapsed() > FRESH);
    last.get_or_insert_with(|| (Instant::now(), Allowance::of_machine())).1
}

impl Limits {
    pub(crate) fn run<T: Send, E: Into<Incomplete>>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Budget) -> Result<T, E> + Send,
    ) -> PyResult<T> {
        let timeout = self.timeout.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        let all = machine()
            .with_threads(self.threads)
            .with_timeout(timeout)
            .with_memory(self.worker_memory, "on this worker")
            .with_memory(self.max_memory, "under max_memory");
        let allowance = if self.is_one_of_many { all.for_one_of_many() } else { all };
        let (caller, start, raised) = (thread::current().id(), Instant::now(), OnceLock::new());
        let next_pulse = Mutex::new(PULSE);
        let monitor = |progress| {
            let elapsed = start.elapsed();
            // Python handles signals only on its main thread.
            if thread::current().id() == caller
                && let Ok(mut next) = next_pulse.lock()
                && elapsed >= *next
            {
                *next = elapsed + PULSE;
                if let Err(error) = Python::attach(|py| self.pulse(py, progress)) {
                    raised.get_or_init(|| error);
                }
            }
            if raised.get().is_some() || allowance.is_late(elapsed) {
                Break(())
            } else {
                Continue(())
            }
        };
        let result = py.detach(|| work(&allowance.budget().monitor(&monitor)).map_err(E::into));
        raised.into_inner().map_or(Ok(()), Err)?;
        result.map_err(|Incomplete { stopped, at_least, .. }| {
            let args = (allowance.explain(stopped), Int::from(at_least));
            if stopped == Stopped::Interrupted {
                TimeLimitError::new_err(args)
            } else {
                MemoryLimitError::new_err(args)
            }
        })
    }

    fn pulse(&self, py: Python<'_>, progress: Progress) -> PyResult<()> {
        py.check_signals()?;
        self.progress.iter().try_for_each(|show| show.call1(py, (progress.fraction,)).map(drop))
    }
}
