//! The way to a solution: at each point, the easiest step that makes a mark.

use std::collections::BTreeSet;

use crate::base::budget::{Budget, Progress, Stopped};
use crate::engines::deduce::{Cause, Deducer, WhatIfQueue};
use crate::model::{Lit, Technique};

/// One step. Its literals are marks.
pub(super) enum Step {
    /// They have been inferred, from one cause.
    Inferred(Vec<Lit>),
    /// Its opposite breaks a rule within so many steps. It has not been granted yet.
    WhatIf(Lit, usize),
    /// There is nothing easier left. It has not been granted yet.
    Search(Lit),
}

pub(super) struct Steps {
    pub deducer: Deducer,
    /// What is true of every solution and still has to be shown.
    goal: Vec<Lit>,
    what_ifs: WhatIfQueue,
    /// Short what-ifs that have been found, by their length then.
    found: BTreeSet<(usize, Lit)>,
    /// How much of the trail has been given as steps, and how much the what_ifs know of.
    told: usize,
    touched: usize,
    pending: Option<Lit>,
}

impl Steps {
    /// `truth` holds in every solution that agrees with what `deducer` has been granted.
    /// If that `is_whole`, the steps end once the line is drawn, whatever else is unmarked.
    pub(super) fn new(mut deducer: Deducer, truth: Vec<Lit>, is_whole: bool) -> Self {
        deducer.finishes_each_rule = true;
        let mut what_ifs = WhatIfQueue::new(&deducer, &truth);
        what_ifs.touch_all();
        let mut goal = truth;
        goal.retain(|&lit| {
            !is_whole || lit.is_positive() || deducer.mark(lit).is_some_and(|mark| mark.is_present)
        });
        let known = deducer.trail.len();
        Self {
            deducer,
            goal,
            what_ifs,
            found: BTreeSet::new(),
            told: known,
            touched: known,
            pending: None,
        }
    }

    pub(super) fn next(&mut self, budget: &Budget) -> Result<Option<Step>, Stopped> {
        self.pending.take().inspect(|&lit| self.deducer.grant(lit));
        loop {
            let Self { deducer, goal, told, .. } = self;
            // Marks that are drawn after the line is whole are no help to anyone.
            while goal
                .pop_if(|lit| deducer.is_true(*lit) && deducer.position(*lit) < *told)
                .is_some()
            {}
            if goal.is_empty() {
                return Ok(None);
            }
            if let Some(&first) = deducer.trail.get(*told) {
                let run = deducer.trail[*told..]
                    .iter()
                    .take_while(|&&lit| deducer.is_same(deducer.cause(lit), deducer.cause(first)));
                *told += run.clone().count();
                let is_new_mark =
                    |&&lit: &&Lit| deducer.cause(lit) != Cause::Given && deducer.is_written(lit);
                let marks: Vec<_> = run.filter(is_new_mark).copied().collect();
                if !marks.is_empty() {
                    return Ok(Some(Step::Inferred(marks)));
                }
            } else if !deducer.infer(Technique::Cut).expect("what is true breaks no rule") {
                let step = self.harder_step(budget)?;
                if let Some(Step::WhatIf(lit, _) | Step::Search(lit)) = step {
                    self.pending = Some(lit);
                }
                return Ok(step);
            }
        }
    }

    /// The shortest what-if near the latest marks or from before, else anywhere, else a search.
    fn harder_step(&mut self, budget: &Budget) -> Result<Option<Step>, Stopped> {
        let Self { deducer, what_ifs, found, .. } = self;
        what_ifs.touch(
            deducer,
            &deducer.trail[std::mem::replace(&mut self.touched, deducer.trail.len())..],
        );
        for is_last_try in [false, true] {
            if is_last_try {
                what_ifs.touch_all();
            }
            while let Some(node) = what_ifs.next_due() {
                if node.col == 0 {
                    budget.report(Progress::default())?;
                }
                for &lit in what_ifs.at(node) {
                    if deducer.is_open(lit) {
                        found.extend(deducer.short_what_if(lit).map(|steps| (steps, lit)));
                    }
                }
            }
            while let Some((_, lit)) = found.pop_first() {
                if deducer.is_open(lit)
                    && let Some(steps) = deducer.short_what_if(lit)
                {
                    return Ok(Some(Step::WhatIf(lit, steps)));
                }
            }
        }
        // A mark whose opposite fails without a second guess is the kindest to offer.
        let mut best = None;
        for lit in what_ifs.all() {
            if deducer.is_open(lit) {
                budget.report(Progress::default())?;
                let steps =
                    deducer.what_if(lit, false, |deducer, _, start| deducer.trail.len() - start);
                let rank = (steps.unwrap_or(usize::MAX), !lit.is_positive(), lit);
                best = best.into_iter().chain([rank]).min();
            }
        }
        Ok(best.map(|(.., lit)| Step::Search(lit)))
    }

    pub(super) fn technique(&self, step: &Step) -> Technique {
        match step {
            Step::Inferred(marks) => self.deducer.hardest_behind(marks),
            Step::WhatIf(..) => Technique::WhatIf,
            Step::Search(_) => Technique::Search,
        }
    }
}
