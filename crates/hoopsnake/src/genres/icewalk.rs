//! Ice Walk: the loop slides straight over ice, and a number is the length of its stretch off the ice.

use super::common::ice::{self, ICE};
use super::common::walks::{self, NUMBER};
use super::common::{CROSSING, FULL, colour_the_squares};
use super::prelude::*;

pub(super) static GENRE: Declaration = Declaration {
    names: &["icewalk"],
    title: "Ice Walk",
    rules: "Draw one loop through the centres of cells, without branches, that passes through every \
        number. It cannot turn on ice, and crosses itself only there. A number counts the white \
        cells that the loop passes through there, from ice to ice.",
    example: "6/6/ms3p8h20r2q3i4l2",
    kinds: &[&ICE, &NUMBER],
    variants: &[&FULL],
    link: &[LinkPart::Bits(&[&ICE]), LinkPart::Sparse('g', &[(&NUMBER, "{n}"), (&ICE, "")])],
    pzprv3: &[Section::Cells(&[(&ICE, "#"), (&NUMBER, "{n}")], "."), Section::LinesWithRim],
    design: Design {
        style: Style::Weave(Weave { may_cross: true, score: CROSSING, ..Weave::FULL_LOOP }),
        add_clues: |mut board, sketch| {
            ice::freeze(&mut board, sketch, &ICE, 14);
            walks::with_numbers(board, sketch)
        },
        spare: &[&[&NUMBER]],
        ..Design::PLAIN
    },
    lemmas: colour_the_squares,
    searches_with_lemmas: true,
    ..Declaration::LOOP
};
