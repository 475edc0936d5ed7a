//! Building Walk: a path from S to G changes floor at each lift, and a number is its floor there.
//!
//! The path does not say on which floor it is between two lifts, if no number lies there. So the
//! model carries the set of the floors that it could be on, which the path does determine.

use super::common::start_and_goal::{self as path, GOAL, START};
use super::common::{keep_taut, must_visit};
use super::prelude::*;
use crate::board::codec::body;
use crate::model::logic::at_least;

pub(super) static GENRE: Declaration = Declaration {
    names: &["bdwalk", "buildingwalk"],
    title: "Building Walk",
    rules: "Draw one path from S to G through the centres of cells, without branches or crossings, \
        that passes through every number and every grey cell. A grey cell is a lift. The path \
        changes floor at each lift and nowhere else, going up or down as any triangle says. A number \
        is the floor that the path is on there. The lowest floor is 1.",
    example: "6/6/62165g56g6g5.i1g5h52g0i4031.h3g.g./",
    line: Line::Path,
    is_directed: true,
    kinds: &[&FLOOR, &LIFT, &UP, &DOWN, &START, &GOAL],
    board_rules: &[&FLOORS],
    variants: &[&HAS_A_TOP],
    // A link has 0 for a lift up, 1 for one down, and one more than each floor.
    link: &[
        LinkPart::Position(&START),
        LinkPart::Position(&GOAL),
        LinkPart::Spelled {
            one_blank: 'g',
            read: |body, first| match body.number(first)? {
                Number::Hidden => Ok(Some(LIFT.sign())),
                Number::Known(code @ ..2) => Ok(Some([&UP, &DOWN][code as usize].sign())),
                Number::Known(code) => FLOOR
                    .with(Spot::Row(0), Some(Number::Known(code - 1)), None)
                    .map(Some)
                    .ok_or_else(|| first.unexpected()),
            },
            write: |sign| {
                let code = sign
                    .count()
                    .map(|floor| floor + 1)
                    .or([&UP, &DOWN].iter().position(|&it| it == sign.kind));
                Some(body::number(code.map_or(Number::Hidden, |code| Number::Known(code as u32))))
            },
        },
    ],
    pzprv3: &[
        path::PZPRV3,
        Section::Cells(&[(&LIFT, "-"), (&UP, "U"), (&DOWN, "D"), (&FLOOR, "{n}")], "."),
        Section::Lines,
    ],
    design: Design {
        style: Style::Weave(Weave {
            ends: Ends::Anywhere,
            may_cross: false,
            score: |around| {
                if around.own.is_visited() { 0 } else { -1 - 2 * around.idle_neighbours() }
            },
        }),
        add_clues,
        spare: &[&[&FLOOR]],
        ..Design::PLAIN
    },
    lemmas: guess_the_floors,
    reinforcements: |model, board| {
        guess_the_floors(model, board);
        path::part_the_board(model, board);
        keep_taut(model, board, |_| false);
    },
    score_offset: path::SCORE_OFFSET,
    ..Declaration::LOOP
};

static HAS_A_TOP: Variant = Variant {
    link: 'm',
    pzprv3: "m",
    text: "top",
    sentence: "The largest number is the top floor.",
    rule: None,
};

static FLOOR: ClueKind = ClueKind {
    name: "floor",
    numbers: Some(Numbers { least: 1, most: 99, hidden: Hidden::Dropped }),
    look: Look::figure(Figure::Clearing),
    rule: Rule::new("The path passes through the {n} at {at}", Focus::Node),
    model: |model, _, clue| model.require(model.visited(clue.cell())),
    measure: Measure::Number(
        |answer, clue| {
            let level = answer.stretch(clue.cell(), |_, _, next| !is_lift(answer.board, next));
            let floor =
                clue.count().or_else(|| level.iter().find_map(|&it| answer.board.at(it)?.count()));
            floor.filter(|_| answer.visits(clue.cell()))
        },
        "the path must pass through this number",
    ),
    ..ClueKind::IN_CELL
};

