//! Pieces of the line that are given. Such a piece is all that its cell holds.

use crate::base::text::ParseError;
use crate::board::codec::{Link, Unwritable, body};
use crate::genres::prelude::*;

use super::QUESTION_MARK;

const fn pipe(name: &'static str, typed: &'static str, ways: Ways) -> ClueKind {
    ClueKind {
        name,
        look: Look::figure(Figure::Pipe(ways)),
        typed,
        rule: Rule::new("The line follows the piece of pipe at {at}", Focus::Node),
        model: |model, board, clue| {
            for side in Side::ALL {
                model.require(model.edge(clue.cell(), side).is(ways_of(board, clue).has(side)));
            }
        },
        measure: Measure::Holds(
            |answer, clue| answer.ways(clue.cell()) == u32::from(ways_of(answer.board, clue).0),
            "the line must follow this piece of pipe",
        ),
        ..ClueKind::IN_CELL
    }
}

/// The sides that the pipe or the mirror of `clue` leaves open.
pub(crate) fn ways_of(board: &Board, clue: Clue) -> Ways {
    match board.genre.kinds().find(|kind| kind.name == clue.kind).and_then(|kind| kind.look.figure)
    {
        Some(Figure::Pipe(ways) | Figure::Mirror(ways)) => ways,
        _ => Ways::default(),
    }
}

pub(crate) static CROSS: ClueKind = pipe("crossing", "+ ┼", Ways::ALL);
/// The same, in a genre whose line cannot cross itself just anywhere.
pub(crate) static ONLY_CROSS: ClueKind =
    ClueKind { passage: Passage::Straight, ..pipe("crossing", "+ ┼", Ways::ALL) };
pub(crate) static NS: ClueKind = pipe("upright pipe", "ns | │", Ways::of(Side::Up, Side::Down));
pub(crate) static EW: ClueKind = pipe("level pipe", "ew = ─", Ways::of(Side::Left, Side::Right));
pub(crate) static NE: ClueKind = pipe("bend up and right", "ne └", Ways::of(Side::Up, Side::Right));
pub(crate) static NW: ClueKind = pipe("bend up and left", "nw ┘", Ways::of(Side::Up, Side::Left));
pub(crate) static SW: ClueKind =
    pipe("bend down and left", "sw ┐", Ways::of(Side::Down, Side::Left));
pub(crate) static SE: ClueKind =
    pipe("bend down and right", "se ┌", Ways::of(Side::Down, Side::Right));

pub(crate) static PIPES: [&ClueKind; 7] = [&CROSS, &NS, &EW, &NE, &NW, &SW, &SE];

/// The letters of a genre's first seven kinds, which are the pipes. The question mark comes next.
const LETTERS: &str = "abcdefg";
const MOST_CIRCLES: usize = 10;

/// A digit stands for that many circles and one more. A genre without circles passes over them.
pub(crate) const LINK: LinkPart = LinkPart::Own { read, write };

fn read(link: &mut Link, board: &mut Board) -> Result<(), ParseError> {
    let kinds = board.genre.0.kinds;
    let runs =
        link.body.sparse(board.size.area(), 'h', |_, symbol| match LETTERS.find(symbol.char) {
            Some(index) => Ok(((Some(kinds[index]), 0), 0)),
            None if symbol.char == '.' => Ok(((Some(&QUESTION_MARK), 0), 0)),
            None => symbol.digit(10).map(|more| {
                ((kinds.get(LETTERS.len() + 1).copied(), more as usize), more as usize)
            }),
        })?;
    for (first, (kind, more)) in
        runs.into_iter().enumerate().filter_map(|(at, run)| Some((at, run?)))
    {
        for index in
            (first..=first + more).filter(|&index| index < board.size.area()).collect::<Vec<_>>()
        {
            kind.inspect(|kind| board.put(board.nth_spot(Place::Cell, index), kind.sign()));
        }
    }
    Ok(())
}

fn write(board: &Board) -> Result<String, Unwritable> {
    let index = |sign: Sign| board.genre.kinds().position(|kind| kind == sign.kind);
    let mut indices = board.size.cells().map(|cell| board.at(cell).and_then(index)).peekable();
    let items = std::iter::from_fn(|| {
        Some(indices.next()?.map(|index| {
            match index.checked_sub(LETTERS.len()) {
                None => LETTERS[index..=index].into(),
                Some(0) => ".".into(),
                Some(_) => (1..MOST_CIRCLES)
                    .map_while(|_| indices.next_if_eq(&Some(index)))
                    .count()
                    .to_string(),
            }
        }))
    });
    Ok(body::sparse(items, 'h'))
}
