//! The same series of games played by several visitors, and the figures that come of it.

use std::{env, ops::Range};

use crate::{
    harness::note,
    sparring::{Partner, Played, Strategy},
    support::{Server, Visitor},
};

const USUAL_RUNS: u64 = 5;
const STRETCH: usize = 10;

/// One for each run.
pub fn seeds() -> Range<u64> {
    0..env::var("INAROW_RUNS").map_or(USUAL_RUNS, |runs| runs.parse().unwrap())
}

/// With the thinking time that players get, which the tests cut short.
pub fn server() -> Server {
    Server::with(&["--think-ms", "1000"])
}

pub struct Runs {
    win_length: i32,
    runs: Vec<Run>,
}

struct Run {
    visitor: Visitor,
    games: Vec<Played>,
}

impl Runs {
    pub fn play(
        visitors: impl Iterator<Item = Visitor>,
        (size, win_length): (i32, i32),
        computer: &str,
        games: usize,
        mut strategy: impl Strategy,
    ) -> Runs {
        let run = |(seed, visitor)| {
            let mut partner = Partner::new(size, win_length, seed);
            let games = partner.series(&visitor, computer, games, &mut strategy);
            Run { visitor, games }
        };
        let runs = seeds().zip(visitors).map(run).collect();
        Runs { win_length, runs }
    }

    pub fn visitors(&self) -> impl Iterator<Item = Visitor> {
        self.runs.iter().map(|run| run.visitor.clone())
    }

    /// Each run's games with these numbers, counted from 0.
    pub fn by_run(&self, numbers: Range<usize>) -> impl Iterator<Item = &[Played]> {
        self.runs.iter().map(move |run| &run.games[numbers.clone()])
    }

    pub fn games(&self, numbers: Range<usize>) -> impl Iterator<Item = &Played> {
        self.by_run(numbers).flatten()
    }

    /// The computer's, in percent.
    pub fn score(&self, numbers: Range<usize>) -> f64 {
        percent(self.games(numbers).map(|game| game.points))
    }

    pub fn ranks(&self) -> Vec<u64> {
        let ranks = self
            .runs
            .iter()
            .map(|run| rank(&run.visitor, self.win_length));
        ranks.collect()
    }

    pub fn note_by_tens(&self, what: &str, share: fn(&Played) -> f64) {
        let played = self.runs[0].games.len();
        let by_tens: Vec<f64> = (0..played)
            .step_by(STRETCH)
            .map(|first| percent(self.games(first..first + STRETCH).map(share)))
            .collect();
        note(&format!("{what} by ten games, %"), format!("{by_tens:.0?}"));
    }

    pub fn note_by_run(&self, what: &str, numbers: Range<usize>, share: fn(&Played) -> f64) {
        let what = format!("{what} in {}-{} by run, %", numbers.start + 1, numbers.end);
        let by_run: Vec<f64> = self
            .by_run(numbers)
            .map(|games| percent(games.iter().map(share)))
            .collect();
        note(&what, format!("{by_run:.0?}"));
    }
}

/// Waits for the visitor's training. A win length that is not listed has taught it nothing.
pub fn rank(visitor: &Visitor, win_length: i32) -> u64 {
    let learning = visitor.get("/learning.json").json();
    let mut ranks = learning["ranks"].as_array().unwrap().iter();
    let found = ranks.find(|rank| rank["win_length"] == win_length);
    found.map_or(0, |found| found["rank"].as_u64().unwrap())
}

pub fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let values: Vec<f64> = values.collect();
    values.iter().sum::<f64>() / values.len() as f64
}

pub fn percent(shares: impl Iterator<Item = f64>) -> f64 {
    (100.0 * mean(shares)).round()
}
