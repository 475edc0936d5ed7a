//! The few characters that boards need, as strokes of a round pen, so that no font is needed.

use super::canvas::{Canvas, Point};
use super::layer::Segment;
use super::paint::Paint;

/// Each is centred on the origin, and 20 high.
const HEIGHT: f32 = 20.0;
const ADVANCE: f32 = 16.0;

fn strokes(char: char) -> &'static str {
    match char {
        '0' => "M0 -10 C4 -10 6 -6 6 0 C6 6 4 10 0 10 C-4 10 -6 6 -6 0 C-6 -6 -4 -10 0 -10",
        '1' => "M-4 -6.3 L1.5 -10 L1.5 10",
        '2' => {
            "M-5.5 -5.5 C-5 -8.5 -2.8 -10 0 -10 C3.2 -10 5.5 -8 5.5 -4.8 C5.5 -2.5 4.3 -0.8 2.4 1.2 \
                L-5.8 10 L6 10"
        }
        '3' => {
            "M-5.3 -6.5 C-4.4 -8.9 -2.4 -10 0 -10 C3.2 -10 5.2 -8 5.2 -5.3 C5.2 -2.3 2.8 -0.6 -0.8 -0.6 \
                C3.4 -0.6 6 1.4 6 4.6 C6 8 3.4 10 0 10 C-2.8 10 -5 8.7 -5.9 6.2"
        }
        '4' => "M3.2 10 L3.2 -10 L-6.5 5 L6.6 5",
        '5' => {
            "M5 -10 L-4 -10 L-5.2 -0.5 C-3.8 -2 -2 -2.7 0.1 -2.7 C3.7 -2.7 6 -0.1 6 3.5 \
                C6 7.4 3.5 10 -0.1 10 C-2.8 10 -4.9 8.7 -5.8 6.3"
        }
        '6' => {
            "M5 -7.6 C4.1 -9.2 2.5 -10 0.6 -10 C-3.8 -10 -6 -5.8 -6 1 C-6 7 -3.8 10 0.1 10 \
                C3.6 10 6 7.4 6 3.8 C6 0.2 3.6 -2.3 0.3 -2.3 C-3.2 -2.3 -5.9 0.2 -5.9 3.4"
        }
        '7' => "M-6 -10 L6 -10 L-2 10",
        '8' => {
            "M0 -0.8 C-3 -0.8 -5.1 -2.6 -5.1 -5.4 C-5.1 -8.2 -3 -10 0 -10 C3 -10 5.1 -8.2 5.1 -5.4 \
                C5.1 -2.6 3 -0.8 0 -0.8 C-3.5 -0.8 -6 1.4 -6 4.6 C-6 7.9 -3.5 10 0 10 \
                C3.5 10 6 7.9 6 4.6 C6 1.4 3.5 -0.8 0 -0.8"
        }
        '9' => {
            "M-5 7.6 C-4.1 9.2 -2.5 10 -0.6 10 C3.8 10 6 5.8 6 -1 C6 -7 3.8 -10 -0.1 -10 \
                C-3.6 -10 -6 -7.4 -6 -3.8 C-6 -0.2 -3.6 2.3 -0.3 2.3 C3.2 2.3 5.9 -0.2 5.9 -3.4"
        }
        'A' => "M-7.5 10 L0 -10 L7.5 10 M-5 4 L5 4",
        'B' => {
            "M-5 -0.6 L0 -0.6 C7.5 -0.6 7.5 -10 0 -10 L-5 -10 L-5 10 L0.5 10 C8.5 10 8.5 -0.6 0 -0.6"
        }
        'C' => "M6.5 -6.5 C3 -13 -7 -11 -7 0 C-7 11 3 13 6.5 6.5",
        'D' => "M-5.5 -10 L-5.5 10 L-2 10 C10 10 10 -10 -2 -10 L-5.5 -10",
        'E' => "M5.5 -10 L-5 -10 L-5 10 L5.5 10 M-5 -0.5 L4 -0.5",
        'F' => "M5.5 -10 L-5 -10 L-5 10 M-5 0 L4 0",
        'G' => "M6.5 -6.5 C3 -13 -7 -11 -7 0 C-7 11 2 12 7 7.5 L7 1 L1 1",
        'H' => "M-6 -10 L-6 10 M6 -10 L6 10 M-6 0 L6 0",
        'J' => "M4 -10 L4 4 C4 12 -5.5 12 -5.5 4.5",
        'K' => "M-5 -10 L-5 10 M6 -10 L-5 2 M-1 -2 L6.5 10",
        'L' => "M-4.5 -10 L-4.5 10 L6 10",
        'M' => "M-8 10 L-8 -10 L0 5 L8 -10 L8 10",
        'c' => "M5 -2 C2 -6.5 -5.5 -5 -5.5 3 C-5.5 11 2 12 5 8",
        'r' => "M-3 -4 L-3 10 M-3 2 C-2 -3 1 -4.5 5 -4",
        'I' => "M2 -10 L2 10",
        'N' => "M-7 10 L-7 -10 L5 10 L5 -10",
        'O' => "M-1 -10 C8 -10 8 10 -1 10 C-10 10 -10 -10 -1 -10",
        'T' => "M-6 -10 L7 -10 M0.5 -10 L0.5 10",
        'U' => "M-5.5 -10 L-5.5 3 C-5.5 12.3 5.5 12.3 5.5 3 L5.5 -10",
        'P' => "M-5 10 L-5 -10 L0 -10 C8.5 -10 8.5 1.5 0 1.5 L-5 1.5",
        'Q' => "M-1 -10 C8 -10 8 10 -1 10 C-10 10 -10 -10 -1 -10 M1 4 L7 11",
        'R' => "M-5 10 L-5 -10 L0 -10 C8.5 -10 8.5 0.5 0 0.5 L-5 0.5 M0.5 0.5 L6.5 10",
        'S' => "M5.5 -7 C3 -12 -6 -10.5 -5.5 -5 C-5 0.5 6 -1 6 5 C6 11 -3.5 12 -6 6.5",
        'V' => "M-7 -10 L0 10 L7 -10",
        'W' => "M-9 -10 L-4.5 10 L0 -6 L4.5 10 L9 -10",
        'X' => "M-6.5 -10 L6.5 10 M6.5 -10 L-6.5 10",
        'Y' => "M-6.5 -10 L0 1 L6.5 -10 M0 1 L0 10",
        'Z' => "M-6 -10 L6 -10 L-6 10 L6 10",
        '%' => {
            "M-4 10 L8 -10 M-3 -9 C1 -9 1 -3 -3 -3 C-7 -3 -7 -9 -3 -9 M7 3 C11 3 11 9 7 9 C3 9 3 3 7 3"
        }
        _ => {
            "M-5.2 -5.8 C-4.7 -8.6 -2.7 -10 0 -10 C3.2 -10 5.2 -8.1 5.2 -5.4 C5.2 -1 0 -1.4 0 3.6 \
              M0 9.6 L0 10"
        }
    }
}

