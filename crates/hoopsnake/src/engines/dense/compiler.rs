//! Compiles a pass into a [`Program`]: puts its steps in order, and gives each slice a slot.
//!
//! The compiler runs the pass once for a class, on the names of slices in place of their counts.
//! For each slice it knows either the slot of the buffer that holds it, or that it is all zeros.
//! So a transition that only moves a slice becomes a change of name and costs nothing, and a
//! slice that must be zero is never computed. Slots are reused as a compiler reuses registers.

use super::dyck::{Dyck, MAX_ENDS};
use super::layout::{Array, without_column};
use super::program::{Class, Op, Placement, Program, Slot};
use super::schedule::{Frontier, Pass, Step, window};
use crate::base::bits::subsets;

/// The name of a slice within a job: its array, and the columns of its ends inside the window.
pub(super) type SliceName = (Array, u32);

/// The slot that holds a slice, or none if the slice is all zeros.
pub(super) type Operand = Option<Slot>;

pub(super) struct Compiler<'a> {
    dyck: &'a Dyck,
    class: Class,
    /// The first column of the window.
    first_column: u32,
    /// Where each slice is at present, by its array and then by its ends.
    operands: [Vec<Operand>; 2],
    /// The slots that are free again, by the number of pairs that they have room for.
    free_slots: [Vec<Slot>; MAX_ENDS / 2],
    program: Program,
}

impl Program {
    pub(super) fn compile(pass: &Pass, class: Class, dyck: &Dyck) -> Self {
        let window = pass.window();
        let sets = 1 << window.count_ones();
        let mut compiler = Compiler {
            dyck,
            class,
            first_column: window.trailing_zeros(),
            operands: [vec![None; sets], vec![None; sets]],
            free_slots: Default::default(),
            program: Self::default(),
        };
        compiler.program.inputs = compiler.place_all(pass.before, window, |compiler, slice| {
            let slot = compiler.allocate(compiler.pairs(slice.1));
            *compiler.operand(slice) = Some(slot);
            slot
        });
        compiler.steps_in_blocks(&pass.steps, window, 0);
        compiler.program.outputs = compiler.place_all(pass.after, window, |compiler, slice| {
            let operand = compiler.operand(slice).take();
            operand.unwrap_or_else(|| compiler.zeros(compiler.pairs(slice.1)))
        });
        compiler.program
    }
}

