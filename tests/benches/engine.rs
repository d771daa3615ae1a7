//! `master` on positions whose answer is known: `cargo bench --bench engine`.
#![cfg(test)]

pub mod harness;
#[path = "../support/mod.rs"]
pub mod support;

use harness::{Target, report};
use serde_json::Value;
use support::{Server, Visitor};

fn main() {
    harness::run(&[
        ("solved_positions", solved_positions),
        ("forced_wins", forced_wins),
    ]);
}

/// A row of a table in `tests/cases`.
struct Case {
    size: &'static str,
    win_length: &'static str,
    moves: Vec<String>,
    /// In `solved.tsv`, the moves that keep the position's value.
    best: &'static str,
}

impl Case {
    fn all_in(table: &'static str) -> Vec<Case> {
        table.lines().skip(1).map(Case::parse).collect()
    }

    fn parse(row: &'static str) -> Case {
        let fields: Vec<&str> = row.split('\t').collect();
        Case {
            size: fields[0],
            win_length: fields[1],
            moves: fields[2].split(' ').map(String::from).collect(),
            best: fields.get(4).unwrap_or(&""),
        }
    }

    /// Lets `master` make the next move after `moves`, and returns the record.
    fn ask_master(&self, visitor: &Visitor, moves: &[String]) -> Value {
        let side = ["o", "x"][moves.len() % 2];
        let game = visitor.start(&format!(
            "opponent=master&side={side}&size={}&win_length={}&moves={}",
            self.size,
            self.win_length,
            moves.join(" ")
        ));
        visitor.record(&game)
    }

    fn keeps_the_value(&self, visitor: &Visitor) -> bool {
        let record = self.ask_master(visitor, &self.moves);
        let chosen = &record["moves"][self.moves.len()];
        self.best.split(' ').any(|cell| chosen == cell)
    }

    /// `master` plays both sides to the end.
    fn converts_the_win(&self, visitor: &Visitor) -> bool {
        let mut record = self.ask_master(visitor, &self.moves);
        while record["result"] == "playing" {
            let moves: Vec<String> = serde_json::from_value(record["moves"].take()).unwrap();
            record = self.ask_master(visitor, &moves);
        }
        record["result"] == ["x", "o"][self.moves.len() % 2]
    }
}

fn solved_positions() {
    let server = Server::with(&["--think-ms", "1000"]);
    let cases = Case::all_in(include_str!("../cases/solved.tsv"));
    let kept = cases
        .iter()
        .filter(|case| case.keeps_the_value(&server.visitor()))
        .count();
    let all = Target::AtLeast(cases.len() as f64);
    report("values kept, 1 s a move", kept as f64, "", all);
}

fn forced_wins() {
    let server = Server::with(&["--think-ms", "100"]);
    let cases = Case::all_in(include_str!("../cases/forced-wins.tsv"));
    let converted = cases
        .iter()
        .filter(|case| case.converts_the_win(&server.visitor()))
        .count();
    let all = Target::AtLeast(cases.len() as f64);
    report("wins converted, 100 ms a move", converted as f64, "", all);
}
