//! All the layers of a sweep. Walking them backward draws solutions, and says how many use an edge.
//!
//! On a long strip the counts have thousands of digits, and keeping them all would take memory that
//! grows with the square of the length. So only one such layer in many keeps its counts, and the
//! walk works out those of the others again, a stretch at a time.

use std::borrow::Cow;

use num_bigint::BigUint;

use super::Plan;
use super::frontier::onward;
use super::layer::Layer;
use super::moves::Choice;
use super::numbers::{Numbers, add, add_product, to_number};
use super::pairings::{DEAD, Pairings};
use super::sweep::{Poll, Sweep};
use super::transitions::Transitions;
use crate::base::bits::members;
use crate::base::budget::{Budget, Progress, Stopped};
use crate::base::choice::choose;
use crate::base::grid::{Cell, Marks, Side};
use crate::model::{Lit, Model};

/// A step: its node, the layer before it, and the arcs from that to the next.
struct Level {
    cell: Cell,
    /// The sides, as bits, on which it decides an edge.
    open: u8,
    layer: Layer,
    arcs: Transitions,
}

/// Which layers keep their counts: those of at most so many limbs, and one in so many of the rest.
#[derive(Clone, Copy)]
pub(crate) struct Keeping {
    pub most_limbs: usize,
    pub one_in: usize,
}

/// The counts that have been worked out again, for the levels up to the one that a walk is at.
#[derive(Default)]
struct Recounted(Vec<Numbers>);

impl Recounted {
    /// The counts of the last of `levels`. Each call must have one level fewer than the one before.
    fn last<'a>(&mut self, levels: &'a [Level], pairings: &mut Pairings) -> Cow<'a, Numbers> {
        let is_kept = |level: &Level| !level.layer.counts.words.is_empty();
        if self.0.is_empty() {
            let start = levels.iter().rposition(is_kept).unwrap_or(0);
            for pair in levels[start..].windows(2) {
                let before = self.0.last().unwrap_or(&pair[0].layer.counts);
                self.0.push(pair[0].recount(before, &pair[1].layer, pairings));
            }
        }
        self.0.pop().map_or(Cow::Borrowed(&levels[levels.len() - 1].layer.counts), Cow::Owned)
    }
}

impl Level {
    /// The counts of the `next` layer, from its own `counts`.
    fn recount(&self, counts: &Numbers, next: &Layer, pairings: &mut Pairings) -> Numbers {
        let limbs = next.counts.limbs;
        let mut words = vec![0; limbs * next.pairings.len()];
        let (mut state_of, mut buffer) = (vec![0; pairings.most], Vec::new());
        let mut term = vec![0; limbs];
        for group in 0..next.groups() {
            next.states(group).for_each(|state| state_of[next.pairings[state] as usize] = state);
            for arc in self.arcs.leading_to(group) {
                let states = self.layer.states(arc.source as usize);
                let mapped =
                    pairings.map(arc.splice, &self.layer.pairings[states.clone()], &mut buffer);
                for (state, &pairing) in states.zip(mapped).filter(|&(_, &new)| new != DEAD) {
                    term[..counts.limbs].copy_from_slice(counts.get(state));
                    add(&mut words[limbs * state_of[pairing as usize]..][..limbs], &term);
                }
            }
        }
        Numbers { words, limbs, coefficients: 1 }
    }
}

pub(crate) struct Diagram {
    levels: Vec<Level>,
    last: Layer,
    /// The last layer's states in which the line is whole. Each is a group of its own.
    accepted: Vec<usize>,
    pairings: Pairings,
    pub total: BigUint,
    pub bytes: u64,
}

impl Diagram {
    /// The plan must count exactly, and not by length.
    pub(crate) fn new(plan: &Plan, budget: &Budget, poll: Poll) -> Result<Self, Stopped> {
        let mut sweep = Sweep::new(plan, budget)?;
        let (mut levels, mut bytes) = (Vec::new(), 0);
        let Keeping { most_limbs, one_in } =
            choose(Keeping { most_limbs: 64, one_in: plan.order.nodes.len().isqrt() });
        let mut most_dropped = 0;
        for &node in &plan.order.nodes {
            let budget = &budget.set_aside(bytes);
            let site = plan.network.site(node);
            let links = onward(site, site.forced | sweep.walk.frontier.visited_sides(node));
            let open = links.map(|link| 1 << link.side as u8).sum::<u8>() & !site.bridge;
            plan.advance(&mut sweep, budget, poll)?;
            budget.allow_so_far(
                (sweep.bytes() + sweep.previous.bytes() + sweep.transitions.bytes()) as u64,
            )?;
            sweep.previous.keys.clear();
            let (mut layer, arcs) = (sweep.previous.clone(), sweep.transitions.clone());
            if layer.counts.limbs > most_limbs && !levels.len().is_multiple_of(one_in) {
                let dropped = one_in * size_of_val(&std::mem::take(&mut layer.counts.words)[..]);
                bytes += dropped.saturating_sub(most_dropped) as u64;
                most_dropped = most_dropped.max(dropped);
            }
            bytes += (size_of::<Level>() + layer.bytes() + arcs.bytes()) as u64;
            levels.push(Level { cell: site.cell(), open, layer, arcs });
        }
        let accepted = sweep.whole_states().map(|(state, _)| state).collect();
        let total = sweep.counts().total;
        bytes += sweep.pairings.bytes as u64;
        Ok(Self { levels, last: sweep.layer, accepted, pairings: sweep.pairings, total, bytes })
    }

