//! Sheep Wolf Slitherlink: a Slitherlink whose loop encloses the sheep, and not the wolves.

use super::prelude::*;
use super::slither::NUMBER;

pub(super) static GENRE: Declaration = Declaration {
    names: &["swslither", "sheepwolfslitherlink", "sheepandwolves"],
    title: "Sheep Wolf Slitherlink",
    rules: "Join neighbouring dots to make one loop, without branches or crossings. A number says \
        how many of its cell's four sides are part of the loop. The sheep are inside the loop, and \
        the wolves are outside.",
    example: "6/6/1a52323b16a6b125a12a512a0a1a21a223",
    nodes: Nodes::GridPoints,
    kinds: &[&NUMBER, &SHEEP, &WOLF],
    variants: &[&super::common::FULL_ON_POINTS],
    link: &[LinkPart::Sparse('a', CODE)],
    pzprv3_version: 1,
    pzprv3: &[Section::Cells(CODE, "."), Section::Notes(1), Section::Lines],
    design: Design {
        style: super::common::squares::STYLE,
        // A sixth of the cells get an animal.
        add_clues: |mut board, sketch| {
            let mut signs = sketch.fitting_signs(&board);
            signs.retain(|&(spot, sign)| {
                let wants_animal =
                    sketch.noise_at(spot) % 6 == 0 && !sketch.asks_for_a_clue(spot.nearest_cell());
                wants_animal != (sign.kind == &NUMBER)
            });
            sketch.add(&mut board, &signs);
            Some(board)
        },
        spare: &[&[&NUMBER, &SHEEP, &WOLF]],
        easiest: Technique::InsideOutside,
        ..Design::PLAIN
    },
    patterns: super::patterns::slither::state,
    has_separate_clues: true,
    patterns_are_hard: true,
    ..Declaration::LOOP
};

static CODE: Code = &[(&SHEEP, "5"), (&WOLF, "6"), (&NUMBER, "{n}")];

static SHEEP: ClueKind = ClueKind {
    name: "sheep",
    look: Look::figure(Figure::Sheep),
    typed: "s",
    rule: Rule::new("The sheep at {at} is inside the loop", Focus::Marks)
        .by(Technique::InsideOutside),
    model: |model, _, clue| model.require(model.inside(far_corner(clue))),
    measure: Measure::Holds(
        |answer, clue| !answer.is_outside(clue.cell()),
        "this sheep must be inside the loop",
    ),
    ..ClueKind::IN_CELL
};

static WOLF: ClueKind = ClueKind {
    name: "wolf",
    look: Look::figure(Figure::Wolf),
    typed: "w",
    rule: Rule::new("The wolf at {at} is outside the loop", Focus::Marks)
        .by(Technique::InsideOutside),
    model: |model, _, clue| model.require(!model.inside(far_corner(clue))),
    measure: Measure::Holds(
        |answer, clue| answer.is_outside(clue.cell()),
        "this wolf must be outside the loop",
    ),
    ..ClueKind::IN_CELL
};

fn far_corner(clue: Clue) -> Cell {
    Cell::new(clue.cell().row + 1, clue.cell().col + 1)
}
