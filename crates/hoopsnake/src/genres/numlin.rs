//! Numberlink: paths that share no cell join the equal numbers in pairs.

use std::collections::{BTreeMap, HashSet};

use super::prelude::*;
use crate::base::budget::{Budget, Stopped};
use crate::engines::search::Solver;
use crate::model::labels::{Label, bits};

pub(super) static GENRE: Declaration = Declaration {
    names: &["numlin", "numberlink"],
    title: "Numberlink",
    rules: "Join each number to its equal by a line through the centres of cells. Lines do not \
        branch, cross or share a cell, and none passes through a number. Cells may stay empty.",
    line: Line::Paths,
    kinds: &[&NUMBER],
    board_rules: &[&BoardRule { model: join_equal_numbers, check: |_, _| {} }],
    link: &[LinkPart::Sparse('g', &[(&NUMBER, "{n}")])],
    pzprv3: &[Section::Cells(&[(&NUMBER, "{n}")], "."), Section::Lines],
    design: Design { style: Style::Cover, add_clues, most_clues: Some(8), ..Design::PLAIN },
    editing: Editing { clues, with_only, fitting, offers_every_clue: false, ..Editing::USUAL },
    warning: |board| {
        let cell = groups(board).into_iter().find(|cells| cells.len() % 2 == 1)?.pop()?;
        Some(format!("the number at {cell} has no partner, so there is no solution"))
    },
    customs,
    shortcut: two_solutions,
    ..Declaration::LOOP
};

static NUMBER: ClueKind = ClueKind {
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

/// The cells of each number. A question mark is one more number.
fn groups(board: &Board) -> Vec<Vec<Cell>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    board.all(&NUMBER).for_each(|clue| groups.entry(clue.number).or_default().push(clue.cell()));
    groups.into_values().collect()
}

static EQUAL: Rule = Rule::new("Each line must join two equal numbers", Focus::Statement);
static PAIRED: Rule = Rule::new("The number at {at} needs a partner", Focus::Statement);

/// Each cell is labelled with the number that its line joins.
fn join_equal_numbers(model: &mut Model, board: &Board) {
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
    model.because(&EQUAL, Cell::new(0, 0));
    for cell in board.size.cells().filter(|&cell| board.at(cell).is_none()) {
        labels[cell] = model.label_at(cell, most);
    }
    for (a, side, b) in board.size.edges() {
        model.carry(model.edge(a, side), &labels[a], &labels[b]);
    }
}

static FILLS: Rule =
    Rule::new("A well-made Numberlink has a line in every cell, so in {at} too", Focus::Node);
static NO_DETOUR: Rule = Rule::new(
    "A line that turned straight back could be shortened, and give a second solution",
    Focus::Marks,
);

fn customs(model: &mut Model, board: &Board, solution: &Marks) {
    if board.size.cells().all(|cell| solution.degree(cell) > 0) {
        for cell in board.size.cells() {
            model.because(&FILLS, cell);
            model.require(model.visited(cell));
        }
    }
    forbid_u_turns(model);
}

/// No square has lines on three of its sides.
fn forbid_u_turns(model: &mut Model) {
    for corner in model.size().before(Side::Right).before(Side::Down).cells() {
        let [top, left, ..] = model.edges(corner);
        let [.., bottom, right] = model.edges(Cell::new(corner.row + 1, corner.col + 1));
        model.because(&NO_DETOUR, corner);
        model.count([top, left, bottom, right], 0..=2);
    }
}

/// A board on which each pair has a variable in each cell may have this many of them.
const MOST_VARIABLES: usize = 1 << 18;

/// Lines can wander through empty cells in countless ways, and a search would have to refute each.
/// So it looks only for *taut* solutions: no line runs alongside itself, and no corner could be
/// folded upward into an empty cell.
///
/// ```text
///     ┌─┐          ───┐           │          ┌──
///     │ │   ⇒   ·  ·  │         · │    ⇒     │ ·
///    ─┘ └─      ──────┘        ───┘         ─┘
/// ```
///
/// Such changes, which shorten a line or raise it, make any solution taut in the end. So if just
/// one is taut, any other leads to it, and the last change on the way has emptied a cell and left
/// the other lines alone. A second search looks for that, with each line kept to its own cells and
/// the empty ones.
fn two_solutions(board: &Board, budget: &Budget) -> Result<Option<Vec<Marks>>, Stopped> {
    let pairs = groups(board);
    if pairs.iter().any(|pair| pair.len() != 2) || pairs.len() * board.size.area() > MOST_VARIABLES
    {
        return Ok(None);
    }
    budget.allow(400 * (pairs.len() * board.size.area()) as u64)?;
    let (loose, owners) = model_with_owners(board, &pairs);
    let mut model = loose.clone();
    pull_taut(&mut model, &owners);
    let mut solver = Solver::new(&model, budget)?;
    let (mut solutions, mut model_of_others) = (Vec::new(), loose);
    while solutions.len() < 2 && solver.solve(budget)? {
        solutions.push(model.marks(|lit| solver.value(lit)));
        let is_true = |lit| solver.value(lit) == Some(true);
        for cell in board.size.cells().filter(|&cell| is_true(model.visited(cell))) {
            owners[cell]
                .iter()
                .filter(|&&lit| !is_true(lit))
                .for_each(|&lit| model_of_others.require(!lit));
        }
        let empty = board.size.cells().map(|cell| model.visited(cell)).filter(|&lit| !is_true(lit));
        model_of_others.any(empty);
        solver.exclude();
    }
    if solutions.len() == 1 {
        let mut solver = Solver::new(&model_of_others, budget)?;
        solutions.extend(solver.solve(budget)?.then(|| model.marks(|lit| solver.value(lit))));
    }
    Ok(Some(solutions))
}

