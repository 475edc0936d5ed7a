//! A line with all its clues, and the small changes that make it sound, or harder.

use std::sync::Arc;

use super::chance::Chance;
use super::loops::RandomLoop;
use super::snakes::random_snake;
use super::{hardest_in, has_one_solution};
use crate::budget::{Budget, Progress, Stopped};
use crate::genres::{Clues, Design, Sketch, Style};
use crate::grid::{Cell, Grid, Size};
use crate::model::Technique;
use crate::setter::deducer::Deducer;
use crate::setter::grade::{Difficulty, Grade};

#[derive(Clone)]
pub(super) struct Draft {
    design: &'static Design,
    /// A snake is never changed.
    random_loop: Option<RandomLoop>,
    pub sketch: Sketch,
    pub clues: Arc<dyn Clues>,
}

impl Draft {
    pub(super) fn new(design: &'static Design, nodes: Size, chance: &mut Chance) -> Option<Self> {
        let random_loop = match design.style {
            Style::Loop(charm) => Some(RandomLoop::new(nodes, charm, chance)),
            Style::Snake => None,
        };
        let line =
            random_loop.as_ref().map_or_else(|| random_snake(nodes, chance), RandomLoop::line);
        let sketch = Sketch { line, luck: Grid::from_fn(nodes, |_| chance.word()) };
        Some(Self { design, random_loop, clues: (design.dress)(&sketch)?, sketch })
    }

    /// Changes it where deductions up to the `hardest` get stuck, until they solve it or that seems hopeless.
    pub(super) fn repair(
        &mut self,
        hardest: Technique,
        chance: &mut Chance,
        budget: &Budget,
    ) -> Result<bool, Stopped> {
        let mut stuck = self.stuck(hardest);
        let mut tries_left = 150;
        while tries_left > 0
            && let Some(node) = chance.pick(&stuck.frontier)
        {
            budget.report(Progress::default())?;
            tries_left -= 1;
            let Some(changed) = self.changed(node, chance) else { continue };
            let now = changed.stuck(hardest);
            if now.unknown < stuck.unknown {
                tries_left = 150;
            }
            if now.unknown <= stuck.unknown {
                (*self, stuck) = (changed, now);
            }
        }
        Ok(stuck.unknown == 0)
    }

    /// Changes it at random, and keeps what leaves it unique and no easier, until it is well within `wanted`.
    pub(super) fn harden(
        &mut self,
        wanted: Difficulty,
        chance: &mut Chance,
        budget: &Budget,
    ) -> Result<(), Stopped> {
        let size = self.sketch.line.size();
        let grade = |draft: &Self| {
            Grade::of(
                &*draft.clues,
                &draft.sketch.line,
                hardest_in(wanted).min(Technique::WhatIf),
                budget,
            )
        };
        let rank = |grade: &Grade| {
            let steps = |least| grade.steps.range(least..).map(|(_, steps)| steps).sum::<usize>();
            (grade.difficulty(), steps(Technique::WhatIf), steps(Technique::Closure))
        };
        let plenty = 3 + size.area() / 50;
        let enough = match wanted {
            Difficulty::Easy | Difficulty::Expert => (wanted, 0, 0),
            Difficulty::Medium => (wanted, 0, plenty),
            Difficulty::Hard => (wanted, plenty, 0),
        };
        let (mut best, mut tries_left) = (rank(&grade(self)?), 400);
        while best < enough && tries_left > 0 {
            tries_left -= 1;
            let node = Cell::new(chance.below(size.rows), chance.below(size.cols));
            let Some(changed) = self.changed(node, chance) else { continue };
            if has_one_solution(&*changed.clues, budget)? {
                let new = grade(&changed)?;
                let fits = new.steps.keys().all(|&technique| technique <= hardest_in(wanted));
                if fits && rank(&new) > best {
                    tries_left = 400;
                }
                if fits && rank(&new) >= best {
                    (*self, best) = (changed, rank(&new));
                }
            }
        }
        Ok(())
    }

    /// The same draft, but for its line and its luck around `node`.
    fn changed(&self, node: Cell, chance: &mut Chance) -> Option<Self> {
        let mut random_loop = self.random_loop.clone()?;
        random_loop.stir(node, 2, 1 + chance.below(4), chance);
        let mut luck = self.sketch.luck.clone();
        for near in node.neighbours().into_iter().flatten().chain([node]) {
            if luck.size.contains(near) && chance.below(2) == 0 {
                luck[near] = chance.word();
            }
        }
        let sketch = Sketch { line: random_loop.line(), luck };
        Some(Self {
            random_loop: Some(random_loop),
            clues: (self.design.dress)(&sketch)?,
            sketch,
            ..*self
        })
    }

    fn stuck(&self, hardest: Technique) -> Stuck {
        let mut deducer = Deducer::new(&*self.clues);
        deducer.settle(hardest).expect("a draft's line meets its clues");
        let (model, line) = (&deducer.model, &self.sketch.line);
        let open_edges =
            |node| model.edges(node).into_iter().filter(|&edge| deducer.is_open(edge)).count();
        if line.size().edges().all(|(node, side, _)| {
            !line.has_line(node, side) || !deducer.is_open(model.edge(node, side))
        }) {
            return Stuck { unknown: 0, frontier: Vec::new() };
        }
        let frontier =
            line.size().cells().filter(|&node| (1..4).contains(&open_edges(node))).collect();
        Stuck { unknown: line.size().cells().map(open_edges).sum(), frontier }
    }
}

/// What deductions leave open: how much, and the nodes where that borders on what is known.
struct Stuck {
    unknown: usize,
    frontier: Vec<Cell>,
}