/// The space that a text must fit in.
#[derive(Clone, Copy)]
pub(super) struct Space {
    pub centre: Point,
    pub width: f32,
    pub height: f32,
}

/// Writes digits, `%`, `?` and capitals, and `r` and `c`, with a pen whose width in tenths `paint` is given.
pub(super) fn write(canvas: &mut Canvas, text: &str, space: Space, paint: fn(u8) -> Paint) {
    let len = text.len() as f32;
    let scale = (space.height / HEIGHT).min(space.width / (len * ADVANCE));
    let paint = paint((7.0 + 19.0 * scale) as u8);
    for (index, char) in text.chars().enumerate() {
        if canvas.is_stopped() {
            return;
        }
        let origin = space.centre.moved((index as f32 - (len - 1.0) / 2.0) * ADVANCE * scale, 0.0);
        let place = |[right, down]: [f32; 2]| origin.moved(right * scale, down * scale).into();
        canvas.add(paint, segments(strokes(char)).map(|segment| segment.map(place)));
    }
}

pub(super) fn segments(strokes: &str) -> impl Iterator<Item = Segment> {
    let operands = strokes.split(char::is_alphabetic).skip(1);
    strokes.matches(char::is_alphabetic).zip(operands).map(|(command, operands)| {
        let mut numbers = operands.split_whitespace().flat_map(str::parse);
        let mut point = || [(); 2].map(|()| numbers.next().unwrap_or_default());
        match command {
            "M" => Segment::Move(point()),
            "L" => Segment::Line(point()),
            _ => Segment::Curve([point(), point(), point()]),
        }
    })
}