/// A model with a literal for each cell and pair, which says that the pair's line has the cell.
fn model_with_owners(board: &Board, pairs: &[Vec<Cell>]) -> (Model, Grid<Vec<Lit>>) {
    let mut model = Model::new(board.size, Line::Paths);
    model.end_only_at(&Vec::from_iter(
        pairs.iter().flatten().map(|&end| model.strands.first_at(end)),
    ));
    let owners = Grid::from_fn(board.size, |cell| match board.at(cell) {
        Some(_) => pairs.iter().map(|pair| Lit::TRUE.is(pair.contains(&cell))).collect(),
        None => Vec::from_iter(pairs.iter().map(|_| model.fresh())),
    });
    for cell in board.size.cells().filter(|&cell| board.at(cell).is_none()) {
        model.count(owners[cell].iter().copied().chain([!model.visited(cell)]), 1..=1);
    }
    for (a, side, b) in board.size.edges() {
        model.carry(model.edge(a, side), &owners[a], &owners[b]);
    }
    (model, owners)
}

fn pull_taut(model: &mut Model, owners: &Grid<Vec<Lit>>) {
    forbid_u_turns(model);
    for (a, side, b) in owners.size.edges() {
        let edge = model.edge(a, side);
        owners[a]
            .iter()
            .zip(&owners[b])
            .for_each(|(&here, &there)| model.any([!here, !there, edge]));
        if side == Side::Down {
            for across in [Side::Left, Side::Right] {
                let Some(fold) = owners.size.step(a, across) else { continue };
                model.any([!edge, !model.edge(b, across), model.visited(fold)]);
            }
        }
    }
}

/// Neither of two equal numbers can go alone, so the first stands for them both.
fn clues(board: &Board) -> Vec<Clue> {
    let mut seen = HashSet::new();
    board.all(&NUMBER).filter(|clue| seen.insert(clue.number)).collect()
}

const NEW_PAIR: &str = "pair of numbers";

fn with_only(board: &Board, clues: &[Clue]) -> Board {
    let kept = HashSet::<_>::from_iter(
        clues.iter().filter(|it| it.kind == NUMBER.name).map(|it| it.number),
    );
    let mut new = board.clone();
    let gone = board.all(&NUMBER).filter(|clue| !kept.contains(&clue.number));
    gone.for_each(|clue| new.set(Place::Cell, clue.spot, None));
    for pair in clues.iter().filter(|clue| clue.kind == NEW_PAIR) {
        let (cell, side) = pair.ray();
        let next =
            board.size.step(cell, side).filter(|&next| new.at(cell).or(new.at(next)).is_none());
        if let Some((next, sign)) =
            next.zip(NUMBER.with(pair.spot, pair.number.map(Number::Known), None))
        {
            [cell, next].into_iter().for_each(|end| new.put(end, sign));
        }
    }
    new
}

/// A new pair fits on any two empty cells that lie side by side.
fn fitting(answer: &Answer) -> Vec<Clue> {
    let number = answer.board.all(&NUMBER).filter_map(|clue| clue.number).max().unwrap_or(0) + 1;
    let empty = answer.size().edges().filter(|&(a, _, b)| !answer.visits(a) && !answer.visits(b));
    empty
        .map(|(cell, side, _)| Clue { number: Some(number), ..Clue::pair(NEW_PAIR, cell, side) })
        .collect()
}

fn add_clues(mut board: Board, sketch: &Sketch) -> Option<Board> {
    let paths = sketch.line.paths();
    for (path, number) in paths.iter().zip(1..) {
        [path[0], path[path.len() - 1]]
            .into_iter()
            .for_each(|end| board.put(end, NUMBER.sign().numbered(number)));
    }
    Some(board)
}
