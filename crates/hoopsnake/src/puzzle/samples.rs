//! Small random puzzles of every genre, and every answer that might solve one.

use std::ops::Range;

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use crate::grid::{Cell, Grid, Marks, Side, Size};
use crate::{Genre, Puzzle};

/// Some random texts are malformed, such as those with two numbers in a room.
const TRIES_PER_SAMPLE: usize = 20;

/// Random puzzles of each genre, with their transposes.
pub(crate) fn samples(seed: u64, per_genre: usize) -> impl Iterator<Item = [Puzzle; 2]> {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    Genre::all().flat_map(move |genre| {
        let sizes: &[_] = match genre.name() {
            "slither" => &[(1, 1), (1, 4), (2, 5), (3, 3), (3, 4)],
            "snake" => &[(1, 1), (1, 4), (2, 5), (3, 3), (3, 4), (3, 4)],
            "doubleback" => &[(1, 3), (3, 4), (3, 6), (4, 4), (4, 4), (4, 5), (4, 5), (4, 5)],
            _ => &[(1, 3), (2, 4), (3, 4), (3, 6), (4, 4), (4, 5), (4, 5), (4, 5)],
        };
        let mut sample = || {
            let &(rows, cols) = sizes.choose(&mut random).unwrap();
            let [a, b] = random_texts(genre, Size::new(rows, cols), &mut random)
                .map(|text| Puzzle::parse(&text).ok());
            assert_eq!(a.is_some(), b.is_some(), "a {genre} is read, but not its transpose");
            Some([a?, b?])
        };
        let tries = std::iter::repeat_with(&mut sample).take(TRIES_PER_SAMPLE * per_genre);
        let found = Vec::from_iter(tries.flatten().take(per_genre));
        assert_eq!(found.len(), per_genre, "too few texts of {genre} can be read");
        found
    })
}

/// A puzzle in plain text, and the same puzzle transposed. Some break the rules for a well-formed one.
pub(crate) fn random_texts(genre: Genre, size: Size, random: &mut ChaCha8Rng) -> [String; 2] {
    let variants = genre.0.variants.iter().filter(|_| random.random_bool(0.25));
    let header =
        variants.fold(genre.name().to_owned(), |header, variant| header + " " + variant.text);
    let mut grid = |size: Size, share: f64, tokens: &str| {
        let tokens: Vec<_> = tokens.split(' ').collect();
        Grid::from_fn(size, |_| {
            if random.random_bool(share) { tokens.choose(random).unwrap() } else { "." }.to_owned()
        })
    };
    let mut margins = Vec::new();
    let mut grids = vec![match genre.name() {
        "masyu" => grid(size, 0.1, "w w b"),
        "simpleloop" => grid(size, 0.12, "x"),
        "slither" => grid(size, 0.3, "0 1 1 2 2 2 3 3 4 ?"),
        "yajilin" => grid(size, 0.1, "0e 0s 0w 0n 1e 1s 1w 1n 2e 2s x ?"),
        "country" => grid(size, 0.08, "0 1 2 3 4 ?"),
        "doubleback" => grid(size, 0.03, "x"),
        "koburin" => grid(size, 0.12, "0 0 1 1 2 ?"),
        "slalom" => grid(size, 0.1, "#"),
        "snake" => {
            margins.extend(
                [size.cols, size.rows].map(|len| grid(Size::new(1, len), 0.3, "0 1 2 2 3")),
            );
            grid(size, 0.1, "x o # x")
        }
        other => panic!("there are no samples of {other}"),
    }];
    match genre.name() {
        "country" => grids.push(random_rooms(size, 1..7, random)),
        "doubleback" => {
            let rooms = random_rooms(size, 2..4, random);
            let token = |cell| if grids[0][cell] == "x" { ".".into() } else { rooms[cell].clone() };
            grids[0] = Grid::from_fn(size, token);
        }
        "slalom" => add_gates(&mut grids[0], random),
        _ => {}
    }

    let text = |size: Size, grids: Vec<Grid<String>>| {
        let rows = grids
            .iter()
            .flat_map(|grid| grid.values().chunks(grid.size.cols))
            .map(|row| row.join(" ") + "\n");
        format!("{header}\n{} {}\n{}", size.rows, size.cols, String::from_iter(rows))
    };
    let turned_size = Size::new(size.cols, size.rows);
    let turn_token = |token: &str| {
        token.chars().map(|c| "es|=wn".find(c).map_or(c, |at| b"se=|nw"[at].into())).collect()
    };
    let is_masyu = genre.name() == "masyu";
    let turn = |grid: &Grid<String>| {
        Grid::from_fn(turned_size, |cell| {
            if is_masyu {
                grid[cell.transposed()].clone()
            } else {
                turn_token(&grid[cell.transposed()])
            }
        })
    };
    let turned = margins.iter().rev().cloned().chain(grids.iter().map(turn)).collect();
    [text(size, [margins, grids].concat()), text(turned_size, turned)]
}

