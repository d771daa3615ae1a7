//! What concerns everything that one player has.

use rusqlite::Connection;

use super::{friends, games, puzzles, ratings, studies::unlearn};
use crate::model::PlayerId;

/// Each takes the heir as `?1` and the former owner as `?2`. No trigger counts a change of owner.
const HAND_OVER: &[&str] = &[
    "UPDATE games SET owner = ?1,
                      x_player = iif(x_player = ?2, ?1, x_player),
                      o_player = iif(o_player = ?2, ?1, o_player)
     WHERE owner = ?2",
    "UPDATE studies SET owner = ?1 WHERE owner = ?2",
    "INSERT INTO totals SELECT ?1, opponent, size, win_length, rule, standing, games, counted
     FROM totals WHERE owner = ?2
     ON CONFLICT DO UPDATE SET games = games + excluded.games, counted = counted + excluded.counted",
    "DELETE FROM totals WHERE owner = ?2",
    "DELETE FROM current_games WHERE player IN (?1, ?2)
     AND seq < (SELECT max(seq) FROM current_games WHERE player IN (?1, ?2))",
    "UPDATE current_games SET player = ?1 WHERE player = ?2",
    "UPDATE OR REPLACE visits SET player = ?1 WHERE player = ?2",
];

/// Each takes the player. What hangs on a game goes with it, and a place on a browser with the last.
const ERASE: &[&str] = &[
    "DELETE FROM totals WHERE owner = ?",
    "DELETE FROM studies WHERE owner = ?",
    "DELETE FROM ratings WHERE owner = ?",
    "DELETE FROM trainings WHERE player = ?",
    "DELETE FROM puzzle_attempts WHERE player = ?",
    "DELETE FROM visits WHERE player = ?",
    "DELETE FROM players WHERE id = ?",
];

/// Gives all of `former`'s games to `heir`, whose computer is then due to study them.
pub(super) fn hand_over(
    db: &Connection,
    heir: &PlayerId,
    former: &PlayerId,
) -> rusqlite::Result<()> {
    unlearn(db, former)?;
    ratings::hand_over(db, heir, former)?;
    puzzles::hand_over(db, heir, former)?;
    friends::hand_over(db, heir, former)?;
    for sql in HAND_OVER {
        db.execute(sql, (heir, former))?;
    }
    Ok(())
}

/// Leaves the player's id in no table.
pub(super) fn erase(db: &Connection, player: &PlayerId) -> rusqlite::Result<()> {
    unlearn(db, player)?;
    games::leave_all(db, player)?;
    for sql in ERASE {
        db.execute(sql, [player])?;
    }
    Ok(())
}
