//! Tapa-Like Loop: a clue lists the lengths of the loop's passes through the eight cells around it.

use std::sync::LazyLock;

use super::common::lists;
use super::prelude::*;
use crate::base::text::ParseError;
use crate::board::codec::body::{Body, Symbol};

pub(super) static GENRE: Declaration = Declaration {
    names: &["tapaloop", "tapalikeloop"],
    title: "Tapa-Like Loop",
    rules: "Draw one loop through the centres of cells, without branches or crossings, that enters \
        no clue. Each number stands for one pass of the loop through the eight cells around its \
        clue, and counts the cells of that pass. The numbers are in no order.",
    example: "6/6/3oath8v2j3",
    kinds: &[&LENGTHS],
    link: &[LinkPart::Spelled { one_blank: 'g', read, write }],
    pzprv3: &[
        Section::Spelled { read: |token| lists::read_token(&LENGTHS, token), write: lists::token },
        Section::Lines,
        Section::Notes(0),
    ],
    design: Design {
        style: Style::Loop(|around| match around.idle_neighbours() {
            _ if around.own.is_visited() => 0,
            0 => 4,
            more => -2 * more,
        }),
        spare: &[&[&LENGTHS]],
        leaves_no_choice: true,
        ..Design::PLAIN
    },
    has_separate_clues: true,
    ..Declaration::LOOP
};

static LENGTHS: ClueKind = ClueKind {
    name: "clue",
    listing: Some(Listing {
        numbers: Some([0, 8]),
        measure: |answer, cell| List::of_counts(passes(answer, cell)?),
    }),
    passage: Passage::Blocked,
    rule: Rule::new("The clue at {at} lists the loop's passes around it", Focus::Marks),
    model: |model, board, clue| {
        let ring = ring(board, clue.cell());
        let edge = |at: usize| ring[at].map_or(Lit::FALSE, |cell| model.edge(cell, ONWARD[at]));
        let corner = |at: usize| ring[2 * at].map_or(Lit::FALSE, |cell| model.visited(cell));
        let lits = Vec::from_iter((0..8).map(edge).chain((0..4).map(corner)));
        let wanted = Vec::from_iter(clue.list.numbers());
        let shapes = SHAPES.iter().filter(|(lengths, _)| lengths.len() == wanted.len());
        let shapes = shapes.filter(|(lengths, _)| {
            let count = |number| wanted.iter().filter(|&&it| it == number).count();
            let has = |len: usize| lengths.iter().filter(|&&it| it == len).count();
            wanted.iter().all(|&number| number.known().is_none_or(|len| has(len) >= count(number)))
        });
        model.one_of(&lits, shapes.flat_map(|(_, rows)| rows).copied());
    },
    measure: Measure::Holds(
        |answer, clue| {
            passes(answer, clue.cell()).is_some_and(|found| lists::fits(clue.list, found))
        },
        "these numbers must be the lengths of the loop's passes around them",
    ),
    ..ClueKind::IN_CELL
};

/// The way from each cell of the ring to the next.
const ONWARD: [Side; 8] =
    [Side::Right, Side::Right, Side::Down, Side::Down, Side::Left, Side::Left, Side::Up, Side::Up];

/// The cells around `cell`, clockwise from the top left one.
fn ring(board: &Board, cell: Cell) -> [Option<Cell>; 8] {
    [(-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1)].map(|(down, right)| {
        let (row, col) = (cell.row.checked_add_signed(down)?, cell.col.checked_add_signed(right)?);
        Some(Cell::new(row, col)).filter(|&it| board.size.contains(it))
    })
}

