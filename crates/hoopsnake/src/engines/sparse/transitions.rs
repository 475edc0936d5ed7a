//! The transitions of one step: which old group leads to which new one, and by what move.
//!
//! They are found in the order of their sources, but are used in the order of their targets. So
//! each target has a linked list of its transitions, and all the lists share one array.

use super::layer::index_of;
use super::moves::Choice;
use super::pairings::SpliceId;
use crate::base::budget::Stopped;

/// Ends a list. It is past the end of any array.
const END: u32 = u32::MAX;

/// One move from one group.
#[derive(Clone, Copy)]
pub(super) struct Transition {
    /// The group in the old layer.
    pub source: u32,
    /// What the move does to pairings.
    pub splice: SpliceId,
    pub choice: Choice,
    /// The next transition to the same target.
    next: u32,
}

/// The list of the transitions to one target.
#[derive(Clone, Copy)]
struct List {
    first: u32,
    /// How many old states its transitions bring in all.
    states: u32,
}

#[derive(Clone, Default)]
pub(super) struct Transitions {
    all: Vec<Transition>,
    lists: Vec<List>,
}

impl Transitions {
    pub(super) fn clear(&mut self) {
        self.all.clear();
        self.lists.clear();
    }

    /// Adds a transition from a group that has so many `states`. Targets must be numbered in the
    /// order in which they first come.
    #[inline(always)]
    pub(super) fn add(
        &mut self,
        source: usize,
        target: usize,
        splice: SpliceId,
        choice: Choice,
        states: usize,
    ) -> Result<(), Stopped> {
        if target == self.lists.len() {
            self.lists.push(List { first: END, states: 0 });
        }
        let list = &mut self.lists[target];
        self.all.push(Transition { source: source as u32, splice, choice, next: list.first });
        list.first = index_of(self.all.len())? - 1;
        list.states = index_of(list.states as usize + states)?;
        Ok(())
    }

    /// The transitions to `target`, the latest first.
    pub(super) fn leading_to(&self, target: usize) -> impl Iterator<Item = &Transition> {
        let at = |index: u32| self.all.get(index as usize);
        std::iter::successors(at(self.lists[target].first), move |previous| at(previous.next))
    }

    /// How many old states lead to `target`.
    #[inline(always)]
    pub(super) fn states_into(&self, target: usize) -> usize {
        self.lists[target].states as usize
    }

    /// The most old states that lead to one target. No new count is a sum of more terms.
    pub(super) fn most_states_into_one(&self) -> u32 {
        self.lists.iter().map(|list| list.states).max().unwrap_or(0)
    }

    /// Gives `target` the number of the `group` that it has become. That is lower if earlier
    /// targets were left without a state, and so became no group.
    #[inline(always)]
    pub(super) fn renumber(&mut self, target: usize, group: usize) {
        self.lists[group] = self.lists[target];
    }

    pub(super) fn bytes(&self) -> usize {
        size_of::<Transition>() * self.all.capacity() + size_of::<List>() * self.lists.capacity()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn transitions_are_added_by_source_and_read_by_target() {
        let mut transitions = Transitions::default();
        let choice = Choice { sides: 0, is_visited: false, adds_length: false };
        for (source, target, states) in [(0, 0, 2), (0, 1, 2), (1, 0, 5), (2, 1, 1)] {
            transitions.add(source, target, SpliceId::NONE, choice, states).unwrap();
        }
        let sources = |target| Vec::from_iter(transitions.leading_to(target).map(|t| t.source));
        assert_eq!([sources(0), sources(1)], [[1, 0], [2, 0]]);
        assert_eq!((transitions.states_into(1), transitions.most_states_into_one()), (3, 7));
    }
}
