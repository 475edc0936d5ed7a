//! Paths that join equal numbers, or equal letters, in pairs.

use std::collections::{BTreeMap, HashSet};

use crate::base::budget::{Budget, Stopped};
use crate::base::text::ParseError;
use crate::board::codec::Sheet;
use crate::engines::taut::Routing;
use crate::genres::prelude::*;
use crate::model::labels::{Label, bits};

/// What the declaration of an end need not repeat. It is its genre's only kind.
pub(crate) const END: ClueKind = ClueKind {
    name: "number",
    numbers: Some(Numbers { hidden: Hidden::SomeNumber, ..Numbers::ANY }),
    look: Look::figure(Figure::Clearing),
    passage: Passage::End,
    measure: Measure::Holds(
        |answer, clue| {
            let cell = clue.cell();
            let side = Side::ALL.into_iter().find(|&side| answer.has_line(cell, side));
            let far_end = side.and_then(|side| answer.walk(cell, side).last());
            far_end.is_some_and(|(.., end)| answer.board.at(end) == answer.board.at(cell))
        },
        "a line must join this number to its equal",
    ),
    ..ClueKind::IN_CELL
};

fn end(board: &Board) -> &'static ClueKind {
    board.genre.0.kinds[0]
}

pub(crate) const EDITING: Editing =
    Editing { clues, with_only, fitting, offers_every_clue: false, ..Editing::USUAL };

pub(crate) fn warning(board: &Board) -> Option<String> {
    let cell = groups(board).into_iter().find(|cells| cells.len() % 2 == 1)?.pop()?;
    Some(format!("the {} at {cell} has no partner, so there is no solution", end(board).name))
}

/// A grid of plain text, in which a pair may be two numbers or two letters.
pub(crate) const TEXT: &[Section] = &[Section::Own {
    read: |sheet, board, _| read_labels(sheet, board),
    write: |sheet, board, _| {
        sheet.typed(board);
        Ok(())
    },
}];

/// A letter stands for its place in [`LETTERS`], or for the next free number if that is taken. Its
/// case matters only where both its forms are there, and neither is there just once.
pub(crate) fn read_labels(sheet: &mut Sheet, board: &mut Board) -> Result<(), ParseError> {
    let kind = end(board);
    let place = |token: &str| LETTERS.find(token).filter(|_| token.len() == 1);
    let stand_in = |token: &str| (place(token).is_some()).then(|| Some(kind.sign()));
    sheet.read_typed(board, stand_in)?;
    let letters = sheet.as_typed().map(|token| place(token));
    let mut counts = [0; LETTERS.len()];
    letters.values().iter().flatten().for_each(|&letter| counts[letter] += 1);
    let keeps_case = matches!(kind.look.figure, Some(Figure::Letter));
    let capital = |letter: usize| match letter.checked_sub(ALPHABET) {
        Some(own) if [counts[own], counts[letter]] == [1, 1] || counts[own] == 0 && !keeps_case => {
            own
        }
        _ => letter,
    };
    let mut taken = HashSet::<_>::from_iter(board.all(kind).filter_map(Clue::count));
    let mut numbers = BTreeMap::new();
    for (cell, letter) in letters.iter().filter_map(|(cell, it)| Some((cell, capital(it?)))) {
        let number =
            numbers.entry(letter).or_insert_with(|| (letter + 1..).find(|&it| taken.insert(it)));
        let sign =
            number.and_then(|it| kind.with(cell.into(), Some(Number::Known(it as u32)), None));
        board.put(cell, sign.ok_or_else(|| sheet.error_at(cell, "there are too many pairs"))?);
    }
    Ok(())
}

const ALPHABET: usize = 26;

/// The cells of each number. A question mark is one more number.
fn groups(board: &Board) -> Vec<Vec<Cell>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    board.all(end(board)).for_each(|clue| groups.entry(clue.number).or_default().push(clue.cell()));
    groups.into_values().collect()
}

static EQUAL: Rule = Rule::new("Each line must join two equal numbers", Focus::Statement);
/// Away from the numbers, a solver has to follow the lines back to them.
static FOLLOWED: Rule = EQUAL.by(Technique::Order);
static PAIRED: Rule = Rule::new("The number at {at} needs a partner", Focus::Statement);

