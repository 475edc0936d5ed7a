//! The parts that the bodies of puzz.link's links are made of.

use super::body::{self, Body, Symbol};
use super::{BYTES_PER_CELL, Code, Unwritable, code, edges};
use crate::base::grid::{Cell, Side, Spot};
use crate::base::text::{ParseError, Piece};
use crate::board::{BORDER, Board, ClueKind, Number, Place, Sign};

/// What is still to be read of a link, after its size.
pub(crate) struct Link<'a> {
    pub flags: &'a str,
    pub body: Body<'a>,
    /// The parts between slashes that follow the body, the last first.
    pub tail: Vec<Piece<'a>>,
    pub warnings: Vec<String>,
}

impl<'a> Link<'a> {
    /// The number below `limit` that follows the next slash. Without one, the link has ended early.
    pub(crate) fn tail_number(
        &mut self,
        what: &str,
        limit: usize,
    ) -> Result<Option<usize>, ParseError> {
        let part = self.tail.pop().unwrap_or(self.body.rest.end());
        let (digits, rest) = part.split_while(|char| char.is_ascii_digit());
        self.tail.extend(Some(rest).filter(|rest| !rest.text.is_empty()));
        if digits.text.is_empty() {
            self.body.has_ended_early = true;
            return Ok(None);
        }
        let (last, found) = (limit - 1, digits.quoted());
        let error = || digits.error(format!("expected {what}, from 0 to {last}, not {found}"));
        digits.text.parse().ok().filter(|&number| number < limit).map(Some).ok_or_else(error)
    }
}

