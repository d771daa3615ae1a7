//! How quickly the learner learns: `cargo bench --bench learning`.
#![cfg(test)]

mod greedy;
#[path = "../harness.rs"]
pub mod harness;
mod perfect;
mod sparring;
#[path = "../../support/mod.rs"]
pub mod support;

use std::{collections::HashSet, ops::Range};

use harness::{
    Target::{AtLeast, AtMost, Between},
    note, report,
};
use sparring::Partner;
use support::{SYMMETRIES, Server, Spot, Visitor, turned};

const RUNS: u64 = 5;
const GAMES_A_RUN: usize = 60;
const EARLY: Range<usize> = 0..10;
const LATE: Range<usize> = 30..GAMES_A_RUN;

fn main() {
    harness::run(&[
        ("tic_tac_toe", tic_tac_toe),
        ("first_game", first_game),
        ("curve_15x15", curve_15x15),
        ("curve_9x9", || rising_curve(9, 4)),
        ("curve_19x19", || rising_curve(19, 6)),
    ]);
}

/// The learner is O in 200 games against a perfect player, with a restart every 25.
fn tic_tac_toe() {
    let mut server = Server::start();
    for seed in 0..RUNS {
        let visitor = server.visitor();
        let mut partner = Partner::new(3, 3, seed);
        let mut last_lost = 0;
        let mut mistakes = Vec::new();
        for number in 1..=200 {
            if number % 25 == 3 {
                server.restart();
            }
            let game = partner.play(&visitor, "o", perfect::choose);
            if game.points == 0.0 {
                let line = perfect::through_first_mistake(&partner, &game.moves);
                mistakes.push(in_standard_orientation(line));
                last_lost = number;
            }
        }
        let lost = mistakes.len() as f64;
        let repeated = lost - mistakes.iter().collect::<HashSet<_>>().len() as f64;
        let label = |what: &str| format!("run {}: {what}", seed + 1);
        report(&label("games lost"), lost, "", Between(1.0, 12.0));
        report(
            &label("last game lost"),
            last_lost.into(),
            "",
            AtMost(100.0),
        );
        report(&label("mistakes repeated"), repeated, "", AtMost(0.0));
    }
}

fn in_standard_orientation(line: &[Spot]) -> Vec<Spot> {
    SYMMETRIES
        .map(|symmetry| line.iter().map(|&at| turned(at, 3, symmetry)).collect())
        .min()
        .unwrap()
}

/// Forty new learners play the greedy player once each.
fn first_game() {
    let server = Server::start();
    for size in [15, 30] {
        let points = (0..40).map(|seed| {
            let learner = ["x", "o"][seed as usize % 2];
            let mut partner = Partner::new(size, 5, seed);
            let game = partner.play(&server.visitor(), learner, greedy::choose);
            game.points
        });
        let what = format!("score on {size}x{size}");
        report(&what, percent(points), "%", AtMost(30.0));
    }
}

fn curve_15x15() {
    let server = Server::start();
    let runs = curve(&server, 15, 5);
    let first = score(&runs, 0..1);
    report("score in game 1", first, "%", AtMost(30.0));
    let late = score(&runs, LATE);
    report("score in games 31-60", late, "%", AtLeast(80.0));

    let larger = (0..)
        .zip(&runs)
        .flat_map(|(seed, run)| Partner::new(30, 5, seed).series(&run.visitor, 4, greedy::choose));
    note("then four games on 30x30", format!("{}%", percent(larger)));
}

fn rising_curve(size: i32, win_length: i32) {
    let server = Server::start();
    let runs = curve(&server, size, win_length);
    note("score in game 1", format!("{}%", score(&runs, 0..1)));
    let early = AtLeast(score(&runs, EARLY));
    let late = score(&runs, LATE);
    report("score in games 31-60, against 1-10", late, "%", early);
}

/// One visitor's learner, and its points in each of its games.
struct Run {
    visitor: Visitor,
    points: Vec<f64>,
}

/// Plays the runs against the greedy player, and prints the shape of the curve.
fn curve(server: &Server, size: i32, win_length: i32) -> Vec<Run> {
    let run = |seed| {
        let visitor = server.visitor();
        let mut partner = Partner::new(size, win_length, seed);
        let points = partner.series(&visitor, GAMES_A_RUN, greedy::choose);
        Run { visitor, points }
    };
    let runs: Vec<Run> = (0..RUNS).map(run).collect();
    let by_tens: Vec<f64> = (0..GAMES_A_RUN)
        .step_by(10)
        .map(|first| score(&runs, first..first + 10))
        .collect();
    note("score by ten games, %", format!("{by_tens:.0?}"));
    let by_run: Vec<f64> = runs.chunks(1).map(|run| score(run, LATE)).collect();
    note("score in games 31-60 by run, %", format!("{by_run:.0?}"));
    runs
}

fn score(runs: &[Run], games: Range<usize>) -> f64 {
    let points = runs.iter().flat_map(|run| &run.points[games.clone()]);
    percent(points.copied())
}

fn percent(points: impl Iterator<Item = f64>) -> f64 {
    let points: Vec<f64> = points.collect();
    (100.0 * points.iter().sum::<f64>() / points.len() as f64).round()
}
