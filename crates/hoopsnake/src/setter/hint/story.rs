//! A walkthrough in a few passages: how it opens, its key steps, and the routine between them.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::ops::Range;

use super::Hint;
use super::phrases::{list, spelled};
use crate::base::grid::Size;
use crate::base::rank::SortByRank;
use crate::model::Technique;

/// A story has room for so many key steps, and for one more for every so many steps, up to a limit.
const FEWEST_KEYS: usize = 3;
const STEPS_PER_KEY: usize = 60;
const MOST_KEYS: usize = 8;
/// The most kinds of step that the line on a routine names.
const MOST_NAMED: usize = 6;

/// A part of the [story](crate::Walkthrough::story) of a walkthrough.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Passage {
    /// What it is to the story.
    pub kind: PassageKind,
    /// The indices of its hints. Only a routine has more than one.
    pub steps: Range<usize>,
    /// The text of its hint or, for several, a line on where they go and what they take.
    pub text: String,
}

/// What a [`Passage`] is to its story.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PassageKind {
    /// The first step.
    Opening,
    /// One of the few steps that take the most thought.
    Key,
    /// The steps between those.
    Routine,
}

impl PassageKind {
    /// `opening`, `key` or `routine`.
    pub fn name(self) -> &'static str {
        ["opening", "key", "routine"][self as usize]
    }
}

pub(super) fn of(hints: &[Hint], nodes: Size) -> Vec<Passage> {
    let mut story = Vec::new();
    let mut start = 0;
    for single in singled_out(hints).into_iter().chain([hints.len()]) {
        if start < single {
            let text = match &hints[start..single] {
                [only] => only.text.clone(),
                several => routine(several, nodes),
            };
            story.push(Passage { kind: PassageKind::Routine, steps: start..single, text });
        }
        start = single + 1;
        let kind = if single == 0 { PassageKind::Opening } else { PassageKind::Key };
        story.extend(hints.get(single).map(|hint| Passage {
            kind,
            steps: single..start,
            text: hint.text.clone(),
        }));
    }
    story
}

/// The first step, and then the deepest. Where few are deep, each new pattern is a key step too.
fn singled_out(hints: &[Hint]) -> Vec<usize> {
    let room = MOST_KEYS.min(FEWEST_KEYS + hints.len() / STEPS_PER_KEY);
    let mut keys = Vec::from_iter((1..hints.len()).filter(|&index| hints[index].depth > 0));
    keys.sort_slowly_by(|&index| Reverse((hints[index].depth, hints[index].technique)));
    // What-ifs that break at the same place tell much the same.
    let mut broken = HashSet::new();
    keys.retain(|&index| hints[index].illustration.broken.is_none_or(|at| broken.insert(at)));
    keys.truncate(room);
    let mut seen = Vec::from_iter(hints.first().and_then(kind_of));
    for (index, hint) in hints.iter().enumerate().skip(1).filter(|(_, hint)| hint.depth == 0) {
        if let Some(kind) =
            kind_of(hint).filter(|kind| keys.len() < FEWEST_KEYS && !seen.contains(kind))
        {
            seen.push(kind);
            keys.push(index);
        }
    }
    keys.extend(hints.first().map(|_| 0));
    keys.sort_unstable();
    keys
}

/// What a step takes beyond a rule.
fn kind_of(hint: &Hint) -> Option<&'static str> {
    hint.pattern.or(match hint.technique {
        Technique::Rule => None,
        Technique::Pattern if hint.depth == 0 => None,
        Technique::Pattern => Some("a glance ahead"),
        Technique::Closure => Some("a line that must not close yet"),
        Technique::InsideOutside => Some("inside and outside"),
        Technique::Order => Some("a look back along the line"),
        Technique::Cut => Some("a part that is cut off"),
        Technique::WhatIf => Some("a what-if"),
        Technique::Search => Some("a search"),
    })
}

fn routine(hints: &[Hint], nodes: Size) -> String {
    let mut kinds: Vec<(&str, usize, Technique)> = Vec::new();
    for (kind, hint) in hints.iter().filter_map(|hint| Some((kind_of(hint)?, hint))) {
        match kinds.iter_mut().find(|(other, ..)| *other == kind) {
            Some((_, times, _)) => *times += 1,
            None => kinds.push((kind, 1, hint.technique)),
        }
    }
    let has_more = kinds.len() > MOST_NAMED;
    if has_more {
        kinds.sort_slowly_by(|&(_, times, technique)| {
            Reverse((technique.max(Technique::Closure), times))
        });
    }
    let named = kinds.iter().take(MOST_NAMED).map(|&(kind, times, _)| match times {
        1 => kind.into(),
        2 => format!("{kind} (twice)"),
        _ => format!("{kind} ({} times)", spelled(times)),
    });
    let named = Vec::from_iter(named.chain(has_more.then(|| "other patterns".into())));
    let means = if named.is_empty() {
        "by the rules alone".into()
    } else {
        format!("with {}", list(&named, "and"))
    };
    format!("Routine {}, {means}.", whereabouts(hints, nodes))
}

/// The part of the board that has nearly all their marks.
fn whereabouts(hints: &[Hint], nodes: Size) -> String {
    let marks = || hints.iter().flat_map(|hint| &hint.marks).map(|mark| mark.node);
    let half = |indices: Vec<usize>, len: usize, names: [&'static str; 2]| {
        let early = indices.iter().filter(|&&index| 2 * index + 1 < len).count();
        let most = |count: usize| 5 * count >= 4 * indices.len();
        [early, indices.len() - early].into_iter().position(most).map(|side| names[side])
    };
    let level = half(marks().map(|node| node.row).collect(), nodes.rows, ["top", "bottom"]);
    let upright = half(marks().map(|node| node.col).collect(), nodes.cols, ["left", "right"]);
    let is_central = |index: usize, len: usize| (len..3 * len).contains(&(4 * index + 2));
    match (level, upright) {
        _ if marks().all(|it| is_central(it.row, nodes.rows) && is_central(it.col, nodes.cols)) => {
            "in the middle".into()
        }
        (Some(level), Some(upright)) => format!("at the {level} {upright}"),
        (Some(side), None) | (None, Some(side)) => format!("in the {side} half"),
        (None, None) => "across the board".into(),
    }
}
