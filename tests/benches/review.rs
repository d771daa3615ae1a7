//! How long a review of a 40-move game takes on an idle server.
#![cfg(test)]

pub mod harness;
#[path = "../support/mod.rs"]
pub mod support;

use std::time::Instant;

use harness::{Target::AtMost, report};
use serde_json::Value;
use support::{Server, eventually};

const MOVES: usize = 40;
const GAMES: usize = 5;
const OPENINGS: &str = include_str!("../cases/openings-15.txt");

fn main() {
    harness::run(&[("review", review)]);
}

fn review() {
    let openings = OPENINGS.lines().filter(|line| !line.starts_with('#'));
    let games = openings.filter_map(played_out).take(GAMES);
    for (number, moves) in (1..).zip(games) {
        let server = Server::start();
        let visitor = server.visitor();
        let game = visitor.start(&format!("opponent=human&moves={moves}"));
        let start = Instant::now();
        let seconds_until = |is_reached: fn(&Value) -> bool| {
            let review = || visitor.get(&format!("{game}/review.json")).json();
            eventually(|| is_reached(&review()).then_some(()));
            start.elapsed().as_secs_f64()
        };
        let first = seconds_until(|review| !review["moves"][0].is_null());
        let done = seconds_until(|review| review["done"] == true);
        let label = |what: &str| format!("game {number}: {what}");
        report(&label("first verdicts"), first, " s", AtMost(1.0));
        report(&label("done"), done, " s", AtMost(5.0));
    }
}

/// The first `MOVES` of a game between two middling levels, unless it ends sooner.
fn played_out(opening: &str) -> Option<String> {
    let server = Server::with(&["--think-ms", "50"]);
    let visitor = server.visitor();
    let mut moves: Vec<String> = opening.split_whitespace().map(String::from).collect();
    while moves.len() < MOVES {
        let waiting_side = ["o", "x"][moves.len() % 2];
        let form = format!(
            "opponent=level-7&side={waiting_side}&moves={}",
            moves.join(" ")
        );
        let longer = visitor.moves(&visitor.start(&form));
        if longer.len() == moves.len() {
            return None;
        }
        moves = longer;
    }
    Some(moves.join(" "))
}
