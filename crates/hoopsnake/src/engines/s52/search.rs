//! A depth-first search over whole columns, which remembers the edges that lead nowhere.
//!
//! A lake that is hard from one side is often easy from the other, so two searches take turns.
//! Where the obstacle is in the middle, both would try every way to reach it. So a third starts
//! part of the way in, from any edge at all, and moves its start back each time it gets through.
//! It comes to rest just before the obstacle, and if it fails from there, no snake exists.

use std::iter::successors;
use std::ops::ControlFlow::{self, Break, Continue};

use hashbrown::HashSet;

use super::Lake;
use super::column::{Column, Edge};
use super::course::{Stage, course, may_enter};
use crate::base::budget::{Budget, Progress, Stopped};

/// How many edges a search expands in its first turn, and in its longest.
const FIRST_TURN: u32 = 1 << 8;
const LONGEST_TURN: u32 = 1 << 16;

/// How many edges are looked up between two reports to the budget.
const REPORT_EVERY: u32 = 1 << 14;

/// An edge's key, and the depth at which it leads nowhere.
type Dead = (u8, [u32; 3]);

/// A snake's rows in each column, as bits.
type Columns = [u32; Lake::MAX_SIDE];

/// A snake other than the `known` one.
pub(super) fn find(
    lake: &Lake,
    known: Columns,
    budget: &Budget,
) -> Result<Option<Columns>, Stopped> {
    let courses = courses(lake);
    let mut searches = searches(&courses, budget).map(|search| Search { known, ..search });
    let mut turn = FIRST_TURN;
    loop {
        for index in 0..searches.len() {
            // While a table grows it takes its old room, and twice that.
            let room: usize = searches.iter().map(|search| search.dead.capacity()).sum();
            let search = &mut searches[index];
            if search.dead.len() + turn as usize > search.dead.capacity() {
                let grown = 2 * (search.dead.capacity() + turn as usize);
                budget.allow((room + grown) as u64 * (size_of::<Dead>() as u64 + 4))?;
                search.dead.try_reserve(turn as usize).map_err(|_| Stopped::OutOfMemory)?;
            }
            match search.take_turn(turn) {
                Continue(()) => return Ok(None),
                Break(Halt::GotThrough) => return Ok(Some(search.columns)),
                Break(Halt::TurnIsOver) => {}
                Break(Halt::Stopped(stopped)) => return Err(stopped),
            }
        }
        turn = LONGEST_TURN.min(2 * turn);
    }
}

fn courses(lake: &Lake) -> [Vec<Stage>; 2] {
    [course(lake, 0..lake.side()), course(lake, (0..lake.side()).rev())]
}

fn searches<'a>([rightward, leftward]: &'a [Vec<Stage>; 2], budget: &'a Budget) -> [Search<'a>; 3] {
    [(rightward, 0), (leftward, 0), (rightward, rightward.len() - 1)]
        .map(|(stages, start)| Search::new(stages, start, budget))
}

enum Halt {
    GotThrough,
    TurnIsOver,
    Stopped(Stopped),
}

struct Search<'a> {
    stages: &'a [Stage],
    /// The stage that it starts at, and the strands that enter there.
    start: usize,
    entering: u32,
    dead: HashSet<Dead>,
    columns: Columns,
    known: Columns,
    /// How often it has come upon the known snake. The edges along that are not dead.
    sightings: u64,
    edges_left: u32,
    lookups: u32,
    budget: &'a Budget<'a>,
}

impl<'a> Search<'a> {
    fn new(stages: &'a [Stage], start: usize, budget: &'a Budget) -> Self {
        let columns = [0; Lake::MAX_SIDE];
        Self {
            stages,
            start,
            entering: 0,
            dead: HashSet::new(),
            columns,
            known: columns,
            sightings: 0,
            edges_left: 0,
            lookups: 0,
            budget,
        }
    }

    /// Goes on until it gets through from the first stage, or has tried everything.
    fn take_turn(&mut self, edges: u32) -> ControlFlow<Halt> {
        self.edges_left = edges;
        loop {
            match self.explore_from_start() {
                Break(Halt::GotThrough) if self.start > 0 => {
                    (self.start, self.entering) = (self.start - 1, 0);
                }
                outcome => return outcome,
            }
        }
    }

    fn explore_from_start(&mut self) -> ControlFlow<Halt> {
        let (behind, ahead) = self.stages.split_at(self.start);
        let Some(previous) = behind.last() else {
            return self.explore(0, &Edge::open(0, &ahead[0]));
        };
        // The next larger set of rows in which no two are neighbours.
        let next = |&rows: &u32| Some((rows | rows >> 1).checked_add(1)? & !(rows >> 1));
        for strands in successors(Some(self.entering), next).take_while(|&s| s <= previous.exits) {
            self.entering = strands;
            self.spend()?;
            if may_enter(strands, previous, ahead) {
                self.explore(self.start, &Edge::open(strands, &ahead[0]))?;
            }
        }
        Continue(())
    }

    fn explore(&mut self, depth: usize, edge: &Edge) -> ControlFlow<Halt> {
        let stages = self.stages;
        let Some(stage) = stages.get(depth) else {
            let is_known = self.start == 0 && self.columns == self.known;
            self.sightings += u64::from(is_known);
            return if is_known { Continue(()) } else { Break(Halt::GotThrough) };
        };
        if self.lookups.is_multiple_of(REPORT_EVERY)
            && let Err(stopped) = self.budget.report(Progress::default())
        {
            return Break(Halt::Stopped(stopped));
        }
        self.lookups = self.lookups.wrapping_add(1);
        let key = (depth as u8, edge.key());
        if self.dead.contains(&key) {
            return Continue(());
        }
        self.spend()?;
        let sightings = self.sightings;
        Column::new(stage, stages.get(depth + 1), edge).fillings(&mut |cells, edge| {
            self.columns[stage.col] = cells;
            self.explore(depth + 1, edge)
        })?;
        if self.sightings == sightings {
            self.dead.insert(key);
        }
        Continue(())
    }

    fn spend(&mut self) -> ControlFlow<Halt> {
        self.edges_left = self.edges_left.saturating_sub(1);
        if self.edges_left == 0 { Break(Halt::TurnIsOver) } else { Continue(()) }
    }
}

/// Whether each of the three searches, left to itself in short turns, finds a snake.
#[cfg(test)]
pub(super) fn verdicts(lake: &Lake) -> [bool; 3] {
    let (courses, budget) = (courses(lake), Budget::default());
    searches(&courses, &budget).map(|mut search| {
        loop {
            match search.take_turn(2 * lake.side() as u32) {
                Break(Halt::TurnIsOver) => {}
                outcome => break outcome.is_break(),
            }
        }
    })
}
