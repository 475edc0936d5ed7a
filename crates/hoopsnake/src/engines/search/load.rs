//! Loads a model. Each constraint is propagated as it comes, so that the later ones shrink.

use super::activity::Activity;
use super::clauses::Clauses;
use super::learn::Analysis;
use super::line::OneLine;
use super::tables::Tables;
use super::trail::{Conflict, Reason, Trail};
use super::{BYTES_PER_VAR, Counters, Solver};
use crate::base::budget::{Budget, Stopped, Work};
use crate::model::{Constraint, Line, Lit, Model, Part, Role, Strands, Table};

/// What it takes to make a model, load it and check a solution, for each variable.
const WORK_PER_VAR: Work = 100;

impl Solver {
    pub(crate) fn new(model: &Model, budget: &Budget) -> Result<Self, Stopped> {
        Self::of_part(model, &model.whole(), Counters::QUICK, budget)
    }

    /// For the line of `model` and only a `part` of its constraints.
    pub(crate) fn of_part(
        model: &Model,
        part: &Part,
        counters: Counters,
        budget: &Budget,
    ) -> Result<Self, Stopped> {
        budget
            .allow(BYTES_PER_VAR * model.vars as u64 + 3 * model.bytes().saturating_sub(1 << 20))?;
        let mut trail = Trail::default();
        trail.grow(model.vars);
        trail.lits.reserve(model.vars);
        model.off_the_board().for_each(|lit| trail.assign(!lit, Reason::Given));
        let mut solver = Self {
            strands: model.strands.clone(),
            probed: super::probe::roles(model),
            line: OneLine::new(model, &trail),
            head: trail.lits.len(),
            trail,
            tables: Tables::default(),
            tallies: Default::default(),
            clauses: Clauses::default(),
            activity: Activity::new(),
            analysis: Analysis::default(),
            is_exhausted: false,
            conflicts: 0,
            ticks: 0,
            work: 0,
            reported: 0,
            counters,
            schedule: Default::default(),
        };
        solver.grow(model.vars);
        solver.tables.reserve(model.tables.len() + 3 * model.size().area());
        solver.is_exhausted =
            solver.add_local_rules(model, part).and_then(|()| solver.add_line(model)).is_err();
        solver.add_counts(model, part, budget)?;
        solver.is_exhausted |= !model.has_a_place_to_begin() || !solver.colours_can_balance(model);
        budget.spend(WORK_PER_VAR * solver.trail.vars() as Work)?;
        Ok(solver)
    }

    /// Adds a further `part` of its model. All that it has learned stays true.
    pub(crate) fn add(
        &mut self,
        model: &Model,
        part: &Part,
        budget: &Budget,
    ) -> Result<(), Stopped> {
        self.backtrack(0);
        self.settle();
        self.is_exhausted = self.is_exhausted || self.add_local_rules(model, part).is_err();
        self.add_counts(model, part, budget)
    }

    fn add_local_rules(&mut self, model: &Model, part: &Part) -> Result<(), Conflict> {
        part.clauses.clone().try_for_each(|index| self.add_clause(model.clause(index)))?;
        let tables = &model.tables[part.tables.clone()];
        tables.iter().try_for_each(|rule| self.add_table(rule.table, rule.lits))
    }

    fn add_counts(&mut self, model: &Model, part: &Part, budget: &Budget) -> Result<(), Stopped> {
        for count in &model.counts[part.counts.clone()] {
            self.tick(budget)?;
            let vars = self.trail.vars();
            self.is_exhausted = self.is_exhausted || self.add_count(count).is_err();
            if self.trail.vars() > vars {
                budget.check(self.bytes())?;
            }
        }
        self.activity.grow(self.trail.vars());
        self.analysis.grow(self.trail.vars());
        self.settle();
        Ok(())
    }

    fn add_line(&mut self, model: &Model) -> Result<(), Conflict> {
        // Where a path cannot end it is like a loop, and one table says more than two would.
        let cannot_end = |strand| self.trail.is_false(Strands::lit(strand, Role::Extra));
        let strands = if model.line == Line::Path { self.strands.all().end } else { 0 };
        let cannot_end = Vec::from_iter((0..strands).map(cannot_end));
        model.state_the_line(&cannot_end, |_, _, constraint| match constraint {
            Constraint::Table(rule) => self.add_table(rule.table, rule.lits),
            Constraint::Clause(lits) => self.add_clause(&lits),
            Constraint::Count(count) => self.add_count(&count),
        })
    }

    /// Each edge joins the two colours of a chessboard, so the line has equally many ends of edges on
    /// each. Learning would take exponential time to find that one colour has too many.
    fn colours_can_balance(&self, model: &Model) -> bool {
        let (mut certain, mut possible) = ([0; 2], [0; 2]);
        for cell in self.strands.size.cells() {
            let colour = usize::from(cell.is_dark());
            for strand in self.strands.at(cell) {
                let [visited, end] =
                    [Role::Visited, Role::Extra].map(|it| Strands::lit(strand, it));
                let end = if model.line.is_closed() { Lit::FALSE } else { end };
                // A bridge takes the place of an edge, and stays within its node.
                let most = 2 - usize::from(self.trail.is_true(end));
                let bridges = usize::from(self.strands.bridge(strand).is_some());
                let least = 1 + usize::from(self.trail.is_false(end)) - bridges;
                certain[colour] += least * usize::from(self.trail.is_true(visited));
                possible[colour] += most * usize::from(!self.trail.is_false(visited));
            }
        }
        certain[0] <= possible[1] && certain[1] <= possible[0]
    }

    fn grow(&mut self, vars: usize) {
        self.trail.grow(vars);
        self.tables.grow(vars);
        self.tallies.grow(vars);
        self.clauses.grow(vars);
    }

    pub(super) fn fresh(&mut self) -> Lit {
        let var = self.trail.vars();
        self.grow(var + 1);
        Lit::of(var)
    }

    pub(super) fn add_clause(&mut self, lits: &[Lit]) -> Result<(), Conflict> {
        if lits.iter().any(|&lit| self.trail.is_true(lit)) {
            return Ok(());
        }
        let mut open = std::mem::take(&mut self.trail.conflict);
        open.clear();
        open.extend(lits.iter().filter(|&&lit| self.trail.is_open(lit)));
        match open[..] {
            [] => return Err(Conflict),
            [lit] => self.trail.assign(lit, Reason::Given),
            _ => _ = self.clauses.add(&open, 0),
        }
        self.trail.conflict = open;
        self.propagate_locally()
    }

    #[inline]
    pub(super) fn add_table<const N: usize>(
        &mut self,
        table: &'static Table,
        lits: [Lit; N],
    ) -> Result<(), Conflict> {
        self.tables.add(table, Table::pad(lits), &mut self.trail)?;
        if self.head < self.trail.lits.len() { self.propagate_locally() } else { Ok(()) }
    }
}
