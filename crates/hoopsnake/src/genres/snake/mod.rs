//! Snake: shaded cells form a path that never touches itself, not even at a corner. Circles mark
//! its ends and middle cells, and numbers count its cells in a row or column.

mod lake;
mod patterns;

pub(crate) use self::lake::{LAKE, board_of_lake, lake_of_board};
use super::prelude::*;
use crate::base::budget::Pulse;
use crate::base::grid::{Size, pieces};
use crate::base::text::ParseError;
use crate::board::codec::{Sheet, SheetWriter, Unwritable};
use crate::model::Corners;

pub(super) static GENRE: Declaration = Declaration {
    names: &["snake"],
    title: "Snake",
    rules: "Shade cells to make a snake, one cell wide, that never touches itself, not even at a \
        corner. A black circle is one of its ends, and a white circle is a part of it that is no \
        end. A number counts the snake's cells in its row or column.",
    example: "6/6/0000000000ii541244622424",
    line: Line::Path,
    shading: Shading::TheLine,
    kinds: &[&END, &MIDDLE, &ROCK, &COUNT],
    board_rules: &[&BoardRule { model: one_snake, check: check_the_snake }],
    link: &[LinkPart::Packed(&CIRCLES), LinkPart::Sparse('g', &[(&COUNT, "{n}")])],
    pzprv3: &[Section::Own { read: read_pzprv3, write: write_pzprv3 }],
    text: &[Section::Margins(&COUNT), Section::Typed],
    blanks: "0",
    design: Design {
        style: Style::Snake,
        add_clues,
        spare: &[&[&MIDDLE], &[&COUNT]],
        last_resort: Some(&MIDDLE),
        leaves_no_choice: true,
        make_room: Some(|model, cell, _| model.require(model.visited(cell))),
        fill_in: add_clues,
        ..Design::PLAIN
    },
    lemmas: |model, _| model.count_neighbours(),
    patterns: patterns::state,
    shortcut: lake::search,
    has_separate_clues: true,
    ..Declaration::LOOP
};

/// By their digits in links and in pzprv3, from 1.
static CIRCLES: [&ClueKind; 2] = [&MIDDLE, &END];

static END: ClueKind = ClueKind {
    name: "black circle",
    look: Look::figure(Figure::BlackDisc),
    typed: "x b 2 ●",
    rule: Rule::new("The black circle at {at} is an end of the snake", Focus::Marks),
    model: |model, _, clue| {
        model.require(model.visited(clue.cell()));
        model.require(model.end(clue.cell()).is(clue.kind == END.name));
    },
    measure: Measure::Holds(
        |answer, clue| answer.visits(clue.cell()) && next_to(answer, clue.cell()).count() == 1,
        "the snake must cover this circle, and end there",
    ),
    is_broken: |answer, clue| {
        next_to(answer, clue.cell()).nth(1).and(Some("the snake must end on a black circle"))
    },
    ..ClueKind::IN_CELL
};

static MIDDLE: ClueKind = ClueKind {
    name: "white circle",
    look: Look::figure(Figure::WhiteDisc),
    typed: "o w 1 ○",
    rule: Rule::new("The snake passes through the white circle at {at}", Focus::Marks),
    measure: Measure::Holds(
        |answer, clue| answer.visits(clue.cell()) && next_to(answer, clue.cell()).count() == 2,
        "the snake must cover this circle, and not end there",
    ),
    is_broken: |_, _| None,
    ..END
};

/// Only S.52 has these.
static ROCK: ClueKind = ClueKind {
    name: "rock",
    look: Look::filled(Fill::Hatched),
    typed: "#",
    passage: Passage::Blocked,
    model: |model, _, clue| model.require(!model.end(clue.cell())),
    ..ClueKind::IN_CELL
};

static COUNT: ClueKind = ClueKind {
    name: "count",
    place: Place::Margin,
    numbers: Some(Numbers { hidden: Hidden::Dropped, ..Numbers::ANY }),
    rule: Rule::counting("{line}", ["snake cell", "snake cells"], Focus::Marks),
    model: |model, _, clue| count_cells(model, clue.spot, clue.count().unwrap_or(0)),
    measure: Measure::Count(
        |answer, clue| {
            cells_of(answer.size(), clue.spot).filter(|&cell| answer.visits(cell)).count()
        },
        "the snake's cells in this row or column",
    ),
    ..ClueKind::IN_CELL
};

