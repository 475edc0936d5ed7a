//! A sweep that keeps only a random sample of its states, each with a weight.
//!
//! Every state takes every move, as in the exact sweep. If that makes too many, a light one survives
//! only by chance, and is made heavier by as much as that chance was small. So the weights add up to
//! the true count on average, however few states are kept.
//!
//! ```text
//!   states       4       2            every move is taken,
//!               ╱ ╲     ╱ ╲
//!   children   4   4   2   2          and only three children may stay:
//!              │   │   ╳   │
//!   states     4   4       4          each 2 has an even chance, and counts double
//! ```
//!
//! This is the resampling of P. Fearnhead and P. Clifford, "On-line inference for hidden Markov
//! models via particle filters", J. R. Statist. Soc. B 65 (2003).

use std::mem::swap;

use super::frontier::SLOTS;
use super::moves::{Moves, Port, Situation, Tick};
use crate::base::budget::Stopped;

/// For the loose end in each slot, the slot at the other end of its piece, or [`TIP`].
type Mates = [u8; SLOTS];
const TIP: u8 = u8::MAX;

#[derive(Clone, Default)]
pub(super) struct Swarm {
    keys: Vec<u64>,
    mates: Vec<Mates>,
    /// They are kept small, and are to be multiplied by 10 to the power `scale`.
    weights: Vec<f64>,
    scale: f64,
}

/// Room to work in, which all swarms share.
#[derive(Default)]
pub(super) struct Nursery {
    /// Each is a state, and the move that it takes.
    children: Vec<(u32, u32)>,
    next: Swarm,
    key: Vec<u64>,
}

impl Swarm {
    /// Before the first node. Keys have `words` words.
    pub(super) fn start(words: usize) -> Self {
        Self { keys: vec![0; words], mates: vec![[TIP; SLOTS]], weights: vec![1.0], scale: 0.0 }
    }

    /// The bytes for each state.
    pub(super) fn bytes_per_state(words: usize) -> usize {
        size_of::<Mates>() + size_of::<u64>() * (words + 1)
    }

    pub(super) fn len(&self) -> usize {
        self.weights.len()
    }

    /// The decimal logarithm of the weight of the states in which the line is finished.
    pub(super) fn logarithm(&self, is_whole: impl Fn(&[u64]) -> bool) -> f64 {
        let keys = self.keys.chunks((self.keys.len() / self.len().max(1)).max(1));
        let whole = keys.zip(&self.weights).filter(|(key, _)| is_whole(key));
        self.scale + whole.map(|(_, weight)| weight).sum::<f64>().log10()
    }

    /// Visits a node, and keeps about the `most` states. `chance` is a random number below 1.
    pub(super) fn advance(
        &mut self,
        situation: &Situation,
        moves: &mut Moves,
        (most, chance): (usize, f64),
        Nursery { children, next, key }: &mut Nursery,
        tick: Tick,
    ) -> Result<(), Stopped> {
        let (words, fields) = (moves.mask.len(), situation.fields);
        let take = |moves: &Moves, old: &[u64], index: usize, key: &mut [u64]| {
            let result = &moves.results[index * words..][..words];
            (0..words).for_each(|word| key[word] = old[word] & !moves.mask[word] | result[word]);
        };
        key.resize(words, 0);
        children.clear();
        for (parent, (old, mates)) in (0..).zip(self.keys.chunks_exact(words).zip(&self.mates)) {
            (0..words).for_each(|word| key[word] = old[word] & moves.mask[word]);
            for index in moves.from(key, situation, tick)? {
                let ports = moves.moves[index].ports.filter(|_| !moves.moves[index].is_cut);
                if let Some(is_cycle) = ports.and_then(|it| finishes(it, mates)) {
                    take(moves, old, index, key);
                    if !situation.line.may_finish(is_cycle, fields.ends.get(key) == 0) {
                        continue;
                    }
                }
                children.push((parent, index as u32));
            }
        }

        let weights = children.iter().map(|&(parent, _)| self.weights[parent as usize]);
        let (total, threshold) = threshold(weights, most);
        next.keys.clear();
        next.mates.clear();
        next.weights.clear();
        next.scale = self.scale + total.log10();
        // One random number serves all, which spreads the survivors evenly.
        let mut credit = chance * threshold;
        for &(parent, index) in children.iter() {
            let (parent, index) = (parent as usize, index as usize);
            let weight = self.weights[parent];
            if weight < threshold {
                credit += weight;
                if credit < threshold {
                    continue;
                }
                credit -= threshold;
            }
            take(moves, &self.keys[parent * words..][..words], index, key);
            let mates = next.mates.push_mut(self.mates[parent]);
            if let Some(ports) = moves.moves[index].ports {
                let [a, b] = ports.map(|port| far_end(port, mates));
                for (end, mate) in [(a, b), (b, a)].into_iter().filter(|&(end, _)| end != TIP) {
                    mates[usize::from(end)] = if moves.moves[index].is_cut { TIP } else { mate };
                }
                let is_whole = fields.ends.get(key) == 0;
                fields.whole.set(key, is_whole.into());
            }
            next.keys.extend(key.iter().copied());
            next.weights.push(weight.max(threshold) / total);
        }
        swap(self, next);
        Ok(())
    }
}

/// Where a stretch of line leads from `port`, once it has been followed along the old pieces.
fn far_end(port: Port, mates: &Mates) -> u8 {
    match port {
        Port::Old(place) => mates[usize::from(place.slot)],
        Port::New(place) => place.slot,
        Port::Tip => TIP,
    }
}

/// If a stretch between these `ports` finishes a line, whether that is a cycle.
fn finishes(ports: [Port; 2], mates: &Mates) -> Option<bool> {
    let far = ports.map(|port| far_end(port, mates));
    let is_cycle = matches!(ports[1], Port::Old(other) if matches!(ports[0], Port::Old(_)) && far[0] == other.slot);
    (is_cycle || far == [TIP; 2]).then_some(is_cycle)
}

/// The sum of the `weights`, and the weight below which they survive only by chance, if about the
/// `most` are to. Any threshold gives the right average.
fn threshold(weights: impl ExactSizeIterator<Item = f64> + Clone, most: usize) -> (f64, f64) {
    let total: f64 = weights.clone().sum();
    if weights.len() <= most {
        return (total, 0.0);
    }
    let even = total / most as f64;
    let heavy = weights.filter(|&weight| weight >= even);
    let (count, weight) = heavy.fold((0, 0.0), |(count, sum), weight| (count + 1, sum + weight));
    (total, if count < most { (total - weight).max(0.0) / (most - count) as f64 } else { even })
}
