//! The even pace. The Rival's level steps up after each of the player's wins and down after each loss,
//! and so settles where they win half. Each side has its own level, since moving first is worth a good
//! part of one.

use crate::game::Mark;

const FIRST_LEVEL: f32 = 2.2;
/// In levels. Steps shrink as games add up, but never so far that a growing player is left behind.
const FIRST_STEP: f32 = 0.7;
const LEAST_STEP: f32 = 0.3;
const GAMES_TO_HALVE_THE_STEP: f32 = 5.0;
/// The part of a step that also applies to the other side's level.
const SPILL: f32 = 0.6;
/// A run of one result shows that the level is far off: each further game of it adds so many steps.
const STREAK_STEPS: f32 = 0.6;
const LONGEST_STREAK: usize = 4;
/// Games that nobody wins are dull, so a draw counts as part of a loss.
const DRAW_STEPS: f32 = -0.5;
const ASSISTED_SHARE: f32 = 0.5;

/// How many of the latest games are enough to find the next level.
pub const GAMES_RECALLED: usize = 20;

/// An earlier game at the even pace.
#[derive(Clone, Copy, Debug)]
pub struct PacedGame {
    pub level: f32,
    /// The side that the player had.
    pub side: Mark,
    pub winner: Option<Mark>,
    pub is_assisted: bool,
}

/// The level for the player's next game as `side`, at most `ceiling`. `games` are oldest first.
pub fn next_level(games: &[PacedGame], side: Mark, ceiling: f32) -> f32 {
    let mut levels = [games.first().map_or(FIRST_LEVEL, |game| game.level); 2];
    let mut streak = 0;
    let mut last_direction = 0.0_f32;
    for (number, game) in games.iter().enumerate() {
        let direction: f32 = match game.winner {
            Some(winner) if winner == game.side => 1.0,
            Some(_) => -1.0,
            None => DRAW_STEPS,
        };
        streak = if direction * last_direction > 0.0 {
            LONGEST_STREAK.min(streak + 1)
        } else {
            0
        };
        last_direction = direction;

        let step = LEAST_STEP.max(FIRST_STEP / (1.0 + number as f32 / GAMES_TO_HALVE_THE_STEP));
        let mut change = direction * step * (1.0 + STREAK_STEPS * streak as f32);
        if game.is_assisted && direction > 0.0 {
            change *= ASSISTED_SHARE;
        }
        let other = &mut levels[(!game.side).index()];
        *other = (*other + SPILL * change).clamp(0.0, ceiling);
        levels[game.side.index()] = game.level + change;
    }
    levels[side.index()].clamp(0.0, ceiling)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The levels of `count` games against a player who wins below one level as X and another as O.
    fn levels_against(limits: [f32; 2], count: usize) -> Vec<PacedGame> {
        let mut games: Vec<PacedGame> = Vec::new();
        for side in (0..count).map(Mark::after) {
            let recalled = &games[games.len().saturating_sub(GAMES_RECALLED)..];
            let level = next_level(recalled, side, 12.0);
            let wins = level < limits[side.index()];
            games.push(PacedGame {
                level,
                side,
                winner: Some(if wins { side } else { !side }),
                is_assisted: false,
            });
        }
        games
    }

    #[test]
    fn it_finds_each_sides_own_level_within_a_dozen_games() {
        for limits in [[1.0, 0.5], [6.0, 4.5], [11.0, 10.0]] {
            for game in &levels_against(limits, 60)[12..] {
                let off = game.level - limits[game.side.index()];
                assert!(off.abs() < 1.5, "{limits:?}: {game:?}");
            }
        }
    }

    #[test]
    fn it_stays_between_nothing_and_all_that_the_rival_knows() {
        assert_eq!(next_level(&levels_against([0.0; 2], 20), Mark::X, 7.0), 0.0);
        assert_eq!(
            next_level(&levels_against([99.0; 2], 20), Mark::X, 7.0),
            7.0
        );
    }
}