/// The cells of the row or column that has `spot` in its margin.
fn cells_of(size: Size, spot: Spot) -> impl Iterator<Item = Cell> {
    let (first, along) = COUNT.sign().clue(spot).ray();
    [first].into_iter().chain(size.ray(first, along))
}

fn count_cells(model: &mut Model, spot: Spot, count: usize) {
    model.count(
        Vec::from_iter(cells_of(model.size(), spot).map(|cell| model.visited(cell))),
        count..=count,
    );
}

fn next_to(marks: &Marks, cell: Cell) -> impl Iterator<Item = Cell> {
    marks.size().beside(cell).filter(|&next| marks.is_shaded(next))
}

/// A lake can say what no board shows, such as a head on a rock.
fn is_impossible_lake(board: &Board) -> bool {
    board.lake.as_ref().is_some_and(|lake| !lake.adds_up())
}

fn one_snake(model: &mut Model, board: &Board) {
    model.keep_from_touching(Corners::Apart, &mut Pulse::unwatched()).expect("nobody can stop it");
    // Learning cannot see sums or parity. Two full sets of counts must agree on the length, and
    // the length is even just where the ends differ in colour.
    model.as_a_shortcut();
    model.require(Lit::TRUE.is(!is_impossible_lake(board)));
    let margin = Vec::from_iter(board.spots(Place::Margin));
    let (cols, rows) = margin.split_at(board.size.cols);
    let count = |&spot: &Spot| board.sign(Place::Margin, spot).and_then(Sign::count);
    let [by_cols, by_rows] =
        [cols, rows].map(|spots| spots.iter().map(count).sum::<Option<usize>>());
    model.require(Lit::TRUE.is(by_cols.zip(by_rows).is_none_or(|(one, other)| one == other)));
    for (spots, length) in [(cols, by_rows), (rows, by_cols)] {
        // One set of counts gives the length, and so the only count that the other lacks.
        let mut blanks = spots.iter().filter(|spot| count(spot).is_none());
        if let (Some(&blank), None, Some(length)) = (blanks.next(), blanks.next(), length) {
            let rest = length.checked_sub(spots.iter().filter_map(count).sum());
            count_cells(model, blank, rest.unwrap_or(board.size.area() + 1));
        }
    }
    let ends = Vec::from_iter(board.all(&END).map(Clue::cell));
    let may_end = |cell: Cell| match (by_cols.or(by_rows), &ends[..]) {
        (Some(length), &[known, ..])
            if cell != known && (cell.is_dark() != known.is_dark()) != length.is_multiple_of(2) =>
        {
            false
        }
        _ => ends.len() < 2 || board.is(cell, &END),
    };
    board
        .size
        .cells()
        .filter(|&cell| !may_end(cell))
        .for_each(|cell| model.require(!model.end(cell)));
}

fn check_the_snake(answer: &Answer, faults: &mut Faults) {
    let neighbours = |cell| next_to(answer, cell).count();
    if is_impossible_lake(answer.board) {
        faults.broken(None, "no snake can fit this lake's length, ends and counts");
    }
    for cell in answer.size().cells() {
        if answer.visits(cell) && neighbours(cell) > 2 {
            faults.broken(cell, "the snake branches");
        }
        let block = [(0, 0), (0, 1), (1, 0), (1, 1)]
            .map(|(down, right)| Cell::new(cell.row + down, cell.col + right));
        match block.map(|cell| answer.is_shaded(cell)) {
            [true, true, true, true] => faults.broken(cell, "the snake covers two by two cells"),
            [true, false, false, true] | [false, true, true, false] => {
                let touching = block.into_iter().filter(|&cell| answer.is_shaded(cell));
                let rule = "the snake touches itself at a corner of this cell";
                // Unless one of the two has both its neighbours, a cell between may still join them.
                match touching.clone().find(|&cell| neighbours(cell) == 2) {
                    Some(cell) => faults.broken(cell, rule),
                    None => faults.unfinished(touching.min(), rule),
                }
            }
            _ => {}
        }
    }
    let pieces = pieces(&Grid::from_fn(answer.size(), |cell| answer.visits(cell)), |cell| {
        next_to(answer, cell)
    });
    if let Some(ring) = pieces.iter().find(|piece| piece.iter().all(|&cell| neighbours(cell) == 2))
    {
        faults.broken(ring[0], "the snake bites its tail");
    }
    match &pieces[..] {
        [_, second, ..] => {
            faults.unfinished(second[0], "this piece is not joined to the rest of the snake")
        }
        [snake] if snake.len() >= 2 => {}
        _ => faults.unfinished(None, "a snake has at least two cells"),
    }
}

