//! How the loose ends on the frontier are connected behind it.
//!
//! A pairing gives each end, in order, the number of its mate. Pairings are numbered as they turn
//! up, and what a stretch of line makes of each is worked out once and kept in a table.

use hashbrown::HashMap;

use super::key::Interner;
use super::moves::Port;
use crate::base::budget::Stopped;
use crate::base::checkpoint::{Reader, Writer, damaged};
use crate::model::Line;

/// The mate of an end that leads to an end of the whole path.
const TIP: u8 = u8::MAX;

/// A pairing's number, among those with as many ends.
pub(super) type Pairing = u32;
/// What becomes of a pairing when the line would finish too soon.
pub(super) const DEAD: Pairing = Pairing::MAX;
const UNKNOWN: Pairing = DEAD - 1;

/// A [`Port`], by its number among the ends before the splice, or after.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum End {
    Old(u8),
    New(u8),
    Tip,
}

/// What drawing a stretch of line does to pairings of so many ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Splice {
    ends: u8,
    ports: [End; 2],
    /// Whether it is cut in the middle, so that both its ports lead to tips.
    is_cut: bool,
}

/// A splice's number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct SpliceId(u32);

impl SpliceId {
    /// It changes no pairing.
    pub(super) const NONE: Self = Self(u32::MAX);
}

pub(super) struct Pairings {
    line: Line,
    by_ends: Vec<Interner<u8>>,
    ids: HashMap<u64, SpliceId>,
    /// Each splice, and what it makes of each pairing.
    splices: Vec<(Splice, Vec<Pairing>)>,
    /// The largest number of pairings with equally many ends.
    pub most: usize,
    pub bytes: usize,
}

impl Pairings {
    pub(super) fn new(line: Line) -> Self {
        let by_ends = (0..=super::frontier::SLOTS).map(|_| Interner::default()).collect();
        let (ids, splices) = Default::default();
        let mut pairings = Self { line, by_ends, ids, splices, most: 0, bytes: 0 };
        pairings.intern(&[]);
        pairings
    }

    /// The splice that joins `ports`, and so turns the ends in the slots `old` into those in `new`.
    #[inline(always)]
    pub(super) fn splice(
        &mut self,
        ports: [Port; 2],
        is_cut: bool,
        old: u64,
        new: u64,
    ) -> SpliceId {
        let ports = ports.map(|port| match port {
            Port::Old(place) => End::Old((old & place.earlier).count_ones() as u8),
            Port::New(place) => End::New((new & place.earlier).count_ones() as u8),
            Port::Tip => End::Tip,
        });
        if matches!(ports, [End::Old(from), End::New(to)] if from == to) && !is_cut {
            return SpliceId::NONE;
        }
        let splice = Splice { ends: old.count_ones() as u8, ports, is_cut };
        *self.ids.entry(splice.code()).or_insert_with(|| {
            self.splices.push((splice, Vec::new()));
            SpliceId(self.splices.len() as u32 - 1)
        })
    }

    /// What a splice makes of each of `pairings`. The result may lie in `buffer`.
    #[inline(always)]
    pub(super) fn map<'a>(
        &mut self,
        id: SpliceId,
        pairings: &'a [Pairing],
        buffer: &'a mut Vec<Pairing>,
    ) -> &'a [Pairing] {
        let Some((_, table)) = self.splices.get(id.0 as usize) else { return pairings };
        buffer.clear();
        buffer.extend(
            pairings.iter().map(|&old| table.get(old as usize).copied().unwrap_or(UNKNOWN)),
        );
        if buffer.contains(&UNKNOWN) {
            for (new, &old) in buffer.iter_mut().zip(pairings).filter(|(new, _)| **new == UNKNOWN) {
                *new = self.work_out(id, old);
            }
        }
        buffer
    }

    pub(super) fn mates(&self, ends: usize, pairing: Pairing) -> &[u8] {
        &self.by_ends[ends].rows[pairing as usize * ends..][..ends]
    }

    /// How many pairings of so many ends have turned up.
    pub(super) fn count(&self, ends: usize) -> usize {
        self.by_ends[ends].len()
    }

    #[cold]
    fn work_out(&mut self, id: SpliceId, old: Pairing) -> Pairing {
        let splice = self.splices[id.0 as usize].0;
        let mates = splice.apply(self.mates(splice.ends.into(), old), self.line);
        let new = mates.map_or(DEAD, |mates| self.intern(&mates));
        let table = &mut self.splices[id.0 as usize].1;
        let capacity = table.capacity();
        table.resize(table.len().max(old as usize + 1), UNKNOWN);
        table[old as usize] = new;
        self.bytes += size_of::<Pairing>() * (table.capacity() - capacity);
        new
    }

    fn intern(&mut self, mates: &[u8]) -> Pairing {
        let known = &mut self.by_ends[mates.len()];
        let bytes = known.bytes();
        let pairing = known.intern(mates);
        self.bytes += known.bytes() - bytes;
        self.most = self.most.max(known.len());
        pairing as Pairing
    }

    pub(super) fn save(&self, writer: &mut Writer) {
        self.by_ends[1..].iter().for_each(|known| writer.list(&known.rows));
    }

    pub(super) fn load(&mut self, reader: &mut Reader) -> Result<(), Stopped> {
        for ends in 1..self.by_ends.len() {
            for mates in reader.list::<u8>()?.chunks_exact(ends) {
                let is_mutual = |(end, &mate): (u8, &u8)| {
                    mate == TIP || mate != end && mates.get(usize::from(mate)) == Some(&end)
                };
                (0..).zip(mates).all(is_mutual).then(|| self.intern(mates)).ok_or(damaged())?;
            }
        }
        Ok(())
    }
}

