//! Says afterwards what led to what.
//!
//! A literal's cause and the earlier literals that it needed, its *premises*, form an implication
//! graph. Premises are not stored, but worked out from the cause and the trail when they are asked
//! for. Walking the graph backward from a mark or a contradiction gives the steps that matter.

use std::collections::BTreeSet;

use super::constraints::Demand;
use super::{Cause, Contradiction, Deducer};
use crate::base::bits::members;
use crate::base::grid::Mark;
use crate::model::line::TWO_ENDS;
use crate::model::{Focus, Lit, Origin, Role, Strand, Technique};

/// What one rule, or one argument about the line, concludes.
pub(crate) struct Inference {
    pub cause: Cause,
    pub premises: Vec<Lit>,
    /// There are none where the rule is broken.
    pub conclusions: Vec<Lit>,
}

/// What a step rests on that is no mark, such as which cells are inside the loop.
pub(crate) struct Background {
    pub lits: Vec<Lit>,
    /// How they came about.
    pub inferences: Vec<Inference>,
}

impl Deducer {
    pub(crate) fn origin(&self, cause: Cause) -> Option<&Origin> {
        let Cause::Constraint(index) = cause else { return None };
        Some(&self.model.origins[self.constraints.origin(index)])
    }

    pub(crate) fn technique(&self, cause: Cause) -> Technique {
        match cause {
            Cause::Closes(_) | Cause::Whole(_) => Technique::Closure,
            Cause::CutOff(_) | Cause::Bridge => Technique::Cut,
            _ => self
                .origin(cause)
                .and_then(|origin| origin.rule)
                .map_or(Technique::Rule, |rule| rule.technique),
        }
    }

    /// Whether two causes are the same rule at the same place.
    pub(crate) fn is_same(&self, a: Cause, b: Cause) -> bool {
        match (a, b) {
            (Cause::Constraint(a), Cause::Constraint(b)) => {
                self.constraints.origin(a) == self.constraints.origin(b)
            }
            _ => a == b,
        }
    }

    /// Whether it goes without saying: that a node with a line is on the loop, or that no further
    /// line meets one that has two, or is an end with its one, or is blocked or shaded, or that a snake has no third end, or which
    /// way a line that is drawn runs.
    pub(crate) fn is_obvious(&self, lit: Lit) -> bool {
        let Some(&Origin { rule: Some(rule), at, .. }) = self.origin(self.cause(lit)) else {
            return false;
        };
        if !rule.is_about_passing() {
            return rule.focus == Focus::Silent
                || rule.is_about_ending() && !lit.is_positive()
                || rule.focus == Focus::Direction && self.mark(lit).is_none()
                || std::ptr::eq(rule, &TWO_ENDS) && !lit.is_positive();
        }
        let visited = self.model.visited(at);
        let was_true =
            |other: Lit| self.is_true(other) && self.position(other) < self.position(lit);
        let is_full =
            || self.model.edges(at).into_iter().filter(|&edge| was_true(edge)).count() == 2;
        let is_shut =
            || was_true(!visited) && (self.mark(visited).is_some() || self.is_obvious(!visited));
        lit == visited || !lit.is_positive() && (is_full() || is_shut())
    }

