//! The search against a walk of every snake, and the checker against broken snakes.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::base::choice::scaled;
use crate::s52::PositionOrder;

fn lake_of(side: usize, rocks: Vec<u32>, snake: &[Cell]) -> Lake {
    let counts = (0..side).map(|col| snake.iter().filter(|cell| cell.col == col).count()).collect();
    Lake { length: snake.len(), head: snake[0], tail: snake[snake.len() - 1], rocks, counts }
}

/// The cells that could come next in `snake`.
fn next_cells(side: usize, rocks: &[u32], snake: &[Cell]) -> Vec<Cell> {
    let (body, last_two) = snake.split_at(snake.len().saturating_sub(2));
    let neighbours = snake[snake.len() - 1].neighbours().into_iter().flatten();
    neighbours
        .filter(|cell| cell.row < side && cell.col < side && rocks[cell.col] >> cell.row & 1 == 0)
        .filter(|cell| !last_two.contains(cell))
        .filter(|a| body.iter().all(|b| a.row.abs_diff(b.row) > 1 || a.col.abs_diff(b.col) > 1))
        .collect()
}

/// The tail and column counts of every snake that begins like `snake`.
fn walk(
    side: usize,
    rocks: &[u32],
    snake: &mut Vec<Cell>,
    found: &mut BTreeSet<(Cell, Vec<usize>)>,
) {
    for cell in next_cells(side, rocks, snake) {
        snake.push(cell);
        found.insert((cell, lake_of(side, Vec::new(), snake).counts));
        walk(side, rocks, snake, found);
        snake.pop();
    }
}

fn random_cell(side: usize, random: &mut ChaCha8Rng) -> Cell {
    Cell::new(random.random_range(0..side), random.random_range(0..side))
}

#[test]
fn each_search_agrees_with_a_walk_of_every_snake() {
    let mut random = ChaCha8Rng::seed_from_u64(52);
    let mut verdicts = [0, 0];
    for side in (2..=7).cycle().take(scaled(60)) {
        let head = random_cell(side, &mut random);
        let mut rocks = vec![0; side];
        for _ in 0..random.random_range(0..=side) {
            let rock = random_cell(side, &mut random);
            rocks[rock.col] |= u32::from(rock != head) << rock.row;
        }
        let mut possible = BTreeSet::new();
        walk(side, &rocks, &mut vec![head], &mut possible);

        for (tail, counts) in possible.iter().choose_multiple(&mut random, 100) {
            // A near miss moves a cell to another column, or the tail to another row.
            let (mut tail, mut counts) = (*tail, counts.clone());
            let Cell { row: from, col: to } = random_cell(side, &mut random);
            match random.random_range(0..4) {
                0 => {}
                1 => tail.row = from,
                _ if counts[from] > 0 => {
                    (counts[from], counts[to]) =
                        (counts[from] - 1, counts[to] + usize::from(from != to))
                }
                _ => counts[to] += 2,
            }
            let expected = possible.contains(&(tail, counts.clone()));
            let lake =
                Lake { length: counts.iter().sum(), head, tail, rocks: rocks.clone(), counts };
            assert_eq!(lake.solve(&Budget::default()).unwrap().is_some(), expected, "{lake:?}");
            if lake.adds_up() {
                assert_eq!(search::verdicts(&lake), [expected; 3], "{lake:?}");
                verdicts[usize::from(expected)] += 1;
            }
        }
    }
    assert!(verdicts.iter().all(|&searched| searched > 500), "{verdicts:?}");
}

#[test]
fn a_planted_snake_is_found_up_to_the_largest_side() {
    let mut random = ChaCha8Rng::seed_from_u64(2010);
    for side in [12, 20, 31, Lake::MAX_SIDE].repeat(scaled(3)) {
        let rocks = vec![0; side];
        let mut snake = vec![Cell::new(side - 1, random.random_range(0..side))];
        while let Some(&cell) = next_cells(side, &rocks, &snake).choose(&mut random) {
            snake.push(cell);
        }
        let lake = lake_of(side, rocks, &snake);
        assert!(lake.solve(&Budget::default()).unwrap().is_some(), "{lake:?}");
    }
}

#[test]
fn a_snake_can_fill_the_longest_column() {
    let snake: Vec<_> = (0..Lake::MAX_SIDE).map(|row| Cell::new(row, Lake::MAX_SIDE - 1)).collect();
    let lake = lake_of(Lake::MAX_SIDE, vec![0; Lake::MAX_SIDE], &snake);
    assert_eq!(lake.solve(&Budget::default()), Ok(Some(snake)));
}

#[test]
fn an_impossible_lake_has_no_snake() {
    for (why, text) in [
        ("the counts do not add up", "3 5\n1 1 3 3\n0\n1 1 2"),
        ("the head is on a rock", "3 5\n1 1 3 3\n1\n1 1\n1 1 3"),
        ("the head is the tail", "3 3\n1 1 1 1\n0\n1 1 1"),
        ("a count is past the side", "3 7\n1 1 3 3\n0\n1 1 5"),
        ("an empty column parts the ends", "3 5\n1 1 3 3\n0\n2 0 3"),
    ] {
        let lake = Lake::parse(text, PositionOrder::RowFirst).unwrap();
        assert_eq!(lake.solve(&Budget::default()), Ok(None), "{why}");
    }
}

#[test]
fn the_budget_stops_a_search() {
    let lake = Lake::parse("3 5\n1 1 3 3\n0\n1 1 3", PositionOrder::RowFirst).unwrap();
    let stop = |_| ControlFlow::Break(());
    assert_eq!(lake.solve(&Budget::default().monitor(&stop)), Err(Stopped::Interrupted));
    let starved = lake.solve(&Budget::default().memory(100));
    assert!(matches!(starved, Err(Stopped::OverBudget { available: 100, .. })));
}

#[test]
fn the_checker_names_each_broken_rule() {
    let cells =
        |cells: &[(usize, usize)]| Vec::from_iter(cells.iter().map(|&(r, c)| Cell::new(r, c)));
    let alone = |snake: &[_]| check::fault(&lake_of(4, vec![0; 4], &cells(snake)), &cells(snake));
    assert_eq!(alone(&[(0, 0), (0, 1), (1, 1)]), None);
    assert_eq!(alone(&[(0, 0), (0, 2)]).unwrap(), "1,1 and 1,3 cannot be 1 apart");
    assert_eq!(alone(&[(0, 0), (0, 1), (1, 1), (1, 0)]).unwrap(), "1,1 and 2,1 cannot be 3 apart");
    let hook = [(0, 1), (0, 2), (1, 2), (2, 2), (2, 1), (2, 0), (1, 0)];
    assert_eq!(alone(&hook).unwrap(), "1,2 and 2,1 cannot be 6 apart");

    let snake = cells(&[(0, 0), (0, 1), (1, 1)]);
    let lake = lake_of(2, vec![0; 2], &snake);
    let fault = |lake: Lake| check::fault(&lake, &snake).unwrap();
    assert_eq!(fault(Lake { length: 4, ..lake.clone() }), "it has 3 cells, not 4");
    assert_eq!(
        fault(Lake { head: lake.tail, ..lake.clone() }),
        "it does not run from the head to the tail"
    );
    assert_eq!(fault(Lake { rocks: vec![0, 1], ..lake.clone() }), "1,2 is not water");
    assert_eq!(fault(Lake { counts: vec![2, 1], ..lake }), "column 1 holds 1 cells");
}
