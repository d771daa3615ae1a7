//! The twelve levels: can a person climb them?

use crate::{
    harness::{
        Target::{AtLeast, Between},
        report,
    },
    runs::{Runs, percent, seeds, server},
    scripts::BEGINNER,
    sparring::{Played, scripted},
    support::inarow,
};

const LEVELS: u8 = 12;
const GAMES_A_RUN: usize = 20;
const OPENINGS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/openings-15.txt");

/// Each level against the one below.
pub fn steps() {
    let games = GAMES_A_RUN * seeds().count();
    for level in 2..=LEVELS {
        let upper = format!("level-{level}");
        let lower = format!("level-{}", level - 1);
        let output = inarow()
            .args(["match", &upper, &lower, "--think-ms", "100"])
            .args(["--openings", OPENINGS, "--games", &games.to_string()])
            .output()
            .unwrap();
        let complaint = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{complaint}");
        let score = score_in(&String::from_utf8_lossy(&output.stdout));
        report(
            &format!("{upper} against {lower}"),
            score,
            "%",
            Between(62.0, 85.0),
        );
    }
}

fn score_in(printed: &str) -> f64 {
    let (_, rest) = printed.split_once("score ").unwrap();
    let (score, _) = rest.split_once('%').unwrap();
    score.parse().unwrap()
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