    /// The true literals for which `cause` gave `conclusion` or, without one, was broken.
    fn premises(&self, cause: Cause, conclusion: Option<Lit>, out: &mut Vec<Lit>) {
        let deadline = conclusion.map_or(usize::MAX, |lit| self.position(lit));
        let was_true = |lit: Lit| self.is_true(lit) && self.position(lit) < deadline;
        let (demand, lits) = match cause {
            Cause::Constraint(index) => self.constraints.get(index),
            Cause::Closes(node) | Cause::Whole(node) => {
                let nodes = self.piece(node, deadline).into_iter();
                return out.extend(
                    nodes
                        .flat_map(|node| self.model.strands.edges(node).into_iter().take(2))
                        .filter(|&edge| was_true(edge)),
                );
            }
            Cause::Given | Cause::CutOff(_) | Cause::Bridge => return,
        };
        match demand {
            Demand::Table(table) => {
                let (ones, zeros, own) =
                    lits.iter().rfold((0, 0, 0), |(ones, zeros, own), &lit| {
                        // The nogood that is wanted has the conclusion the other way round.
                        let [one, zero] = [lit, !lit]
                            .map(|lit| u8::from(was_true(lit) || conclusion == Some(!lit)));
                        (
                            ones << 1 | one,
                            zeros << 1 | zero,
                            own << 1 | u8::from(conclusion.is_some_and(|c| c.var() == lit.var())),
                        )
                    });
                let others = members(table.nogood_within(ones, zeros, own).into());
                out.extend(others.map(|at| lits[at as usize].is(ones >> at & 1 == 1)));
            }
            Demand::Clause => out.extend(lits.iter().map(|&lit| !lit).filter(|&lit| was_true(lit))),
            Demand::Count { most, is_spaced, .. } => {
                let holding = lits.iter().copied().filter(|&lit| self.is_true(lit));
                let is_full = conclusion
                    .map_or(holding.clone().count() > most as usize, |lit| !lits.contains(&lit));
                out.extend(holding.filter(|&lit| (is_full || is_spaced) && was_true(lit)));
                out.extend(lits.iter().map(|&lit| !lit).filter(|&lit| !is_full && was_true(lit)));
            }
        }
    }

    /// The strands that were joined to `start` before the trail reached `deadline`.
    pub(crate) fn piece(&self, start: Strand, deadline: usize) -> Vec<Strand> {
        let strands = &self.model.strands;
        let linked = |node| {
            let sides = strands.edges(node).into_iter().zip(strands.neighbours(node));
            sides
                .filter(move |&(edge, _)| self.is_true(edge) && self.position(edge) < deadline)
                .map(|(_, next)| next)
        };
        let mut nodes = vec![start];
        for first in linked(start) {
            let onward = |&(from, node): &(Strand, Strand)| {
                Some((node, linked(node).find(|&next| next != from)?))
            };
            let way = std::iter::successors(Some((start, first)), onward).map(|(_, node)| node);
            if nodes.last() != Some(&first) {
                nodes.extend(way.take_while(|&node| node != start));
            }
        }
        nodes
    }

    /// The literals that `premises` rest on, as far back as `is_wanted`, in the order of the trail.
    fn ancestors(&self, mut premises: Vec<Lit>, is_wanted: impl Fn(Lit) -> bool) -> Vec<Lit> {
        let mut positions = BTreeSet::new();
        while let Some(lit) = premises.pop() {
            if self.cause(lit) != Cause::Given
                && is_wanted(lit)
                && positions.insert(self.position(lit))
            {
                self.premises(self.cause(lit), Some(lit), &mut premises);
            }
        }
        positions.into_iter().map(|position| self.trail[position]).collect()
    }

    /// What led from the supposition at `start` to the broken rule.
    fn consequences(&self, Contradiction(cause): Contradiction, start: usize) -> Vec<Lit> {
        let mut premises = Vec::new();
        self.premises(cause, None, &mut premises);
        self.ancestors(premises, |lit| self.position(lit) > start)
    }

    /// How many rules it takes to get there, that one included.
    pub(crate) fn chain_len(&self, broken: Contradiction, start: usize) -> usize {
        let mut causes = vec![broken.0];
        for lit in self.consequences(broken, start) {
            if !self.is_obvious(lit)
                && !causes.iter().any(|&cause| self.is_same(cause, self.cause(lit)))
            {
                causes.push(self.cause(lit));
            }
        }
        // Inside and outside, or the order, may have been followed a long way in one step.
        causes.len() + causes.iter().filter(|&&it| self.technique(it) > Technique::Closure).count()
    }

