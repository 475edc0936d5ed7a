//! All that is to be said of one input, and how a batch of those is delivered.

use crate::failure::{Failure, Status, warn};
use crate::ordered;
use crate::output::print_or_exit;

#[derive(Default)]
pub(crate) struct Outcome {
    pub status: Status,
    pub place: String,
    pub warnings: Vec<String>,
    pub failure: Option<Failure>,
    pub text: String,
}

impl Outcome {
    pub(crate) fn failed(failure: Failure, is_json: bool) -> Self {
        let text = if is_json { format!("{}\n", failure.json()) } else { String::new() };
        Self { failure: Some(failure), text, ..Self::default() }
    }

    /// Tells the user, and raises `status` to its own.
    pub(crate) fn deliver(self, status: &mut Status) {
        self.warnings.iter().for_each(|warning| warn(&self.place, warning));
        *status = self.failure.map_or(self.status, |failure| failure.report()).max(*status);
        print_or_exit(&self.text, *status);
    }
}

/// Works on `inputs` on several threads, and returns the highest status.
pub(crate) fn deliver_in_order<T>(
    inputs: impl Iterator<Item = T> + Send,
    threads: usize,
    work: impl Fn(T) -> Outcome + Sync,
) -> Status {
    let mut status = Status::Answered;
    ordered::for_each(inputs, threads, work, |outcome| outcome.deliver(&mut status));
    status
}
