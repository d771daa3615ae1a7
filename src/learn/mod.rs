//! A judged game in; what the learner knows out: ideas, a judgement, and exact positions.

mod findings;
mod fit;
mod ideas;
mod inherit;
mod judgement;
mod lesson;
mod mistakes;
mod notebook;
mod rival;
mod study;
mod terms;
#[cfg(test)]
mod tests;

pub use findings::{Blame, Findings, Saying};
pub use ideas::Ideas;
pub use lesson::{Lesson, Lessons, PositionKey};
pub use notebook::Notebook;
pub use rival::{Example, KnownIdea, Rival};
pub use study::Study;

/// The version of what is stored for a player. Raise it only if a stored type changes its meaning
/// and cannot be migrated: what an older version stored is then rebuilt from the player's games.
pub const FORMAT: u32 = 2;