/// The ends are shown even where that spoils a symmetry, so that the snake is changed until it does not.
fn add_clues(mut board: Board, sketch: &Sketch) -> Option<Board> {
    let (ends, rest): (Vec<_>, _) =
        sketch.fitting_signs(&board).into_iter().partition(|(_, sign)| sign.kind == &END);
    ends.into_iter().for_each(|(spot, sign)| board.put(spot, sign));
    sketch.add(&mut board, &rest);
    Some(board)
}

/// What pzprv3 adds to a cell's circle for the solver's marks.
const SHADED: usize = 4;
const DOTTED: usize = 8;

/// The entries of pzprv3's one grid, which has the counts in its first row and column.
fn spot_of(entry: Cell) -> Option<Spot> {
    match (entry.row.checked_sub(1), entry.col.checked_sub(1)) {
        (Some(row), Some(col)) => Some(Cell::new(row, col).into()),
        (row, col) => row.map(Spot::Row).or(col.map(Spot::Column)),
    }
}

fn read_pzprv3(sheet: &mut Sheet, board: &mut Board, marks: &mut Marks) -> Result<(), ParseError> {
    // A `c` marks a count that the solver has ticked off.
    let read =
        |token: &str| Sheet::number(token.trim_start_matches('c')).map(|number| number?.known());
    let entries =
        sheet.grid(Size::new(board.size.rows + 1, board.size.cols + 1), "a number or `.`", read)?;
    for (entry, number) in entries.iter().filter_map(|(entry, number)| Some((entry, number?))) {
        match spot_of(entry) {
            Some(Spot::Cell(_)) if number % SHADED > CIRCLES.len() || number >= SHADED + DOTTED => {
                return Err(sheet.error_at(
                    entry,
                    "expected a circle from 0 to 2, plus 4 if shaded or 8 if dotted",
                ));
            }
            Some(Spot::Cell(cell)) => {
                (number % SHADED)
                    .checked_sub(1)
                    .inspect(|&index| board.put(cell, CIRCLES[index].sign()));
                marks.set_shaded(cell, (number >= SHADED).then_some(number < DOTTED));
            }
            margin => _ = margin.inspect(|&spot| board.put(spot, COUNT.sign().numbered(number))),
        }
    }
    Ok(())
}

fn write_pzprv3(sheet: &mut SheetWriter, board: &Board, marks: &Marks) -> Result<(), Unwritable> {
    board.all(&ROCK).next().map_or(Ok(()), |_| Err(Unwritable::kind(&ROCK)))?;
    let dot = if marks.is_complete() { 0 } else { DOTTED };
    let number = |spot| match spot {
        Spot::Cell(cell) => {
            let circle =
                CIRCLES.iter().position(|kind| board.is(cell, kind)).map_or(0, |index| index + 1);
            Some(
                circle
                    + marks
                        .shaded(cell)
                        .map_or(0, |is_shaded| if is_shaded { SHADED } else { dot }),
            )
        }
        margin => board.sign(Place::Margin, margin)?.count(),
    };
    let token =
        |entry| spot_of(entry).and_then(number).map_or(".".into(), |number| number.to_string());
    sheet.grid(Size::new(board.size.rows + 1, board.size.cols + 1), token);
    Ok(())
}
