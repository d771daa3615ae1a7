//! What a finished game teaches: lessons about positions, weights over shapes, and verdicts on moves.

mod fit;
mod idea;
mod lesson;
mod motif;
mod outlook;
mod review;
mod shapes;
mod sight;
mod study;
mod teacher;
#[cfg(test)]
mod tests;

pub use idea::{Hint, Idea, Purpose};
pub use lesson::{Lesson, Mistake, MistakeKind, PositionKey};
pub use motif::{Attitude, Motif};
pub use review::{Blunder, Review, Verdict};
pub use shapes::Shapes;
pub use study::{Findings, Study};

/// The version of what is stored for a visitor. Raise it whenever `Lesson`, `PositionKey`, `Shapes` or
/// `Findings` changes meaning: what an older version stored is then rebuilt from the visitor's games.
pub const FORMAT: u32 = 1;
