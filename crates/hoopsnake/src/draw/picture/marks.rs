//! Lines, shading, and what stands out among them.

use super::canvas::{CELL, Canvas};
use super::paint::Paint;
use super::{Picture, centre};
use crate::base::grid::{Cell, Mark, Marks, Side, Spot};
use crate::board::{Passage, Place};

/// A shaded cell leaves the grid in sight.
pub(super) const SHADE: f32 = CELL - 4.0;

impl Picture {
    pub(super) fn is_snake(&self) -> bool {
        self.board.genre.shades_its_line()
    }

    pub(super) fn draw_marks(&self, canvas: &mut Canvas, marks: &Marks) {
        self.draw_present(canvas, marks);
        if marks.is_complete() {
            return;
        }
        for mark in marks.known().filter(|mark| !mark.is_present) {
            match mark.side {
                Some(_) if self.is_snake() => {}
                None if self.board.genre.is_on_points() && self.is_bare(mark.node) => {
                    canvas.circle(Paint::Note, centre(mark.node), 2.5);
                }
                Some(side) => {
                    canvas.cross(Paint::Note, self.node(mark.node).towards(side, CELL / 2.0), 4.0)
                }
                None if self.is_snake() => canvas.cross(Paint::Note, centre(mark.node), 5.5),
                None if self.is_bare(mark.node) && marks.linked(mark.node).next().is_none() => {
                    canvas.circle(Paint::Note, centre(mark.node), 2.5);
                }
                None => {}
            }
        }
    }

    pub(super) fn draw_forced(&self, canvas: &mut Canvas, forced: &Marks) {
        self.draw_present(canvas, forced);
        let is_open = |node, side| forced.line(node, side).is_none();
        canvas.edges(Paint::Open, self.nodes(), |node| self.node(node), is_open);
        for node in self.nodes().cells() {
            if forced.shaded(node).is_none() || Side::ALL.iter().any(|&side| is_open(node, side)) {
                canvas.square(Paint::Undecided, self.node(node), CELL);
            }
        }
    }

    pub(super) fn draw_hint(&self, canvas: &mut Canvas, marks: &[Mark], nodes: &[Cell]) {
        nodes.iter().for_each(|&node| canvas.square(Paint::Focus, self.node(node), CELL));
        for mark in marks {
            let at = self.node(mark.node);
            match (mark.side, mark.is_present) {
                (Some(side), true) => canvas.line(Paint::Halo, &[at, at.towards(side, CELL)]),
                (Some(side), false) => canvas.dot(Paint::Halo, at.towards(side, CELL / 2.0)),
                (None, true) => canvas.square(Paint::Halo, at, CELL - 14.0),
                (None, false) => canvas.dot(Paint::Halo, at),
            }
        }
    }

    fn draw_present(&self, canvas: &mut Canvas, marks: &Marks) {
        let shaded = self.nodes().cells().filter(|&cell| marks.is_shaded(cell));
        if self.is_snake() {
            shaded.for_each(|cell| canvas.dot(Paint::Body, centre(cell)));
            canvas.edges(Paint::Body, self.nodes(), centre, |cell, side| {
                marks.is_shaded(cell)
                    && cell.neighbour(side).is_some_and(|next| marks.is_shaded(next))
            });
        } else {
            shaded.for_each(|cell| canvas.square(Paint::Shade, centre(cell), SHADE));
            let has_line = |node, side| marks.has_line(node, side);
            canvas.edges(Paint::Line, self.nodes(), |node| self.node(node), has_line);
            // The steps across the rim are no marks, but the line is not whole without them.
            for (spot, sign) in self.board.layer(Place::Rim) {
                if let Spot::Edge(cell, side) = spot
                    && sign.kind.passage == Passage::End
                    && marks.size().contains(cell)
                    && marks.degree(cell) > 0
                {
                    canvas.line(Paint::Line, &[centre(cell), centre(spot).towards(side, 4.0)]);
                }
            }
        }
    }

    fn is_bare(&self, cell: Cell) -> bool {
        self.board.size.contains(cell) && self.board.at(cell).is_none()
    }
}
