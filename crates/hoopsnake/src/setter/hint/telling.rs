//! Turns steps into hints: the sentences, once with letters and once with rows and columns, and
//! the illustration.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::Hint;
use super::chains::{self, MOST_LEADING, drawn_by, stretches};
use super::phrases::sentence;
use super::places::nodes_at;
use super::wording::Wording;
use crate::base::grid::{Cell, Spot};
use crate::base::rank::SortByRank;
use crate::board::Board;
use crate::draw::illustration::{EarlierNotes, Fact, Illustration, Locus, Token, locus_of_cell};
use crate::engines::deduce::{Background, Deducer, Inference};
use crate::model::{Focus, Lit};
use crate::setter::steps::{Proof, Step};

/// Remembers what its hints have noted, so that nothing is proved twice.
pub(super) struct Teller<'a> {
    board: &'a Board,
    noted: BTreeSet<Lit>,
    notes: Vec<Fact>,
}

/// All that a step has to say.
struct Argument {
    background: Background,
    /// The one inference of a plain step, or those from a supposition to the broken rule.
    chain: Vec<Inference>,
    /// What a what-if or a search shows.
    shown: Option<Lit>,
}

/// A hint's words with one kind of names.
#[derive(Default)]
struct Words {
    look: String,
    /// How many places that names.
    first_letters: usize,
    leading: Vec<String>,
    why: String,
    /// The steps of a what-if.
    steps: Vec<String>,
    so: String,
}

impl<'a> Teller<'a> {
    pub(super) fn new(board: &'a Board) -> Self {
        Self { board, noted: BTreeSet::new(), notes: Vec::new() }
    }

    /// Takes the notes of a step that the solver has made already.
    pub(super) fn note(&mut self, deducer: &mut Deducer, step: &Step) {
        self.argue(deducer, step, |_, _| ());
    }

    pub(super) fn hint(&mut self, deducer: &mut Deducer, step: &Step) -> Hint {
        let (board, earlier) = (self.board, self.notes.len());
        let mut hint =
            self.argue(deducer, step, |deducer, argument| argument.hint(deducer, board, step));
        hint.illustration.notes = self.notes[earlier..].into();
        hint.illustration.earlier_notes.1 = earlier;
        hint
    }

    /// Lets each of the hints that it has given show the notes before it.
    pub(super) fn share_notes(self, hints: &mut [Hint]) {
        let all: Arc<[Fact]> = self.notes.into();
        for Hint { illustration: Illustration { earlier_notes, .. }, .. } in hints {
            *earlier_notes = EarlierNotes(all.clone(), earlier_notes.1);
        }
    }

    /// Shows `then` the argument, in the state that it speaks of.
    fn argue<T>(
        &mut self,
        deducer: &mut Deducer,
        step: &Step,
        then: impl FnOnce(&Deducer, &Argument) -> T,
    ) -> T {
        let is_noted = |lit| self.noted.contains(&lit);
        let finish = |deducer: &Deducer, argument: Argument| {
            (then(deducer, &argument), argument.background.lits)
        };
        let shown = Some(step.lits[0]);
        let (result, lits) = match step.proof {
            Proof::Inferred => {
                let (inference, background) = deducer.argument(&step.lits, is_noted);
                finish(deducer, Argument { background, chain: vec![inference], shown: None })
            }
            Proof::WhatIf(reach, _) => deducer
                .what_if(step.lits[0], reach, |deducer, broken, start| {
                    let chain = deducer.chain(broken, start);
                    let premises = chain.iter().flat_map(|it| &it.premises).copied();
                    let before = premises.filter(|&lit| deducer.position(lit) < start).collect();
                    let background = deducer.background(before, start, is_noted);
                    finish(deducer, Argument { background, chain, shown })
                })
                .expect("nothing has changed since the what-if was found"),
            Proof::Search => {
                let background = deducer.background(Vec::new(), 0, is_noted);
                finish(deducer, Argument { background, chain: Vec::new(), shown })
            }
        };
        let stays = |fact: &Fact| !matches!(fact.token, Token::Heading(_) | Token::NoEnd);
        self.notes.extend(
            Wording::new(deducer, self.board, false).facts(&lits).into_iter().filter(stays),
        );
        self.noted.extend(lits);
        result
    }
}

