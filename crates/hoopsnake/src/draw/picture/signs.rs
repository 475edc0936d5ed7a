//! Draws a sign by its kind's look.

use super::canvas::{CELL, Canvas, Point};
use super::digits::{Space, write};
use super::paint::Paint;
use super::{Picture, centre, figures};
use crate::base::grid::{Side, Spot};
use crate::board::{Board, Figure, Fill, Look, Passage, Place, Pointing, Sign};

pub(super) fn draw(canvas: &mut Canvas, picture: &Picture, spot: Spot, sign: Sign) {
    let board = &*picture.board;
    let (at, Look { fill, figure }) = (centre(spot), sign.kind.look);
    match fill {
        None => {}
        Some(Fill::Black) => canvas.square(Paint::Block, at, CELL),
        Some(Fill::Hatched) => rock(canvas, at),
        Some(fill) => patch(canvas, board, spot, fill),
    }
    // A snake's body is drawn around its circles.
    let radius = if board.genre.shades_its_line() { 10.0 } else { 13.5 };
    let mut in_badge = |text: &str, disc, paint| {
        canvas.circle(disc, at, 15.0);
        write(canvas, text, Space { centre: at, width: 22.0, height: 14.0 }, paint);
    };
    let number = sign.inscription();
    let text = number.as_deref().unwrap_or_default();
    match figure {
        None | Some(Figure::Gap) => {}
        // The grid draws the borders, in long strokes.
        Some(Figure::Wall) if sign.kind.place == Place::Border => {}
        Some(Figure::Wall) => {
            let along = if let Spot::Edge(_, side) = spot { side.turned() } else { Side::Down };
            canvas.line(Paint::Border, &[-0.5, 0.5].map(|way| at.towards(along, way * CELL)));
        }
        Some(Figure::WhiteDisc) => canvas.circle(Paint::WhiteCircle, at, radius),
        Some(Figure::BlackDisc) => canvas.circle(Paint::BlackCircle, at, radius),
        Some(Figure::Badge) => return in_badge(text, Paint::Badge, Paint::Writing),
        Some(Figure::DarkBadge) => return in_badge(text, Paint::DarkBadge, Paint::WritingOnBlock),
        Some(Figure::Total(total)) => {
            return in_badge(&total(board).to_string(), Paint::Badge, Paint::Writing);
        }
        Some(Figure::Clearing) => canvas.circle(Paint::Clearing, at, 14.5),
        Some(Figure::Letter) => return letter(canvas, at, text),
        // It makes way for any other sign in its cell.
        Some(Figure::Word(word))
            if sign.kind.place == Place::End && board.at(spot.nearest_cell()).is_some() =>
        {
            let centre = at.moved(-12.5, -12.0);
            canvas.circle(Paint::Clearing, centre, 6.5);
            write(canvas, word, Space { centre, width: 11.0, height: 10.0 }, Paint::Writing);
        }
        Some(Figure::Word(word)) => letter(canvas, at, word),
        Some(Figure::Caption(_)) => {
            if let Some((word, centre)) = caption(spot, sign).filter(|_| picture.has_words) {
                write(canvas, word, Space { centre, width: 32.0, height: 11.0 }, Paint::Writing);
            }
        }
        Some(Figure::Mirror(open)) => return figures::mirror(canvas, at, open, text),
        Some(figure) => figures::draw(canvas, at, figure),
    }
    let paint = if fill == Some(Fill::Black) { Paint::WritingOnBlock } else { Paint::Writing };
    match (number, sign.side) {
        _ if sign.kind.has_list() => list(canvas, at, sign),
        (None, None) => {}
        (None, Some(side)) => arrow(canvas, at, side, 13.0, paint(26)),
        // The line passes through the middle of a room's cell.
        (Some(text), _) if sign.kind.place == Place::Room => {
            in_the_corner(canvas, at, &text, board.genre.has_shading())
        }
        (Some(text), _) if sign.kind.place == Place::Rim => {
            number_and_arrow(canvas, middle(board, spot), &text, None, paint);
        }
        (Some(text), side) if sign.kind.place == Place::Quarter => {
            let own = centre(spot.nearest_cell());
            let centre = own.towards(side.unwrap_or(Side::Up), 12.0);
            figures::draw(canvas, own, Figure::Quartering);
            canvas.circle(Paint::Clearing, centre, 6.5);
            write(canvas, &text, Space { centre, width: 13.0, height: 10.0 }, paint);
        }
        (Some(text), side) => number_and_arrow(canvas, at, &text, side, paint),
    }
}

/// Where the sign at `spot` is seen. A number for a side of the rim stands outside it.
pub(super) fn middle(board: &Board, spot: Spot) -> Point {
    match (spot, board.sign(Place::Rim, spot).and_then(|sign| sign.number)) {
        (Spot::Edge(_, side), Some(_)) => centre(spot).towards(side, CELL / 2.0),
        _ => centre(spot),
    }
}

/// A small letter is drawn as a small capital.
fn letter(canvas: &mut Canvas, at: Point, text: &str) {
    let height = if text.contains(char::is_lowercase) { 12.0 } else { 19.0 };
    canvas.circle(Paint::Clearing, at, 14.5);
    write(canvas, &text.to_uppercase(), Space { centre: at, width: 32.0, height }, Paint::Writing);
}

fn in_the_corner(canvas: &mut Canvas, at: Point, text: &str, may_be_shaded: bool) {
    for digit in (0..text.len().min(3)).filter(|_| may_be_shaded) {
        canvas.circle(Paint::Clearing, at.moved(10.0 * digit as f32 - 10.5, -9.5), 8.0);
    }
    let width = (10.0 * text.len() as f32).min(32.0);
    let centre = at.moved(width / 2.0 - 15.5, -9.5);
    write(canvas, text, Space { centre, width, height: 12.0 }, Paint::Writing);
}

