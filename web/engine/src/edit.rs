//! What the user's gestures do to a document.

use hoopsnake::{Cell, Change, ClueKind, Marks, Number, Puzzle, Shape, Side, Sign, Spot};
use serde::Deserialize;
use tsify::Tsify;

use crate::Answer;
use crate::address::{Document, check_size};
use crate::tool::{Handling, Tool};

/// A cell or a grid point. The margins are row and column -1, and one past the last.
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

/// The rows and columns of a step towards each of [`Side::ALL`].
const STEPS: [(isize, isize); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

impl Place {
    pub(crate) fn node(self) -> Option<Cell> {
        self.spot()?.cell()
    }

    /// The side of the rim that it lies beyond.
    fn on_rim(self, puzzle: &Puzzle) -> Option<Spot> {
        let within = |index: isize, len: usize| (index.max(0) as usize).min(len - 1);
        let cell = Cell::new(within(self.row, puzzle.rows()), within(self.col, puzzle.cols()));
        let moved = (self.row - cell.row as isize, self.col - cell.col as isize);
        Some(Spot::Edge(cell, Side::ALL[STEPS.iter().position(|&step| step == moved)?]))
    }

    /// The corner of a cell that it is, if it is taken as a grid point.
    fn corner(self) -> Option<Spot> {
        let Cell { row, col } = self.node()?;
        Some(Spot::Corner(Cell::new(row.checked_sub(1)?, col.checked_sub(1)?)))
    }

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
            (Self::Stroke { tool, places }, document) => stroke(*named(tool)?, &places, document)?,
            (Self::Key { tool, place, key, continues }, Document::Edit(puzzle)) => {
                Document::Edit(typed(*named(tool)?, place, &key, continues, &puzzle)?)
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

fn stroke(tool: Tool, places: &[Place], document: Document) -> Answer<Document> {
    let spots = Vec::from_iter(places.iter().copied().filter_map(Place::spot));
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
        (Document::Edit(puzzle), Tool::Sign(kind)) => {
            let signs = match tool.handling() {
                Handling::Stamp if kind.place() == hoopsnake::Place::Corner => {
                    places.iter().filter_map(|it| Some((it.corner()?, kind.example()))).collect()
                }
                Handling::Stamp => {
                    cells.iter().map(|&cell| (cell.into(), kind.example())).collect()
                }
                _ => Vec::from_iter(places.windows(2).filter_map(|two| traced(kind, two, &puzzle))),
            };
            // An arrow in a cell is given by a flick, however far that goes.
            let most = if kind.can_point() && kind.place() == hoopsnake::Place::Cell {
                1
            } else {
                signs.len()
            };
            let is_there = signs
                .first()
                .is_some_and(|&(spot, sign)| puzzle.signs(spot).any(|old| old == sign));
            let change =
                |(spot, sign)| if is_there { Change::Erase(spot) } else { Change::Put(spot, sign) };
            Document::Edit(changed(puzzle, signs.into_iter().take(most).map(change))?)
        }
        (Document::Edit(puzzle), _) => {
            // What every board must have cannot go.
            let is_erasable = |&spot: &Spot| {
                puzzle.signs(spot).next().is_some()
                    && puzzle.changed(Change::Erase(spot)).is_ok_and(|it| it != puzzle)
            };
            // A cell that has nothing in it loses what stands on its sides, or else on its corners.
            let erased =
                |spot: Spot| match spot.cell().filter(|_| puzzle.signs(spot).next().is_none()) {
                    Some(cell) => {
                        let sides = Side::ALL.map(|side| Spot::Edge(cell, side));
                        let has_any = sides.iter().any(|&it| is_erasable(&it));
                        let corners = [(0, 0), (0, 1), (1, 0), (1, 1)].into_iter().filter_map(
                            |(up, left)| {
                                Some(Spot::Corner(Cell::new(
                                    cell.row.checked_sub(up)?,
                                    cell.col.checked_sub(left)?,
                                )))
                            },
                        );
                        if has_any { sides.to_vec() } else { corners.collect() }
                    }
                    None => vec![spot],
                };
            let outside = places.iter().filter_map(|place| place.on_rim(&puzzle));
            let changes = spots.iter().copied().flat_map(erased).chain(outside);
            let changes = changes.filter(is_erasable).map(Change::Erase);
            Document::Edit(changed(puzzle.clone(), changes)?)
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

/// The sign that a step from one place to the next stands for. Either place may be beyond the rim.
fn traced(kind: &'static ClueKind, step: &[Place], puzzle: &Puzzle) -> Option<(Spot, Sign)> {
    let &[from, to] = step else { return None };
    let moved = (to.row.checked_sub(from.row)?, to.col.checked_sub(from.col)?);
    let turns = STEPS.iter().position(|&way| way == moved)?;
    let cell = |place: Place| {
        place.spot()?.cell().filter(|cell| cell.row < puzzle.rows() && cell.col < puzzle.cols())
    };
    let spot = match (kind.place(), cell(from)) {
        (hoopsnake::Place::Cell, from) => Spot::Cell(from?),
        (_, Some(from)) => Spot::Edge(from, Side::ALL[turns]),
        (_, None) => Spot::Edge(cell(to)?, Side::ALL[(turns + 2) % 4]),
    };
    let mut sign = kind.example();
    sign.side = kind.can_point().then_some(Side::ALL[turns]);
    Some((spot, sign))
}

/// A digit or a question mark lengthens a list, and an arrow is turned on or off.
fn listed(
    mut sign: Sign,
    spot: Spot,
    key: &str,
    continues: bool,
    puzzle: &Puzzle,
) -> Answer<Puzzle> {
    let old = puzzle.signs(spot).find(|old| old.kind == sign.kind).map(|old| old.list.to_string());
    let arrow = Side::ALL.into_iter().zip("→↓←↑".chars()).find(|(side, _)| side.name() == key);
    let text = match (arrow, old.unwrap_or_default()) {
        (Some((_, arrow)), old) if old.contains(arrow) => old.replace(arrow, ""),
        (Some((_, arrow)), old) => format!("{old}{arrow}"),
        (None, old) if continues => old + key,
        (None, _) => key.into(),
    };
    sign.list = text.parse()?;
    Ok(puzzle.changed(if text.is_empty() {
        Change::Erase(spot)
    } else {
        Change::Put(spot, sign)
    })?)
}

fn typed(tool: Tool, place: Place, key: &str, continues: bool, puzzle: &Puzzle) -> Answer<Puzzle> {
    let spot = place.spot().ok_or("nothing can stand in this corner")?;
    let (kind, spot) = match tool {
        Tool::Quarter(kind, side) => (kind, Spot::Edge(spot.cell().ok_or("choose a cell")?, side)),
        Tool::Sign(kind) if kind.place() == hoopsnake::Place::Rim => {
            (kind, place.on_rim(puzzle).ok_or("choose a place outside the board")?)
        }
        Tool::Sign(kind) if kind.has_list() => {
            return listed(kind.example(), spot, key, continues, puzzle);
        }
        Tool::Sign(kind) => (kind, spot),
        _ => return Err("this tool takes no number".into()),
    };
    if kind.place() == hoopsnake::Place::Margin && spot.cell().is_some() {
        return Err("choose a place above a column, or left of a row".into());
    }
    let (old, example) = (puzzle.signs(spot).next(), kind.example());
    let (old_number, old_side) = (old.and_then(|old| old.number), old.and_then(|old| old.side));
    let put = |number: Option<Number>, side: Option<Side>| -> Answer<Puzzle> {
        let mut sign = example;
        (sign.number, sign.side) = (number.or(example.number), side.or(example.side));
        Ok(puzzle.changed(Change::Put(spot, sign))?)
    };
    if let Some(side) = Side::ALL.into_iter().find(|side| side.name() == key) {
        return if kind.can_point() {
            put(old_number, Some(side))
        } else {
            Err("this number takes no arrow".into())
        };
    }
    let Ok(digit) = key.parse::<u8>().map(u32::from) else {
        // An arrow that is optional goes with its number.
        let mut bare = example;
        (bare.number, bare.side) = (Some(Number::Hidden), None);
        return puzzle.changed(Change::Put(spot, bare)).or_else(|_| put(bare.number, old_side));
    };
    let alone = || put(Some(Number::Known(digit)), old_side);
    match old_number {
        Some(Number::Known(tens)) if continues => {
            put(Some(Number::Known(10 * tens + digit)), old_side).or_else(|_| alone())
        }
        _ => alone(),
    }
}
