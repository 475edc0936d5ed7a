//! Turns a line of text into glyphs, in whichever fonts and directions it needs.
//!
//! The line is cut into runs that each have one direction, one script and one font, and each run is
//! shaped by itself. Shaping joins letters and places marks, so glyphs and characters need not
//! pair off, and no single glyph can be swapped for another font's afterwards.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use hoopsnake::Segment;
use rustybuzz::ttf_parser::{GlyphId, OutlineBuilder};
use rustybuzz::{Direction, ShapePlan, UnicodeBuffer};
use unicode_bidi::ParagraphBidiInfo;
use unicode_script::{Script, UnicodeScript};

use crate::fonts::{Fonts, Style};

/// How each font shapes each script. Working that out takes far longer than shaping a line.
pub(crate) type Plans =
    Mutex<HashMap<(usize, Direction, Option<rustybuzz::Script>), Arc<ShapePlan>>>;

/// The glyphs that together stand for one or a few characters.
pub(crate) struct Cluster<'a> {
    pub text: &'a str,
    /// An index of [`Fonts::faces`].
    pub font: usize,
    pub glyphs: Vec<Glyph>,
}

pub(crate) struct Glyph {
    pub id: u16,
    /// How far right of the line's start, and how far below its baseline.
    pub at: [f32; 2],
}

impl Fonts<'_> {
    /// The clusters of `text` from left to right, and their width.
    pub(crate) fn shape<'t>(&self, text: &'t str, style: Style) -> (Vec<Cluster<'t>>, f32) {
        let (mut clusters, mut pen) = (Vec::new(), 0.0);
        if text.is_empty() {
            return (clusters, pen);
        }
        let (levels, directed) = ParagraphBidiInfo::new(text, None).visual_runs(0..text.len());
        for part in directed {
            let is_leftward = levels[part.start].is_rtl();
            let mut runs = self.runs(&text[part], style.is_bold);
            if is_leftward {
                runs.reverse();
            }
            for (run, font) in runs {
                let direction =
                    if is_leftward { Direction::RightToLeft } else { Direction::LeftToRight };
                self.shape_run(run, font, direction, style.size, &mut pen, &mut clusters);
            }
        }
        (clusters, pen)
    }

    /// Each script's stretch of `text` stays in one font, if any has all of it.
    fn runs<'t>(&self, text: &'t str, is_bold: bool) -> Vec<(&'t str, usize)> {
        let own_script = |char: char| {
            Some(char.script())
                .filter(|script| !matches!(script, Script::Common | Script::Inherited))
        };
        let first_with = |text: &str| self.choices(is_bold).find(|&font| self.has(font, text));
        let mut runs = Vec::new();
        for (stretch, _) in split_by(text, own_script) {
            let whole = first_with(stretch);
            // An accent or a joiner stays with its letter.
            let font_of = |char: char| {
                let own = || first_with(char.encode_utf8(&mut [0; 4]));
                whole.or_else(|| (char.script() != Script::Inherited).then(own).flatten())
            };
            runs.extend(
                split_by(stretch, font_of).into_iter().map(|(run, font)| (run, font.unwrap_or(0))),
            );
        }
        runs
    }

    fn shape_run<'t>(
        &self,
        run: &'t str,
        font: usize,
        direction: Direction,
        size: f32,
        pen: &mut f32,
        clusters: &mut Vec<Cluster<'t>>,
    ) {
        let (face, mut buffer) = (&self.faces[font], UnicodeBuffer::new());
        buffer.push_str(run);
        buffer.set_direction(direction);
        buffer.guess_segment_properties();
        let script = Some(buffer.script()).filter(|&script| script != rustybuzz::script::UNKNOWN);
        let plan = {
            let mut plans = self.plans.lock().unwrap_or_else(PoisonError::into_inner);
            let new = || Arc::new(ShapePlan::new(face, direction, script, None, &[]));
            plans.entry((font, direction, script)).or_insert_with(new).clone()
        };
        let shaped = rustybuzz::shape_with_plan(face, &plan, buffer);
        let scaled = |units: i32| units as f32 * size / face.units_per_em() as f32;
        let starts = || shaped.glyph_infos().iter().map(|glyph| glyph.cluster as usize);
        let mut positions = shaped.glyph_positions().iter();
        for glyphs in shaped.glyph_infos().chunk_by(|a, b| a.cluster == b.cluster) {
            let start = glyphs[0].cluster as usize;
            let end = starts().filter(|&other| other > start).min().unwrap_or(run.len());
            let glyphs = glyphs.iter().zip(positions.by_ref()).map(|(glyph, position)| {
                let at = [*pen + scaled(position.x_offset), -scaled(position.y_offset)];
                *pen += scaled(position.x_advance);
                Glyph { id: glyph.glyph_id as u16, at }
            });
            clusters.push(Cluster { text: &run[start..end], font, glyphs: glyphs.collect() });
        }
    }

    /// Adds the outlines of `cluster` to `path`.
    pub(crate) fn outline(&self, cluster: &Cluster, size: f32, path: &mut Vec<Segment>) {
        let face = &self.faces[cluster.font];
        for &Glyph { id, at } in &cluster.glyphs {
            let scale = size / face.units_per_em() as f32;
            face.outline_glyph(GlyphId(id), &mut Tracer { path, origin: at, scale, pen: at });
        }
    }
}

