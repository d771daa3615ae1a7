//! Scores, Elo and the sequential test. The two games of an opening are one observation, since they
//! are not independent.

use std::{fmt, str::FromStr};

#[derive(Clone, Debug, Default)]
pub struct Tally {
    /// The first player's wins, draws and losses.
    pub games: [u32; 3],
    /// How many pairs earned it 0, ½, 1, 1½ and 2 points.
    pairs: [u32; 5],
}

impl Tally {
    /// Each game's result in half points for the first player.
    pub fn add_pair(&mut self, half_points: [usize; 2]) {
        half_points
            .into_iter()
            .for_each(|halves| self.games[2 - halves] += 1);
        self.pairs[half_points[0] + half_points[1]] += 1;
    }

    /// The mean score and the variance of that mean.
    fn estimate(&self) -> (f64, f64) {
        let count = f64::from(self.pairs.iter().sum::<u32>().max(1));
        let weighted = |of: &dyn Fn(f64) -> f64| {
            (0..)
                .zip(self.pairs)
                .map(|(halves, pairs)| of(f64::from(halves) / 4.0) * f64::from(pairs))
                .sum::<f64>()
        };
        let mean = weighted(&|score| score) / count;
        // One imagined lost pair and one won keep a clean sweep from claiming certainty.
        let spread =
            weighted(&|score| (score - mean).powi(2)) + mean.powi(2) + (1.0 - mean).powi(2);
        (mean, spread / (count + 2.0) / count)
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([wins, draws, losses], (score, variance)) = (self.games, self.estimate());
        let margin = 1.96 * variance.sqrt();
        let [low, middle, high] = [score - margin, score, score + margin]
            .map(|score| 400.0 * (score.max(0.0) / (1.0 - score).max(0.0)).log10());
        write!(
            f,
            "+{wins} ={draws} -{losses}, score {:.1}%, Elo {middle:+.0} (95%: {low:+.0} to {high:+.0})",
            100.0 * score
        )
    }
}

/// Decides between two Elo differences, wrongly one time in twenty either way.
#[derive(Clone, Copy, Debug)]
pub struct SequentialTest {
    elos: [f64; 2],
}

impl FromStr for SequentialTest {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<SequentialTest, Self::Err> {
        let elos = text
            .split_once(',')
            .and_then(|(low, high)| Some([low.trim().parse().ok()?, high.trim().parse().ok()?]));
        elos.filter(|[low, high]| low < high)
            .map(|elos| SequentialTest { elos })
            .ok_or("give two Elo differences, the lower first, as in 0,10")
    }
}

impl SequentialTest {
    /// The Elo difference that the games so far settle on, if any.
    pub fn verdict(self, tally: &Tally) -> Option<f64> {
        let (mean, variance) = tally.estimate();
        let [low, high] = self.elos.map(|elo| 1.0 / (1.0 + 10_f64.powf(-elo / 400.0)));
        let log_likelihood_ratio = (high - low) * (2.0 * mean - low - high) / (2.0 * variance);
        (log_likelihood_ratio.abs() >= 19_f64.ln())
            .then_some(self.elos[usize::from(log_likelihood_ratio > 0.0)])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tally(pairs: &[[usize; 2]], times: usize) -> Tally {
        let mut tally = Tally::default();
        pairs
            .repeat(times)
            .into_iter()
            .for_each(|pair| tally.add_pair(pair));
        tally
    }

    #[test]
    fn three_points_in_four_are_191_elo() {
        assert_eq!(
            tally(&[[2, 2], [2, 0]], 50).to_string(),
            "+150 =0 -50, score 75.0%, Elo +191 (95%: +146 to +242)"
        );
    }

    #[test]
    fn the_sequential_test_waits_for_evidence_either_way() {
        let test: SequentialTest = "0,20".parse().unwrap();
        assert_eq!(test.verdict(&tally(&[[2, 2]], 1)), None);
        assert_eq!(test.verdict(&tally(&[[2, 2], [2, 0]], 50)), Some(20.0));
        assert_eq!(test.verdict(&tally(&[[2, 2], [0, 0]], 2000)), Some(0.0));
    }
}
