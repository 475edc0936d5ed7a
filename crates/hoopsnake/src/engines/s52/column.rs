//! The ways to fill one column.
//!
//! The snake's cells in a column form runs with gaps between them. It enters a run at one end and
//! leaves at the other, so each end links to the previous column, to the next, or is a tip.
//!
//! ```text
//!   previous  this  next
//!       #      #           a run of three, whose ends link back and onward
//!              #
//!              #     #
//!
//!       #      #     #     a run of one, which does both
//! ```

use std::ops::ControlFlow;

use super::course::Stage;
use crate::base::bits::{below, members};

/// Where a piece of snake leads that ends in the head or the tail.
const TIP: u8 = u8::MAX;
/// Where one leads that goes into columns which are being ignored.
const UNKNOWN: u8 = TIP - 1;

/// All that the columns so far mean to the next one.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    /// The rows in which a strand enters it.
    strands: u32,
    /// The rows that it may occupy without touching the snake.
    free: u32,
    /// For each strand, the row of the one that it is connected to, [`TIP`] or [`UNKNOWN`].
    mates: [u8; 32],
}

impl Edge {
    /// The edge at which `strands` come into `stage`, with nothing known of what lies behind.
    pub(super) fn open(strands: u32, stage: &Stage) -> Self {
        Self { strands, free: stage.water, mates: [UNKNOWN; 32] }
    }

    /// Edges with equal keys have the same completions. Strands cannot cross, so it is enough to
    /// know of each whether its mate is above it, below it, a tip or unknown.
    pub(super) fn key(&self) -> [u32; 3] {
        let pairing = members(self.strands).fold(0, |pairing, row| {
            let code = match self.mates[row as usize] {
                TIP => 3,
                UNKNOWN => 2,
                mate => u32::from(u32::from(mate) > row),
            };
            pairing << 2 | code
        });
        [self.strands, self.free, pairing]
    }
}

/// A column between its edge and its stage.
pub(super) struct Column<'a> {
    stage: &'a Stage,
    is_last: bool,
    next_tips: u32,
    edge: &'a Edge,
    /// The rows that must be the end of a run.
    required: u32,
    /// For each row, the numbers of cells that the rows from there on can hold, as a set.
    capacity: [u64; 34],
}

/// A column that is filled down to some row.
#[derive(Clone, Copy)]
struct Partial {
    cells: u32,
    leaving: u32,
    mates: [u8; 32],
}

impl<'a> Column<'a> {
    pub(super) fn new(stage: &'a Stage, next: Option<&Stage>, edge: &'a Edge) -> Self {
        let required = edge.strands | stage.tips;
        let next_tips = next.map_or(0, |next| next.tips);
        let mut column =
            Self { stage, is_last: next.is_none(), next_tips, edge, required, capacity: [1; 34] };
        for top in (0..u32::BITS - (edge.free | required).leading_zeros()).rev() {
            let skipped =
                if required >> top & 1 == 0 { column.capacity[top as usize + 1] } else { 0 };
            column.capacity[top as usize] =
                members(column.bottoms(top)).fold(skipped, |counts, bottom| {
                    counts | column.capacity[bottom as usize + 2] << (bottom - top + 1)
                });
        }
        column
    }

    /// Calls `visit` with each filling's cells and the edge that it leaves, until it breaks.
    pub(super) fn fillings<B>(
        &self,
        visit: &mut impl FnMut(u32, &Edge) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let empty = Partial { cells: 0, leaving: 0, mates: self.edge.mates };
        self.fill(0, self.stage.count, &empty, visit)
    }

    /// Places `left` more cells in the rows from `first` on.
    fn fill<B>(
        &self,
        first: u32,
        left: u32,
        partial: &Partial,
        visit: &mut impl FnMut(u32, &Edge) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        if left == 0 {
            if self.stage.strand_counts >> partial.leaving.count_ones() & 1 == 1 {
                visit(partial.cells, &self.edge_after(partial))?;
            }
            return ControlFlow::Continue(());
        }
        for top in (first..32).take_while(|&top| self.capacity[top as usize] >> left & 1 == 1) {
            for bottom in members(self.bottoms(top)).take_while(|bottom| bottom - top < left) {
                let left = left - (bottom - top + 1);
                if self.capacity[bottom as usize + 2] >> left & 1 == 0 {
                    continue;
                }
                let mut partial = *partial;
                match self.add_run(&mut partial, top, bottom) {
                    // The snake would be whole too soon, or bite its own body.
                    [TIP, TIP] if left > 0 || !self.is_last => {}
                    [a, b] if top < bottom && [a, b] == [bottom as u8, top as u8] => {}
                    _ if self.stage.strand_counts >> partial.leaving.count_ones() == 0 => {}
                    _ => self.fill(bottom + 2, left, &partial, visit)?,
                }
            }
            if self.required >> top & 1 == 1 {
                break;
            }
        }
        ControlFlow::Continue(())
    }

    /// The rows at which a run that starts at `top` can end.
    fn bottoms(&self, top: u32) -> u32 {
        let Self { required, stage, edge, .. } = *self;
        let here = 1 << top;
        let twice = edge.strands & stage.tips;
        // A run stays in free rows, ends at the next required one, and leaves a gap before it.
        let in_free = below(top + (edge.free >> top).trailing_ones());
        let until_required = below((required & !below(top + 1)).trailing_zeros().min(31) + 1);
        let reach = in_free & until_required & !below(top) & !(required >> 1);

        let can_end = (required | stage.exits) & !twice;
        let alone = here & (twice | required & stage.exits);
        // Two strands that left from neighbouring rows would touch.
        let too_short = if required & here == 0 { here << 1 & !required } else { 0 };
        let longer = if can_end & here == 0 { 0 } else { can_end & !here & !too_short };
        reach & (alone | longer)
    }

    /// Adds a run, and returns where its two ends lead.
    fn add_run(&self, partial: &mut Partial, top: u32, bottom: u32) -> [u8; 2] {
        let mut entering = self.edge.strands;
        let mut tips = self.stage.tips;
        let far = [top, bottom].map(|row| {
            let here = 1 << row;
            if entering & here != 0 {
                entering ^= here;
                partial.mates[row as usize]
            } else if tips & here != 0 {
                tips ^= here;
                TIP
            } else {
                partial.leaving |= here;
                row as u8
            }
        });
        for (end, mate) in [(far[0], far[1]), (far[1], far[0])] {
            if end < UNKNOWN {
                partial.mates[usize::from(end)] = mate;
            }
        }
        partial.cells |= below(bottom + 1) & !below(top);
        far
    }

    fn edge_after(&self, partial: &Partial) -> Edge {
        let inner = partial.cells & !partial.leaving;
        let free = self.stage.exits & !(inner | inner << 1 | inner >> 1) | partial.leaving;
        // A run that links only onward needs three rows, so narrower gaps may as well be closed.
        let anchors = partial.leaving | self.next_tips;
        let middles = free & free << 1 & free >> 1;
        let usable = middles | middles << 1 | middles >> 1 | anchors | anchors << 1 | anchors >> 1;
        Edge { strands: partial.leaving, free: free & usable, mates: partial.mates }
    }
}