/// One part of a link's body. It covers all the spots of its kinds' place.
pub(crate) enum LinkPart {
    /// A digit for each spot, packed several to a character: 0 if it is empty, and otherwise the
    /// position of its kind here, from 1.
    Packed(&'static [&'static ClueKind]),
    /// A bit for each cell, which is set where one of these kinds is. It is read as the first of them.
    Bits(&'static [&'static ClueKind]),
    /// The same for one kind, but it is left out if there is no such sign.
    BitsIfAny(&'static ClueKind),
    /// Each sign by its code. The digits from this one up to `z` skip one or more empty spots.
    Sparse(char, Code),
    /// The same for signs in cells that no code can spell. A blank may be read too.
    Spelled {
        one_blank: char,
        read: for<'a> fn(&mut Body<'a>, Symbol<'a>) -> Result<Option<Sign>, ParseError>,
        /// There is no text for a sign whose numbers are too large.
        write: fn(Sign) -> Option<String>,
    },
    /// Numbers from 0 to 4, whose digit may also skip up to two empty cells.
    SmallNumbers(&'static ClueKind),
    Borders,
    /// Like borders, for signs of this kind on edges.
    Walls(&'static ClueKind),
    /// The column and the row of the only sign of this kind, counted from 1.
    Position(&'static ClueKind),
    /// Dots of the first kind in cells, and of the second on edges.
    Dots([&'static ClueKind; 2]),
    EdgeArrows(&'static ClueKind),
    /// A slash, and the number of the spot on the rim where the only sign of this kind is.
    OnRim(&'static ClueKind),
    Own {
        read: fn(&mut Link, &mut Board) -> Result<(), ParseError>,
        write: fn(&Board) -> Result<String, Unwritable>,
    },
}

/// In [`LinkPart::SmallNumbers`], a digit is a number plus this much for each empty cell after it.
const PER_BLANK: u32 = 5;
/// The largest number in a margin that puzz.link reads from a link.
const MOST_IN_MARGIN: usize = 0xff;

impl LinkPart {
    pub(crate) fn read(&self, link: &mut Link, board: &mut Board) -> Result<(), ParseError> {
        let body = &mut link.body;
        if matches!(self, Self::Sparse(..) | Self::Spelled { .. } | Self::SmallNumbers(_)) {
            let Board { genre, size, .. } = *board;
            body.rest.reserve(Board::bytes(genre, size) + size.area() * BYTES_PER_CELL)?;
        }
        let (place, signs) = match *self {
            Self::BitsIfAny(_) if !body.has_digit(32) => return Ok(()),
            Self::BitsIfAny(kind) => return read_packed(body, board, &[kind]),
            Self::Bits(kinds) => return read_packed(body, board, &kinds[..1]),
            Self::Packed(kinds) => return read_packed(body, board, kinds),
            Self::Spelled { one_blank, read, .. } => {
                let signs = body.sparse(board.size.area(), one_blank, |body, first| {
                    Ok((read(body, first)?, 0))
                })?;
                (Place::Cell, signs.into_iter().map(Option::flatten).collect())
            }
            Self::Position(kind) => {
                board.add_required_signs();
                let mut index = |len: usize| {
                    let Some(symbol) = body.next() else { return Ok(None) };
                    let number = body.number(symbol)?.known().filter(|it| (1..=len).contains(it));
                    let error =
                        || symbol.piece.error(format!("the {} is not on the board", kind.name));
                    number.map(|number| Some(number - 1)).ok_or_else(error)
                };
                if let (Some(col), Some(row)) = (index(board.size.cols)?, index(board.size.rows)?) {
                    board.put_or_move(Cell::new(row, col).into(), kind.sign());
                }
                return Ok(());
            }
            Self::Sparse(one_blank, code) => {
                let place = code[0].0.place;
                let signs = body.sparse(board.spot_count(place), one_blank, |body, first| {
                    Ok((code::read_in_link(code, body, first)?, 0))
                })?;
                (place, signs)
            }
            Self::SmallNumbers(kind) => {
                let signs = body.sparse(board.size.area(), 'g', |_, symbol| {
                    if symbol.char == '.' {
                        return Ok((kind.sign(), 0));
                    }
                    let digit = symbol.digit(3 * PER_BLANK)?;
                    Ok((
                        kind.sign().numbered((digit % PER_BLANK) as usize),
                        (digit / PER_BLANK) as usize,
                    ))
                })?;
                (kind.place, signs)
            }
            Self::Borders => return Self::Walls(&BORDER).read(link, board),
            Self::Walls(kind) => {
                for side in Side::FORWARD {
                    let cells = board.size.before(side);
                    let drawn =
                        cells.cells().zip(body.packed(cells.area(), 2)?).filter(|it| it.1 == 1);
                    drawn.for_each(|(cell, _)| board.put(Spot::Edge(cell, side), kind.sign()));
                }
                return Ok(());
            }
            Self::Dots(kinds) => return edges::read_dots(link, board, kinds),
            Self::EdgeArrows(kind) => return edges::read_arrows(body, board, kind),
            Self::OnRim(kind) => {
                let what = format!("the place of the {}", kind.name);
                let index = link.tail_number(&what, board.spot_count(Place::Rim))?;
                edges::put_on_rim(board, kind, index);
                return Ok(());
            }
            Self::Own { read, .. } => return read(link, board),
        };
        let signs = signs.into_iter().enumerate().filter_map(|(index, sign)| Some((index, sign?)));
        for (index, sign) in signs {
            let spot = board.nth_spot(place, index);
            board.put(
                spot,
                if place == Place::Rim {
                    sign.pointing(sign.kind.sign_at(spot).side)
                } else {
                    sign
                },
            );
        }
        Ok(())
    }

    pub(crate) fn write(&self, board: &Board) -> Result<String, Unwritable> {
        let all = |place| board.spots(place).map(move |spot| board.sign(place, spot));
        Ok(match *self {
            Self::BitsIfAny(kind) if board.all(kind).next().is_none() => String::new(),
            Self::BitsIfAny(kind) => write_bits(board, &[kind]),
            Self::Bits(kinds) => write_bits(board, kinds),
            Self::Packed(kinds) => {
                let digit = |sign: Sign| {
                    let position = kinds.iter().position(|&kind| kind == sign.kind);
                    position.map(|at| at as u32 + 1).ok_or_else(|| Unwritable::kind(sign.kind))
                };
                let digits = all(kinds[0].place).map(|sign| sign.map_or(Ok(0), digit));
                body::packed(
                    digits.collect::<Result<Vec<_>, _>>()?.into_iter(),
                    kinds.len() as u32 + 1,
                )
            }
            Self::Sparse(one_blank, code) => {
                let mut outside = board.layer(Place::Margin).chain(board.layer(Place::Rim));
                if outside.any(|(_, sign)| sign.count() > Some(MOST_IN_MARGIN)) {
                    return Err(Unwritable::new("a count above 255"));
                }
                let item = |sign: Option<Sign>| {
                    sign.map(|sign| code::write_in_link(code, sign)).transpose()
                };
                let items = all(code[0].0.place).map(item).collect::<Result<Vec<_>, _>>()?;
                body::sparse(
                    items.into_iter().map(|item| item.filter(|text| !text.is_empty())),
                    one_blank,
                )
            }
            Self::Spelled { one_blank, write, .. } => {
                let item = |sign| write(sign).ok_or(Unwritable::new("so large a number"));
                let items = all(Place::Cell).map(|sign| sign.map(item).transpose());
                body::sparse(items.collect::<Result<Vec<_>, _>>()?.into_iter(), one_blank)
            }
            Self::Position(kind) => {
                let indices = board.all(kind).flat_map(|clue| [clue.cell().col, clue.cell().row]);
                indices.map(|index| body::number(Number::Known(index as u32 + 1))).collect()
            }
            Self::SmallNumbers(kind) => {
                let mut numbers = all(kind.place).map(|sign| sign?.number).peekable();
                let items = std::iter::from_fn(|| {
                    Some(numbers.next()?.map(|number| match number {
                        Number::Hidden => ".".into(),
                        Number::Known(number) => {
                            let blanks =
                                (0..2).map_while(|_| numbers.next_if(Option::is_none)).count();
                            format!("{:x}", number + PER_BLANK * blanks as u32)
                        }
                    }))
                });
                body::sparse(items, 'g')
            }
            Self::Borders => Self::Walls(&BORDER).write(board)?,
            Self::Walls(kind) => {
                let bits = |side| {
                    board
                        .size
                        .before(side)
                        .cells()
                        .map(move |cell| board.is(Spot::Edge(cell, side), kind).into())
                };
                Side::FORWARD.map(|side| body::packed(bits(side), 2)).concat()
            }
            Self::Dots(_) => edges::write_dots(board),
            Self::EdgeArrows(_) => edges::write_arrows(board),
            Self::OnRim(kind) => format!("/{}", edges::rim_index(board, kind)),
            Self::Own { write, .. } => write(board)?,
        })
    }
}

fn read_packed(
    body: &mut Body,
    board: &mut Board,
    kinds: &[&'static ClueKind],
) -> Result<(), ParseError> {
    let place = kinds[0].place;
    let digits = body.packed(board.spot_count(place), kinds.len() as u32 + 1)?;
    for (index, digit) in digits.into_iter().enumerate().filter(|it| it.1 > 0) {
        board.put(board.nth_spot(place, index), kinds[digit as usize - 1].sign());
    }
    Ok(())
}

fn write_bits(board: &Board, kinds: &[&'static ClueKind]) -> String {
    let is_set = |cell| board.at(cell).is_some_and(|sign| kinds.contains(&sign.kind));
    body::packed(board.size.cells().map(|cell| is_set(cell).into()), 2)
}
