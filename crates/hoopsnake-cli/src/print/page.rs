//! A page: drawings, and lines of text.

use html_escape::encode_text;

use super::fonts::{FAMILY, Fonts, Style};

pub(super) const INK: &str = "#1c2026";

/// Where a line of text stands in relation to its place.
#[derive(Clone, Copy)]
pub(super) enum Align {
    Start,
    Middle,
    End,
}

/// Drawings and text, whose top left corner is at the origin.
#[derive(Clone, Default)]
pub(crate) struct Page {
    pub(super) width: f32,
    pub(super) height: f32,
    drawings: String,
    lines: Vec<Line>,
}

#[derive(Clone)]
struct Line {
    text: String,
    x: f32,
    baseline: f32,
    style: Style,
    align: Align,
}

impl Page {
    pub(super) fn new(width: f32, height: f32) -> Self {
        Self { width, height, ..Self::default() }
    }

    /// Adds SVG elements.
    pub(super) fn draw(&mut self, elements: &str) {
        self.drawings += elements;
    }

    pub(super) fn write(
        &mut self,
        text: &str,
        [x, baseline]: [f32; 2],
        style: Style,
        align: Align,
    ) {
        self.lines.push(Line { text: text.into(), x, baseline, style, align });
    }

    /// Adds a paragraph at the bottom, and grows by its height.
    pub(super) fn append_text(&mut self, text: &str, style: Style, align: Align, fonts: &Fonts) {
        let x = self.width * f32::from(align as u8) / 2.0;
        for line in fonts.wrap(text, style, self.width) {
            self.write(&line, [x, self.height + 1.05 * style.size], style, align);
            self.height += style.leading();
        }
    }

    /// Adds `part` in the middle of the bottom, and grows by its height.
    pub(super) fn append(&mut self, part: &Self, scale: f32) {
        self.place(part, [(self.width - scale * part.width) / 2.0, self.height], scale);
        self.height += scale * part.height;
    }

    pub(super) fn place(&mut self, part: &Self, [left, top]: [f32; 2], scale: f32) {
        if !part.drawings.is_empty() {
            let transform = format!("translate({left} {top}) scale({scale})");
            self.draw(&format!("<g transform=\"{transform}\">\n{}</g>\n", part.drawings));
        }
        self.lines.extend(part.lines.iter().map(|line| Line {
            x: left + scale * line.x,
            baseline: top + scale * line.baseline,
            style: Style { size: scale * line.style.size, ..line.style },
            ..line.clone()
        }));
    }

    /// The same with this much room around it.
    pub(super) fn padded(&self, room: f32) -> Self {
        let mut padded = Self::new(self.width + 2.0 * room, self.height + 2.0 * room);
        padded.place(self, [room; 2], 1.0);
        padded
    }

    pub(super) fn has_text(&self) -> bool {
        !self.lines.is_empty()
    }

    pub(super) fn drawings(&self) -> String {
        let Self { width, height, drawings, .. } = self;
        format!("<path fill=\"#fff\" d=\"M0 0H{width}V{height}H0z\"/>\n{drawings}")
    }

    pub(super) fn text(&self) -> String {
        let element = |Line { text, x, baseline, style, align }: &Line| {
            let anchor = ["start", "middle", "end"][*align as usize];
            let weight = if style.is_bold { "bold" } else { "normal" };
            format!(
                "<text x=\"{x}\" y=\"{baseline}\" font-size=\"{}\" font-weight=\"{weight}\" \
                 text-anchor=\"{anchor}\">{}</text>\n",
                style.size,
                encode_text(text)
            )
        };
        let elements = String::from_iter(self.lines.iter().map(element));
        format!("<g font-family=\"{FAMILY}, sans-serif\" fill=\"{INK}\">\n{elements}</g>\n")
    }

    /// An SVG file of its size, with this content.
    pub(super) fn svg(&self, content: &str) -> String {
        let Self { width, height, .. } = self;
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\">\n{content}</svg>\n"
        )
    }
}
