//! Slalom's links and files, in all three of their generations.

use super::{BLOCK, LEVEL_GATE, NUMBER, START, UPRIGHT_GATE, gates, start};
use crate::base::fault::Fault;
use crate::base::text::ParseError;
use crate::board::codec::{Link, Sheet, body};
use crate::genres::prelude::*;

pub(super) static LINK: &[LinkPart] = &[
    LinkPart::Sparse(
        '4',
        &[(&BLOCK, "1"), (&NUMBER, "1"), (&UPRIGHT_GATE, "2"), (&LEVEL_GATE, "3"), (&START, "")],
    ),
    LinkPart::Own {
        read: read_numbers,
        write: |board| {
            let blocks = board.size.cells().filter(|&cell| board.is_blocked(cell));
            let number =
                |cell| board.at(cell).and_then(|sign| Some(body::arrow(sign.side, sign.number?)));
            Ok(body::sparse(blocks.map(number), 'g'))
        },
    },
    LinkPart::Own {
        read: |link, board| {
            let index = link.tail_number("the start's cell", board.size.area())?.unwrap_or(0);
            let cell = Cell::new(index / board.size.cols, index % board.size.cols);
            let is_free = board.at(cell).is_none();
            let error =
                || link.body.rest.error(format!("at {cell}: the start must be an empty cell"));
            is_free.then(|| board.put(cell, START.sign())).ok_or_else(error)
        },
        write: |board| Ok(format!("/{}", start(board).row * board.size.cols + start(board).col)),
    },
];

static TOKENS: Code =
    &[(&START, "o"), (&BLOCK, "#"), (&UPRIGHT_GATE, "i"), (&LEVEL_GATE, "-"), (&NUMBER, "{arrow}")];

pub(super) static PZPRV3: &[Section] = &[
    Section::Own {
        read: read_pzprv3,
        write: |sheet, board, marks| Section::Cells(TOKENS, ".").write(sheet, board, marks),
    },
    Section::Lines,
];

pub(super) static TEXT: &[Section] = &[Section::Own {
    read: |sheet, board, _| {
        sheet.read_typed(board, |_| None)?;
        // A dash is a blank in every genre, but beside other blanks it is surely meant as a gate.
        let find = |mark| sheet.as_typed().iter().find(|&(_, token)| token == mark);
        let unclear = find("-").filter(|_| find(".").is_some());
        unclear.map_or(Ok(()), |(dash, _)| {
            Err(sheet.error_at(dash, "`-` could be a blank or a gate; write `.` or `=`"))
        })
    },
    write: |sheet, board, marks| Section::Typed.write(sheet, board, marks),
}];

/// The oldest links have a number for each gate. Later ones have one for each block, and the
/// latest give it an arrow.
fn read_numbers(link: &mut Link, board: &mut Board) -> Result<(), ParseError> {
    if link.flags.contains(['d', 'p']) {
        let blocks = Vec::from_iter(board.all(&BLOCK).map(Clue::cell));
        let has_arrows = link.flags.contains('d');
        let signs = link.body.sparse(blocks.len(), 'g', |body, symbol| {
            let (side, number) =
                if has_arrows { body.arrow(symbol)? } else { (None, body.number(symbol)?) };
            Ok((
                NUMBER.with(Spot::Row(0), Some(number), side).ok_or_else(|| symbol.unexpected())?,
                0,
            ))
        })?;
        blocks
            .into_iter()
            .zip(signs)
            .for_each(|(cell, sign)| _ = sign.inspect(|&sign| board.put(cell, sign)));
    } else {
        let (gates, place) = (gates::find(board), link.body.rest);
        for (gate, number) in gates.iter().zip(link.body.numbers(gates.len())?) {
            post_number(board, gate, number).map_err(|fault| place.error(fault.to_string()))?;
        }
    }
    link.warnings.extend(drop_loose_numbers(board));
    Ok(())
}

/// The oldest files write a gate's number after its letter.
fn read_pzprv3(sheet: &mut Sheet, board: &mut Board, _: &mut Marks) -> Result<(), ParseError> {
    let gate = |token: &str| {
        let level = token.strip_prefix('w').or((token == "-").then_some(""));
        let upright = token.strip_prefix('i').map(|rest| (&UPRIGHT_GATE, rest));
        let (kind, rest) = upright.or(level.map(|rest| (&LEVEL_GATE, rest)))?;
        Some((kind, if rest.is_empty() { None } else { Sheet::number(rest)? }))
    };
    sheet.read_typed(board, |token| gate(token).map(|(kind, _)| Some(kind.sign())))?;
    let numbers = sheet.as_typed().map(|token| gate(token)?.1);
    for gate in gates::find(board) {
        let number = gate.cells.iter().find_map(|&cell| numbers[cell]);
        post_number(board, &gate, number).map_err(|fault| sheet.error_at_sign(&fault))?;
    }
    sheet.warnings.extend(drop_loose_numbers(board));
    Ok(())
}

/// Puts a gate's number on the post that it shares with the fewest other gates.
fn post_number(board: &mut Board, gate: &gates::Gate, number: Option<Number>) -> Result<(), Fault> {
    if number.is_none() {
        return Ok(());
    }
    let gates_beside = |&(post, _): &(Cell, Side)| {
        board.size.beside(post).filter(|&next| gates::along(board, next).is_some()).count()
    };
    let post =
        gate.posts(board).filter(|&(post, _)| board.is(post, &BLOCK)).min_by_key(gates_beside);
    let sign =
        post.and_then(|(post, side)| Some((post, NUMBER.with(post.into(), number, Some(side))?)));
    let (post, sign) = sign.ok_or_else(|| {
        Fault::new(gate.cells[0], "this gate has no free post to bear its number")
    })?;
    board.put(post, sign);
    Ok(())
}

/// Takes away the numbers that belong to no one gate, which puzz.link shows but does not check.
/// Returns the warning, if there were any.
fn drop_loose_numbers(board: &mut Board) -> Option<String> {
    let loose = gates::numbered(board).1;
    loose.iter().for_each(|&cell| board.put(cell, BLOCK.sign()));
    let (first, others) = loose.split_first()?;
    Some(match others.len() {
        0 => format!("the number at {first} cannot be tied to one gate, and is left out"),
        more => format!(
            "the number at {first} and {more} more cannot be tied to one gate, and are left out"
        ),
    })
}
