//! Scores are for the side to move: an estimate, or a win or loss with its distance.

pub type Score = i32;

/// An estimate this high puts the odds of winning at e to 1.
pub const SCORE_PER_LOGIT: f32 = 200.0;
/// A move whose prior is higher by this much is e times as likely to be the best.
pub const POLICY_UNIT: f32 = 64.0;
pub const DRAW: Score = 0;
pub const LARGEST_ESTIMATE: Score = 3000;
pub const INFINITE: Score = 30_001;

const WIN: Score = 30_000;
const SLOWEST_WIN: Score = 29_000;

pub fn win_in(moves: usize) -> Score {
    debug_assert!(moves <= (WIN - SLOWEST_WIN) as usize);
    WIN - moves as Score
}

pub fn loss_in(moves: usize) -> Score {
    -win_in(moves)
}

pub fn is_win(score: Score) -> bool {
    score >= SLOWEST_WIN
}

pub fn is_loss(score: Score) -> bool {
    score <= -SLOWEST_WIN
}

pub fn is_decided(score: Score) -> bool {
    score.abs() >= SLOWEST_WIN
}

/// The moves left, both sides counted, in a decided game.
pub fn moves_to_end(score: Score) -> usize {
    (WIN - score.abs()).max(0) as usize
}

/// Brings a decided score `moves` nearer; a negative number pushes it away.
pub fn nearer(score: Score, moves: i32) -> Score {
    if is_decided(score) {
        score + score.signum() * moves
    } else {
        score
    }
}

pub fn winning_chance(score: Score) -> f32 {
    1.0 / (1.0 + (-score as f32 / SCORE_PER_LOGIT).exp())
}
