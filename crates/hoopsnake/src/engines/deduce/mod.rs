//! The deducer reasons about a model as a person would: by the easiest technique that helps, and
//! never by guessing. Hints, grades and the generator are built on it. It knows no genre.
//!
//! It is unit propagation with a memory. Each literal that it concludes goes on a *trail*, with its
//! [`Cause`]. Unlike the search, it learns no clauses, and it takes its techniques in a fixed order,
//! going back to the easiest as soon as a harder one has concluded anything.
//!
//! ```text
//!       ┌───────────────────────── a conclusion ──────────────────────┐
//!       ▼         │           │               │              │        │
//!     rules ─▶ patterns ─▶ closure ─▶ inside and outside ─▶ order ─▶ cuts ─▶ stuck
//! ```
//!
//! [`constraints`] applies the rules, [`closure`] and [`cuts`] keep the line in one piece, and
//! [`what_if`] tries the opposite of a mark once all those are stuck. [`reasons`] follows the causes
//! backward, to say afterwards what led to what. For hints, [`ready`] offers a choice of easy steps.

mod closure;
mod constraints;
mod cuts;
mod ready;
mod reasons;
#[cfg(test)]
mod tests;
mod what_if;

use self::closure::{Closure, ClosureMarker};
use self::constraints::{Constraints, Queue, TIERS, Tier};
pub(crate) use self::ready::{Ready, Whereabouts, whereabouts};
pub(crate) use self::reasons::{Background, Inference};
pub(crate) use self::what_if::{LONG_CHAIN, Reach, SHORT_CHAIN, WhatIfQueue};
use crate::base::budget::{Budget, Stopped};
use crate::base::grid::{Grid, Mark, Marks, Side};
use crate::model::{Lit, Model, Role, Strand, Strands, Technique};

/// A model with more variables than this takes long enough to load that the budget is asked meanwhile.
const MANY_VARIABLES: usize = 1 << 16;

/// Why deductions from true marks cannot fail.
pub(crate) const SOUND: &str = "what is true breaks no rule";

type Deduction = fn(&mut Deducer) -> Result<(), Contradiction>;

/// The graded table of deductions, the easiest first. What-ifs and search come after all of them.
///
/// The first draws all its conclusions. Each other stops at its first, in case that helps an easier one.
const DEDUCTIONS: [(Technique, Deduction); 6] = [
    (Technique::Rule, |deducer| deducer.apply_constraints(Tier::Rules)),
    (Technique::Pattern, |deducer| deducer.apply_constraints(Tier::Patterns)),
    (Technique::Closure, Deducer::keep_open),
    (Technique::InsideOutside, |deducer| deducer.apply_constraints(Tier::InsideOutside)),
    (Technique::Order, |deducer| deducer.apply_constraints(Tier::Order)),
    (Technique::Cut, Deducer::cut),
];

/// Why a literal holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    /// It is a solver's mark, a supposition, or has been shown by a what-if or a search.
    Given,
    Constraint(u32),
    /// The edge would close the piece at this strand too soon.
    Closes(Strand),
    /// The piece at this strand is closed, or has both ends of the path.
    Whole(Strand),
    /// The strand cannot be reached from this one, which is on the line.
    CutOff(Strand),
    /// The edge is the only way between two parts of the board.
    Bridge,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Contradiction(pub Cause);

/// A literal's value, as the two bits that a table's pattern has for it.
const OPEN: u8 = 0;
const TRUE: u8 = 1;
const FALSE: u8 = 2;

pub(crate) struct Deducer {
    pub model: Model,
    values: Vec<u8>,
    /// The true literals, and for each variable its place among them and its cause.
    pub trail: Vec<Lit>,
    entries: Vec<(u32, Cause)>,
    /// How many of the first are only about what lies off the board.
    off_the_board: usize,
    constraints: Constraints,
    closure: Closure,
    /// Rules stop being applied once the trail is this long.
    horizon: usize,
}

/// A state to go back to.
#[derive(Clone, Copy)]
pub(crate) struct Marker {
    trail: usize,
    queues: [Queue; TIERS],
    closure: ClosureMarker,
}

fn bytes_for(model: &Model) -> u64 {
    const PER_VARIABLE: usize = 140;
    const PER_CONSTRAINT: usize = 60;
    const PER_LITERAL: usize = 16;
    const PER_ORIGIN: usize = 90;
    let (constraints, lits) = model.extent();
    let of_rules =
        PER_CONSTRAINT * constraints + PER_LITERAL * lits + PER_ORIGIN * model.origins.len();
    (PER_VARIABLE * model.vars + of_rules) as u64
}

impl Deducer {
    /// `model` should have its lemmas, since the deducer cannot learn them.
    pub(crate) fn new(mut model: Model, budget: &Budget) -> Result<Self, Stopped> {
        // Polling counts as work for those who ration it, so a small board is spared it.
        let allow = |model: &Model| {
            budget.allow(bytes_for(model))?;
            if model.vars > MANY_VARIABLES { budget.poll() } else { Ok(()) }
        };
        allow(&model)?;
        model.spell_out_the_line();
        allow(&model)?;
        let off: Vec<_> = model.off_the_board().collect();
        let mut deducer = Self {
            values: vec![OPEN; 2 * model.vars],
            trail: Vec::with_capacity(model.vars),
            entries: vec![(0, Cause::Given); model.vars],
            off_the_board: off.len(),
            constraints: Constraints::new(&model),
            closure: Closure::new(&model),
            horizon: usize::MAX,
            model,
        };
        off.into_iter().for_each(|lit| deducer.assign(!lit, Cause::Given));
        Ok(deducer)
    }