/// For each list of lengths, the values that give it: a bit for each of the ring's eight edges, and
/// then one for each corner on the loop. Only a corner can be a pass of its own. As on puzz.link, no
/// list stands for a loop that is the whole ring.
static SHAPES: LazyLock<Vec<(Vec<usize>, Vec<u32>)>> = LazyLock::new(|| {
    let mut shapes = std::collections::BTreeMap::<_, Vec<_>>::new();
    for (edges, corners) in (0..u8::MAX).flat_map(|edges| (0..16u32).map(move |it| (edges, it))) {
        let has_edge = |at: u32| edges.rotate_right(at) & 1 == 1;
        let is_linked = |at: u32| has_edge(at) || has_edge(at + 7);
        if (0..4).all(|corner| corners >> corner & 1 == 1 || !is_linked(2 * corner)) {
            let is_on =
                |at: u32| is_linked(at) || at.is_multiple_of(2) && corners >> (at / 2) & 1 == 1;
            let firsts = (0..8).filter(|&at| is_on(at) && !has_edge(at + 7));
            let mut lengths = Vec::from_iter(
                firsts.map(|at| 1 + edges.rotate_right(at).trailing_ones() as usize),
            );
            lengths.extend(lengths.is_empty().then_some(0));
            lengths.sort_unstable();
            shapes.entry(lengths).or_default().push(u32::from(edges) | corners << 8);
        }
    }
    shapes.into_iter().collect()
});

/// The lengths in rising order, or a zero if there is no pass.
fn passes(answer: &Answer, clue: Cell) -> Option<Vec<usize>> {
    let is_near = |cell: Cell| cell.row.abs_diff(clue.row).max(cell.col.abs_diff(clue.col)) == 1;
    let mut lengths = Vec::new();
    for cell in answer.size().around(clue).filter(|&cell| answer.visits(cell)) {
        let pass = answer.stretch(cell, |_, _, next| is_near(next));
        pass.iter().find(|&&it| answer.linked(it).filter(|&next| is_near(next)).count() < 2)?;
        lengths.extend(pass.iter().all(|&other| cell <= other).then_some(pass.len()));
    }
    lengths.extend(lengths.is_empty().then_some(0));
    lengths.sort_unstable();
    Some(lengths)
}

/// For two, three and four numbers: their prefix, their base, and what is added to the result. A
/// question mark is the digit 0.
const CODES: [(&str, u32, u32); 3] = [("", 8, 360), ("+", 7, 36), ("-", 6, 36)];

fn read<'a>(body: &mut Body<'a>, first: Symbol<'a>) -> Result<Option<Sign>, ParseError> {
    let numbers = match first.char {
        '.' => vec![Number::Hidden],
        '0'..='9' => vec![Number::Known(first.digit(10)?)],
        _ => {
            let more = CODES.iter().position(|code| code.0.starts_with(first.char)).unwrap_or(0);
            let high = if more == 0 { first } else { body.needed()? };
            let (_, base, offset) = CODES[more];
            let code = (36 * high.digit(36)? + body.needed()?.digit(36)?).checked_sub(offset);
            let code = code.ok_or_else(|| first.unexpected())?;
            let digits = (0..more as u32 + 2).rev().map(|place| code / base.pow(place) % base);
            digits.map(|it| if it == 0 { Number::Hidden } else { Number::Known(it) }).collect()
        }
    };
    let sign = List::of_numbers(numbers).and_then(|list| LENGTHS.sign().listing(list));
    sign.map(Some).ok_or_else(|| first.unexpected())
}

fn write(sign: Sign) -> Option<String> {
    let numbers = Vec::from_iter(sign.list.numbers().map(Number::known));
    let Some(more) = numbers.len().checked_sub(2) else {
        return Some(numbers[0].map_or(".".into(), |number| number.to_string()));
    };
    let (prefix, base, offset) = CODES[more];
    let mut digits = numbers.iter().map(|number| number.unwrap_or(0) as u32);
    let code = offset + digits.try_fold(0, |code, it| (it < base).then_some(base * code + it))?;
    Some(format!(
        "{prefix}{}{}",
        char::from_digit(code / 36, 36)?,
        char::from_digit(code % 36, 36)?
    ))
}
