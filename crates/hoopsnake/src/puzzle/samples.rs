//! Small random puzzles of every genre, and every answer that might solve one. Both follow from the
//! genre's declaration, so a new genre is tested as soon as it is listed.

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use crate::base::grid::{Cell, Grid, Marks, Side, Size, Spot};
use crate::board::{Board, ClueKind, Figure, List, Number, Passage, Place, Sign, Variants};
use crate::setter::board_around_a_random_line;
use crate::{Genre, Puzzle};

/// Some random boards make no sense, such as those with two numbers in a room.
const TRIES_PER_SAMPLE: usize = 20;

/// The genres that come first reach most of the shared code between them, and so get the most tests.
const COMMON: usize = 15;

pub(crate) fn is_common(genre: Genre) -> bool {
    Genre::all().take(COMMON).any(|common| common == genre)
}

/// Random puzzles of each genre, with their transposes. A genre that is not common gets a quarter
/// as many.
pub(crate) fn samples(seed: u64, per_genre: usize) -> impl Iterator<Item = [Puzzle; 2]> {
    Genre::all().flat_map(move |genre| {
        samples_of(genre, seed, per_genre.div_ceil(if is_common(genre) { 1 } else { 4 }))
    })
}

pub(crate) fn samples_of(genre: Genre, seed: u64, per_genre: usize) -> Vec<[Puzzle; 2]> {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    // Every set of cells is a candidate for a snake, and a board has more grid points than cells.
    let sizes: &[_] = match genre.is_on_points() || genre.shades_its_line() {
        true => &[(1, 1), (1, 4), (2, 5), (3, 3), (3, 3), (3, 4)],
        // Nearly every set of edges is a candidate where paths can end anywhere.
        false if genre.has_free_ends() => &[(1, 3), (2, 4), (3, 3), (3, 4), (3, 4), (2, 6)],
        false if genre.0.crosses_anywhere => &[(1, 3), (2, 4), (3, 4), (3, 5), (4, 4), (4, 4)],
        false => &[(1, 3), (2, 4), (3, 4), (3, 6), (4, 4), (4, 4), (4, 5), (4, 5)],
    };
    let sample = || {
        let &(rows, cols) = sizes.choose(&mut random).unwrap();
        let puzzle = random_puzzle(genre, Size::new(rows, cols), &mut random)?;
        let transposed = Puzzle::from_board(transposed(puzzle.board()), Vec::new());
        Some([puzzle, transposed.unwrap()])
    };
    let tries = std::iter::repeat_with(sample).take(TRIES_PER_SAMPLE * per_genre);
    let found = Vec::from_iter(tries.flatten().take(per_genre));
    assert_eq!(found.len(), per_genre, "too few random boards of {genre} make sense");
    found
}

/// Either some of the clues that fit a random line, or random signs on random rooms. A few further
/// random signs are then added.
pub(crate) fn random_puzzle(genre: Genre, size: Size, random: &mut ChaCha8Rng) -> Option<Puzzle> {
    let (mut board, signs) = if size.rows.min(size.cols) > 1 && random.random_bool(0.6) {
        let full =
            std::iter::repeat_with(|| board_around_a_random_line(genre, size, random.random()));
        let full = full.take(TRIES_PER_SAMPLE).flatten().next()?;
        let (mut clues, share) = (full.clues(), random.random_range(0.1..1.0));
        // The rarer genres get few samples, and some have no solution unless they keep their clues.
        let share = if share > 0.7 && !is_common(genre) { 1.0 } else { share };
        clues.retain(|_| random.random_bool(share));
        (full.with_only(&clues), random.random_range(0..4) / 2)
    } else {
        let mut board = Board::empty(genre, size);
        let seeds = size.cells().choose_multiple(random, 1 + size.area() / 6);
        let room = |cell: Cell| {
            seeds.iter().min_by_key(|it| it.row.abs_diff(cell.row) + it.col.abs_diff(cell.col))
        };
        board.set_borders(|a, _, b| room(a) != room(b));
        (board, random.random_range(0..=2 + size.area() / 5))
    };
    board.variants = Variants::such_that(genre, |_| random.random_bool(0.2));
    board.add_required_signs();
    for _ in 0..signs {
        let kind = genre.kinds().filter(|kind| kind.place != Place::Border).choose(random)?;
        let (spot, sign) = random_sign(&board, kind, random)?;
        let mut changed = board.clone();
        changed.put_or_move(spot, sign);
        // A large board would seldom make sense if every sign stayed.
        board = if changed.tidy().is_ok() { changed } else { board };
    }
    Puzzle::from_board(board, Vec::new()).ok()
}

