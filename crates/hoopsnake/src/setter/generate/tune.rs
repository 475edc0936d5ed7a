//! Thins a sound draft, and changes it until what is left has a score that was asked for.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::ops::RangeInclusive;

use super::climb::{Climber, LARGE_BOARD, MOST_EXTRA_CLUES, PATIENCE};
use super::draft::{Change, Draft};
use super::thin::{self, Group};
use crate::base::budget::Stopped;
use crate::base::grid::Cell;
use crate::base::rank::SortByRank;
use crate::board::{Board, Clue, ClueKind, Sketch};
use crate::model::Technique;
use crate::setter::grade::{Grade, Score};

/// So many hundredths above the least of its band, a score is not there by a hair.
const MARGIN: u16 = 10;
/// The hundredths at the top of a band, within which a puzzle has hardly more clues than it needs.
const UPPER_PART: u16 = 30;
/// A score that is more hundredths than this too high is not worth knowing exactly.
const FAR_TOO_HIGH: u16 = 50;

/// A puzzle with one solution, and what it takes to solve.
pub(super) struct Candidate {
    pub board: Board,
    pub grade: Grade,
}

/// How near a candidate is to what is wanted. The greater is the nearer.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    /// How far its score is from those that are aimed at.
    distance: Reverse<u16>,
    excess_clues: Reverse<usize>,
}