    /// The solution of `model` that has this `rank`, which is below the total. `fact` gives what was
    /// known before the sweep.
    pub(crate) fn marks(
        &mut self,
        rank: BigUint,
        model: &Model,
        fact: impl Fn(Lit) -> Option<bool>,
    ) -> Marks {
        let mut is_drawn = vec![false; model.strands.vars()];
        self.solution(rank, |cell, side| {
            let ends = cell.neighbour(side).into_iter().chain([cell]).map(|end| model.visited(end));
            ends.chain([model.edge(cell, side)]).for_each(|lit| is_drawn[lit.var()] = true);
        });
        let marks = model.marks(|lit| fact(lit).or(Some(is_drawn[lit.var()] == lit.is_positive())));
        match model.shades_the_outside {
            true => {
                marks.clone().with_shading(marks.shading_size(), |it| Some(marks.is_outside(it)))
            }
            false => marks,
        }
    }

    /// Shows `draw` the open edges of the solution that has this `rank`.
    fn solution(&mut self, mut rank: BigUint, mut draw: impl FnMut(Cell, Side)) {
        const COVERED: &str = "a count is the sum of those that lead to it";
        let mut holds_rank = |counts: &Numbers, state: usize| {
            let count = to_number(counts.get(state));
            let holds = rank < count;
            if !holds {
                rank -= count;
            }
            holds
        };
        let mut group =
            *self.accepted.iter().find(|&&s| holds_rank(&self.last.counts, s)).expect(COVERED);
        let (mut pairing, mut buffer, mut recounted) = (0, Vec::new(), Recounted::default());
        for (index, Level { cell, open, layer, arcs }) in self.levels.iter().enumerate().rev() {
            let counts = recounted.last(&self.levels[..=index], &mut self.pairings);
            let source = arcs.leading_to(group).find_map(|arc| {
                let states = layer.states(arc.source as usize);
                let mapped =
                    self.pairings.map(arc.splice, &layer.pairings[states.clone()], &mut buffer);
                let mut sources = states.zip(mapped).filter(|&(_, &new)| new == pairing);
                Some((arc, sources.find(|&(state, _)| holds_rank(&counts, state))?.0))
            });
            let (arc, state) = source.expect(COVERED);
            members((arc.choice.sides & open).into())
                .for_each(|side| draw(*cell, Side::ALL[side as usize]));
            (group, pairing) = (arc.source as usize, layer.pairings[state]);
        }
    }

    /// Tells `report` how many solutions have each open edge, and with no side, each site.
    ///
    /// That is, over the arcs that have it, the ways to reach a state times the ways to go on.
    /// No such number exceeds the total, so all have as many limbs.
    pub(crate) fn usage(
        &mut self,
        budget: &Budget,
        mut report: impl FnMut(Cell, Option<Side>, BigUint),
    ) -> Result<(), Stopped> {
        let limbs = self.total.iter_u64_digits().len().max(1);
        let mut ahead = vec![0; limbs * self.last.pairings.len()];
        self.accepted.iter().for_each(|&state| ahead[limbs * state] = 1);
        let (mut later, mut buffer) = (&self.last, Vec::new());
        let mut state_of = vec![0; self.pairings.most];
        let mut recounted = Recounted::default();
        for (index, Level { cell, open, layer, arcs }) in self.levels.iter().enumerate().rev() {
            let counts = recounted.last(&self.levels[..=index], &mut self.pairings);
            budget.report(Progress::default())?;
            budget.allow_so_far(
                self.bytes + 8 * (ahead.len() + limbs * layer.pairings.len()) as u64,
            )?;
            let mut earlier = vec![0; limbs * layer.pairings.len()];
            // For each side, and then for the node.
            let mut uses = vec![0; 5 * limbs];
            let mut through = vec![0; limbs];
            for group in 0..later.groups() {
                later
                    .states(group)
                    .for_each(|state| state_of[later.pairings[state] as usize] = state);
                for arc in arcs.leading_to(group) {
                    let states = layer.states(arc.source as usize);
                    let mapped =
                        self.pairings.map(arc.splice, &layer.pairings[states.clone()], &mut buffer);
                    through.fill(0);
                    for (state, &pairing) in states.zip(mapped).filter(|&(_, &new)| new != DEAD) {
                        let ways = &ahead[limbs * state_of[pairing as usize]..][..limbs];
                        add(&mut earlier[limbs * state..][..limbs], ways);
                        add_product(&mut through, ways, counts.get(state));
                    }
                    let Choice { sides, is_visited, .. } = arc.choice;
                    for used in members((sides | u8::from(is_visited) << 4).into()) {
                        add(&mut uses[limbs * used as usize..][..limbs], &through);
                    }
                }
            }
            let sides = Side::ALL.map(Some).into_iter().chain([None]);
            for (side, count) in sides.zip(uses.chunks(limbs)) {
                if side.is_none_or(|side| open >> side as u8 & 1 == 1) {
                    report(*cell, side, to_number(count));
                }
            }
            (later, ahead) = (layer, earlier);
        }
        Ok(())
    }
}
