//! The twelve levels: can a person climb them?

use std::fs;

use tempfile::TempDir;

use crate::{
    harness::{
        Target::{AtLeast, Between},
        note, report, rounded,
    },
    runs::{Runs, percent, seeds, server},
    scripts::BEGINNER,
    sparring::{Played, scripted},
    support::inarow,
};

const LEVELS: u8 = 12;
const LEAST_STEP_PERCENT: f64 = 62.0;
const RULES: [&str; 4] = ["freestyle", "exact", "caro", "renju"];
const GAMES_A_RUN: usize = 20;
const OPENINGS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/openings-15.txt");

/// The points of `level` in each game against the one below. It has X in the first, and then every other.
fn step(level: u8, games: usize, options: &[&str]) -> Vec<f64> {
    let folder = TempDir::new().unwrap();
    let saved = folder.path().join("games.txt");
    let output = inarow()
        .arg("match")
        .args([level, level - 1].map(|it| format!("level-{it}")))
        .args(["--games", &games.to_string(), "--save"])
        .arg(&saved)
        .args(options)
        .output()
        .unwrap();
    let complaint = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{complaint}");
    let points = |line: &str| line.split('\t').next().unwrap().parse().unwrap();
    let games = fs::read_to_string(saved).unwrap();
    games.lines().map(points).collect()
}

/// A step in node limits, which give the same games on any machine. The slow top levels play fewer.
fn step_on(size: &str, rule: &str, level: u8, options: &[&str]) -> Vec<f64> {
    let games = if level < 11 { 200 } else { 60 };
    let board = ["--size", size, "--rule", rule, "--nodes", "45000"];
    step(level, games, &[&board, options].concat())
}

pub fn steps() {
    let games = GAMES_A_RUN * seeds().count();
    for level in 2..=LEVELS {
        let points = step(level, games, &["--think-ms", "100", "--openings", OPENINGS]);
        report(
            &format!("level-{level} against level-{}", level - 1),
            percent(points.into_iter()),
            "%",
            Between(LEAST_STEP_PERCENT, 85.0),
        );
    }
}

/// Whether the levels keep their order and gaps on the smallest and the largest rated board.
pub fn boards() {
    for rule in RULES {
        for size in [if rule == "caro" { "15" } else { "13" }, "100"] {
            let scores = (2..=LEVELS).map(|it| percent(step_on(size, rule, it, &[]).into_iter()));
            report(
                &format!("{size}x{size} {rule}, narrowest step"),
                scores.fold(100.0, f64::min),
                "%",
                AtLeast(LEAST_STEP_PERCENT),
            );
        }
    }
}

/// What moving first on the empty board is worth, as a straight line through the levels.
pub fn first_move() {
    for rule in RULES {
        let (mut products, mut squares) = (0.0, 0.0);
        for level in 2..=LEVELS {
            let points = step_on("15", rule, level, &["--empty-board"]);
            let [as_x, as_o] = [0, 1].map(|it| percent(points.iter().copied().skip(it).step_by(2)));
            let between = f64::from(level) - 0.5;
            products += between * (rating_gap(as_x) - rating_gap(as_o)) / 2.0;
            squares += between * between;
        }
        let what = format!("{rule}, rating points a level");
        note(&what, rounded(products / squares));
    }
}

fn rating_gap(percent: f64) -> f64 {
    let percent = percent.clamp(1.0, 99.0);
    400.0 * (percent / (100.0 - percent)).log10()
}

/// The scripted beginner against the lowest level.
pub fn foot() {
    let server = server();
    let visitors = seeds().map(|_| server.visitor());
    let beginner = scripted(BEGINNER);
    let runs = Runs::play(visitors, (15, 5), "opponent=level-1", GAMES_A_RUN, beginner);
    let score = percent(runs.games(0..GAMES_A_RUN).map(Played::partners_points));
    report("beginner against level-1", score, "%", AtLeast(60.0));
}