    /// The same chain, step by step. The last step is the broken rule.
    pub(crate) fn chain(&self, broken: Contradiction, start: usize) -> Vec<Inference> {
        let mut lits = self.consequences(broken, start);
        while lits
            .pop_if(|&mut lit| self.is_same(self.cause(lit), broken.0) || self.is_obvious(lit))
            .is_some()
        {}
        let mut chain = self.inferences(&lits);
        chain.push(self.inference(
            broken.0,
            Vec::new(),
            lits.last().map_or(start, |&lit| self.position(lit)),
        ));
        chain
    }

    /// The step to `conclusions`, which are marks with one cause, and what lies behind it.
    pub(crate) fn argument(
        &self,
        conclusions: &[Lit],
        is_noted: impl Fn(Lit) -> bool,
    ) -> (Inference, Background) {
        let (cause, first) = (self.cause(conclusions[0]), self.position(conclusions[0]));
        let since = self.trail[..first]
            .iter()
            .rposition(|&lit| !self.is_same(self.cause(lit), cause))
            .unwrap_or(0);
        let mut premises = Vec::new();
        conclusions
            .iter()
            .for_each(|&lit| self.premises(self.cause(lit), Some(lit), &mut premises));
        let mut step = self.inference(cause, conclusions.to_vec(), since);
        let mut background = self.background(premises, since, is_noted);
        // A rule that only defines a variable is no reason, but what decided that variable is.
        let only_defines =
            self.origin(cause).and_then(|it| it.rule).is_some_and(|it| it.focus == Focus::Silent);
        if let Some(reason) = background.inferences.pop_if(|_| only_defines) {
            (step.cause, step.premises) = (reason.cause, reason.premises);
        }
        (step, background)
    }

    /// What `premises` rest on that left no mark, as far back as what `is_noted`. What comes after
    /// the place `since` on the trail is told with the step itself.
    pub(crate) fn background(
        &self,
        premises: Vec<Lit>,
        since: usize,
        is_noted: impl Fn(Lit) -> bool,
    ) -> Background {
        let mut lits = self.ancestors(premises, |lit| !self.is_written(lit) && !is_noted(lit));
        lits.retain(|&lit| !self.is_obvious(lit) && !self.is_clue_itself(lit));
        let earlier = lits.partition_point(|&lit| self.position(lit) <= since);
        Background { inferences: self.inferences(&lits[..earlier]), lits }
    }

    /// Whether it says only what its rule's node shows anyway: that the line passes through a pearl.
    pub(crate) fn is_clue_itself(&self, lit: Lit) -> bool {
        let cause = self.cause(lit);
        let is_own = |origin: &Origin| {
            let is_end = || self.model.is_snake() && lit.var() == self.model.end(origin.at).var();
            lit == self.model.visited(origin.at) || is_end() || self.is_internal(lit)
        };
        let mut premises = Vec::new();
        self.technique(cause) == Technique::Rule && self.origin(cause).is_some_and(is_own) && {
            self.premises(cause, Some(lit), &mut premises);
            premises.iter().all(|&premise| premise == Lit::TRUE)
        }
    }

    /// The literals of a constraint, the most that may hold if it is a count, and whether no two
    /// neighbours among them may.
    pub(crate) fn counted(&self, cause: Cause) -> (&[Lit], Option<usize>, bool) {
        let Cause::Constraint(index) = cause else { return (&[], None, false) };
        match self.constraints.get(index) {
            (Demand::Count { most, is_spaced, .. }, lits) => (lits, Some(most as usize), is_spaced),
            (_, lits) => (lits, None, false),
        }
    }

    /// The hardest technique in the [argument](Self::argument) for `conclusions`.
    pub(crate) fn hardest_behind(&self, conclusions: &[Lit]) -> Technique {
        let own = self.technique(self.cause(conclusions[0]));
        if own > Technique::Pattern {
            return own;
        }
        self.unwritten_behind(conclusions)
            .into_iter()
            .map(|lit| self.technique(self.cause(lit)))
            .filter(|&technique| technique > Technique::Pattern)
            .fold(own, Technique::max)
    }

