//! Mukkonn Enn: the loop fills the board, and a number says how far it goes if it leaves that way.

use super::common::FILLS_THE_BOARD;
use super::common::blocks::{self, BLOCK};
use super::prelude::*;
use crate::base::text::ParseError;
use crate::board::codec::body::{self, DIRECTIONS};
use crate::board::codec::{Link, Sheet, SheetWriter, Unwritable};

pub(super) static GENRE: Declaration = Declaration {
    names: &["mukkonn", "mukkonnenn"],
    title: "Mukkonn Enn",
    rules: "Draw one loop through the centres of cells, without branches or crossings, that passes \
        through every cell but the blocked ones. A number stands at one side of its cell. If the loop \
        uses that side, it goes just so many steps from the cell before it turns.",
    example: "6/6/r.3.4j..1.h3.23r...1g3.../",
    kinds: &[&NUMBER, &BLOCK, &QUARTERED],
    board_rules: &[&FILLS_THE_BOARD],
    link: &[LinkPart::Own { read: read_link, write: write_link }],
    pzprv3: &[Section::Own { read: read_cells, write: write_cells }, Section::Lines],
    design: Design {
        style: Style::Weave(Weave::FULL_LOOP),
        add_clues,
        spare: &[&[&NUMBER]],
        ..Design::PLAIN
    },
    // A block has no numbers, and a number quarters its cell by itself.
    tidy: |board| {
        for (spot, _) in Vec::from_iter(board.layer(Place::Quarter)) {
            match board.is_blocked(spot.nearest_cell()) {
                true => board.set(Place::Quarter, spot, None),
                false => board.set(Place::Cell, spot.nearest_cell().into(), None),
            }
        }
        Ok(())
    },
    patterns: super::patterns::narrows::of_a_full_loop,
    has_separate_clues: true,
    ..Declaration::LOOP
};

static NUMBER: ClueKind = ClueKind {
    name: "number",
    place: Place::Quarter,
    numbers: Some(Numbers { hidden: Hidden::Dropped, ..Numbers::WITH_ARROW }),
    pointing: Pointing::Outward,
    rule: Rule::new(
        "If the loop leaves its cell past the {n} at {at}, it goes that far and turns",
        Focus::Marks,
    ),
    model: |model, _, clue| model.arm_is(clue.cell(), clue.ray().1, clue.count().unwrap_or(0)),
    measure: Measure::Number(
        |answer, clue| {
            Some(answer.arm(clue.cell(), clue.ray().1)).filter(|&it| it > 0).or(clue.count())
        },
        "if the loop leaves this way, it must go as far as the number says and then turn",
    ),
    ..ClueKind::IN_CELL
};

/// A clue without any number.
static QUARTERED: ClueKind = ClueKind {
    name: "empty clue",
    look: Look::figure(Figure::Quartering),
    typed: "q",
    removal: Removal::Never,
    ..ClueKind::IN_CELL
};

/// Each side that the loop does not use gets a number too, which would lead a solver astray.
fn add_clues(board: Board, sketch: &Sketch) -> Option<Board> {
    let mut board = blocks::block_idle_cells(board, sketch);
    let mut numbers = sketch.fitting_signs(&board);
    for (cell, side) in board.size.cells().flat_map(|cell| Side::ALL.map(|side| (cell, side))) {
        let (spot, room) = (Spot::Edge(cell, side), board.size.ray(cell, side).take(4).count());
        if room > 0 && !board.is_blocked(cell) && !sketch.line.has_line(cell, side) {
            let sign = NUMBER.sign_at(spot).numbered(1 + sketch.noise_at(spot) as usize % room);
            numbers.extend(sketch.wishes.permit(&board, spot, sign).then_some((spot, sign)));
        }
    }
    // Setters gather their numbers in a few cells.
    numbers.retain(|(spot, _)| {
        let cell = sketch.images(spot.nearest_cell()).min().unwrap_or(spot.nearest_cell());
        sketch.asks_for_a_clue(cell) || sketch.noise_at(cell.into()).is_multiple_of(4)
    });
    sketch.add(&mut board, &numbers);
    Some(board)
}

