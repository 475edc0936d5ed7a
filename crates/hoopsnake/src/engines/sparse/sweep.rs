//! Carries a layer of states over the nodes, one node in each step.
//!
//! The moves that are open to a state depend only on its key, and not on its pairing. So a step
//! has two phases, and only the first, which has far fewer items, hashes anything:
//!
//! 1. For each old group and each of its moves, it works out the new key, and notes a transition.
//! 2. Each new group [gathers](super::gather) the states that its transitions bring.
//!
//! In this picture `|` is an end and `.` is none. One move keeps four ends, and another begins a
//! piece of line between two. Both lead to one key, where equal pairings have their counts added.
//!
//! ```text
//!   old groups                                             new group
//!   key ||||   pairing ()()   count 5  ── same ends ──┬──>  key ||||   pairing ()()   count 5
//!              pairing (())   count 2                 │                pairing (())   count 2 + 3
//!   key |..|   pairing ()     count 3  ── new piece ──┘
//! ```

use std::mem::{swap, take};

use num_bigint::BigUint;

use super::Plan;
use super::forecast::Outlook;
use super::key::Interner;
use super::layer::Layer;
use super::moves::{Moves, Situation};
use super::numbers::to_number;
use super::pairings::{Pairings, SpliceId};
use super::schedule::Schedule;
use super::step::{Step, Walk};
use super::transitions::Transitions;
use crate::base::budget::{Budget, Pulse, Stopped, Work};
use crate::base::counts::{Arithmetic, Counts};
use crate::model::Line;

const WORK_PER_STEP: Work = 1000;
const WORK_PER_PARTIAL_MOVE: Work = 40;
/// A transition costs more once the keys that it is looked up among have outgrown the cache.
const WORK_PER_TRANSITION: [Work; 2] = [40, 120];
const CACHED_KEYS: usize = 1 << 14;
/// How much work passes between two looks at the budget.
const REPORT_EVERY: Work = 50_000;

/// Hears now and then how much has been done since it was last called, both as counted [`Work`] and
/// as forecast cost. It stops the sweep by returning an error.
pub(crate) type Poll<'a> = &'a mut dyn FnMut(Work, f64) -> Result<(), Stopped>;

/// A sparse sweep under way.
pub(super) struct Sweep<'a> {
    plan: &'a Plan,
    pub arithmetic: Arithmetic,
    pub outlook: Outlook<'a>,
    pub schedule: Schedule,
    pub walk: Walk<'a>,
    /// How many steps have been taken.
    pub done: usize,
    pub layer: Layer,
    /// The layer before the last step, and the transitions from it.
    pub previous: Layer,
    pub transitions: Transitions,
    pub pairings: Pairings,
    /// The keys that the present step has reached, each numbered as a target of transitions.
    pub targets: Interner<u64>,
    moves: Moves,
    /// For each pairing, the serial number of the last state that had it. See [`super::gather`].
    pub stamps: Vec<u64>,
    /// The serial number of the first state of the layer that is gathered next.
    pub serial: u64,
}

/// Adds up work and memory, and reports them now and then.
pub(super) struct Reporter<'a> {
    pub budget: &'a Budget<'a>,
    poll: Poll<'a>,
    work: Work,
    /// The share of a step that has not been reported.
    pub share: f64,
}

impl Reporter<'_> {
    /// Adds `work`. Only if a report is due does it ask how many `bytes` are in use.
    #[inline(always)]
    pub(super) fn spend(
        &mut self,
        work: Work,
        bytes: impl FnOnce() -> usize,
    ) -> Result<(), Stopped> {
        self.work += work;
        if self.work < REPORT_EVERY { Ok(()) } else { self.report(bytes()) }
    }

    fn report(&mut self, bytes: usize) -> Result<(), Stopped> {
        self.budget.allow_so_far(bytes as u64)?;
        (self.poll)(take(&mut self.work), take(&mut self.share))
    }
}

impl<'a> Sweep<'a> {
    pub(super) fn new(plan: &'a Plan, budget: &Budget) -> Result<Self, Stopped> {
        let schedule = Schedule::new(
            &plan.network,
            &plan.order.nodes,
            plan.order.width,
            &mut Pulse::of(budget),
        )?;
        Ok(Self {
            plan,
            arithmetic: plan.arithmetic,
            outlook: Outlook::new(&plan.network),
            walk: Walk::new(&plan.network),
            done: 0,
            layer: Layer::start(schedule.words),
            schedule,
            previous: Layer::default(),
            transitions: Transitions::default(),
            pairings: Pairings::new(plan.network.line),
            targets: Interner::default(),
            moves: Moves::default(),
            stamps: Vec::new(),
            serial: 1,
        })
    }

    pub(super) fn is_finished(&self) -> bool {
        self.done == self.plan.order.nodes.len()
    }

    /// Visits the next node. In place of a cost, `poll` is told what share of the step is done.
    pub(super) fn advance(&mut self, budget: &Budget, poll: Poll) -> Result<(), Stopped> {
        let step = self.walk.visit(self.plan.order.nodes[self.done]);
        let reporter = &mut Reporter { budget, poll, work: WORK_PER_STEP, share: 0.0 };
        swap(&mut self.layer, &mut self.previous);
        // Literal sizes let the compiler unroll the loops over words in the usual cases.
        match self.schedule.words {
            1 => self.find_transitions(1, &step, reporter),
            2 => self.find_transitions(2, &step, reporter),
            words => self.find_transitions(words, &step, reporter),
        }?;

        self.gather_counts(&step, reporter)?;
        self.done += 1;
        reporter.report(self.bytes())
    }

