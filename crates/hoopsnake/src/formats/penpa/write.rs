//! Draws a puzzle as Penpa+ itself does when it imports one.

use serde_json::{Value, json};

use super::points::{ARROWS, Place, Points};
use super::{ANSWER, CELLS, CHECKED, HEADER, MARGINS, MODES, QUESTION, TAGS, TOOLS, VERSION};
use crate::formats::Unwritable;
use crate::genres::{Board, Genre, Glyph, Nodes, Number};
use crate::grid::{Cell, Side, Size};
use crate::puzzle::Puzzle;

/// Penpa+ opens no grid with more rows or columns.
const MAX_SIDE: usize = 100;
const PIXELS: usize = 38;

/// Styles.
const BLACK_TEXT: u8 = 1;
const WHITE_TEXT: u8 = 4;
const GREY: u8 = 3;
const BLACK: u8 = 4;
const THICK: u8 = 2;
const DASHED: u8 = 17;
/// The answer check sees only lines of this colour.
const GREEN: u8 = 3;

/// Which of Penpa+'s pages a drawing is for.
#[derive(Clone, Copy)]
pub(super) enum Page<'a> {
    Setter,
    /// With Penpa+'s names for the kinds of mark that its answer check looks at.
    Solver {
        checked: &'a [&'a str],
    },
}

/// A board that Penpa+ can open.
#[derive(Clone, Debug)]
pub(super) struct Drawing {
    genre: Genre,
    board: Board,
    /// The rows above the board, and the columns to its left.
    margin: usize,
    /// The board with its margins.
    grid: Size,
}

impl Drawing {
    pub(super) fn of(puzzle: &Puzzle) -> Result<Self, Unwritable> {
        let genre = puzzle.genre();
        let margin = usize::from(genre.has_margins());
        let grid = Size::new(puzzle.rows() + margin, puzzle.cols() + margin);
        if grid.rows.max(grid.cols) > MAX_SIDE {
            return Err(Unwritable(match margin {
                0 => "more than 100 rows or columns",
                _ => "more than 100 rows or columns, of which the numbers outside take one",
            }));
        } else if puzzle.lake().is_some_and(|lake| !lake.adds_up()) {
            return Err(Unwritable("a lake whose length, ends and counts contradict each other"));
        }
        let board = puzzle.clues.board();
        if genre.shades_its_line() && board.glyphs.values().contains(&Some(Glyph::Block)) {
            return Err(Unwritable("rocks"));
        }
        Ok(Self { genre, board, margin, grid })
    }

    pub(super) fn genre(&self) -> Genre {
        self.genre
    }

    /// The number of a place on the board.
    fn number(&self, Place(down, across): Place) -> usize {
        let margin = 2 * self.margin as i64;
        Points::new(self.grid).number(Place(down + margin, across + margin))
    }

    /// How a layer names what is at `place`.
    pub(super) fn key(&self, place: Place) -> String {
        self.number(place).to_string()
    }

    /// How a layer names a stroke that is one cell long, and runs to the right or down.
    pub(super) fn stroke(&self, middle: Place, along: Side) -> String {
        format!("{},{}", self.key(middle.moved(along, -1)), self.key(middle.moved(along, 1)))
    }

    pub(super) fn text(&self, page: Page) -> String {
        let Self { genre, margin, .. } = *self;
        let is_on_points = genre.0.nodes == Nodes::GridPoints;
        let grid_style = if is_on_points { ["3", "1", "2"] } else { ["1", "2", "1"] };
        let tool = match () {
            _ if is_on_points => "edgex",
            _ if genre.shades_its_line() => "blpo",
            _ if genre.0.has_shading => "yajilin",
            _ => "linex",
        };
        let tool = json!([tool, GREEN]);
        let mut previous = 0;
        let cells = self.board.size().cells().map(|cell| self.number(Place::of(cell)));
        let steps = cells.map(|cell| cell - std::mem::replace(&mut previous, cell));

        let mut lines = vec![String::new(); TAGS + 1];
        lines[HEADER] = self.header();
        for (line, json) in [
            (MARGINS, json!([margin, 0, margin, 0])),
            (QUESTION, self.question()),
            (CELLS, steps.collect()),
            (VERSION, json!([3, 2, 3])),
            (TAGS, json!([genre.to_string().to_lowercase()])),
        ] {
            lines[line] = json.to_string();
        }
        match page {
            Page::Setter => {
                let answering = json!({ "edit_mode": "combi", "combi": tool });
                lines[MODES] = json!({ "grid": grid_style, "pu_a": answering }).to_string();
                lines[ANSWER] = empty_layer().to_string();
            }
            Page::Solver { checked } => {
                lines[MODES] = format!("{}~\"combi\"~{tool}", json!(grid_style));
                // The Tab key goes between these, and takes the first to be in hand.
                lines[TOOLS] = json!(["Composite", "Surface"]).to_string();
                lines[CHECKED] =
                    Value::from_iter(checked.iter().map(|&kind| (kind, true))).to_string();
            }
        }
        lines.join("\n")
    }