/// What a cell has: a block, or a clue with a number at each of some sides.
#[derive(Clone, Copy)]
enum Content {
    Block,
    Clue([Number; 4]),
}

impl Content {
    /// Its numbers are in the order of `sides`.
    fn of(board: &Board, cell: Cell, sides: [Side; 4]) -> Option<Self> {
        let numbers = sides.map(|side| board.sign(Place::Quarter, Spot::Edge(cell, side))?.number);
        match board.at(cell) {
            Some(sign) if sign.kind == &BLOCK => Some(Self::Block),
            None if numbers == [None; 4] => None,
            _ => Some(Self::Clue(numbers.map(|number| number.unwrap_or(Number::Hidden)))),
        }
    }

    fn put(self, board: &mut Board, cell: Cell, sides: [Side; 4]) {
        let Self::Clue(numbers) = self else { return board.put(cell, BLOCK.sign()) };
        board.put(cell, QUARTERED.sign());
        for (side, number) in sides.into_iter().zip(numbers) {
            let spot = Spot::Edge(cell, side);
            NUMBER.with(spot, Some(number), Some(side)).inspect(|&sign| board.put(spot, sign));
        }
    }
}

fn read_link(link: &mut Link, board: &mut Board) -> Result<(), ParseError> {
    let contents = link.body.sparse(board.size.area(), 'g', |body, first| {
        if first.char == '_' {
            return Ok((Content::Block, 0));
        }
        let mut numbers = [body.number(first)?; 4];
        for number in &mut numbers[1..] {
            // Chat programs drop final full stops.
            *number = body.next().map_or(Ok(Number::Hidden), |symbol| body.number(symbol))?;
        }
        Ok((Content::Clue(numbers), 0))
    })?;
    let all = board.size.cells().zip(contents);
    all.for_each(|(cell, it)| it.into_iter().for_each(|it| it.put(board, cell, DIRECTIONS)));
    Ok(())
}

fn write_link(board: &Board) -> Result<String, Unwritable> {
    let spelled = |content| match content {
        Content::Block => "_".into(),
        Content::Clue(numbers) => numbers.map(body::number).concat(),
    };
    Ok(body::sparse(
        board.size.cells().map(|it| Content::of(board, it, DIRECTIONS).map(spelled)),
        'g',
    ))
}

/// The order of a cell's numbers in pzprv3.
const IN_FILES: [Side; 4] = [Side::Right, Side::Down, Side::Left, Side::Up];

fn read_cells(sheet: &mut Sheet, board: &mut Board, _: &mut Marks) -> Result<(), ParseError> {
    let number =
        |part: &str| if part == "-1" { Some(Number::Hidden) } else { Sheet::number(part)? };
    let contents =
        sheet.cells("four numbers with commas between them, `#` or `.`", |token| match token {
            "." => Some(None),
            "#" => Some(Some(Content::Block)),
            _ => Some(Some(Content::Clue(
                token.split(',').map(number).collect::<Option<Vec<_>>>()?.try_into().ok()?,
            ))),
        })?;
    contents
        .iter()
        .for_each(|(cell, it)| it.into_iter().for_each(|it| it.put(board, cell, IN_FILES)));
    Ok(())
}

fn write_cells(sheet: &mut SheetWriter, board: &Board, _: &Marks) -> Result<(), Unwritable> {
    sheet.grid(board.size, |cell| match Content::of(board, cell, IN_FILES) {
        None => ".".into(),
        Some(Content::Block) => "#".into(),
        Some(Content::Clue(numbers)) => {
            numbers.map(|it| it.to_string().replace('?', "-1")).join(",")
        }
    });
    Ok(())
}
