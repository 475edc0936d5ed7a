//! Carries a layer over the nodes, a step at a time.
//!
//! A step first finds the arcs from each old key to new ones. Then each new group gathers the
//! states along its arcs, and finds equal pairings by their numbers.

use std::mem::{swap, take};

use num_bigint::BigUint;

use super::Plan;
use super::forecast::Outlook;
use super::key::Interner;
use super::layer::Layer;
use super::moves::{Choice, Moves, Situation};
use super::numbers::{add, to_number};
use super::pairings::{DEAD, Pairing, Pairings, SpliceId};
use super::schedule::Schedule;
use super::step::{Step, Walk};
use crate::base::budget::{Budget, Pulse, Stopped};
use crate::base::counts::{Arithmetic, Counts};
use crate::engines::search::Work;
use crate::model::Line;

const WORK_PER_STEP: Work = 1000;
const WORK_PER_PARTIAL_MOVE: Work = 40;
const WORK_PER_ARC: Work = 30;
const WORK_PER_STATE: Work = 3;
/// How much work passes between two looks at the budget.
const REPORT_EVERY: Work = 50_000;

/// Is told of the work done since it was last called, as counted and as forecast. It can stop it.
pub(crate) type Poll<'a> = &'a mut dyn FnMut(Work, f64) -> Result<(), Stopped>;

/// One move from one group.
#[derive(Clone, Copy)]
pub(super) struct Arc {
    pub source: u32,
    pub splice: SpliceId,
    pub choice: Choice,
    next: u32,
}

/// The arcs of one step, as a list for each group that they lead to.
#[derive(Clone, Default)]
pub(super) struct Arcs {
    arcs: Vec<Arc>,
    /// For each group, its first arc, and how many states its arcs bring.
    heads: Vec<(u32, u32)>,
}

impl Arcs {
    pub(super) fn leading_to(&self, group: usize) -> impl Iterator<Item = &Arc> {
        let arc = |index: u32| self.arcs.get(index as usize);
        std::iter::successors(arc(self.heads[group].0), move |previous| arc(previous.next))
    }

    pub(super) fn bytes(&self) -> usize {
        size_of::<Arc>() * self.arcs.capacity() + 8 * self.heads.capacity()
    }
}

pub(super) struct Sweep<'a> {
    plan: &'a Plan,
    arithmetic: Arithmetic,
    pub outlook: Outlook<'a>,
    pub schedule: Schedule,
    pub walk: Walk<'a>,
    /// How many steps have been taken.
    pub done: usize,
    pub layer: Layer,
    /// The layer before the last step, and the arcs from it.
    pub previous: Layer,
    pub arcs: Arcs,
    pub pairings: Pairings,
    keys: Interner<u64>,
    moves: Moves,
    /// For each pairing, the serial number of the last state that had it.
    latest: Vec<u64>,
    serial: u64,
}

/// Adds up work and memory, and reports them now and then.
struct Watch<'a> {
    budget: &'a Budget<'a>,
    poll: Poll<'a>,
    work: Work,
    /// The share of a step that has not been reported.
    share: f64,
}