/// Cuts `text` wherever `kind` changes. A character without a kind goes with the one before it.
fn split_by<K: Copy + PartialEq>(
    text: &str,
    kind: impl Fn(char) -> Option<K>,
) -> Vec<(&str, Option<K>)> {
    let mut parts: Vec<(Range<usize>, Option<K>)> = Vec::new();
    for (start, char) in text.char_indices() {
        let (end, kind) = (start + char.len_utf8(), kind(char));
        match parts.last_mut() {
            Some((part, last)) if kind.zip(*last).is_none_or(|(a, b)| a == b) => {
                (part.end, *last) = (end, last.or(kind));
            }
            _ => parts.push((start..end, kind)),
        }
    }
    parts.into_iter().map(|(part, kind)| (&text[part], kind)).collect()
}

/// Writes a glyph's outline, whose second coordinate goes up, as a path on a page.
struct Tracer<'a> {
    path: &'a mut Vec<Segment>,
    origin: [f32; 2],
    scale: f32,
    pen: [f32; 2],
}

impl Tracer<'_> {
    fn reach(&mut self, x: f32, y: f32) -> [f32; 2] {
        self.pen = [self.origin[0] + self.scale * x, self.origin[1] - self.scale * y];
        self.pen
    }
}

impl OutlineBuilder for Tracer<'_> {
    fn move_to(&mut self, x: f32, y: f32) {
        let to = self.reach(x, y);
        self.path.push(Segment::Move(to));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let to = self.reach(x, y);
        self.path.push(Segment::Line(to));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let (from, control, to) = (self.pen, self.reach(x1, y1), self.reach(x, y));
        let towards_control =
            |end: [f32; 2]| [0, 1].map(|axis| (end[axis] + 2.0 * control[axis]) / 3.0);
        self.path.push(Segment::Curve([towards_control(from), towards_control(to), to]));
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let points = [self.reach(x1, y1), self.reach(x2, y2), self.reach(x, y)];
        self.path.push(Segment::Curve(points));
    }

    fn close(&mut self) {
        self.path.push(Segment::Close);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A font of our own, whose glyphs are wedges. From 2 on they are ま, し, ب alone, ب at the start
    /// of a word, ب at its end, and م. The last is 😀, which has no outline. It has no Latin letters.
    const WEDGES: &[u8] = include_bytes!("../tests/fonts/wedges.ttf");

    #[test]
    fn each_script_is_shaped_in_its_own_font_and_direction() {
        let fonts = Fonts::new(Some(WEDGES)).unwrap();
        let (clusters, width) = fonts.shape("Győr まし ببم بب a", Style::bold(10.0));
        let texts = Vec::from_iter(clusters.iter().map(|cluster| cluster.text));
        assert_eq!(texts.join("|"), "G|y|ő|r| |ま|し| |ب|ب| |م|ب|ب| |a");
        let glyphs = clusters
            .iter()
            .flat_map(|cluster| cluster.glyphs.iter().map(|glyph| (cluster.font, glyph)));
        let own = glyphs.clone().filter(|&(font, glyph)| font == 2 && glyph.id > 1);
        assert!(own.map(|(_, glyph)| glyph.id).eq([2, 3, 6, 5, 7, 4, 5]));
        assert!(glyphs.clone().all(|(_, glyph)| glyph.id != 0 && glyph.at[0] < width));
        assert!(glyphs.map(|(_, glyph)| glyph.at[0]).is_sorted());
    }

    #[test]
    fn what_would_not_be_seen_is_lacking() {
        let fonts = Fonts::new(Some(WEDGES)).unwrap();
        let lacking =
            ["Győr まし\u{200d}", "ましゅ", "a😀", "a\u{7}"].map(|text| fonts.lacks(text, true));
        assert_eq!(lacking, [None, Some('ゅ'), Some('😀'), Some('\u{7}')]);
    }
}
