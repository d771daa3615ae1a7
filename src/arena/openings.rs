//! Positions to start games from.

use std::{error::Error, ops::RangeInclusive};

use rand::{Rng, RngExt};

use crate::{
    computer::Scatter,
    engine::{Limits, Player, Position, score::Score},
    game::{Cell, Game, Outcome, Rules},
};

const ATTEMPTS: usize = 12;
const STONES: RangeInclusive<u8> = 3..=8;
/// How far a stone may lie from the opening's centre.
const SPREAD: RangeInclusive<i32> = 2..=4;

/// An opening is even if a search of `nodes` scores it within `margin` of zero.
#[derive(Clone, Copy)]
pub struct Evenness {
    pub margin: Score,
    pub nodes: u64,
}

#[derive(Debug, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct BadOpening {
    line: usize,
    cause: String,
}

/// One move list a line.
pub fn read_openings(text: &str, rules: Rules) -> Result<Vec<Game>, BadOpening> {
    let mut openings = Vec::new();
    for (line, list) in (1..).zip(text.lines()) {
        if list.trim().is_empty() {
            continue;
        }
        match read_opening(list, rules) {
            Ok(game) => openings.push(game),
            Err(error) => {
                let cause = error.to_string();
                return Err(BadOpening { line, cause });
            }
        }
    }
    Ok(openings)
}

fn read_opening(list: &str, rules: Rules) -> Result<Game, Box<dyn Error>> {
    let cells: Result<Vec<Cell>, _> = list.split_whitespace().map(str::parse).collect();
    let game = Game::from_moves(rules, &cells?)?;
    if game.outcome() != Outcome::Playing {
        return Err("the game is already over".into());
    }
    Ok(game)
}

/// A few stones scattered around a random cell: the first try that looks even enough, or else
/// the most even of several.
pub fn even_opening(
    empty: &Position,
    engine: &mut Player,
    evenness: Evenness,
    random: &mut impl Rng,
) -> Game {
    let mut best = Game::new(empty.rules());
    let mut least_tilt = Score::MAX;
    for _ in 0..ATTEMPTS {
        let game = candidate(empty.rules(), random);
        let mut position = empty.clone();
        for &cell in game.moves() {
            position.play(position.point(cell));
        }
        let Some(choice) = engine.estimate(&mut position, Limits::nodes(evenness.nodes)) else {
            continue;
        };
        let tilt = choice.score.abs();
        if tilt < least_tilt && game.moves().len() > 1 {
            best = game;
            least_tilt = tilt;
        }
        if least_tilt <= evenness.margin {
            break;
        }
    }
    best
}

fn candidate(rules: Rules, random: &mut impl Rng) -> Game {
    let column = random.random_range(0..rules.size());
    let row = random.random_range(0..rules.size());
    let spread = random.random_range(SPREAD);
    // Each side stays two stones short of a line.
    let stones = random
        .random_range(STONES)
        .min(2 * (rules.win_length() - 2));
    let scatter = Scatter {
        centre: Cell::new(column, row),
        spread,
        stones: stones.into(),
        tries: stones.into(),
    };
    scatter.onto(Game::new(rules), random)
}
