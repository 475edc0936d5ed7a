//! Finds a model's first solutions. Where the search stalls, other methods take turns with it.
//!
//! The search alone finishes nearly every puzzle at once. On the few boards where it does not, it
//! may take years, and one of two helpers is often quick:
//!
//! - a *reinforced* search has what its genre finds too costly for every board, and keeps running
//!   totals of its counts;
//! - the sparse sweep takes no longer on an impossible board than on any other, if that is narrow.
//!   For a snake with counts, the search by [`columns`] takes its place, and starts far sooner.
//!
//! ```text
//!   search       ━━━━━━━━    ━━    ━━    ━━  ━━  ━━
//!   reinforced           ━━    ━━    ━━    ━━  ━━  ━━ ...
//!   sweep                  ━━    ━━    ╳ it has grown too large
//! ```
//!
//! Turns are measured in counted work, so the same method wins on every machine.

use num_bigint::BigUint;

use super::columns::{self, Host};
use super::search::{Counters, Outcome, Solver};
use super::sparse::{Diagram, Network, Plan};
use crate::base::budget::{Budget, MILLISECOND, Pulse, Stopped, Work};
use crate::base::checkpoint::Journal;
use crate::base::choice::choose;
use crate::base::counts::Arithmetic;
use crate::base::grid::Marks;
use crate::model::{Lit, Model};

/// The most memory that the sweep gets. One that needs more would take many seconds.
const SWEEP_BYTES: u64 = 64 << 20;
const DIAGRAM_BYTES: u64 = 512 << 20;
const COLUMNS_BYTES: u64 = 256 << 20;

/// Without reinforcements or a longer count than this, a second search would only repeat the first.
const LONG_COUNT: usize = 20;
/// A sweep that has not finished in so many turns is likely to take long, and gets shorter ones.
const FULL_SWEEP_TURNS: usize = 20;

/// What it takes to refuse a snake.
const WORK_PER_CELL: Work = 50;

/// How the work is divided.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Turns {
    /// How long the search looks for a solution before it counts as stalled.
    pub head_start: Work,
    /// The sweep's turn, and those of the search and of the reinforced search.
    pub sweep: Work,
    pub searches: [Work; 2],
}

const USUAL: Turns = Turns {
    head_start: 20 * MILLISECOND,
    sweep: 2 * MILLISECOND,
    searches: [3 * MILLISECOND, 4 * MILLISECOND],
};

/// The search by columns finishes most snakes within its first turn.
const FOR_SNAKES: Turns =
    Turns { head_start: MILLISECOND, sweep: 12 * MILLISECOND, searches: USUAL.searches };

/// Makes the model for the sweep, and the reinforced one. They must have the solutions of the model
/// that is being solved, or be [narrowed](Model::is_narrowed).
pub(crate) type Helpers<'a> = &'a dyn Fn() -> Result<[Model; 2], Stopped>;

struct Search<'a> {
    model: &'a Model,
    solver: Solver,
    turn: Work,
}

struct Team<'a> {
    searches: Vec<Search<'a>>,
    most: usize,
    found: &'a mut Vec<Marks>,
}

/// Adds solutions to the empty list `found` until it has the `most`, or there are no more. The solver
/// that it gives has excluded them.
pub(crate) fn find(
    model: &Model,
    helpers: Helpers,
    most: usize,
    found: &mut Vec<Marks>,
    budget: &Budget,
) -> Result<Solver, Stopped> {
    let turns = choose(if columns::suits(model) { FOR_SNAKES } else { USUAL });
    let mut solver = Solver::new(model, budget)?;
    while found.len() < most {
        match solver.solve_within(turns.head_start, budget)? {
            Outcome::Found => found.push(model.marks(|lit| solver.value(lit))),
            Outcome::Refuted => break,
            Outcome::OutOfWork => {
                let search = Search { model, solver, turn: turns.searches[0] };
                return with_help(search, helpers, turns, most, found, budget);
            }
        }
        solver.exclude();
    }
    Ok(solver)
}

