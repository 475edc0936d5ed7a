//! A line with all its clues, which can be changed a little at a time.

use super::climb::MOST_EXTRA_CLUES;
use super::frame::{Frame, Search};
use super::lines::RandomLine;
use super::plan::Plan;
use super::random::Random;
use crate::base::budget::{Budget, Stopped};
use crate::base::grid::{Cell, Grid, Marks, Side};
use crate::board::{Answer, Around, Board, Sketch};
use crate::setter::grade::Difficulty;

/// Most changes of rooms make them ugly, and that is seen far sooner than whether they have a line.
const TRIES_AT_A_FRAME: usize = 6;
const TRIES_AT_FILLING: usize = 300;

#[derive(Clone)]
pub(super) struct Draft {
    source: Source,
    pub sketch: Sketch,
    pub board: Board,
    /// Where the board goes against the setter's wishes, or against the rules.
    pub misfits: Vec<Cell>,
}

/// Where a draft's line comes from.
#[derive(Clone)]
enum Source {
    Random(RandomLine),
    Framed(Frame),
    /// The setter has drawn it.
    Given,
}

/// A random change around one node. It can be made again, together with other changes or without.
#[derive(Clone, Copy)]
pub(super) struct Change {
    pub node: Cell,
    /// The higher it is, the likelier the change is to bring more clues.
    pub extra_clues: i32,
    pub seed: u32,
}

impl Draft {
    /// The `nth` try at one. There is none if the random line does not suit the genre.
    pub(super) fn new(
        plan: &Plan,
        nth: usize,
        random: &mut Random,
        budget: &Budget,
    ) -> Result<Option<Self>, Stopped> {
        let noise = Grid::from_fn(plan.nodes(), |_| random.word());
        if let Some(line) = &plan.line {
            return Ok(Self::with_clues(plan, Source::Given, line.clone(), noise));
        }
        let line = RandomLine::new(plan.design.style, plan.nodes(), random);
        if !plan.needs_a_frame() {
            return Ok(Self::with_clues(plan, Source::Random(line.clone()), line.marks(), noise));
        }
        let frame = Frame::new(plan, nth, random);
        let mut like = line.marks();
        // The search keeps to a custom of filling the board only if this line does, and some frames
        // leave no way to.
        if plan.design.is_slow_to_prove && nth >= TRIES_AT_FILLING && nth % 2 == 1 {
            let node = random.cell(plan.nodes());
            Side::ALL.into_iter().for_each(|side| like.set_line(node, side, Some(false)));
        }
        Ok(match frame.line_like(plan, &like, None, random, budget)? {
            Search::Found(line) => Self::with_clues(plan, Source::Framed(frame), line, noise),
            _ => None,
        })
    }

    /// One with the same noise, around another line that is given.
    pub(super) fn with_line(&self, plan: &Plan, line: Marks) -> Option<Self> {
        Self::with_clues(plan, Source::Given, line, self.sketch.noise.clone())
    }

    /// Whether a change takes a search, and so is not worth making twice.
    pub(super) fn is_framed(&self) -> bool {
        matches!(self.source, Source::Framed(_))
    }

    /// About how many passes of deductions a change of it takes.
    pub(super) fn effort(&self) -> usize {
        1 + usize::from(self.is_framed())
    }

    /// How many nodes its line visits.
    pub(super) fn length(&self) -> usize {
        self.sketch.line.size().area() - self.sketch.idle_nodes().count()
    }

    pub(super) fn changed(
        &self,
        plan: &Plan,
        changes: &[Change],
        budget: &Budget,
    ) -> Result<Option<Self>, Stopped> {
        let (mut source, mut noise) = (self.source.clone(), self.sketch.noise.clone());
        let (nodes, mut line) = (noise.size, None::<Marks>);
        for &Change { node, extra_clues, seed } in changes {
            let random = &mut Random::new([seed.into(); 4]);
            // A symmetric wish may be unmet for what lies at an image.
            let images = Vec::from_iter(plan.wishes.symmetry.images(nodes, node));
            let node = random.pick(&images).unwrap_or(node);
            match &mut source {
                Source::Random(line) => line.change(nodes, node, extra_clues, random),
                Source::Framed(frame) => {
                    let old = line.as_ref().unwrap_or(&self.sketch.line);
                    let new = match Frame::can_change(plan) && random.below(4) > 0 {
                        true => (0..TRIES_AT_A_FRAME)
                            .find_map(|_| frame.changed(plan, node, extra_clues, random)),
                        false => Some(frame.clone()),
                    };
                    let Some(new) = new else {
                        return Ok(None);
                    };
                    match new.line_like(plan, old, Some(node), random, budget)? {
                        Search::Found(found) if keeps_the_style(plan, [old, &found], random) => {
                            (*frame, line) = (new, Some(found));
                        }
                        _ => return Ok(None),
                    }
                }
                Source::Given => {}
            }
            for near in nodes.beside(node).chain([node]) {
                if random.below(2) == 0 {
                    let is_asking =
                        (random.below(2 * MOST_EXTRA_CLUES as usize) as i32) < extra_clues;
                    noise[near] = random.word() & !(Sketch::CONTENT * u32::from(is_asking));
                }
            }
        }
        let line = match &source {
            Source::Random(line) => line.marks(),
            _ => line.unwrap_or_else(|| self.sketch.line.clone()),
        };
        Ok(Self::with_clues(plan, source, line, noise))
    }

    fn with_clues(plan: &Plan, source: Source, line: Marks, noise: Grid<u32>) -> Option<Self> {
        let (start, held) = match &source {
            Source::Framed(frame) => (frame.board.clone(), frame.held.clone()),
            _ if plan.wishes.draft.is_some() => {
                let Frame { board, held } = Frame::around(plan, &line, &noise)?;
                (board, held)
            }
            _ => (plan.base(), plan.held()),
        };
        let is_begun = plan.wishes.draft.is_some() || start.signs().next().is_some();
        let (is_for_hard, wishes) = (plan.level >= Difficulty::Hard, plan.wishes.clone());
        let line = if plan.genre.shades_its_line() { start.solution_along(&line) } else { line };
        let sketch = Sketch { line, noise, is_for_hard, wishes, held };
        let is_met = |board: &Board| {
            Answer::new(board, &board.solution_along(&sketch.line)).faults().is_clean()
        };
        let dress = if is_begun { plan.design.fill_in } else { plan.design.add_clues };
        let board = dress(start, &sketch)?;
        let blemishes = plan.design.blemishes.map(|find| find(&Answer::new(&board, &sketch.line)));
        let mut misfits = blemishes.unwrap_or_default();
        if plan.has_wishes() {
            (!misfits.is_empty() || is_met(&board)).then_some(())?;
            misfits.extend(plan.wishes.misfits(&board, &sketch.held));
        }
        Some(Self { source, sketch, board, misfits })
    }
}

/// The Metropolis rule, for a line that a search has changed. It is lenient, since the frame may
/// allow few lines.
fn keeps_the_style(plan: &Plan, [old, new]: [&Marks; 2], random: &mut Random) -> bool {
    let score = |line: &Marks| -> i32 {
        let at = |node| match plan.design.style.score() {
            Some(score) => score(Around::of(line, node)),
            None => 2 * line.degree(node) as i32,
        };
        line.size().cells().map(at).sum()
    };
    random.accepts((score(new) - score(old)) / (4 * plan.wishes.symmetry.order() as i32))
}
