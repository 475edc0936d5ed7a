//! The fonts that text is set in, and how wide it comes out.

use rustybuzz::Face;

use crate::shaping::Plans;

pub(crate) const FAMILY: &str = "Noto Sans";

#[derive(Clone, Copy)]
pub(crate) struct Style {
    pub size: f32,
    pub is_bold: bool,
}

impl Style {
    pub(crate) const fn plain(size: f32) -> Self {
        Self { size, is_bold: false }
    }

    pub(crate) const fn bold(size: f32) -> Self {
        Self { size, is_bold: true }
    }

    /// From one line to the next.
    pub(crate) fn leading(self) -> f32 {
        1.4 * self.size
    }
}

/// The built-in fonts, and perhaps one that the user has named.
pub struct Fonts<'a> {
    /// Plain, bold, and the user's own for what those lack.
    pub(crate) faces: Vec<Face<'a>>,
    pub(crate) plans: Plans,
}

impl<'a> Fonts<'a> {
    /// It has none if `own` is no font.
    pub fn new(own: Option<&'a [u8]>) -> Option<Self> {
        let files = [notosans::REGULAR_TTF, notosans::BOLD_TTF].into_iter().chain(own);
        let faces = files.map(|file| Face::from_slice(file, 0)).collect::<Option<_>>()?;
        Some(Self { faces, plans: Plans::default() })
    }

    /// The first character of `text` that would come out as an empty box, or not at all.
    pub fn lacks(&self, text: &str, is_bold: bool) -> Option<char> {
        let (clusters, _) = self.shape(text, Style { size: 1.0, is_bold });
        let lacking = clusters.iter().find_map(|cluster| {
            let mut outlines = Vec::new();
            self.outline(cluster, 1.0, &mut outlines);
            // A font of coloured pictures, such as emoji, has glyphs without outlines.
            let is_unseen =
                |char: &char| outlines.is_empty() && !char.is_whitespace() && !is_formatting(*char);
            let is_box = cluster.glyphs.iter().any(|glyph| glyph.id == 0);
            let mut chars = cluster.text.chars();
            let missing =
                chars.clone().find(|char| is_box && !self.has(cluster.font, &char.to_string()));
            missing.or_else(|| chars.find(|char| is_box || is_unseen(char)))
        });
        text.chars().find(|char| char.is_control()).or(lacking)
    }

    /// The fonts that text of this weight may be set in, the best first.
    pub(crate) fn choices(&self, is_bold: bool) -> impl Iterator<Item = usize> {
        [usize::from(is_bold)].into_iter().chain(2..self.faces.len())
    }

    /// Whether this font has a glyph for all of `text` that needs one.
    pub(crate) fn has(&self, font: usize, text: &str) -> bool {
        text.chars().all(|char| is_formatting(char) || self.faces[font].glyph_index(char).is_some())
    }

    /// In a built-in font it leaves out kerning, which seldom adds to it and is slow to work out.
    pub(crate) fn width(&self, text: &str, style: Style) -> f32 {
        let face = &self.faces[usize::from(style.is_bold)];
        let advance = |char| face.glyph_hor_advance(face.glyph_index(char)?).map(f32::from);
        match text.chars().map(advance).sum::<Option<f32>>() {
            Some(units) => units * style.size / face.units_per_em() as f32,
            None => self.shape(text, style).1,
        }
    }

    /// Breaks `text` into lines of at most `width`, between words where it can.
    pub(crate) fn wrap(&self, text: &str, style: Style, width: f32) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        let fits = |line: &str, more: &str| self.width(&format!("{line}{more}"), style) <= width;
        for word in text.split_whitespace() {
            match lines.last_mut() {
                Some(line) if fits(line, &format!(" {word}")) => line.push(' '),
                _ => lines.push(String::new()),
            }
            for char in word.chars().map(String::from) {
                match lines.last_mut() {
                    Some(line) if line.is_empty() || fits(line, &char) => *line += &char,
                    _ => lines.push(char),
                }
            }
        }
        lines
    }
}

/// Joiners, marks of direction and selectors of variants only change the characters around them.
fn is_formatting(char: char) -> bool {
    matches!(char, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{fe00}'..='\u{fe0f}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_fit_and_lose_nothing() {
        let (fonts, style) = (Fonts::new(None).unwrap(), Style::plain(10.0));
        let lines = fonts.wrap("a loop  of\nHonorificabilitudinitatibus is", style, 50.0);
        assert_eq!(lines[0], "a loop of");
        assert_eq!(lines.concat().replace(' ', ""), "aloopofHonorificabilitudinitatibusis");
        assert!(lines.iter().all(|line| fonts.width(line, style) <= 50.0), "{lines:?}");
    }
}
