//! A player's strength by Glicko-2, anchored on the ladder: the computer's ratings never move.

use skillratings::{
    Outcomes,
    glicko2::{Glicko2Config, Glicko2Rating, glicko2},
};

use super::{Bot, Level, PlayerResult, SeatedGame, Settlement};

/// Weakest first. The gaps are near those that matches between the levels show.
const LEVEL_RATINGS: [f64; Level::MASTER.number() as usize] = [
    400.0, 600.0, 850.0, 1100.0, 1350.0, 1500.0, 1700.0, 1870.0, 2080.0, 2300.0, 2520.0, 2750.0,
];

const LEVEL_DEVIATION: f64 = 50.0;
/// The Rival's strength is only an estimate, so a game against it says less.
const RIVAL_DEVIATION: f64 = 150.0;
/// The value that Glickman recommends.
const VOLATILITY: f64 = 0.06;
/// A draw agreed sooner says nothing about the player.
const SHORTEST_RATED_DRAW: usize = 20;
const LOWEST_RATING: f64 = 100.0;
/// With a deviation above this, the next few games can still move a rating a long way.
const SETTLED_DEVIATION: f64 = 110.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    pub value: f64,
    pub deviation: f64,
    pub volatility: f64,
}

/// What a finished game says about its player.
#[derive(Clone, Copy, Debug)]
pub struct RatedResult {
    opponent: Glicko2Rating,
    outcome: Outcomes,
}

impl Rating {
    pub const NEWCOMER: Rating = Rating {
        value: 800.0,
        deviation: 350.0,
        volatility: VOLATILITY,
    };

    pub fn after(self, result: RatedResult) -> Rating {
        let before = Glicko2Rating {
            rating: self.value,
            deviation: self.deviation,
            volatility: self.volatility,
        };
        let config = Glicko2Config::new();
        let (after, _) = glicko2(&before, &result.opponent, &result.outcome, &config);
        Rating {
            value: after.rating.max(LOWEST_RATING),
            deviation: after.deviation,
            volatility: after.volatility,
        }
    }

    /// The whole number that is shown.
    pub fn points(self) -> u32 {
        self.value.round() as u32
    }

    pub fn is_settled(self) -> bool {
        self.deviation <= SETTLED_DEVIATION
    }

    /// The level whose rating is nearest.
    pub fn suggested_level(self) -> Level {
        let midpoints = LEVEL_RATINGS
            .array_windows()
            .map(|&[lower, upper]| lower.midpoint(upper));
        let passed = midpoints.filter(|&midpoint| self.value > midpoint).count();
        Level::new(1 + passed as u8)
    }
}

impl RatedResult {
    /// `None` unless the game is played out, counted, unassisted and against a computer at its
    /// usual strength.
    pub fn of(seated: &SeatedGame) -> Option<RatedResult> {
        let is_unfought = seated.settlement == Some(Settlement::DrawAgreed)
            && seated.game.moves().len() < SHORTEST_RATED_DRAW;
        if !seated.counts() || seated.assisted || seated.is_cut_short() || is_unfought {
            return None;
        }
        let outcome = match seated.creator_result() {
            PlayerResult::Won => Outcomes::WIN,
            PlayerResult::Drawn => Outcomes::DRAW,
            PlayerResult::Lost => Outcomes::LOSS,
            PlayerResult::Playing => return None,
        };
        let (level, deviation) = match seated.bot()? {
            Bot::Level(level) => (f64::from(level.number()), LEVEL_DEVIATION),
            Bot::Rival => (f64::from(seated.effort()?.worth), RIVAL_DEVIATION),
        };
        let opponent = Glicko2Rating {
            rating: rating_at(level),
            deviation,
            volatility: VOLATILITY,
        };
        Some(RatedResult { opponent, outcome })
    }
}

/// Along the straight line between two levels. Below the first, the lowest step carries on.
fn rating_at(level: f64) -> f64 {
    let lower = (level as usize).clamp(1, LEVEL_RATINGS.len() - 1);
    let from = LEVEL_RATINGS[lower - 1];
    let to = LEVEL_RATINGS[lower];
    from + (to - from) * (level - lower as f64)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn against(level: f64, outcome: Outcomes) -> RatedResult {
        let opponent = Glicko2Rating {
            rating: rating_at(level),
            deviation: LEVEL_DEVIATION,
            volatility: VOLATILITY,
        };
        RatedResult { opponent, outcome }
    }

    #[test]
    fn a_levels_rating_is_in_the_table_and_rises_between_levels() {
        for (level, rating) in (1..).zip(LEVEL_RATINGS) {
            assert_eq!(rating_at(f64::from(level)), rating);
        }
        let quarters: Vec<f64> = (0..=48)
            .map(|step| rating_at(f64::from(step) / 4.0))
            .collect();
        assert!(quarters.is_sorted_by(|lower, upper| lower < upper));
    }

    #[test]
    fn even_results_against_a_level_settle_there_and_suggest_it() {
        for level in Level::all() {
            let mut rating = Rating::NEWCOMER;
            assert!(!rating.is_settled());
            for outcome in [Outcomes::WIN, Outcomes::LOSS].repeat(50) {
                rating = rating.after(against(level.number().into(), outcome));
            }
            assert_eq!(rating.suggested_level(), level);
            assert!(rating.is_settled());
        }
    }

    #[test]
    fn endless_losses_stop_at_the_floor() {
        let loss = against(0.0, Outcomes::LOSS);
        let rating = (0..1000).fold(Rating::NEWCOMER, |rating, _| rating.after(loss));
        assert_eq!(rating.value, LOWEST_RATING);
    }
}