    /// The first phase of a step. Keys have `words` words.
    #[inline(always)]
    fn find_transitions(
        &mut self,
        words: usize,
        step: &Step,
        reporter: &mut Reporter,
    ) -> Result<(), Stopped> {
        let layers = self.layer.bytes() + self.previous.bytes() + self.pairings.bytes;
        let Self { schedule, previous, transitions, pairings, targets, moves, .. } = self;
        let fields = schedule.line;
        let situation = Situation {
            step,
            line: self.plan.network.line,
            fields,
            readings: schedule.readings(self.done),
            counts_dark_tips: self.arithmetic.by_length,
        };
        moves.begin(&situation, schedule);
        targets.clear();
        transitions.clear();
        let mut buffer = vec![0; 2 * words];
        let (mask, key) = buffer.split_at_mut(words);
        mask.copy_from_slice(&moves.mask);
        for (source, old) in previous.keys.chunks_exact(words).enumerate() {
            // A move reads and replaces only the bits of the mask.
            (0..words).for_each(|word| key[word] = old[word] & mask[word]);
            let mut tick = |bytes| reporter.spend(WORK_PER_PARTIAL_MOVE, || layers + bytes);
            let open = moves.from(&key[..words], &situation, &mut tick)?;
            let work = WORK_PER_TRANSITION[usize::from(targets.len() > CACHED_KEYS)]
                * (open.len() as Work + 1);
            for index in open {
                let result = &moves.results[index * words..][..words];
                (0..words).for_each(|word| key[word] = old[word] & !mask[word] | result[word]);
                // A move that draws some line also changes the pairings, and may finish the line.
                let mut splice = SpliceId::NONE;
                if let Some(ports) = moves.moves[index].ports {
                    let ends = fields.ends.get(key);
                    splice = pairings.splice(
                        ports,
                        moves.moves[index].is_cut,
                        fields.ends.get(old),
                        ends,
                    );
                    fields.whole.set(key, (ends == 0).into());
                }
                let target = targets.intern(&key[..words]);
                let (choice, states) = (moves.moves[index].choice, previous.states(source).len());
                transitions.add(source, target, splice, choice, states)?;
            }
            reporter.spend(work, || {
                layers + 2 * transitions.bytes() + targets.bytes() + moves.bytes()
            })?;
        }
        Ok(())
    }

    pub(super) fn bytes(&self) -> usize {
        let layers = self.layer.bytes() + self.previous.bytes() + self.transitions.bytes();
        layers
            + self.targets.bytes()
            + self.moves.bytes()
            + self.pairings.bytes
            + size_of_val(&self.stamps[..])
    }

    /// Each group of the layer, with its key.
    pub(super) fn keys(&self) -> impl Iterator<Item = (usize, &[u64])> {
        self.layer.keys.chunks_exact(self.schedule.words).enumerate()
    }

    /// The states in which the line is finished, with their keys.
    pub(super) fn whole_states(&self) -> impl Iterator<Item = (usize, &[u64])> {
        let whole = self.keys().filter(|(_, key)| self.schedule.line.whole.get(key) == 1);
        whole.map(|(group, key)| (self.layer.states(group).start, key))
    }

    /// The result, once the sweep is finished.
    pub(super) fn counts(&self) -> Counts {
        let mut counts = Counts::default();
        let (network, numbers) = (&self.plan.network, &self.layer.counts);
        for (state, key) in self.whole_states() {
            let coefficients = numbers.get(state).chunks(numbers.limbs).map(to_number);
            for (dark, count) in (network.hidden_dark..).zip(coefficients) {
                // The line alternates between the colours, so its ends say which it has more of.
                let length = || match network.line {
                    _ if network.counts_light_nodes => dark,
                    Line::Loop | Line::Loops => 2 * dark,
                    Line::Path => 2 * dark + 1 - self.schedule.line.dark_tips.get(key) as usize,
                    Line::Paths => (2 * dark).saturating_add_signed(network.light_surplus()),
                };
                if count != BigUint::ZERO {
                    counts.add(self.arithmetic.by_length.then(length), count);
                }
            }
        }
        counts
    }
}

#[cfg(test)]
mod tests {
    use super::super::Network;
    use super::*;
    use crate::base::grid::Cell;

    #[test]
    fn a_layer_between_two_rows_has_each_link_state_once() {
        let cells =
            Vec::from_iter((0..4).flat_map(|row| (0..5).map(move |col| Cell::new(row, col))));
        let (budget, pulse) = (Budget::default(), &mut Pulse::unwatched());
        let network = Network::of_cells(&cells, Line::Loop, |_| Some(false), pulse).unwrap();
        let plan = Plan::by_rows(network, Arithmetic::default(), &budget).unwrap().unwrap();
        let mut sweep = Sweep::new(&plan, &budget).unwrap();
        (0..15).for_each(|_| sweep.advance(&budget, &mut |_, _| Ok(())).unwrap());

        // Five columns have 16 even sets of ends, and 21 link states. One more group, of one
        // state, counts the loops that have closed within these three rows.
        assert_eq!((sweep.layer.groups(), sweep.layer.pairings.len()), (16 + 1, 21 + 1));
        assert_eq!(sweep.counts().total, 108u32.into());
    }
}
