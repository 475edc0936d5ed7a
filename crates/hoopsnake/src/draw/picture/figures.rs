//! The figures of signs that are the same on every board.

use super::canvas::{CELL, Canvas, Point};
use super::digits::{Space, segments, write};
use super::paint::Paint;
use crate::base::grid::Side;
use crate::board::{Figure, Ways};

const HALF: f32 = CELL / 2.0;

const MOON: &str = "M2 -12.5 C-9 -13.5 -14 -4 -12 3.5 C-9 14 5 16 11.5 6 C1 9 -7 -3 2 -12.5";
const FLEECE: &str = "M-8 -6 C-8 -13 -1 -13 1 -9 C5 -13 12 -10 10 -5 C15 -3 14 5 9 5 C8 10 1 10 -1 7 \
    C-5 10 -11 8 -10 3 C-14 1 -13 -6 -8 -6";
const SHEEPS_HEAD: &str = "M-11 -7 C-5 -8 -4 -3 -7 1 C-9 4 -15 4 -15 0 C-15 -3 -14 -6 -11 -7";
const SHEEPS_LEGS: &str = "M-4 9 L-4 13.5 M6 8.5 L6 13.5";
const WOLF: &str =
    "M-11 -13 L-4 -7 L4 -7 L11 -13 L11 -2 L13 2 L5 7 L2 13 L-2 13 L-5 7 L-13 2 L-11 -2 L-11 -13";
const WOLFS_EYES: &str = "M-7 -1.5 L-3.5 1 M7 -1.5 L3.5 1";

pub(super) fn draw(canvas: &mut Canvas, at: Point, figure: Figure) {
    let mut outline = |paint, path| {
        canvas.add(paint, segments(path).map(|it| it.map(|[x, y]| at.moved(x, y).into())));
    };
    let diagonal = |down: f32| [at.moved(-HALF, -down * HALF), at.moved(HALF, down * HALF)];
    match figure {
        Figure::Moon => outline(Paint::BlackCircle, MOON),
        Figure::Sheep => {
            outline(Paint::WhiteCircle, FLEECE);
            outline(Paint::BlackCircle, SHEEPS_HEAD);
            outline(Paint::Writing(19), SHEEPS_LEGS);
        }
        Figure::Wolf => {
            outline(Paint::BlackCircle, WOLF);
            outline(Paint::WritingOnBlock(19), WOLFS_EYES);
        }
        Figure::Sun => {
            canvas.circle(Paint::WhiteCircle, at, 8.0);
            for side in Side::ALL {
                let slanting =
                    |out: f32| at.towards(side, 0.7 * out).towards(side.turned(), 0.7 * out);
                canvas.line(Paint::Outline, &[11.5, 15.0].map(|out| at.towards(side, out)));
                canvas.line(Paint::Outline, &[11.5, 15.0].map(slanting));
            }
        }
        Figure::Dot => canvas.circle(Paint::Dot, at, 6.5),
        Figure::GreyDot => canvas.circle(Paint::GreyDot, at, 6.0),
        Figure::WhiteDot => canvas.circle(Paint::WhiteDot, at, 6.0),
        Figure::Dashes(along) => {
            canvas.line(Paint::Gate, &[at.towards(along, -17.5), at.towards(along, 17.5)]);
        }
        Figure::Diagonal(side) => {
            canvas.line(Paint::Border, &diagonal(if side == Side::Down { 1.0 } else { -1.0 }));
        }
        Figure::Quartering => {
            [-1.0, 1.0].into_iter().for_each(|down| canvas.line(Paint::Hatching, &diagonal(down)));
        }
        Figure::Pipe(ways) => {
            ways.sides()
                .for_each(|side| canvas.line(Paint::Pipe, &[at, at.towards(side, HALF - 4.0)]));
        }
        Figure::Triangle(side) => {
            let base = |out: f32| at.towards(side, -8.0).towards(side.turned(), out);
            canvas.polygon(Paint::Dot, &[at.towards(side, 11.0), base(-11.0), base(11.0)]);
        }
        _ => {}
    }
}

/// Its number stands on its black half.
pub(super) fn mirror(canvas: &mut Canvas, at: Point, open: Ways, number: &str) {
    let right = if open.has(Side::Right) { -1.0 } else { 1.0 };
    let down = if open.has(Side::Down) { -1.0 } else { 1.0 };
    let corners = [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0)];
    canvas
        .polygon(Paint::Block, &corners.map(|(x, y)| at.moved(x * right * HALF, y * down * HALF)));
    let space = Space { centre: at.moved(9.5 * right, 10.0 * down), width: 16.0, height: 12.0 };
    write(canvas, number, space, Paint::WritingOnBlock);
}
