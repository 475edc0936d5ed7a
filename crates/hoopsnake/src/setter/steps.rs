//! The way to a solution: at each point, the easiest step that makes a mark, and of those the one
//! nearest to the latest.

use std::collections::BTreeSet;

use crate::base::budget::{Budget, Progress, Stopped};
use crate::base::grid::Marks;
use crate::board::Board;
use crate::engines::deduce::{
    Cause, Deducer, LONG_CHAIN, Reach, Ready, SOUND, WhatIfQueue, Whereabouts, whereabouts,
};
use crate::model::{Lit, Role, Technique};

/// So many equally short what-ifs are compared for the nearest.
const MOST_COMPARED: usize = 32;
/// A what-if of no more steps than this comes before any reasoning about the whole board.
const QUICK_CHAIN: usize = 3;

pub(super) struct Step {
    /// The marks that it makes.
    pub lits: Vec<Lit>,
    pub proof: Proof,
    pub technique: Technique,
    /// About how many marks could have been made as easily.
    pub ways: usize,
}

impl Step {
    /// How many steps a solver must think ahead. It is none where a look is enough.
    pub(super) fn depth(&self) -> usize {
        match self.proof {
            Proof::WhatIf(_, steps) => steps,
            Proof::Search => LONG_CHAIN,
            Proof::Inferred if self.technique > Technique::Closure => 2,
            Proof::Inferred => 0,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Proof {
    /// The marks have been inferred, from one cause.
    Inferred,
    /// The opposite of the mark breaks a rule within so many steps. It has not been granted yet.
    WhatIf(Reach, usize),
    /// There is nothing easier left. The mark has not been granted yet.
    Search,
}

pub(super) struct Steps {
    pub deducer: Deducer,
    /// What is true of every solution and still has to be shown.
    goal: Vec<Lit>,
    ready: Ready,
    /// The short ones, and the long ones.
    what_ifs: [WhatIfs; 2],
    /// How much of the trail has been given as steps.
    told: usize,
    pending: Option<Lit>,
    /// How many edges are undecided, and how much of the trail that takes into account.
    open_edges: (usize, usize),
    /// Where the solver has last drawn.
    pub latest: Option<Whereabouts>,
}

impl Steps {
    /// The steps to the marks of `truth`, which hold in every solution that agrees with what will
    /// be granted. If those are a whole solution, the steps end once its line is drawn.
    pub(super) fn towards(
        board: &Board,
        truth: &Marks,
        is_only_solution: bool,
        budget: &Budget,
    ) -> Result<Self, Stopped> {
        let mut deducer = board.deducer(is_only_solution.then_some(truth), budget)?;
        let is_whole = truth.is_complete();
        let truth =
            if is_whole { deducer.line_of(truth) } else { deducer.model.holding(truth).collect() };
        let what_ifs =
            [Reach::Short, Reach::Long].map(|reach| WhatIfs::new(&deducer, &truth, reach));
        let mut goal = truth;
        goal.retain(|&lit| !is_whole || deducer.mark(lit).is_some_and(|mark| mark.is_present));
        let mut ready = Ready::default();
        ready.update(&mut deducer);
        let (told, open_edges) = (deducer.trail.len(), (deducer.model.size().edges().count(), 0));
        Ok(Self { deducer, goal, ready, what_ifs, told, pending: None, open_edges, latest: None })
    }

    /// Takes `lits` as made by the solver, beside the steps so far.
    pub(super) fn grant(&mut self, lits: impl IntoIterator<Item = Lit>) {
        self.pending.take().into_iter().chain(lits).for_each(|lit| self.deducer.grant(lit));
    }

    /// Whether the steps so far have shown `lit`, or let it go without saying.
    pub(super) fn has_told(&self, lit: Lit) -> bool {
        self.pending == Some(lit)
            || self.deducer.is_true(lit)
                && (self.deducer.position(lit) < self.told || !self.deducer.is_written(lit))
    }

    /// How many edges are undecided after the steps so far.
    pub(super) fn open_edges(&mut self) -> usize {
        let ((open, seen), deducer) = (&mut self.open_edges, &self.deducer);
        let is_edge = |&&lit: &&Lit| {
            matches!(deducer.model.strands.owner(lit), Some((_, Role::Right | Role::Down)))
                && !deducer.is_internal(lit)
                && !deducer.is_off_the_board(lit)
        };
        *open -= deducer.trail[std::mem::replace(seen, self.told)..self.told]
            .iter()
            .filter(is_edge)
            .count();
        *open
    }

    pub(super) fn next(&mut self, budget: &Budget) -> Result<Option<Step>, Stopped> {
        self.grant([]);
        let mut ways = 1;
        let step = loop {
            let Self { deducer, goal, told, ready, .. } = self;
            // Marks that are drawn after the line is whole are no help to anyone.
            while goal
                .pop_if(|lit| deducer.is_true(*lit) && deducer.position(*lit) < *told)
                .is_some()
            {}
            if goal.is_empty() {
                return Ok(None);
            }
            if *told < deducer.trail.len() {
                let lits = self.tell();
                if lits.is_empty() {
                    continue;
                }
                let technique = self.deducer.hardest_behind(&lits);
                break Some(Step { lits, proof: Proof::Inferred, technique, ways });
            }
            ready.update(deducer);
            ways = ready.len().max(1);
            if *told < deducer.trail.len()
                || ready.take(deducer, self.latest)
                || deducer.infer(Technique::Closure).expect(SOUND)
            {
                continue;
            }
            let short = self.what_ifs[0].shortest(deducer, self.latest, budget)?;
            let is_quick = short.as_ref().is_some_and(|step| step.depth() <= QUICK_CHAIN);
            if !is_quick && self.infer_a_mark() {
                continue;
            }
            let step = if short.is_some() { short } else { self.last_resort(budget)? };
            self.pending = step.as_ref().map(|step| step.lits[0]);
            break step;
        };
        let marks = step.iter().flat_map(|step| &step.lits).filter_map(|&it| self.deducer.mark(it));
        self.latest = marks.max_by_key(|mark| mark.is_present).map(whereabouts);
        Ok(step)
    }

    /// The next conclusions on the trail that have one cause, without those that need no saying.
    fn tell(&mut self) -> Vec<Lit> {
        let (deducer, mut lits) = (&self.deducer, Vec::new());
        let cause = deducer.cause(deducer.trail[self.told]);
        // A rule about the whole board has another reason for each mark.
        let is_single =
            matches!(deducer.technique(cause), Technique::InsideOutside | Technique::Order);
        while let Some(&lit) = deducer.trail.get(self.told)
            && deducer.is_same(deducer.cause(lit), cause)
            && (lits.is_empty() || !is_single)
        {
            self.told += 1;
            if cause != Cause::Given && deducer.is_written(lit) && !deducer.is_plain_to_see(lit) {
                lits.push(lit);
            }
        }
        lits
    }

    /// Reasons about the whole board until that makes a mark, and says if it did.
    fn infer_a_mark(&mut self) -> bool {
        let deducer = &mut self.deducer;
        loop {
            let known = deducer.trail.len();
            if !deducer.infer(Technique::Cut).expect(SOUND) {
                return false;
            } else if deducer.trail[known..].iter().any(|&lit| deducer.mark(lit).is_some()) {
                return true;
            }
        }
    }

    /// A long what-if, or else a mark that only a search shows.
    fn last_resort(&mut self, budget: &Budget) -> Result<Option<Step>, Stopped> {
        let Self { deducer, what_ifs: [_, long], latest, .. } = self;
        if let Some(step) = long.shortest(deducer, *latest, budget)? {
            return Ok(Some(step));
        }
        // The mark from which the most follows is the kindest to offer.
        let mut best = None;
        for lit in long.queue.all() {
            if deducer.is_open(lit) {
                budget.report(Progress::default())?;
                best = best.max(Some((deducer.yield_of(lit), lit.is_positive(), !lit)));
            }
        }
        let (proof, technique) = (Proof::Search, Technique::Search);
        Ok(best.map(|(.., lit)| Step { lits: vec![!lit], proof, technique, ways: 1 }))
    }
}

/// The what-ifs of one reach.
struct WhatIfs {
    reach: Reach,
    queue: WhatIfQueue,
    /// Those that have been found, by their length then.
    found: BTreeSet<(usize, Lit)>,
    /// How much of the trail the queue knows of.
    touched: usize,
}

impl WhatIfs {
    fn new(deducer: &Deducer, truth: &[Lit], reach: Reach) -> Self {
        let mut queue = WhatIfQueue::new(deducer, truth);
        queue.touch_all();
        Self { reach, queue, found: BTreeSet::new(), touched: deducer.trail.len() }
    }

    /// The shortest among those near new marks and those from before, or else anywhere.
    fn shortest(
        &mut self,
        deducer: &mut Deducer,
        latest: Option<Whereabouts>,
        budget: &Budget,
    ) -> Result<Option<Step>, Stopped> {
        let Self { reach, queue, found, touched } = self;
        queue.touch(deducer, &deducer.trail[std::mem::replace(touched, deducer.trail.len())..]);
        let tries = if queue.is_all_due() { &[false][..] } else { &[false, true] };
        for &is_last_try in tries {
            if is_last_try {
                queue.touch_all();
            }
            while let Some(node) = queue.next_due() {
                if node.col == 0 || *reach == Reach::Long {
                    budget.report(Progress::default())?;
                }
                for &lit in queue.at(node) {
                    if deducer.is_open(lit) {
                        found.extend(deducer.refute(lit, *reach).map(|steps| (steps, lit)));
                    }
                }
            }
            found.retain(|&(_, lit)| deducer.is_open(lit));
            while let Some(&(least, _)) = found.first() {
                let shortest = found.iter().take_while(|&&(steps, _)| steps == least);
                let distance = |&&(_, lit): &&(usize, Lit)| {
                    Some(latest?.distance(whereabouts(deducer.mark(lit)?)))
                };
                let Some(&(_, lit)) = shortest.take(MOST_COMPARED).min_by_key(distance) else {
                    break;
                };
                let ways = found.iter().take_while(|&&(steps, _)| steps <= least + 1).count();
                match deducer.refute(lit, *reach) {
                    Some(steps) if steps > least => {
                        found.remove(&(least, lit));
                        found.insert((steps, lit));
                    }
                    Some(steps) => {
                        let technique = deducer.technique_of_what_if(lit, *reach, steps);
                        let proof = Proof::WhatIf(*reach, steps);
                        return Ok(Some(Step { lits: vec![lit], proof, technique, ways }));
                    }
                    None => _ = found.remove(&(least, lit)),
                }
            }
        }
        Ok(None)
    }
}