/// Arrows lead out from the middle. Numbers are spread over their cell, unless the line needs that.
fn list(canvas: &mut Canvas, at: Point, sign: Sign) {
    for side in sign.list.sides() {
        let tip = at.towards(side, 13.5);
        canvas.line(Paint::Writing(19), &[at, tip]);
        let barb = |out: f32| tip.towards(side, -5.0).towards(side.turned(), out);
        canvas.line(Paint::Writing(19), &[barb(-3.8), tip, barb(3.8)]);
    }
    let numbers = Vec::from_iter(sign.list.numbers().map(|number| number.to_string()));
    let (height, offsets): (_, &[[f32; 2]]) = match numbers.len() {
        0 => return,
        _ if sign.kind.passage != Passage::Blocked => {
            let first = at.moved(-12.5 + numbers.len().min(2) as f32, -11.0);
            let pitch = if numbers.len() > 3 { 7.5 } else { 10.0 };
            for (index, number) in numbers.iter().enumerate() {
                let centre = first.moved(pitch * index as f32, 0.0);
                write(
                    canvas,
                    number,
                    Space { centre, width: pitch - 1.0, height: 11.0 },
                    Paint::Writing,
                );
            }
            return;
        }
        1 => (19.0, &[[0.0, 0.0]]),
        2 => (13.0, &[[-7.5, -6.5], [7.5, 6.5]]),
        3 => (11.0, &[[-9.5, -7.0], [0.0, 9.0], [9.5, -7.0]]),
        _ => (10.0, &[[-11.0, 0.0], [0.0, -10.0], [0.0, 10.0], [11.0, 0.0]]),
    };
    for (number, &[right, down]) in numbers.iter().zip(offsets) {
        write(
            canvas,
            number,
            Space { centre: at.moved(right, down), width: CELL, height },
            Paint::Writing,
        );
    }
}

/// A light cell. It has an outline wherever its neighbour is of another colour.
fn patch(canvas: &mut Canvas, board: &Board, spot: Spot, fill: Fill) {
    let (at, cell) = (centre(spot), spot.nearest_cell());
    match fill {
        Fill::Ice => canvas.square(Paint::Ice, at, CELL),
        Fill::Violet => canvas.square(Paint::Violet, at, CELL),
        Fill::Grey => canvas.square(Paint::Grey, at, CELL),
        _ => {}
    }
    let fill_at = |cell| board.at(cell)?.kind.look.fill;
    for side in
        Side::ALL.into_iter().filter(|&side| cell.neighbour(side).and_then(fill_at) != Some(fill))
    {
        let middle = at.towards(side, CELL / 2.0);
        canvas.line(
            Paint::Outline,
            &[-0.5, 0.5].map(|way| middle.towards(side.turned(), way * CELL)),
        );
    }
}

/// A word outside the rim, beyond an arrow that crosses it, and the word's middle.
pub(super) fn caption(spot: Spot, sign: Sign) -> Option<(&'static str, Point)> {
    let Some(Figure::Caption(word)) = sign.kind.look.figure else { return None };
    let (at, side) = (centre(spot), sign.side?);
    let outward = if sign.kind.pointing == Pointing::Inward { side.opposite() } else { side };
    let centre = match outward.is_horizontal() {
        true => at.towards(outward, 20.0).moved(0.0, -14.0),
        false => at.towards(outward, 25.0),
    };
    Some((word, centre))
}

fn rock(canvas: &mut Canvas, at: Point) {
    canvas.square(Paint::Rock, at, CELL);
    let half = CELL / 2.0;
    for offset in [-30.0, -20.0, -10.0, 0.0, 10.0, 20.0, 30.0f32] {
        let (low, high) = (offset.max(0.0) - half, offset.min(0.0) + half);
        canvas.line(Paint::Hatching, &[at.moved(low, high), at.moved(high, low)]);
    }
}

/// A number, with a level arrow above it or an upright one to its right.
fn number_and_arrow(
    canvas: &mut Canvas,
    at: Point,
    number: &str,
    side: Option<Side>,
    paint: fn(u8) -> Paint,
) {
    let (space, arrow_at) = match side {
        None => (Space { centre: at, width: 32.0, height: 19.0 }, at),
        Some(Side::Left | Side::Right) => {
            (Space { centre: at.moved(0.0, 5.5), width: 32.0, height: 16.5 }, at.moved(0.0, -11.0))
        }
        Some(_) => {
            (Space { centre: at.moved(-5.0, 0.0), width: 23.0, height: 16.5 }, at.moved(11.0, 0.0))
        }
    };
    write(canvas, number, space, paint);
    side.inspect(|&side| arrow(canvas, arrow_at, side, 12.0, paint(19)));
}

/// An arrow that reaches so far each way from its middle. A longer one has a larger head.
fn arrow(canvas: &mut Canvas, at: Point, side: Side, reach: f32, paint: Paint) {
    let (tip, head) = (at.towards(side, reach), 1.0 + 0.7 * (reach - 12.0));
    let across = if side.is_horizontal() { Side::Down } else { Side::Right };
    let barb = |sign: f32| tip.towards(side, -5.5 * head).towards(across, 3.8 * head * sign);
    canvas.line(paint, &[at.towards(side, -reach), tip]);
    canvas.line(paint, &[barb(1.0), tip, barb(-1.0)]);
}
