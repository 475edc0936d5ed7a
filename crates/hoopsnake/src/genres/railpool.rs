//! Rail Pool: the loop fills the board, and a room lists the lengths of the runs that meet it.

use std::collections::BTreeSet;

use super::common::blocks::{self, BLOCK};
use super::common::{FILLS_THE_BOARD, lists, partition};
use super::prelude::*;
use crate::base::rank::ordered_set;
use crate::base::text::ParseError;
use crate::board::codec::{Link, Unwritable};

pub(super) static GENRE: Declaration = Declaration {
    names: &["railpool"],
    title: "Rail Pool",
    rules: "Draw one loop through the centres of cells, without branches or crossings, that passes \
        through every cell but the blocked ones. The numbers in a room are the different lengths, in \
        steps, of the straight pieces that have a cell in it. Each question mark is one more length. \
        A room without them may have any.",
    example: "6/6/5k135x12x23qllkk5507s3u0",
    kinds: &[&BORDER, &LENGTHS, &BLOCK],
    board_rules: &[&FILLS_THE_BOARD],
    link: &[LinkPart::Own { read, write }, LinkPart::Borders, LinkPart::BitsIfAny(&BLOCK)],
    pzprv3: &[
        Section::Spelled { read: |token| lists::read_token(&LENGTHS, token), write: lists::token },
        Section::Cells(&[(&BLOCK, "*"), (&LENGTHS, "")], "."),
        Section::RoomNumbers,
        Section::Lines,
    ],
    text: super::common::rooms::TEXT,
    design: Design {
        style: Style::Weave(Weave::FULL_LOOP),
        add_clues: |board, sketch| {
            let mut board =
                blocks::block_idle_cells(partition::at_random(board, sketch, 3..=6), sketch);
            blocks::outline(&mut board).ok()?;
            Some(sketch.with_fitting_clues(board))
        },
        spare: &[&[&LENGTHS]],
        lays_out_rooms: true,
        ..Design::PLAIN
    },
    // The numbers of a room have their meaning only together, so the first stands for them all.
    editing: Editing {
        clues: |board| board.all(&LENGTHS).filter(|clue| is_first(board, clue.cell())).collect(),
        with_only: |board, clues| {
            let mut new = board.with_only_signs(clues);
            for clue in board.all(&LENGTHS) {
                let is_kept = signs(board, clue.cell())
                    .next()
                    .is_some_and(|(first, _)| new.at(first).is_some());
                new.set(Place::Cell, clue.spot, board.at(clue.cell()).filter(|_| is_kept));
            }
            new
        },
        ..Editing::USUAL
    },
    tidy: blocks::outline,
    patterns: super::patterns::narrows::of_a_full_loop,
    ..Declaration::LOOP
};

static LENGTHS: ClueKind = ClueKind {
    name: "list of lengths",
    listing: Some(Listing {
        numbers: Some([1, 9]),
        measure: |answer, cell| List::of_counts(found(answer, cell)),
    }),
    rule: Rule::new(
        "The numbers at {at} are the lengths of the straight pieces in their room",
        Focus::Room,
    ),
    model: |model, board, clue| {
        if is_first(board, clue.cell()) {
            limit_the_runs(model, board, clue.cell());
        }
    },
    measure: Measure::Holds(
        |answer, clue| {
            let (known, hidden) = match signs(answer.board, clue.cell()).next() {
                Some(_) => listed(signs(answer.board, clue.cell()).map(|(_, list)| list)),
                None => listed([clue.list].into_iter()),
            };
            let found = found(answer, clue.cell());
            known.is_subset(&found) && known.len() + hidden == found.len()
        },
        "the numbers of this room must be the different lengths of the straight pieces in it",
    ),
    has_room: |answer, cell| {
        answer.board.room(cell)[0] == cell && signs(answer.board, cell).next().is_none()
    },
    ..ClueKind::IN_CELL
};

/// The lists in the room of `cell`.
fn signs(board: &Board, cell: Cell) -> impl Iterator<Item = (Cell, List)> {
    let own = board.room(cell).iter().filter(|&&cell| board.is(cell, &LENGTHS));
    own.filter_map(|&cell| Some((cell, board.at(cell)?.list)))
}

fn is_first(board: &Board, cell: Cell) -> bool {
    signs(board, cell).next().is_some_and(|(first, _)| first == cell)
}

