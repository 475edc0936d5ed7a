//! Ring-ring: rectangles that may cross cover every cell but the blocks.

use super::common::FILLS_THE_BOARD;
use super::common::blocks::{self, BLOCK};
use super::common::rectangles::{self, RECTANGLES};
use super::prelude::*;

pub(super) static GENRE: Declaration = Declaration {
    names: &["ringring"],
    title: "Ring-ring",
    rules: "Draw rectangles through the centres of cells, so that every cell but the blocked ones has \
        a line. They may cross each other, but no two have an edge or a corner in common.",
    example: "6/6/901060",
    line: Line::Loops,
    crosses_anywhere: true,
    kinds: &[&BLOCK],
    board_rules: &[&FILLS_THE_BOARD, &RECTANGLES, &EVEN],
    link: &[GAPS],
    pzprv3: &[Section::Cells(&[(&BLOCK, "1")], "0"), Section::Lines],
    blanks: "□ ○",
    design: Design {
        style: Style::Rectangles(|around| match around.own {
            own if own.is_idle() => -5,
            own => 2 * i32::from(own.is_crossing()) - 2 * i32::from(own.is_turn()),
        }),
        add_clues: |board, sketch| Some(blocks::block_idle_cells(board, sketch)),
        most_clues: Some(14),
        leaves_no_choice: true,
        stand_in: Some(&BLOCK),
        ..Design::PLAIN
    },
    lemmas: rectangles::match_widths,
    ..Declaration::LOOP
};

/// Each rectangle has an even number of cells, and any two share an even number. A search would take
/// very long to find that out.
static EVEN: BoardRule = BoardRule {
    model: |model, board| {
        let cells = board.size.cells().filter(|&cell| !board.is_blocked(cell)).count();
        model.as_a_shortcut();
        model.require(Lit::TRUE.is(cells % 2 == 0));
    },
    check: |_, _| {},
};

/// Each digit says how many empty cells come before the next block, and a full stop skips 36.
const GAPS: LinkPart = LinkPart::Own {
    read: |link, board| {
        let mut index = 0;
        while index < board.size.area() && !link.body.rest.text.is_empty() {
            let symbol = link.body.needed()?;
            index += if symbol.char == '.' { LONG_GAP - 1 } else { symbol.digit(36)? as usize };
            if symbol.char != '.' && index < board.size.area() {
                board.put(board.nth_spot(Place::Cell, index), BLOCK.sign());
            }
            index += 1;
        }
        Ok(())
    },
    write: |board| {
        let (mut text, mut gap) = (String::new(), 0);
        for cell in board.size.cells() {
            gap += usize::from(!board.is_blocked(cell));
            if board.is_blocked(cell) || gap == LONG_GAP {
                text.push(char::from_digit(std::mem::take(&mut gap) as u32, 36).unwrap_or('.'));
            }
        }
        Ok(text)
    },
};
const LONG_GAP: usize = 36;
