//! Draws a puzzle as Penpa+ itself does when it imports one.

use serde_json::{Value, json};

use super::points::{ARROWS, Place, Points};
use super::{ANSWER, CELLS, HEADER, MARGINS, MODES, QUESTION, TAGS, VERSION};
use crate::formats::Unwritable;
use crate::genres::{Board, Genre, Glyph, Nodes, Number};
use crate::grid::{Cell, Side, Size};
use crate::puzzle::Puzzle;

const PIXELS: usize = 38;

/// Styles.
const BLACK_TEXT: u8 = 1;
const WHITE_TEXT: u8 = 4;
const GREY: u8 = 3;
const BLACK: u8 = 4;
const THICK: u8 = 2;
const DASHED: u8 = 17;

pub(super) fn drawing(puzzle: &Puzzle) -> Result<String, Unwritable> {
    let (genre, board) = (puzzle.genre(), puzzle.clues.board());
    if genre.shades_its_line() && board.glyphs.values().contains(&Some(Glyph::Block)) {
        return Err(Unwritable("rocks"));
    }
    let margin = usize::from(genre.has_margins());
    let grid = Size::new(board.size().rows + margin, board.size().cols + margin);
    let points = Points::new(grid);
    let number = |Place(down, across)| {
        points.number(Place(down + 2 * margin as i64, across + 2 * margin as i64))
    };

    let centre = points.number(Place(grid.rows as i64, grid.cols as i64));
    let rules = Vec::from_iter([genre.rules()].into_iter().chain(puzzle.variants())).join(" ");
    let is_on_points = genre.0.nodes == Nodes::GridPoints;
    let pen = match () {
        _ if is_on_points => "edgex",
        _ if genre.shades_its_line() => "blpo",
        _ if genre.0.has_shading => "yajilin",
        _ => "linex",
    };
    let mut previous = 0;
    let cells = board.size().cells().map(|cell| number(Place::of(cell)));
    let steps = cells.map(|cell| cell - std::mem::replace(&mut previous, cell));

    let mut lines = vec![String::new(); TAGS + 1];
    lines[HEADER] = format!(
        "square,{},{},{PIXELS},0,1,1,{},{},{centre},{centre},0,0,0,0,Title: {genre},Author: ,,{}",
        grid.cols,
        grid.rows,
        (grid.cols + 1) * PIXELS,
        (grid.rows + 1) * PIXELS,
        rules.replace(',', "%2C"),
    );
    for (line, json) in [
        (MARGINS, json!([margin, 0, margin, 0])),
        (
            MODES,
            json!({
                "grid": if is_on_points { ["3", "1", "2"] } else { ["1", "2", "1"] },
                "pu_a": { "edit_mode": "combi", "combi": [pen, 3] },
            }),
        ),
        (QUESTION, question(genre, &board, number)),
        (ANSWER, empty_layer()),
        (CELLS, steps.collect()),
        (VERSION, json!([3, 2, 3])),
        (TAGS, json!([genre.to_string().to_lowercase()])),
    ] {
        lines[line] = json.to_string();
    }
    Ok(lines.join("\n"))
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

fn question(genre: Genre, board: &Board, number: impl Fn(Place) -> usize) -> Value {
    let mut layer = empty_layer();
    let key = |place| number(place).to_string();
    let stroke = |middle: Place, along| {
        format!("{},{}", key(middle.moved(along, -1)), key(middle.moved(along, 1)))
    };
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
            Glyph::Block if genre.0.has_shading => layer["surface"][key(place)] = GREY.into(),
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
                layer["number"][key(place)] = json!([board.gates().to_string(), BLACK_TEXT, "6"]);
            }
        }
    }
    for (cell, side, _) in board.size().edges().filter(|&(c, side, _)| board.has_border(c, side)) {
        let along = if side.is_horizontal() { Side::Down } else { Side::Right };
        layer["lineE"][stroke(Place::of(cell).moved(side, 1), along)] = THICK.into();
    }
    let above = (0..).map(|col| Place::of(Cell::new(0, col)).moved(Side::Up, 2));
    let beside = (0..).map(|row| Place::of(Cell::new(row, 0)).moved(Side::Left, 2));
    for (place, count) in above.zip(&board.col_counts).chain(beside.zip(&board.row_counts)) {
        count.inspect(|&n| layer["number"][key(place)] = text(Number::Known(n), None, BLACK_TEXT));
    }
    layer
}
