//! The fonts that text is set in, and how wide it comes out.

use std::sync::Arc;

use resvg::usvg::{Options, fontdb};
use ttf_parser::Face;

pub(super) const FAMILY: &str = "Noto Sans";

#[derive(Clone, Copy)]
pub(super) struct Style {
    pub size: f32,
    pub is_bold: bool,
}

impl Style {
    pub(super) const fn plain(size: f32) -> Self {
        Self { size, is_bold: false }
    }

    pub(super) const fn bold(size: f32) -> Self {
        Self { size, is_bold: true }
    }

    /// From one line to the next.
    pub(super) fn leading(self) -> f32 {
        1.4 * self.size
    }
}

pub(crate) struct Fonts<'a> {
    /// Plain, bold, and the user's own for what those lack.
    faces: Vec<Face<'a>>,
    database: Arc<fontdb::Database>,
}

impl<'a> Fonts<'a> {
    /// It has none if `own` is no font.
    pub(crate) fn new(own: Option<&'a [u8]>) -> Option<Self> {
        let files = [notosans::REGULAR_TTF, notosans::BOLD_TTF].into_iter().chain(own);
        let faces = files.clone().map(|file| Face::parse(file, 0).ok()).collect::<Option<_>>()?;
        let mut database = fontdb::Database::new();
        files.for_each(|file| database.load_font_data(file.into()));
        Some(Self { faces, database: Arc::new(database) })
    }

    /// The first character of `text` that cannot be set.
    pub(crate) fn lacks(&self, text: &str) -> Option<char> {
        let is_lacking = |&char: &char| char.is_control() || self.advance(char, false).is_none();
        text.chars().filter(|char| !char.is_whitespace()).find(is_lacking)
    }

    pub(super) fn options(&self) -> Options<'static> {
        Options { fontdb: self.database.clone(), ..Options::default() }
    }

    /// Without kerning, which seldom adds to it.
    pub(super) fn width(&self, text: &str, style: Style) -> f32 {
        text.chars().filter_map(|char| self.advance(char, style.is_bold)).sum::<f32>() * style.size
    }

    /// Breaks `text` into lines of at most `width`, between words where it can.
    pub(super) fn wrap(&self, text: &str, style: Style, width: f32) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        let fits =
            |line: &str, more: &str| self.width(line, style) + self.width(more, style) <= width;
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

    fn advance(&self, char: char, is_bold: bool) -> Option<f32> {
        self.faces.iter().skip(is_bold.into()).find_map(|face| {
            let advance = face.glyph_hor_advance(face.glyph_index(char)?)?;
            Some(f32::from(advance) / f32::from(face.units_per_em()))
        })
    }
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
