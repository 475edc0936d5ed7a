//! Shapes gathered into one path for each paint, which keeps the SVG of a large board small.

use std::collections::BTreeMap;

use super::paint::Paint;
use crate::grid::{Cell, Side, Size};

pub(super) const CELL: f32 = 40.0;

#[derive(Clone, Copy)]
pub(super) struct Point {
    pub x: f32,
    pub y: f32,
}

impl Point {
    pub(super) fn moved(self, right: f32, down: f32) -> Self {
        Self { x: self.x + right, y: self.y + down }
    }

    pub(super) fn towards(self, side: Side, distance: f32) -> Self {
        let (right, down) = [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)][side as usize];
        self.moved(right * distance, down * distance)
    }
}

pub(super) struct Bounds {
    pub left: f32,
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
}

#[derive(Default)]
pub(super) struct Canvas {
    paths: BTreeMap<Paint, String>,
}

impl Canvas {
    /// Adds one of SVG's path commands, with absolute coordinates.
    pub(super) fn command(&mut self, paint: Paint, command: char, points: &[Point]) {
        let coordinates = points.iter().flat_map(|point| [point.x, point.y]);
        let numbers = Vec::from_iter(coordinates.map(|value| rounded(value).to_string()));
        self.add(paint, &format!("{command}{}", numbers.join(" ")));
    }

    fn add(&mut self, paint: Paint, data: &str) {
        self.paths.entry(paint).or_default().push_str(data);
    }

    pub(super) fn line(&mut self, paint: Paint, points: &[Point]) {
        self.command(paint, 'M', points);
    }

    pub(super) fn polygon(&mut self, paint: Paint, corners: &[Point]) {
        self.line(paint, corners);
        self.add(paint, "Z");
    }

    /// A dot as wide as the paint's stroke.
    pub(super) fn dot(&mut self, paint: Paint, at: Point) {
        self.line(paint, &[at]);
        self.add(paint, "h0");
    }

    pub(super) fn square(&mut self, paint: Paint, centre: Point, side: f32) {
        let side = rounded(side);
        self.line(paint, &[centre.moved(-side / 2.0, -side / 2.0)]);
        self.add(paint, &format!("h{side}v{side}h-{side}z"));
    }

    pub(super) fn circle(&mut self, paint: Paint, centre: Point, radius: f32) {
        let half = |width: f32| format!("a{radius} {radius} 0 0 0 {width} 0");
        self.line(paint, &[centre.moved(-radius, 0.0)]);
        self.add(paint, &format!("{}{}z", half(2.0 * radius), half(-2.0 * radius)));
    }

    /// The edges between `nodes` that are there, as few strokes.
    pub(super) fn edges(
        &mut self,
        paint: Paint,
        nodes: Size,
        place: impl Fn(Cell) -> Point,
        is_there: impl Fn(Cell, Side) -> bool,
    ) {
        for (first, side, _) in nodes.edges().filter(|&(node, side, _)| is_there(node, side)) {
            let back = side.opposite();
            let comes_in = |node| nodes.step(node, back).is_some_and(|from| is_there(from, side));
            if !comes_in(first) {
                let last = nodes.ray(first, side).take_while(|&node| comes_in(node)).last();
                self.line(paint, &[place(first), place(last.unwrap_or(first))]);
            }
        }
    }

    pub(super) fn to_svg(&self, Bounds { left, top, right, bottom }: Bounds) -> String {
        let (width, height) = (right - left, bottom - top);
        let path =
            |(paint, data): (&Paint, _)| format!("<path {} d=\"{data}\"/>\n", paint.attributes());
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"{left} {top} {width} {height}\" \
             fill=\"none\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n\
             <path class=\"paper\" fill=\"#fff\" d=\"M{left} {top}H{right}V{bottom}H{left}z\"/>\n\
             {}</svg>\n",
            String::from_iter(self.paths.iter().map(path))
        )
    }
}

fn rounded(value: f32) -> f32 {
    (value * 10.0).round() / 10.0
}
