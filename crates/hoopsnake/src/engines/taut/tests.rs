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

/// By a search that tightens nothing.
fn has_a_solution(routing: &Routing, other_than: Option<&Marks>) -> bool {
    solution(routing.labelled(&routing.ends).0, other_than, &Budget::default()).unwrap().is_some()
}

fn taut_solution(routing: &Routing, other_than: Option<&Marks>, turns: Turns) -> Option<Marks> {
    let mut found = None;
    let find = || found = routing.taut_solution(other_than, &Budget::default()).unwrap();
    assert_eq!(forcing(turns, find), 1);
    assert!(found.iter().all(|it| is_solution(routing, it) && Some(it) != other_than));
    found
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
fn each_method_finds_a_solution_if_there_is_any() {
    let (mut random, mut verdicts) = (ChaCha8Rng::seed_from_u64(3), [0; 2]);
    for _ in 0..scaled(50) {
        let size = Size::new(random.random_range(1..8), random.random_range(3..8));
        let (mut cells, mut pairs) = (Vec::from_iter(size.cells()), Vec::new());
        for _ in 0..size.area() / 2 {
            cells.shuffle(&mut random);
            let Some(&pair) = cells.last_chunk() else { break };
            let routing = Routing::new(size, [&pairs[..], &[pair]].concat());
            let expected = has_a_solution(&routing, None);
            for turns in methods() {
                let found = taut_solution(&routing, None, turns);
                assert_eq!(found.is_some(), expected, "{turns:?} {size:?} {:?}", routing.pairs);
            }
            verdicts[usize::from(expected)] += 1;
            if expected {
                pairs.push(pair);
                cells.truncate(cells.len() - 2);
            }
        }
    }
    assert!(verdicts.iter().all(|&boards| boards > 100), "{verdicts:?}");
}

/// Paths are joined end to end at random, unless one would then run alongside itself.
fn nearly_full_cover(size: Size, random: &mut ChaCha8Rng) -> Marks {
    let (mut marks, mut path_of) =
        (Marks::of_line(size, |_, _| false), Grid::from_fn(size, |it| it));
    let mut edges = Vec::from_iter(size.edges());
    edges.shuffle(random);
    for &(a, side, b) in &edges {
        let both = [path_of[a], path_of[b]];
        let touches =
            |&&(c, _, d): &&_| [both, [both[1], both[0]]].contains(&[path_of[c], path_of[d]]);
        if marks.degree(a).max(marks.degree(b)) < 2 && edges.iter().filter(touches).count() == 1 {
            marks.set_line(a, side, Some(true));
            path_of = path_of.map(|&path| if path == both[0] { both[1] } else { path });
        }
    }
    marks
}

#[test]
fn a_second_solution_lies_beside_the_first_or_each_method_finds_one() {
    // How many boards had no second solution, one that only a method finds, and one beside the first.
    let (mut random, mut verdicts) = (ChaCha8Rng::seed_from_u64(4), [0; 3]);
    for _ in 0..scaled(300) {
        let size = Size::new(random.random_range(4..10), random.random_range(4..10));
        let first = nearly_full_cover(size, &mut random);
        let pairs = first.paths().into_iter().map(|path| [path[0], path[path.len() - 1]]);
        let routing = Routing::new(size, pairs.collect());
        if solution(routing.beside(&first), Some(&first), &Budget::default()).unwrap().is_some() {
            verdicts[2] += 1;
            continue;
        }
        let expected = has_a_solution(&routing, Some(&first));
        for turns in methods() {
            let found = taut_solution(&routing, Some(&first), turns);
            assert_eq!(found.is_some(), expected, "{turns:?} {size:?} {:?}", routing.pairs);
        }
        verdicts[usize::from(expected)] += 1;
    }
    assert!(verdicts.iter().all(|&boards| boards > 5), "{verdicts:?}");
}
