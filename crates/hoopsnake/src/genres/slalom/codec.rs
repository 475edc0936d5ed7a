use std::sync::Arc;

use super::{Flaw, Slalom, Tile, gates};
use crate::formats::{Link, ParseError, Sheet, SheetWriter, Unwritable, body};
use crate::genres::{Number, Read, Write};
use crate::grid::{Cell, Grid, Marks, Side};

/// By their digits in links, from 1.
const TILES: [Tile; 3] = [Tile::Block(None), Tile::Gate(Side::Down), Tile::Gate(Side::Right)];

/// The oldest links and files number the gates themselves. This moves a number to a post.
fn post_number(tiles: &mut Grid<Tile>, gate: &gates::Gate, number: Number) -> Result<(), Flaw> {
    let is_crowded = |&(post, _): &(Cell, Side)| {
        Side::ALL
            .iter()
            .filter(|&&side| {
                tiles.size.step(post, side).is_some_and(|next| matches!(tiles[next], Tile::Gate(_)))
            })
            .count()
    };
    let post = gate
        .posts(tiles)
        .filter(|&(post, _)| tiles[post] == Tile::Block(None))
        .min_by_key(is_crowded);
    let (post, side) =
        post.ok_or((gate.cells[0], "this gate has no free post to bear its number"))?;
    tiles[post] = Tile::block(Some(side), number);
    Ok(())
}

/// Takes away the numbers that belong to no one gate, which puzz.link shows but does not check.
/// Returns the warning, if there were any.
fn drop_loose_numbers(tiles: &mut Grid<Tile>) -> Option<String> {
    let loose = gates::number(&mut gates::find(tiles), tiles);
    loose.iter().for_each(|&cell| tiles[cell] = Tile::Block(None));
    let (first, others) = loose.split_first()?;
    Some(match others.len() {
        0 => format!("the number at {first} cannot be tied to one gate, and is left out"),
        more => format!(
            "the number at {first} and {more} more cannot be tied to one gate, and are left out"
        ),
    })
}

fn describe((cell, flaw): Flaw) -> String {
    format!("at {cell}: {flaw}")
}

pub(super) fn read_link(link: &mut Link) -> Read {
    let (size, whole) = (link.size, link.body.rest);
    let tiles = link.body.sparse(size.area(), '4', |_, symbol| {
        let tile = symbol.digit(4)?.checked_sub(1).ok_or_else(|| symbol.unexpected())?;
        Ok((TILES[tile as usize], 0))
    })?;
    let mut tiles = Grid::from_vec(size, tiles).map(|tile| tile.unwrap_or(Tile::Empty));
    if !link.flags.contains(['d', 'p']) {
        let gates = gates::find(&tiles);
        for (number, gate) in link.body.numbers(gates.len())?.into_iter().zip(&gates) {
            number
                .map_or(Ok(()), |number| post_number(&mut tiles, gate, number))
                .map_err(|flaw| whole.error(describe(flaw)))?;
        }
    } else {
        let blocks: Vec<_> =
            size.cells().filter(|&cell| tiles[cell] == Tile::Block(None)).collect();
        let has_arrows = link.flags.contains('d');
        let numbered = link.body.sparse(blocks.len(), 'g', |body, symbol| {
            let (arrow, number) =
                if has_arrows { body.arrow(symbol)? } else { (None, body.number(symbol)?) };
            Ok((Tile::block(arrow, number), 0))
        })?;
        blocks
            .into_iter()
            .zip(numbered)
            .for_each(|(cell, tile)| tiles[cell] = tile.unwrap_or(Tile::Block(None)));
    }
    link.warnings.extend(drop_loose_numbers(&mut tiles));
    let start = match link.take_digits_of_tail() {
        None => 0,
        Some(digits) => {
            digits.text.parse().ok().filter(|&index| index < size.area()).ok_or_else(|| {
                let (last, found) = (size.area() - 1, digits.quoted());
                digits.error(format!("expected the start's cell, from 0 to {last}, not {found}"))
            })?
        }
    };
    let slalom = Slalom::new(tiles, Cell::new(start / size.cols, start % size.cols));
    Ok(Arc::new(slalom.map_err(|flaw| whole.error(describe(flaw)))?))
}

/// A token's tile, with the number that the oldest files put on a gate. The start has none.
type Token = Option<(Tile, Option<Number>)>;

