//! What each part of a picture looks like.

use super::heat;
use super::layer::{Colour, Layer};

const INK: Colour = rgb(0x1c2026);
const PAPER: Colour = rgb(0xffffff);
const PEN: Colour = rgb(0x1769c9);
const SUPPOSED: Colour = rgb(0x8a3fb8);

const fn rgb(hex: u32) -> Colour {
    let [_, red, green, blue] = hex.to_be_bytes();
    [red, green, blue]
}

/// In the order in which they are drawn.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Paint {
    Paper,
    /// A square that is no part of a shape.
    Outside,
    /// Where an illustration says to look.
    Area,
    Ice,
    Violet,
    Grey,
    /// Where solutions differ.
    Undecided,
    /// What a hint speaks of.
    Focus,
    /// How hard the steps at a node are, from 1 to 3.
    Hardness(u8),
    /// Notes on which side of the loop a place is.
    InsideNote,
    OutsideNote,
    /// Behind the marks that a hint rests on, and behind those that it makes.
    Premise,
    Halo,
    Grid,
    /// What a what-if shades.
    SupposedShade,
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
    /// Around a patch of light cells.
    Outline,
    Border,
    /// A side of a cell that a loop on grid points may use.
    Dotted,
    Point,
    /// A line that some solutions have.
    Open,
    WhiteCircle,
    BlackCircle,
    /// A piece of the line that is given.
    Pipe,
    Line,
    SupposedLine,
    Dot,
    GreyDot,
    WhiteDot,
    /// Discs that keep the line away from a number, with an outline and without.
    Badge,
    DarkBadge,
    Clearing,
    /// Numbers and arrows, with the width of their stroke in tenths.
    Writing(u8),
    WritingOnBlock(u8),
    /// Crosses, and rings on cells that are not shaded.
    Note,
    /// The same, in a what-if.
    Supposed,
    /// Labels and the words of notes.
    SmallPrint,
    Highlight,
    Fault,
    /// Behind a hint's letter, and behind the number of a step.
    Tag,
    StepDisc,
    WritingOnTag,
}

impl Paint {
    /// A layer that is painted so, and has no path yet.
    pub(super) fn layer(self) -> Layer {
        let fill = |class, colour| Layer { class, fill: Some(colour), ..Layer::default() };
        let stroke =
            |class, colour, width| Layer { class, stroke: Some(colour), width, ..Layer::default() };
        let circle = |class, colour| Layer { fill: Some(colour), ..stroke(class, INK, 2.0) };
        let dashed = |solid, dashes| Layer { dashes: Some(dashes), ..solid };
        match self {
            Self::Paper => fill("paper", PAPER),
            Self::Outside => fill("outside", rgb(0xeceef1)),
            Self::Ice => fill("ice", rgb(0xcfe8f7)),
            Self::Violet => fill("violet", rgb(0xdfcbe8)),
            Self::Dotted => dashed(stroke("gate", INK, 1.6), [0.0, 5.0]),
            Self::Pipe => stroke("border", INK, 9.0),
            Self::GreyDot => circle("grey-dot", rgb(0xaeb4bd)),
            Self::WhiteDot => circle("white", PAPER),
            Self::Grey => fill("grey", rgb(0xc9ced6)),
            Self::Outline => stroke("outline", INK, 2.0),
            Self::Undecided => fill("undecided", rgb(0xfdf3dc)),
            Self::Focus => fill("focus", rgb(0xfdf3dc)),
            Self::Halo => stroke("halo", rgb(0xfbd277), 20.0),
            Self::Area => fill("focus", rgb(0xfdeec4)),
            Self::Hardness(1) => fill("harder", rgb(0xfdeebe)),
            Self::Hardness(2) => fill("hard", rgb(0xf9c48a)),
            Self::Hardness(_) => fill("hardest", rgb(0xf08f84)),
            Self::Premise => stroke("premise", rgb(0xb4e3bd), 15.0),
            Self::InsideNote => fill("inside-note", rgb(0xd5e8fb)),
            Self::OutsideNote => fill("outside-note", rgb(0xe9e9e4)),
            Self::SupposedShade => fill("supposed-shade", rgb(0xcfaee3)),
            Self::SupposedLine => dashed(stroke("supposed", SUPPOSED, 4.0), [4.0, 6.0]),
            Self::Supposed => stroke("supposed", SUPPOSED, 2.0),
            Self::SmallPrint => stroke("small-print", rgb(0x59626f), 1.1),
            Self::Tag => fill("tag", rgb(0xb44a06)),
            Self::StepDisc => fill("step", SUPPOSED),
            Self::WritingOnTag => stroke("on-tag", PAPER, 1.4),
            Self::Grid => stroke("grid", rgb(0xaeb4bd), 1.0),
            Self::Rock => fill("rock", rgb(0xdfe2e7)),
            Self::Hatching => stroke("hatching", rgb(0x7d8591), 1.2),
            Self::Block => fill("block", INK),
            Self::Shade => fill("shade", rgb(0x39465a)),
            Self::Body => stroke("body", rgb(0x86b4ea), 30.0),
            Self::Heat(level) => stroke("heat", heat::colour(level), heat::width(level)),
            Self::Gate => dashed(stroke("gate", INK, 2.6), [3.0, 5.0]),
            Self::Border => stroke("border", INK, 3.0),
            Self::Point => stroke("point", INK, 5.0),
            Self::Open => dashed(stroke("open", rgb(0xa8741a), 2.0), [0.0, 5.0]),
            Self::WhiteCircle => circle("white", PAPER),
            Self::BlackCircle | Self::DarkBadge => circle("black", INK),
            Self::Dot => fill("dot", INK),
            Self::Badge => circle("start", PAPER),
            Self::Clearing => fill("clearing", PAPER),
            Self::Line => stroke("line", PEN, 5.0),
            Self::Writing(tenths) => stroke("writing", INK, f32::from(tenths) / 10.0),
            Self::WritingOnBlock(tenths) => stroke("reversed", PAPER, f32::from(tenths) / 10.0),
            Self::Note => stroke("note", PEN, 1.6),
            Self::Highlight => dashed(stroke("highlight", rgb(0xc2570c), 2.5), [4.0, 4.75]),
            Self::Fault => stroke("fault", rgb(0xd21f3c), 3.0),
        }
    }
}
