//! The codes that the bodies of links are made of.

use crate::base::grid::Side;
use crate::base::text::{ParseError, Piece};
use crate::board::Number;

/// The sides that the digits from 1 stand for, in links and in pzprv3.
pub(crate) const DIRECTIONS: [Side; 4] = [Side::Up, Side::Down, Side::Left, Side::Right];

/// For each prefix of a number: how many hex digits follow, and what is added to them.
const PREFIXES: [(char, usize, u32); 7] = [
    ('-', 2, 0),
    ('+', 3, 0),
    ('=', 3, 4096),
    ('@', 3, 8192),
    ('*', 4, 12240),
    ('$', 5, 77776),
    ('%', 3, 8192),
];

/// The part of a body that is still to be read. Past its end, everything is blank.
pub(crate) struct Body<'a> {
    pub rest: Piece<'a>,
    /// Whether the whole link has been percent-encoded.
    pub(crate) is_escaped: bool,
    pub has_ended_early: bool,
}

/// One character of a body.
#[derive(Clone, Copy)]
pub(crate) struct Symbol<'a> {
    pub char: char,
    pub piece: Piece<'a>,
}

impl Symbol<'_> {
    pub(crate) fn digit(self, radix: u32) -> Result<u32, ParseError> {
        self.char.to_digit(radix).ok_or_else(|| self.unexpected())
    }

    pub(crate) fn unexpected(self) -> ParseError {
        self.piece.error(format!("{} has no meaning here in this genre", self.piece.quoted()))
    }
}

impl<'a> Body<'a> {
    pub(crate) fn new(text: Piece<'a>, is_escaped: bool) -> Self {
        Self { rest: text, is_escaped, has_ended_early: false }
    }

    pub(crate) fn next(&mut self) -> Option<Symbol<'a>> {
        let text = self.rest.text;
        self.has_ended_early |= text.is_empty();
        let first = text.chars().next()?;
        let escape = text.get(1..3).filter(|_| self.is_escaped && first == '%');
        let (char, len) = match escape.and_then(|hex| u8::from_str_radix(hex, 16).ok()) {
            Some(byte) => (char::from(byte), 3),
            None => (first, first.len_utf8()),
        };
        let piece = self.rest.part(0..len);
        self.rest = self.rest.part(len..text.len());
        Some(Symbol { char, piece })
    }

    /// Whether it goes on with a digit of this base.
    pub(crate) fn has_digit(&self, radix: u32) -> bool {
        self.rest.text.starts_with(|char: char| char.is_digit(radix))
    }

    /// `count` values below `base`, as many to a digit as fit in one of base 32.
    pub(crate) fn packed(&mut self, count: usize, base: u32) -> Result<Vec<u32>, ParseError> {
        let places = 32u32.ilog(base);
        let mut values = Vec::with_capacity(count + places as usize);
        while values.len() < count
            && let Some(symbol) = self.next()
        {
            let digit = symbol.digit(base.pow(places))?;
            values.extend((0..places).rev().map(|place| digit / base.pow(place) % base));
        }
        values.resize(count, 0);
        Ok(values)
    }

    /// `count` items, of which the digits from `one_blank` to `z` skip one or more. `item` reads
    /// any other symbol as an item, and says how many blanks it brings along.
    pub(crate) fn sparse<T: Copy>(
        &mut self,
        count: usize,
        one_blank: char,
        mut item: impl FnMut(&mut Self, Symbol<'a>) -> Result<(T, usize), ParseError>,
    ) -> Result<Vec<Option<T>>, ParseError> {
        let mut items = vec![None; count];
        let mut index = 0;
        while index < count
            && let Some(symbol) = self.next()
        {
            let skip = symbol
                .char
                .to_digit(36)
                .filter(|_| !symbol.char.is_ascii_uppercase())
                .and_then(|digit| digit.checked_sub(one_blank.to_digit(36)?));
            index += 1 + if let Some(more_blanks) = skip {
                more_blanks as usize
            } else {
                let (value, blanks) = item(self, symbol)?;
                items[index] = Some(value);
                blanks
            };
        }
        Ok(items)
    }

    /// `count` numbers in the usual code.
    pub(crate) fn numbers(&mut self, count: usize) -> Result<Vec<Option<Number>>, ParseError> {
        self.sparse(count, 'g', |body, symbol| Ok((body.number(symbol)?, 0)))
    }

    /// The number that begins with `symbol`.
    pub(crate) fn number(&mut self, symbol: Symbol) -> Result<Number, ParseError> {
        Ok(match PREFIXES.iter().find(|(prefix, ..)| *prefix == symbol.char) {
            Some(&(_, digits, offset)) => Number::Known(offset + self.hex(digits)?),
            None if symbol.char == '.' => Number::Hidden,
            None => Number::Known(symbol.digit(16)?),
        })
    }

    /// The arrow and number that begin with `symbol`.
    pub(crate) fn arrow(&mut self, symbol: Symbol) -> Result<(Option<Side>, Number), ParseError> {
        let (direction, number) = if symbol.char == '-' {
            (self.needed()?.digit(5)?, Number::Known(self.hex(3)?))
        } else {
            match symbol.digit(10)? {
                direction @ 5.. => (direction - 5, Number::Known(self.hex(2)?)),
                // Chat programs drop a final full stop.
                direction => match self.next().filter(|next| next.char != '.') {
                    Some(next) => (direction, Number::Known(next.digit(16)?)),
                    None => (direction, Number::Hidden),
                },
            }
        };
        Ok((direction.checked_sub(1).map(|index| DIRECTIONS[index as usize]), number))
    }

    pub(crate) fn hex(&mut self, digits: usize) -> Result<u32, ParseError> {
        (0..digits).try_fold(0, |number, _| Ok(16 * number + self.needed()?.digit(16)?))
    }

    pub(crate) fn needed(&mut self) -> Result<Symbol<'a>, ParseError> {
        self.next().ok_or_else(|| self.rest.error("the link ends in the middle of a number"))
    }
}

