//! Ann starts every game here.

mod actions;
mod friends;
mod swap2;

use jiff::Timestamp;

use super::SeatedGame;
use crate::{
    game::{Game, Mark},
    model::{Action, Actor, Bot, GameOptions, Level, Opponent, Refusal, Settings},
    testing::cell,
};

const MASTER: Opponent = Opponent::Computer(Bot::Level(Level::MASTER));
const COMPUTER: &str = "computer";

fn at(seconds: i64) -> Timestamp {
    Timestamp::from_second(seconds).unwrap()
}

fn against(opponent: Opponent) -> GameOptions {
    GameOptions {
        opponent,
        ..GameOptions::default()
    }
}

fn start_with(options: GameOptions, side: Mark, position: Game) -> SeatedGame {
    let settings = Settings {
        side: Some(side),
        ..options.into()
    };
    SeatedGame::start(&"ann".into(), settings, position, at(0))
}

fn stone(name: &str) -> Action {
    Action::Move(cell(name))
}

/// Acts as the store does: time passes first. Also holds that a refusal changes nothing.
fn act_on(
    seated: &mut SeatedGame,
    who: &str,
    seen: Option<u32>,
    action: Action,
    second: i64,
) -> Result<Option<SeatedGame>, Refusal> {
    seated.apply_time(at(second));
    let (before, player) = (seated.clone(), who.into());
    let actor = match who {
        COMPUTER => Actor::Computer {
            seen: seen.unwrap_or(seated.revision),
        },
        _ => Actor::Person {
            player: &player,
            seen,
        },
    };
    seated
        .apply(actor, action, at(second))
        .inspect_err(|_| assert_eq!(*seated, before))
}

fn act_at(seated: &mut SeatedGame, who: &str, action: Action, second: i64) -> Result<(), Refusal> {
    act_on(seated, who, None, action, second).map(drop)
}

fn act(seated: &mut SeatedGame, who: &str, action: Action) -> Result<(), Refusal> {
    act_at(seated, who, action, 0)
}

fn play(seated: &mut SeatedGame, who: &str, cells: &str) {
    for name in cells.split(' ') {
        act(seated, who, stone(name)).unwrap();
    }
}
