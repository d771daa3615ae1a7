//! Scores, Elo and the sequential test. The two games of an opening are one observation, since they
//! are not independent.

use std::{fmt, str::FromStr};

/// The standard deviations either side of a mean that hold 95% of the chances.
const DEVIATIONS_FOR_95: f64 = 1.96;
/// The Elo difference at which the odds are ten to one.
const ELO_SCALE: f64 = 400.0;
/// The odds at which the sequential test decides.
const DECISIVE_ODDS: f64 = 19.0;

/// For the first contestant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameResult {
    Loss,
    Draw,
    Win,
}

impl GameResult {
    pub fn points(self) -> f64 {
        self.half_points() as f64 / 2.0
    }

    fn half_points(self) -> usize {
        self as usize
    }
}

/// For the first contestant.
#[derive(Clone, Debug, Default)]
pub struct MatchScore {
    wins: u32,
    draws: u32,
    losses: u32,
    /// How many pairs earned it 0, ½, 1, 1½ and 2 points.
    pairs: [u32; 5],
}

impl MatchScore {
    pub fn add_pair(&mut self, results: [GameResult; 2]) {
        for result in results {
            match result {
                GameResult::Win => self.wins += 1,
                GameResult::Draw => self.draws += 1,
                GameResult::Loss => self.losses += 1,
            }
        }
        self.pairs[results[0].half_points() + results[1].half_points()] += 1;
    }

    /// The mean score and the variance of that mean.
    fn estimate(&self) -> (f64, f64) {
        let count = f64::from(self.pairs.iter().sum::<u32>().max(1));
        let mean = self.sum_over_pairs(|score| score) / count;
        let squares = self.sum_over_pairs(|score| (score - mean).powi(2));
        // One imagined lost pair and one won keep a clean sweep from claiming certainty.
        let squares = squares + mean.powi(2) + (1.0 - mean).powi(2);
        (mean, squares / (count + 2.0) / count)
    }

    /// `term` is given a pair's score, from 0 to 1.
    fn sum_over_pairs(&self, term: impl Fn(f64) -> f64) -> f64 {
        let mut sum = 0.0;
        for (half_points, pairs) in self.pairs.into_iter().enumerate() {
            sum += term(half_points as f64 / 4.0) * f64::from(pairs);
        }
        sum
    }
}

impl fmt::Display for MatchScore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (score, variance) = self.estimate();
        let margin = DEVIATIONS_FOR_95 * variance.sqrt();
        let low = elo(score - margin);
        let high = elo(score + margin);
        write!(f, "+{} ={} -{}, ", self.wins, self.draws, self.losses)?;
        write!(f, "score {:.1}%, ", 100.0 * score)?;
        write!(f, "Elo {:+.0} (95%: {low:+.0} to {high:+.0})", elo(score))
    }
}

fn elo(score: f64) -> f64 {
    let odds = score.max(0.0) / (1.0 - score).max(0.0);
    ELO_SCALE * odds.log10()
}

fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / ELO_SCALE))
}

/// Decides between two Elo differences, wrongly one time in twenty either way.
#[derive(Clone, Copy, Debug)]
pub struct SequentialTest {
    low_elo: f64,
    high_elo: f64,
}

impl FromStr for SequentialTest {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<SequentialTest, Self::Err> {
        if let Some((low, high)) = text.split_once(',')
            && let Ok(low_elo) = low.trim().parse()
            && let Ok(high_elo) = high.trim().parse()
            && low_elo < high_elo
        {
            return Ok(SequentialTest { low_elo, high_elo });
        }
        Err("give two Elo differences, the lower first, as in 0,10")
    }
}

impl SequentialTest {
    /// The Elo difference that the games so far settle on, if any.
    pub fn verdict(self, tally: &MatchScore) -> Option<f64> {
        let (mean, variance) = tally.estimate();
        let low = expected_score(self.low_elo);
        let high = expected_score(self.high_elo);
        let log_likelihood_ratio = (high - low) * (2.0 * mean - low - high) / (2.0 * variance);
        if log_likelihood_ratio >= DECISIVE_ODDS.ln() {
            Some(self.high_elo)
        } else if log_likelihood_ratio <= -DECISIVE_ODDS.ln() {
            Some(self.low_elo)
        } else {
            None
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{GameResult::*, *};

    fn tally(pairs: &[[GameResult; 2]], times: usize) -> MatchScore {
        let mut tally = MatchScore::default();
        for pair in pairs.repeat(times) {
            tally.add_pair(pair);
        }
        tally
    }

    #[test]
    fn three_points_in_four_are_191_elo() {
        assert_eq!(
            tally(&[[Win, Win], [Win, Loss]], 50).to_string(),
            "+150 =0 -50, score 75.0%, Elo +191 (95%: +146 to +242)"
        );
    }

    #[test]
    fn the_sequential_test_waits_for_evidence_either_way() {
        let test: SequentialTest = "0,20".parse().unwrap();
        assert_eq!(test.verdict(&tally(&[[Win, Win]], 1)), None);
        assert_eq!(
            test.verdict(&tally(&[[Win, Win], [Win, Loss]], 50)),
            Some(20.0)
        );
        assert_eq!(
            test.verdict(&tally(&[[Win, Win], [Loss, Loss]], 2000)),
            Some(0.0)
        );
    }
}
