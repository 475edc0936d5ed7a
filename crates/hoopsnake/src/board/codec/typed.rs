//! The grid of plain text, whose tokens follow from the kinds of clue.
//!
//! A sign is its kind's spelling, then its number or its list, and then a letter for its arrow: `w`,
//! `3`, `2e`. A sign on or beside a side of a cell is written in that cell, with the letter of the
//! side, and one on its bottom right corner with `se`. An arrow on an edge is written in the cell
//! that it leaves. Several signs in one cell are joined by `+`.

use super::sheet::COMPASS;
use super::{Section, Sheet, SheetWriter};
use crate::base::grid::{Cell, Grid, Side, Spot};
use crate::base::text::ParseError;
use crate::board::{Board, ClueKind, Genre, Hidden, List, Place, Pointing, Sign};

/// The places whose signs can be in the grid, in the order in which they are written.
const PLACES: [Place; 8] = [
    Place::End,
    Place::Cell,
    Place::Room,
    Place::Quarter,
    Place::Rim,
    Place::Edge,
    Place::Border,
    Place::Corner,
];
const CORNER: &str = "se";

/// Whether its borders are in the grid, as they must be if they often dangle.
pub(crate) fn types_borders(genre: Genre) -> bool {
    matches!(genre.0.text, [Section::Typed])
}

fn places(genre: Genre) -> impl Iterator<Item = Place> {
    PLACES
        .into_iter()
        .filter(move |&it| genre.has(it) && (it != Place::Border || types_borders(genre)))
}

fn kinds(genre: Genre) -> impl Iterator<Item = &'static ClueKind> {
    genre.kinds().filter(move |kind| places(genre).any(|place| place == kind.place))
}

fn is_on_a_side(place: Place) -> bool {
    matches!(place, Place::Edge | Place::Border | Place::Rim | Place::Quarter)
}

/// A sign, and the side of its cell that it stands on.
type Typed = (Sign, Option<Side>);

fn compass(letter: char) -> Option<Side> {
    Side::ALL.into_iter().find(|&side| COMPASS[side as usize].contains(&letter))
}

fn read(kind: &'static ClueKind, token: &str) -> Option<Typed> {
    kind.typed.split(' ').find_map(|spelling| {
        let values = token.strip_prefix(spelling)?;
        let last = values.chars().next_back().and_then(compass);
        let but_last = || &values[..values.char_indices().next_back().map_or(0, |it| it.0)];
        if kind.has_list() {
            let chars = values.chars().map(|char| compass(char).map_or(char, Side::arrow));
            return Some((
                kind.sign().listing(String::from_iter(chars).parse::<List>().ok()?)?,
                None,
            ));
        } else if kind.place == Place::Corner {
            return (values == CORNER).then(|| (kind.sign(), None));
        } else if is_on_a_side(kind.place) {
            let (side, digits) = (last?, but_last());
            let spot = Spot::Edge(Cell::new(0, 0), side);
            let number = if digits.is_empty() { None } else { Some(Sheet::number(digits)??) };
            let arrow = if kind.pointing == Pointing::Always {
                Some(side)
            } else {
                kind.sign_at(spot).side
            };
            let sign = kind.with(spot, number, arrow).filter(|it| it.number == number)?;
            return Some((sign, Some(side)));
        }
        let (side, number) = match kind.numbers {
            None if values.is_empty() => (None, None),
            None => (Some(last.filter(|_| but_last().is_empty())?), None),
            Some(numbers) if values.is_empty() && numbers.hidden == Hidden::Unprinted => {
                (None, None)
            }
            Some(_) if kind.pointing == Pointing::Never && !values.contains(',') => {
                (None, Some(Sheet::number(values)??))
            }
            Some(_) => Sheet::arrow(values).map(|(side, number)| (side, Some(number)))?,
        };
        Some((kind.with(Spot::Row(0), number, side)?, None))
    })
}

/// Whether `token` could be a cell of this genre's grid that has signs.
pub(crate) fn is_typed_cell(genre: Genre, token: &str) -> bool {
    token.split('+').all(|part| kinds(genre).any(|kind| read(kind, part).is_some()))
}

