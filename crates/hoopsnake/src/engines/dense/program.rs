//! Compiles a pass into a flat list of operations on slices.
//!
//! A pass leaves the ends outside its window where they are, so each set of outside ends is a job
//! of its own. What a job does depends only on how many of them lie left and right of the window:
//! its [`Class`]. The compiler runs the steps once for the class, on names of slices in place of
//! counts. That way moving a slice costs nothing, and one that must be zero is never computed.

use std::ops::Range;

use super::dyck::Dyck;
use super::layout::{Array, without_column};
use super::schedule::{Frontier, Pass, Step, window};
use crate::base::bits::{below, subsets};

/// How many ends lie on each side of the window.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Class {
    pub left: u32,
    pub right: u32,
}

impl Class {
    /// The ends that lie outside the board are on the left.
    pub(super) fn of(outside_ends: u32, window: u32, outer_ends: u32) -> Self {
        let left = (outside_ends & below(window.trailing_zeros())).count_ones();
        Self { left: left + outer_ends, right: outside_ends.count_ones() - left }
    }

    pub(super) fn ends(self) -> u32 {
        self.left + self.right
    }
}

/// Where a slice starts in a job's buffer.
pub(super) type Slot = usize;

/// An operation on slices. `pairs` gives their size, that of the shorter one where they differ.
#[derive(Clone, Copy, Debug)]
pub(super) enum Op {
    Clear {
        to: Slot,
        pairs: u32,
    },
    Add {
        to: Slot,
        from: Slot,
        pairs: u32,
    },
    AddTwo {
        to: Slot,
        from: [Slot; 2],
        pairs: u32,
    },
    AddCupped {
        long: Slot,
        short: Slot,
        pairs: u32,
        gap: u32,
    },
    SetCapped {
        short: Slot,
        long: Slot,
        pairs: u32,
        gap: u32,
    },
    /// All of an even step that forbids nothing, in one go over its three slices.
    Even {
        empty: Slot,
        full: Slot,
        both: Slot,
        pairs: u32,
        gap: u32,
    },
    /// The count in this slot is of loops that have just closed.
    Close {
        slot: Slot,
    },
}

/// A slice that is copied between the table and the buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Transfer {
    pub array: Array,
    pub pairs: u32,
    /// The ends inside the window, as the array numbers its columns.
    pub ends: u32,
    pub slot: Slot,
}

impl Transfer {
    pub(super) fn slots(&self, dyck: &Dyck) -> Range<Slot> {
        self.slot..self.slot + dyck.count(self.pairs)
    }
}

/// What every job of one class does in one pass.
#[derive(Default)]
pub(super) struct Program {
    pub inputs: Vec<Transfer>,
    pub ops: Vec<Op>,
    pub outputs: Vec<Transfer>,
    pub buffer_len: usize,
}

impl Program {
    pub(super) fn compile(pass: &Pass, class: Class, dyck: &Dyck) -> Self {
        let window = pass.window();
        let sets = 1 << window.count_ones();
        let mut compiler = Compiler {
            dyck,
            class,
            shift: window.trailing_zeros(),
            slots: [vec![None; sets], vec![None; sets]],
            spare: Default::default(),
            program: Self::default(),
        };
        compiler.program.inputs = compiler.transfers(pass.before, window, |compiler, slice| {
            let slot = compiler.allocate(compiler.pairs(slice.1));
            *compiler.slot(slice) = Some(slot);
            slot
        });
        compiler.blocked(&pass.steps, window, 0);
        compiler.program.outputs = compiler.transfers(pass.after, window, |compiler, slice| {
            let slot = compiler.slot(slice).take();
            slot.unwrap_or_else(|| compiler.zeros(compiler.pairs(slice.1)))
        });
        compiler.program
    }
}

/// A slice by its array and its ends inside the window.
type Slice = (Array, u32);

