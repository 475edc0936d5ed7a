//! Counts modulo a number, and the way back from residues to the count.

use std::fmt;
use std::str::FromStr;

use num_bigint::BigUint;

use crate::base::budget::{Budget, Stopped};
use crate::base::rank::SortByRank;

/// A number from 2 to [`Modulus::MAX`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Modulus(u64);

/// Text that is no [`Modulus`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a whole number from 2 to {}", Modulus::MAX)]
#[non_exhaustive]
pub struct BadModulus;

/// Why residues give no count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum JoinError {
    /// There is no residue to check the others with.
    #[error("expected at least two residues, since one is kept as a check")]
    TooFew,
    /// This modulus has a factor in common with another, or is there twice.
    #[error("the modulus {0} shares a factor with another")]
    CommonFactor(Modulus),
    /// The spare residue does not agree with the others.
    #[error("the spare residue disagrees with the others: one is wrong, or there are too few")]
    Disagreement,
}

impl Modulus {
    /// 2⁶³, under which the sum of two residues fits in a word.
    pub const MAX: u64 = 1 << 63;

    /// This modulus, if it is in range.
    pub fn new(modulus: u64) -> Option<Self> {
        (2..=Self::MAX).contains(&modulus).then_some(Self(modulus))
    }

    /// Its value.
    pub fn get(self) -> u64 {
        self.0
    }

    /// The count that has these residues, by the Chinese remainder theorem.
    ///
    /// The one with the least modulus is kept back, and must agree with the result. So a wrong
    /// residue, or too few of them, goes unnoticed only with a chance of one in that modulus.
    ///
    /// ```
    /// use hoopsnake::Modulus;
    ///
    /// let residues = [101, 103, 107].map(|m| (9349 % m, Modulus::new(m).unwrap()));
    /// assert_eq!(Modulus::join(&residues), Ok(9349u32.into()));
    /// ```
    pub fn join(residues: &[(u64, Self)]) -> Result<BigUint, JoinError> {
        Self::join_within(residues, &Budget::default()).expect("the default budget has no limits")
    }

    /// Like [`Self::join`], but it can be stopped. Its time grows with the square of their number.
    pub fn join_within(
        residues: &[(u64, Self)],
        budget: &Budget,
    ) -> Result<Result<BigUint, JoinError>, Stopped> {
        let mut residues = residues.to_vec();
        residues.sort_slowly_by(|&(_, modulus)| modulus);
        let [(spare, spare_modulus), others @ ..] = &residues[..] else {
            return Ok(Err(JoinError::TooFew));
        };
        let (mut value, mut product) = (BigUint::ZERO, BigUint::from(1u8));
        for &(residue, modulus) in others {
            budget.poll()?;
            match modulus.lifter(&product) {
                Some(lift) => lift(&mut value, residue),
                None => return Ok(Err(JoinError::CommonFactor(modulus))),
            }
            product *= modulus.0;
        }
        Ok(match spare_modulus.lifter(&product) {
            _ if others.is_empty() => Err(JoinError::TooFew),
            None => Err(JoinError::CommonFactor(*spare_modulus)),
            Some(_) if spare_modulus.reduce(&value) != spare % spare_modulus.0 => {
                Err(JoinError::Disagreement)
            }
            Some(_) => Ok(value),
        })
    }

    /// The primes below [`Self::MAX`], the largest first.
    pub(crate) fn primes() -> impl Iterator<Item = Self> {
        Self::primes_below(Self::MAX)
    }

    /// The primes from an even `limit` down to 41.
    pub(crate) fn primes_below(limit: u64) -> impl Iterator<Item = Self> {
        (41..limit).rev().step_by(2).map(Self).filter(|candidate| candidate.is_prime())
    }

    /// A function that gives a number below `product` a further residue, by adding a multiple of
    /// `product`. There is none if that has a factor in common with this modulus.
    pub(crate) fn lifter(self, product: &BigUint) -> Option<impl Fn(&mut BigUint, u64)> {
        let inverse = self.inverse(self.reduce(product))?;
        Some(move |value: &mut BigUint, residue| {
            *value += product * self.mul(self.sub(residue % self.0, self.reduce(value)), inverse);
        })
    }

    pub(crate) fn reduce(self, number: &BigUint) -> u64 {
        (number % self.0).iter_u64_digits().next().unwrap_or(0)
    }

    /// Without a branch, so that it can be done on a vector.
    #[inline(always)]
    pub(crate) fn add(self, a: u64, b: u64) -> u64 {
        (a + b).min((a + b).wrapping_sub(self.0))
    }

    pub(crate) fn sub(self, a: u64, b: u64) -> u64 {
        self.add(a, self.0 - b)
    }

    pub(crate) fn mul(self, a: u64, b: u64) -> u64 {
        (u128::from(a) * u128::from(b) % u128::from(self.0)) as u64
    }

    pub(crate) fn inverse(self, number: u64) -> Option<u64> {
        BigUint::from(number).modinv(&self.0.into()).map(|inverse| self.reduce(&inverse))
    }

    /// Miller and Rabin's test of an odd number above 37. These bases make it exact below 2^64.
    fn is_prime(self) -> bool {
        let bases = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
        let twos = (self.0 - 1).trailing_zeros();
        !bases.iter().any(|&base| self.0.is_multiple_of(base))
            && bases.into_iter().all(|base| {
                let bits = (twos..u64::BITS).rev().map(|bit| (self.0 - 1) >> bit & 1 == 1);
                let power =
                    bits.fold(1, |x, bit| self.mul(self.mul(x, x), if bit { base } else { 1 }));
                let squares = std::iter::successors(Some(power), |&x| Some(self.mul(x, x)));
                power == 1 || squares.take(twos as usize).any(|x| x == self.0 - 1)
            })
    }
}

impl FromStr for Modulus {
    type Err = BadModulus;

    fn from_str(text: &str) -> Result<Self, BadModulus> {
        text.trim().parse().ok().and_then(Self::new).ok_or(BadModulus)
    }
}

impl fmt::Display for Modulus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn primes_are_told_from_composites() {
        for odd in (41..3000).step_by(2).chain([3_215_031_751]) {
            let has_factor = (2..=u64::isqrt(odd)).any(|factor| odd % factor == 0);
            assert_eq!(Modulus(odd).is_prime(), !has_factor, "{odd}");
        }
        assert!(Modulus::primes().map(|prime| Modulus::MAX - prime.0).take(3).eq([25, 165, 259]));
    }

    #[test]
    fn the_spare_residue_catches_a_wrong_or_a_missing_one() {
        let count = BigUint::from(3u8).pow(100);
        let mut residues: Vec<_> =
            Modulus::primes().take(4).map(|m| (m.reduce(&count), m)).collect();
        assert_eq!(Modulus::join(&residues), Ok(count));
        assert_eq!(Modulus::join(&residues[1..]), Err(JoinError::Disagreement));
        assert_eq!(Modulus::join(&residues[..1]), Err(JoinError::TooFew));
        assert_eq!(Modulus::join(&[residues[0]; 2]), Err(JoinError::CommonFactor(residues[0].1)));
        residues[2].0 ^= 1;
        assert_eq!(Modulus::join(&residues), Err(JoinError::Disagreement));
    }
}