    /// Whether a solver would write it down.
    pub(crate) fn is_written(&self, lit: Lit) -> bool {
        // That a snake's cell follows from an edge is obvious, but its solver sees no edges.
        let follows_from_an_edge = || {
            let is_table = |index| matches!(self.constraints.get(index).0, Demand::Table(_));
            self.model.hides_edges()
                && matches!(self.cause(lit), Cause::Constraint(index) if is_table(index))
        };
        self.mark(lit).is_some() && (!self.is_obvious(lit) || follows_from_an_edge())
    }

    /// What has been concluded from this place on the trail on, and a solver would write down.
    pub(super) fn written_since(&self, position: usize) -> impl Iterator<Item = Lit> {
        self.trail[position..].iter().copied().filter(|&lit| self.is_written(lit))
    }

    /// Whether the other marks show it: a cross at a node that has both its lines or is shaded, or
    /// a dot on a cell with a line.
    pub(crate) fn is_plain_to_see(&self, lit: Lit) -> bool {
        let Some(Mark { node, side, is_present: false }) = self.mark(lit) else { return false };
        let model = &self.model;
        let lines = |strand| model.strands.edges(strand).into_iter().filter(|&it| self.is_true(it));
        let is_shut = |node, side| {
            lines(model.strands.on_side(node, side)).count() == 2
                || self.is_true(model.shaded(node))
        };
        match side.and_then(|side| Some((side, node.neighbour(side)?))) {
            Some((side, other)) => is_shut(node, side) || is_shut(other, side),
            None => !model.hides_edges() && lines(model.strands.first_at(node)).count() > 0,
        }
    }

    /// Whether it only serves the model, so that no sentence can name it.
    pub(crate) fn is_internal(&self, lit: Lit) -> bool {
        let strands = &self.model.strands;
        match strands.owner(lit).filter(|_| !self.is_off_the_board(lit)) {
            Some((strand, Role::Visited | Role::Extra)) => strands.is_crossed(strand),
            Some((strand, role)) => strands.is_bridge(strand, role),
            None => lit.var() >= strands.vars() && self.model.step_of(lit).is_none(),
        }
    }

    fn unwritten_behind(&self, conclusions: &[Lit]) -> Vec<Lit> {
        self.ancestors(conclusions.to_vec(), |lit| {
            conclusions.contains(&lit) || !self.is_written(lit)
        })
    }

    fn inferences(&self, lits: &[Lit]) -> Vec<Inference> {
        let told: Vec<_> = lits.iter().copied().filter(|&lit| !self.is_obvious(lit)).collect();
        let runs = told.chunk_by(|&a, &b| self.is_same(self.cause(a), self.cause(b)));
        runs.map(|run| self.inference(self.cause(run[0]), run.to_vec(), self.position(run[0]) - 1))
            .collect()
    }

    /// What the same rule has concluded after `since` is a part of this step, and no premise.
    fn inference(&self, cause: Cause, mut conclusions: Vec<Lit>, since: usize) -> Inference {
        let mut pending = Vec::new();
        if conclusions.is_empty() {
            self.premises(cause, None, &mut pending);
        }
        conclusions.iter().for_each(|&lit| self.premises(self.cause(lit), Some(lit), &mut pending));
        let (mut seen, mut premises) = (BTreeSet::new(), Vec::new());
        while let Some(lit) = pending.pop() {
            let own = self.cause(lit);
            let is_part =
                self.is_same(own, cause) && (self.position(lit) > since || self.is_internal(lit));
            let only_defines =
                self.model.hides_edges() && self.is_obvious(lit) && !self.is_written(lit);
            match seen.insert(lit) {
                true if is_part || only_defines => self.premises(own, Some(lit), &mut pending),
                true => premises.push(lit),
                false => {}
            }
        }
        if self.technique(cause) == Technique::InsideOutside {
            // Of a walk from square to square, only where it ends is worth telling.
            conclusions.retain(|&lit| !seen.contains(&lit) || self.mark(lit).is_some());
        }
        premises.sort_unstable();
        Inference { cause, premises, conclusions }
    }
}
