//! What a finished game teaches: lessons about positions, weights over shapes, and verdicts on moves.

mod features;
mod fit;
mod judgement;
mod knowledge;
mod lesson;
mod motif;
mod outlook;
mod study;
#[cfg(test)]
mod tests;

pub use judgement::Judgement;
pub use knowledge::Knowledge;
pub use lesson::{Lesson, Mistake, MistakeKind, PositionKey};
pub use motif::{Attitude, Motif};
pub use study::{Findings, Study};

/// The version of what is stored for a visitor. Raise it whenever `Lesson`, `PositionKey`, `Judgement` or
/// `Findings` changes meaning: what an older version stored is then rebuilt from the visitor's games.
pub const FORMAT: u32 = 1;