struct Compiler<'a> {
    dyck: &'a Dyck,
    class: Class,
    shift: u32,
    /// Where each slice is at present, or none if it is all zeros.
    slots: [Vec<Option<Slot>>; 2],
    /// Slots that are free again, by number of pairs.
    spare: [Vec<Slot>; 16],
    program: Program,
}

impl Compiler<'_> {
    /// Places every slice that is live at `frontier`, in the order of the table's memory.
    fn transfers(
        &mut self,
        frontier: Frontier,
        window: u32,
        mut place: impl FnMut(&mut Self, Slice) -> Slot,
    ) -> Vec<Transfer> {
        let live = frontier.live & window;
        let open = subsets(live).map(|ends| (Array::Open, ends, ends));
        let full = frontier.full.into_iter().flat_map(|node| {
            subsets(live & !node).map(move |ends| (Array::Full, ends, without_column(ends, node)))
        });
        let mut transfers = Vec::new();
        for (array, ends, stored) in open.chain(full) {
            if self.is_even(ends) {
                let slot = place(self, (array, ends));
                transfers.push(Transfer { array, pairs: self.pairs(ends), ends: stored, slot });
            }
        }
        transfers.sort_unstable();
        transfers
    }

    /// Compiles `steps` for the slices that agree with `fixed` outside `columns`.
    ///
    /// Steps that touch only half of the columns run to the end on each choice of the others,
    /// and so on down. Whatever the size of a cache, some level of this fits in it.
    fn blocked(&mut self, mut steps: &[Step], columns: u32, fixed: u32) {
        let narrower = columns.count_ones() / 2 + 1;
        while let [first, ..] = steps {
            let fits = |len: &usize| {
                columns.count_ones() > 2 && window(&steps[..*len]).count_ones() <= narrower
            };
            let len = (2..=steps.len()).take_while(fits).last().unwrap_or(1);
            let inner = window(&steps[..len]);
            for others in subsets(columns & !inner) {
                match first.next {
                    _ if len > 1 => self.blocked(&steps[..len], inner, fixed | others),
                    Some(next) if self.is_even(fixed | others) => {
                        self.even(first, next, fixed | others)
                    }
                    Some(next) => self.odd(first, next, fixed | others),
                    None => self.end_row(first, fixed | others),
                }
            }
            steps = &steps[len..];
        }
    }

    /// The step where both or neither of its two nodes hold an end.
    fn even(&mut self, step: &Step, next: u32, others: u32) {
        let pairs = self.pairs(others);
        let gap = self.class.left + (others & (step.node - 1)).count_ones();
        let both = others | step.node | next;
        let slices = [(Array::Open, others), (Array::Full, others), (Array::Open, both)];
        if let [Some(empty), Some(full), Some(both)] = slices.map(|slice| *self.slot(slice))
            && step.may_go_on
            && step.may_go_down
            && step.may_stay_empty
            && pairs > 0
        {
            return self.program.ops.push(Op::Even { empty, full, both, pairs, gap });
        }
        let empty = self.slot((Array::Open, others)).take();
        let full = self.slot((Array::Full, others)).take();
        let old_both = self.slot((Array::Open, both)).take();

        let mut new_both = old_both;
        if let Some(slot) = old_both.filter(|_| step.may_go_on && step.may_close && pairs == 0) {
            self.program.ops.push(Op::Close { slot });
        }
        if let Some(short) = empty.filter(|_| step.may_go_on && step.may_go_down) {
            let long = *new_both.get_or_insert_with(|| self.zeros(pairs + 1));
            self.program.ops.push(Op::AddCupped { long, short, pairs, gap });
        }
        *self.slot((Array::Open, others)) = self.fold(step, empty, full, pairs);
        if let Some(long) = old_both.filter(|_| step.may_go_on && pairs > 0) {
            let short = self.allocate(pairs);
            self.program.ops.push(Op::SetCapped { short, long, pairs, gap });
            *self.slot((Array::Full, others)) = Some(short);
        }
        *self.slot((Array::Open, both)) = self.keep_if(step.may_go_down, new_both, pairs + 1);
    }

    /// The step where exactly one of its two nodes holds an end. No pairing changes.
    fn odd(&mut self, step: &Step, next: u32, others: u32) {
        let pairs = self.pairs(others | next);
        let at_node = self.slot((Array::Open, others | step.node)).take();
        let at_next = self.slot((Array::Open, others | next)).take();
        let full = self.slot((Array::Full, others | next)).take();

        let terms = [at_next.filter(|_| step.may_stay_empty), at_node.filter(|_| step.may_go_on)];
        *self.slot((Array::Open, others | next)) = self.sum(full, terms, pairs);
        *self.slot((Array::Open, others | step.node)) =
            self.keep_if(step.may_go_down, at_node, pairs);
        *self.slot((Array::Full, others | step.node)) =
            self.keep_if(step.may_go_on && step.may_go_down, at_next, pairs);
    }

    /// The step at a row's last node.
    fn end_row(&mut self, step: &Step, others: u32) {
        let pairs = self.pairs(others);
        let empty = self.slot((Array::Open, others)).take();
        let full = self.slot((Array::Full, others)).take();
        *self.slot((Array::Open, others)) = self.fold(step, empty, full, pairs);

        let pairs = self.pairs(others | step.node);
        let at_node = self.slot((Array::Open, others | step.node)).take();
        *self.slot((Array::Open, others | step.node)) =
            self.keep_if(step.may_go_down, at_node, pairs);
    }

    /// Once left behind, a node with no lines and one with two are the same to the frontier.
    fn fold(
        &mut self,
        step: &Step,
        empty: Option<Slot>,
        full: Option<Slot>,
        pairs: u32,
    ) -> Option<Slot> {
        match (self.keep_if(step.may_stay_empty, empty, pairs), full) {
            (Some(to), Some(from)) => {
                self.program.ops.push(Op::Add { to, from, pairs });
                self.spare[pairs as usize].push(from);
                Some(to)
            }
            (empty, full) => empty.or(full),
        }
    }

    /// Adds `terms` to `to`, and leaves them as they are.
    fn sum(&mut self, to: Option<Slot>, terms: [Option<Slot>; 2], pairs: u32) -> Option<Slot> {
        let Some(from) = terms[0].or(terms[1]) else { return to };
        let to = to.unwrap_or_else(|| self.zeros(pairs));
        self.program.ops.push(match terms {
            [Some(a), Some(b)] => Op::AddTwo { to, from: [a, b], pairs },
            _ => Op::Add { to, from, pairs },
        });
        Some(to)
    }

    fn keep_if(&mut self, keep: bool, slot: Option<Slot>, pairs: u32) -> Option<Slot> {
        if let Some(slot) = slot.filter(|_| !keep) {
            self.spare[pairs as usize].push(slot);
        }
        slot.filter(|_| keep)
    }

    fn zeros(&mut self, pairs: u32) -> Slot {
        let to = self.allocate(pairs);
        self.program.ops.push(Op::Clear { to, pairs });
        to
    }

    fn allocate(&mut self, pairs: u32) -> Slot {
        self.spare[pairs as usize].pop().unwrap_or_else(|| {
            let slot = self.program.buffer_len;
            self.program.buffer_len += self.dyck.count(pairs);
            slot
        })
    }

    fn slot(&mut self, (array, ends): Slice) -> &mut Option<Slot> {
        &mut self.slots[array as usize][(ends >> self.shift) as usize]
    }

    fn is_even(&self, ends: u32) -> bool {
        (self.class.ends() + ends.count_ones()).is_multiple_of(2)
    }

    fn pairs(&self, ends: u32) -> u32 {
        (self.class.ends() + ends.count_ones()) / 2
    }
}
