//! Round Trip: a number outside the board counts the cells of the first run along its row or column.

use super::common::colour_the_squares;
use super::prelude::*;
use crate::base::grid::Size;
use crate::base::text::ParseError;
use crate::board::codec::Sheet;

pub(super) static GENRE: Declaration = Declaration {
    names: &["roundtrip"],
    title: "Round Trip",
    rules: "Draw one loop through the centres of cells, without branches. It may cross itself, and \
        goes straight on where it does. A number counts the cells of the nearest straight piece that \
        runs along its row or column. A 0 says that there is no such piece.",
    example: "6/6/g4m554g6h34h6i",
    crosses_anywhere: true,
    kinds: &[&NUMBER],
    link: &[LinkPart::Sparse('g', &[(&NUMBER, "{n}")])],
    pzprv3: &[
        Section::Own {
            read: read_frame,
            write: |sheet, board, _| {
                let number = |entry| board.sign(Place::Rim, spot_of(board.size, entry)?)?.number;
                sheet.grid(framed(board.size), |it| {
                    number(it).map_or(".".into(), |it| it.to_string().replace('?', "-2"))
                });
                Ok(())
            },
        },
        Section::Lines,
    ],
    design: Design {
        style: Style::Weave(Weave {
            may_cross: true,
            score: |around| match around.own {
                own if own.is_crossing() => 4,
                own if own.is_turn() => -3,
                own => 2 * i32::from(own.is_straight()),
            },
            ..Weave::FULL_LOOP
        }),
        spare: &[&[&NUMBER]],
        leaves_no_choice: true,
        ..Design::PLAIN
    },
    warning: |board| {
        let cell = board.all(&NUMBER).find(|clue| clue.number.is_none())?.cell();
        Some(format!("as on puzz.link, no loop meets the question mark beside {cell}"))
    },
    lemmas: colour_the_squares,
    searches_with_lemmas: true,
    has_separate_clues: true,
    ..Declaration::LOOP
};

static NUMBER: ClueKind = ClueKind {
    name: "number",
    place: Place::Rim,
    numbers: Some(Numbers { hidden: Hidden::SomeNumber, ..Numbers::WITH_ARROW }),
    pointing: Pointing::Inward,
    rule: Rule::new(
        "The {n} at {at} counts the cells of the first straight piece along its way",
        Focus::Marks,
    ),
    model: |model, _, clue| {
        let edges = Vec::from_iter(model.arm(clue.cell(), clue.ray().1, usize::MAX));
        let Some(cells) = clue.count() else { return model.require(Lit::FALSE) };
        if cells < 2 {
            return edges.into_iter().for_each(|edge| model.require(!edge));
        }
        let edge = |index: usize| edges.get(index).copied().unwrap_or(Lit::FALSE);
        // For each edge, whether it is the first that is drawn.
        let (mut firsts, mut is_later) = (Vec::new(), Lit::FALSE);
        for start in 0..(edges.len() + 2).saturating_sub(cells) {
            let run =
                (start..start + cells - 1).map(edge).chain([!edge(start + cells - 1), !is_later]);
            let is_first = model.whether_all(Vec::from_iter(run.filter(|&lit| lit != Lit::TRUE)));
            model.any_of([is_later, !edge(start), is_first]);
            firsts.push(is_first);
            is_later = model.whether_any(&[is_later, edge(start)]);
        }
        // Each edge that all the places left for the piece have is drawn.
        for (index, &own) in edges.iter().enumerate() {
            let without = firsts
                .iter()
                .enumerate()
                .filter(|(start, _)| !(*start..start + cells - 1).contains(&index));
            model.any(without.map(|(_, &is_first)| is_first).chain([own]));
        }
        model.any(firsts);
    },
    measure: Measure::Number(
        |answer, clue| {
            let (cell, inward) = (clue.cell(), clue.ray().1);
            let mut arms = [cell]
                .into_iter()
                .chain(answer.size().ray(cell, inward))
                .map(|it| answer.arm(it, inward));
            let is_question_mark = answer.board.is(clue.spot, &NUMBER) && clue.count().is_none();
            // As on puzz.link, a 1 says the same as a 0.
            let none = usize::from(clue.count() == Some(1));
            (!is_question_mark).then(|| arms.find(|&arm| arm > 0).map_or(none, |arm| arm + 1))
        },
        "this number must count the cells of the first straight piece along its way",
    ),
    ..ClueKind::IN_CELL
};

/// A file has the board with a frame of cells around it.
fn framed(size: Size) -> Size {
    Size::new(size.rows + 2, size.cols + 2)
}

fn spot_of(size: Size, Cell { row, col }: Cell) -> Option<Spot> {
    let cell = Cell::new(row.clamp(1, size.rows) - 1, col.clamp(1, size.cols) - 1);
    let is_there = |&side: &Side| {
        Cell::new(cell.row + 1, cell.col + 1).neighbour(side) == Some(Cell { row, col })
    };
    Side::ALL.into_iter().find(is_there).map(|side| Spot::Edge(cell, side))
}

fn read_frame(sheet: &mut Sheet, board: &mut Board, _: &mut Marks) -> Result<(), ParseError> {
    let number = |token: &str| Sheet::number(if token == "-2" { "?" } else { token });
    for (entry, number) in sheet.grid(framed(board.size), "a number or `.`", number)?.iter() {
        if let Some(spot) = spot_of(board.size, entry).filter(|_| number.is_some()) {
            NUMBER
                .with(spot, number, NUMBER.sign_at(spot).side)
                .inspect(|&sign| board.put(spot, sign));
        }
    }
    Ok(())
}
