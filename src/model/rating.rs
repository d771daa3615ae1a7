//! A player's strength by Glicko-2, anchored on the ladder: the computer's ratings never move.

use skillratings::{
    Outcomes,
    glicko2::{Glicko2Config, Glicko2Rating, glicko2},
};

use super::{Bot, Level, Opening, PlayerResult, SeatedGame, Settlement};
use crate::game::{Mark, Rule, Rules};

/// A rating is shown from this many games on. Before that it says more about the first guess than
/// about the player.
pub const FEWEST_GAMES_SHOWN: u32 = 5;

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

    /// The result that comes nearest to turning this rating into `after`. It is all that is left of a
    /// rated game once that is deleted.
    pub fn result_leading_to(self, after: Rating) -> Option<RatedResult> {
        let ratings = (0..=3000).step_by(5).map(f64::from);
        let opponents = ratings.flat_map(|it| [(it, LEVEL_DEVIATION), (it, RIVAL_DEVIATION)]);
        let results = opponents.flat_map(|(rating, deviation)| {
            [Outcomes::WIN, Outcomes::DRAW, Outcomes::LOSS]
                .map(|outcome| RatedResult::against(rating, deviation, outcome))
        });
        let with_miss = results.map(|result| {
            let reached = self.after(result);
            let miss = (reached.value - after.value).hypot(reached.deviation - after.deviation);
            (miss, result)
        });
        let (_, nearest) = with_miss.min_by(|one, other| one.0.total_cmp(&other.0))?;
        Some(nearest)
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

/// With five in a row, matches show the ladder's order and gaps from this size up. On smaller boards
/// draws narrow the upper gaps, and with other win lengths the levels are no ladder.
pub fn smallest_rated_size(rule: Rule) -> u8 {
    match rule {
        Rule::Freestyle | Rule::Exact | Rule::Renju => 13,
        Rule::Caro | Rule::ExactCaro => 15,
    }
}

/// Whether the ladder's ratings hold on this board.
pub fn is_rated_board(rules: Rules) -> bool {
    rules.win_length() == Rules::GOMOKU.win_length()
        && rules.size() >= smallest_rated_size(rules.rule())
        && Rule::OFFERED.contains(&rules.rule())
}

/// What moving first on the empty board is worth against `level`. The better the play, the more it is.
fn first_move_points(level: f64, rule: Rule) -> f64 {
    level
        * match rule {
            Rule::Freestyle | Rule::Exact => 40.0,
            Rule::Caro | Rule::ExactCaro | Rule::Renju => 18.0,
        }
}

impl RatedResult {
    fn against(rating: f64, deviation: f64, outcome: Outcomes) -> RatedResult {
        let opponent = Glicko2Rating {
            rating,
            deviation,
            volatility: VOLATILITY,
        };
        RatedResult { opponent, outcome }
    }

    /// `None` unless the game is played out here on a rated board, counted, unassisted and against a
    /// computer at its usual strength.
    pub fn of(seated: &SeatedGame) -> Option<RatedResult> {
        let is_unfought = seated.settlement == Some(Settlement::DrawAgreed)
            && seated.game.moves().len() < SHORTEST_RATED_DRAW;
        let rules = seated.game.rules();
        let is_fair = !seated.assisted && !seated.is_cut_short() && !seated.is_restored();
        if !is_rated_board(rules) || !seated.counts() || !is_fair || is_unfought {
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
        let computers_lead = match (seated.options.opening, seated.seats.creator_side()) {
            (Opening::Balanced | Opening::Swap2, _) => 0.0,
            (Opening::Free, Mark::X) => -first_move_points(level, rules.rule()),
            (Opening::Free, Mark::O) => first_move_points(level, rules.rule()),
        };
        let rating = rating_at(level) + computers_lead;
        Some(RatedResult::against(rating, deviation, outcome))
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
        RatedResult::against(rating_at(level), LEVEL_DEVIATION, outcome)
    }

    #[test]
    fn a_result_is_found_again_from_what_it_did_to_a_rating() {
        let other = Rating {
            value: 1300.0,
            ..Rating::NEWCOMER
        };
        for outcome in [Outcomes::WIN, Outcomes::DRAW, Outcomes::LOSS] {
            let result = against(3.3, outcome);
            let after = Rating::NEWCOMER.after(result);
            let found = Rating::NEWCOMER.result_leading_to(after).unwrap();
            let miss = other.after(found).value - other.after(result).value;
            assert!(miss.abs() < 5.0, "{outcome:?}: {miss}");
        }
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