fn with_help(
    search: Search,
    helpers: Helpers,
    turns: Turns,
    most: usize,
    found: &mut Vec<Marks>,
    budget: &Budget,
) -> Result<Solver, Stopped> {
    let [plain, model] = &helpers()?;
    let budget = &budget.set_aside(plain.bytes() + model.bytes());
    let mut team = Team { searches: vec![search], most, found };
    let has_long_count = model.counts.iter().any(|count| count.lits.len() > LONG_COUNT);
    if has_long_count || model.lens() != team.searches[0].model.lens() {
        team.add_helper(model, turns.searches[1], budget)?;
    } else {
        team.searches[0].turn += turns.searches[1];
    }
    let mut is_done = match columns::Plan::new(model, |lit| team.searches[0].solver.fact(lit)) {
        Some(plan) => {
            team.help(turns.sweep, budget, |helper| plan.search(helper).map(|()| true))?
        }
        None => {
            team.take_turns(budget)?
                || team.help(turns.sweep, budget, |helper| helper.sweep(plain))?
        }
    };
    team.searches[0].turn += turns.sweep / 2;
    while !is_done {
        is_done = team.take_turns(budget)?;
    }
    Ok(team.searches.swap_remove(0).solver)
}

impl<'a> Team<'a> {
    fn bytes(&self) -> u64 {
        self.searches.iter().map(|search| search.solver.bytes()).sum()
    }

    /// Gives each search a turn, and says whether the work is done.
    fn take_turns(&mut self, budget: &Budget) -> Result<bool, Stopped> {
        for index in (0..self.searches.len()).rev() {
            let others = self.bytes() - self.searches[index].solver.bytes();
            let Search { model, solver, turn } = &mut self.searches[index];
            if *turn == 0 {
                continue;
            }
            match solver.solve_within(*turn, &budget.set_aside(others)) {
                Ok(Outcome::OutOfWork) => {}
                Ok(Outcome::Refuted)
                    if self.found.iter().any(|it| model.may_have_tightened(it)) =>
                {
                    self.dismiss_helper()
                }
                Ok(Outcome::Refuted) => return Ok(true),
                Ok(Outcome::Found) => {
                    let solution = model.marks(|lit| solver.value(lit));
                    return self.record(solution, budget);
                }
                Err(Stopped::OverBudget { .. }) if others > 0 => self.dismiss_helper(),
                Err(stopped) => return Err(stopped),
            }
        }
        Ok(false)
    }

    /// Starts the reinforced search, if there is room for it.
    fn add_helper(&mut self, model: &'a Model, turn: Work, budget: &Budget) -> Result<(), Stopped> {
        let room = &budget.set_aside(self.bytes());
        match Solver::of_part(model, &model.whole(), Counters::THOROUGH, room) {
            Ok(mut solver) => {
                self.found.iter().for_each(|solution| solver.forbid(&model.naming(solution)));
                self.searches.push(Search { model, solver, turn });
                Ok(())
            }
            Err(Stopped::OverBudget { .. }) => Ok(()),
            Err(stopped) => Err(stopped),
        }
    }

    /// Leaves the reinforced search's memory and turns to the first.
    fn dismiss_helper(&mut self) {
        self.searches[0].turn += self.searches.remove(1).turn;
    }

    /// Says whether there are now enough solutions.
    fn record(&mut self, solution: Marks, budget: &Budget) -> Result<bool, Stopped> {
        self.found.push(solution.clone());
        for Search { model, solver, .. } in &mut self.searches {
            // If there is another solution, it is most likely much like this one.
            solver.visit(&Vec::from_iter(model.holding(&solution)), budget)?;
            solver.forbid(&model.naming(&solution));
        }
        Ok(self.found.len() >= self.most)
    }

