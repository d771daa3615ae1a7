//! Trains the Rival on finished games. It learns ideas, a linear model, and lessons about exact
//! positions.

mod findings;
mod fit;
mod ideas;
mod lesson;
mod linear_model;
mod mistakes;
mod replay_buffer;
mod rival;
mod terms;
#[cfg(test)]
mod tests;
mod trainer;

pub use findings::{Blame, Comment, Findings};
pub use ideas::Ideas;
pub use lesson::{Lesson, Lessons, PositionKey};
pub use replay_buffer::ReplayBuffer;
pub use rival::{Example, KnownIdea, Rival};
pub use trainer::Trainer;

/// The version of what is stored for a player. Raise it only if a stored type changes its meaning
/// and cannot be migrated: what an older version stored is then rebuilt from the player's games.
pub const FORMAT: u32 = 2;