fn random_sign(
    board: &Board,
    kind: &'static ClueKind,
    random: &mut ChaCha8Rng,
) -> Option<(Spot, Sign)> {
    let spot = board.spots(kind.place).choose(random)?;
    let numbers = [0, 1, 1, 2, 2, 3, 4].map(Number::Known).into_iter().chain([Number::Hidden]);
    let number = kind.numbers.and(numbers.choose(random));
    let sign = kind.with(spot, number, kind.sides_at(spot).choose(random)?)?;
    let Some(listing) = kind.listing else { return Some((spot, sign)) };
    let values =
        Vec::from_iter(if listing.numbers.is_some() { "112233456??" } else { "→↓←↑" }.chars());
    let len = *[1, 1, 2, 2, 3].choose(random)?;
    let list = String::from_iter(values.choose_multiple(random, len));
    Some((spot, sign.listing(list.parse().ok()?)?))
}

fn transposed(board: &Board) -> Board {
    let turned = |side: Side| Side::ALL[side as usize ^ 1];
    // The sides that a figure is about, as bits.
    let shape = |kind: &ClueKind| match kind.look.figure? {
        Figure::Dashes(along) => Some(1 << along as u8),
        Figure::Pipe(ways) | Figure::Mirror(ways) => Some(ways.0),
        _ => None,
    };
    let mut other = Board::empty(board.genre, Size::new(board.size.cols, board.size.rows));
    other.variants = board.variants;
    for (spot, sign) in board.signs() {
        let spot = match spot {
            Spot::Cell(cell) => Spot::Cell(cell.transposed()),
            Spot::Edge(cell, side) => Spot::Edge(cell.transposed(), turned(side)),
            Spot::Corner(cell) => Spot::Corner(cell.transposed()),
            Spot::Row(row) => Spot::Column(row),
            Spot::Column(col) => Spot::Row(col),
        };
        let swapped = shape(sign.kind).map(|bits| (bits & 0b0101) << 1 | (bits & 0b1010) >> 1);
        let across = swapped.and_then(|_| board.genre.kinds().find(|it| shape(it) == swapped));
        let arrows = List::of_sides(|side| sign.list.sides().any(|own| own == turned(side)));
        let list = if arrows.is_empty() { sign.list } else { arrows };
        other.put(
            spot,
            Sign { kind: across.unwrap_or(sign.kind), side: sign.side.map(turned), list, ..sign },
        );
    }
    other
}

/// Complete marks, among which are all the puzzle's solutions. For a snake they are every set of
/// cells. Otherwise they are every set of edges in which a node has none or two, or another number
/// where a line may end or cross.
pub(crate) fn candidates(puzzle: &Puzzle) -> Vec<Marks> {
    let (board, nodes) = (puzzle.board(), puzzle.marks().size());
    if board.genre.shades_its_line() {
        let body = |set: u32| {
            Vec::from_iter(nodes.cells().zip(0..).filter(|it| set >> it.1 & 1 == 1).map(|it| it.0))
        };
        return (0..1 << nodes.area()).map(|set| Marks::of_snake(nodes, &body(set))).collect();
    }
    let mut degrees = Grid::filled(
        nodes,
        match board.genre {
            genre if genre.has_free_ends() => &[0, 1, 2][..],
            genre if genre.0.crosses_anywhere => &[0, 2, 4],
            _ => &[0, 2],
        },
    );
    for (spot, sign) in board.signs().filter(|(_, sign)| sign.kind.passage != Passage::Free) {
        let own = &mut degrees[spot.nearest_cell()];
        *own = match (sign.kind.passage, sign.kind.place) {
            (Passage::Straight, _) => &[0, 2, 4],
            (Passage::End, Place::Cell | Place::End) => &[1],
            (Passage::End, _) => &[0, 1, 2, 3],
            _ => own,
        };
    }
    let (cells, mut all) = (Vec::from_iter(nodes.cells()), Vec::new());
    extend(&cells, &degrees, &mut puzzle.marks().clone(), &mut all);
    all.iter().map(|line| board.solution_along(line)).collect()
}

/// Decides the edges to the right of and below each of `nodes`, in every way.
fn extend(nodes: &[Cell], degrees: &Grid<&[usize]>, marks: &mut Marks, all: &mut Vec<Marks>) {
    let Some((&node, rest)) = nodes.split_first() else { return all.push(marks.clone()) };
    for choice in [[false, false], [false, true], [true, false], [true, true]] {
        Side::FORWARD
            .into_iter()
            .zip(choice)
            .for_each(|(side, is_drawn)| marks.set_line(node, side, Some(is_drawn)));
        let is_on_board = Side::FORWARD.map(|side| marks.has_line(node, side)) == choice;
        if is_on_board && degrees[node].contains(&marks.degree(node)) {
            extend(rest, degrees, marks, all);
        }
    }
}
