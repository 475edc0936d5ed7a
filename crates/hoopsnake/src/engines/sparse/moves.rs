//! The ways to visit a node. They depend on a few bits of a key, so each is worked out once.

use super::key::{Interner, LineFields};
use super::rule::Variable;
use super::schedule::{Reading, Schedule};
use super::step::{Place, Step};
use crate::base::bits::subsets;
use crate::base::budget::Stopped;
use crate::model::Line;

/// What a solution does at one node.
#[derive(Clone, Copy, Debug)]
pub(super) struct Choice {
    /// The sides, as bits, on which it has a line to a later node.
    pub sides: u8,
    pub is_visited: bool,
    /// Whether it is a visit that adds to the line's length. A turn at a junction does so only once.
    pub adds_length: bool,
}

/// One end of the stretch of line that a move draws.
#[derive(Clone, Copy, Debug)]
pub(super) enum Port {
    /// It meets the loose end in this place, or becomes one there.
    Old(Place),
    New(Place),
    /// It is an end of the whole path.
    Tip,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Move {
    pub choice: Choice,
    /// None if it draws nothing.
    pub ports: Option<[Port; 2]>,
    /// Whether what it draws has a root, so that both its ports become tips.
    pub is_cut: bool,
}

/// The moves of one step, for each value of the bits that it looks at.
#[derive(Default)]
pub(super) struct Moves {
    /// The bits that it looks at, and replaces.
    pub mask: Vec<u64>,
    seen: Interner<u64>,
    /// Where the moves for each of `seen` begin.
    starts: Vec<usize>,
    pub moves: Vec<Move>,
    /// For each move, the new bits.
    pub results: Vec<u64>,
}

/// A step, with all else that its moves depend on.
pub(super) struct Situation<'a> {
    pub step: &'a Step<'a>,
    pub line: Line,
    pub fields: LineFields,
    pub readings: &'a [Reading],
    pub counts_dark_tips: bool,
}

/// Is told of every so many partial moves, with the bytes that the finished ones take.
pub(super) type Tick<'a> = &'a mut dyn FnMut(usize) -> Result<(), Stopped>;

impl Moves {
    pub(super) fn begin(&mut self, situation: &Situation, schedule: &Schedule) {
        let Situation { step, fields, readings, .. } = *situation;
        self.mask.clear();
        self.mask.resize(schedule.words, 0);
        let places = step.own.into_iter().chain(step.onward.iter().map(|onward| onward.place));
        let slots = places.flat_map(|place| [fields.ends, fields.full].map(|f| f.bit(place.slot)));
        let rules = readings.iter().map(|reading| reading.field);
        for field in slots.chain(rules).chain([fields.whole, fields.tips, fields.dark_tips]) {
            field.cover(&mut self.mask);
        }
        self.seen.clear();
        self.starts.clear();
        self.starts.push(0);
        self.moves.clear();
        self.results.clear();
    }

    pub(super) fn bytes(&self) -> usize {
        let moves = size_of::<Move>() * self.moves.capacity() + 8 * self.results.capacity();
        self.seen.bytes() + 2 * (moves + 8 * self.starts.capacity())
    }

    /// Which of the moves are open to a key whose masked bits are `local`.
    #[inline(always)]
    pub(super) fn from(
        &mut self,
        local: &[u64],
        situation: &Situation,
        tick: Tick,
    ) -> Result<std::ops::Range<usize>, Stopped> {
        let index = self.seen.intern(local);
        if index + 1 == self.starts.len() {
            self.work_out(local, situation, tick)?;
        }
        Ok(self.starts[index]..self.starts[index + 1])
    }

