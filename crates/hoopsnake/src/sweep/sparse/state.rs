//! What the lines drawn so far look like from the frontier, and how visiting a node changes that.

use super::frontier::Visit;
use crate::bits::members;

/// The most nodes that a frontier can have.
pub(super) const SLOTS: u8 = 25;

const BITS: u8 = 5;
const FULL: u128 = (1 << BITS) - 1;
/// The lowest bit of every slot.
const ONES: u128 = ((1 << (BITS * SLOTS)) - 1) / FULL;

/// What is so of one waiting node.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Lines {
    None,
    /// A path ends here, and its other end is in this slot.
    EndWith(u8),
    Two,
}

/// The [`Lines`] of every slot, five bits each: all zeros for none, all ones for two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct State(u128);

/// Where one choice of lines at a node leads.
pub(super) enum Outcome {
    Open(State),
    /// A path has closed into a loop, and left this behind.
    Closed(State),
}

impl State {
    /// The state in which each of `slots` has two lines.
    pub(super) fn all_full(slots: u32) -> Self {
        members(slots).fold(Self::default(), |state, slot| state.with(slot as u8, Lines::Two))
    }

    pub(super) fn has_ends(self) -> bool {
        (self.0 & ONES) * FULL != self.0
    }

    pub(super) fn hash(self) -> u64 {
        // A folded multiplication, by the digits of pi, spreads every bit over the result.
        let (low, high) = (self.0 as u64, (self.0 >> 64) as u64);
        let product =
            u128::from(low ^ 0x243f_6a88_85a3_08d3) * u128::from(high ^ 0x1319_8a2e_0370_7345);
        product as u64 ^ (product >> 64) as u64
    }

    /// Calls `emit` for each way to give the visited node two lines, or none if that is allowed.
    #[inline(always)]
    pub(super) fn visit(self, visit: &Visit, may_stay_empty: bool, mut emit: impl FnMut(Outcome)) {
        let own = visit.own.map_or(Lines::None, |slot| self.get(slot));
        let state = visit.own.map_or(self, |slot| self.with(slot, Lines::None));
        match own {
            Lines::Two => emit(Outcome::Open(state)),
            Lines::EndWith(far) => {
                for &next in visit.onward() {
                    if next == far {
                        emit(Outcome::Closed(state.with(far, Lines::Two)));
                    } else if let Some((state, end)) = state.enter(next) {
                        emit(Outcome::Open(state.with_path(far, end)));
                    }
                }
            }
            Lines::None => {
                if may_stay_empty {
                    emit(Outcome::Open(state));
                }
                for (index, &a) in visit.onward().iter().enumerate() {
                    for &b in &visit.onward()[..index] {
                        if let Some(outcome) = state.connect(a, b) {
                            emit(outcome);
                        }
                    }
                }
            }
        }
    }

    /// Draws a line from one waiting node through the visited one to another.
    #[inline(always)]
    fn connect(self, a: u8, b: u8) -> Option<Outcome> {
        if self.get(a) == Lines::EndWith(b) {
            return Some(Outcome::Closed(self.with(a, Lines::Two).with(b, Lines::Two)));
        }
        let (state, a_end) = self.enter(a)?;
        let (state, b_end) = state.enter(b)?;
        Some(Outcome::Open(state.with_path(a_end, b_end)))
    }

    /// Draws a line into a waiting node, and follows it to where it ends.
    #[inline(always)]
    fn enter(self, slot: u8) -> Option<(Self, u8)> {
        match self.get(slot) {
            Lines::None => Some((self, slot)),
            Lines::EndWith(far) => Some((self.with(slot, Lines::Two), far)),
            Lines::Two => None,
        }
    }

    fn with_path(self, a: u8, b: u8) -> Self {
        self.with(a, Lines::EndWith(b)).with(b, Lines::EndWith(a))
    }

    fn get(self, slot: u8) -> Lines {
        match self.0 >> (BITS * slot) & FULL {
            0 => Lines::None,
            FULL => Lines::Two,
            code => Lines::EndWith(code as u8 - 1),
        }
    }

    fn with(self, slot: u8, lines: Lines) -> Self {
        let code = match lines {
            Lines::None => 0,
            Lines::EndWith(other) => u128::from(other) + 1,
            Lines::Two => FULL,
        };
        Self(self.0 & !(FULL << (BITS * slot)) | code << (BITS * slot))
    }
}