    fn header(&self) -> String {
        let Self { genre, grid, .. } = *self;
        let centre = Points::new(grid).number(Place(grid.rows as i64, grid.cols as i64));
        let variants = self.board.variants.of(genre).map(|variant| variant.rule);
        let rules = Vec::from_iter([genre.rules()].into_iter().chain(variants)).join(" ");
        format!(
            "square,{},{},{PIXELS},0,1,1,{},{},{centre},{centre},0,0,0,0,Title: {genre},Author: ,,{}",
            grid.cols,
            grid.rows,
            (grid.cols + 1) * PIXELS,
            (grid.rows + 1) * PIXELS,
            rules.replace(',', "%2C"),
        )
    }

    fn question(&self) -> Value {
        let board = &self.board;
        let mut layer = empty_layer();
        let key = |place| self.key(place);
        let stroke = |middle, along| self.stroke(middle, along);
        let text = |number: Number, arrow: Option<Side>, style| match ARROWS
            .iter()
            .position(|&side| Some(side) == arrow)
        {
            Some(digit) => json!([format!("{number}_{digit}"), style, "2"]),
            None => json!([number.to_string(), style, "1"]),
        };
        let circle = |style| json!([style, "circle_L", 1]);

        for (cell, glyph) in board.glyphs.iter().filter_map(|(cell, glyph)| Some((cell, glyph?))) {
            let place = Place::of(cell);
            match glyph {
                Glyph::WhiteCircle => layer["symbol"][key(place)] = circle(1),
                Glyph::BlackCircle => layer["symbol"][key(place)] = circle(2),
                Glyph::Block if self.genre.0.has_shading => {
                    layer["surface"][key(place)] = GREY.into()
                }
                Glyph::Block => layer["surface"][key(place)] = BLACK.into(),
                Glyph::Number(number) | Glyph::Arrow(_, number) => {
                    layer["number"][key(place)] = text(number, glyph.side(), BLACK_TEXT);
                }
                Glyph::Post(side, number) => {
                    layer["surface"][key(place)] = BLACK.into();
                    layer["number"][key(place)] = text(Number::Known(number), side, WHITE_TEXT);
                }
                Glyph::LevelGate => layer["wall"][stroke(place, Side::Right)] = DASHED.into(),
                Glyph::UprightGate => layer["wall"][stroke(place, Side::Down)] = DASHED.into(),
                Glyph::Start => {
                    layer["symbol"][key(place)] = circle(1);
                    layer["number"][key(place)] =
                        json!([board.gates().to_string(), BLACK_TEXT, "6"]);
                }
            }
        }
        for (cell, side, _) in
            board.size().edges().filter(|&(c, side, _)| board.has_border(c, side))
        {
            let along = if side.is_horizontal() { Side::Down } else { Side::Right };
            layer["lineE"][stroke(Place::of(cell).moved(side, 1), along)] = THICK.into();
        }
        let above = (0..).map(|col| Place::of(Cell::new(0, col)).moved(Side::Up, 2));
        let beside = (0..).map(|row| Place::of(Cell::new(row, 0)).moved(Side::Left, 2));
        for (place, count) in above.zip(&board.col_counts).chain(beside.zip(&board.row_counts)) {
            count.inspect(|&n| {
                layer["number"][key(place)] = text(Number::Known(n), None, BLACK_TEXT)
            });
        }
        layer
    }
}

fn empty_layer() -> Value {
    json!({
        "command_redo": { "__a": [] }, "command_undo": { "__a": [] }, "command_replay": { "__a": [] },
        "surface": {}, "number": {}, "numberS": {}, "symbol": {}, "freeline": {}, "freelineE": {},
        "thermo": [], "arrows": [], "direction": [], "squareframe": [], "polygon": [],
        "line": {}, "lineE": {}, "wall": {}, "cage": {}, "deletelineE": {},
        "killercages": [], "nobulbthermo": [],
    })
}
