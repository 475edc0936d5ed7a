//! Writes pages as a PDF.

use hoopsnake::{Budget, Layer, RELEASE, Segment, Stopped};
use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Filter, Name, Pdf, Rect, Ref, Settings, Str, TextStr};

use crate::booklet::Volume;
use crate::export::ExportError;
use crate::fonts::Fonts;
use crate::page::{Drawing, INK, Line, Page, bytes_of};
use crate::pdf_font::UsedGlyphs;
use crate::shaping::Glyph;

/// A page's content is cut into streams of about this many bytes, each of which is packed at once.
const STREAM: usize = 1 << 17;
/// What a stream and its compressor take.
const WORKING_BYTES: u64 = 1 << 20;
const COMPACT: Settings = Settings { pretty: false };

/// A PDF under way.
pub(crate) struct Document {
    pub pdf: Pdf,
    next_id: Ref,
}

impl Document {
    pub(crate) fn new_id(&mut self) -> Ref {
        self.next_id.bump()
    }

    /// Adds a compressed stream, to which `describe` may add entries.
    pub(crate) fn add_stream(
        &mut self,
        bytes: &[u8],
        describe: impl FnOnce(&mut pdf_writer::Stream),
    ) -> Ref {
        let (id, packed) = (self.new_id(), miniz_oxide::deflate::compress_to_vec_zlib(bytes, 6));
        describe(self.pdf.stream(id, &packed).filter(Filter::FlateDecode));
        id
    }
}

pub(crate) fn write(
    pages: &[Page],
    volume: &Volume,
    budget: &Budget,
) -> Result<Vec<u8>, ExportError> {
    let mut document = Document { pdf: Pdf::with_settings(COMPACT), next_id: Ref::new(1) };
    let [catalog, tree, information] = [(); 3].map(|()| document.new_id());
    let mut glyphs = Vec::from_iter(volume.fonts.faces.iter().map(|_| UsedGlyphs::default()));
    let mut page_ids = Vec::new();
    for page in pages {
        let (content, budget) = (Content::with_settings(COMPACT), budget.set_aside(WORKING_BYTES));
        let mut writer =
            PageWriter { document: &mut document, content, streams: Vec::new(), budget };
        writer.write(page, volume.fonts, &mut glyphs)?;
        let (streams, id) = (writer.streams, document.new_id());
        let paper = Rect::new(0.0, 0.0, page.width, page.height);
        document.pdf.page(id).parent(tree).media_box(paper).contents_array(streams);
        page_ids.push(id);
    }

    let mut fonts = Vec::new();
    for (font, used) in glyphs.iter().enumerate().filter(|(_, used)| !used.is_empty()) {
        fonts.push((font_name(font), used.embed(volume.fonts, font, &mut document)?));
    }
    let pdf = &mut document.pdf;
    let fonts = fonts.iter().map(|(name, id)| (Name(name), *id));
    let count = page_ids.len() as i32;
    pdf.pages(tree).kids(page_ids).count(count).resources().fonts().pairs(fonts);
    pdf.catalog(catalog).pages(tree);
    let creator = format!("hoopsnake {RELEASE}");
    let entries = [("Title", volume.title), ("Author", volume.author), ("Creator", Some(&creator))];
    let entries =
        entries.iter().filter_map(|&(key, text)| Some((Name(key.as_bytes()), TextStr(text?))));
    pdf.document_info(information).pairs(entries);
    Ok(document.pdf.finish())
}

fn font_name(font: usize) -> [u8; 2] {
    [b'F', b'0' + font as u8]
}

struct PageWriter<'a> {
    document: &'a mut Document,
    content: Content,
    streams: Vec<Ref>,
    budget: Budget<'a>,
}

impl PageWriter<'_> {
    fn write(
        &mut self,
        page: &Page,
        fonts: &Fonts,
        glyphs: &mut [UsedGlyphs],
    ) -> Result<(), Stopped> {
        // On our pages the second coordinate goes down.
        self.content.transform([1.0, 0.0, 0.0, -1.0, 0.0, page.height]);
        self.content.set_line_cap(LineCapStyle::RoundCap).set_line_join(LineJoinStyle::RoundJoin);
        for drawing @ &Drawing { left, top, scale, .. } in &page.drawings {
            let layers = drawing.layers(&self.budget.set_aside(self.document.pdf.len() as u64))?;
            let held = bytes_of(&layers);
            self.content.save_state().transform([scale, 0.0, 0.0, scale, left, top]);
            for layer in layers.iter() {
                self.paint(layer);
                self.pack_from(STREAM, held)?;
            }
            self.content.restore_state();
        }
        for line in &page.lines {
            self.set(line, fonts, glyphs);
        }
        self.pack_from(0, 0)
    }

    /// Ends the present stream if it has so many `bytes`. Other things take up `held` bytes.
    fn pack_from(&mut self, bytes: usize, held: u64) -> Result<(), Stopped> {
        if self.content.len() >= bytes {
            let content = std::mem::replace(&mut self.content, Content::with_settings(COMPACT));
            let bytes = [&content.finish(), &b"\n"[..]].concat();
            self.streams.push(self.document.add_stream(&bytes, |_| {}));
        }
        self.budget.check(held + self.document.pdf.len() as u64)
    }

    fn paint(&mut self, layer: &Layer) {
        let content = &mut self.content;
        if let Some([red, green, blue]) = layer.fill.map(shares) {
            content.set_fill_rgb(red, green, blue);
        }
        if let Some([red, green, blue]) = layer.stroke.map(shares) {
            content.set_stroke_rgb(red, green, blue).set_line_width(layer.width);
            content.set_dash_pattern(layer.dashes.into_iter().flatten(), 0.0);
        }
        for segment in &layer.path {
            match segment.map(rounded) {
                Segment::Move([x, y]) => content.move_to(x, y),
                Segment::Line([x, y]) => content.line_to(x, y),
                Segment::Curve([[a, b], [c, d], [x, y]]) => content.cubic_to(a, b, c, d, x, y),
                Segment::Close => content.close_path(),
            };
        }
        match (layer.fill, layer.stroke) {
            (Some(_), Some(_)) => content.fill_nonzero_and_stroke(),
            (Some(_), None) => content.fill_nonzero(),
            (None, _) => content.stroke(),
        };
    }

    fn set(&mut self, line: &Line, fonts: &Fonts, used: &mut [UsedGlyphs]) {
        let ([red, green, blue], content) = (shares(INK), &mut self.content);
        content.set_fill_rgb(red, green, blue).begin_text();
        let mut font = None;
        for cluster in line.clusters(fonts) {
            if font.replace(cluster.font) != Some(cluster.font) {
                content.set_font(Name(&font_name(cluster.font)), line.style.size);
            }
            let (codes, is_named) = used[cluster.font].add(&cluster);
            if !is_named {
                let mut span = content.begin_marked_content_with_properties(Name(b"Span"));
                span.properties().actual_text(TextStr(cluster.text));
            }
            for (&Glyph { at, .. }, code) in cluster.glyphs.iter().zip(codes) {
                let [x, y] = rounded(at);
                content.set_text_matrix([1.0, 0.0, 0.0, -1.0, x, y]).show(Str(&code.to_be_bytes()));
            }
            if !is_named {
                content.end_marked_content();
            }
        }
        content.end_text();
    }
}

fn shares(colour: [u8; 3]) -> [f32; 3] {
    colour.map(|part| f32::from(part) / 255.0)
}

fn rounded(point: [f32; 2]) -> [f32; 2] {
    point.map(|value| (value * 100.0).round() / 100.0)
}