/// The numbers in some lists, and how many question marks they have.
fn listed(lists: impl Iterator<Item = List>) -> (BTreeSet<usize>, usize) {
    let numbers = Vec::from_iter(lists.flat_map(List::numbers).map(Number::known));
    (
        ordered_set(numbers.iter().flatten().copied()),
        numbers.iter().filter(|it| it.is_none()).count(),
    )
}

fn found(answer: &Answer, cell: Cell) -> BTreeSet<usize> {
    let runs = answer
        .board
        .room(cell)
        .iter()
        .flat_map(|&it| Side::FORWARD.map(|axis| answer.run(it, axis)));
    ordered_set(runs.filter(|&len| len > 0))
}

fn limit_the_runs(model: &mut Model, board: &Board, cell: Cell) {
    let (known, hidden) = listed(signs(board, cell).map(|(_, list)| list));
    let longest = known
        .last()
        .copied()
        .filter(|_| hidden == 0)
        .unwrap_or(board.size.rows.max(board.size.cols));
    let mut unlisted = Vec::new();
    for len in (1..=longest + 1).chain(known.range(longest + 2..).copied()) {
        // Where a run of this length could begin, if it is to have a cell in the room.
        let mut starts = BTreeSet::new();
        for (&own, axis) in
            board.room(cell).iter().flat_map(|it| Side::FORWARD.map(|axis| (it, axis)))
        {
            let behind =
                [own].into_iter().chain(board.size.ray(own, axis.opposite())).take(len + 1);
            starts.extend(behind.map(|start| (start, axis)));
        }
        let mut runs = Vec::new();
        for (start, axis) in starts {
            let arm = model.arm(start, axis, len + 1);
            if arm.most() < len || model.is_full() {
                continue;
            }
            let is_not = arm.is_not(len).chain([model.edge(start, axis.opposite())]);
            match hidden > 0 || known.contains(&len) {
                true => runs
                    .push(model.whether_all(is_not.filter(|&it| it != Lit::FALSE).map(|it| !it))),
                false if len > longest => model.any((0..len).map(|before| !arm.edge(before))),
                false => model.any_of(is_not),
            }
        }
        if known.contains(&len) {
            model.any(runs);
        } else if hidden > 0 {
            unlisted.push(model.whether_any(&runs));
        }
    }
    model.count(unlisted, hidden..=hidden);
}

/// A cell's numbers follow each other, with 0 for a question mark. The letters from `k` on then
/// lead to the next cell, and to those after it. A slash ends the part if no such letter does.
fn read(link: &mut Link, board: &mut Board) -> Result<(), ParseError> {
    let (mut index, mut numbers) = (0, Vec::new());
    while index < board.size.area() && !link.body.rest.text.is_empty() {
        let symbol = link.body.needed()?;
        match symbol.digit(36)? {
            digit @ ..10 => {
                numbers.push(if digit == 0 { Number::Hidden } else { Number::Known(digit) })
            }
            digit @ 20.. => (index, numbers) = (index + digit as usize - 19, Vec::new()),
            _ => return Err(symbol.piece.error("a length above 9 cannot be read")),
        }
        if !numbers.is_empty() {
            let sign =
                List::of_numbers(numbers.clone()).and_then(|list| LENGTHS.sign().listing(list));
            let sign =
                sign.ok_or_else(|| symbol.piece.error("a cell can have at most four numbers"))?;
            board.put(board.nth_spot(Place::Cell, index), sign);
        }
    }
    if link.body.rest.text.is_empty()
        && let Some(rest) = link.tail.pop()
    {
        link.body.rest = rest;
    }
    Ok(())
}

fn write(board: &Board) -> Result<String, Unwritable> {
    const MOST_STEPS: u32 = 16;
    let (mut text, mut steps) = (String::new(), 0);
    for cell in board.size.cells() {
        let digits =
            board.at(cell).map(|sign| sign.list.to_string().replace('?', "0")).unwrap_or_default();
        if steps == MOST_STEPS || steps > 0 && !digits.is_empty() {
            text.extend(char::from_digit(19 + std::mem::take(&mut steps), 36));
        }
        text += &digits;
        steps += 1;
    }
    text.extend(if steps > 1 { char::from_digit(19 + steps, 36) } else { Some('/') });
    Ok(text)
}
