//! What concerns everything that one player has.

use super::{Commit, Store, friends, puzzles, ratings, studies::unlearn};
use crate::model::PlayerId;

/// Each takes the heir as `?1` and the former owner as `?2`. No trigger counts a change of owner.
const HAND_OVER: [&str; 6] = [
    "UPDATE games SET owner = ?1,
                      x_player = iif(x_player = ?2, ?1, x_player),
                      o_player = iif(o_player = ?2, ?1, o_player)
     WHERE owner = ?2",
    "UPDATE studies SET owner = ?1 WHERE owner = ?2",
    "INSERT INTO totals SELECT ?1, opponent, size, win_length, standing, games, counted
     FROM totals WHERE owner = ?2
     ON CONFLICT DO UPDATE SET games = games + excluded.games, counted = counted + excluded.counted",
    "DELETE FROM totals WHERE owner = ?2",
    "DELETE FROM current_games WHERE player IN (?1, ?2)
     AND seq < (SELECT max(seq) FROM current_games WHERE player IN (?1, ?2))",
    "UPDATE current_games SET player = ?1 WHERE player = ?2",
];

impl Store {
    /// Gives all of `former`'s games to `heir`, whose computer is then due to study them.
    pub fn merge_players(&self, heir: &PlayerId, former: &PlayerId) -> Commit<()> {
        debug_assert_ne!(heir, former);
        let heir = heir.clone();
        let former = former.clone();
        self.writer.write(move |db| {
            unlearn(db, &former)?;
            ratings::hand_over(db, &heir, &former)?;
            puzzles::hand_over(db, &heir, &former)?;
            friends::hand_over(db, &heir, &former)?;
            for sql in HAND_OVER {
                db.execute(sql, (&heir, &former))?;
            }
            Ok(())
        })
    }
}
