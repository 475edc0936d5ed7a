//! Takes away the clues that deductions can do without.
//!
//! Trying each clue from scratch would solve the puzzle as often as it has clues. Instead the
//! candidates are halved again and again, and all tries within one half share what follows from the
//! other. This is Junker's QuickXplain.

use crate::budget::{Budget, Progress, Stopped};
use crate::genres::{Clue, Clues};
use crate::grid::Marks;
use crate::model::{Lit, Technique};
use crate::setter::deducer::{Deducer, Prospects, SHORT_CHAIN};

/// Clues that stay or go together.
pub(super) type Group = Vec<Clue>;

struct Thinner<'a> {
    deducer: Deducer,
    /// What has to be shown.
    line: Vec<Lit>,
    hardest: Technique,
    prospects: Prospects,
    kept: Vec<&'a Group>,
    budget: &'a Budget<'a>,
}

/// Those of `groups` without which techniques up to the `hardest` would not find `solution`.
/// Earlier ones are the first to go.
pub(super) fn needed(
    clues: &dyn Clues,
    solution: &Marks,
    groups: &[Group],
    hardest: Technique,
    budget: &Budget,
) -> Result<Vec<Group>, Stopped> {
    let deducer = Deducer::new(clues);
    let mut line = deducer.line_of(solution);
    let mut prospects = Prospects::new(&deducer, &line);
    prospects.touch_all();
    line.retain(|lit| lit.is_positive());
    let mut thinner = Thinner { deducer, line, hardest, prospects, kept: Vec::new(), budget };
    let groups = Vec::from_iter(groups);
    thinner.take_away(&groups);
    thinner.with(&[], &groups)?;
    Ok(thinner.kept.into_iter().cloned().collect())
}

impl<'a> Thinner<'a> {
    /// Decides on `undecided`, while `present` are there too.
    fn with(&mut self, present: &[&'a Group], undecided: &[&'a Group]) -> Result<(), Stopped> {
        self.budget.report(Progress::default())?;
        let marker = self.deducer.marker();
        let mut touched = Vec::new();
        for clue in present.iter().copied().flatten() {
            self.deducer.set_clue(clue.spot, true, |lit| touched.push(lit));
        }
        self.deduce(&touched);
        match undecided {
            _ if self.line.iter().all(|&lit| self.deducer.is_true(lit)) => {}
            [] | [_] => self.kept.extend(undecided),
            _ => {
                let ((first, second), kept) =
                    (undecided.split_at(undecided.len() / 2), self.kept.len());
                self.with(second, first)?;
                let kept_of_first = self.kept[kept..].to_vec();
                self.with(&kept_of_first, second)?;
            }
        }
        self.deducer.go_back(marker);
        self.take_away(present);
        Ok(())
    }

    fn take_away(&mut self, groups: &[&Group]) {
        groups
            .iter()
            .copied()
            .flatten()
            .for_each(|clue| self.deducer.set_clue(clue.spot, false, |_| {}));
    }

    /// What-ifs are tried only near what has changed. That can miss one, and so keep a clue.
    fn deduce(&mut self, touched: &[Lit]) {
        const SOUND: &str = "what is true breaks no rule";
        let Self { deducer, prospects, hardest, .. } = self;
        let mut known = deducer.trail.len();
        deducer.settle(*hardest).expect(SOUND);
        if *hardest < Technique::WhatIf {
            return;
        }
        prospects.touch(deducer, touched);
        loop {
            prospects.touch(
                deducer,
                &deducer.trail[std::mem::replace(&mut known, deducer.trail.len())..],
            );
            let Some(node) = prospects.next_due() else { return };
            for &lit in prospects.at(node) {
                // A chain can get longer when the marks come in another order, so a step is kept in hand.
                if deducer.is_open(lit)
                    && deducer.short_what_if(lit).is_some_and(|steps| steps < SHORT_CHAIN)
                {
                    deducer.grant(lit);
                    deducer.settle(*hardest).expect(SOUND);
                }
            }
        }
    }
}