impl Climber<'_> {
    /// The scores that are aimed at.
    fn aim(&self) -> RangeInclusive<Score> {
        let band = &self.plan.band;
        band.start().plus(MARGIN).min(Score::middle(band))..=*band.end()
    }

    /// Changes `draft` anywhere, and keeps what brings its puzzle no further from the aim.
    pub(super) fn tuned(&mut self, mut draft: Draft) -> Result<Candidate, Stopped> {
        let (mut best, mut fruitless) = (self.candidate(&draft)?, 0);
        let nodes = self.plan.nodes();
        let proves_last = self.plan.design.is_slow_to_prove && !draft.is_framed();
        // On a large board, each change is too dear to be spent on the number of clues alone.
        let excess_clues = Reverse(if nodes.area() > LARGE_BOARD { usize::MAX } else { 0 });
        let (enough, mut rank) = (Rank { distance: Reverse(0), excess_clues }, self.rank(&best));
        let patience = |rank: Rank| if rank.distance.0 <= MARGIN { PATIENCE } else { 4 * PATIENCE };
        while rank < enough && fruitless < patience(rank) && self.spend(draft.effort())? {
            fruitless += 1;
            let is_too_hard = best.grade.score > *self.aim().end();
            let extra_clues = if is_too_hard { MOST_EXTRA_CLUES } else { 0 };
            let change =
                Change { node: self.random.cell(nodes), extra_clues, seed: self.random.word() };
            let changed = draft.changed(&self.plan, &[change], self.budget)?;
            let Some(changed) = changed.filter(|it| {
                it.misfits.is_empty() && it.length() >= self.shortest.min(draft.length())
            }) else {
                continue;
            };
            if changed.board == draft.board && self.plan.design.spare.is_empty() {
                draft = changed;
            } else if proves_last || self.has_one_solution(&changed.board)? {
                let new = self.candidate(&changed)?;
                let new_rank = self.rank(&new);
                if new_rank >= rank && (!proves_last || self.has_one_solution(&changed.board)?) {
                    fruitless *= usize::from(new_rank == rank);
                    (draft, best, rank) = (changed, new, new_rank);
                }
            }
        }
        Ok(best)
    }

    fn rank(&self, Candidate { board, grade }: &Candidate) -> Rank {
        let distance = Reverse(grade.score.distance(&self.aim()));
        Rank { distance, excess_clues: Reverse(self.excess_clues(board)) }
    }

    /// How many more clues it has than setters use, or than its draft has, where few can be spared.
    pub(super) fn excess_clues(&self, board: &Board) -> usize {
        let count = |board: &Board| {
            board.clues().len().max(board.size.cells().filter(|&it| board.is_blocked(it)).count())
        };
        let usual = |density: usize| (density * board.size.area()).div_ceil(100);
        match (self.plan.design.most_clues, &self.plan.wishes.draft) {
            (Some(_), _) if self.plan.wishes.cells.is_some() => 0,
            (Some(_), Some(draft)) => count(board).saturating_sub(count(draft)),
            (Some(density), None) => count(board)
                .saturating_sub(usual(density).next_multiple_of(self.plan.wishes.symmetry.order())),
            (None, _) => 0,
        }
    }

    /// The draft without the clues that it can spare. It must be sound.
    pub(super) fn candidate(
        &mut self,
        Draft { board, sketch, .. }: &Draft,
    ) -> Result<Candidate, Stopped> {
        let mut candidate = None::<Candidate>;
        for kinds in self.plan.design.spare {
            match &candidate {
                Some(Candidate { grade, .. }) if grade.score >= *self.aim().start() => break,
                Some(Candidate { board, .. }) => {
                    candidate = Some(self.thinned(board, sketch, kinds)?)
                }
                None => candidate = Some(self.thinned(board, sketch, kinds)?),
            }
        }
        candidate.map_or_else(|| self.graded(board.clone(), sketch), Ok)
    }

    /// Grading can stop once a score is above this.
    pub(super) fn most_graded(&self) -> Score {
        match *self.aim().end() {
            Score::MOST => *self.aim().start(),
            most => most.plus(FAR_TOO_HIGH),
        }
    }

    fn graded(&self, board: Board, sketch: &Sketch) -> Result<Candidate, Stopped> {
        let grade = Grade::of(&board, &sketch.line, self.most_graded(), self.budget)?;
        Ok(Candidate { board, grade })
    }

    /// Without those clues of these `kinds` that the aim can spare.
    fn thinned(
        &mut self,
        full: &Board,
        sketch: &Sketch,
        kinds: &[&ClueKind],
    ) -> Result<Candidate, Stopped> {
        let (mut all, fixed) = self.groups(full, kinds);
        if all.is_empty() {
            return self.graded(full.clone(), sketch);
        }
        let with = |groups: &[Group]| full.with_only(&[&fixed[..], &groups.concat()].concat());
        all.sort_by_rank(|group| turn_to_go(group[0], sketch));
        self.spend(all.len())?;
        let (is_large, aim) = (self.plan.nodes().area() > LARGE_BOARD, self.aim());
        let first = if is_large { self.plan.design.easiest } else { self.hardest() };
        let mut kept = thin::needed(with, &sketch.line, &all, first, self.budget)?;
        // If one place of a given line needs a what-if, no clue can go without those.
        if kept.len() == all.len() && self.plan.has_wishes() && first < Technique::WhatIf {
            kept = thin::needed(with, &sketch.line, &all, Technique::WhatIf, self.budget)?;
        }
        let mut best = self.graded(with(&kept), sketch)?;
        for harder in [Technique::Cut, Technique::WhatIf] {
            if is_large && self.hardest() >= Technique::Cut && best.grade.score < *aim.start() {
                all = kept;
                kept = thin::needed(with, &sketch.line, &all, harder, self.budget)?;
                best = self.graded(with(&kept), sketch)?;
            }
        }

        let is_kept = HashSet::<_>::from_iter(kept.iter().map(|group| group[0].spot));
        let mut gone = all;
        gone.retain(|group| !is_kept.contains(&group[0].spot));

        // While that is too easy, ever more clues go that only harder techniques can do without.
        let (mut untried, mut batch) = (kept.len(), 1);
        while best.grade.score < *aim.start() && untried > 0 {
            gone.clear();
            while gone.len() < batch && untried > 0 && self.spend(2)? {
                untried -= 1;
                let rest = [&kept[..untried], &kept[untried + 1..]].concat();
                if self.has_one_solution(&with(&rest))? {
                    gone.push(kept.remove(untried));
                }
            }
            if gone.is_empty() {
                break;
            }
            (best, batch) = (self.graded(with(&kept), sketch)?, 3 * batch);
        }

        // If it is too hard, halving finds few enough of the latest to bring back that the score is
        // in its band, and on a small board in the upper part of that.
        let (mut too_few, mut enough) = (0, gone.len() + 1);
        let is_too_hard = best.grade.score > *aim.end();
        while is_too_hard && too_few + 1 < enough && self.spend(2)? {
            // A large board is seldom too hard by much, so it first gets back only a few.
            let share = if is_large && too_few == 0 { 6 } else { 2 };
            let middle = too_few + ((enough - too_few) / share).max(1);
            let new = self.graded(with(&[&kept, &gone[..middle]].concat()), sketch)?;
            *if new.grade.score > *aim.end() { &mut too_few } else { &mut enough } = middle;
            if new.grade.score.distance(&aim) <= best.grade.score.distance(&aim) {
                best = new;
            }
            let is_high_enough = is_large || best.grade.score.plus(UPPER_PART) > *aim.end();
            if aim.contains(&best.grade.score) && is_high_enough {
                break;
            }
        }
        Ok(best)
    }

    /// The clues of these `kinds` that may go, each with its images, and all the other clues.
    fn groups(&self, board: &Board, kinds: &[&ClueKind]) -> (Vec<Group>, Vec<Clue>) {
        let (wishes, mut fixed) = (&self.plan.wishes, Vec::new());
        let mut groups = BTreeMap::<_, (usize, Group)>::new();
        for clue in board.clues() {
            let is_own = |kind: &&&ClueKind| kind.name == clue.kind && board.is(clue.spot, kind);
            let can_go = |kind: &&&ClueKind| {
                !wishes.fix(kind.place, clue.spot) && (self.plan.design.can_spare)(board, clue)
            };
            match kinds.iter().find(is_own).filter(can_go) {
                Some(kind) => {
                    let mut images =
                        Vec::from_iter(board.images(wishes.symmetry, kind.place, clue.spot));
                    images.sort_slowly();
                    images.dedup();
                    groups.entry(images[0]).or_insert((images.len(), Vec::new())).1.push(clue);
                }
                None => fixed.push(clue),
            }
        }
        let (whole, rest): (Vec<_>, _) =
            groups.into_values().partition(|(len, it)| *len == it.len());
        fixed.extend(rest.into_iter().flat_map(|(_, group)| group));
        (whole.into_iter().map(|(_, group)| group).collect(), fixed)
    }
}

/// Clues with lower turns are the first to go. For a hard puzzle, those near the rim tend to be, since
/// they give a solver an easy start.
///
/// A large board is thinned tile by tile. The clues that are in doubt then leave one small hole, and
/// the deductions around it need not be made again for each of them.
fn turn_to_go(clue: Clue, sketch: &Sketch) -> u64 {
    let (Cell { row, col }, size) = (clue.cell(), sketch.held.size);
    let noise = u64::from(sketch.noise_at(clue.spot));
    const TILE: usize = 3;
    if size.area() > LARGE_BOARD {
        return u64::from(sketch.noise[Cell::new(row - row % TILE, col - col % TILE)]) << 32
            | noise;
    }
    let depth = row.min(col).min(size.rows - 1 - row).min(size.cols - 1 - col).min(2);
    noise + if sketch.is_for_hard { (depth as u64) << 14 } else { 0 }
}
