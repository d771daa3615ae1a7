//! All out against a perfect player and the greedy one: how quickly it learns.

use std::{collections::HashSet, ops::Range};

use crate::{
    greedy,
    harness::{
        Target::{AtLeast, AtMost},
        note, report,
    },
    perfect,
    runs::{Runs, percent, seeds, server},
    sparring::{FULL_PACE, Partner},
    support::{SYMMETRIES, Server, Spot, turned},
};

const GAMES: usize = 60;
const EARLY: Range<usize> = 0..10;
const LATE: Range<usize> = 30..GAMES;

/// The Rival is O in 200 games against a perfect player, with a restart every 25.
pub fn tic_tac_toe() {
    let mut server = server();
    for seed in seeds() {
        let visitor = server.visitor();
        let mut partner = Partner::new(3, 3, seed);
        let mut last_lost = 0;
        let mut mistakes = Vec::new();
        for number in 1..=200 {
            if number % 25 == 3 {
                server.restart();
            }
            let game = partner.play(&visitor, FULL_PACE, "o", perfect::choose);
            if game.points == 0.0 {
                let line = perfect::through_first_mistake(&partner, &game.moves);
                mistakes.push(in_standard_orientation(line));
                last_lost = number;
            }
        }
        let lost = mistakes.len() as f64;
        let repeated = lost - mistakes.iter().collect::<HashSet<_>>().len() as f64;
        let label = |what: &str| format!("run {}: {what}", seed + 1);
        report(&label("games lost"), lost, "", AtMost(12.0));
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
pub fn first_game() {
    let server = server();
    for size in [15, 30] {
        let points = (0..40).map(|seed| {
            let mark = ["x", "o"][seed as usize % 2];
            let mut partner = Partner::new(size, 5, seed);
            let game = partner.play(&server.visitor(), FULL_PACE, mark, greedy::choose);
            game.points
        });
        let what = format!("score on {size}x{size}");
        report(&what, percent(points), "%", AtMost(30.0));
    }
}

pub fn curve_15x15() {
    let server = server();
    let runs = curve(&server, 15, 5);
    report("score in game 1", runs.score(0..1), "%", AtMost(30.0));
    report("score in games 31-60", runs.score(LATE), "%", AtLeast(80.0));

    let larger = Runs::play(runs.visitors(), (30, 5), FULL_PACE, 4, greedy::choose);
    note(
        "then four games on 30x30",
        format!("{}%", larger.score(0..4)),
    );
}

pub fn rising_curve(size: i32, win_length: i32) {
    let server = server();
    let runs = curve(&server, size, win_length);
    note("score in game 1", format!("{}%", runs.score(0..1)));
    let early = AtLeast(runs.score(EARLY));
    report(
        "score in games 31-60, against 1-10",
        runs.score(LATE),
        "%",
        early,
    );
}

fn curve(server: &Server, size: i32, win_length: i32) -> Runs {
    let newcomers = seeds().map(|_| server.visitor());
    let runs = Runs::play(
        newcomers,
        (size, win_length),
        FULL_PACE,
        GAMES,
        greedy::choose,
    );
    runs.note_by_tens("score", |game| game.points);
    runs.note_by_run("score", LATE, |game| game.points);
    note("rank by run", format!("{:?}", runs.ranks()));
    runs
}
