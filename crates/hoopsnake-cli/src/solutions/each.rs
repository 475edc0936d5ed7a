//! `hoopsnake list` and `sample`

use hoopsnake::{Budget, Marks, Solutions, Stopped};
use serde_json::json;

use super::Subjects;
use crate::failure::{Status, remark, warn};
use crate::limits::{Limits, Run};
use crate::outcome::Outcome;
use crate::output::print_or_exit;
use crate::seed::Seed;

#[derive(clap::Args)]
pub(crate) struct List {
    #[command(flatten)]
    subjects: Subjects,
    /// Stop after this many [default: all]
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
}

#[derive(clap::Args)]
pub(crate) struct Sample {
    #[command(flatten)]
    subjects: Subjects,
    /// How many to draw. Each is independent of the others, so one may come twice
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: usize,
    #[command(flatten)]
    seed: Seed,
}

type Show<'a> = &'a mut dyn FnMut(Marks);

impl List {
    pub(crate) fn run(&self, limits: &Limits) -> Status {
        self.subjects.show_each(limits, |solutions, budget, show| {
            let mut listing = solutions.list();
            listing
                .iter(budget)
                .take(self.limit.unwrap_or(usize::MAX))
                .try_for_each(|next| next.map(&mut *show))
        })
    }
}

impl Sample {
    pub(crate) fn run(&self, limits: &Limits) -> Status {
        let seed = self.seed.get();
        self.subjects.show_each(limits, |solutions, budget, show| {
            let mut sampler =
                solutions.sampler(seed, budget).map_err(|incomplete| incomplete.stopped)?;
            sampler.iter(budget).take(self.count).try_for_each(|next| next.map(&mut *show))
        })
    }
}

impl Subjects {
    /// Prints the solutions that `find` shows, as they come.
    fn show_each(
        &self,
        limits: &Limits,
        find: impl Fn(&Solutions, &Budget, Show) -> Result<(), Stopped>,
    ) -> Status {
        let (allowance, mut status) = (limits.allowance(), Status::Answered);
        for subject in self.all(allowance) {
            let result = subject.and_then(|subject| {
                subject.warnings.iter().for_each(|warning| warn(&subject.place, warning));
                let (name, mut shown) = (subject.place.escape_debug(), 0u64);
                allowance.after(subject.spent).run_printing(&subject.place, |budget, bars| {
                    find(&subject.solutions, budget, &mut |solution| {
                        bars.hide();
                        shown += 1;
                        let text = if self.json {
                            subject.json(json!({ "solution": solution }))
                        } else {
                            let (len, drawing) = (
                                solution.paths().concat().len(),
                                subject.solutions.draw(&solution),
                            );
                            format!("{name}: number {shown}, of length {len}\n{drawing}\n")
                        };
                        print_or_exit(&text, status);
                    })
                })?;
                if shown == 0 {
                    remark(format_args!("{name}: none to show"));
                }
                Ok(())
            });
            if let Err(failure) = result {
                Outcome::failed(failure, self.json).deliver(&mut status);
            }
        }
        status
    }
}