impl Compiler<'_> {
    /// Asks `place` for the slot of every slice that can hold a count at `frontier`, and lists
    /// those slices in the order of the table's memory.
    fn place_all(
        &mut self,
        frontier: Frontier,
        window: u32,
        mut place: impl FnMut(&mut Self, SliceName) -> Slot,
    ) -> Vec<Placement> {
        let live = frontier.live & window;
        let open = subsets(live).map(|ends| (Array::Open, ends, ends));
        let full = frontier.full.into_iter().flat_map(|node| {
            subsets(live & !node).map(move |ends| (Array::Full, ends, without_column(ends, node)))
        });
        let mut placements = Vec::new();
        for (array, ends, stored) in open.chain(full) {
            if self.can_pair_up(ends) {
                let slot = place(self, (array, ends));
                placements.push(Placement { array, pairs: self.pairs(ends), ends: stored, slot });
            }
        }
        placements.sort_unstable();
        placements
    }

    /// Compiles `steps` for the slices whose ends outside `columns` are `fixed`.
    ///
    /// This is cache-oblivious blocking. A run of steps that touches only about half of the
    /// columns is finished for one choice of ends in the other half before the next choice begins,
    /// and each run is split in the same way. Whatever the size of a cache, some level fits in it.
    ///
    /// ```text
    ///   columns 0 to 4, steps 01 12 23 34
    ///     for each choice of ends in 3 and 4:   steps 01 12
    ///     for each choice of ends in 0 and 1:   steps 23 34
    /// ```
    fn steps_in_blocks(&mut self, mut steps: &[Step], columns: u32, fixed: u32) {
        let block_width = columns.count_ones() / 2 + 1;
        while let [first, ..] = steps {
            let fits = |len: &usize| {
                columns.count_ones() > 2 && window(&steps[..*len]).count_ones() <= block_width
            };
            let len = (2..=steps.len()).take_while(fits).last().unwrap_or(1);
            let block = window(&steps[..len]);
            for others in subsets(columns & !block) {
                if len > 1 {
                    self.steps_in_blocks(&steps[..len], block, fixed | others);
                } else {
                    self.step(first, fixed | others);
                }
            }
            steps = &steps[len..];
        }
    }

    pub(super) fn emit(&mut self, op: Op) {
        self.program.ops.push(op);
    }

    /// Where `slice` is at present.
    pub(super) fn operand(&mut self, (array, ends): SliceName) -> &mut Operand {
        &mut self.operands[array as usize][(ends >> self.first_column) as usize]
    }

    /// A slot for a slice of so many pairs. It holds whatever was there before.
    pub(super) fn allocate(&mut self, pairs: u32) -> Slot {
        self.free_slots[pairs as usize].pop().unwrap_or_else(|| {
            let slot = self.program.buffer_len;
            self.program.buffer_len += self.dyck.count(pairs);
            slot
        })
    }

    /// Like [`Self::allocate`], but the slot is cleared.
    pub(super) fn zeros(&mut self, pairs: u32) -> Slot {
        let to = self.allocate(pairs);
        self.emit(Op::Clear { to, pairs });
        to
    }

    pub(super) fn free(&mut self, slot: Slot, pairs: u32) {
        self.free_slots[pairs as usize].push(slot);
    }

    /// Whether these `ends` in the window and the job's ends outside it are even in number.
    pub(super) fn can_pair_up(&self, ends: u32) -> bool {
        (self.class.ends() + ends.count_ones()).is_multiple_of(2)
    }

    /// How many pairs these `ends` in the window and the job's ends outside it make.
    pub(super) fn pairs(&self, ends: u32) -> u32 {
        (self.class.ends() + ends.count_ones()) / 2
    }

    /// How many of those ends lie left of the column `node`.
    pub(super) fn ends_left_of(&self, node: u32, ends: u32) -> u32 {
        self.class.left + (ends & (node - 1)).count_ones()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::super::domain::Domain;
    use super::super::growth::TermCounter;
    use super::super::kernel;
    use super::super::schedule::passes;
    use super::*;

    /// With one window as wide as the domain, each pass is a single job.
    fn loops_in_square(side: u32, hamiltonian: bool) -> u64 {
        let rows = vec![(1 << side) - 1; side as usize];
        let domain = Domain { width: side, rows, hamiltonian, start: 0, finish: 0 };
        let dyck = Dyck::new(domain.max_pairs());
        let (mut table, mut loops) = (BTreeMap::from([((Array::Open, 0), vec![1])]), 0);
        for pass in passes(&domain, 0..side as usize, None, 0, 1) {
            let program = Program::compile(&pass, Class { left: 0, right: 0 }, &dyck);
            // A program must not rely on a clean buffer.
            let mut buffer = vec![999; program.buffer_len];
            for input in &program.inputs {
                buffer[input.slots(&dyck)].copy_from_slice(&table[&(input.array, input.ends)]);
            }
            kernel::run(TermCounter, &program.ops, &mut buffer, &dyck, |closed| loops += closed);
            for output in &program.outputs {
                table.insert((output.array, output.ends), buffer[output.slots(&dyck)].to_vec());
            }
        }
        loops
    }

    /// The counts are A140517 and A003763 in the OEIS.
    #[test]
    fn the_programs_of_a_square_count_its_loops() {
        assert_eq!([2, 3, 4, 5].map(|side| loops_in_square(side, false)), [1, 13, 213, 9349]);
        assert_eq!([2, 4, 6].map(|side| loops_in_square(side, true)), [1, 6, 1072]);
    }

    #[test]
    fn a_slice_that_only_moves_costs_no_operation() {
        // One end lies to the left, so the step's two columns hold exactly one more.
        let pass = Pass::of_one_step(Step::unrestricted(0b010, Some(0b100)), 3);
        let program = Program::compile(&pass, Class { left: 1, right: 0 }, &Dyck::new(1));
        let slots = |slices: &[Placement]| Vec::from_iter(slices.iter().map(|slice| slice.slot));
        // Of the three new slices one is a sum, and the other two are old ones under new names.
        assert_eq!(program.ops, [Op::AddTwo { to: 2, from: [1, 0], pairs: 1 }]);
        assert_eq!(slots(&program.inputs), [0, 1, 2]);
        assert_eq!(slots(&program.outputs), [0, 2, 1]);
    }
}