    /// About the most memory that it takes, with its model and its queue of what-ifs.
    pub(crate) fn bytes(&self) -> u64 {
        bytes_for(&self.model)
    }

    pub(crate) fn is_true(&self, lit: Lit) -> bool {
        self.values[lit.index()] == TRUE
    }

    pub(crate) fn is_open(&self, lit: Lit) -> bool {
        self.values[lit.index()] == OPEN
    }

    pub(crate) fn cause(&self, lit: Lit) -> Cause {
        self.entries[lit.var()].1
    }

    /// Where on the trail an assigned literal's variable is.
    pub(crate) fn position(&self, lit: Lit) -> usize {
        self.entries[lit.var()].0 as usize
    }

    pub(crate) fn is_off_the_board(&self, lit: Lit) -> bool {
        !self.is_open(lit) && self.position(lit) < self.off_the_board
    }

    /// Takes `lit` as true, unless it is known already.
    pub(crate) fn grant(&mut self, lit: Lit) {
        if self.is_open(lit) {
            self.assign(lit, Cause::Given);
        }
    }

    #[inline(always)]
    fn assign(&mut self, lit: Lit, cause: Cause) {
        (self.values[lit.index()], self.values[(!lit).index()]) = (TRUE, FALSE);
        self.entries[lit.var()] = (self.trail.len() as u32, cause);
        self.trail.push(lit);
    }

    /// Applies the easiest deduction that helps, up to the `hardest`, and says if there was one.
    pub(crate) fn infer(&mut self, hardest: Technique) -> Result<bool, Contradiction> {
        let known = self.trail.len();
        for (_, deduction) in DEDUCTIONS.iter().take_while(|(technique, _)| *technique <= hardest) {
            deduction(self)?;
            if self.trail.len() > known {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Infers all that it can.
    pub(crate) fn settle(&mut self, hardest: Technique) -> Result<(), Contradiction> {
        while self.trail.len() < self.horizon && self.infer(hardest)? {}
        Ok(())
    }

    pub(crate) fn marker(&self) -> Marker {
        Marker {
            trail: self.trail.len(),
            queues: self.constraints.queues,
            closure: self.closure.marker(),
        }
    }

    pub(crate) fn go_back(&mut self, marker: Marker) {
        self.unassign_from(marker.trail);
        self.constraints.go_back(marker.queues);
        self.closure.go_back(marker.closure);
    }

    fn unassign_from(&mut self, position: usize) {
        for lit in self.trail.drain(position..) {
            (self.values[lit.index()], self.values[(!lit).index()]) = (OPEN, OPEN);
        }
    }

    /// The mark by which a solver writes down `lit`, if there is one. A snake is only shaded.
    pub(crate) fn mark(&self, lit: Lit) -> Option<Mark> {
        let (strand, role) =
            self.model.strands.owner(lit).filter(|_| !self.is_off_the_board(lit))?;
        let node = self.model.strands.node(strand);
        let (side, is_present) = match role {
            _ if self.model.strands.is_bridge(strand, role) => return None,
            Role::Right if !self.model.hides_edges() => (Some(Side::Right), lit.is_positive()),
            Role::Down if !self.model.hides_edges() => (Some(Side::Down), lit.is_positive()),
            Role::Visited | Role::Extra => {
                let shaded = self
                    .model
                    .shading
                    .as_ref()?
                    .get(node)
                    .copied()
                    .filter(|shaded| shaded.var() == lit.var())?;
                (None, shaded == lit)
            }
            _ => return None,
        };
        Some(Mark { node, side, is_present })
    }

    /// The literals that say where the line of `solution` runs and ends.
    pub(crate) fn line_of(&self, solution: &Marks) -> Vec<Lit> {
        let (model, size) = (&self.model, solution.size());
        let edge = |(node, side, _)| model.edge(node, side).is(solution.has_line(node, side));
        let mut lits = Vec::from_iter(size.edges().map(edge));
        for node in size.cells() {
            let ways = solution.ways(node);
            for strand in model.strands.at(node) {
                let is_own = |&side: &Side| model.strands.on_side(node, side) == strand;
                let sides = Side::ALL.into_iter().filter(|&side| ways >> side as u32 & 1 == 1);
                let degree = sides.filter(is_own).count();
                lits.push(Strands::lit(strand, Role::Visited).is(degree > 0));
                let is_end = degree == 1 && !model.line.is_closed();
                lits.extend(is_end.then(|| Strands::lit(strand, Role::Extra)));
            }
        }
        let outside =
            model.shading.iter().filter(|_| model.shades_the_outside).flat_map(Grid::iter);
        lits.extend(outside.map(|(cell, lit)| lit.is(solution.is_outside(cell))));
        lits
    }
}
