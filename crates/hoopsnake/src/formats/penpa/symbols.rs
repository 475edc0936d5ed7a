//! Penpa+'s symbols for the figures that have just one each.

use serde_json::{Value, json};

use crate::base::grid::Side;
use crate::board::{Figure, List, Ways};

/// The order of the arrows of `arrow_cross`.
const ARROWS: [Side; 4] = [Side::Left, Side::Up, Side::Right, Side::Down];
const ARROW_CROSS: &str = "arrow_cross";

/// Its style and its shape.
pub(super) fn of_figure(figure: Figure) -> Option<(Value, &'static str)> {
    let (style, shape) = match figure {
        Figure::WhiteDot => (1, "circle_SS"),
        Figure::GreyDot => (5, "circle_SS"),
        Figure::Sun => (1, "sun_moon"),
        Figure::Moon => (2, "sun_moon"),
        Figure::Diagonal(Side::Down) => (3, "line"),
        Figure::Diagonal(_) => (4, "line"),
        Figure::Quartering => (1, "compass"),
        Figure::Triangle(Side::Up) => (2, "triup_M"),
        Figure::Triangle(_) => (2, "tridown_M"),
        Figure::Mirror(open) => {
            let by_corner =
                [(Side::Right, Side::Down), (Side::Right, Side::Up), (Side::Left, Side::Up)];
            let index = by_corner.iter().position(|&(one, other)| Ways::of(one, other) == open);
            (index.unwrap_or(3) + 1, "tri")
        }
        Figure::Pipe(ways) => {
            return Some((json!(Side::ALL.map(|it| u8::from(ways.has(it)))), "cross"));
        }
        _ => return None,
    };
    Some((style.into(), shape))
}

/// The text that stands for a figure.
pub(super) fn word(figure: Figure) -> Option<&'static str> {
    match figure {
        Figure::Word(word) => Some(word),
        Figure::Sheep => Some("S"),
        Figure::Wolf => Some("W"),
        _ => None,
    }
}

pub(super) fn of_arrows(list: List) -> Value {
    json!([ARROWS.map(|side| u8::from(list.sides().any(|own| own == side))), ARROW_CROSS, 1])
}

pub(super) fn arrows(symbol: &Value) -> Option<List> {
    let has =
        |side| ARROWS.iter().zip(0..).any(|(&own, index)| own == side && symbol[0][index] == 1);
    (symbol[1] == ARROW_CROSS).then(|| List::of_sides(has))
}
