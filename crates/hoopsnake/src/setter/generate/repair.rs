//! Changes a draft until it meets the setter's wishes, and deductions solve it.
//!
//! Whenever the deducer is stuck, it is given the next edge of the line, and goes on. The places of
//! those gifts are the draft's *flaws*, and one pass finds them all. A large board has many that
//! lie far apart. They are all changed at once, and each change is judged by the flaws nearest to it.
//!
//! ```text
//!       ×  ·  ·  ·  ·  ×          ·  ·  ·  ·  ×  ×         ·  ·  ·  ·  ·  ×
//!       ·  ·  ·  ·  ·  ·     ⇒    ·  ·  ·  ·  ·  ·    ⇒    ·  ·  ·  ·  ·  ·
//!       two flaws                 a change at each         only the left one is kept
//! ```

use super::climb::{Climber, EFFORT_OF_A_DRAFT, LARGE_BOARD, MOST_EXTRA_CLUES, PATIENCE};
use super::draft::{Change, Draft};
use crate::base::budget::Stopped;
use crate::base::grid::{Cell, Grid, Marks};
use crate::engines::deduce::{Deducer, Reach, WhatIfQueue};
use crate::model::Technique;
use crate::puzzle::Verdict;

/// A repair leans towards more clues by one degree for so many changes that gain nothing.
const CHANGES_PER_EXTRA_CLUE: usize = 24;
/// On a large board, it does so too for so many changes at one node.
const TRIES_PER_EXTRA_CLUE: usize = 2;
/// Changes that are made at once lie at least so many steps apart.
const APART: usize = 9;
/// What counts against a draft, at a place. A flaw weighs as much as so many clues too many.
const FLAW: i32 = 4;
const MISFIT: i32 = 100;
/// A pass with what-ifs takes about so many times as long as one without.
const DEARNESS_OF_WHAT_IFS: usize = 3;

#[derive(Default)]
pub(super) struct Flaws {
    pub places: Vec<Cell>,
    weight: i32,
    /// Where the line runs far from every clue, if the setter has placed those.
    strays: Vec<Cell>,
    /// The clues of a large board, if there are more than setters use.
    crowd: Vec<Cell>,
}

impl Flaws {
    fn cost(&self) -> i32 {
        self.weight * self.places.len() as i32 + self.strays.len() as i32
    }

    /// The cost of what lies nearest to each of the `changes`.
    fn costs(&self, changes: &[Change]) -> Vec<i32> {
        let mut costs = vec![0; changes.len()];
        for (places, weight) in [(&self.places, self.weight), (&self.strays, 1), (&self.crowd, 1)] {
            for place in places {
                let nearest =
                    (0..changes.len()).min_by_key(|&at| changes[at].node.distance(*place));
                nearest.inspect(|&at| costs[at] += weight);
            }
        }
        costs
    }
}