/// Each cell is labelled with the number that its line joins.
pub(crate) fn join_equal_numbers(model: &mut Model, board: &Board) {
    let groups = groups(board);
    let most = groups.len().saturating_sub(1);
    let mut labels: Grid<Label> = Grid::from_fn(board.size, |_| Vec::new());
    for (index, cells) in groups.iter().enumerate() {
        model.because(&PAIRED, cells[0]);
        model.require(Lit::TRUE.is(cells.len() % 2 == 0));
        for &cell in cells {
            labels[cell] = bits(index, most).map(|bit| Lit::TRUE.is(bit)).collect();
        }
    }
    model.because(&FOLLOWED, Cell::new(0, 0));
    for cell in board.size.cells().filter(|&cell| board.at(cell).is_none()) {
        labels[cell] = model.label_at(cell, most);
    }
    let is_near = |cell| board.size.beside(cell).chain([cell]).any(|it| board.at(it).is_some());
    for (rule, is_near_number) in [(&EQUAL, true), (&FOLLOWED, false)] {
        model.because(rule, Cell::new(0, 0));
        for (a, side, b) in board.size.edges() {
            if (is_near(a) || is_near(b)) == is_near_number {
                model.carry(model.edge(a, side), &labels[a], &labels[b]);
            }
        }
    }
}

pub(crate) fn route(
    board: &Board,
    givens: Option<&Marks>,
    most: usize,
    found: &mut Vec<Marks>,
    budget: &Budget,
) -> Result<bool, Stopped> {
    let pairs: Result<Vec<_>, _> = groups(board).into_iter().map(TryInto::try_into).collect();
    let Some(pairs) = pairs.ok().filter(|_| givens.is_none()) else { return Ok(false) };
    Routing::new(board.size, pairs).find(most, found, budget).map(|()| true)
}

/// Neither of two equal numbers can go alone, so the first stands for them both.
fn clues(board: &Board) -> Vec<Clue> {
    let mut seen = HashSet::new();
    board.all(end(board)).filter(|clue| seen.insert(clue.number)).collect()
}

const NEW_PAIR: &str = "pair of numbers";

fn with_only(board: &Board, clues: &[Clue]) -> Board {
    let kept = HashSet::<_>::from_iter(
        clues.iter().filter(|it| it.kind == end(board).name).map(|it| it.number),
    );
    let mut new = board.clone();
    let gone = board.all(end(board)).filter(|clue| !kept.contains(&clue.number));
    gone.for_each(|clue| new.set(Place::Cell, clue.spot, None));
    for pair in clues.iter().filter(|clue| clue.kind == NEW_PAIR) {
        let (cell, side) = pair.ray();
        let next =
            board.size.step(cell, side).filter(|&next| new.at(cell).or(new.at(next)).is_none());
        if let Some((next, sign)) =
            next.zip(end(board).with(pair.spot, pair.number.map(Number::Known), None))
        {
            [cell, next].into_iter().for_each(|cell| new.put(cell, sign));
        }
    }
    new
}

/// A new pair fits on any two empty cells that lie side by side.
fn fitting(answer: &Answer) -> Vec<Clue> {
    let number =
        answer.board.all(end(answer.board)).filter_map(|clue| clue.number).max().unwrap_or(0) + 1;
    let empty = answer.size().edges().filter(|&(a, _, b)| !answer.visits(a) && !answer.visits(b));
    empty
        .map(|(cell, side, _)| Clue { number: Some(number), ..Clue::pair(NEW_PAIR, cell, side) })
        .collect()
}

/// Each line that has no number yet gets the next that is free.
pub(crate) fn add_clues(mut board: Board, sketch: &Sketch) -> Option<Board> {
    let taken = HashSet::<_>::from_iter(board.all(end(&board)).filter_map(Clue::count));
    let most = end(&board).numbers.map_or(0, |numbers| numbers.most as usize);
    let mut free = (1..=most.min(board.size.area() + taken.len()))
        .filter(|&number| !taken.contains(&number) && sketch.wishes.permit_number(number));
    for path in sketch.line.paths() {
        if board.at(path[0]).and_then(Sign::count).is_none() {
            let sign = end(&board).sign().numbered(free.next()?);
            [path[0], path[path.len() - 1]].into_iter().for_each(|cell| board.put(cell, sign));
        }
    }
    Some(board)
}