impl Argument {
    fn hint(&self, deducer: &Deducer, board: &Board, step: &Step) -> Hint {
        let (mut lettered, mut plain) =
            (Wording::new(deducer, board, true), Wording::new(deducer, board, false));
        let Words { look, first_letters, leading, why, steps, so } = self.words(&mut lettered);
        let why = leading.into_iter().chain([why]).chain(steps).collect();
        let own = self.words(&mut plain);
        let (text, chain) = match self.is_what_if() {
            true => {
                let shown = plain.predicate(plain.facts(&step.lits)[0].token, 1);
                let text = format!("{} That breaks a rule, so it {shown}.", own.why);
                (text, [own.leading, own.steps].concat())
            }
            false => (format!("{} {}", own.why, own.so), own.leading),
        };
        let premises = self.chain.iter().flat_map(|inference| &inference.premises).copied();
        let illustration = Illustration {
            area: self.area(&plain),
            letters: lettered.names.lettered.unwrap_or_default(),
            first_letters,
            premises: self.known_among(premises, &plain),
            supposed: self.supposed(&plain),
            broken: self
                .chain
                .last()
                .filter(|_| self.is_what_if())
                .and_then(|it| plain.subjects(it).pop()),
            conclusions: plain.facts(&step.lits),
            ..Illustration::default()
        };
        let Illustration { letters, premises, conclusions, .. } = &illustration;
        let facts =
            premises.iter().chain(conclusions).chain(illustration.supposed.iter().flatten());
        let places = facts.map(|fact| fact.at).chain(letters.iter().copied());
        let mut nodes =
            Vec::from_iter(places.flat_map(|at| nodes_at(at, board.genre.is_on_points())));
        nodes.retain(|&node| board.nodes().contains(node));
        // A cell between grid points has no node of its own, so its top left corner stands for it.
        if nodes.is_empty() {
            nodes.extend(step.lits.iter().filter_map(|&lit| Some(deducer.mark(lit)?.node)));
        }
        nodes.sort_unstable();
        nodes.dedup();
        let own =
            self.background.inferences.iter().chain(&self.chain).filter(|_| self.shown.is_none());
        Hint {
            technique: step.technique,
            marks: step.lits.iter().filter_map(|&lit| deducer.mark(lit)).collect(),
            pattern: own
                .rev()
                .take(1 + MOST_LEADING)
                .find_map(|inference| plain.rule(inference)?.0.name),
            depth: step.depth(),
            nodes,
            text,
            chain,
            illustration,
            look,
            why,
            so,
        }
    }

    fn is_what_if(&self) -> bool {
        self.shown.is_some() && !self.chain.is_empty()
    }

