//! A solution that the setter has drawn.

use super::Refusal;
use super::plan::Margins;
use crate::base::fault::Fault;
use crate::base::grid::{Cell, Marks, Shape, Side, Size};
use crate::board::{Answer, Board, Genre};
use crate::model::Line;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum GivenLine {
    /// Each square of the drawing has a node at each of its corners.
    Outline(Shape),
    Marks(Marks),
}

impl GivenLine {
    fn nodes(&self, genre: Genre) -> Size {
        match self {
            Self::Outline(shape) if genre.shades_its_line() => shape.size(),
            Self::Outline(shape) => Size::new(shape.rows() + 1, shape.cols() + 1),
            Self::Marks(marks) => marks.size(),
        }
    }

    /// The cells of the smallest board that it fits on.
    pub(super) fn size(&self, genre: Genre) -> Size {
        let (Size { rows, cols }, extra) = (self.nodes(genre), usize::from(genre.is_on_points()));
        Size::new(rows - extra, cols - extra)
    }

    /// The line in the middle of a board of this `size`, if it is one that the genre can have.
    pub(super) fn on_board(&self, genre: Genre, size: Size) -> Result<Marks, Refusal> {
        let (nodes, margins) = (genre.nodes(size), Margins::around(self.size(genre), size)?);
        let is_filled = |cell: Option<Cell>| {
            cell.and_then(|cell| margins.within(cell)).is_some_and(|cell| match self {
                Self::Outline(shape) => shape.contains(cell),
                Self::Marks(marks) => marks.is_shaded(cell),
            })
        };
        let line = match self {
            _ if genre.shades_its_line() => {
                let body = Vec::from_iter(nodes.cells().filter(|&cell| is_filled(Some(cell))));
                Marks::of_snake(nodes, &body)
            }
            Self::Outline(_) if genre.0.line != Line::Loop => {
                let reason = "its solution is no loop, so give a file that has the lines drawn";
                return Err(Refusal::impossible(reason));
            }
            Self::Outline(_) => Marks::of_line(nodes, |node, side| {
                let across = if side == Side::Right { Side::Up } else { Side::Left };
                is_filled(Some(node)) != is_filled(node.neighbour(across))
            }),
            Self::Marks(marks) => Marks::of_line(nodes, |node, side| {
                margins.within(node).is_some_and(|node| marks.has_line(node, side))
            }),
        };
        let unfit = |fault| Refusal::impossible(format!("the solution is unfit: {fault}"));
        fault_of(&line, genre, size).map_or(Ok(line), |fault| Err(unfit(fault)))
    }
}

/// What would be wrong with `line` whatever the clues are.
pub(super) fn fault_of(line: &Marks, genre: Genre, size: Size) -> Option<Fault> {
    if genre.shades_its_line() {
        let faults = Answer::new(&Board::empty(genre, size), line).faults();
        return faults.broken.or(faults.unfinished);
    }
    let kind = genre.0.line;
    let unfit = |node| match line.degree(node) {
        1 if kind.is_closed() => Some(Fault::new(node, "the line has a loose end")),
        3 => Some(Fault::new(node, "the line branches")),
        4 if !genre.has_crossings() => Some(Fault::new(node, "the line touches or crosses itself")),
        _ => None,
    };
    let paths = line.paths();
    let ring = paths.iter().find(|path| !kind.is_closed() && line.degree(path[0]) != 1);
    line.size().cells().find_map(unfit).or(match (&paths[..], ring) {
        ([], _) => Some(Fault::new(None, "it has no line")),
        (_, Some(ring)) => Some(Fault::new(ring[0], "this line closes into a loop")),
        ([_, second, ..], _) if kind.is_single() => {
            Some(Fault::new(second[0], "a second line begins, as at a hole or a second piece"))
        }
        _ => None,
    })
}
