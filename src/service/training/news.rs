//! Telling a player that a board has no more to give, and which to try next.

use super::Training;
use crate::{
    analysis::Idea,
    game::{KnownValue, Mark, Outcome, Rules},
    model::{Bot, Opening, PlayerResult, SeatedGame},
    service::error::Result,
};

const UNBEATEN_GAMES: usize = 10;
/// How many games in a row the Rival must lose as O, on a board that X can always win.
const HOPELESS_GAMES: usize = 2;
/// With a longer line nobody can carry out the win that theory promises.
const LONGEST_EASY_WIN: u8 = 4;
const LARGEST_SMALL_BOARD: u8 = 8;

/// Each variant holds the board to suggest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardNews {
    /// All out, the Rival cannot be beaten here any more.
    Mastered(Rules),
    /// Best play draws here, and the Rival has not lost any of the last ten games.
    Unbeaten(Rules),
    /// X can always win here, and the Rival keeps losing as O.
    FirstPlayerWins(Rules),
}

impl Training {
    /// For a finished game, after which the Rival had `rank`.
    pub(super) fn board_news(&self, seated: &SeatedGame, rank: usize) -> Result<Option<BoardNews>> {
        let rules = seated.game.rules();
        // A board's known value holds only from the empty position.
        let is_free = seated.options.opening == Opening::Free;
        if seated.bot() != Some(Bot::Rival) || !seated.counts() || !is_free {
            return Ok(None);
        }
        let next = next_board(rules);
        if rules == Rules::TIC_TAC_TOE && rank == Idea::path(rules.win_length()).len() {
            return Ok(Some(BoardNews::Mastered(next)));
        }
        let recent = || self.store.rival_games_up_to(seated, UNBEATEN_GAMES as u32);
        let news = match rules.known_value() {
            Some(KnownValue::Draw) if rules.size() <= LARGEST_SMALL_BOARD => {
                is_unbeaten(&recent()?).then_some(BoardNews::Unbeaten(next))
            }
            Some(KnownValue::FirstPlayerWins) if rules.win_length() <= LONGEST_EASY_WIN => {
                is_hopeless(&recent()?).then_some(BoardNews::FirstPlayerWins(next))
            }
            _ => None,
        };
        Ok(news)
    }
}

fn is_unbeaten(recent: &[SeatedGame]) -> bool {
    let mut results = recent.iter().map(SeatedGame::creator_result);
    recent.len() == UNBEATEN_GAMES && results.all(|result| result != PlayerResult::Won)
}

/// Whether the player won the latest game as X, and the ones as X before it.
fn is_hopeless(recent: &[SeatedGame]) -> bool {
    let is_x = |seated: &&SeatedGame| seated.seats.creator_side() == Mark::X;
    let as_x = recent.iter().filter(is_x);
    let wins = as_x.take_while(|seated| seated.outcome() == Outcome::Won(Mark::X));
    recent.first().as_ref().is_some_and(is_x) && wins.count() >= HOPELESS_GAMES
}

fn next_board(rules: Rules) -> Rules {
    match (rules.win_length(), rules.known_value()) {
        (3, Some(KnownValue::FirstPlayerWins)) => Rules::FAIR_FOUR,
        (3 | 4, Some(KnownValue::Draw)) => Rules::ROOMY_FOUR,
        _ => Rules::GOMOKU,
    }
}
