//! The clues.

use super::canvas::{CELL, Canvas, Point};
use super::centre;
use super::digits::{Space, write};
use super::paint::Paint;
use crate::genres::{Board, Genre, Glyph};
use crate::grid::{Side, Spot};

pub(super) fn draw(canvas: &mut Canvas, board: &Board, genre: Genre) {
    // A snake's body is drawn around its circles.
    let radius = if genre.shades_its_line() { 10.0 } else { 13.5 };
    for (cell, glyph) in board.glyphs.iter().filter_map(|(cell, glyph)| Some((cell, glyph?))) {
        let at = centre(cell);
        match glyph {
            Glyph::WhiteCircle => canvas.circle(Paint::WhiteCircle, at, radius),
            Glyph::BlackCircle => canvas.circle(Paint::BlackCircle, at, radius),
            Glyph::Block if genre.0.has_shading => rock(canvas, at),
            Glyph::Block => canvas.square(Paint::Block, at, CELL),
            // The loop passes through the middle of a room's cell.
            Glyph::Number(number) if genre.has_rooms() => {
                let text = number.to_string();
                let width = (10.0 * text.len() as f32).min(32.0);
                let centre = at.moved(width / 2.0 - 15.5, -9.5);
                write(canvas, &text, Space { centre, width, height: 12.0 }, Paint::Writing);
            }
            Glyph::Number(number) => sign(canvas, at, number, None, Paint::Writing),
            Glyph::Arrow(side, number) => sign(canvas, at, number, Some(side), Paint::Writing),
            Glyph::Post(side, number) => {
                canvas.square(Paint::Block, at, CELL);
                sign(canvas, at, number, side, Paint::WritingOnBlock);
            }
            Glyph::LevelGate => gate(canvas, at, Side::Right),
            Glyph::UprightGate => gate(canvas, at, Side::Down),
            Glyph::Start => {
                canvas.circle(Paint::Start, at, 15.0);
                let space = Space { centre: at, width: 22.0, height: 14.0 };
                write(canvas, &board.gates().to_string(), space, Paint::Writing);
            }
        }
    }
    let cols = (0..).map(Spot::Column).zip(&board.col_counts);
    for (spot, count) in cols.chain((0..).map(Spot::Row).zip(&board.row_counts)) {
        count.inspect(|count| sign(canvas, centre(spot), count, None, Paint::Writing));
    }
}

fn rock(canvas: &mut Canvas, at: Point) {
    canvas.square(Paint::Rock, at, CELL);
    let half = CELL / 2.0;
    for offset in [-30.0, -20.0, -10.0, 0.0, 10.0, 20.0, 30.0f32] {
        let (low, high) = (offset.max(0.0) - half, offset.min(0.0) + half);
        canvas.line(Paint::Hatching, &[at.moved(low, high), at.moved(high, low)]);
    }
}

fn gate(canvas: &mut Canvas, at: Point, along: Side) {
    canvas.line(Paint::Gate, &[at.towards(along, -17.5), at.towards(along, 17.5)]);
}

/// A number, with a level arrow above it or an upright one to its right.
fn sign(
    canvas: &mut Canvas,
    at: Point,
    number: impl ToString,
    arrow: Option<Side>,
    paint: fn(u8) -> Paint,
) {
    let (space, arrow_at) = match arrow {
        None => (Space { centre: at, width: 32.0, height: 19.0 }, at),
        Some(Side::Left | Side::Right) => {
            (Space { centre: at.moved(0.0, 5.5), width: 32.0, height: 16.5 }, at.moved(0.0, -11.0))
        }
        Some(_) => {
            (Space { centre: at.moved(-5.0, 0.0), width: 23.0, height: 16.5 }, at.moved(11.0, 0.0))
        }
    };
    write(canvas, &number.to_string(), space, paint);
    if let Some(side) = arrow {
        let (tip, paint) = (arrow_at.towards(side, 12.0), paint(19));
        let across = if side.is_horizontal() { Side::Down } else { Side::Right };
        let barb = |sign: f32| tip.towards(side, -5.5).towards(across, 3.8 * sign);
        canvas.line(paint, &[arrow_at.towards(side, -12.0), tip]);
        canvas.line(paint, &[barb(1.0), tip, barb(-1.0)]);
    }
}
