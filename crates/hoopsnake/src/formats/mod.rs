//! Text in and out. Each format's reader and writer share a file.

mod drawing;
mod lake;
mod size;
mod source;

pub use self::drawing::Drawing;
pub use self::lake::PositionOrder;
pub use self::source::ParseError;
