//! Chooses the next decision: the variable seen in most recent conflicts, with its last value.

use crate::model::Lit;

const ABSENT: u32 = u32::MAX;
const DECAY: f64 = 0.95;

/// A binary heap of variables by score. It is filled only once a search is needed.
#[derive(Default)]
pub(super) struct Activity {
    scores: Vec<f64>,
    increment: f64,
    /// For each variable, the value to try first.
    phases: Vec<bool>,
    heap: Vec<u32>,
    places: Vec<u32>,
}

impl Activity {
    pub(super) fn new(vars: usize) -> Self {
        Self { scores: vec![0.0; vars], increment: 1.0, ..Self::default() }
    }

    pub(super) fn is_started(&self) -> bool {
        !self.places.is_empty()
    }

    pub(super) fn start(&mut self, open: impl Iterator<Item = Lit>) {
        self.phases = vec![false; self.scores.len()];
        self.places = vec![ABSENT; self.scores.len()];
        open.for_each(|lit| self.offer(!lit));
    }

    /// Makes `lit` available as a decision.
    pub(super) fn offer(&mut self, lit: Lit) {
        self.phases[lit.var()] = lit.is_positive();
        if self.places[lit.var()] == ABSENT {
            self.heap.push(lit.var() as u32);
            self.rise(self.heap.len() - 1);
        }
    }

    pub(super) fn bump(&mut self, var: usize) {
        self.scores[var] += self.increment;
        if let Some(&place) = self.places.get(var).filter(|&&place| place != ABSENT) {
            self.rise(place as usize);
        }
    }

    /// Lets later bumps weigh more, which is cheaper than making all scores fade.
    pub(super) fn decay(&mut self) {
        const HUGE: f64 = 1e100;
        self.increment /= DECAY;
        if self.increment > HUGE {
            self.scores.iter_mut().for_each(|score| *score /= HUGE);
            self.increment /= HUGE;
        }
    }

    pub(super) fn pop(&mut self) -> Option<Lit> {
        let best = *self.heap.first()? as usize;
        self.heap.swap_remove(0);
        self.places[best] = ABSENT;
        if !self.heap.is_empty() {
            self.sink(0);
        }
        Some(Lit::of(best).is(self.phases[best]))
    }

    /// Ties go to the lower variable, so that an open board is filled row by row.
    fn beats(&self, a: u32, b: u32) -> bool {
        (self.scores[a as usize], b) > (self.scores[b as usize], a)
    }

    fn rise(&mut self, mut place: usize) {
        let var = self.heap[place];
        while place > 0 && self.beats(var, self.heap[(place - 1) / 2]) {
            self.put(place, self.heap[(place - 1) / 2]);
            place = (place - 1) / 2;
        }
        self.put(place, var);
    }

    fn sink(&mut self, mut place: usize) {
        let var = self.heap[place];
        while let Some(&left) = self.heap.get(2 * place + 1) {
            let right_is_better =
                self.heap.get(2 * place + 2).is_some_and(|&right| self.beats(right, left));
            let child = 2 * place + 1 + usize::from(right_is_better);
            if !self.beats(self.heap[child], var) {
                break;
            }
            self.put(place, self.heap[child]);
            place = child;
        }
        self.put(place, var);
    }

    fn put(&mut self, place: usize, var: u32) {
        self.heap[place] = var;
        self.places[var as usize] = place as u32;
    }
}
