//! puzz.link's codes for what stands on the sides of cells: dots, arrows, and signs on the rim.

use super::body::{self, Body};
use super::{Code, Link, Sheet, SheetWriter};
use crate::base::grid::{Cell, Marks, Side, Size, Spot};
use crate::base::text::ParseError;
use crate::board::{Board, ClueKind, Place, Sign};

/// Dots lie on a grid of half cells, which has a point for each cell, inner edge and inner corner.
pub(crate) fn half_cells(size: Size) -> Size {
    Size::new(2 * size.rows - 1, 2 * size.cols - 1)
}

/// The place and the spot of a point of that grid.
fn dot_spot(point: Cell) -> (Place, Spot) {
    let cell = Cell::new(point.row / 2, point.col / 2);
    match (point.row % 2, point.col % 2) {
        (0, 0) => (Place::Cell, cell.into()),
        (0, _) => (Place::Edge, Spot::Edge(cell, Side::Right)),
        (_, 0) => (Place::Edge, Spot::Edge(cell, Side::Down)),
        _ => (Place::Corner, Spot::Corner(cell)),
    }
}

pub(crate) fn dot_at(board: &Board, point: Cell) -> Option<Sign> {
    let (place, spot) = dot_spot(point);
    board.sign(place, spot)
}

/// Puts the first of `kinds` that can stand there, if any can.
pub(crate) fn put_dot(
    board: &mut Board,
    point: Cell,
    kinds: impl IntoIterator<Item = &'static ClueKind>,
) -> Option<()> {
    let (place, spot) = dot_spot(point);
    kinds.into_iter().find(|kind| kind.place == place).map(|kind| board.put(spot, kind.sign()))
}