fn random_cell(size: Size, random: &mut ChaCha8Rng) -> Cell {
    Cell::new(random.random_range(0..size.rows), random.random_range(0..size.cols))
}

fn random_rooms(size: Size, count: Range<usize>, random: &mut ChaCha8Rng) -> Grid<String> {
    let seeds: Vec<_> =
        (0..random.random_range(count)).map(|_| random_cell(size, random)).collect();
    let distance = |a: Cell, b: Cell| a.row.abs_diff(b.row) + a.col.abs_diff(b.col);
    Grid::from_fn(size, |cell| {
        (0..seeds.len()).min_by_key(|&seed| distance(cell, seeds[seed])).unwrap().to_string()
    })
}

/// Gates run from a post to the rim, or to whatever is in their way.
fn add_gates(grid: &mut Grid<String>, random: &mut ChaCha8Rng) {
    let size = grid.size;
    let posts: Vec<_> = (0..2)
        .map(|_| random_cell(Size::new(size.rows.max(3) - 2, size.cols.max(3) - 2), random))
        .collect();
    let mut posts: Vec<_> = posts
        .into_iter()
        .map(|cell| Cell::new(cell.row + 1, cell.col + 1))
        .filter(|&cell| size.contains(cell))
        .collect();
    posts.iter().for_each(|&post| grid[post] = "#".into());
    let mut gates = Vec::new();
    for (post, side) in posts.drain(..).flat_map(|post| Side::ALL.map(|side| (post, side))) {
        let cells: Vec<_> = size.ray(post, side).take_while(|&cell| grid[cell] == ".").collect();
        if !cells.is_empty() && random.random_bool(0.5) {
            cells
                .iter()
                .for_each(|&cell| grid[cell] = if side.is_horizontal() { "=" } else { "|" }.into());
            gates.push((post, side));
        }
    }
    for &(post, side) in &gates {
        if random.random_bool(0.4) {
            grid[post] = format!(
                "{}{}",
                random.random_range(1..=gates.len()),
                ["e", "s", "w", "n"][side as usize]
            );
        }
    }
    if let Some(start) = size.cells().filter(|&cell| grid[cell] == ".").choose(random) {
        grid[start] = "o".into();
    }
}

/// Complete marks, among which are all the puzzle's solutions: for Snake every set of cells, and
/// otherwise the border of every set of squares.
pub(crate) fn candidates(puzzle: &Puzzle) -> impl Iterator<Item = Marks> {
    let nodes = puzzle.marks().size();
    let is_snake = puzzle.genre().name() == "snake";
    let chosen = if is_snake { nodes } else { Size::new(nodes.rows - 1, nodes.cols - 1) };
    let shadable = Grid::from_fn(nodes, |cell| {
        puzzle.marks().has_shading() && puzzle.glyph(cell.into()).is_none()
    });
    (0..1u32 << chosen.area()).map(move |set| {
        let has = |cell: Option<Cell>| {
            cell.is_some_and(|cell| {
                chosen.contains(cell) && set >> (cell.row * chosen.cols + cell.col) & 1 == 1
            })
        };
        let line = |node: Cell, side: Side| match side {
            _ if is_snake => Some(has(Some(node)) && has(node.neighbour(side))),
            Side::Right => Some(has(Some(node)) != has(node.neighbour(Side::Up))),
            _ => Some(has(Some(node)) != has(node.neighbour(Side::Left))),
        };
        let mut marks =
            Marks::from_fn(nodes, line, puzzle.marks().has_shading().then_some(|_| None));
        for cell in nodes.cells() {
            let is_shaded =
                if is_snake { has(Some(cell)) } else { shadable[cell] && marks.degree(cell) == 0 };
            marks.set_shaded(cell, Some(is_shaded));
        }
        marks
    })
}
