//! What the user's gestures do to a document.

use hoopsnake::{Cell, Change, Glyph, Marks, Number, Puzzle, Shape, Side, Spot};
use serde::Deserialize;
use tsify::Tsify;

use crate::Answer;
use crate::address::{Document, check_size};
use crate::tool::Tool;

/// A cell or a grid point. The margins are row and column -1.
#[derive(Clone, Copy, Deserialize, Tsify)]
pub struct Place {
    row: isize,
    col: isize,
}

/// One step that can be undone.
#[derive(Deserialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Edit {
    /// A tool is dragged over neighbouring places. If its mark is at the first, it removes marks.
    Stroke {
        tool: String,
        places: Vec<Place>,
    },
    /// `key` is a digit, `?`, or a side such as `up`. A digit may continue the number that is there.
    Key {
        tool: String,
        place: Place,
        key: String,
        continues: bool,
    },
    Size {
        rows: usize,
        cols: usize,
    },
    Variant {
        index: usize,
        is_on: bool,
    },
    /// From editing a puzzle to playing it, or back.
    Switch,
    /// Removes all clues, marks or cells.
    Clear,
}

impl Place {
    fn spot(self) -> Option<Spot> {
        match [self.row, self.col].map(usize::try_from) {
            [Ok(row), Ok(col)] => Some(Cell::new(row, col).into()),
            [Ok(row), _] => Some(Spot::Row(row)),
            [_, Ok(col)] => Some(Spot::Column(col)),
            _ => None,
        }
    }
}

impl Edit {
    pub(crate) fn applied_to(self, document: Document) -> Answer<Document> {
        let tools = Tool::all(&document);
        let named = |name: String| tools.iter().find(|tool| tool.name() == name).ok_or("no tool");
        Ok(match (self, document) {
            (Self::Stroke { tool, places }, document) => {
                let spots = Vec::from_iter(places.into_iter().filter_map(Place::spot));
                stroke(*named(tool)?, &spots, document)?
            }
            (Self::Key { tool, place, key, continues }, Document::Edit(puzzle)) => {
                let spot = place.spot().ok_or("nothing can stand in this corner")?;
                Document::Edit(typed(*named(tool)?, spot, &key, continues, &puzzle)?)
            }
            (Self::Size { rows, cols }, Document::Edit(puzzle)) => {
                Document::Edit(puzzle.changed(Change::Size(rows, cols))?)
            }
            (Self::Size { rows, cols }, Document::Shape(shape)) => {
                check_size(rows, cols)?;
                Document::Shape(Shape::from_fn(rows, cols, |cell| shape.contains(cell))?)
            }
            (Self::Variant { index, is_on }, Document::Edit(puzzle)) => {
                Document::Edit(puzzle.changed(Change::NthVariant(index, is_on))?)
            }
            (Self::Switch, Document::Play(puzzle, _)) => Document::Edit(puzzle),
            (Self::Switch, Document::Edit(puzzle)) | (Self::Clear, Document::Play(puzzle, _)) => {
                Document::play(puzzle)
            }
            (Self::Clear, Document::Edit(puzzle)) => {
                Document::Edit(Puzzle::blank(puzzle.genre(), puzzle.rows(), puzzle.cols())?)
            }
            (Self::Clear, Document::Shape(shape)) => {
                Document::Shape(Shape::from_fn(shape.rows(), shape.cols(), |_| false)?)
            }
            (_, document) => document,
        })
    }
}