    fn words(&self, wording: &mut Wording) -> Words {
        let Some(shown) = self.shown else {
            let inference = &self.chain[0];
            let look = look(wording, inference);
            let first_letters = wording.names.lettered.as_ref().map_or(0, Vec::len);
            let leading = chains::leading(wording, &self.background.inferences);
            let why = wording.why(inference).unwrap_or_else(|| chains::NO_CHOICE.into());
            let so = format!("So {}.", wording.so(inference).unwrap_or_default());
            return Words {
                look,
                first_letters,
                leading,
                why: sentence(&why),
                so,
                steps: Vec::new(),
            };
        };
        let [truth, opposite] = [shown, !shown].map(|lit| wording.facts(&[lit])[0]);
        let [truth_is, opposite_is] = [truth, opposite].map(|it| wording.predicate(it.token, 1));
        let has_letters = wording.names.lettered.is_some();
        let name = if has_letters && self.is_what_if() {
            "(1)".into()
        } else {
            wording.names.of(truth.at)
        };
        let so = format!("So {name} {truth_is}.");
        let Some((broken, between)) = self.chain.split_last() else {
            let why = format!(
                "No short argument is left. Only a search through all the possibilities settles {name}."
            );
            return Words {
                look: format!("Look at {name}."),
                first_letters: 1,
                why,
                so,
                ..Words::default()
            };
        };
        let leading = chains::before_a_what_if(wording, &self.background.inferences);
        let mut steps =
            if has_letters { chains::numbered } else { chains::brief }(wording, between);
        steps.push(format!("Now {}.", wording.fault(broken)));
        let look = format!("Ask what follows if {name} {opposite_is}.");
        Words {
            look,
            first_letters: 0,
            leading,
            why: format!("Suppose {name} {opposite_is}."),
            steps,
            so,
        }
    }

    /// The cells or nodes to look at: the clues, and what they count.
    fn area(&self, wording: &Wording) -> Vec<Locus> {
        let board = wording.board;
        let inference = match self.shown {
            Some(shown) => return wording.facts(&[shown]).iter().map(|fact| fact.at).collect(),
            None => &self.chain[0],
        };
        let cells: Vec<Cell> = match (wording.margin(inference), wording.rule(inference)) {
            (Some((Spot::Row(row), _)), _) => {
                (0..board.size.cols).map(|col| Cell::new(row, col)).collect()
            }
            (Some((Spot::Column(col), _)), _) => {
                (0..board.size.rows).map(|row| Cell::new(row, col)).collect()
            }
            (_, Some((rule, origin))) if rule.focus == Focus::Room => board.room(origin.at).into(),
            (_, Some((rule, _))) if rule.counted.is_some() && !board.genre.is_on_points() => {
                let counted = wording.facts(wording.deducer.counted(inference.cause).0);
                counted.iter().flat_map(|fact| nodes_at(fact.at, false)).collect()
            }
            _ => Vec::new(),
        };
        let mut area =
            Vec::from_iter(cells.into_iter().map(locus_of_cell).chain(wording.subjects(inference)));
        area.sort_unstable();
        area.dedup();
        area
    }

    /// Those `premises` that were known before the step, and that the clues do not show anyway.
    fn known_among(&self, premises: impl Iterator<Item = Lit>, wording: &Wording) -> Vec<Fact> {
        let deducer = wording.deducer;
        let start =
            self.shown.filter(|_| self.is_what_if()).map_or(usize::MAX, |it| deducer.position(it));
        let is_known = |&lit: &Lit| deducer.position(lit) < start && !deducer.is_clue_itself(lit);
        let mut facts = wording.facts(&Vec::from_iter(premises.filter(is_known)));
        facts.retain(|fact| !wording.is_at_a_block(fact.at));
        facts.sort_slowly();
        facts.dedup();
        facts
    }

    fn supposed(&self, wording: &Wording) -> Vec<Vec<Fact>> {
        let (Some(shown), Some((_, between))) = (self.shown, self.chain.split_last()) else {
            return Vec::new();
        };
        let steps =
            stretches(wording, between).into_iter().map(|stretch| drawn_by(wording, stretch));
        [wording.facts(&[!shown])]
            .into_iter()
            .chain(steps.filter(|facts| !facts.is_empty()))
            .collect()
    }
}

/// A letter alone would be taken for that of a cell.
fn look(wording: &mut Wording, inference: &Inference) -> String {
    let noun = match wording.subjects(inference).first().map(|at| at.row % 2 + at.col % 2) {
        _ if wording.margin(inference).is_some() => "",
        None => return "Look at the whole board.".into(),
        Some(0) => "the point ",
        Some(1) => "the edge ",
        Some(_) => "",
    };
    format!("Look at {noun}{}.", wording.place(inference))
}