impl Climber<'_> {
    /// The draft as far as it can be repaired, and how many flaws are left. Deductions up to the
    /// `hardest` are used. Without any, the flaws are the places where a wish is not met.
    pub(super) fn repaired(
        &mut self,
        mut draft: Draft,
        hardest: Option<Technique>,
    ) -> Result<(Draft, usize), Stopped> {
        let (mut flaws, nodes) = (self.flaws(&draft, hardest, i32::MAX)?, self.plan.nodes());
        let (mut least, mut fruitless, mut tries) = (flaws.cost(), 0, Grid::filled(nodes, 0));
        let patience = match self.plan.line {
            Some(_) if self.plan.design.leaves_no_choice => 0,
            _ => PATIENCE + 3 * nodes.area().min(LARGE_BOARD),
        };
        let dearness = if hardest >= Some(Technique::WhatIf) { DEARNESS_OF_WHAT_IFS } else { 1 };
        while !flaws.places.is_empty()
            && fruitless < patience
            && self.spend(dearness * draft.effort())?
        {
            fruitless += dearness;
            let mut changes = self.changes(&draft, &flaws, fruitless, &mut tries);
            let is_strict = changes.len() == 1 && !self.plan.has_wishes();
            let most = if is_strict { flaws.cost() } else { i32::MAX };
            let Some(mut new) = self.tried(&draft, &changes, hardest, most)? else { continue };
            if changes.len() > 1 {
                let [before, after] = [&flaws, &new.1].map(|flaws| flaws.costs(&changes));
                let (all, mut is_kept) =
                    (changes.len(), after.iter().zip(&before).map(|(a, b)| a <= b));
                changes.retain(|_| is_kept.next() == Some(true));
                if changes.len() < all {
                    let Some(kept) = self.tried(&draft, &changes, hardest, most)? else { continue };
                    new = kept;
                }
            }
            let gain = flaws.cost() - new.1.cost();
            // Wishes leave so little room that a climb must sometimes step back to get on.
            if gain >= 0 || self.plan.has_wishes() && self.random.accepts(2 * gain) {
                (draft, flaws) = new;
                if flaws.cost() < least {
                    (least, fruitless) = (flaws.cost(), 0);
                }
            }
        }
        Ok((draft, flaws.places.len()))
    }

    /// One change at a flaw or, on a large board, one at each of many that lie far apart. Where
    /// nothing else helps, more clues do, so they are the likelier the more `tries` a node has had.
    fn changes(
        &mut self,
        draft: &Draft,
        flaws: &Flaws,
        fruitless: usize,
        tries: &mut Grid<usize>,
    ) -> Vec<Change> {
        let nodes = self.plan.nodes();
        let is_large = nodes.area() > LARGE_BOARD;
        let has_many = is_large && !draft.is_framed() && self.plan.wishes.symmetry.order() == 1;
        let mut changes = Vec::<Change>::new();
        for _ in 0..if has_many { flaws.places.len() } else { 1 } {
            let is_at_stray = !flaws.strays.is_empty() && self.random.below(2) == 0;
            let places = if is_at_stray { &flaws.strays } else { &flaws.places };
            let (place, reach) =
                (places[self.random.below(places.len())], 1 + self.random.below(2));
            let node = self.random.cell_near(nodes, place, reach);
            if changes.iter().all(|other| other.node.distance(node) >= APART) {
                tries[node] += 1;
                let of_node = if is_large { tries[node] / TRIES_PER_EXTRA_CLUE } else { 0 };
                let degree = of_node.max(fruitless / CHANGES_PER_EXTRA_CLUE);
                let extra_clues = MOST_EXTRA_CLUES.min(degree as i32);
                changes.push(Change { node, extra_clues, seed: self.random.word() });
            }
        }
        changes
    }

    fn tried(
        &self,
        draft: &Draft,
        changes: &[Change],
        hardest: Option<Technique>,
        most: i32,
    ) -> Result<Option<(Draft, Flaws)>, Stopped> {
        if changes.is_empty() {
            return Ok(None);
        }
        match draft.changed(&self.plan, changes, self.budget)? {
            Some(new) if new.length() < self.shortest.min(draft.length()) => Ok(None),
            Some(new) if new.misfits.is_empty() || hardest.is_none() || changes.len() > 1 => {
                self.flaws(&new, hardest, most).map(|flaws| Some((new, flaws)))
            }
            _ => Ok(None),
        }
    }

    /// It stops looking once they cost more than `most`.
    pub(super) fn flaws(
        &self,
        draft: &Draft,
        hardest: Option<Technique>,
        most: i32,
    ) -> Result<Flaws, Stopped> {
        let Draft { board, sketch, misfits, .. } = draft;
        let Some(hardest) = hardest.filter(|_| misfits.is_empty()) else {
            return Ok(Flaws { places: misfits.clone(), weight: MISFIT, ..Flaws::default() });
        };
        let (line, mut flaws) = (&sketch.line, Flaws { weight: FLAW, ..Flaws::default() });
        let is_large = line.size().area() > LARGE_BOARD;
        if is_large && self.excess_clues(board) > 0 {
            flaws.crowd.extend(board.clues().into_iter().map(|clue| clue.cell()));
        }
        if let Some(cells) =
            self.plan.wishes.cells.as_ref().filter(|_| !self.plan.design.spare.is_empty())
        {
            flaws.strays = strays(line, cells);
        }
        let mut deducer = board.deducer(Some(line), self.budget)?;
        let mut what_ifs = (hardest >= Technique::WhatIf).then(|| {
            let mut queue = WhatIfQueue::new(&deducer, &deducer.line_of(line));
            queue.touch_all();
            (queue, 0)
        });
        // A cut takes a look at the whole board, and a large one is stuck too often for that.
        let hardest = if is_large { hardest.min(Technique::Order) } else { hardest };
        for (node, side, _) in line.size().edges().filter(|it| line.has_line(it.0, it.1)) {
            let edge = deducer.model.edge(node, side);
            if deducer.is_true(edge) {
                continue;
            } else if !settles(&mut deducer, hardest, &mut what_ifs) || deducer.is_true(!edge) {
                // The line goes against a custom, which is as bad as can be.
                flaws.places = vec![node; line.size().area()];
                break;
            } else if deducer.is_open(edge) {
                flaws.places.push(node);
                if flaws.cost() > most {
                    break;
                }
                deducer.grant(edge);
            }
        }
        Ok(flaws)
    }

    /// Deductions that rest on a genre's customs can finish a draft that has a second solution. This
    /// changes the draft where the two differ, until there is none.
    pub(super) fn made_unique(&mut self, mut draft: Draft) -> Result<Option<Draft>, Stopped> {
        let (mut differences, mut tries) = (Vec::new(), 0);
        while self.plan.design.is_slow_to_prove {
            if differences.is_empty() {
                let nodes = self.plan.nodes().cells();
                match self.quick_verdict(&draft.board)? {
                    Some(Verdict::Multiple(one, other)) => {
                        differences.extend(nodes.filter(|&it| one.ways(it) != other.ways(it)));
                    }
                    Some(_) => break,
                    None => return Ok(None),
                }
            }
            let Some(node) = self.random.pick(&differences) else { break };
            tries += 1;
            if tries > 4 * PATIENCE || self.plan.line.is_some() || !self.spend(EFFORT_OF_A_DRAFT)? {
                return Ok(None);
            }
            let change = Change { node, extra_clues: MOST_EXTRA_CLUES, seed: self.random.word() };
            let hardest = Some(self.hardest().min(Technique::Cut));
            if let Some((new, flaws)) = self.tried(&draft, &[change], hardest, 0)?
                && new.board != draft.board
                && flaws.places.is_empty()
            {
                draft = new;
                differences.clear();
            }
        }
        Ok(Some(draft))
    }
}