fn stroke(tool: Tool, spots: &[Spot], document: Document) -> Answer<Document> {
    let cells = Vec::from_iter(spots.iter().filter_map(|spot| spot.cell()));
    let steps = Vec::from_iter(cells.windows(2).filter_map(|two| step(two[0], two[1])));
    Ok(match (document, tool) {
        (Document::Edit(puzzle), Tool::Border) => {
            // The line from a grid point runs above, or to the left of, the cell of the same name.
            let across = |side| if side == Side::Right { Side::Up } else { Side::Left };
            let is_there = steps.first().is_some_and(|&(at, to)| puzzle.has_border(at, across(to)));
            let changes = steps.iter().map(|&(at, to)| Change::Border(at, across(to), !is_there));
            Document::Edit(changed(puzzle, changes)?)
        }
        (Document::Edit(puzzle), Tool::Glyph(glyph)) => {
            let is_there = cells.first().is_some_and(|&at| puzzle.glyph(at.into()) == Some(glyph));
            let glyph = (!is_there).then_some(glyph);
            Document::Edit(changed(
                puzzle,
                cells.iter().map(|&at| Change::Glyph(at.into(), glyph)),
            )?)
        }
        (Document::Edit(puzzle), _) => {
            Document::Edit(changed(puzzle, spots.iter().map(|&spot| Change::Glyph(spot, None)))?)
        }
        (Document::Play(puzzle, marks), tool) => {
            Document::Play(puzzle, marked(marks, tool, &cells, &steps))
        }
        (Document::Shape(shape), _) => {
            let adds = cells.first().is_some_and(|&first| !shape.contains(first));
            let contains = |cell| if cells.contains(&cell) { adds } else { shape.contains(cell) };
            Document::Shape(Shape::from_fn(shape.rows(), shape.cols(), contains)?)
        }
    })
}

/// The edge between two neighbours, as it goes right or down.
fn step(from: Cell, to: Cell) -> Option<(Cell, Side)> {
    match (from.row.abs_diff(to.row), from.col.abs_diff(to.col)) {
        (0, 1) => Some((from.min(to), Side::Right)),
        (1, 0) => Some((from.min(to), Side::Down)),
        _ => None,
    }
}

/// The first change must make sense. A stroke passes over later places where one does not.
fn changed(puzzle: Puzzle, mut changes: impl Iterator<Item = Change>) -> Answer<Puzzle> {
    let Some(first) = changes.next() else { return Ok(puzzle) };
    let start = puzzle.changed(first)?;
    Ok(changes.fold(start, |puzzle, change| puzzle.changed(change).unwrap_or(puzzle)))
}

fn marked(mut marks: Marks, tool: Tool, cells: &[Cell], steps: &[(Cell, Side)]) -> Marks {
    let toggled = |old, new| Some(new).filter(|_| old != Some(new));
    match (tool, cells, steps) {
        (Tool::Line(is_line), _, &[(first, side), ..]) => {
            let line = toggled(marks.line(first, side), is_line);
            steps.iter().for_each(|&(node, side)| marks.set_line(node, side, line));
        }
        (Tool::Shade(is_shaded), &[first, ..], _) => {
            let shaded = toggled(marks.shaded(first), is_shaded);
            cells.iter().for_each(|&cell| marks.set_shaded(cell, shaded));
        }
        _ => {}
    }
    marks
}

fn typed(tool: Tool, spot: Spot, key: &str, continues: bool, puzzle: &Puzzle) -> Answer<Puzzle> {
    if tool == Tool::Margin && spot.cell().is_some() {
        return Err("choose a place above a column, or left of a row".into());
    }
    let old = puzzle.glyph(spot);
    let (old_number, old_side) = (old.and_then(Glyph::number), old.and_then(Glyph::side));
    let put = |number: Option<Number>, side: Option<Side>| -> Answer<Puzzle> {
        let glyph = match (tool, number) {
            (Tool::Glyph(Glyph::Arrow(usual, _)), _) => {
                Glyph::Arrow(side.or(old_side).unwrap_or(usual), number.unwrap_or(Number::Known(0)))
            }
            (Tool::Glyph(Glyph::Post(..)), Some(Number::Hidden)) => Glyph::Block,
            (Tool::Glyph(Glyph::Post(..)), Some(Number::Known(number))) => {
                Glyph::Post(side.or(old_side), number)
            }
            (Tool::Glyph(Glyph::Post(..)), None) => Glyph::Post(side, 1),
            _ => Glyph::Number(number.ok_or("this number takes no arrow")?),
        };
        Ok(puzzle.changed(Change::Glyph(spot, Some(glyph)))?)
    };
    if let Some(side) = Side::ALL.into_iter().find(|side| side.name() == key) {
        return put(old_number, Some(side));
    }
    let Ok(digit) = key.parse::<u8>().map(u32::from) else {
        return put(Some(Number::Hidden), None);
    };
    let alone = || put(Some(Number::Known(digit)), None);
    match old_number {
        Some(Number::Known(tens)) if continues => {
            put(Some(Number::Known(10 * tens + digit)), None).or_else(|_| alone())
        }
        _ => alone(),
    }
}