impl Watch<'_> {
    #[inline(always)]
    fn spend(&mut self, work: Work, bytes: impl FnOnce() -> usize) -> Result<(), Stopped> {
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
            arcs: Arcs::default(),
            pairings: Pairings::new(plan.network.line),
            keys: Interner::default(),
            moves: Moves::default(),
            latest: Vec::new(),
            serial: 1,
        })
    }

    pub(super) fn is_finished(&self) -> bool {
        self.done == self.plan.order.nodes.len()
    }

    /// Visits the next node. `poll` is also told the shares of the step as they are done.
    pub(super) fn advance(&mut self, budget: &Budget, poll: Poll) -> Result<(), Stopped> {
        let step = self.walk.visit(self.plan.order.nodes[self.done]);
        let watch = &mut Watch { budget, poll, work: WORK_PER_STEP, share: 0.0 };
        swap(&mut self.layer, &mut self.previous);
        // Literal sizes let the compiler unroll the loops over words in the usual cases.
        match self.schedule.words {
            1 => self.find_arcs(1, &step, watch),
            2 => self.find_arcs(2, &step, watch),
            words => self.find_arcs(words, &step, watch),
        }?;

        let terms = self.arcs.heads.iter().map(|head| head.1).max().unwrap_or(0);
        let counts = &self.previous.counts;
        if self.arithmetic.modulus.is_none() && !counts.has_room_for(terms.into()) {
            budget.allow_so_far((self.bytes() + 8 * counts.words.len() / counts.limbs) as u64)?;
            self.previous.counts.add_limb()?;
        }
        let is_weighed = self.arithmetic.by_length && step.site.cell().is_dark();
        match (self.arithmetic.modulus, self.previous.counts.stride()) {
            (Some(modulus), stride) => self.gather(stride, is_weighed, watch, |sum, term| {
                sum.iter_mut().zip(term).for_each(|(sum, &term)| *sum = modulus.add(*sum, term));
            }),
            (None, 1) if !is_weighed => self.gather(1, false, watch, add),
            (None, 2) if !is_weighed => self.gather(2, false, watch, add),
            (None, stride) => self.gather(stride, is_weighed, watch, add),
        }?;
        self.done += 1;
        watch.report(self.bytes())
    }

    #[inline(always)]
    fn find_arcs(&mut self, words: usize, step: &Step, watch: &mut Watch) -> Result<(), Stopped> {
        let layers = self.layer.bytes() + self.previous.bytes() + self.pairings.bytes;
        let Self { schedule, previous, arcs, pairings, keys, moves, .. } = self;
        let fields = schedule.line;
        let situation = Situation {
            step,
            line: self.plan.network.line,
            fields,
            readings: schedule.readings(self.done),
            counts_dark_tips: self.arithmetic.by_length,
        };
        moves.begin(&situation, schedule);
        keys.clear();
        arcs.arcs.clear();
        arcs.heads.clear();
        let mut buffer = vec![0; 2 * words];
        let (mask, key) = buffer.split_at_mut(words);
        mask.copy_from_slice(&moves.mask);
        for (source, old) in previous.keys.chunks_exact(words).enumerate() {
            (0..words).for_each(|word| key[word] = old[word] & mask[word]);
            let mut tick = |bytes| watch.spend(WORK_PER_PARTIAL_MOVE, || layers + bytes);
            let open = moves.from(&key[..words], &situation, &mut tick)?;
            let work = WORK_PER_ARC * (open.len() as Work + 1);
            for index in open {
                let result = &moves.results[index * words..][..words];
                (0..words).for_each(|word| key[word] = old[word] & !mask[word] | result[word]);
                let mut splice = SpliceId::NONE;
                if let Some(ports) = moves.moves[index].ports {
                    let ends = fields.ends.get(key);
                    splice = pairings.splice(ports, fields.ends.get(old), ends);
                    fields.whole.set(key, (ends == 0).into());
                }
                let target = keys.intern(&key[..words]);
                if target == arcs.heads.len() {
                    arcs.heads.push((u32::MAX, 0));
                }
                let (first, terms) = &mut arcs.heads[target];
                let choice = moves.moves[index].choice;
                arcs.arcs.push(Arc { source: source as u32, splice, choice, next: *first });
                *first = index_of(arcs.arcs.len())? - 1;
                *terms = index_of(*terms as usize + previous.states(source).len())?;
            }
            watch.spend(work, || layers + 2 * arcs.bytes() + keys.bytes() + moves.bytes())?;
        }
        Ok(())
    }

    /// Fills the new layer from counts of `stride` words. If the node `is_weighed`, visiting it
    /// raises the exponent.
    #[inline(always)]
    fn gather(
        &mut self,
        stride: usize,
        is_weighed: bool,
        watch: &mut Watch,
        add: impl Fn(&mut [u64], &[u64]),
    ) -> Result<(), Stopped> {
        let (limbs, words) = (self.previous.counts.limbs, self.schedule.words);
        let raise = if is_weighed { limbs } else { 0 };
        let new_stride = stride + raise;
        let layer = &mut self.layer;
        layer.keys.clear();
        layer.starts.clear();
        layer.starts.push(0);
        layer.pairings.clear();
        layer.counts.words.clear();
        (layer.counts.limbs, layer.counts.coefficients) = (limbs, new_stride / limbs);

        let share = 1.0 / self.keys.len() as f64;
        let (mut len, mut buffer) = (0, Vec::new());
        for target in 0..self.keys.len() {
            let (start, terms) = (len, self.arcs.heads[target].1 as usize);
            self.make_room(start + terms, new_stride, watch.budget)?;
            let Self { layer, previous, pairings, latest, serial, .. } = self;
            for arc in self.arcs.leading_to(target) {
                let states = previous.states(arc.source as usize);
                let counts = previous.counts.words[states.start * stride..].chunks_exact(stride);
                let mapped = pairings.map(arc.splice, &previous.pairings[states], &mut buffer);
                if latest.len() < pairings.most {
                    latest.resize(pairings.most, 0);
                }
                let shift = if arc.choice.is_visited { raise } else { 0 };
                for (&pairing, count) in mapped.iter().zip(counts).filter(|(p, _)| **p != DEAD) {
                    let latest = &mut latest[pairing as usize];
                    if *latest < *serial + start as u64 {
                        (*latest, layer.pairings[len]) = (*serial + len as u64, pairing);
                        len += 1;
                    }
                    let at = (*latest - *serial) as usize * new_stride + shift;
                    add(&mut layer.counts.words[at..][..stride], count);
                }
            }
            if len > start {
                self.arcs.heads[layer.groups()] = self.arcs.heads[target];
                layer.keys.extend(self.keys.rows[target * words..][..words].iter().copied());
                layer.starts.push(index_of(len)?);
            }
            watch.share += share;
            watch.spend(terms as Work * (WORK_PER_STATE + stride as Work), || self.bytes())?;
        }
        self.layer.pairings.truncate(len);
        self.layer.counts.words.truncate(len * new_stride);
        self.serial += len as u64;
        Ok(())
    }

    /// Makes the new layer hold at least `states`, with zeros for the counts that are new.
    #[inline(always)]
    fn make_room(&mut self, states: usize, stride: usize, budget: &Budget) -> Result<(), Stopped> {
        if states <= self.layer.pairings.len() {
            return Ok(());
        }
        let states = states + 1024 / stride;
        let words = states.checked_mul(stride).ok_or(Stopped::OutOfMemory)?;
        if states > self.layer.pairings.capacity() || words > self.layer.counts.words.capacity() {
            let room = states.max(self.previous.pairings.len()) + states / 8;
            let held = size_of::<Pairing>() * self.layer.pairings.capacity()
                + 8 * self.layer.counts.words.capacity();
            let bytes = room as u64 * (size_of::<Pairing>() + 8 * stride) as u64;
            budget.allow_so_far((self.bytes() - held) as u64 + bytes)?;
            let Layer { pairings, counts, .. } = &mut self.layer;
            let granted = pairings.try_reserve_exact(room - pairings.len()).and_then(|()| {
                counts.words.try_reserve_exact(room.saturating_mul(stride) - counts.words.len())
            });
            granted.map_err(|_| Stopped::OutOfMemory)?;
        }
        self.layer.pairings.resize(states, 0);
        self.layer.counts.words.resize(words, 0);
        Ok(())
    }

    pub(super) fn bytes(&self) -> usize {
        let layers = self.layer.bytes() + self.previous.bytes() + self.arcs.bytes();
        layers
            + self.keys.bytes()
            + self.moves.bytes()
            + self.pairings.bytes
            + 8 * self.latest.len()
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
                    Line::Loop => 2 * dark,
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

fn index_of(len: usize) -> Result<u32, Stopped> {
    u32::try_from(len).map_err(|_| Stopped::OutOfMemory)
}
