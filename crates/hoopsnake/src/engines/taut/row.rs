//! The ways in which taut paths can cross one row of the board.
//!
//! Here corners fold downward. So a corner that has an arm down begins a *chain*, or continues one:
//! the same corner must stand in each cell of the diagonal below it, as far as the next end.
//!
//! ```text
//!     ┌──────┐        The row has taken these two corners,
//!     │ ┌─ ─┐│        and so the next must have these.
//!     │ │ 1
//! ```
//!
//! That leaves a row few choices. It is filled from left to right. A *run* is a level piece of a
//! path. It starts at a corner or an end, and stops at the first thing in its way, or at a new chain.

use crate::base::bits::members;

/// The most columns that a frontier holds. A wider board has far too many frontiers.
pub(super) const WIDEST: usize = 16;
pub(super) const MOST_PAIRS: usize = (NO_LINE - FIRST_PAIR) as usize;

/// Where a piece of a path leads: to this column of the frontier, or to an end of a [pair](pair).
pub(super) type Lead = u8;
pub(super) const NO_LINE: Lead = Lead::MAX;
const FIRST_PAIR: Lead = WIDEST as Lead;

pub(super) fn pair(index: usize) -> Lead {
    FIRST_PAIR + index as Lead
}

/// All that the rows above a row mean to it. Sets of columns are the bits of a word.
#[derive(Clone, Copy, PartialEq, Eq, zerocopy::IntoBytes, zerocopy::Immutable)]
#[repr(C)]
pub(super) struct Frontier {
    /// Where the line that comes down each column leads.
    pub leads: [Lead; WIDEST],
    /// The columns that have the next `┌` of a chain, and those that have its next `┐`. Where a chain
    /// has just reached its end, this has the line beside that end, which may not turn into it.
    chains: [u32; 2],
    /// The lines that may turn right and join the next, since something lies between them above.
    may_join: u32,
}

impl Frontier {
    pub(super) const EMPTY: Self = Self { leads: [NO_LINE; WIDEST], chains: [0; 2], may_join: 0 };

    pub(super) fn lines(&self) -> u32 {
        (0..).zip(self.leads).fold(0, |lines, (col, it)| lines | u32::from(it != NO_LINE) << col)
    }

    /// Ties two pieces together, and says whether that keeps the pairs apart.
    fn join(&mut self, one: Lead, other: Lead) -> bool {
        for (lead, new) in [(one, other), (other, one)] {
            if let Some(lead) = self.leads.get_mut(usize::from(lead)) {
                *lead = new;
            }
        }
        one == other || one.min(other) < FIRST_PAIR
    }
}

/// What the board has in one row, and where chains can run from there.
#[derive(Clone)]
pub(super) struct Row {
    pairs: [Lead; WIDEST],
    ends: u32,
    /// The cells from which a chain of `┌`, and one of `┐`, reaches an end.
    reach: [u32; 2],
    /// For the chain of `┌` through each cell, the cells whose chain of `┐` runs into it, and the
    /// other way round.
    clashes: [[u32; WIDEST]; 2],
    /// The cells that a line can come down into.
    cells: u32,
}

impl Row {
    /// What lies below the board.
    pub(super) const BEYOND: Self = Self {
        pairs: [NO_LINE; WIDEST],
        ends: 0,
        reach: [0; 2],
        clashes: [[0; WIDEST]; 2],
        cells: 0,
    };

    /// The row that has these `pairs` in its cells, and lies just above this one.
    pub(super) fn above(&self, pairs: &[Lead]) -> Self {
        let mut row = Self { cells: (1 << pairs.len()) - 1, ..Self::BEYOND };
        row.pairs[..pairs.len()].copy_from_slice(pairs);
        row.ends = Frontier { leads: row.pairs, ..Frontier::EMPTY }.lines();
        let [right, left] = self.reach.map(|reach| reach | self.ends);
        row.reach = [right >> 1, left << 1].map(|reach| reach & row.cells & !row.ends);
        for col in members(row.reach[0]).map(|col| col as usize) {
            let further =
                if self.ends >> (col + 1) & 1 == 1 { 0 } else { self.clashes[0][col + 1] };
            let clashes = (further << 1 | 0b11 << col) & row.reach[1];
            row.clashes[0][col] = clashes;
            members(clashes).for_each(|other| row.clashes[1][other as usize] |= 1 << col);
        }
        row
    }

    /// Shows `found` each frontier that can follow `from`, with the cells that have a line to
    /// their right. It returns the number of steps that this took.
    pub(super) fn cross(
        &self,
        from: &Frontier,
        below: &Self,
        found: &mut dyn FnMut(&Frontier, u32),
    ) -> u64 {
        let lines = from.lines();
        let corners = from.chains.map(|chains| chains & !lines);
        // A line cannot come down into a corner of a chain.
        let open = below.cells & !((corners[0] << 1 | corners[1] >> 1) & !below.ends);
        let free = open & !lines & !corners[0] & !corners[1];
        let starts = [0, 1].map(|way| {
            let clashes = members(corners[1 - way]).map(|col| self.clashes[1 - way][col as usize]);
            clashes.fold(self.reach[way] & free, |starts, clashes| starts & !clashes)
        });
        let taken = lines | self.ends | corners[0] | corners[1];
        let mut crossing =
            Crossing { row: self, below, from, lines, corners, open, taken, found, steps: 1 };
        let next = Frontier { chains: corners, may_join: 0, ..*from };
        crossing.go_on(0, Draft { next, rights: 0, starts });
        crossing.steps
    }
}

/// A row that is filled as far as some column.
#[derive(Clone, Copy)]
struct Draft {
    /// Its chains are still those of this row.
    next: Frontier,
    rights: u32,
    /// The cells in which a chain of `┌`, or of `┐`, can still begin.
    starts: [u32; 2],
}

