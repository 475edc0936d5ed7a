//! Loads a model. Each constraint is propagated as it comes, so that the later ones shrink.

use super::activity::Activity;
use super::clauses::Clauses;
use super::learn::Analysis;
use super::line::OneLine;
use super::tables::Tables;
use super::trail::{Conflict, Reason, Trail};
use super::{BYTES_PER_VAR, Solver};
use crate::budget::{Budget, Stopped};
use crate::model::line::{ON_LOOP, ON_PATH, PATH_END};
use crate::model::{Count, Line, Lit, Model, Role, Table};

impl Solver {
    pub(crate) fn new(model: &Model, budget: &Budget) -> Result<Self, Stopped> {
        budget.allow(BYTES_PER_VAR * model.vars as u64)?;
        let mut trail = Trail::default();
        trail.grow(model.vars);
        trail.lits.reserve(model.vars);
        model.off_the_board().for_each(|lit| trail.assign(!lit, Reason::Given));
        let mut solver = Self {
            lattice: model.lattice,
            line: OneLine::new(model.lattice, model.line, &trail),
            head: trail.lits.len(),
            trail,
            tables: Tables::default(),
            tallies: Default::default(),
            clauses: Clauses::default(),
            activity: Activity::default(),
            analysis: Analysis::default(),
            is_exhausted: false,
            conflicts: 0,
            ticks: 0,
            work: 0,
            schedule: Default::default(),
        };
        solver.grow(model.vars);
        solver.tables.reserve(model.tables.len() + 3 * model.lattice.size.area());
        solver.is_exhausted = solver.add_local_rules(model).is_err();
        for count in &model.counts {
            solver.tick(budget)?;
            solver.is_exhausted = solver.is_exhausted || solver.add_count(count).is_err();
        }
        solver.activity = Activity::new(solver.trail.vars());
        solver.analysis = Analysis::new(solver.trail.vars());
        solver.settle();
        solver.is_exhausted |= model.line == Line::Loop && !solver.colours_can_balance();
        Ok(solver)
    }

    fn add_local_rules(&mut self, model: &Model) -> Result<(), Conflict> {
        model.clauses().try_for_each(|clause| self.add_clause(clause))?;
        model.tables.iter().try_for_each(|rule| self.add_table(rule.table, rule.lits))?;

        let lattice = self.lattice;
        let all = |role| lattice.nodes().map(move |node| lattice.lit(node, role));
        for node in lattice.nodes() {
            let [right, down, left, up] = lattice.edges(node);
            let [visited, extra] = [Role::Visited, Role::Extra].map(|role| lattice.lit(node, role));
            // Where a path cannot end, it is like a loop, and one table says more than the two.
            if model.line == Line::Loop || self.trail.is_false(extra) {
                self.add_table(&ON_LOOP, [right, down, left, up, visited])?;
            } else {
                self.add_table(&ON_PATH, [right, down, left, up, visited])?;
                self.add_table(&PATH_END, [right, down, left, up, extra])?;
            }
        }
        if model.line == Line::Path {
            return self.add_count(&Count {
                lits: all(Role::Extra).collect(),
                range: 2..=2,
                is_spaced: false,
            });
        }
        // These follow from the degrees, but carry much further.
        model.borders().try_for_each(|rule| self.add_table(rule.table, rule.lits))?;
        if all(Role::Visited).any(|visited| self.trail.is_true(visited)) {
            return Ok(());
        }
        self.add_clause(&Vec::from_iter(all(Role::Visited)))
    }

    /// A loop alternates between the colours of a chessboard. Learning would take exponential
    /// time to find that one colour has too many nodes that must be visited.
    fn colours_can_balance(&self) -> bool {
        let (mut certain, mut possible) = ([0; 2], [0; 2]);
        self.lattice.size.cells().for_each(|cell| {
            let visited = self.lattice.lit(self.lattice.node(cell), Role::Visited);
            certain[usize::from(cell.is_dark())] += usize::from(self.trail.is_true(visited));
            possible[usize::from(cell.is_dark())] += usize::from(!self.trail.is_false(visited));
        });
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
