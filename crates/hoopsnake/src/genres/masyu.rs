//! Masyu: the loop goes straight through white pearls and turns on black ones.

use super::common::FULL;
use super::prelude::*;

pub(super) static GENRE: Declaration = Declaration {
    names: &["masyu", "mashu", "pearl"],
    title: "Masyu",
    rules: "Draw one loop through the centres of cells, without branches or crossings, that passes \
        through every pearl. It goes straight through a white pearl, and turns in the cell before \
        or after. It turns on a black pearl, and goes straight in the cells before and after.",
    example: "6/6/0b00a09i000c",
    kinds: &[&WHITE, &BLACK],
    variants: &[&FULL],
    link_name: Some("mashu"),
    link: &[LinkPart::Packed(&[&WHITE, &BLACK])],
    pzprv3: &[Section::Cells(&[(&WHITE, "1"), (&BLACK, "2")], "."), Section::Lines],
    blanks: "0 □",
    tatham: Some(("pearl", &[(&WHITE, "W"), (&BLACK, "B")])),
    design: Design {
        style: Style::Loop(|around| match around.own {
            _ if is_black(around) => 12,
            _ if is_white(around) => 7,
            own if own.is_visited() => 0,
            _ => 1 - 2 * around.idle_neighbours(),
        }),
        spare: &[&[&BLACK, &WHITE]],
        leaves_no_choice: true,
        make_room: Some(some_pearl),
        ..Design::PLAIN
    },
    lemmas,
    patterns: super::patterns::masyu::state,
    searches_with_lemmas: true,
    has_separate_clues: true,
    score_offset: 0.06,
    ..Declaration::LOOP
};

static WHITE: ClueKind = ClueKind {
    name: "white pearl",
    look: Look::figure(Figure::WhiteDisc),
    typed: "w 1 ○",
    rule: Rule::new(
        "The white pearl at {at} needs a straight line with a turn next to it",
        Focus::Node,
    ),
    model: |model, _, clue| {
        let (first, second) = first_two_steps(model, clue.cell());
        for (one, opposite) in AXES {
            model.any([first[one], !first[opposite]]);
            model.any([!first[one], first[opposite]]);
            model.any([!first[one], !second[one], !second[opposite]]);
        }
        model.any([first[0], first[1]]);
        model.any([!first[0], !first[1]]);
    },
    measure: Measure::Holds(|answer, clue| is_white(Around::of(answer, clue.cell())), UNMET),
    is_broken: |answer, clue| match Around::of(answer, clue.cell()) {
        around if around.own.bends() => Some("the loop turns on a white pearl"),
        around if around.linked().filter(|next| next.is_straight()).count() == 2 => {
            Some("the loop must turn just before or just after a white pearl")
        }
        _ => None,
    },
    ..ClueKind::IN_CELL
};

static BLACK: ClueKind = ClueKind {
    name: "black pearl",
    look: Look::figure(Figure::BlackDisc),
    typed: "b 2 ●",
    rule: Rule::new(
        "The black pearl at {at} needs two straight arms at a right angle",
        Focus::Node,
    ),
    model: |model, _, clue| {
        let (first, second) = first_two_steps(model, clue.cell());
        for (one, opposite) in AXES {
            model.any([first[one], first[opposite]]);
            model.any([!first[one], !first[opposite]]);
            model.any([!first[one], second[one]]);
            model.any([!first[opposite], second[opposite]]);
        }
    },
    measure: Measure::Holds(|answer, clue| is_black(Around::of(answer, clue.cell())), UNMET),
    is_broken: |answer, clue| match Around::of(answer, clue.cell()) {
        around if around.own.is_straight() => Some("the loop goes straight through a black pearl"),
        around if around.linked().any(Ways::bends) => Some("the loop turns next to a black pearl"),
        _ => None,
    },
    ..ClueKind::IN_CELL
};

const UNMET: &str = "the loop must pass through this pearl";
/// The two pairs of opposite sides, as positions in [`Side::ALL`].
const AXES: [(usize, usize); 2] = [(0, 2), (1, 3)];

/// Makes the loop visit `pearl`. Returns, for each side, the edge there and the one straight on.
fn first_two_steps(model: &mut Model, pearl: Cell) -> ([Lit; 4], [Lit; 4]) {
    model.require(model.visited(pearl));
    let second =
        |side| model.size().step(pearl, side).map_or(Lit::FALSE, |next| model.edge(next, side));
    (model.edges(pearl), Side::ALL.map(second))
}

/// A pearl of one colour or the other fits in `cell`.
fn some_pearl(model: &mut Model, cell: Cell, wishes: &Wishes) {
    let (first, second) = first_two_steps(model, cell);
    for (one, opposite) in AXES {
        model.any([!first[one], !first[opposite], !second[one], !second[opposite]]);
        model.any([!first[one], first[opposite], second[one]]);
        model.any([first[one], !first[opposite], second[opposite]]);
        if wishes.banned_kinds.contains(&&WHITE) {
            model.any([!first[one], !first[opposite]]);
        }
        if wishes.banned_kinds.contains(&&BLACK) {
            model.any([!first[one], first[opposite]]);
            model.any([first[one], !first[opposite]]);
        }
    }
}

fn is_white(around: Around) -> bool {
    around.own.is_straight() && around.linked().any(Ways::is_turn)
}

fn is_black(around: Around) -> bool {
    around.own.is_turn() && around.linked().all(Ways::is_straight)
}

static TWO_BLACK: Rule = Rule::new(
    "An arm of the black pearl at {at} cannot run through another, where it would turn",
    Focus::Node,
);
static TWO_WHITE: Rule = Rule::new(
    "The white pearl at {at} needs a turn next to it, which cannot be on another white pearl",
    Focus::Node,
);

/// The pearls' rules again, in terms of whether the line can turn in the cells next to them.
fn lemmas(model: &mut Model, board: &Board) {
    for (spot, Sign { kind, .. }) in board.layer(Place::Cell) {
        let (cell, first) = (spot.nearest_cell(), model.edges(spot.nearest_cell()));
        // For each side, the edge straight on from the next cell, and the two that turn there.
        let beyond = Side::ALL.map(|side| {
            let edges =
                board.size.step(cell, side).map_or([Lit::FALSE; 4], |next| model.edges(next));
            [side, side.turned(), side.turned().opposite()].map(|onward| edges[onward as usize])
        });
        model.because(&kind.rule, cell).clue(cell);
        for (side, [_, left, right]) in beyond.into_iter().enumerate() {
            let [straight_behind, left_behind, right_behind] = beyond[side ^ 2];
            if kind == &BLACK {
                model.any([!first[side], !left]);
                model.any([!first[side], !right]);
            } else {
                model.any([!first[side], left, right, !straight_behind]);
                if side < 2 {
                    model.any([!first[side], left, right, left_behind, right_behind]);
                }
            }
        }
        let twin = |side| board.size.step(cell, side).filter(|&next| board.is(next, kind));
        for (side, other) in Side::ALL.into_iter().filter_map(|side| Some((side, twin(side)?))) {
            let (towards, [straight, left, right]) =
                (first[side as usize], beyond[side.opposite() as usize]);
            if kind == &BLACK {
                model.because(&TWO_BLACK, cell).clue(cell).clue(other);
                model.require(!towards);
                continue;
            }
            model.because(&TWO_WHITE, cell).clue(cell).clue(other);
            model.any([!towards, !straight]);
            model.any([!towards, left, right]);
            if let Some(third) = twin(side.opposite()) {
                model.because(&TWO_WHITE, cell).clue(cell).clue(other).clue(third);
                model.require(!towards);
            }
        }
    }
}
