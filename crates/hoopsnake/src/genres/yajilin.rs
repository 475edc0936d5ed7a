//! Yajilin: each cell without a clue is on the loop or shaded, shaded cells share no side, and a
//! number counts the shaded cells that its arrow points at.

use super::common::numbers_without_arrows;
use super::common::shading::{self, OUTSIDE, SHADED_APART};
use super::prelude::*;

pub(super) static GENRE: Declaration = Declaration {
    names: &["yajilin", "yajirin"],
    title: "Yajilin",
    rules: "Shade some cells, no two of which share a side, and draw one loop through the centres \
        of all the other cells that have no clue. It has no branches or crossings. A number counts \
        the shaded cells that its arrow points at, up to the rim.",
    example: "6/6/c22k31d12d40j",
    shading: Shading::OffTheLine,
    kinds: &[&ARROW, &ORNAMENT, &BLOCK],
    board_rules: &[&SHADED_APART],
    variants: &[&OUTSIDE],
    link: &[LinkPart::Sparse('a', &[(&BLOCK, "+"), (&ARROW, "{arrow}"), (&ORNAMENT, "{arrow}")])],
    link_flags: ("b", ""),
    pzprv3: &[
        Section::Cells(&[(&BLOCK, "#"), (&ARROW, "{arrow}"), (&ORNAMENT, "{arrow}")], "."),
        Section::Shading,
        Section::Lines,
    ],
    design: Design {
        style: shading::STYLE,
        add_clues,
        most_clues: Some(11),
        stand_in: Some(&ORNAMENT),
        ..Design::PLAIN
    },
    editing: Editing { displacing: every_arrow, ..Editing::USUAL },
    warning: |board| numbers_without_arrows(board, ["it counts nothing", "they count nothing"]),
    lemmas,
    patterns,
    has_separate_clues: true,
    score_offset: 0.17,
    ..Declaration::LOOP
};

static ARROW: ClueKind = ClueKind {
    name: "arrow",
    pointing: Pointing::Always,
    removal: Removal::Leaves(&ORNAMENT),
    rule: Rule::counting(
        "The {n} at {at}",
        ["shaded cell ahead of it", "shaded cells ahead of it"],
        Focus::Marks,
    ),
    model: |model, board, clue| {
        // The next arrow that points the same way has counted all that lies beyond it.
        let Some((next, beyond)) = next_same_way(board, clue) else {
            return count_all(model, clue);
        };
        let Some(count) = clue.count().and_then(|count| count.checked_sub(beyond)) else {
            model.as_a_shortcut();
            return model.require(Lit::FALSE);
        };
        model.because(&TWO_ARROWS, clue.cell()).clue(next).number(count).clue(clue.spot);
        let between = board.size.ray(clue.cell(), clue.ray().1).take_while(|&cell| cell != next);
        model.count_spaced(between.map(|cell| model.shaded(cell)).collect(), count);
    },
    measure: Measure::Count(
        |answer, clue| {
            answer
                .size()
                .ray(clue.cell(), clue.ray().1)
                .filter(|&cell| answer.is_shaded(cell))
                .count()
        },
        "the shaded cells that this arrow points at",
    ),
    // It can take the place of a shaded cell that no arrow counts.
    has_room: |answer, cell| {
        let looks_back = |side: Side| {
            answer
                .size()
                .ray(cell, side)
                .any(|from| count_towards(answer.board, from, side.opposite()).is_some())
        };
        !Side::ALL.into_iter().any(looks_back)
    },
    ..ORNAMENT
};

/// A number without an arrow counts nothing.
static ORNAMENT: ClueKind = ClueKind {
    name: "plain number",
    numbers: Some(Numbers::WITH_ARROW),
    passage: Passage::Blocked,
    removal: Removal::Never,
    ..ClueKind::IN_CELL
};

static BLOCK: ClueKind = ClueKind {
    name: "block",
    numbers: None,
    look: Look::filled(Fill::Hatched),
    typed: "x #",
    ..ORNAMENT
};

static TWO_ARROWS: Rule = Rule::counting(
    "Less what the next such arrow counts, the arrow at {at}",
    ["shaded cell between them", "shaded cells between them"],
    Focus::Marks,
);