static LIFT: ClueKind = ClueKind {
    name: "lift",
    look: Look::filled(Fill::Grey),
    typed: "l",
    removal: Removal::Never,
    model: |model, _, clue| must_visit(model, clue.cell()),
    measure: Measure::Holds(
        |answer, clue| answer.visits(clue.cell()),
        "the path must pass through this lift",
    ),
    ..ClueKind::IN_CELL
};
static UP: ClueKind = lift("lift up", "u ▲", Side::Up);
static DOWN: ClueKind = lift("lift down", "d ▼", Side::Down);

const fn lift(name: &'static str, typed: &'static str, way: Side) -> ClueKind {
    ClueKind {
        name,
        typed,
        look: Look { fill: Some(Fill::Grey), figure: Some(Figure::Triangle(way)) },
        ..LIFT
    }
}

fn is_lift(board: &Board, cell: Cell) -> bool {
    board.at(cell).is_some_and(|sign| sign.kind != &FLOOR)
}

/// How many floors are told apart. Without a top, the last stands for all above the largest number.
fn floors(board: &Board) -> usize {
    board.all(&FLOOR).filter_map(Clue::count).max().unwrap_or(1)
        + usize::from(!board.has(&HAS_A_TOP))
}

static CHANGES: Rule =
    Rule::new("The path changes floor at each lift, and nowhere else", Focus::Marks);
static IS_ON: Rule = Rule::new("The path is on floor {n} at {at}", Focus::Marks);

/// Ties the labels with which the path leaves each cell to those with which it comes to the next.
fn link_up(model: &mut Model, labels: &Grid<[Vec<Lit>; 2]>) {
    model.because(&CHANGES, Cell::new(0, 0));
    for (a, side, b) in labels.size.edges() {
        if [a, b].iter().all(|&cell| labels[cell][0] == labels[cell][1]) {
            model.carry(model.edge(a, side), &labels[a][0], &labels[b][0]);
        } else {
            model.carry(model.step(a, side), &labels[a][1], &labels[b][0]);
            model.carry(model.step(b, side.opposite()), &labels[b][1], &labels[a][0]);
        }
    }
}

static FLOORS: BoardRule = BoardRule {
    model: |model, board| {
        let (floors, [start, _]) = (floors(board), path::ends(board));
        let is_boundless = |floor: usize| floor + 1 == floors && !board.has(&HAS_A_TOP);
        let sets = Grid::from_fn(board.size, |cell| {
            let before = Vec::from_iter((0..floors).map(|_| model.fresh()));
            model.because(&CHANGES, cell);
            before.iter().for_each(|&it| {
                if cell == start {
                    model.require(it)
                } else {
                    model.any([model.visited(cell), !it])
                }
            });
            let Some(sign) = board.at(cell) else { return [before.clone(), before] };
            if let Some(number) = sign.count() {
                let after = Vec::from_iter((0..floors).map(|_| model.fresh()));
                model.because(&IS_ON, cell).number(number).clue(cell);
                model.require(before[number - 1]);
                (1..).zip(&after).for_each(|(floor, it)| model.require(it.is(floor == number)));
                return [before, after];
            }
            let after = Vec::from_iter((0..floors).map(|to| {
                let can_come = |&from: &usize| {
                    from < to && sign.kind != &DOWN
                        || from > to && sign.kind != &UP
                        || from == to && is_boundless(to)
                };
                model.whether_any(&Vec::from_iter(
                    (0..floors).filter(can_come).map(|from| before[from]),
                ))
            }));
            model.any(after.iter().copied());
            [before, after]
        });
        link_up(model, &sets);
    },
    check: |answer, faults| {
        let (board, [start, _]) = (answer.board, path::ends(answer.board));
        let highest = board.all(&FLOOR).filter_map(Clue::count).max().unwrap_or(1);
        let lifts = board.size.cells().filter(|&cell| is_lift(board, cell)).count();
        let top = if board.has(&HAS_A_TOP) { highest } else { highest + lifts + 1 };
        // The path can be on any floor in this range but one.
        let (mut least, mut most, mut but) = (1, top, 0);
        for cell in [start].into_iter().chain(answer.journey().map(|(.., next)| next)) {
            let Some(sign) = board.at(cell) else { continue };
            (least, most, but) = match sign.count() {
                Some(floor) if floor == but => (1, 0, 0),
                Some(floor) => (floor.max(least), floor.min(most), 0),
                None if sign.kind == &UP || sign.kind == &LIFT && most == 1 => (least + 1, top, 0),
                None if sign.kind == &DOWN || least == top => (1, most - 1, 0),
                None => (1, top, if least == most { least } else { 0 }),
            };
            if least > most {
                return faults.broken(
                    cell,
                    format_args!("the path is on no floor that fits this {}", sign.kind.name),
                );
            }
        }
    },
};

