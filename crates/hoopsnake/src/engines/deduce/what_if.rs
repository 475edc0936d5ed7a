//! Shows a mark by supposing its opposite.
//!
//! This is what SAT solvers call failed-literal probing. The opposite mark is put on the trail, the
//! easier techniques run, and if a rule breaks, the mark is proved. A person can follow only a short
//! chain, so a what-if stops at a horizon, and counts only if few of its steps lead to the break.

use super::{Cause, Contradiction, Deducer};
use crate::base::grid::{Cell, Grid};
use crate::model::{Lit, Technique};

/// The most steps that a short what-if has, the broken rule included.
pub(crate) const SHORT_CHAIN: usize = 6;
/// About how many marks a short what-if may draw on the way, in all directions.
const SHORT_REACH: usize = 64;
/// How far from a new mark it is worth trying again at once.
const NEAR: usize = 2;
/// The most nodes of a board that is taken in at a glance.
const TINY_BOARD: usize = 16;

impl Deducer {
    /// Supposes the opposite of `lit`. If that breaks a rule, `then` is shown the state in which
    /// it does, and where on the trail the supposition is.
    pub(crate) fn what_if<T>(
        &mut self,
        lit: Lit,
        is_short: bool,
        then: impl FnOnce(&Self, Contradiction, usize) -> T,
    ) -> Option<T> {
        let (marker, start) = (self.marker(), self.trail.len());
        let finishes_each_rule = std::mem::take(&mut self.finishes_each_rule);
        if is_short && !self.is_tiny() {
            self.horizon = start + SHORT_REACH * self.model.vars / self.model.strands.vars();
        }
        self.assign(!lit, Cause::Given);
        let result = self.settle(Technique::Order).err().map(|broken| then(self, broken, start));
        self.go_back(marker);
        (self.horizon, self.finishes_each_rule) = (usize::MAX, finishes_each_rule);
        result
    }

    /// The steps in which the opposite of `lit` breaks a rule, if it soon does.
    pub(crate) fn short_what_if(&mut self, lit: Lit) -> Option<usize> {
        self.what_if(lit, true, Self::chain_len)
            .map(|steps| if self.is_tiny() { steps.min(SHORT_CHAIN - 1) } else { steps })
            .filter(|&steps| steps <= SHORT_CHAIN)
    }

    /// On a board that is taken in at a glance, any what-if is a short one.
    fn is_tiny(&self) -> bool {
        self.model.size().area() <= TINY_BOARD
    }
}

/// The marks that a what-if might show, and where the board has changed since they were tried.
///
/// Only a true mark can be shown, so trying just those is no help to the argument, only to the time.
pub(crate) struct WhatIfQueue {
    by_node: Grid<Vec<Lit>>,
    is_due: Grid<bool>,
    due: std::collections::VecDeque<Cell>,
}

impl WhatIfQueue {
    pub(crate) fn new(deducer: &Deducer, true_lits: &[Lit]) -> Self {
        let size = deducer.model.size();
        let mut by_node = Grid::from_fn(size, |_| Vec::new());
        for &lit in true_lits {
            deducer.mark(lit).inspect(|mark| by_node[mark.node].push(lit));
        }
        Self { by_node, is_due: Grid::filled(size, false), due: Default::default() }
    }

    pub(crate) fn at(&self, node: Cell) -> &[Lit] {
        &self.by_node[node]
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = Lit> {
        self.by_node.values().iter().flatten().copied()
    }

    pub(crate) fn touch_all(&mut self) {
        self.is_due.size.cells().for_each(|node| self.make_due(node));
    }

    /// Something has changed about these literals.
    pub(crate) fn touch(&mut self, deducer: &Deducer, lits: &[Lit]) {
        let strands = &deducer.model.strands;
        let mut last = None;
        for (strand, _) in lits.iter().filter_map(|&lit| strands.owner(lit)) {
            if self.due.len() == strands.size.area() {
                return;
            }
            if strands.all().contains(&strand) && last.replace(strand) != Some(strand) {
                let Cell { row, col } = strands.node(strand);
                let span = |middle: usize, len: usize| {
                    middle.saturating_sub(NEAR)..len.min(middle + NEAR + 1)
                };
                for row in span(row, strands.size.rows) {
                    span(col, strands.size.cols).for_each(|col| self.make_due(Cell::new(row, col)));
                }
            }
        }
    }

    pub(crate) fn next_due(&mut self) -> Option<Cell> {
        self.due.pop_front().inspect(|&node| self.is_due[node] = false)
    }

    fn make_due(&mut self, node: Cell) {
        if !std::mem::replace(&mut self.is_due[node], true) {
            self.due.push_back(node);
        }
    }
}
