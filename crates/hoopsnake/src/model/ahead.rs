//! How much of something lies ahead along the line, such as the cells that are left of a stretch, or
//! the turns before the line's end.
//!
//! The line needs no direction for this. Each edge has an amount for each way of looking along it.
//! The amount is in unary: a variable says that it is at least `k`. That holds if the edge is drawn,
//! and the next edge has enough ahead of it to make up `k` with what lies between the two.
//!
//! ```text
//!     ──▶ ● ──▶ ● ──▶ ● ┊        the steps that are left before the border ┊
//!      2     1     0
//! ```
//!
//! Variables are made only as they are asked for, so a small number stays near its clue. They are
//! determined by the line, unless it has a ring along which nothing adds up and nothing stops the sum.

use hashbrown::HashMap;

use super::{Lit, Model, Strand};
use crate::base::grid::{Cell, Side};

/// A strand, the side on which the line leaves it, and an amount.
type Claim = (Strand, Side, usize);

pub(crate) struct Ahead<'a> {
    gain: Box<Gain<'a>>,
    lits: HashMap<Claim, Lit>,
    undefined: Vec<(Claim, Lit)>,
}

/// What is added where the line comes to a node heading one way, and leaves it heading another.
/// None says that the sum ends at that node.
type Gain<'a> = dyn Fn(Cell, [Side; 2]) -> Option<usize> + 'a;

impl<'a> Ahead<'a> {
    pub(crate) fn new(gain: impl Fn(Cell, [Side; 2]) -> Option<usize> + 'a) -> Self {
        Self { gain: Box::new(gain), lits: HashMap::new(), undefined: Vec::new() }
    }

    /// Counts steps, for as long as the edge on a side of a node `joins` two nodes of one stretch.
    pub(crate) fn of_steps(joins: impl Fn(Cell, Side) -> bool + 'a) -> Self {
        Self::new(move |node, [_, onward]| joins(node, onward).then_some(1))
    }

    /// The line has an edge on this side of `node`, and at least `amount` from the next node on.
    pub(crate) fn at_least(
        &mut self,
        model: &mut Model,
        node: Cell,
        side: Side,
        amount: usize,
    ) -> Lit {
        let lit = self.lit(model, (model.strands.on_side(node, side), side, amount));
        while !model.is_full()
            && let Some((claim @ (strand, side, _), whole)) = self.undefined.pop()
        {
            let edge = model.strands.edges(strand)[side as usize];
            let onward = self.onward(model, claim);
            let ways = onward.map(|claim| claim.map_or(Lit::FALSE, |claim| self.lit(model, claim)));
            let ways = ways.into_iter().filter(|&way| way != Lit::FALSE);
            model.any([!whole, edge]);
            ways.clone().for_each(|way| model.any([!edge, !way, whole]));
            model.any(ways.chain([!whole]));
        }
        lit
    }

    fn lit(&mut self, model: &mut Model, claim @ (strand, side, amount): Claim) -> Lit {
        if model.strands.neighbour(strand, side).is_none() {
            return Lit::FALSE;
        } else if amount == 0 {
            return model.strands.edges(strand)[side as usize];
        } else if let Some(&known) = self.lits.get(&claim) {
            return known;
        }
        let goes_on = self.onward(model, claim).iter().any(Option::is_some);
        let lit = if goes_on { model.fresh() } else { Lit::FALSE };
        self.undefined.extend(goes_on.then_some((claim, lit)));
        self.lits.insert(claim, lit);
        lit
    }

    /// For each way on from the next strand, what would have to be true of it.
    fn onward(&self, model: &Model, (strand, heading, amount): Claim) -> [Option<Claim>; 4] {
        let strands = &model.strands;
        let (next, back) =
            (strands.neighbours(strand)[heading as usize], strands.arrival(strand, heading));
        Side::ALL.map(|side| {
            strands.neighbour(next, side).filter(|_| side != back)?;
            let gain = match strands.bridge(next) == Some(side) {
                true => 0,
                false => (self.gain)(strands.node(next), [heading, side])?,
            };
            Some((next, side, amount.saturating_sub(gain)))
        })
    }
}