/// A hexadecimal digit is a dot. It is odd for a black one, and its half is how many empty points follow.
pub(super) fn read_dots(
    link: &mut Link,
    board: &mut Board,
    kinds: [&'static ClueKind; 2],
) -> Result<(), ParseError> {
    let points = half_cells(board.size);
    let dots = link.body.sparse(points.area(), 'g', |_, symbol| {
        symbol.digit(16).map(|digit| (digit % 2 == 1, digit as usize / 2))
    })?;
    let mut dots = points.cells().zip(dots).filter_map(|(point, dot)| Some((point, dot?)));
    let mut put = |(point, is_black): (_, bool)| is_black && put_dot(board, point, kinds).is_some();
    if dots.by_ref().map(&mut put).filter(|is_put| !is_put).count() > 0 {
        link.warnings
            .push("white dots and dots on corners mean nothing here, and are left out".into());
    }
    Ok(())
}

pub(super) fn write_dots(board: &Board) -> String {
    const MOST_SKIPPED: usize = 7;
    let mut dots =
        half_cells(board.size).cells().map(|point| dot_at(board, point).is_some()).peekable();
    let items = std::iter::from_fn(|| {
        Some(dots.next()?.then(|| {
            let skipped = (0..MOST_SKIPPED).map_while(|_| dots.next_if_eq(&false)).count();
            // The last dot skips all it can, even past the end.
            format!("{:x}", 1 + 2 * if dots.peek().is_some() { skipped } else { MOST_SKIPPED })
        }))
    });
    body::sparse(items, 'g')
}

pub(super) fn read_dot_rows(
    sheet: &mut Sheet,
    board: &mut Board,
    code: Code,
) -> Result<(), ParseError> {
    let digit = |token: &str| code.iter().map(|it| it.1).chain(["."]).find(|&own| own == token);
    let dots = sheet.grid(half_cells(board.size), "the digit of a dot, or `.`", digit)?;
    for (point, digit) in dots.iter().filter(|&(_, digit)| digit != ".") {
        put_dot(board, point, code.iter().filter(|it| it.1 == digit).map(|it| it.0))
            .ok_or_else(|| sheet.error_at(point, "no dot can be on a corner"))?;
    }
    Ok(())
}

pub(super) fn write_dot_rows(sheet: &mut SheetWriter, board: &Board, code: Code) {
    let points = half_cells(board.size);
    for point in points.cells() {
        let dot = dot_at(board, point).and_then(|dot| code.iter().find(|it| it.0 == dot.kind));
        sheet.text.push_str(dot.map_or(".", |it| it.1));
        sheet.text.extend((point.col + 1 == points.cols).then_some('\n'));
    }
}

/// The inner edges in puzz.link's order: all those between columns, and then those between rows.
pub(crate) fn inner_edges(size: Size) -> impl Iterator<Item = (Cell, Side)> {
    Side::FORWARD
        .into_iter()
        .flat_map(move |side| size.before(side).cells().map(move |cell| (cell, side)))
}

/// The last digit of base 36 skips so many edges, and is no arrow.
const LONG_GAP: u32 = 35;

/// There is a list of the arrows that point up or left, and then one of the others. Each digit says
/// how many edges come before the next arrow.
pub(super) fn read_arrows(
    body: &mut Body,
    board: &mut Board,
    kind: &'static ClueKind,
) -> Result<(), ParseError> {
    for is_backward in [true, false] {
        let mut edges = inner_edges(board.size).peekable();
        while edges.peek().is_some()
            && let Some(symbol) = body.next()
        {
            let gap = symbol.digit(LONG_GAP + 1)?;
            edges.by_ref().take(gap as usize).for_each(drop);
            if let Some((cell, side)) = edges.next_if(|_| gap < LONG_GAP) {
                let towards = if is_backward { side.opposite() } else { side };
                board.put(Spot::Edge(cell, side), kind.sign().pointing(towards));
            }
        }
    }
    Ok(())
}

pub(super) fn write_arrows(board: &Board) -> String {
    let mut text = String::new();
    for is_backward in [true, false] {
        let mut gap = 0;
        for (cell, side) in inner_edges(board.size) {
            let is_listed =
                arrow_at(board, cell, side).is_some_and(|to| (to != side) == is_backward);
            gap += u32::from(!is_listed);
            if is_listed || gap == LONG_GAP {
                text.extend(char::from_digit(std::mem::take(&mut gap), LONG_GAP + 1));
            }
        }
        text.extend(char::from_digit(gap, LONG_GAP + 1).filter(|_| gap > 0));
    }
    text
}

fn arrow_at(board: &Board, cell: Cell, side: Side) -> Option<Side> {
    let spot = Spot::Edge(cell, side);
    board.sign(Place::Edge, spot).or(board.sign(Place::Rim, spot))?.side
}

/// The size of a grid of the edges that cross this way, with those of the rim.
fn with_rim(size: Size, side: Side) -> Size {
    Size::new(
        size.rows + usize::from(side == Side::Down),
        size.cols + usize::from(side == Side::Right),
    )
}

/// The cell and the side that an entry of such a grid stands for.
fn edge_of(entry: Cell, side: Side) -> (Cell, Side) {
    entry.neighbour(side.opposite()).map_or((entry, side.opposite()), |cell| (cell, side))
}

/// Reads two such grids, and shows `take` each side of a cell.
pub(crate) fn read_with_rim<T: Copy>(
    sheet: &mut Sheet,
    expected: &str,
    read: impl Fn(&str) -> Option<T>,
    mut take: impl FnMut(Cell, Side, T),
) -> Result<(), ParseError> {
    let size = sheet.size;
    for axis in Side::FORWARD {
        for (entry, value) in sheet.grid(with_rim(size, axis), expected, &read)?.iter() {
            let (cell, side) = edge_of(entry, axis);
            take(cell, side, value);
        }
    }
    Ok(())
}

pub(crate) fn write_with_rim(
    sheet: &mut SheetWriter,
    size: Size,
    token: impl Fn(Cell, Side) -> &'static str,
) {
    for axis in Side::FORWARD {
        sheet.grid(with_rim(size, axis), |entry| {
            let (cell, side) = edge_of(entry, axis);
            token(cell, side)
        });
    }
}

pub(super) fn read_arrow_grids(
    sheet: &mut Sheet,
    board: &mut Board,
    kind: &'static ClueKind,
) -> Result<(), ParseError> {
    let digit = |token: &str| ["0", "1", "2"].iter().position(|&own| own == token);
    read_with_rim(sheet, "0, 1 or 2", digit, |cell, side, digit| {
        let towards = [None, Some(side.opposite()), Some(side)][digit];
        towards.inspect(|&to| board.put(Spot::Edge(cell, side), kind.sign().pointing(to)));
    })
}

pub(super) fn write_arrow_grids(sheet: &mut SheetWriter, board: &Board) {
    write_with_rim(sheet, board.size, |cell, side| match arrow_at(board, cell, side) {
        None => "0",
        Some(Side::Up | Side::Left) => "1",
        Some(_) => "2",
    });
}

/// Marks have no steps across the rim. Those at its signs are written once any line is drawn.
pub(super) fn write_lines_with_rim(sheet: &mut SheetWriter, board: &Board, marks: &Marks) {
    let (token, is_begun) =
        (SheetWriter::line_token(marks), marks.known().any(|mark| mark.is_present));
    write_with_rim(sheet, board.size, |cell, side| match board.size.step(cell, side) {
        Some(_) => token(cell, side),
        None if is_begun && board.sign(Place::Rim, Spot::Edge(cell, side)).is_some() => "1",
        None => "0",
    });
}

/// Without an `index`, the sign stays at its first free spot.
pub(super) fn put_on_rim(board: &mut Board, kind: &'static ClueKind, index: Option<usize>) {
    board.add_required_signs();
    if let Some(spot) = index.map(|index| Place::Rim.spot(board.size, index)) {
        board.put_or_move(spot, kind.sign_at(spot));
    }
}

pub(super) fn rim_index(board: &Board, kind: &'static ClueKind) -> usize {
    board.all(kind).find_map(|clue| Place::Rim.index(board.size, clue.spot)).unwrap_or(0)
}

/// A pzprv3 file numbers the spots of the rim after all the inner edges.
pub(super) fn first_rim_number(size: Size) -> usize {
    2 * size.area() - size.rows - size.cols
}
