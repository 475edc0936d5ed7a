//! The moduli that split a count into independent jobs.

use super::{Solutions, Subject};
use crate::base::budget::{Budget, Stopped};
use crate::base::grid::Shape;
use crate::base::modular::Modulus;

impl Solutions {
    /// Primes whose residues determine their number, and one to spare for [`Modulus::join`].
    pub fn moduli(&self) -> Vec<Modulus> {
        Modulus::primes().take(self.primes_needed()).collect()
    }

    /// Like [`Self::moduli`], but it can be stopped. The largest shapes take seconds.
    pub fn moduli_within(&self, budget: &Budget) -> Result<Vec<Modulus>, Stopped> {
        budget.poll()?;
        let needed = self.primes_needed();
        budget.allow((2 * needed * size_of::<Modulus>()) as u64)?;
        Modulus::primes().take(needed).map(|prime| budget.poll().map(|()| prime)).collect()
    }

    /// A line is fixed by its ends, and by which of the graph's independent cycles it differs in
    /// from any other with those ends. That bounds the count.
    fn primes_needed(&self) -> usize {
        let (faces, size, free_ends) = match &self.0 {
            Subject::Shape(shape, query) => {
                let ends = if query.is_of_loops() { 0usize } else { 2 };
                (shape.faces(), shape.size(), ends.saturating_sub(query.ends.len()))
            }
            Subject::Puzzle(puzzle) => {
                let size = puzzle.marks().size();
                (Shape::filled(size).faces(), size, 2)
            }
        };
        let bits = faces + free_ends * size.area().next_power_of_two().ilog2() as usize;
        // The primes are so close to 2^63 that together they lack less than one bit.
        (bits + 2).div_ceil(63) + 1
    }
}
