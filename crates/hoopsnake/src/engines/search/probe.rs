//! Tries both values of every edge, or node, at the root. That alone finishes most published puzzles.

use std::ops::Range;

use super::Solver;
use super::trail::Reason;
use crate::base::budget::{Budget, Stopped};
use crate::model::{Line, Lit, Model, Role, Strands};

const MAX_ROUNDS: u8 = 9;

/// A snake's edges follow from its cells. Among several loops it also pays to try leaving a strand out.
pub(super) fn roles(model: &Model) -> &'static [Role] {
    match model.line {
        _ if model.is_snake() => &[Role::Visited],
        Line::Loops => &[Role::Visited, Role::Right, Role::Down],
        _ => &[Role::Right, Role::Down],
    }
}

impl Solver {
    /// Probes round after round, while that fixes something.
    pub(crate) fn probe(&mut self, budget: &Budget) -> Result<(), Stopped> {
        // For each literal, the last round in which a harmless probe implied it. It is harmless too.
        let mut implied_in = vec![0; 2 * self.trail.vars()];
        let mut common = Vec::new();
        for round in 1..=MAX_ROUNDS {
            let fixed = self.trail.lits.len();
            // A fact helps the probes after it, so every other round goes backward.
            let Range { start, end } = self.strands.all();
            for strand in
                (start..end).map(|at| if round % 2 == 1 { at } else { start + end - 1 - at })
            {
                for &role in self.probed {
                    let var = Strands::lit(strand, role);
                    if self.trail.is_open(var) && !self.is_exhausted {
                        self.tick(budget)?;
                        self.probe_both(var, round, &mut implied_in, &mut common);
                    }
                }
            }
            if self.trail.lits.len() == fixed {
                break;
            }
        }
        Ok(())
    }

    /// A value that fails teaches a fact, and so does whatever both values imply.
    fn probe_both(&mut self, var: Lit, round: u8, implied_in: &mut [u8], common: &mut Vec<Lit>) {
        common.clear();
        let mut values_tried = 0;
        for lit in [var, !var] {
            if self.is_exhausted || !self.trail.is_open(lit) || implied_in[lit.index()] == round {
                continue;
            }
            let start = self.trail.lits.len();
            self.decide(lit);
            if self.propagate().is_err() {
                self.learn();
                self.settle();
                continue;
            }
            let implied = &self.trail.lits[start..];
            implied.iter().for_each(|lit| implied_in[lit.index()] = round);
            if lit == var {
                common.extend_from_slice(implied);
            } else {
                common.retain(|&lit| self.trail.is_true(lit));
            }
            values_tried += 1;
            self.undo(0, false);
        }
        if values_tried == 2 && !common.is_empty() {
            common.iter().for_each(|&lit| self.trail.assign(lit, Reason::Given));
            self.settle();
        }
    }
}
