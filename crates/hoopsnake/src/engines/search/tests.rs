//! The search against a library's solver, and its counters and tables against brute force.

use std::sync::LazyLock;

use batsat::{BasicSolver, SolverInterface, lbool};
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::counter::Counter;
use super::*;
use crate::base::choice::{forcing, scaled};
use crate::base::grid::Cell;
use crate::model::{Line, Model, Strands, Table};

/// A model with these free variables. Its loop is the only one there is, and plays no part.
fn free_variables(count: usize) -> (Model, Vec<Lit>) {
    let mut model = Model::new(Size::new(2, 2), Line::Loop);
    let vars = (0..count).map(|_| model.fresh()).collect();
    (model, vars)
}

fn random_lits(vars: &[Lit], count: usize, random: &mut ChaCha8Rng) -> Vec<Lit> {
    let chosen: Vec<_> = vars.choose_multiple(random, count).copied().collect();
    chosen.into_iter().map(|var| var.is(random.random())).collect()
}

fn solution_count(model: &Model) -> usize {
    let budget = Budget::default();
    let mut solver = Solver::new(model, &budget).unwrap();
    std::iter::from_fn(|| solver.solve(&budget).unwrap().then(|| solver.exclude())).count()
}

#[test]
fn verdicts_agree_with_a_library_solver_on_random_formulas() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let (mut verdicts, mut most_conflicts) = ([0, 0], 0);
    for size in (5..200).step_by(2) {
        let (mut model, vars) = free_variables(size);
        let mut oracle = BasicSolver::default();
        let oracle_vars: Vec<_> = (0..model.vars).map(|_| oracle.new_var_default()).collect();
        // At this density, about half of all formulas can be satisfied.
        for _ in 0..size * 43 / 10 {
            let len = [2, 4, 3][random.random_range(0..40).min(2)];
            let clause = random_lits(&vars, len, &mut random);
            let translate = |lit: &Lit| batsat::Lit::new(oracle_vars[lit.var()], lit.is_positive());
            oracle.add_clause_reuse(&mut clause.iter().map(translate).collect());
            model.any(clause);
        }
        let budget = Budget::default();
        let mut solver = Solver::new(&model, &budget).unwrap();
        // An early reduction of the learned clauses lets small formulas test it.
        solver.schedule = Schedule { restarts: 1, next_restart: 50, next_reduction: 0 };
        let is_satisfiable = solver.solve(&budget).unwrap();
        assert_eq!(is_satisfiable, oracle.solve_limited(&[]) == lbool::TRUE, "{size} variables");
        let holds = |clause: &[Lit]| clause.iter().any(|&lit| solver.value(lit) == Some(true));
        assert_eq!(model.clauses().all(holds) && !solver.is_exhausted, is_satisfiable);
        verdicts[usize::from(is_satisfiable)] += 1;
        most_conflicts = solver.conflicts.max(most_conflicts);
    }
    assert!(
        verdicts[0] > 20 && verdicts[1] > 20 && most_conflicts > 2000,
        "{verdicts:?} {most_conflicts}"
    );
}

#[test]
fn tables_and_every_kind_of_counter_have_as_many_solutions_as_brute_force_finds() {
    fn rule([a, b, c, d, e]: [bool; 5]) -> bool {
        (a ^ b ^ c) || (d && !e)
    }
    static TABLE: LazyLock<Table> = LazyLock::new(|| Table::new(rule));
    let mut random = ChaCha8Rng::seed_from_u64(2);
    let counters = [Counter::Tally, Counter::Unary, Counter::Binary];
    let mut uses = [0; 3];
    for _ in 0..scaled(300) {
        let (mut model, vars) = free_variables(10);
        for _ in 0..random.random_range(0..4) {
            model.table::<5>(&TABLE, random_lits(&vars, 5, &mut random).try_into().unwrap());
        }
        for _ in 0..random.random_range(1..4) {
            let lits = random_lits(&vars, random.random_range(0..=10), &mut random);
            let least = random.random_range(0..=lits.len() / 2 + 1);
            if random.random_bool(0.3) {
                lits.windows(2).for_each(|two| model.any([!two[0], !two[1]]));
                model.count_spaced(lits, least);
            } else {
                model.count(lits, least..=least + random.random_range(0..3));
            }
        }
        let expected = (0..1u32 << vars.len()).filter(|bits| {
            let holds =
                |lit: Lit| (bits >> (lit.var() - vars[0].var()) & 1 == 1) == lit.is_positive();
            model.tables.iter().all(|table| rule(table.lits.map(holds)))
                && model.clauses().all(|clause| clause.iter().any(|&lit| holds(lit)))
                && model.counts.iter().all(|count| {
                    count.range.contains(&count.lits.iter().filter(|&&lit| holds(lit)).count())
                })
        });
        let expected = expected.count();
        for (counter, uses) in counters.into_iter().zip(&mut uses) {
            *uses += forcing(counter, || {
                assert_eq!(solution_count(&model), expected, "{counter:?} {:?}", model.counts);
            });
        }
    }
    assert!(uses.iter().all(|&uses| uses > 150), "{uses:?}");
}

#[test]
fn a_large_count_admits_just_the_totals_in_its_range() {
    for total in 140..165 {
        let (mut model, vars) = free_variables(301);
        model.count(vars.clone(), 147..=157);
        // Later counts are loaded later, so the first is built over variables that are all open.
        vars.iter()
            .enumerate()
            .for_each(|(index, var)| model.count([var.is(index < total)], 1..=1));
        assert_eq!(solution_count(&model), usize::from((147..=157).contains(&total)), "{total}");
    }
}

/// The counts are A140517 and A288032 in the OEIS.
#[test]
fn an_open_board_has_every_loop_and_every_path_once() {
    assert_eq!(solution_count(&Model::new(Size::new(5, 5), Line::Loop)), 9349);
    assert_eq!(solution_count(&Model::new(Size::new(3, 3), Line::Path)), 322);
    assert_eq!(solution_count(&Model::new(Size::new(1, 5), Line::Path)), 10);
    assert_eq!(solution_count(&Model::new(Size::new(5, 1), Line::Loop)), 0);
}

/// A loop that crosses itself in the centre of a 3x3 board is one of two figures of eight.
#[test]
fn a_node_with_two_strands_is_passed_straight_and_may_be_crossed() {
    let (size, centre) = (Size::new(3, 3), Cell::new(1, 1));
    let mut model = Model::on(Strands::new(size, vec![centre]).into(), Line::Loop);
    // The ring, and four halves of the board.
    assert_eq!(solution_count(&model), 5 + 2);
    model.visits(centre).for_each(|visit| model.require(visit));
    assert_eq!(solution_count(&model), 2);
}

#[test]
fn luby_doubles_by_turns() {
    assert!((1..=15).map(luby).eq([1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8]));
}