    /// Runs a `job` in turns with the searches. It says whether the work is done, which it is unless
    /// the job has given up or grown too large.
    fn help(
        &mut self,
        turn: Work,
        budget: &Budget,
        job: impl FnOnce(&mut Helper<'_, 'a>) -> Result<bool, Stopped>,
    ) -> Result<bool, Stopped> {
        if turn == 0 {
            return Ok(false);
        }
        let room = budget.set_aside(2 * self.bytes());
        let mut helper =
            Helper { team: self, turn, turns: 0, spent: 0, is_done: false, budget, room };
        match job(&mut helper) {
            _ if helper.is_done => Ok(true),
            Err(Stopped::Outgrown | Stopped::OutOfMemory | Stopped::OverBudget { .. }) => Ok(false),
            ending => ending,
        }
    }
}

/// Runs an engine that cannot pause, by giving the searches their turns whenever it reports.
struct Helper<'h, 'a> {
    team: &'h mut Team<'a>,
    /// The length of its turn, how many it has had, and how much of the present one is gone.
    turn: Work,
    turns: usize,
    spent: Work,
    /// The engine has been interrupted, since the team has all that it was looking for.
    is_done: bool,
    budget: &'h Budget<'h>,
    /// The part of that which is left for the engine.
    room: Budget<'h>,
}

impl Helper<'_, '_> {
    fn share(&mut self, work: Work) -> Result<(), Stopped> {
        self.budget.spend(work)?;
        self.spent += work;
        if self.spent < if self.turns < FULL_SWEEP_TURNS { self.turn } else { self.turn / 4 } {
            return Ok(());
        }
        (self.spent, self.turns) = (0, self.turns + 1);
        let is_done = self.team.take_turns(self.budget)?;
        self.end_if(is_done)
    }

    fn end_if(&mut self, is_done: bool) -> Result<(), Stopped> {
        self.is_done = is_done;
        if is_done { Err(Stopped::Interrupted) } else { Ok(()) }
    }

    /// Says whether it has found an order in which `model` can be swept.
    fn sweep(&mut self, model: &Model) -> Result<bool, Stopped> {
        // The facts of the other solvers do not hold in the solutions that those have excluded.
        let mut solver = Solver::new(model, &self.room)?;
        solver.probe(&self.room)?;
        if solver.is_forced(Lit::FALSE) {
            return Ok(true);
        }
        let (budget, room) = (self.budget, self.room.set_aside(solver.bytes()));
        let network = Network::of_model(model, &|lit| solver.fact(lit), &mut Pulse::of(budget))?;
        let known = self.team.found.len();
        let poll = &mut |work, _| self.share(work);
        let Some(plan) = Plan::of_puzzle(network, Arithmetic::default(), poll)? else {
            return Ok(false);
        };
        let total = plan.run(&mut Journal::default(), &room.at_most(SWEEP_BYTES), poll)?.total;
        if total == known.into() {
            return Ok(true);
        }
        let mut diagram = Diagram::new(&plan, &room.at_most(DIAGRAM_BYTES), poll)?;
        for rank in (0u64..).map(BigUint::from).take_while(|rank| *rank < total) {
            let solution = diagram.marks(rank, model, |lit| solver.fact(lit));
            if !self.team.found.contains(&solution) && self.team.record(solution, budget)? {
                break;
            }
        }
        Ok(true)
    }
}

impl Host for Helper<'_, '_> {
    fn spend(&mut self, work: Work, bytes: u64) -> Result<(), Stopped> {
        self.room.at_most(COLUMNS_BYTES).allow_so_far(bytes)?;
        self.share(work)
    }

    fn offer(&mut self, lits: &[Lit]) -> Result<(), Stopped> {
        let Search { model, solver, .. } = &mut self.team.searches[0];
        if !solver.visit(lits, self.budget)? {
            return self.share(WORK_PER_CELL * lits.len() as Work);
        }
        let solution = model.marks(|lit| solver.value(lit));
        let is_done = self.team.record(solution, self.budget)?;
        self.end_if(is_done)
    }
}