struct Crossing<'a> {
    row: &'a Row,
    below: &'a Row,
    from: &'a Frontier,
    lines: u32,
    corners: [u32; 2],
    /// The cells from which a line can go down.
    open: u32,
    /// The cells that have a line or an end, whatever is chosen.
    taken: u32,
    found: &'a mut dyn FnMut(&Frontier, u32),
    steps: u64,
}

fn has(set: u32, col: usize) -> bool {
    set >> col & 1 == 1
}

/// The first member of `set` from `col` on. It is past the frontier if there is none.
fn first_from(set: u32, col: usize) -> usize {
    (set >> col << col).trailing_zeros() as usize
}

impl Crossing<'_> {
    /// Fills the row from `col` on, where no run comes from the left.
    fn go_on(&mut self, mut col: usize, mut draft: Draft) {
        loop {
            col = first_from(self.taken | draft.starts[0], col);
            let Some(&lead) = draft.next.leads.get(col) else { return self.finish(draft) };
            let end = self.row.pairs[col];
            self.steps += 1;
            if lead != NO_LINE && end != NO_LINE {
                draft.next.leads[col] = NO_LINE;
                if !self.join(&mut draft, [lead, end], [col; 2]) {
                    return;
                }
            } else if lead != NO_LINE || end != NO_LINE {
                if !has(self.from.chains[0], col) {
                    let mut turned = draft;
                    turned.next.leads[col] = NO_LINE;
                    self.run(col, lead.min(end), turned);
                }
                draft.next.leads[col] = lead.min(end);
                if !self.may_drop(col, lead.min(end)) {
                    return;
                }
            } else if has(self.corners[1], col) || !has(self.open, col) {
                return;
            } else {
                let mut begun = draft;
                begun.next.chains[0] |= 1 << col;
                begun.starts[1] &= !self.row.clashes[0][col];
                self.run(col, col as Lead, begun);
                if has(self.corners[0], col) {
                    return;
                }
            }
            col += 1;
        }
    }

    /// Whether a line with this `lead` can go down from `col`.
    fn may_drop(&self, col: usize, lead: Lead) -> bool {
        let end = self.below.pairs[col];
        has(self.open, col) && (end == NO_LINE || end == lead || lead < FIRST_PAIR)
    }

    /// Tries each way to stop the run that leaves `first` to the right, and has this `lead`.
    fn run(&mut self, first: usize, lead: Lead, mut draft: Draft) {
        let last = first_from(self.taken, first + 1);
        let is_chain = last < WIDEST && has(self.corners[1], last);
        let before_last = u32::MAX.unbounded_shl(last as u32) ^ !1 << first;
        for col in members(draft.starts[1] & before_last | u32::from(is_chain) << (last % 32)) {
            let col = col as usize;
            self.steps += 1;
            if self.may_drop(col, lead) {
                let mut turned = draft;
                turned.rights |= (1 << col) - (1 << first);
                turned.next.chains[1] |= 1 << col;
                turned.starts[0] &= !self.row.clashes[1][col];
                turned.next.join(lead, col as Lead);
                self.go_on(col + 1, turned);
            }
        }
        let Some(&line) = draft.next.leads.get(last) else { return };
        let far = match (line, self.row.pairs[last]) {
            (NO_LINE, NO_LINE) => return,
            (NO_LINE, end) => end,
            (_, NO_LINE) => {
                let is_cup = has(self.lines, first);
                let is_slack = is_cup && !has(self.from.may_join, first);
                if is_slack || has(self.from.chains[1], last) {
                    return;
                }
                line
            }
            _ => return,
        };
        draft.next.leads[last] = NO_LINE;
        draft.rights |= (1 << last) - (1 << first);
        if usize::from(lead) != last && self.join(&mut draft, [lead, far], [first, last]) {
            self.go_on(last + 1, draft);
        }
    }

    /// Ties two pieces together in the cells from `first` to `last`. The path must not then pass
    /// just beside those again, since it could take a short cut.
    fn join(&self, draft: &mut Draft, leads: [Lead; 2], [first, last]: [usize; 2]) -> bool {
        let is_beside = |lead: Lead| {
            let col = usize::from(lead);
            col < WIDEST && (col == last + 1 || col + 1 == first)
        };
        !leads.into_iter().any(is_beside) && draft.next.join(leads[0], leads[1])
    }

    fn finish(&mut self, Draft { mut next, rights, .. }: Draft) {
        self.steps += 4;
        let (lines, ends) = (next.lines(), self.below.ends);
        let [right, left] = next.chains;
        let corners = [right << 1 & !ends, left >> 1 & !ends];
        if lines & (corners[0] | corners[1]) != 0 {
            return;
        }
        next.chains = [corners[0] | right & ends >> 1, corners[1] | left & ends << 1];
        let visited = self.taken | rights | rights << 1;
        let mut previous = None;
        for col in members(lines).map(|col| col as usize) {
            let lead = next.leads[col];
            if !self.may_drop(col, lead) {
                return;
            }
            if let Some(before) = previous.replace(col) {
                let other = next.leads[before];
                let is_same_path = lead == other || usize::from(lead) == before;
                if visited & ((1 << col) - (2 << before)) != 0 {
                    let can_join = lead == other || lead.min(other) < FIRST_PAIR && !is_same_path;
                    let is_clear =
                        (ends | corners[0] | corners[1]) & ((2 << col) - (1 << before)) == 0;
                    next.may_join |= u32::from(can_join && is_clear) << before;
                } else if is_same_path {
                    return;
                }
            }
        }
        (self.found)(&next, rights);
    }
}
