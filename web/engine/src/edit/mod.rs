//! What the user's gestures do to a document.

mod keys;
mod place;
mod stroke;

use hoopsnake::{Change, Clue, Number, Puzzle, Shape, Sign, Spot};
use serde::Deserialize;
use tsify::Tsify;

use self::place::Mirror;
pub(crate) use self::place::Place;
use crate::Answer;
use crate::address::{Document, check_size};
use crate::tool::Tool;

/// One step that can be undone.
#[derive(Deserialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Edit {
    /// A tool is dragged over neighbouring places. If its mark is at the first, it removes marks.
    Stroke {
        tool: String,
        places: Vec<Place>,
        #[serde(default)]
        mirror: Mirror,
        /// The neighbour of the first place, if the stroke began on the side between the two.
        #[serde(default)]
        beside: Option<Place>,
    },
    /// Each key is a digit, `?`, or a side such as `up`.
    Key {
        tool: String,
        place: Place,
        keys: Vec<String>,
        /// Each image that is empty gets a question mark, since its number need not be the same.
        #[serde(default)]
        mirror: Mirror,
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

impl Edit {
    pub(crate) fn applied_to(&self, document: Document) -> Answer<Document> {
        let tools = Tool::all(&document);
        let named = |name| tools.iter().copied().find(|tool| tool.name() == name).ok_or("no tool");
        let size = document.size();
        Ok(match (self, document) {
            (Self::Stroke { tool, places, mirror, beside }, Document::Edit(puzzle)) => {
                let tool = named(tool.as_str())?;
                let more = usize::from(tool.is_on_points(&puzzle));
                let images = |places| mirror.images(places, (size.0 + more, size.1 + more));
                let edge = Vec::from_iter(places.iter().chain(beside).copied());
                let is_on_a_side = tool == Tool::Eraser && places.len() == 1;
                let erased = is_on_a_side.then(|| stroke::erased_between(&puzzle, &edge));
                Document::Edit(match erased.flatten() {
                    Some(erased) => images(&edge).iter().fold(erased, |puzzle, image| {
                        stroke::erased_between(&puzzle, image).unwrap_or(puzzle)
                    }),
                    None => stroke::on_puzzle(puzzle, tool, places, &images(places))?,
                })
            }
            (Self::Stroke { tool, places, .. }, Document::Play(puzzle, marks)) => {
                let marks = stroke::on_marks(&puzzle, marks, named(tool.as_str())?, places);
                Document::Play(puzzle, marks)
            }
            (Self::Stroke { places, .. }, Document::Shape(shape)) => {
                Document::Shape(stroke::on_shape(&shape, places)?)
            }
            (Self::Key { tool, place, keys, mirror }, Document::Edit(puzzle)) => {
                let tool = named(tool.as_str())?;
                let typed = keys::typed(tool, *place, keys, &puzzle)?;
                let images = mirror.images(&[*place], size).concat();
                Document::Edit(images.into_iter().fold(typed, |puzzle, image| {
                    let is_empty = image.spot().is_some_and(|it| puzzle.signs(it).next().is_none());
                    let marked = is_empty.then(|| keys::typed(tool, image, &["?".into()], &puzzle));
                    marked.and_then(Result::ok).unwrap_or(puzzle)
                }))
            }
            (&Self::Size { rows, cols }, Document::Edit(puzzle)) => {
                Document::Edit(puzzle.changed(Change::Size(rows, cols))?)
            }
            (&Self::Size { rows, cols }, Document::Shape(shape)) => {
                check_size(rows, cols)?;
                Document::Shape(Shape::from_fn(rows, cols, |cell| shape.contains(cell))?)
            }
            (&Self::Variant { index, is_on }, Document::Edit(puzzle)) => {
                Document::Edit(puzzle.changed(Change::NthVariant(index, is_on))?)
            }
            (Self::Switch, Document::Play(puzzle, _)) => Document::Edit(puzzle),
            (Self::Switch, Document::Edit(puzzle)) | (Self::Clear, Document::Play(puzzle, _)) => {
                Document::play(puzzle)
            }
            (Self::Clear, Document::Edit(puzzle)) => Document::Edit(cleared(&puzzle)?),
            (Self::Clear, Document::Shape(shape)) => {
                Document::Shape(Shape::from_fn(shape.rows(), shape.cols(), |_| false)?)
            }
            (_, document) => document,
        })
    }

    /// A sentence on the numbers that it has cost, other than those that it was aimed at.
    pub(crate) fn side_effect(&self, before: &Document, after: &Document) -> Option<String> {
        let (Document::Edit(before), Document::Edit(after)) = (before, after) else { return None };
        let aims = match self {
            Self::Stroke { tool, .. } if *tool == Tool::Border.name() => Vec::new(),
            Self::Stroke { places, beside: Some(beside), .. } if matches!(places[..], [first] if stroke::erased_between(before, &[first, *beside]).is_some()) => {
                Vec::new()
            }
            Self::Stroke { places, mirror, .. } => {
                [places.clone(), mirror.images(places, (before.rows(), before.cols())).concat()]
                    .concat()
            }
            Self::Key { place, .. } => vec![*place],
            _ => return None,
        };
        let shows = |puzzle: &Puzzle, spot: Spot, clue: &Clue| {
            let has_its_number = |sign: Sign| sign.number == clue.number.map(Number::Known);
            puzzle.signs(spot).any(has_its_number)
        };
        let is_aimed_at = |clue: &Clue| {
            let mut spots = aims.iter().flat_map(|it| [it.spot(), it.on_rim(before)]).flatten();
            spots.any(|spot| spot.cell() == clue.spot.cell() || shows(before, spot, clue))
        };
        let is_lost = |clue: &Clue| {
            shows(before, clue.spot, clue) && !shows(after, clue.spot, clue) && !is_aimed_at(clue)
        };
        let lost = before.clues().into_iter().filter(|clue| clue.number.is_some() && is_lost(clue));
        let lost = Vec::from_iter(lost.map(|clue| clue.to_string())).join(" and ");
        (!lost.is_empty()).then(|| format!("that has also removed {lost}, which Undo brings back"))
    }
}

/// The variants stay, since they are no clues.
fn cleared(puzzle: &Puzzle) -> Answer<Puzzle> {
    let mut blank = Puzzle::blank(puzzle.genre(), puzzle.rows(), puzzle.cols())?;
    for (index, rule) in puzzle.genre().variants().enumerate() {
        blank = blank.changed(Change::NthVariant(index, puzzle.variants().any(|it| it == rule)))?;
    }
    Ok(blank)
}