fn count_towards(board: &Board, cell: Cell, side: Side) -> Option<usize> {
    board.at(cell).filter(|sign| sign.side == Some(side))?.count()
}

/// The cell and the number of the next arrow that points the same way.
fn next_same_way(board: &Board, clue: Clue) -> Option<(Cell, usize)> {
    let (cell, side) = clue.ray();
    board.size.ray(cell, side).find_map(|next| Some((next, count_towards(board, next, side)?)))
}

fn count_all(model: &mut Model, clue: Clue) {
    let shaded = model.size().ray(clue.cell(), clue.ray().1).map(|cell| model.shaded(cell));
    model.count_spaced(shaded.collect(), clue.count().unwrap_or(0));
}

/// An arrow that the model counts only as far as the next has its own count too.
fn lemmas(model: &mut Model, board: &Board) {
    for clue in board.all(&ARROW).filter(|&clue| next_same_way(board, clue).is_some()) {
        model.because(&ARROW.rule, clue.cell()).number(clue.count().unwrap_or(0)).clue(clue.spot);
        count_all(model, clue);
    }
}

static ZERO: Rule = Rule::pattern("a 0", "no cell ahead of it is shaded");
static PACKED: Rule = Rule::pattern(
    "a packed arrow",
    "shaded cells cannot touch, so its number fits only if every other cell is shaded",
);

fn patterns(model: &mut Model, board: &Board) {
    shading::patterns(model, board);
    for clue in board.all(&ARROW) {
        let Some(count) = clue.count() else { continue };
        // A run of arrows that all count nothing would each repeat the whole of it.
        let end = next_same_way(board, clue).filter(|_| count == 0).map(|(next, _)| next);
        let ahead = board.size.ray(clue.cell(), clue.ray().1).take_while(|&it| Some(it) != end);
        let ahead = Vec::from_iter(ahead.map(|cell| model.shaded(cell)));
        let runs = || ahead.split(|&shaded| shaded == Lit::FALSE);
        if count == 0 {
            model.because(&ZERO, clue.cell()).clue(clue.spot);
            runs().flatten().for_each(|&shaded| model.require(!shaded));
        } else if runs().map(|run| run.len().div_ceil(2)).sum::<usize>() == count {
            model.because(&PACKED, clue.cell()).clue(clue.spot);
            let odd_runs = runs().filter(|run| run.len() % 2 == 1);
            odd_runs.flat_map(|run| run.iter().step_by(2)).for_each(|&lit| model.require(lit));
        }
    }
}

fn every_arrow(board: &Board, cell: Cell) -> Vec<Clue> {
    let arrows = |side| {
        let counts = 0..=board.size.ray(cell, side).count().div_ceil(2);
        counts.map(move |count| ARROW.sign().numbered(count).pointing(side).clue(cell.into()))
    };
    Side::ALL
        .into_iter()
        .filter(|&side| board.size.step(cell, side).is_some())
        .flat_map(arrows)
        .collect()
}

/// The cells that are neither on the loop nor shaded become arrows.
fn add_clues(mut board: Board, sketch: &Sketch) -> Option<Board> {
    let (size, shaded) = (board.size, shading::shade(sketch));
    for cell in sketch.idle_nodes().filter(|&cell| !shaded[cell]) {
        let count = |side| size.ray(cell, side).filter(|&cell| shaded[cell]).count();
        // An arrow says more the more cells it passes, and is more fun if it counts something.
        let arrow = |side| ARROW.sign().numbered(count(side)).pointing(side);
        let score = |&side: &Side| {
            let chance = (sketch.noise[cell] >> (8 + 4 * side as u32) & 15) as usize + 4;
            let reach = size.ray(cell, side).count().min(6);
            let is_permitted = sketch.wishes.permit(&board, cell.into(), arrow(side));
            (is_permitted, reach * (2 + count(side).min(3)) * chance)
        };
        let side = Side::ALL.into_iter().max_by_key(score)?;
        board.put(cell, arrow(side));
    }
    Some(board)
}
