//! What each part of a picture looks like.

use super::heat;

const INK: &str = "#1c2026";
const PAPER: &str = "#fff";
const PEN: &str = "#1769c9";

/// In the order in which they are drawn.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Paint {
    /// A square that is no part of a shape.
    Outside,
    /// Where solutions differ.
    Undecided,
    /// What a hint speaks of.
    Focus,
    /// Behind the marks that a hint makes.
    Halo,
    Grid,
    /// A block in a genre in which black cells are part of the answer.
    Rock,
    Hatching,
    Block,
    Shade,
    /// A snake.
    Body,
    /// The share of solutions with a line, from 1 to [`heat::LEVELS`].
    Heat(u8),
    Gate,
    Border,
    Point,
    /// A line that some solutions have.
    Open,
    WhiteCircle,
    BlackCircle,
    Line,
    Start,
    /// Numbers and arrows, with the width of their stroke in tenths.
    Writing(u8),
    WritingOnBlock(u8),
    /// Crosses, and rings on cells that are not shaded.
    Note,
    Highlight,
    Fault,
}

impl Paint {
    /// The attributes of its path.
    pub(super) fn attributes(self) -> String {
        let fill = |class, colour| format!(r#"class="{class}" fill="{colour}""#);
        let stroke = |class, colour: &str, width: f32| {
            format!(r#"class="{class}" stroke="{colour}" stroke-width="{width}""#)
        };
        let circle = |class, colour| format!(r#"{} fill="{colour}""#, stroke(class, INK, 2.0));
        let dashed = |solid, dashes| format!(r#"{solid} stroke-dasharray="{dashes}""#);
        match self {
            Self::Outside => fill("outside", "#eceef1"),
            Self::Undecided => fill("undecided", "#fdf3dc"),
            Self::Focus => fill("focus", "#fdf3dc"),
            Self::Halo => stroke("halo", "#fbd277", 20.0),
            Self::Grid => stroke("grid", "#aeb4bd", 1.0),
            Self::Rock => fill("rock", "#dfe2e7"),
            Self::Hatching => stroke("hatching", "#7d8591", 1.2),
            Self::Block => fill("block", INK),
            Self::Shade => fill("shade", "#39465a"),
            Self::Body => stroke("body", "#86b4ea", 30.0),
            Self::Heat(level) => stroke("heat", &heat::colour(level), heat::width(level)),
            Self::Gate => dashed(stroke("gate", INK, 2.6), "3 5"),
            Self::Border => stroke("border", INK, 3.0),
            Self::Point => stroke("point", INK, 5.0),
            Self::Open => dashed(stroke("open", "#a8741a", 2.0), "0 5"),
            Self::WhiteCircle => circle("white", PAPER),
            Self::BlackCircle => circle("black", INK),
            Self::Start => circle("start", PAPER),
            Self::Line => stroke("line", PEN, 5.0),
            Self::Writing(tenths) => stroke("writing", INK, f32::from(tenths) / 10.0),
            Self::WritingOnBlock(tenths) => stroke("reversed", PAPER, f32::from(tenths) / 10.0),
            Self::Note => stroke("note", PEN, 1.6),
            Self::Highlight => dashed(stroke("highlight", "#c2570c", 2.5), "4 4.75"),
            Self::Fault => stroke("fault", "#d21f3c", 3.0),
        }
    }
}
