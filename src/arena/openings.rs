//! Positions to start games from.

use rand::{Rng, RngExt};

use crate::{
    engine::{Limits, Player, Position, score::Score},
    game::{Cell, Game, Outcome, Rules},
};

#[derive(Debug, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct BadOpening {
    line: usize,
    cause: String,
}

/// One move list a line.
pub fn read_openings(text: &str, rules: Rules) -> Result<Vec<Game>, BadOpening> {
    let read = |list: &str| {
        let cells: Result<Vec<Cell>, _> = list.split_whitespace().map(str::parse).collect();
        let game = Game::from_moves(rules, &cells.map_err(|error| error.to_string())?)
            .map_err(|error| error.to_string())?;
        if game.outcome() == Outcome::Playing {
            Ok(game)
        } else {
            Err("the game is already over".to_owned())
        }
    };
    let lines = (1..)
        .zip(text.lines())
        .filter(|(_, list)| !list.trim().is_empty());
    lines
        .map(|(line, list)| read(list).map_err(|cause| BadOpening { line, cause }))
        .collect()
}

/// A few stones scattered around a random cell: the first try that a short search scores within
/// `margin` of even, or else the most even of several.
pub fn even_opening(
    empty: &Position,
    engine: &mut Player,
    margin: Score,
    random: &mut impl Rng,
) -> Game {
    let rules = empty.rules();
    let mut best = (Score::MAX, Game::new(rules));
    for _ in 0..12 {
        let (mut game, mut position) = (Game::new(rules), empty.clone());
        let around = Cell::new(
            random.random_range(0..rules.size()),
            random.random_range(0..rules.size()),
        );
        let spread = random.random_range(2..=4);
        for _ in 0..random.random_range(3..=8).min(2 * rules.win_length() - 4) {
            let offset = (
                random.random_range(-spread..=spread),
                random.random_range(-spread..=spread),
            );
            if let Some(cell) = rules
                .step(around, offset, 1)
                .filter(|&cell| game.play(cell).is_ok())
            {
                position.play(position.point(cell));
            }
        }
        let choice = engine.estimate(&mut position, Limits::nodes(1500));
        let tilt = choice.map_or(Score::MAX, |choice| choice.score.abs());
        if tilt < best.0 && game.moves().len() > 1 {
            best = (tilt, game);
        }
        if best.0 <= margin {
            break;
        }
    }
    best.1
}
