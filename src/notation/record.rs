//! The one type that every format is read into and written from.

use jiff::Timestamp;

use super::{Chosen, ReadError, RecordError, Stamp};
use crate::{
    game::{Cell, Game, IllegalMove, IllegalRecord, Outcome, Rule, Rules, RulesError},
    model::{HistoryEntry, Names, Origin, PlayerId, RuleSource, SeatedGame, Settlement},
};

/// The most games in one file.
pub const MOST_GAMES: usize = 1000;
/// The largest file that is read, in bytes.
pub const LARGEST_FILE: usize = 1 << 20;

#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub game: Game,
    /// `None` where the board decides.
    pub settlement: Option<Settlement>,
    pub names: Names,
    pub origin: Origin,
    /// `None` unless the record is part of a downloaded history.
    pub history: Option<HistoryEntry>,
}

impl Record {
    pub fn into_game(self, owner: &PlayerId, now: Timestamp) -> SeatedGame {
        let mut seated = match self.history {
            Some(entry) => SeatedGame::restore(owner, self.game, entry, now),
            None => SeatedGame {
                settlement: self.settlement,
                ..SeatedGame::import(owner, self.game, self.origin, now)
            },
        };
        seated.seats.set_names(self.names);
        seated
    }

    pub(super) fn stamp(&self) -> Stamp {
        let rules = self.game.rules();
        Stamp {
            size: Some(rules.size().into()),
            win_length: Some(rules.win_length().into()),
            rule: Some(rules.rule()),
            settlement: self.settlement,
            names: self.names.clone(),
            date: self.origin.date,
            is_date_unclear: false,
        }
    }

    pub fn outcome(&self) -> Outcome {
        match self.settlement {
            Some(settlement) => settlement.outcome(),
            None => self.game.outcome(),
        }
    }
}

impl From<&SeatedGame> for Record {
    fn from(seated: &SeatedGame) -> Record {
        Record {
            game: seated.game.clone(),
            settlement: seated.settlement,
            names: seated.seats.names(),
            origin: Origin {
                date: seated.date(),
                ..Origin::default()
            },
            history: None,
        }
    }
}

/// The games of a file, as its reader finds them.
pub struct RecordList {
    pub chosen: Chosen,
    records: Vec<Record>,
}

impl RecordList {
    pub fn collect(
        chosen: Chosen,
        read: impl FnOnce(&mut RecordList) -> Result<(), ReadError>,
    ) -> Result<Vec<Record>, ReadError> {
        let records = Vec::new();
        let mut games = RecordList { chosen, records };
        match read(&mut games) {
            Ok(()) if games.is_empty() => Err(RecordError::NoRecord.into()),
            Ok(()) => Ok(games.records),
            Err(fault) => Err(ReadError {
                games_before: games.records.len(),
                ..fault
            }),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.records.is_empty()
    }

    pub fn rules(&self, stamp: &Stamp) -> Result<Rules, RulesError> {
        let size = stamp.size.or(self.chosen.size);
        let win_length = stamp.win_length.or(self.chosen.win_length);
        let board = Rules::with_default(size.unwrap_or(Rules::GOMOKU.size().into()), win_length)?;
        board.under(stamp.rule.or(self.chosen.rule).unwrap_or_default())
    }

    /// A record that names no rule and plays on past an overline is read as exact.
    pub fn replay(
        &self,
        stamp: &Stamp,
        rules: Rules,
        moves: &[Cell],
    ) -> Result<Game, IllegalRecord> {
        let is_named = stamp.rule.or(self.chosen.rule).is_some();
        match (Game::from_moves(rules, moves), rules.under(Rule::Exact)) {
            (Err(illegal), Ok(exact)) if illegal.fault == IllegalMove::GameOver && !is_named => {
                Game::from_moves(exact, moves)
            }
            (game, _) => game,
        }
    }

    /// Returns the new record. `locate` says where in the file a move is, given its index.
    pub fn add(
        &mut self,
        stamp: &Stamp,
        moves: &[Cell],
        locate: impl FnOnce(RecordError, usize) -> ReadError,
    ) -> Result<&mut Record, ReadError> {
        if self.records.len() == MOST_GAMES {
            return Err(RecordError::TooManyGames.into());
        }
        let rules = self.rules(stamp)?;
        let game = self
            .replay(stamp, rules, moves)
            .map_err(|illegal| locate(RecordError::Illegal(illegal, rules), illegal.number - 1))?;
        let is_open = game.outcome() == Outcome::Playing;
        let rule = match stamp.rule.or(self.chosen.rule) {
            Some(_) => RuleSource::Named,
            None if game.rules() == rules => RuleSource::Assumed,
            None => RuleSource::PlaysPastOverline,
        };
        // Wherever a rule has a name, it is played with five.
        let has_win_length = stamp.win_length.or(self.chosen.win_length).is_some()
            || stamp.rule.is_some() && rules.win_length() == Rules::GOMOKU.win_length();
        Ok(self.records.push_mut(Record {
            settlement: stamp.settlement.filter(|_| is_open),
            names: stamp.names.clone(),
            origin: Origin {
                date: stamp.date,
                is_date_unclear: stamp.is_date_unclear,
                is_size_assumed: stamp.size.or(self.chosen.size).is_none(),
                is_win_length_assumed: !has_win_length,
                rule,
                overruled: stamp.settlement.filter(|_| !is_open),
            },
            history: None,
            game,
        }))
    }
}
