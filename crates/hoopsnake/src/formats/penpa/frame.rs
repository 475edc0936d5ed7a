//! Finds the board in a drawing's grid.

use serde_json::Value;

use super::points::{Place, Points, Turn};
use super::read::UNREADABLE;
use crate::base::grid::{Grid, Side, Size};
use crate::puzzle::Puzzle;

/// Where the drawing's points lie on the board, as it is shown.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    points: Points,
    pub turn: Turn,
    origin: Place,
    /// The middle of the picture, and how far it reaches from there, down and across.
    canvas: Option<(Place, [i64; 2])>,
}

impl Frame {
    /// The board is the rectangle around the drawing's cells. It also returns which those are.
    pub(super) fn new(header: &[&str], steps: &Value) -> Result<(Self, Grid<bool>), String> {
        let too_large = || format!("past the limit of {} rows and columns", Puzzle::MAX_SIDE);
        let field =
            |index: usize| header.get(index).and_then(|n| n.parse::<i32>().ok()).ok_or(UNREADABLE);
        let side = |index| u16::try_from(field(index)?).map(usize::from).map_err(|_| too_large());
        if side(1)?.max(side(2)?) > 2 * Puzzle::MAX_SIDE {
            return Err(too_large());
        } else if field(4)? % 90 != 0 {
            return Err("the drawing is turned by an odd angle".into());
        }
        let mirror = [field(6)?, field(5)?].map(|factor| if factor < 0 { -1 } else { 1 });
        let turn = Turn { quarters: (field(4)? / 90).rem_euclid(4).into(), mirror };
        let points = Points::new(Size::new(side(2)?, side(1)?));
        let mut frame = Self { points, turn, origin: Place(0, 0), canvas: None };

        let mut number = 0usize;
        let cell = |step: &Value| {
            number = number.checked_add_signed(step.as_i64()?.try_into().ok()?)?;
            frame.place(number).filter(|place| place.centre().is_some())
        };
        let cells: Vec<_> =
            steps.as_array().and_then(|all| all.iter().map(cell).collect()).ok_or(UNREADABLE)?;
        let extent = |of: fn(&Place) -> i64| {
            let (least, most) = (cells.iter().map(of).min()?, cells.iter().map(of).max()?);
            Some((least - 1, (most - least) as usize / 2 + 1))
        };
        let ((top, rows), (left, cols)) = extent(|place| place.0)
            .zip(extent(|place| place.1))
            .ok_or("the drawing has no cells")?;
        if rows.max(cols) > Puzzle::MAX_SIDE {
            return Err(too_large());
        }
        frame.origin = Place(top, left);
        let middle = field(9).ok().and_then(|number| frame.place(number.try_into().ok()?));
        let reach = |pixels| field(pixels).ok()?.checked_div(field(3).ok()?).map(i64::from);
        frame.canvas = middle.zip(reach(8).zip(reach(7)).map(Into::into));
        let mut is_cell = Grid::filled(Size::new(rows, cols), false);
        for Place(down, across) in cells {
            Place(down - top, across - left)
                .cell(is_cell.size)
                .inspect(|&cell| is_cell[cell] = true);
        }
        Ok((frame, is_cell))
    }

    pub(super) fn place(self, number: usize) -> Option<Place> {
        let Place(down, across) = self.turn.place(self.points.place(number)?);
        Some(Place(down - self.origin.0, across - self.origin.1))
    }

    /// The side of its cell at which a small number is seen, unless it is in a corner.
    pub(super) fn side(self, number: usize) -> Option<Side> {
        self.points.side(number).map(|side| self.turn.side(side))
    }

    /// Whether all of `places` lie beyond one side of the picture, where a grid that has been made
    /// smaller leaves things behind.
    pub(super) fn cuts_off(self, places: &[Place]) -> bool {
        let Some((middle, [down, across])) = self.canvas else { return false };
        let is_beyond = |side| {
            places.iter().all(|place| match side {
                Side::Right => place.1 - middle.1 > across,
                Side::Down => place.0 - middle.0 > down,
                Side::Left => middle.1 - place.1 > across,
                Side::Up => middle.0 - place.0 > down,
            })
        };
        !places.is_empty() && Side::ALL.into_iter().any(is_beyond)
    }
}
