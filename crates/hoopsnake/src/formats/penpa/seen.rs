//! Finds the kind of clue that looks like what a drawing has at one place.

use crate::base::grid::{Side, Spot};
use crate::board::{ClueKind, Figure, Fill, Number, Sign};

/// What the elements at one place add up to.
#[derive(Clone, Copy, Default)]
pub(super) struct Seen {
    pub fill: Option<Fill>,
    pub shape: Option<Shape>,
    pub number: Option<Number>,
    pub side: Option<Side>,
}

/// The figures that Penpa+ can tell apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    WhiteCircle,
    BlackCircle,
    Dot,
    Dashes(Side),
    /// The symbol or the word of just this kind.
    Of(&'static ClueKind),
}

/// Sets `slot`, unless it has another value already.
pub(super) fn agree<T: PartialEq + Copy>(slot: &mut Option<T>, value: T) -> Option<()> {
    (*slot.get_or_insert(value) == value).then_some(())
}

pub(super) fn shape(kind: &'static ClueKind) -> Option<Shape> {
    match kind.look.figure? {
        Figure::WhiteDisc | Figure::Badge | Figure::Total(_) => Some(Shape::WhiteCircle),
        Figure::BlackDisc | Figure::DarkBadge => Some(Shape::BlackCircle),
        Figure::Dot => Some(Shape::Dot),
        Figure::Dashes(along) => Some(Shape::Dashes(along)),
        Figure::Clearing | Figure::Letter | Figure::Wall | Figure::Caption(_) => None,
        _ => Some(Shape::Of(kind)),
    }
}

impl Seen {
    pub(super) fn of(Sign { kind, number, side, .. }: Sign) -> Self {
        let number = number.filter(|&number| number != Number::Hidden);
        Self { fill: kind.look.fill, shape: shape(kind), number, side }
    }

    /// The sign of the first of `kinds` that looks so. Failing that, a number need not have its
    /// circle or its white cell, and may stand on a hatched one.
    pub(super) fn sign(self, kinds: &[&'static ClueKind], spot: Spot) -> Option<Sign> {
        let find = |seen: Self| {
            let alike = kinds.iter().filter(|kind| {
                !kind.has_list() && kind.look.fill == seen.fill && shape(kind) == seen.shape
            });
            alike.into_iter().find_map(|kind| {
                let is_total = matches!(kind.look.figure, Some(Figure::Total(_)));
                kind.with(spot, seen.number.filter(|_| !is_total), seen.side)
            })
        };
        let is_bare = self.fill.is_none() && self.shape.is_none();
        let circled = Self { shape: Some(Shape::WhiteCircle), ..self };
        let others = [
            is_bare.then_some(Self { fill: Some(Fill::White), ..self }),
            is_bare.then_some(circled),
            (self.fill == Some(Fill::Hatched)).then_some(Self { fill: None, ..self }),
        ];
        let mut loosely = others.into_iter().flatten().filter(|_| self.number.is_some());
        find(self)
            .or_else(|| loosely.find_map(|seen| find(seen).filter(|sign| sign.number.is_some())))
    }
}
