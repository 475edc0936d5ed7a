//! Spells signs by patterns.

use super::body::{self, Body, DIRECTIONS, Symbol};
use super::{Sheet, Unwritable};
use crate::base::grid::{Side, Spot};
use crate::base::text::ParseError;
use crate::board::{ClueKind, Number, Place, Sign};

/// The pattern of each kind of clue in one format. A kind may be listed again with other patterns,
/// which are only read, unless the first has no place for a sign's number. An empty pattern leaves the sign
/// to another part of the format. Any other is fixed text with at most one of these in it:
///
/// | part | stands for |
/// |---|---|
/// | `{n}` | the number, in the format's usual way |
/// | `{arrow}` | the arrow and the number, in the format's usual way |
/// | `[udlr]` | one of these four characters, for an arrow up, down, left or right |
pub(crate) type Code = &'static [(&'static ClueKind, &'static str)];

/// The part of a pattern that varies.
#[derive(Clone, Copy)]
enum Field {
    None,
    Number,
    Arrow,
    Side(&'static str),
}

/// The text before a pattern's field, that field, and the text after it.
fn parts(pattern: &'static str) -> (&'static str, Field, &'static str) {
    let Some((start, end)) = pattern.find(['{', '[']).zip(pattern.find(['}', ']'])) else {
        return (pattern, Field::None, "");
    };
    let field = match &pattern[start + 1..end] {
        "n" => Field::Number,
        "arrow" => Field::Arrow,
        sides => Field::Side(sides),
    };
    (&pattern[..start], field, &pattern[end + 1..])
}

/// The first kind with this `pattern` that can have the values.
fn sign(
    code: Code,
    pattern: &str,
    spot: Spot,
    values: (Option<Side>, Option<Number>),
) -> Option<Sign> {
    let kinds = code.iter().filter(|(_, own)| *own == pattern);
    // Where a sign on the rim points follows from its spot, which is not known here.
    let side = |kind: &ClueKind| values.0.or((kind.place == Place::Rim).then_some(Side::Right));
    kinds.into_iter().find_map(|(kind, _)| kind.with(spot, values.1, side(kind)))
}

/// Reads the sign of a link that begins with `first`.
pub(super) fn read_in_link(code: Code, body: &mut Body, first: Symbol) -> Result<Sign, ParseError> {
    let begins_so = |&&(_, pattern): &&(_, &'static str)| match parts(pattern) {
        ("", Field::None, _) => false,
        ("", Field::Side(sides), _) => sides.contains(first.char),
        (before, ..) => before.is_empty() || before.starts_with(first.char),
    };
    let &(_, pattern) = code.iter().find(begins_so).ok_or_else(|| first.unexpected())?;
    let (before, field, _) = parts(pattern);
    let next = |body: &mut Body<'_>| body.needed().map(|symbol| symbol.char);
    let char =
        if before.is_empty() || matches!(field, Field::None) { first.char } else { next(body)? };
    let symbol = Symbol { char, ..first };
    let values = match field {
        Field::None => (None, None),
        Field::Number => (None, Some(body.number(symbol)?)),
        Field::Arrow => body.arrow(symbol).map(|(side, number)| (side, Some(number)))?,
        Field::Side(sides) => (sides.find(char).map(|index| DIRECTIONS[index]), None),
    };
    sign(code, pattern, Spot::Row(0), values).ok_or_else(|| first.unexpected())
}

/// Reads a token of a pzprv3 file.
pub(super) fn read_token(code: Code, token: &str) -> Option<Sign> {
    code.iter().find_map(|&(_, pattern)| {
        let (before, field, after) = parts(pattern);
        let text = token.strip_prefix(before)?.strip_suffix(after)?;
        let values = match field {
            Field::None => text.is_empty().then_some((None, None))?,
            Field::Number => (None, Some(Sheet::number(text)??)),
            Field::Arrow => Sheet::arrow(text).map(|(side, number)| (side, Some(number)))?,
            Field::Side(sides) => {
                (Some(DIRECTIONS[sides.find(text).filter(|_| text.len() == 1)?]), None)
            }
        };
        sign(code, pattern, Spot::Row(0), values)
    })
}

pub(super) fn write_in_link(code: Code, sign: Sign) -> Result<String, Unwritable> {
    write(code, sign, body::number, body::arrow)
}

pub(super) fn write_token(code: Code, sign: Sign) -> Result<String, Unwritable> {
    let number = |number: Number| number.known().map_or("-".into(), |known| known.to_string());
    write(code, sign, number, |side, value| format!("{},{}", body::direction(side), number(value)))
}

fn write(
    code: Code,
    sign: Sign,
    number: impl Fn(Number) -> String,
    arrow: impl Fn(Option<Side>, Number) -> String,
) -> Result<String, Unwritable> {
    let own = || code.iter().filter(|(kind, _)| *kind == sign.kind);
    let lacks_the_number = |pattern: &'static str| {
        sign.count().is_some() && !pattern.is_empty() && matches!(parts(pattern).1, Field::None)
    };
    let spelling = own().find(|(_, pattern)| !lacks_the_number(pattern)).or(own().next());
    let (before, field, after) = parts(spelling.ok_or_else(|| Unwritable::kind(sign.kind))?.1);
    let value = sign.number.unwrap_or(Number::Hidden);
    let text = match field {
        Field::None => String::new(),
        Field::Number => number(value),
        Field::Arrow => arrow(sign.side, value),
        Field::Side(sides) => {
            sides.chars().skip(body::direction(sign.side).saturating_sub(1)).take(1).collect()
        }
    };
    Ok(format!("{before}{text}{after}"))
}
