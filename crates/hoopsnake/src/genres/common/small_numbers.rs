//! Boards with numbers from 0 to 4, which count what is on a cell's four sides.

use crate::formats::{Link, ParseError, Sheet, SheetWriter, body};
use crate::genres::{Board, Clue, Fault, Glyph, Number, Variants};
use crate::grid::Grid;

pub(crate) type SmallNumbers = Grid<Option<Number>>;

pub(crate) const NUMBER: &str = "number";

/// In a link, a digit is a number plus this much for each of up to two blanks after it.
const PER_BLANK: u32 = 5;

pub(crate) fn read_link(link: &mut Link) -> Result<SmallNumbers, ParseError> {
    let numbers = link.body.sparse(link.size.area(), 'g', |_, symbol| {
        if symbol.char == '.' {
            return Ok((Number::Hidden, 0));
        }
        let digit = symbol.digit(3 * PER_BLANK)?;
        Ok((Number::Known(digit % PER_BLANK), (digit / PER_BLANK) as usize))
    })?;
    Ok(Grid::from_vec(link.size, numbers))
}

pub(crate) fn link_body(numbers: &SmallNumbers) -> String {
    let mut numbers = numbers.values().iter().copied().peekable();
    let items = std::iter::from_fn(|| {
        Some(numbers.next()?.map(|number| match number {
            Number::Hidden => ".".into(),
            Number::Known(number) => {
                let blanks = (0..2).map_while(|_| numbers.next_if(Option::is_none)).count();
                format!("{:x}", number + PER_BLANK * blanks as u32)
            }
        }))
    });
    body::sparse(items, 'g')
}

pub(crate) fn read(sheet: &mut Sheet) -> Result<SmallNumbers, ParseError> {
    sheet.cells("a number from 0 to 4, `?` or `.`", |token| match Sheet::number(token)? {
        Some(Number::Known(5..)) => None,
        number => Some(number),
    })
}

pub(crate) fn write(numbers: &SmallNumbers, sheet: &mut SheetWriter) {
    let token = sheet.number();
    sheet.grid(numbers.size, |cell| token(numbers[cell]));
}

pub(crate) fn on(board: &Board) -> Result<SmallNumbers, Fault> {
    let numbers = board.glyphs.map(|glyph| glyph.and_then(Glyph::number));
    let too_large = numbers.iter().find(|(_, number)| number.and_then(Number::known) > Some(4));
    too_large.map_or(Ok(numbers), |(cell, _)| Err(Fault::new(cell, "a cell has only four sides")))
}

pub(crate) fn board(numbers: &SmallNumbers, variants: Variants) -> Board {
    Board { variants, ..Board::new(numbers.map(|number| number.map(Glyph::Number))) }
}

pub(crate) fn clues(numbers: &SmallNumbers) -> Vec<Clue> {
    let clue =
        |(cell, number): (_, Option<Number>)| Some(Clue::numbered(NUMBER, cell, number?.known()?));
    numbers.iter().filter_map(clue).collect()
}

/// `numbers`, with those of `clues` that can stand among them.
pub(crate) fn with(mut numbers: SmallNumbers, clues: &[Clue]) -> SmallNumbers {
    for (cell, clue) in Clue::in_cells(NUMBER, clues) {
        numbers[cell] = clue.number.filter(|&number| number <= 4).map(Number::Known);
    }
    numbers
}
