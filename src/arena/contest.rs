//! A match: each opening is played twice, once with each colour. Every pair of things here is for
//! the first contestant, then for the second.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use indicatif::ProgressBar;
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{
    allowance::Allowance,
    contestant::Contestant,
    failure::Failure,
    openings::{Evenness, even_opening},
    statistics::{GameResult, MatchScore, SequentialTest},
};
use crate::{
    engine::{Player, Position},
    game::{Game, Mark, Outcome, Rules},
};

const MADE_UP_OPENINGS: Evenness = Evenness {
    margin: 80,
    nodes: 1500,
};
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
    /// Once it is set, the match ends with the pairs that are complete.
    pub interrupt: Arc<AtomicBool>,
}

/// The real time that a contestant took.
#[derive(Clone, Copy, Debug, Default)]
pub struct TimeUsed {
    moves: u32,
    total: Duration,
    pub longest: Duration,
}

impl TimeUsed {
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
pub struct Misconduct {
    contestant: usize,
    name: String,
    cause: String,
}

/// Why a match ended before its games did.
#[derive(Debug, thiserror::Error)]
pub enum Halt {
    #[error("the match was interrupted")]
    Interrupted,
    #[error("the match cannot go on: {0}")]
    Refused(Misconduct),
}

/// How a game ended, and by what fault if it was forfeited.
struct Played {
    game: Game,
    result: GameResult,
    forfeit: Option<Misconduct>,
}

#[derive(Debug, Default)]
pub struct MatchReport {
    pub tally: MatchScore,
    pub clocks: [TimeUsed; 2],
    /// The faults that lost games.
    pub forfeits: Vec<Misconduct>,
    pub games: Vec<(Game, GameResult)>,
    pub halt: Option<Halt>,
}

impl Match {
    /// Fails only if a contestant cannot be started at all.
    pub fn play(&self, progress: &ProgressBar) -> Result<MatchReport, Misconduct> {
        let mut contestants = [self.contestant(0), self.contestant(1)];
        self.prepare(&mut contestants)?;
        let mut openings = self.openings.iter().cycle();
        let mut random = Xoshiro256PlusPlus::seed_from_u64(self.seed);
        let mut engine = Player::new(self.seed, OPENING_TABLE_BYTES);
        let mut report = MatchReport::default();
        progress.set_length(2 * self.pairs as u64);
        for _ in 0..self.pairs {
            let opening = match openings.next() {
                Some(given) => given.clone(),
                None => {
                    let empty = Position::of(&Game::new(self.rules));
                    even_opening(&empty, &mut engine, MADE_UP_OPENINGS, &mut random)
                }
            };
            let clocks = &mut report.clocks;
            let pair = match self.play_pair(&mut contestants, &opening, clocks, progress) {
                Ok(pair) => pair,
                Err(halt) => {
                    report.halt = Some(halt);
                    break;
                }
            };
            report.tally.add_pair(pair.each_ref().map(|it| it.result));
            for played in pair {
                report.forfeits.extend(played.forfeit);
                report.games.push((played.game, played.result));
            }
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

    fn prepare(&self, contestants: &mut [Contestant; 2]) -> Result<(), Misconduct> {
        for (at, contestant) in contestants.iter_mut().enumerate() {
            contestant
                .prepare(self.rules, self.allowances[at])
                .map_err(|cause| self.misconduct(at, cause))?;
        }
        Ok(())
    }

    fn play_pair(
        &self,
        contestants: &mut [Contestant; 2],
        opening: &Game,
        clocks: &mut [TimeUsed; 2],
        progress: &ProgressBar,
    ) -> Result<[Played; 2], Halt> {
        let as_x = self.play_game(contestants, opening, Mark::X, clocks)?;
        progress.inc(1);
        let as_o = self.play_game(contestants, opening, Mark::O, clocks)?;
        progress.inc(1);
        Ok([as_x, as_o])
    }

    /// Plays a game in which the first contestant has the mark `first`, and lets both learn from it.
    fn play_game(
        &self,
        contestants: &mut [Contestant; 2],
        opening: &Game,
        first: Mark,
        clocks: &mut [TimeUsed; 2],
    ) -> Result<Played, Halt> {
        let mut game = opening.clone();
        let mut forfeit = self.prepare(contestants).err();
        while forfeit.is_none() && game.outcome() == Outcome::Playing {
            let mover = usize::from(game.turn() != first);
            let moved = self.make_move(&mut contestants[mover], mover, &mut game, clocks);
            // An interrupt also kills the brains, which is no fault of theirs.
            if self.interrupt.load(Relaxed) {
                return Err(Halt::Interrupted);
            }
            match moved {
                Ok(()) => {}
                Err(Failure::Forfeit(cause)) => forfeit = Some(self.misconduct(mover, cause)),
                Err(Failure::Refusal(cause)) => {
                    return Err(Halt::Refused(self.misconduct(mover, cause)));
                }
            }
        }
        let result = match (&forfeit, game.outcome()) {
            (Some(misconduct), _) if misconduct.contestant == 0 => GameResult::Loss,
            (Some(_), _) => GameResult::Win,
            (None, Outcome::Won(mark)) if mark == first => GameResult::Win,
            (None, Outcome::Won(_)) => GameResult::Loss,
            (None, Outcome::Draw | Outcome::Playing) => GameResult::Draw,
        };
        let given = opening.moves().len();
        contestants[0].learn(&game, first, given);
        contestants[1].learn(&game, !first, given);
        Ok(Played {
            game,
            result,
            forfeit,
        })
    }

    fn make_move(
        &self,
        contestant: &mut Contestant,
        mover: usize,
        game: &mut Game,
        clocks: &mut [TimeUsed; 2],
    ) -> Result<(), Failure> {
        contestant.rest();
        let start = Instant::now();
        let cell = contestant.choose(game, self.allowances[mover])?;
        clocks[mover].add_move(start.elapsed());
        let played = game.play(cell);
        Ok(played.map_err(|illegal| format!("played {cell}, which {illegal}"))?)
    }

    fn misconduct(&self, contestant: usize, cause: String) -> Misconduct {
        Misconduct {
            contestant,
            name: self.names[contestant].clone(),
            cause,
        }
    }
}
