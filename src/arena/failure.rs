//! The ways in which a contestant can fail to move.

/// Why a contestant gave no move, in words that follow its name.
pub enum Failure {
    /// The contestant loses the game.
    Forfeit(String),
    /// The contestant says that it cannot play this game, so a score against it would mean nothing.
    Refusal(String),
}

impl From<String> for Failure {
    fn from(cause: String) -> Failure {
        Failure::Forfeit(cause)
    }
}
