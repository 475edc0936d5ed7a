//! Finds the puzzle in a drawing. Every element must have a meaning in the genre.

use std::collections::BTreeSet;

use serde_json::Value;

use super::elements::Elements;
use super::points::{Place, Points, Turn};
use super::{CELLS, COLOURS, HAS_COLOURS, HEADER, QUESTION, TAGS, unpack};
use crate::genres::{Genre, Variants};
use crate::grid::{Grid, Size};
use crate::puzzle::Puzzle;

const UNREADABLE: &str = "this Penpa+ drawing is damaged, or in a form that is too old";
/// The fields of the header.
const DIAGONALS: [usize; 2] = [11, 14];
const TITLE: usize = 15;
const RULES: usize = 18;
const BACKGROUND: usize = 21;

pub(super) fn puzzle(drawing: &str, genre: Option<Genre>) -> Result<Puzzle, String> {
    let lines = Vec::from_iter(drawing.split('\n').take(TAGS + 1));
    let json =
        |line: usize| lines.get(line).and_then(|line| line.parse().ok()).unwrap_or(Value::Null);
    let header = Vec::from_iter(lines[HEADER].split(',').take(BACKGROUND + 1));
    let field = |index: usize| header.get(index).copied().unwrap_or_default();
    if !["square", "sudoku", "kakuro"].contains(&field(0)) {
        let is_a_name = field(0).starts_with(char::is_alphabetic);
        let problem = format!("expected a square grid, not {}", quoted(field(0)));
        return Err(if is_a_name { problem } else { UNREADABLE.into() });
    }

    let mut warnings = Vec::new();
    // Penpa+ drops the tags of genres that it does not list.
    let titled = field(TITLE).strip_prefix("Title: ").and_then(|title| title.parse().ok());
    let genre = tagged_genre(&json(TAGS), genre.or(titled), &mut warnings)?;
    let rules = field(RULES).replace("%2C", ",");
    let further_rules = rules.strip_prefix(genre.rules()).unwrap_or(&rules).trim();
    let variants = Variants::such_that(genre, |variant| further_rules.contains(variant.rule));
    let known_rules = Vec::from_iter(variants.of(genre).map(|variant| variant.rule)).join(" ");
    let is_known = further_rules == known_rules;
    if !is_known {
        warnings.push(
            "the text of the drawing's rules is not read; the standard rules are used".into(),
        );
    }

    let (frame, is_cell) = Frame::new(&header, &json(CELLS))?;
    let mut elements = Elements::new(genre, frame, &is_cell);
    elements.read(json(QUESTION).as_object().ok_or(UNREADABLE)?);
    let background = unpack(field(BACKGROUND).trim_end_matches('=')).ok();
    let background: Option<Value> = background.and_then(|json| json.parse().ok());
    let is_recoloured = |kind| json(COLOURS)[kind].as_object().is_some_and(|all| !all.is_empty());
    for (is_there, name) in [
        (DIAGONALS.iter().any(|&index| field(index) == "1"), "diagonals"),
        (background.is_some_and(|image| image["url"].as_str() > Some("")), "a background image"),
        (
            json(HAS_COLOURS) == 1 && ["surface", "symbol"].into_iter().any(is_recoloured),
            "custom colours",
        ),
    ] {
        if is_there {
            elements.refuse(name, None);
        }
    }
    let mut board = elements.into_board()?;
    board.variants = if is_known { variants } else { Variants::default() };
    Puzzle::from_board(genre, &board, warnings).map_err(|fault| fault.to_string())
}

pub(super) fn quoted(text: &str) -> String {
    format!("`{}`", String::from_iter(text.chars().take(24)).escape_debug())
}

fn tagged_genre(
    tags: &Value,
    given: Option<Genre>,
    warnings: &mut Vec<String>,
) -> Result<Genre, String> {
    let tags = BTreeSet::from_iter(tags.as_array().into_iter().flatten().filter_map(Value::as_str));
    let mut ours = tags.iter().filter_map(|tag| tag.parse::<Genre>().ok());
    let genre = ours.next().filter(|&first| ours.all(|other| other == first)).or(given);
    let others = tags.iter().filter(|tag| genre.is_none() || tag.parse().ok() != genre);
    let others = Vec::from_iter(others.take(8).map(|tag| quoted(tag))).join(", ");
    match genre {
        None if others.is_empty() => {
            Err("neither the tags nor the title of the drawing name a genre, so give one".into())
        }
        None => Err(format!("the drawing is tagged {others}, so give its genre here")),
        Some(genre) => {
            let warning =
                format!("the drawing is tagged {others}; the standard rules of {genre} are used");
            warnings.extend((!others.is_empty()).then_some(warning));
            Ok(genre)
        }
    }
}

/// Where the drawing's points lie on the board, as it is shown.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    points: Points,
    pub turn: Turn,
    origin: Place,
}

impl Frame {
    /// The board is the rectangle around the drawing's cells. It also returns which those are.
    fn new(header: &[&str], steps: &Value) -> Result<(Self, Grid<bool>), String> {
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
        let mut frame = Self { points, turn, origin: Place(0, 0) };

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
}
