//! Finds the shortest linear recurrence of some integers, from its images modulo primes.

use num_bigint::{BigInt, BigUint, Sign};

use crate::base::budget::{Budget, Progress, Stopped};
use crate::base::modular::Modulus;

/// The shortest `c` such that each term from the `c.len()`th on is `c[0]` times the one before,
/// plus `c[1]` times the one before that, and so on. It is checked on every term.
///
/// `terms` must not be negative, and must begin a sequence whose order is at most half their number.
/// Its coefficients are then integers, by Fatou's lemma.
pub(super) fn shortest_recurrence(
    terms: &[BigInt],
    budget: &Budget,
) -> Result<Vec<BigInt>, Stopped> {
    let (mut lifted, mut product) = (Vec::new(), BigUint::from(1u8));
    for prime in Modulus::primes() {
        let residues: Vec<_> = terms.iter().map(|term| prime.reduce(term.magnitude())).collect();
        let image = berlekamp_massey(&residues, prime, budget)?;
        // A few primes make the recurrence seem shorter than it is. None makes it longer.
        if image.len() > lifted.len() {
            (lifted, product) = (vec![BigUint::ZERO; image.len()], 1u8.into());
        }
        if let Some(lift) = prime.lifter(&product).filter(|_| image.len() == lifted.len()) {
            lifted.iter_mut().zip(&image).for_each(|(value, &residue)| lift(value, residue));
        } else {
            continue;
        }
        product *= prime.get();
        let signed = |value: &BigUint| match &product - value {
            negated if negated < *value => BigInt::from_biguint(Sign::Minus, negated),
            _ => value.clone().into(),
        };
        let coefficients: Vec<_> = lifted.iter().map(signed).collect();
        if fits(&coefficients, terms, budget)? {
            return Ok(coefficients);
        }
    }
    unreachable!("the product of the primes outgrows every coefficient")
}

fn fits(coefficients: &[BigInt], terms: &[BigInt], budget: &Budget) -> Result<bool, Stopped> {
    for window in terms.windows(coefficients.len() + 1) {
        budget.report(Progress::default())?;
        let products =
            coefficients.iter().zip(window.iter().rev().skip(1)).map(|(c, term)| c * term);
        if products.sum::<BigInt>() != window[coefficients.len()] {
            return Ok(false);
        }
    }
    Ok(true)
}

fn berlekamp_massey(terms: &[u64], prime: Modulus, budget: &Budget) -> Result<Vec<u64>, Stopped> {
    // Polynomials that start with 1 and annihilate the terms: so far, and before the order last grew.
    let (mut current, mut earlier) = (vec![1], vec![1]);
    let (mut earlier_index, mut inverse_of_its_miss) = (0, 1);
    for index in 1..=terms.len() {
        budget.report(Progress::default())?;
        let products =
            current.iter().zip(terms[..index].iter().rev()).map(|(&c, &t)| prime.mul(c, t));
        let miss = products.fold(0, |sum, product| prime.add(sum, product));
        if miss == 0 {
            continue;
        }
        let (shift, factor) = (index - earlier_index, prime.mul(miss, inverse_of_its_miss));
        let mut mended = current.clone();
        mended.resize(current.len().max(shift + earlier.len()), 0);
        for (to, &from) in mended[shift..].iter_mut().zip(&earlier) {
            *to = prime.sub(*to, prime.mul(factor, from));
        }
        if mended.len() > current.len() {
            let inverse = prime.inverse(miss).expect("the modulus is prime");
            (earlier, earlier_index, inverse_of_its_miss) = (current, index, inverse);
        }
        current = mended;
    }
    Ok(current[1..].iter().map(|&coefficient| prime.sub(0, coefficient)).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shortest(terms: impl IntoIterator<Item = BigInt>) -> Vec<BigInt> {
        shortest_recurrence(&Vec::from_iter(terms), &Budget::default()).unwrap()
    }

    #[test]
    fn short_recurrences_are_found() {
        let of = |terms: &[u8]| shortest(terms.iter().map(|&term| term.into()));
        assert_eq!(of(&[1, 1, 2, 3, 5, 8]), [1.into(), 1.into()]);
        assert_eq!(of(&[0, 1, 4, 9, 16, 25, 36]), [3.into(), (-3).into(), 1.into()]);
        assert_eq!(of(&[7, 0, 0, 0]), [0.into()]);
        assert_eq!(of(&[0, 0]), []);
    }

    #[test]
    fn a_prime_that_hides_a_part_of_the_sequence_is_passed_over() {
        let prime = Modulus::primes().next().unwrap().get();
        let ratio = BigInt::from(10).pow(50);
        let terms = (0..6).map(|n| ratio.pow(n) * prime + 1);
        assert_eq!(shortest(terms), [&ratio + 1, -&ratio]);
    }
}
