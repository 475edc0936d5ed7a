//! A line with all its clues, which can be changed a little at a time.

use std::sync::Arc;

use super::chance::Chance;
use super::loops::RandomLoop;
use super::snakes::random_snake;
use crate::budget::{Budget, Stopped};
use crate::genres::{Clues, Design, Sketch, Style};
use crate::grid::{Cell, Grid, Size};
use crate::model::Technique;
use crate::setter::deducer::Deducer;

#[derive(Clone)]
pub(super) struct Draft {
    design: &'static Design,
    /// A snake keeps its line.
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

    /// The same draft, but for its line and its luck around `node`.
    pub(super) fn changed(&self, node: Cell, idle_bonus: i32, chance: &mut Chance) -> Option<Self> {
        let mut random_loop = self.random_loop.clone();
        random_loop
            .iter_mut()
            .for_each(|line| line.stir(node, 2, 1 + chance.below(4), idle_bonus, chance));
        let mut luck = self.sketch.luck.clone();
        for near in node.neighbours().into_iter().flatten().chain([node]) {
            if luck.size.contains(near) && chance.below(2) == 0 {
                luck[near] = chance.word();
            }
        }
        let sketch = Sketch {
            line: random_loop.as_ref().map_or_else(|| self.sketch.line.clone(), RandomLoop::line),
            luck,
        };
        Some(Self { random_loop, clues: (self.design.dress)(&sketch)?, sketch, ..*self })
    }

    pub(super) fn stuck(&self, hardest: Technique, budget: &Budget) -> Result<Stuck, Stopped> {
        let mut deducer = Deducer::new(&*self.clues, budget)?;
        deducer.settle(hardest).expect("a draft's line meets its clues");
        let (model, line) = (&deducer.model, &self.sketch.line);
        let open_edges =
            |node| model.edges(node).into_iter().filter(|&edge| deducer.is_open(edge)).count();
        if line.size().edges().all(|(node, side, _)| {
            !line.has_line(node, side) || !deducer.is_open(model.edge(node, side))
        }) {
            return Ok(Stuck { unknown: 0, frontier: Vec::new() });
        }
        let frontier =
            line.size().cells().filter(|&node| (1..4).contains(&open_edges(node))).collect();
        Ok(Stuck { unknown: line.size().cells().map(open_edges).sum(), frontier })
    }
}

/// What deductions leave open: how much, and the nodes where that borders on what is known.
pub(super) struct Stuck {
    pub unknown: usize,
    pub frontier: Vec<Cell>,
}
