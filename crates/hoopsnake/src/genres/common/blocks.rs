//! Blocks on a board whose loop passes through all the other cells.
//!
//! One more block would leave the two colours of a chessboard unequal, and no loop at all. So
//! blocks are suggested in pairs.

use crate::base::fault::Fault;
use crate::genres::prelude::*;

pub(crate) static BLOCK: ClueKind = ClueKind {
    name: "block",
    look: Look::filled(Fill::Black),
    typed: "x * # ■ ● █",
    passage: Passage::Blocked,
    ..ClueKind::IN_CELL
};

/// The formats of a genre that has blocks and rooms.
pub(crate) const LINK_WITH_ROOMS: &[LinkPart] = &[LinkPart::Borders, LinkPart::BitsIfAny(&BLOCK)];
pub(crate) const PZPRV3_WITH_ROOMS: &[Section] =
    &[Section::Borders, Section::Cells(&[(&BLOCK, "*")], "."), Section::Lines, Section::Notes(0)];
pub(crate) const TEXT_WITH_ROOMS: &[Section] = &[Section::RoomNamesAndBlocks(&BLOCK)];

const PAIR: &str = "pair of blocks";

/// [`Board::with_only`], where a clue may be a pair.
pub(crate) fn with_only(board: &Board, clues: &[Clue]) -> Board {
    let blocks = clues.iter().filter(|clue| clue.kind == PAIR).flat_map(|pair| {
        let (cell, side) = pair.ray();
        [Some(cell), board.size.step(cell, side)].into_iter().flatten()
    });
    let blocks = blocks.map(|cell| BLOCK.sign().clue(cell.into()));
    board.with_only_signs(&Vec::from_iter(clues.iter().copied().chain(blocks)))
}

pub(crate) fn pairs_at(board: &Board, cell: Cell) -> Vec<Clue> {
    let is_free =
        |&side: &Side| board.size.step(cell, side).is_some_and(|next| !board.is_blocked(next));
    Side::FORWARD.into_iter().filter(is_free).map(|side| Clue::pair(PAIR, cell, side)).collect()
}

/// Where the loop turns back on itself, it can as well turn a cell sooner. `may_go` is asked about
/// the two cells at such a tip, and the side on which the loop comes to them.
pub(crate) fn pairs_at_tips(
    answer: &Answer,
    may_go: impl Fn([Cell; 2], Side) -> bool,
) -> Vec<Clue> {
    let is_tip = |&(a, side, b): &(Cell, Side, Cell)| {
        let comes_from =
            |back| answer.has_line(a, back) && answer.has_line(b, back) && may_go([a, b], back);
        answer.has_line(a, side)
            && [side.turned(), side.turned().opposite()].into_iter().any(comes_from)
    };
    answer
        .size()
        .edges()
        .filter(is_tip)
        .map(|(cell, side, _)| Clue::pair(PAIR, cell, side))
        .collect()
}

/// `board` with a block on each cell that the line leaves out.
pub(crate) fn block_idle_cells(mut board: Board, sketch: &Sketch) -> Board {
    sketch.idle_nodes().for_each(|cell| board.put(cell, BLOCK.sign()));
    board
}

/// A patch of blocks has a border around it and none within, and is no room.
pub(crate) fn outline(board: &mut Board) -> Result<(), Fault> {
    for block in Vec::from_iter(board.all(&BLOCK).map(Clue::cell)) {
        for side in Side::ALL {
            let is_outline = block.neighbour(side).is_some_and(|next| !board.is_blocked(next));
            board.set(Place::Border, Spot::Edge(block, side), is_outline.then(|| BORDER.sign()));
        }
    }
    Ok(())
}