/// Gives each cell one floor, in unary, as a solver would. That spreads both ways along the path.
fn guess_the_floors(model: &mut Model, board: &Board) {
    let floors = floors(board);
    let labels = Grid::from_fn(board.size, |cell| {
        model.because(&CHANGES, cell);
        let mut label = || {
            let above = Vec::from_iter((1..floors).map(|_| model.fresh()));
            above.windows(2).for_each(|two| model.any([two[0], !two[1]]));
            above
        };
        let before = label();
        let after = if is_lift(board, cell) { label() } else { before.clone() };
        [before, after]
    });
    // Beyond the last floor that is told apart, nothing is known of a building without a top.
    let known = floors - usize::from(!board.has(&HAS_A_TOP));
    for (spot, sign) in board.layer(Place::Cell) {
        let cell = spot.nearest_cell();
        let [before, after] = &labels[cell];
        if let Some(number) = sign.count() {
            model.because(&IS_ON, cell).number(number).clue(cell);
            (1..).zip(before).for_each(|(floor, above)| model.require(above.is(floor < number)));
            continue;
        }
        model.because(&CHANGES, cell);
        let level =
            Side::ALL.into_iter().filter_map(|side| Some((side, board.size.step(cell, side)?)));
        let level = Vec::from_iter(level.filter(|&(_, next)| !is_lift(board, next)));
        for below in 0..known {
            let is_not = |label: &[Lit]| [!at_least(label, below), at_least(label, below + 1)];
            if sign.kind != &LIFT {
                let [lower, higher] =
                    if sign.kind == &UP { [before, after] } else { [after, before] };
                model.any_of([!at_least(lower, below), at_least(higher, below + 1)]);
            }
            for (index, &(side, one)) in level.iter().enumerate() {
                for &(other_side, other) in &level[..index] {
                    let is_elsewhere = [side, other_side].map(|it| !model.edge(cell, it));
                    model.any_of(
                        [is_elsewhere, is_not(&labels[one][0]), is_not(&labels[other][0])].concat(),
                    );
                }
            }
        }
    }
    link_up(model, &labels);
}

/// The floors that a new puzzle has.
const STOREYS: usize = 5;

/// About every seventh cell is a lift, which has its triangle two times in three.
fn add_clues(board: Board, sketch: &Sketch) -> Option<Board> {
    let (mut board, cells) = path::with_ends(board, sketch)?;
    let luck = |cell: Cell| sketch.noise_at(cell.into()) as usize;
    let mut floor = luck(cells[0]) % STOREYS;
    for &cell in &cells[1..cells.len() - 1] {
        if !sketch.asks_for_a_clue(cell) && luck(cell) % 12 > 0 {
            board.put(cell, FLOOR.sign().numbered(floor + 1));
            continue;
        }
        let wanted = luck(cell) / 12 % STOREYS;
        let next = if wanted == floor { (wanted + 2) % STOREYS } else { wanted };
        let marked = if next > std::mem::replace(&mut floor, next) { &UP } else { &DOWN };
        board.put(cell, if luck(cell) / 60 % 3 == 0 { LIFT.sign() } else { marked.sign() });
    }
    Some(board)
}
