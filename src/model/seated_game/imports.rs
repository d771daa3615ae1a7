//! Games that come from a file: records from elsewhere, and a player's own history.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::SeatedGame;
use crate::{
    game::{Game, Mark, Outcome, Rules},
    model::{
        Bot, Effort, GameKind, GameOptions, Occupant, Opening, Opponent, Origin, Pace, PlayerId,
        Refusal, RuleSource, Settings, Settlement, Swap2,
    },
};

/// What a history knows of a game besides its moves and names. Downloads hold this, so a field may be
/// added but never renamed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct HistoryEntry {
    pub started_at: Option<Timestamp>,
    pub opponent: Opponent,
    pub side: Mark,
    pub pace: Pace,
    pub effort: Option<Effort>,
    pub opening: Opening,
    pub swap2: Option<Swap2>,
    pub given: usize,
    pub assisted: bool,
    pub settlement: Option<Settlement>,
    /// `None` unless the game was itself imported.
    pub origin: Option<Origin>,
}

impl HistoryEntry {
    /// Whether a game with this many moves can have come about so.
    pub fn fits(&self, moves: usize) -> bool {
        self.given <= moves
            && self.swap2.is_some() == (self.opening == Opening::Swap2)
            && self.swap2.is_none_or(|swap2| swap2.fits(moves))
            && self.effort.is_some() == (self.opponent.bot() == Some(Bot::Rival))
            && (self.origin.is_none() || self.opponent == Opponent::Human)
    }
}

impl SeatedGame {
    /// A game that was played elsewhere.
    pub fn import(player: &PlayerId, game: Game, origin: Origin, now: Timestamp) -> SeatedGame {
        let options = GameOptions {
            opponent: Opponent::Human,
            ..GameOptions::default()
        };
        SeatedGame {
            kind: GameKind::Imported(origin),
            touched: true,
            ..SeatedGame::start(player, options.into(), game, now)
        }
    }

    pub fn history_entry(&self, viewer: &PlayerId) -> HistoryEntry {
        HistoryEntry {
            started_at: Some(self.created_at),
            opponent: self.options.opponent,
            side: self.side_for(viewer),
            pace: self.options.pace,
            effort: self.effort(),
            opening: self.options.opening,
            swap2: self.swap2,
            given: self.given,
            assisted: self.assisted,
            settlement: self.settlement,
            origin: self.origin(),
        }
    }

    /// A game of a downloaded history, as it was. The `entry` must fit the game. The friend's seat of
    /// an unfinished game is free, so that they can take it again.
    pub fn restore(
        player: &PlayerId,
        game: Game,
        entry: HistoryEntry,
        now: Timestamp,
    ) -> SeatedGame {
        let options = GameOptions {
            opening: entry.opening,
            opponent: entry.opponent,
            pace: entry.pace,
            ..GameOptions::default()
        };
        let settings = Settings {
            side: Some(entry.side),
            ..options.into()
        };
        let mut seated = SeatedGame {
            given: entry.given,
            swap2: entry.swap2,
            settlement: entry.settlement.filter(|_| is_open(&game)),
            assisted: entry.assisted,
            touched: true,
            created_at: entry.started_at.unwrap_or(now),
            ..SeatedGame::start(player, settings, game, now)
        };
        match (entry.opponent, entry.origin) {
            (Opponent::Computer(_), _) => {
                seated.kind = GameKind::Computer {
                    effort: entry.effort,
                    cut_short: false,
                    is_restored: true,
                };
            }
            (Opponent::Friend, _) if seated.is_over() => {
                seated.seats[!entry.side].occupant = Occupant::Left(None);
            }
            (Opponent::Human, Some(origin)) => seated.kind = GameKind::Imported(origin),
            (Opponent::Friend | Opponent::Human, _) => {}
        }
        seated
    }

    /// Reads an import's moves again under other rules. The result that its record states counts only
    /// if the board then leaves the game open.
    pub fn read_as(&mut self, rules: Rules, source: RuleSource) -> Result<(), Refusal> {
        let GameKind::Imported(origin) = &mut self.kind else {
            return Err(Refusal::NotImported);
        };
        let game = Game::from_moves(rules, self.game.moves());
        let game = game.map_err(|illegal| Refusal::Unreadable(illegal, rules))?;
        let before = self.game.rules();
        if (rules.size(), rules.win_length()) != (before.size(), before.win_length()) {
            (origin.is_size_assumed, origin.is_win_length_assumed) = (false, false);
        }
        if rules.rule() != before.rule() {
            origin.rule = source;
        }
        let stated = self.settlement.or(origin.overruled);
        self.settlement = stated.filter(|_| is_open(&game));
        origin.overruled = stated.filter(|_| !is_open(&game));
        self.options.rules = rules;
        self.game = game;
        self.outdate_board();
        Ok(())
    }
}

fn is_open(game: &Game) -> bool {
    game.outcome() == Outcome::Playing
}
