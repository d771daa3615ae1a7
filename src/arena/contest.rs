//! A match: each opening is played twice, once with each colour.

use std::time::{Duration, Instant};

use indicatif::ProgressBar;
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

pub use super::allowance::Allowance;
use super::{SequentialTest, contestant::Contestant, openings::even_opening, statistics::Tally};
use crate::{
    engine::{Player, Position},
    game::{Game, Mark, Outcome, Rules},
};

pub struct Match {
    pub rules: Rules,
    /// Each is a built-in player or the command of a brain.
    pub names: [String; 2],
    pub allowances: [Allowance; 2],
    pub pairs: usize,
    /// Used in turn; if empty, even ones are made up.
    pub openings: Vec<Game>,
    pub test: Option<SequentialTest>,
    pub seed: u64,
}

/// The real time that a player took.
#[derive(Clone, Copy, Debug, Default)]
pub struct Clock {
    pub moves: u32,
    pub total: Duration,
    pub longest: Duration,
}

#[derive(Debug, Default)]
pub struct Report {
    pub tally: Tally,
    pub clocks: [Clock; 2],
    /// Which player lost a game by a fault, and how.
    pub forfeits: Vec<(usize, String)>,
    /// Every game, and the first player's half points from it.
    pub games: Vec<(Game, usize)>,
}

impl Match {
    /// Fails only if a player cannot be started at all.
    pub fn play(&self, progress: &ProgressBar) -> Result<Report, (usize, String)> {
        let mut players = [0, 1].map(|seat| {
            Contestant::named(
                &self.names[seat],
                self.seed.wrapping_mul(2) + seat as u64,
                self.allowances[seat].time,
            )
        });
        for (seat, player) in players.iter_mut().enumerate() {
            player
                .prepare(self.rules, self.allowances[seat])
                .map_err(|fault| (seat, fault))?;
        }
        let (mut random, mut judge) = (
            Xoshiro256PlusPlus::seed_from_u64(self.seed),
            Player::new(self.seed, 1 << 20),
        );
        let (mut report, mut openings) = (Report::default(), self.openings.iter().cycle());
        progress.set_length(2 * self.pairs as u64);
        for _ in 0..self.pairs {
            let made_up = || {
                even_opening(
                    &Position::of(&Game::new(self.rules)),
                    &mut judge,
                    80,
                    &mut random,
                )
            };
            let opening = openings.next().cloned().unwrap_or_else(made_up);
            let results = [0, 1].map(|crosses| {
                let mut game = opening.clone();
                let half_points = self
                    .play_game(&mut players, &mut game, crosses, &mut report.clocks)
                    .unwrap_or_else(|forfeit| {
                        report.forfeits.push(forfeit.clone());
                        2 * forfeit.0
                    });
                for (seat, player) in players.iter_mut().enumerate() {
                    player.learn(&game, Mark::BOTH[seat ^ crosses], opening.moves().len());
                }
                report.games.push((game, half_points));
                progress.inc(1);
                half_points
            });
            report.tally.add_pair(results);
            progress.set_message(report.tally.to_string());
            if self
                .test
                .is_some_and(|test| test.verdict(&report.tally).is_some())
            {
                break;
            }
        }
        Ok(report)
    }

    /// The first player's half points, or who forfeited and why. `crosses` is the seat that plays X.
    fn play_game(
        &self,
        players: &mut [Contestant; 2],
        game: &mut Game,
        crosses: usize,
        clocks: &mut [Clock; 2],
    ) -> Result<usize, (usize, String)> {
        for (seat, player) in players.iter_mut().enumerate() {
            player
                .prepare(self.rules, self.allowances[seat])
                .map_err(|fault| (seat, fault))?;
        }
        loop {
            let seat = match game.outcome() {
                Outcome::Playing => game.turn().index() ^ crosses,
                Outcome::Draw => return Ok(1),
                Outcome::Won(mark) => return Ok(if mark.index() == crosses { 2 } else { 0 }),
            };
            players[seat].rest();
            let start = Instant::now();
            let cell = players[seat]
                .choose(game, self.allowances[seat])
                .map_err(|fault| (seat, fault))?;
            let (clock, taken) = (&mut clocks[seat], start.elapsed());
            *clock = Clock {
                moves: clock.moves + 1,
                total: clock.total + taken,
                longest: clock.longest.max(taken),
            };
            game.play(cell)
                .map_err(|fault| (seat, format!("played {cell}, which {fault}")))?;
        }
    }
}
