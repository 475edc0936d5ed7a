//! The pearls' rules again, in terms of whether the line can turn in the cells next to them.

use super::{Masyu, Pearl};
use crate::grid::{Cell, Side};
use crate::model::{Focus, Lit, Model, Rule};

static TWO_BLACK: Rule = Rule::new(
    "An arm of the black pearl at {at} cannot run through another, where it would turn",
    Focus::Node,
);
static TWO_WHITE: Rule = Rule::new(
    "The white pearl at {at} needs a turn next to it, and another white pearl is none",
    Focus::Node,
);

pub(super) fn add(Masyu { pearls, .. }: &Masyu, model: &mut Model) {
    for (cell, pearl) in pearls.iter().filter_map(|(cell, pearl)| Some((cell, pearl?))) {
        let next = |side| pearls.size.step(cell, side);
        let twin = |side| next(side).filter(|&next| pearls[next] == Some(pearl));
        let near = model.edges(cell);
        // For each side, the edge straight on from the next cell, and the two that turn there.
        let beyond = Side::ALL.map(|side| {
            let edges = next(side).map_or([Lit::FALSE; 4], |next: Cell| model.edges(next));
            [0, 1, 3].map(|turn| edges[(side as usize + turn) % 4])
        });

        model.because(pearl.rule(), cell).clue(cell);
        for (side, [_, left, right]) in beyond.into_iter().enumerate() {
            let [far, other_left, other_right] = beyond[side ^ 2];
            if pearl == Pearl::Black {
                model.any([!near[side], !left]);
                model.any([!near[side], !right]);
            } else {
                model.any([!near[side], left, right, !far]);
                if side < 2 {
                    model.any([!near[side], left, right, other_left, other_right]);
                }
            }
        }

        for (side, other) in Side::ALL.into_iter().filter_map(|side| Some((side, twin(side)?))) {
            let (near, [far, left, right]) =
                (near[side as usize], beyond[side.opposite() as usize]);
            if pearl == Pearl::Black {
                model.because(&TWO_BLACK, cell).clue(cell).clue(other);
                model.require(!near);
                continue;
            }
            model.because(&TWO_WHITE, cell).clue(cell).clue(other);
            model.any([!near, !far]);
            model.any([!near, left, right]);
            if let Some(third) = twin(side.opposite()) {
                model.because(&TWO_WHITE, cell).clue(cell).clue(other).clue(third);
                model.require(!near);
            }
        }
    }
}