impl Splice {
    fn code(self) -> u64 {
        self.ports.iter().fold(u64::from(self.ends) << 1 | u64::from(self.is_cut), |code, port| {
            match *port {
                End::Old(at) => code << 9 | u64::from(at),
                End::New(at) => code << 9 | u64::from(at) | 128,
                End::Tip => code << 9 | 256,
            }
        })
    }

    /// The new pairing, unless the line closes where it must not, or with other pieces left over.
    fn apply(self, old: &[u8], line: Line) -> Option<Vec<u8>> {
        let is_used = |end: u8| self.ports.contains(&End::Old(end));
        let fresh = self.ports.iter().filter(|port| matches!(port, End::New(_))).count();
        let kept = (0..self.ends).filter(|&end| !is_used(end));
        let mut new = vec![TIP; kept.clone().count() + fresh];
        let mut renumbered = vec![TIP; 256];
        for (end, place) in
            kept.clone().zip((0..).filter(|&at| !self.ports.contains(&End::New(at))))
        {
            renumbered[usize::from(end)] = place;
        }
        // Where the stretch leads, once it has been followed along the old pieces.
        let mate = |end: u8| old[usize::from(end)];
        let [a, b] = self.ports.map(|port| match port {
            End::Old(end) => renumbered[usize::from(mate(end))],
            End::New(end) => end,
            End::Tip => TIP,
        });
        if [a, b] == [TIP; 2] && !self.is_cut {
            let is_cycle = matches!(self.ports, [End::Old(a), End::Old(b)] if mate(a) == b);
            if !line.may_finish(is_cycle, new.is_empty()) {
                return None;
            }
        }
        let old_pairs = kept.map(|end| [end, mate(end)].map(|end| renumbered[usize::from(end)]));
        let new_pairs = [[a, b], [b, a]].into_iter().filter(|_| !self.is_cut);
        for [end, mate] in old_pairs.chain(new_pairs).filter(|&[end, _]| end != TIP) {
            new[usize::from(end)] = mate;
        }
        Some(new)
    }
}

#[cfg(test)]
mod tests {
    use super::End::{New, Old, Tip};
    use super::*;

    fn spliced(old: &[u8], ports: [End; 2], line: Line) -> Option<Vec<u8>> {
        Splice { ends: old.len() as u8, ports, is_cut: false }.apply(old, line)
    }

    #[test]
    fn pieces_are_begun_and_joined() {
        assert_eq!(spliced(&[1, 0], [New(1), New(2)], Line::Loop), Some(vec![3, 2, 1, 0]));
        assert_eq!(spliced(&[1, 0, 3, 2], [Old(1), Old(2)], Line::Loop), Some(vec![1, 0]));
        assert_eq!(spliced(&[2, TIP, 0], [Old(0), Tip], Line::Path), Some(vec![TIP, TIP]));
    }

    #[test]
    fn the_line_finishes_only_as_the_last_piece() {
        assert_eq!(spliced(&[1, 0], [Old(0), Old(1)], Line::Loop), Some(vec![]));
        assert_eq!(spliced(&[1, 0], [Old(0), Old(1)], Line::Path), None);
        assert_eq!(spliced(&[1, 0, 3, 2], [Old(0), Old(1)], Line::Loop), None);
        assert_eq!(spliced(&[TIP, TIP], [Old(0), Old(1)], Line::Path), Some(vec![]));
        assert_eq!(spliced(&[TIP, 2, 1], [Old(0), Tip], Line::Path), None);
    }

    #[test]
    fn one_of_several_paths_may_finish_before_the_others() {
        assert_eq!(spliced(&[TIP, 2, 1], [Old(0), Tip], Line::Paths), Some(vec![1, 0]));
        assert_eq!(spliced(&[1, 0], [Old(0), Old(1)], Line::Paths), None);
    }
}
