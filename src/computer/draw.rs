//! When the computer takes a draw, and when it offers one. Every opponent decides alike.

use crate::{
    analysis::{Judge, SearchEffort, Value},
    engine::{Cancelled, Control, Position, Threat, score::Score},
    game::Game,
};

/// A lead that wins about four games in five.
const CLEAR_LEAD: Score = 300;
/// The first move alone can give a clear lead, so no draw is accepted for a lead before this many
/// moves.
const OPENING: usize = 10;
/// From this win length on, anybody who looks can stop every line.
const HOPELESS_WIN_LENGTH: u8 = 8;

const LONG_GAME: usize = 30;
const LONG_HOPELESS_GAME: usize = 20;
/// The computer accepts a draw in an even position after this many moves without a threat.
const SHORT_LULL: usize = 10;
/// The computer offers a draw after this many moves without a threat.
const LONG_LULL: usize = 16;

const MOVES_BETWEEN_OFFERS: usize = 10;
/// A game on a board up to this size is soon over anyway.
const LARGEST_SHORT_BOARD: u8 = 4;
/// On an emptier board there is little hope of proving a draw.
const PROVABLE_PERCENT_FILLED: usize = 40;

/// The answer to an offer from the side to move.
pub fn accepts_draw(game: &Game, control: &Control) -> Result<bool, Cancelled> {
    let offerer = Judge::new(game, control).verdict(SearchEffort::Steady);
    control.finish(match offerer.value {
        Value::Loss => false,
        Value::Win | Value::Draw => true,
        Value::Unknown => {
            let is_worse = offerer.score >= CLEAR_LEAD && game.moves().len() >= OPENING;
            let is_even = offerer.score.abs() < CLEAR_LEAD;
            let is_stalled = is_dead(game, if is_even { SHORT_LULL } else { LONG_LULL });
            is_worse || is_stalled || is_hopeless(game)
        }
    })
}

/// Whether to offer a draw with the move just made. Most moves are answered without a search.
pub fn offers_draw(game: &Game, control: &Control) -> Result<bool, Cancelled> {
    // An offer is due on two moves in a row, since only one of them is the computer's.
    let is_due = game.moves().len() % MOVES_BETWEEN_OFFERS < 2;
    if !is_due {
        return Ok(false);
    }
    let is_stalled = is_dead(game, LONG_LULL);
    if !is_stalled && !may_be_proved_drawn(game) {
        return Ok(false);
    }
    control.finish(
        match Judge::new(game, control).verdict(SearchEffort::Quick).value {
            Value::Win | Value::Loss => false,
            Value::Draw => true,
            Value::Unknown => is_stalled,
        },
    )
}

fn is_hopeless(game: &Game) -> bool {
    game.rules().win_length() >= HOPELESS_WIN_LENGTH
}

fn may_be_proved_drawn(game: &Game) -> bool {
    let rules = game.rules();
    let percent_filled = 100 * game.moves().len() / rules.area();
    rules.size() > LARGEST_SHORT_BOARD && percent_filled >= PROVABLE_PERCENT_FILLED
}

/// Whether the game is long, and none of its last `lull` moves had to be answered.
fn is_dead(game: &Game, lull: usize) -> bool {
    let long = if is_hopeless(game) {
        LONG_HOPELESS_GAME
    } else {
        LONG_GAME
    };
    if game.moves().len() < long {
        return false;
    }
    let mut position = Position::of(game);
    game.moves().iter().rev().take(lull).all(|&cell| {
        position.undo();
        position.threat(position.point(cell), position.turn()) < Threat::Three
    })
}
