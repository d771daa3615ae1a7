//! A match: each opening is played twice, once with each colour. Every pair of things here is for
//! the first contestant, then for the second.

use std::time::{Duration, Instant};

use indicatif::ProgressBar;
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{
    allowance::Allowance,
    contestant::Contestant,
    openings::even_opening,
    statistics::{GameResult, SequentialTest, Tally},
};
use crate::{
    engine::{Player, Position, score::Score},
    game::{Game, Mark, Outcome, Rules},
};

/// How far from even a made-up opening may look.
const OPENING_MARGIN: Score = 80;
const OPENING_TABLE_BYTES: usize = 1 << 20;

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

/// The real time that a contestant took.
#[derive(Clone, Copy, Debug, Default)]
pub struct Clock {
    moves: u32,
    total: Duration,
    pub longest: Duration,
}

impl Clock {
    pub fn mean(self) -> Duration {
        self.total / self.moves.max(1)
    }

    fn add_move(&mut self, taken: Duration) {
        self.moves += 1;
        self.total += taken;
        self.longest = self.longest.max(taken);
    }
}

/// What a contestant did wrong.
#[derive(Debug, thiserror::Error)]
#[error("{name} {cause}")]
pub struct Fault {
    contestant: usize,
    name: String,
    cause: String,
}

#[derive(Debug, Default)]
pub struct Report {
    pub tally: Tally,
    pub clocks: [Clock; 2],
    /// The faults that lost games.
    pub forfeits: Vec<Fault>,
    pub games: Vec<(Game, GameResult)>,
}

impl Match {
    /// Fails only if a contestant cannot be started at all.
    pub fn play(&self, progress: &ProgressBar) -> Result<Report, Fault> {
        let mut contestants = [self.contestant(0), self.contestant(1)];
        self.prepare(&mut contestants)?;
        let mut openings = self.openings.iter().cycle();
        let mut random = Xoshiro256PlusPlus::seed_from_u64(self.seed);
        let mut engine = Player::new(self.seed, OPENING_TABLE_BYTES);
        let mut report = Report::default();
        progress.set_length(2 * self.pairs as u64);
        for _ in 0..self.pairs {
            let opening = match openings.next() {
                Some(given) => given.clone(),
                None => {
                    let empty = Position::of(&Game::new(self.rules));
                    even_opening(&empty, &mut engine, OPENING_MARGIN, &mut random)
                }
            };
            let results = Mark::BOTH.map(|first| {
                let result = self.play_game(&mut contestants, &opening, first, &mut report);
                progress.inc(1);
                result
            });
            report.tally.add_pair(results);
            progress.set_message(report.tally.to_string());
            if let Some(test) = self.test
                && test.verdict(&report.tally).is_some()
            {
                break;
            }
        }
        Ok(report)
    }

    fn contestant(&self, at: usize) -> Contestant {
        let seed = self.seed.wrapping_mul(2) + at as u64;
        Contestant::named(&self.names[at], seed, self.allowances[at].time)
    }

    fn prepare(&self, contestants: &mut [Contestant; 2]) -> Result<(), Fault> {
        for (at, contestant) in contestants.iter_mut().enumerate() {
            contestant
                .prepare(self.rules, self.allowances[at])
                .map_err(|cause| self.fault(at, cause))?;
        }
        Ok(())
    }

    /// Plays a game in which the first contestant has the mark `first`, and lets both learn from it.
    fn play_game(
        &self,
        contestants: &mut [Contestant; 2],
        opening: &Game,
        first: Mark,
        report: &mut Report,
    ) -> GameResult {
        let mut game = opening.clone();
        let result = match self.play_out(contestants, &mut game, first, &mut report.clocks) {
            Ok(result) => result,
            Err(fault) => {
                let by_first = fault.contestant == 0;
                report.forfeits.push(fault);
                if by_first {
                    GameResult::Loss
                } else {
                    GameResult::Win
                }
            }
        };
        let given = opening.moves().len();
        contestants[0].learn(&game, first, given);
        contestants[1].learn(&game, !first, given);
        report.games.push((game, result));
        result
    }

    fn play_out(
        &self,
        contestants: &mut [Contestant; 2],
        game: &mut Game,
        first: Mark,
        clocks: &mut [Clock; 2],
    ) -> Result<GameResult, Fault> {
        self.prepare(contestants)?;
        loop {
            match game.outcome() {
                Outcome::Playing => {}
                Outcome::Draw => return Ok(GameResult::Draw),
                Outcome::Won(mark) if mark == first => return Ok(GameResult::Win),
                Outcome::Won(_) => return Ok(GameResult::Loss),
            }
            let mover = usize::from(game.turn() != first);
            contestants[mover].rest();
            let start = Instant::now();
            let cell = contestants[mover]
                .choose(game, self.allowances[mover])
                .map_err(|cause| self.fault(mover, cause))?;
            clocks[mover].add_move(start.elapsed());
            game.play(cell)
                .map_err(|illegal| self.fault(mover, format!("played {cell}, which {illegal}")))?;
        }
    }

    fn fault(&self, contestant: usize, cause: String) -> Fault {
        Fault {
            contestant,
            name: self.names[contestant].clone(),
            cause,
        }
    }
}
