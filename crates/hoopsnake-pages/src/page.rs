//! A page: drawings, and lines of text.

use std::borrow::Cow;
use std::sync::Arc;

use hoopsnake::{Budget, Layer, Picture, Stopped};

use crate::fonts::{Fonts, Style};
use crate::shaping::Cluster;

pub(crate) const INK: [u8; 3] = [0x1c, 0x20, 0x26];

/// Where a line of text stands in relation to its place.
#[derive(Clone, Copy)]
pub(crate) enum Align {
    Start,
    Middle,
    End,
}

/// Drawings and text, whose top left corner is at the origin.
#[derive(Clone, Default)]
pub(crate) struct Page {
    pub(crate) width: f32,
    pub(crate) height: f32,
    pub(crate) drawings: Vec<Drawing>,
    pub(crate) lines: Vec<Line>,
}

/// A picture is far smaller than its layers, so those are made only when they are written.
pub(crate) enum Art {
    Picture(Box<Picture>),
    Layers(Vec<Layer>),
}

/// Art at its place on a page.
#[derive(Clone)]
pub(crate) struct Drawing {
    art: Arc<Art>,
    pub left: f32,
    pub top: f32,
    pub scale: f32,
}

impl Drawing {
    pub(crate) fn layers(&self, budget: &Budget) -> Result<Cow<'_, [Layer]>, Stopped> {
        match &*self.art {
            Art::Picture(picture) => picture.layers(budget).map(Cow::Owned),
            Art::Layers(layers) => Ok(Cow::Borrowed(layers)),
        }
    }
}

/// The memory that `layers` take.
pub(crate) fn bytes_of(layers: &[Layer]) -> u64 {
    layers.iter().map(|layer| (size_of::<Layer>() + size_of_val(&layer.path[..])) as u64).sum()
}

#[derive(Clone)]
pub(crate) struct Line {
    pub text: String,
    pub x: f32,
    pub baseline: f32,
    pub style: Style,
    pub align: Align,
}

impl Line {
    /// Its glyphs, at their places on the page.
    pub(crate) fn clusters(&self, fonts: &Fonts) -> Vec<Cluster<'_>> {
        let (mut clusters, width) = fonts.shape(&self.text, self.style);
        let left = self.x - width * self.align.share();
        for glyph in clusters.iter_mut().flat_map(|cluster| &mut cluster.glyphs) {
            glyph.at = [left + glyph.at[0], self.baseline + glyph.at[1]];
        }
        clusters
    }

    /// Its glyphs as one shape, which needs no font.
    pub(crate) fn outlines(&self, fonts: &Fonts) -> Layer {
        let mut layer = Layer::default();
        (layer.class, layer.fill) = ("text", Some(INK));
        for cluster in self.clusters(fonts) {
            fonts.outline(&cluster, self.style.size, &mut layer.path);
        }
        layer
    }
}

impl Align {
    /// How much of the line lies left of its place.
    fn share(self) -> f32 {
        f32::from(self as u8) / 2.0
    }
}

impl Page {
    pub(crate) fn new(width: f32, height: f32) -> Self {
        Self { width, height, ..Self::default() }
    }

    /// Covers it with `art` of its own size.
    pub(crate) fn draw(&mut self, art: Art) {
        self.drawings.push(Drawing { art: Arc::new(art), left: 0.0, top: 0.0, scale: 1.0 });
    }

    pub(crate) fn write(
        &mut self,
        text: &str,
        [x, baseline]: [f32; 2],
        style: Style,
        align: Align,
    ) {
        self.lines.push(Line { text: text.into(), x, baseline, style, align });
    }

    /// Adds a paragraph at the bottom, and grows by its height.
    pub(crate) fn append_text(&mut self, text: &str, style: Style, align: Align, fonts: &Fonts) {
        let x = self.width * align.share();
        for line in fonts.wrap(text, style, self.width) {
            self.write(&line, [x, self.height + 1.05 * style.size], style, align);
            self.height += style.leading();
        }
    }

    /// Adds `part` in the middle of the bottom, and grows by its height.
    pub(crate) fn append(&mut self, part: &Self, scale: f32) {
        self.place(part, [(self.width - scale * part.width) / 2.0, self.height], scale);
        self.height += scale * part.height;
    }

    pub(crate) fn place(&mut self, part: &Self, [left, top]: [f32; 2], scale: f32) {
        self.drawings.extend(part.drawings.iter().map(|drawing| Drawing {
            art: drawing.art.clone(),
            left: left + scale * drawing.left,
            top: top + scale * drawing.top,
            scale: scale * drawing.scale,
        }));
        self.lines.extend(part.lines.iter().map(|line| Line {
            x: left + scale * line.x,
            baseline: top + scale * line.baseline,
            style: Style { size: scale * line.style.size, ..line.style },
            ..line.clone()
        }));
    }

    /// The same with this much room around it.
    pub(crate) fn padded(&self, room: f32) -> Self {
        let mut padded = Self::new(self.width + 2.0 * room, self.height + 2.0 * room);
        padded.place(self, [room; 2], 1.0);
        padded
    }

    pub(crate) fn scaled(&self, scale: f32) -> Self {
        let mut scaled = Self::new(scale * self.width, scale * self.height);
        scaled.place(self, [0.0; 2], scale);
        scaled
    }

    pub(crate) fn has_text(&self) -> bool {
        !self.lines.is_empty()
    }
}
