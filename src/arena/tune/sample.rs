//! A position as the models are shown it.

use rand::{Rng, RngExt};

use super::episode::{Episode, Target};
use crate::{
    engine::{Position, Tactics, network::Outlook, weights::MoveFeatures},
    game::{Cell, Mark},
};

pub struct Sample {
    /// The mover comes first in every pair.
    pub outlooks: Vec<(Cell, Outlook)>,
    pub chance: Option<f32>,
    /// The best comes first. Empty if there is nothing to learn from them.
    pub moves: Vec<(Cell, MoveFeatures)>,
}

impl Sample {
    fn of(position: &Position, target: Target) -> Sample {
        let mut outlooks = position.outlooks();
        if position.turn() == Mark::O {
            for (_, outlook) in &mut outlooks {
                outlook.shapes.reverse();
                outlook.views.iter_mut().for_each(|pair| pair.reverse());
            }
        }
        let mut points = Vec::new();
        position.moves_to_rank(&mut points);
        let best = target.best.map(|cell| position.point(cell));
        match points.iter().position(|&point| Some(point) == best) {
            Some(at) => points.swap(0, at),
            None => points.clear(),
        }
        let features = position.move_features();
        let described = |&point| (position.cell(point), features(point));
        Sample {
            outlooks,
            chance: target.chance,
            moves: points.iter().map(described).collect(),
        }
    }
}

/// Replays `episode` on the empty `board`, which it leaves empty. Each position with a free choice
/// of move is visited with the chance `share`.
pub fn visit_samples(
    episode: &Episode,
    board: &mut Position,
    share: f64,
    random: &mut impl Rng,
    mut visit: impl FnMut(&mut Position, &Sample),
) {
    for &cell in &episode.opening {
        board.play(board.point(cell));
    }
    let mut moves = episode.moves();
    for target in episode.targets() {
        if random.random_bool(share) && board.tactics() == Tactics::Open {
            let sample = Sample::of(board, target);
            visit(board, &sample);
        }
        if let Some(cell) = moves.next() {
            board.play(board.point(cell));
        }
    }
    while board.stones() > 0 {
        board.undo();
    }
}
