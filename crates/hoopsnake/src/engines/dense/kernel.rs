//! Runs a program's operations. Nearly all of a large count's arithmetic happens here.

use super::dyck::Dyck;
use super::lanes::Adder;
use super::program::{Op, Slot};

/// Runs `ops` on `buffer`, and hands each count of closed loops to `close`.
///
/// Always inlined, so that it is compiled for the caller's vector instructions.
#[inline(always)]
pub(super) fn run<A: Adder>(
    adder: A,
    ops: &[Op],
    buffer: &mut [A::Value],
    dyck: &Dyck,
    mut close: impl FnMut(A::Value),
) {
    for &op in ops {
        match op {
            Op::Clear { to, pairs } => buffer[to..][..dyck.count(pairs)].fill(A::ZERO),
            Op::Add { to, from, pairs } => {
                let len = dyck.count(pairs);
                let [to, from] = slices(buffer, [(to, len), (from, len)]);
                for (to, from) in to.iter_mut().zip(from) {
                    *to = adder.plus(*to, *from);
                }
            }
            Op::AddTwo { to, from: [a, b], pairs } => {
                let len = dyck.count(pairs);
                let [to, a, b] = slices(buffer, [(to, len), (a, len), (b, len)]);
                for ((to, a), b) in to.iter_mut().zip(a).zip(b) {
                    *to = adder.plus(adder.plus(*to, *a), *b);
                }
            }
            Op::AddCupped { long, short, pairs, gap } => {
                let [long, short] =
                    slices(buffer, [(long, dyck.count(pairs + 1)), (short, dyck.count(pairs))]);
                for (&target, short) in dyck.gap(pairs, gap).cupped.iter().zip(short) {
                    long[target as usize] = adder.plus(long[target as usize], *short);
                }
            }
            Op::SetCapped { short, long, pairs, gap } => {
                let [long, short] =
                    slices(buffer, [(long, dyck.count(pairs + 1)), (short, dyck.count(pairs))]);
                let gap = dyck.gap(pairs, gap);
                for (short, &source) in short.iter_mut().zip(&gap.first_sources) {
                    *short = long[source as usize];
                }
                for &[target, source] in &gap.more_sources {
                    short[target as usize] =
                        adder.plus(short[target as usize], long[source as usize]);
                }
            }
            Op::EvenStep { empty, full, both, pairs, gap } => {
                let (len, long) = (dyck.count(pairs), dyck.count(pairs + 1));
                let [empty, full, both] = slices(buffer, [(empty, len), (full, len), (both, long)]);
                let gap = dyck.gap(pairs, gap);
                let words = gap.cupped.iter().zip(&gap.first_sources);
                for ((empty, full), (&cupped, &source)) in
                    empty.iter_mut().zip(&mut *full).zip(words)
                {
                    let old = *empty;
                    *empty = adder.plus(old, *full);
                    *full = both[source as usize];
                    both[cupped as usize] = adder.plus(both[cupped as usize], old);
                }
                for &[target, source] in &gap.more_sources {
                    full[target as usize] =
                        adder.plus(full[target as usize], both[source as usize]);
                }
            }
            Op::Close { slot } => close(buffer[slot]),
        }
    }
}

#[inline(always)]
fn slices<V, const N: usize>(buffer: &mut [V], slices: [(Slot, usize); N]) -> [&mut [V]; N] {
    buffer
        .get_disjoint_mut(slices.map(|(slot, len)| slot..slot + len))
        .expect("the compiler gives each slice a slot of its own")
}