/// The inverse of [`Body::packed`].
pub(crate) fn packed(values: impl Iterator<Item = u32>, base: u32) -> String {
    let places = 32u32.ilog(base) as usize;
    let digit =
        |chunk: &[u32]| (0..places).fold(0, |digit, at| base * digit + chunk.get(at).unwrap_or(&0));
    Vec::from_iter(values)
        .chunks(places)
        .filter_map(|chunk| char::from_digit(digit(chunk), 32))
        .collect()
}

/// The inverse of [`Body::sparse`].
pub(crate) fn sparse(items: impl Iterator<Item = Option<String>>, one_blank: char) -> String {
    let mut body = String::new();
    let mut run: Option<char> = None;
    for item in items {
        let longer = run.and_then(|run| char::from_digit(run.to_digit(36)? + 1, 36));
        if item.is_some() || longer.is_none() {
            body.extend(run);
        }
        run = item.is_none().then(|| longer.unwrap_or(one_blank));
        body.extend(item);
    }
    body.extend(run);
    body
}

/// The inverse of [`Body::number`].
pub(crate) fn number(number: Number) -> String {
    match number {
        Number::Hidden => ".".into(),
        Number::Known(number @ 0..16) => format!("{number:x}"),
        Number::Known(number) => {
            let fits =
                |&(_, digits, offset): &(char, usize, u32)| number - offset < 1 << (4 * digits);
            let (prefix, digits, offset) =
                PREFIXES.into_iter().find(fits).expect("every kind of clue bounds its numbers");
            format!("{prefix}{:0digits$x}", number - offset)
        }
    }
}

/// The inverse of [`Body::arrow`].
pub(crate) fn arrow(side: Option<Side>, number: Number) -> String {
    let direction = direction(side);
    match number {
        Number::Hidden => format!("{direction}."),
        Number::Known(number @ 0..0x10) => format!("{direction}{number:x}"),
        Number::Known(number @ 0x10..0x100) => format!("{}{number:x}", direction + 5),
        Number::Known(number) => format!("-{direction}{number:x}"),
    }
}

pub(crate) fn direction(side: Option<Side>) -> usize {
    DIRECTIONS.iter().position(|&direction| Some(direction) == side).map_or(0, |index| index + 1)
}
