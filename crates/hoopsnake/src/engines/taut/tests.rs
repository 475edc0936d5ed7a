use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::base::choice::{forcing, scaled};

/// The search alone, each sweep alone, and all of them in very short turns.
fn methods() -> impl Iterator<Item = Turns> {
    let sweep = |own| Turns { search: 0, sweeps: [0, 1, 2, 3].map(|it| u64::from(it == own)) };
    let others = [Turns { search: 1, sweeps: [0; 4] }, Turns { search: 1, sweeps: [1; 4] }];
    (0..4).map(sweep).chain(others)
}

/// The first two solutions, taut or not.
fn any_solutions(routing: &Routing) -> Vec<Marks> {
    let next =
        |known| solution(routing.labelled(&routing.ends).0, known, &Budget::default()).unwrap();
    let first = next(None);
    let second = first.as_ref().and_then(|first| next(Some(first)));
    first.into_iter().chain(second).collect()
}

fn is_solution(routing: &Routing, marks: &Marks) -> bool {
    let has_its_degree = |cell| match routing.ends[cell] {
        Some(_) => marks.degree(cell) == 1,
        None => matches!(marks.degree(cell), 0 | 2),
    };
    let joins_a_pair =
        |path: &Vec<Cell>| routing.ends[path[0]] == routing.ends[path[path.len() - 1]];
    let paths = marks.paths();
    marks.size().cells().all(has_its_degree)
        && paths.len() == routing.pairs.len()
        && paths.iter().all(joins_a_pair)
}

/// Each board gets pairs one by one, and keeps those that leave a solution. So it grows tight.
#[test]
fn each_method_agrees_with_a_search_that_tightens_nothing() {
    let (mut random, budget) = (ChaCha8Rng::seed_from_u64(3), &Budget::default());
    // How many boards had no solution, one, and several, and how many had no other beside the first.
    let mut verdicts = [0; 4];
    for _ in 0..scaled(50) {
        let size = Size::new(random.random_range(1..8), random.random_range(3..8));
        let (mut cells, mut pairs) = (Vec::from_iter(size.cells()), Vec::new());
        for _ in 0..size.area() / 2 {
            cells.shuffle(&mut random);
            let Some(&pair) = cells.last_chunk() else { break };
            let routing = Routing::new(size, [&pairs[..], &[pair]].concat());
            let expected = any_solutions(&routing);
            verdicts[expected.len()] += 1;
            for turns in methods() {
                let uses = forcing(turns, || {
                    let Some(first) = routing.taut_solution(None, budget).unwrap() else {
                        return assert_eq!(expected, [], "{turns:?} {:?}", routing.pairs);
                    };
                    let near = solution(routing.beside(&first), Some(&first), budget).unwrap();
                    let far = routing.taut_solution(Some(&first), budget).unwrap();
                    verdicts[3] += usize::from(near.is_none() && far.is_some());
                    let found = Vec::from_iter([Some(first), far.or(near)].into_iter().flatten());
                    assert_eq!(found.len(), expected.len(), "{turns:?} {:?}", routing.pairs);
                    assert!(found.iter().all(|marks| is_solution(&routing, marks)));
                    assert_ne!(found.first(), found.get(1));
                });
                assert!(uses > 0);
            }
            if !expected.is_empty() {
                pairs.push(pair);
                cells.truncate(cells.len() - 2);
            }
        }
    }
    assert!(verdicts.iter().all(|&boards| boards > 0), "{verdicts:?}");
}