    #[cold]
    fn work_out(
        &mut self,
        local: &[u64],
        situation: &Situation,
        tick: Tick,
    ) -> Result<(), Stopped> {
        let sides = situation.step.onward.iter().map(|onward| 1 << onward.link.side as u32).sum();
        // Keys with some readings behind them. A guess puts both its values here.
        let mut pending = Vec::new();
        for sides in subsets(sides) {
            let Some((drawn, is_tip, key)) = situation.draw(local, sides as u8) else { continue };
            pending.push((key, situation.readings));
            while let Some((key, readings)) = pending.pop() {
                tick(self.bytes())?;
                let Some(variable) = readings.first().map(|reading| reading.variable) else {
                    self.moves.push(drawn);
                    self.results.extend(key);
                    continue;
                };
                let (now, later) =
                    readings.split_at(readings.partition_point(|r| r.variable == variable));
                let value = match variable {
                    Variable::Edge(_, side) => sides >> side & 1 == 1,
                    Variable::Visited(_) => drawn.choice.is_visited,
                    Variable::End(_) => is_tip,
                    Variable::Guess(_) => {
                        pending.extend(read(key.clone(), now, true).map(|key| (key, later)));
                        false
                    }
                };
                pending.extend(read(key, now, value).map(|key| (key, later)));
            }
        }
        self.starts.push(self.moves.len());
        Ok(())
    }
}

/// Lets some rules read their common variable, unless its value breaks one.
fn read(mut key: Vec<u64>, readings: &[Reading], value: bool) -> Option<Vec<u64>> {
    for Reading { field, demand, remaining, value: wanted, .. } in readings {
        let state = demand.read(field.get(&key), value == *wanted, *remaining)?;
        field.set(&mut key, state);
    }
    Some(key)
}

impl Situation<'_> {
    /// Draws lines on `sides`, if the node and its neighbours can have them. With the move come
    /// whether the path ends here, and the new bits.
    fn draw(&self, local: &[u64], sides: u8) -> Option<(Move, bool, Vec<u64>)> {
        let Self { step: Step { site, own, onward, .. }, fields, .. } = self;
        let incoming = own.map_or(0, |own| self.lines(local, own));
        let degree = incoming + sides.count_ones();
        let is_tip = degree == 1;
        // One of several lines may finish while others go on.
        let is_single = self.line.is_single();
        let tips = fields.tips.get(local) + u64::from(is_tip && is_single);
        let is_allowed = degree <= 2
            && (degree > 0 || !site.must_visit)
            && site.is_end.is_none_or(|is_end| is_end == is_tip)
            && tips <= 2
            && (sides == 0 || !is_single || fields.whole.get(local) == 0);
        let mut key = is_allowed.then(|| local.to_vec())?;

        let mut ports = Vec::from_iter(own.filter(|_| incoming == 1).map(Port::Old));
        let mut is_cut = site.is_root;
        own.inspect(|&own| self.set_lines(&mut key, own, 0));
        for onward in onward {
            let is_drawn = sides >> onward.link.side as u8 & 1 == 1;
            let lines = self.lines(&key, onward.place) + u32::from(is_drawn);
            if lines > onward.capacity || onward.link.is_forced && !is_drawn {
                return None;
            }
            self.set_lines(&mut key, onward.place, lines);
            is_cut |= is_drawn && lines == 2 && onward.is_root;
            match onward.was.filter(|&was| self.lines(local, was) == 1) {
                _ if !is_drawn => {}
                Some(was) => ports.push(Port::Old(was)),
                None if lines == 1 => ports.push(Port::New(onward.place)),
                // Both links lead to one node, and make a loop of their own.
                None if self.line == Line::Loop || is_cut => ports = vec![Port::Tip; 2],
                None => return None,
            }
        }
        if is_tip {
            ports.push(Port::Tip);
            fields.tips.set(&mut key, tips);
            let is_dark = self.counts_dark_tips && is_single && site.cell().is_dark();
            fields.dark_tips.set(&mut key, fields.dark_tips.get(local) + u64::from(is_dark));
        }
        let adds_length = degree > 0 && sides & site.bridge == 0;
        let choice = Choice { sides, is_visited: degree > 0, adds_length };
        Some((Move { choice, ports: ports.try_into().ok(), is_cut }, is_tip, key))
    }

    fn lines(&self, key: &[u64], Place { slot, .. }: Place) -> u32 {
        (self.fields.ends.bit(slot).get(key) + 2 * self.fields.full.bit(slot).get(key)) as u32
    }

    fn set_lines(&self, key: &mut [u64], Place { slot, .. }: Place, lines: u32) {
        self.fields.ends.bit(slot).set(key, (lines == 1).into());
        self.fields.full.bit(slot).set(key, (lines == 2).into());
    }
}
