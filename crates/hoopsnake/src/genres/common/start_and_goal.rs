//! The two ends of a path that runs from S to G.

use crate::base::grid::Size;
use crate::base::text::ParseError;
use crate::board::codec::Sheet;
use crate::genres::prelude::*;

pub(crate) static START: ClueKind = ClueKind {
    name: "start",
    place: Place::End,
    look: Look::figure(Figure::Word("S")),
    typed: "s",
    passage: Passage::End,
    is_single: true,
    removal: Removal::Never,
    ..ClueKind::IN_CELL
};

pub(crate) static GOAL: ClueKind =
    ClueKind { name: "goal", look: Look::figure(Figure::Word("G")), typed: "g", ..START };

/// A line with the column and the row of each, in half cells.
pub(crate) const PZPRV3: Section = Section::Own {
    read: |sheet, board, _| read(sheet, board),
    write: |sheet, board, _| {
        let halves = ends(board).map(|cell| [cell.col, cell.row].map(|index| 2 * index + 1));
        sheet.grid(Size::new(1, 4), |at| halves.as_flattened()[at.col]);
        Ok(())
    },
};

fn read(sheet: &mut Sheet, board: &mut Board) -> Result<(), ParseError> {
    let index = |token: &str| token.parse::<usize>().ok().filter(|it| it % 2 == 1).map(|it| it / 2);
    let indices = sheet.grid(Size::new(1, 4), "an odd number, for the place of S or G", index)?;
    for (kind, place) in [&START, &GOAL].into_iter().zip(indices.values().chunks(2)) {
        board.put(Cell::new(place[1], place[0]), kind.sign());
    }
    Ok(())
}

/// The cells of the start and of the goal.
pub(crate) fn ends(board: &Board) -> [Cell; 2] {
    [&START, &GOAL].map(|kind| board.all(kind).next().map_or(Cell::new(0, 0), Clue::cell))
}

/// `board` with a start and a goal at the ends of the path, and the cells from the one to the other.
pub(crate) fn with_ends(mut board: Board, sketch: &Sketch) -> Option<(Board, Vec<Cell>)> {
    let path = sketch.line.path();
    board.put(*path.first()?, START.sign());
    board.put(*path.last()?, GOAL.sign());
    Some((board, path))
}

/// These genres have too few ratings for an offset of their own. As in Slalom, whose offset this is,
/// people see the order along the line far more easily than hints do.
pub(crate) const SCORE_OFFSET: f64 = -0.99;

/// A path through every cell.
pub(crate) const FULL_PATH: Style =
    Style::Weave(Weave { ends: Ends::Anywhere, ..Weave::FULL_LOOP });

/// The path's visits to the rooms, as far as it is drawn from the start. Each has its cells, and
/// which visit to its room it is, counted from 1. Crossing a dangling border begins a new visit.
pub(crate) fn visits(answer: &Answer) -> Vec<(usize, Vec<Cell>)> {
    let (board, [start, _]) = (answer.board, ends(answer.board));
    let mut counts = vec![0; board.rooms().cells.len()];
    let mut visits = Vec::<(usize, Vec<Cell>)>::new();
    let steps = answer.journey().map(|(from, side, to)| (board.has_border(from, side), to));
    for (is_new, cell) in [(true, start)].into_iter().chain(steps) {
        let count = &mut counts[board.rooms().index[cell]];
        *count += usize::from(is_new);
        match visits.last_mut().filter(|_| !is_new) {
            Some((_, cells)) => cells.push(cell),
            None => visits.push((*count, vec![cell])),
        }
    }
    visits
}

static ORDER: Rule =
    Rule::new("The visits to the room at {at} are counted from the start", Focus::Room)
        .by(Technique::Order);

/// Counts the path's visits to the room that has `cell`, as far as `most`.
pub(crate) fn count_visits(model: &mut Model, board: &Board, cell: Cell, most: usize) -> Counter {
    let is_own = |other| board.rooms().index[other] == board.rooms().index[cell];
    model.because(&ORDER, cell);
    let first = usize::from(is_own(ends(board)[0]));
    model.counter(&Vec::from_iter(board.size.cells()), [first, most], |to, side| {
        if is_own(to) && board.has_border(to, side) { Tick::Add } else { Tick::Keep }
    })
}

/// The room with these `cells` and `crossings` of its borders has at least so many `visits`.
pub(crate) fn needs_visits(
    model: &mut Model,
    board: &Board,
    cells: &[Cell],
    crossings: Vec<Lit>,
    visits: usize,
) {
    let least = 2 * visits - ends(board).iter().filter(|end| cells.contains(end)).count();
    let most = crossings.len().max(least);
    model.count_with_repeats(crossings, least..=most);
}

/// With a way back from the goal to the start, the path would part the board as a loop does.
pub(crate) fn part_the_board(model: &mut Model, board: &Board) {
    let [start, goal] = ends(board);
    let between = |a: usize, b: usize| a.min(b)..a.max(b);
    model.as_a_shortcut();
    model.part_the_board_with(&[], |Cell { row, col }, side| match side {
        Side::Right => row == start.row && between(start.col, goal.col).contains(&col),
        _ => col == goal.col && between(start.row, goal.row).contains(&row),
    });
}
