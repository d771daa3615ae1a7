//! Makes balanced openings, and picks the better side of one.

use std::{ops::RangeInclusive, time::Instant};

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus as Random};

use super::{Limits, Scatter, Setup};
use crate::{
    engine::{Cancelled, Player, score::Score, weights::Weights},
    game::{Game, Mark, Rules},
};

/// For each round: how many openings are searched, and with how many nodes. The most even go on to the
/// next round.
const ROUNDS: [(usize, u64); 3] = [(60, 600), (12, 6_000), (4, 40_000)];
const TABLE_BYTES: usize = 2 << 20;
/// How far a stone may lie from the first, which lies this near to the centre or nearer.
const SPREAD: i32 = 3;
const LARGEST_SHIFT: i32 = 5;
const SWAP2_STONES: usize = 3;
const BALANCED_STONES: RangeInclusive<usize> = 3..=6;

/// A few stones to start a game from. The nodes of `limits` are for each of its short searches.
pub fn balanced_opening(rules: Rules, seed: u64, limits: Limits) -> Result<Game, Cancelled> {
    let stones = Random::seed_from_u64(seed).random_range(BALANCED_STONES);
    // Each side stays two stones short of a line.
    let most = 2 * usize::from(rules.win_length() - 2);
    most_even(rules, stones.min(most), seed, limits)
}

/// The opener's three stones. The nodes of `limits` are for each of its short searches.
pub fn swap2_opening(rules: Rules, seed: u64, limits: Limits) -> Result<Game, Cancelled> {
    most_even(rules, SWAP2_STONES, seed, limits)
}

/// The side that stands better.
pub fn better_side(setup: &Setup, seed: u64, limits: Limits) -> Result<Mark, Cancelled> {
    let score = estimate(&mut Player::new(seed, TABLE_BYTES), setup, limits.clone());
    limits.control.finish(match score {
        0.. => setup.turn,
        _ => !setup.turn,
    })
}

fn most_even(rules: Rules, stones: usize, seed: u64, limits: Limits) -> Result<Game, Cancelled> {
    let mut random = Random::seed_from_u64(seed);
    let mut engine = Player::new(seed, TABLE_BYTES);
    let (tries, _) = ROUNDS[0];
    let mut games: Vec<Game> = (0..tries)
        .map(|_| candidate(rules, stones, &mut random))
        .collect();
    for (kept, nodes) in ROUNDS {
        limits.control.check()?;
        games.truncate(kept);
        games.sort_by_cached_key(|game| {
            let tilt = estimate(&mut engine, &Setup::of(game), limits.at_most(nodes)).abs();
            // A search that time cut short says nothing, so the stable sort leaves those games in their
            // earlier order.
            let is_late = limits.deadline.is_some_and(|end| Instant::now() >= end);
            if is_late { Score::MAX } else { tilt }
        });
    }
    limits.control.finish(games.swap_remove(0))
}

/// For the side to move.
fn estimate(engine: &mut Player, setup: &Setup, limits: Limits) -> Score {
    let mut position = setup.position(Weights::shipped(setup.rules.win_length()));
    let choice = engine.estimate(&mut position, limits);
    choice.map_or(0, |choice| choice.score)
}

fn candidate(rules: Rules, stones: usize, random: &mut Random) -> Game {
    let shift = [(); 2].map(|()| random.random_range(-LARGEST_SHIFT..=LARGEST_SHIFT));
    let first = rules
        .step(rules.centre(), shift.into(), 1)
        .unwrap_or(rules.centre());
    let mut game = Game::new(rules);
    // Any cell of an empty board can be played.
    let _ = game.play(first);
    let around_first = Scatter {
        centre: first,
        spread: SPREAD,
        stones,
        tries: usize::MAX,
    };
    around_first.onto(game, random)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        analysis::{Judge, SearchEffort},
        engine::Control,
        game::{Outcome, Rule},
        testing::game,
    };

    const NODES: u64 = 20_000;

    #[test]
    fn it_takes_the_better_side_of_a_lopsided_opening() {
        for (moves, better) in [("h8 a1 i9", Mark::X), ("a1 h8 o15", Mark::O)] {
            assert_eq!(
                better_side(&Setup::of(&game(15, 5, moves)), 0, Limits::nodes(NODES)),
                Ok(better)
            );
        }
    }

    #[test]
    fn its_own_openings_are_near_even_under_every_rule() {
        for (seed, rule) in (0..).zip(Rule::OFFERED) {
            let opening = swap2_opening(
                Rules::GOMOKU.under(rule).unwrap(),
                seed,
                Limits::nodes(NODES),
            )
            .unwrap();
            let score = Judge::new(&opening, &Control::default())
                .verdict(SearchEffort::Steady)
                .score;
            assert_eq!(opening.moves().len(), SWAP2_STONES);
            assert!(score.abs() < 170, "{}: {score}", opening.move_list());
        }
    }

    #[test]
    fn every_board_has_openings_that_leave_a_game_to_play() {
        for (size, win_length) in [(3, 3), (4, 3), (5, 5), (9, 4), (30, 30)] {
            let rules = Rules::new(size, win_length).unwrap();
            for open in [balanced_opening, swap2_opening] {
                let opening = open(rules, 1, Limits::nodes(50)).unwrap();
                assert_eq!(opening.outcome(), Outcome::Playing);
                assert!(opening.moves().len() >= 2);
            }
        }
    }
}
