//! Icebarn: a path from IN to OUT follows every arrow and touches each patch of ice. It slides
//! straight over ice, and may cross itself there.

use super::common::ice::{self, ICE, IN, OUT, TOUCHES_EACH_PATCH};
use super::common::{CROSSING, keep_taut};
use super::prelude::*;

pub(super) static GENRE: Declaration = Declaration {
    names: &["icebarn"],
    title: "Icebarn",
    rules: "Draw one path through the centres of cells, from IN to OUT, without branches. It cannot \
        turn on ice, and crosses itself only there. It goes along every arrow, the way that it \
        points, and passes through each patch of ice.",
    example: "6/6/32la4e1gibt83zc/20/22",
    line: Line::Path,
    is_directed: true,
    kinds: &[&ICE, &ARROW, &IN, &OUT],
    board_rules: &[&TOUCHES_EACH_PATCH],
    link: &[
        LinkPart::Packed(&[&ICE]),
        LinkPart::EdgeArrows(&ARROW),
        LinkPart::OnRim(&IN),
        LinkPart::OnRim(&OUT),
    ],
    pzprv3: &[
        Section::OnRim(&IN),
        Section::OnRim(&OUT),
        Section::Cells(&[(&ICE, "1")], "0"),
        Section::EdgeArrows(&ARROW),
        Section::LinesWithRim,
    ],
    design: Design {
        style: Style::CrossingPath(CROSSING),
        add_clues: |board, sketch| {
            let mut board = ice::with_gates(board, sketch)?;
            ice::freeze(&mut board, sketch, &ICE, 11);
            ice::thaw(&mut board, sketch);
            Some(sketch.with_fitting_clues(board))
        },
        spare: &[&[&ARROW]],
        most_clues: Some(9),
        ..Design::PLAIN
    },
    lemmas: ice::part_the_board,
    searches_with_lemmas: true,
    reinforcements: |model, board| keep_taut(model, board, |_| false),
    score_offset: -0.15,
    ..Declaration::LOOP
};

static ARROW: ClueKind = ClueKind {
    name: "arrow",
    place: Place::Edge,
    pointing: Pointing::Always,
    rule: Rule::new("The path goes along the arrow at {at}", Focus::Marks),
    model: |model, _, clue| model.must_travel(clue.ray().0, clue.ray().1),
    measure: Measure::Holds(
        |answer, clue| answer.travels(clue.ray().0, clue.ray().1),
        "the path must go along this arrow, the way that it points",
    ),
    ..ClueKind::IN_CELL
};
