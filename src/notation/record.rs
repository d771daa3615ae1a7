//! The one type that every format is read into and written from.

use jiff::Timestamp;

use super::{ReadError, RecordError, Stamp};
use crate::{
    game::{Cell, Game, IllegalMove, IllegalRecord, Outcome, Rule, Rules, RulesError},
    model::{Names, Origin, PlayerId, SeatedGame, Settlement},
};

/// The most games in one file.
pub const MOST_GAMES: usize = 1000;
/// The largest file that is read, in bytes.
pub const LARGEST_FILE: usize = 1 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub game: Game,
    /// `None` where the board decides.
    pub settlement: Option<Settlement>,
    pub names: Names,
    pub origin: Origin,
}

impl Record {
    pub fn into_game(self, owner: &PlayerId, now: Timestamp) -> SeatedGame {
        let mut seated = SeatedGame::import(owner, self.game, self.origin, now);
        seated.settlement = self.settlement;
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
                ..seated.origin().unwrap_or_default()
            },
        }
    }
}

/// The rules to read by wherever a record does not state its own.
#[derive(Clone, Copy, Debug, Default)]
pub struct Assumed {
    pub size: Option<i64>,
    pub win_length: Option<i64>,
    pub rule: Option<Rule>,
}

/// The games of a file, as its reader finds them.
pub struct RecordList {
    assumed: Assumed,
    records: Vec<Record>,
}

impl RecordList {
    pub fn collect(
        assumed: Assumed,
        read: impl FnOnce(&mut RecordList) -> Result<(), ReadError>,
    ) -> Result<Vec<Record>, ReadError> {
        let records = Vec::new();
        let mut games = RecordList { assumed, records };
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
        let size = stamp.size.or(self.assumed.size);
        let win_length = stamp.win_length.or(self.assumed.win_length);
        let board = Rules::with_default(size.unwrap_or(Rules::GOMOKU.size().into()), win_length)?;
        board.under(stamp.rule.or(self.assumed.rule).unwrap_or_default())
    }

    /// A record that names no rule and plays on past an overline is read as exact.
    pub fn replay(
        &self,
        stamp: &Stamp,
        rules: Rules,
        moves: &[Cell],
    ) -> Result<Game, IllegalRecord> {
        let is_named = stamp.rule.or(self.assumed.rule).is_some();
        match (Game::from_moves(rules, moves), rules.under(Rule::Exact)) {
            (Err(illegal), Ok(exact)) if illegal.fault == IllegalMove::GameOver && !is_named => {
                Game::from_moves(exact, moves)
            }
            (game, _) => game,
        }
    }

    /// `locate` says where in the file a move is, given its index.
    pub fn add(
        &mut self,
        stamp: &Stamp,
        moves: &[Cell],
        locate: impl FnOnce(RecordError, usize) -> ReadError,
    ) -> Result<(), ReadError> {
        if self.records.len() == MOST_GAMES {
            return Err(RecordError::TooManyGames.into());
        }
        let rules = self.rules(stamp)?;
        let game = self
            .replay(stamp, rules, moves)
            .map_err(|illegal| locate(RecordError::Illegal(illegal, rules), illegal.number - 1))?;
        let is_open = game.outcome() == Outcome::Playing;
        self.records.push(Record {
            settlement: stamp.settlement.filter(|_| is_open),
            names: stamp.names.clone(),
            origin: Origin {
                date: stamp.date,
                is_rule_inferred: game.rules() != rules,
            },
            game,
        });
        Ok(())
    }
}
