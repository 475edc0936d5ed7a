//! A loop that is much like the setter's picture, where the picture itself can have no puzzle.
//!
//! Some pictures leave too little room for clues, as along a long straight side. This flips a few
//! squares in or out of the picture, by simulated annealing: the cost is that of the flaws and of the
//! flipped squares, and a change that raises it is kept ever more seldom.

use super::climb::Climber;
use super::draft::Draft;
use super::given_line::fault_of;
use crate::base::budget::Stopped;
use crate::base::grid::{Cell, Size};
use crate::model::Technique;
use crate::puzzle::Puzzle;

/// The changes that are tried for each node, and at most.
const TRIES_PER_NODE: usize = 80;
const MOST_TRIES: usize = 15_000;
/// A flaw costs as much as so many flipped squares, at first and in the end.
const FLAW: [usize; 2] = [2, 8];

impl Climber<'_> {
    /// The puzzle around the nearest such loop that is found. The first `draft` has the picture.
    pub(super) fn likeness_of(&mut self, mut draft: Draft) -> Result<Option<Puzzle>, Stopped> {
        let (nodes, mut best) = (self.plan.nodes(), None::<(usize, Draft)>);
        let squares = Size::new(nodes.rows - 1, nodes.cols - 1);
        let (mut flaws, mut flipped) = (self.places_of_flaws(&draft)?, Vec::new());
        let tries = MOST_TRIES.min(TRIES_PER_NODE * nodes.area());
        for nth in 0..tries {
            let places = [&flaws[..], &flipped].concat();
            let Some(place) = self.random.pick(&places) else { break };
            let (mut line, mut now_flipped) = (draft.sketch.line.clone(), flipped.clone());
            let mut square = self.random.cell_near(squares, place, 2);
            for _ in 0..=self.random.below(3) {
                line.flip_square(square);
                match now_flipped.iter().position(|&it| it == square) {
                    Some(at) => _ = now_flipped.swap_remove(at),
                    None => now_flipped.push(square),
                }
                square = self.random.cell_near(squares, square, 1);
            }
            let is_a_loop = fault_of(&line, self.plan.genre, self.plan.size).is_none();
            let Some(new) = is_a_loop.then(|| draft.with_line(&self.plan, line)).flatten() else {
                continue;
            };
            if !self.spend(2)? {
                break;
            }
            let now_flaws = self.places_of_flaws(&new)?;
            let weight = FLAW[0] + (FLAW[1] - FLAW[0]) * nth / tries;
            let cost =
                |flaws: &[Cell], flipped: &[Cell]| (weight * flaws.len() + flipped.len()) as i32;
            let strictness = (4 + 10 * nth / tries) as i32;
            if self
                .random
                .accepts(strictness * (cost(&flaws, &flipped) - cost(&now_flaws, &now_flipped)))
            {
                (draft, flaws, flipped) = (new, now_flaws, now_flipped);
                if flaws.is_empty() && best.as_ref().is_none_or(|it| flipped.len() < it.0) {
                    best = Some((flipped.len(), draft.clone()));
                }
            }
        }
        if let Some((_, best)) = best {
            let candidate = self.candidate(&best)?;
            self.offer(candidate.board, Some(candidate.grade))?;
        }
        Ok(self.nearest.take().map(|made| made.puzzle))
    }

    fn places_of_flaws(&self, draft: &Draft) -> Result<Vec<Cell>, Stopped> {
        let flaws = self.flaws(draft, Some(Technique::WhatIf), i32::MAX)?.places;
        // While a wish is not met, no deductions have been tried, and so each such place counts for more.
        Ok(if draft.misfits.is_empty() {
            flaws
        } else {
            [flaws.repeat(4), vec![flaws[0]; 50]].concat()
        })
    }
}
