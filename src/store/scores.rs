//! The running score between a game's two players.

use rusqlite::Params;

use super::{
    columns::get,
    error::Result,
    history::{Bucket, SEATS},
    pool::Store,
};
use crate::{
    game::Mark,
    model::{GameKind, Names, PlayerId, PlayerResult, SeatedGame},
};

const AT_ONE_SCREEN: &str = "
    SELECT '' AS game, result, count(*) AS games FROM seats INDEXED BY seats_at_one_screen
    WHERE player = ? AND size = ? AND win_length = ? AND rule = ? AND name IS ? AND partner IS ?
        AND opponent = 'human' AND counted AND result != 'playing'
    GROUP BY result";

const WITH_FRIEND: &str = "
    SELECT own.game, own.result, count(*) AS games
    FROM seats AS own CROSS JOIN seats AS other ON other.game = own.game AND other.is_creator != own.is_creator
    WHERE own.player = ? AND own.opponent = 'friend' AND own.rule = ? AND own.counted
        AND own.result != 'playing' AND +other.player = ?
    GROUP BY own.result";

/// How many counted games came to each result.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub won: u32,
    pub drawn: u32,
    pub lost: u32,
    pub playing: u32,
}

impl Tally {
    pub fn of<'a>(buckets: impl IntoIterator<Item = &'a Bucket>) -> Tally {
        let mut tally = Tally::default();
        for bucket in buckets {
            tally.add(bucket.result, bucket.counted);
        }
        tally
    }

    pub fn finished(self) -> u32 {
        self.won + self.drawn + self.lost
    }

    pub fn total(self) -> u32 {
        self.finished() + self.playing
    }

    fn add(&mut self, result: PlayerResult, games: u32) {
        match result {
            PlayerResult::Won => self.won += games,
            PlayerResult::Drawn => self.drawn += games,
            PlayerResult::Lost => self.lost += games,
            PlayerResult::Playing => self.playing += games,
        }
    }
}

impl Store {
    /// `player`'s score against the other side of `seated`. At one screen it is the score of whoever
    /// plays X in it. With a friend it covers all boards under the rule, and otherwise this board.
    pub fn score(&self, seated: &SeatedGame, player: &PlayerId) -> Result<Tally> {
        let rules = seated.game.rules();
        match seated.kind {
            GameKind::Computer { .. } => {
                let buckets = self.buckets(player, Some(seated.options.opponent))?;
                Ok(Tally::of(buckets.iter().filter(|it| it.rules == rules)))
            }
            GameKind::Friends(_) => {
                let friend = seated.seats[!seated.side_for(player)].past_or_present_person();
                self.tally(
                    Tally::default(),
                    WITH_FRIEND,
                    (player, rules.rule(), friend),
                )
            }
            GameKind::OneScreen | GameKind::Imported(_) => {
                let add = |tally, names: &Names| {
                    let (size, win_length, rule) = (rules.size(), rules.win_length(), rules.rule());
                    let (x, o) = (&names[Mark::X], &names[Mark::O]);
                    self.tally(tally, AT_ONE_SCREEN, (player, size, win_length, rule, x, o))
                };
                let names = seated.seats.names();
                let mut tally = Tally::default();
                // Where the names do not tell the two apart, it is the score of the sides.
                if names.x != names.o {
                    tally = add(tally, &names.swapped())?;
                    (tally.won, tally.lost) = (tally.lost, tally.won);
                }
                add(tally, &names)
            }
        }
    }

    fn tally(&self, mut tally: Tally, sql: &str, parameters: impl Params) -> Result<Tally> {
        let rows = self.read(|db| {
            SEATS.all(db, sql, parameters, |row| {
                Ok((get(row, "result")?, get(row, "games")?))
            })
        })?;
        for (result, games) in rows {
            tally.add(result, games);
        }
        Ok(tally)
    }
}
