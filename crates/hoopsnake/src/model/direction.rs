//! Gives the line a direction.
//!
//! Each edge gets two more variables, called steps: one for each way in which the line can travel
//! it. A drawn edge is travelled in just one way, and one step enters a visited strand and one
//! leaves it.
//!
//! ```text
//!     ● ──▶ ● ──▶ ●
//!                 │
//!           ● ◀── ▼
//! ```
//!
//! The direction is not a part of an answer. A loop that no rule steers would fit both ways, and be
//! counted twice, so such a loop is made to run clockwise.

use std::sync::LazyLock;

use super::labels::SAME;
use super::{Focus, Lit, Model, Role, Rule, Strand, Strands, Table};
use crate::base::grid::{Cell, Side};

static ONE_WAY: LazyLock<Table> = LazyLock::new(|| {
    Table::new(|[edge, there, back]| u8::from(edge) == u8::from(there) + u8::from(back))
});
static AT_MOST_ONE: LazyLock<Table> =
    LazyLock::new(|| Table::new(|steps: [bool; 4]| taken(steps) <= 1));
/// Just one of four steps is taken if the last literal holds, and none if it does not.
static JUST_ONE: LazyLock<Table> =
    LazyLock::new(|| Table::new(|[a, b, c, d, one]| taken([a, b, c, d]) == usize::from(one)));

fn taken(steps: [bool; 4]) -> usize {
    steps.iter().filter(|&&step| step).count()
}

static KEEPS_ITS_WAY: Rule = Rule::new("The line keeps its direction", Focus::Direction);

#[derive(Clone, Debug, Default)]
pub(super) struct Direction {
    /// For each strand, the step that leaves it on each side.
    steps: Vec<[Lit; 4]>,
    /// The variable of the first step, and the strands that each step goes from and to.
    first_var: usize,
    ends: Vec<[u32; 2]>,
    /// Where a path starts.
    start: Option<Strand>,
    /// Literals, any one of which lets a rule decide the direction.
    steering: Vec<Lit>,
}

impl Model {
    /// Adds the steps. A path runs from the first of its `ends` to the second.
    pub(crate) fn direct(&mut self, ends: Option<[Strand; 2]>) {
        let strands = self.strands.clone();
        let mut steps = vec![[Lit::FALSE; 4]; strands.all().end];
        self.direction.first_var = self.vars;
        for (strand, side) in strands.all().flat_map(|at| Side::ALL.map(|side| (at, side))) {
            if let Some(next) = strands.neighbour(strand, side) {
                steps[strand][side as usize] = self.fresh();
                self.direction.ends.push([strand as u32, next as u32]);
            }
        }
        for strand in strands.all() {
            let (edges, neighbours) = (strands.edges(strand), strands.neighbours(strand));
            let (out, visited) = (steps[strand], Strands::lit(strand, Role::Visited));
            let into: [Lit; 4] = std::array::from_fn(|side| steps[neighbours[side]][side ^ 2]);
            for side in Side::FORWARD.map(|side| side as usize) {
                if out[side] != Lit::FALSE {
                    self.because(&KEEPS_ITS_WAY, strands.node(strand));
                    self.table(&ONE_WAY, [edges[side], out[side], into[side]]);
                }
            }
            for (end, [a, b, c, d]) in [into, out].into_iter().enumerate() {
                self.because(&KEEPS_ITS_WAY, strands.node(strand));
                if ends.is_some_and(|ends| ends[end] == strand) {
                    [a, b, c, d].into_iter().for_each(|step| self.require(!step));
                } else {
                    self.table(&AT_MOST_ONE, [a, b, c, d]);
                    // The number of edges gives this too, and a hint says it better that way.
                    self.as_a_shortcut();
                    self.implied(&JUST_ONE, [a, b, c, d, visited]);
                }
            }
        }
        self.direction.steps = steps;
        self.direction.start = ends.map(|[start, _]| start);
    }

    /// The line leaves `node` on this side, and does not come in there.
    pub(crate) fn must_travel(&mut self, node: Cell, side: Side) {
        self.require(self.edge(node, side));
        self.require(self.step(node, side));
        self.direction.steering.push(Lit::TRUE);
    }

    /// The line may come in on this side of `node`, but does not leave there.
    pub(crate) fn never_travel(&mut self, node: Cell, side: Side) {
        self.require(!self.step(node, side));
        self.direction.steering.push(self.edge(node, side));
    }

    /// Makes a loop run clockwise unless it is steered. Call it after the last rule on direction.
    pub(crate) fn count_both_ways_once(&mut self) {
        let mut steering = std::mem::take(&mut self.direction.steering);
        steering.sort_unstable();
        steering.dedup();
        if steering.contains(&Lit::TRUE) {
            return;
        }
        self.as_a_shortcut();
        let is_steered = self.whether_any(&steering);
        for node in self.size().before(Side::Right).cells() {
            let is_clockwise = self.inside_on_right(node, Side::Right);
            self.any([is_steered, !self.step(node, Side::Right), is_clockwise]);
        }
    }

    /// A loop that does not cross itself has its inside to the same hand all the way round. The
    /// steps alone show that only once the whole loop is drawn.
    pub(crate) fn keep_the_inside_to_one_hand(&mut self) {
        let is_clockwise = self.fresh();
        for (node, side, next) in self.size().edges() {
            for (from, side) in [(node, side), (next, side.opposite())] {
                let (step, on_right) = (self.step(from, side), self.inside_on_right(from, side));
                self.table(&SAME, [step, on_right, is_clockwise]);
            }
        }
    }

    /// The nodes that `lit` goes from and to, if its variable is a step.
    pub(crate) fn step_of(&self, lit: Lit) -> Option<[Cell; 2]> {
        let ends = self.direction.ends.get(lit.var().checked_sub(self.direction.first_var)?)?;
        Some(ends.map(|strand| self.strands.node(strand as Strand)))
    }

    pub(super) fn start(&self) -> Option<Strand> {
        self.direction.start
    }

    /// The line leaves `node` on this side.
    pub(crate) fn step(&self, node: Cell, side: Side) -> Lit {
        self.direction.steps[self.strands.on_side(node, side)][side as usize]
    }
}