/// The nodes of `line` that have none of the `cells` in or around them.
fn strays(line: &Marks, cells: &Grid<bool>) -> Vec<Cell> {
    // A grid point has the name of the cell below it and to its right.
    let beyond = usize::from(line.size() == cells.size);
    let is_near = |Cell { row, col }: Cell| {
        let span = |middle: usize| middle.saturating_sub(1)..=middle + beyond;
        span(row).any(|row| span(col).any(|col| cells.get(Cell::new(row, col)) == Some(&true)))
    };
    line.size().cells().filter(|&node| line.degree(node) > 0 && !is_near(node)).collect()
}

/// Infers all that it can, and says whether that broke no rule. The `what_ifs` come with how much of
/// the trail they know of.
fn settles(
    deducer: &mut Deducer,
    hardest: Technique,
    what_ifs: &mut Option<(WhatIfQueue, usize)>,
) -> bool {
    let mut is_sound = deducer.settle(hardest).is_ok();
    while is_sound && let Some((queue, known)) = what_ifs {
        queue.touch(deducer, &deducer.trail[std::mem::replace(known, deducer.trail.len())..]);
        let Some(node) = queue.next_due() else { break };
        for &lit in queue.at(node) {
            if is_sound && deducer.is_open(lit) && deducer.refute(lit, Reach::Short).is_some() {
                deducer.grant(lit);
                is_sound = deducer.settle(hardest).is_ok();
            }
        }
    }
    is_sound
}