fn write((sign, stands_on): Typed) -> String {
    let spelling = sign.kind.typed.split(' ').next().unwrap_or_default();
    let numbers = sign.list.numbers().map(|number| number.to_string());
    let numbers = String::from_iter(sign.inscription().into_iter().chain(numbers));
    let sides = sign.list.sides().chain(stands_on.or(sign.side));
    let sides = String::from_iter(sides.map(|side| COMPASS[side as usize][0]));
    let corner = if sign.kind.place == Place::Corner { CORNER } else { "" };
    format!("{spelling}{numbers}{sides}{corner}")
}

/// Names an example of each token, such as "`w` (white pearl), `b` (black pearl) or `.`".
fn expected(genre: Genre) -> String {
    let example = |kind: &'static ClueKind| {
        let small = kind.numbers.filter(|numbers| numbers.most < 10);
        let range = small.map(|numbers| format!(" from 0 to {}", numbers.most)).unwrap_or_default();
        format!("`{}` ({}{range})", kind.token(), kind.name_and_place())
    };
    format!("{} or `.`", Vec::from_iter(kinds(genre).map(example)).join(", "))
}

impl ClueKind {
    /// How its [example](Self::example) is written in a grid of plain text.
    pub fn token(&'static self) -> String {
        write((self.example(), is_on_a_side(self.place).then_some(Side::Right)))
    }

    /// Its [name](Self::name), and where it stands if that is on an edge or on a corner. No other
    /// kind of its genre has the same.
    pub fn name_and_place(&self) -> String {
        match self.place {
            Place::Edge => format!("{} on an edge", self.name),
            Place::Corner => format!("{} on a corner", self.name),
            _ => self.name.into(),
        }
    }
}

impl Sheet<'_> {
    /// Reads the grid. `special` gets the first look at each token, and may call it a blank.
    pub(crate) fn read_typed(
        &mut self,
        board: &mut Board,
        special: impl Fn(&str) -> Option<Option<Sign>>,
    ) -> Result<(), ParseError> {
        let (genre, kinds) = (board.genre, Vec::from_iter(kinds(board.genre)));
        let may_have_several =
            places(genre).any(|place| is_on_a_side(place) || place == Place::End);
        let is_blank =
            |token: &str| token == "." || genre.0.blanks.split(' ').any(|own| own == token);
        let signs: Grid<Vec<Typed>> =
            self.cells(&expected(genre), |token| match special(token) {
                Some(sign) => Some(Vec::from_iter(sign.map(|sign| (sign, None)))),
                None if is_blank(token) => Some(Vec::new()),
                None => (token.split(|char| may_have_several && char == '+'))
                    .map(|part| kinds.iter().find_map(|kind| read(kind, part)))
                    .collect(),
            })?;
        self.keep_places_of_signs();
        for cell in board.size.cells() {
            for &(sign, stands_on) in &signs[cell] {
                let (place, name) = (sign.kind.place, sign.kind.name);
                let (spot, rightly) = match (place, stands_on) {
                    (Place::Corner, _) => (Spot::Corner(cell), "between four cells"),
                    (Place::Rim, Some(side)) => (Spot::Edge(cell, side), "on the rim"),
                    (_, Some(side)) => (Spot::Edge(cell, side), "between two cells"),
                    (_, None) => (cell.into(), "in a cell"),
                };
                if place.index(board.size, spot).is_none() {
                    return Err(self.error_at(cell, format!("this {name} must stand {rightly}")));
                } else if board.sign(place, spot).is_some_and(|other| other != sign) {
                    return Err(self.error_at(cell, format!("the place of this {name} is taken")));
                }
                board.put(spot, sign);
            }
        }
        Ok(())
    }
}

impl SheetWriter {
    pub(crate) fn typed(&mut self, board: &Board) {
        let mut tokens = Grid::from_fn(board.size, |_| String::new());
        for (spot, sign) in places(board.genre).flat_map(|place| board.layer(place)) {
            let (cell, stands_on) = match (sign.kind.place, spot, sign.clue(spot).ray()) {
                (Place::Edge, _, (cell, side)) | (_, Spot::Edge(cell, side), _) => {
                    (cell, Some(side))
                }
                _ => (spot.nearest_cell(), None),
            };
            let joint = if tokens[cell].is_empty() { "" } else { "+" };
            tokens[cell] += &format!("{joint}{}", write((sign, stands_on)));
        }
        self.grid(board.size, |cell| if tokens[cell].is_empty() { "." } else { &tokens[cell] });
    }
}
