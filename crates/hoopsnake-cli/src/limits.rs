//! Runs long work within the user's limits, with a progress bar.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::time::Duration;

use bytesize::ByteSize;
use hoopsnake::{Budget, Progress, Stopped};
use hoopsnake_machine::Allowance;

use crate::failure::{Failure, Status};
use crate::progress::Bars;

/// Work that ends sooner never shows a bar.
const QUIET_TIME: Duration = Duration::from_millis(500);

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub(crate) struct Limits {
    /// Use at most this many threads [default: all]
    #[arg(long, global = true, value_name = "N", value_parser = threads)]
    threads: Option<NonZeroUsize>,
    /// Give up on an input after this long
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
    /// Refuse work that needs more memory, such as 500MB or 2GiB [default: what is available]
    #[arg(long, global = true, value_name = "SIZE", value_parser = size)]
    max_memory: Option<u64>,
}

fn threads(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().map_err(|_| "expected a whole number, at least 1")
}

pub(crate) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds: &f64| seconds > 0.0);
    let seconds = seconds.ok_or("expected a number of seconds above 0, such as 90 or 0.5")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

fn size(text: &str) -> Result<u64, &'static str> {
    text.parse().map(|ByteSize(bytes)| bytes).map_err(|_| "expected a size, such as 500MB or 2GiB")
}

impl Limits {
    /// What the limits leave, on this machine and at this moment.
    pub(crate) fn allowance(&self) -> Allowance {
        let machine = Allowance::of_machine().with_memory(self.max_memory, "under --max-memory");
        machine.with_threads(self.threads).with_timeout(self.timeout)
    }
}

/// Runs work within an [`Allowance`], and turns a limit that is met into a [`Failure`].
pub(crate) trait Run {
    /// Does the `work` for the input `name`.
    fn run<T>(
        &self,
        name: &str,
        work: impl FnOnce(&Budget) -> Result<T, Stopped>,
    ) -> Result<T, Failure> {
        self.run_watched(name, &|_, is_late| is_late, |budget, _| work(budget))
    }

    /// Like [`Self::run`], for work that prints as it goes, and hides the bars before it does.
    fn run_printing<T>(
        &self,
        name: &str,
        work: impl FnOnce(&Budget, &Bars) -> Result<T, Stopped>,
    ) -> Result<T, Failure> {
        self.run_watched(name, &|_, is_late| is_late, work)
    }

    /// Like those, where `should_stop` has the last word. It is told whether the time is up.
    fn run_watched<T>(
        &self,
        name: &str,
        should_stop: &(dyn Fn(Progress, bool) -> bool + Sync),
        work: impl FnOnce(&Budget, &Bars) -> Result<T, Stopped>,
    ) -> Result<T, Failure>;
}

impl Run for Allowance {
    fn run_watched<T>(
        &self,
        name: &str,
        should_stop: &(dyn Fn(Progress, bool) -> bool + Sync),
        work: impl FnOnce(&Budget, &Bars) -> Result<T, Stopped>,
    ) -> Result<T, Failure> {
        let timed = self.after(self.spent());
        let bars = Bars::default();
        let monitor = |progress| {
            let elapsed = timed.spent();
            if !self.is_one_of_many() && elapsed > QUIET_TIME {
                bars.show(progress, elapsed);
            }
            if should_stop(progress, self.is_late(elapsed)) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        let budget = self.budget().monitor(&monitor);
        work(&budget, &bars).map_err(|stopped| {
            let mut failure = Failure::new(Status::Limit, name, self.explain(stopped));
            failure.stopped = Some(stopped);
            failure
        })
    }
}