fn read_grid(
    sheet: &mut Sheet,
    expected: &str,
    drops_loose_numbers: bool,
    gate: impl Fn(&str) -> Option<(Side, &str)>,
) -> Result<Slalom, ParseError> {
    let tokens: Grid<Token> = sheet.cells(expected, |token| match (token, gate(token)) {
        ("o" | "@" | "○", _) => Some(None),
        ("." | "□", _) => Some(Some((Tile::Empty, None))),
        ("#" | "x" | "■", _) => Some(Some((Tile::Block(None), None))),
        (_, Some((along, ""))) => Some(Some((Tile::Gate(along), None))),
        (_, Some((along, number))) => Some(Some((Tile::Gate(along), Sheet::number(number)?))),
        _ => Sheet::arrow(token).map(|(arrow, number)| Some((Tile::block(arrow, number), None))),
    })?;
    let error = |flaw: Flaw| sheet.error_at(flaw.0, describe(flaw));
    let mut starts = tokens.iter().filter(|(_, token)| token.is_none()).map(|(cell, _)| cell);
    let start = starts
        .next()
        .ok_or_else(|| sheet.error_at(Cell::new(0, 0), "the grid has no start, `o`"))?;
    starts.next().map_or(Ok(()), |second| Err(error((second, "this is a second start"))))?;

    let mut tiles = tokens.map(|token| token.map_or(Tile::Empty, |(tile, _)| tile));
    for gate in gates::find(&tiles) {
        if let Some(number) = gate.cells.iter().find_map(|&cell| tokens[cell]?.1) {
            post_number(&mut tiles, &gate, number).map_err(error)?;
        }
    }
    let warning = drops_loose_numbers.then(|| drop_loose_numbers(&mut tiles)).flatten();
    let slalom = Slalom::new(tiles, start).map_err(error)?;
    sheet.warnings.extend(warning);
    Ok(slalom)
}

pub(super) fn read_pzprv3(sheet: &mut Sheet, _version: u32, marks: &mut Marks) -> Read {
    let slalom = read_grid(sheet, "`o`, `#`, a gate, a number or `.`", true, |token| {
        let level = token.strip_prefix('w').or((token == "-").then_some(""));
        token
            .strip_prefix('i')
            .map(|rest| (Side::Down, rest))
            .or(level.map(|rest| (Side::Right, rest)))
    })?;
    sheet.lines(marks)?;
    Ok(Arc::new(slalom))
}

pub(super) fn read_text(sheet: &mut Sheet) -> Read {
    let expected =
        "`o` for the start, `#` for a block, `|` or `=` for a gate, a number such as `3e`, or `.`";
    let slalom = read_grid(sheet, expected, false, |token| match token {
        "|" => Some((Side::Down, "")),
        "=" => Some((Side::Right, "")),
        _ => None,
    });
    // A dash is a blank in every genre, but beside other blanks it is surely meant as a gate.
    let find = |mark| sheet.as_typed().iter().find(|&(_, token)| token == mark);
    if let (Some((dash, _)), Some(_)) = (find("-"), find(".")) {
        return Err(sheet.error_at(dash, "`-` could be a blank or a gate; write `.` or `=`"));
    }
    Ok(Arc::new(slalom?))
}

impl Slalom {
    fn write_grid(&self, sheet: &mut SheetWriter, [upright, level]: [&str; 2]) {
        let arrow = sheet.arrow();
        sheet.grid(self.tiles.size, |cell| match self.tiles[cell] {
            _ if cell == self.start => "o".into(),
            Tile::Empty => ".".into(),
            Tile::Block(None) => "#".into(),
            Tile::Block(Some((side, number))) => arrow(side, Number::Known(number)),
            Tile::Gate(along) => if along == Side::Down { upright } else { level }.into(),
        });
    }
}

impl Write for Slalom {
    fn link_body(&self) -> Result<String, Unwritable> {
        let tiles = self.tiles.values().iter();
        let kinds = tiles.clone().map(|tile| match tile {
            Tile::Empty => None,
            Tile::Block(_) => Some("1".into()),
            Tile::Gate(along) => Some(if *along == Side::Down { "2" } else { "3" }.into()),
        });
        let numbers = tiles.filter_map(|tile| match tile {
            Tile::Block(sign) => {
                Some(sign.map(|(side, number)| body::arrow(side, Number::Known(number))))
            }
            _ => None,
        });
        let start = self.start.row * self.tiles.size.cols + self.start.col;
        Ok(format!("{}{}/{start}", body::sparse(kinds, '4'), body::sparse(numbers, 'g')))
    }

    fn write_pzprv3(&self, marks: &Marks, sheet: &mut SheetWriter) -> Result<(), Unwritable> {
        self.write_grid(sheet, ["i", "-"]);
        sheet.lines(marks, self.tiles.size);
        Ok(())
    }

    fn write_text(&self, sheet: &mut SheetWriter) -> Result<(), Unwritable> {
        self.write_grid(sheet, ["|", "="]);
        Ok(())
    }
}
