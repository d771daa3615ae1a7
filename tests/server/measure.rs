//! Benchmarks, not tests: `cargo test --release --test server NAME -- --ignored --nocapture`.

use std::{collections::HashSet, ops::Range};

use serde_json::Value;

use crate::{
    sparring::Partner,
    support::{Server, Visitor},
};

/// Lets master make the next move after `moves`, and returns the record.
fn ask_master(visitor: &Visitor, row: &[&str], moves: &str) -> Value {
    let side = ["o", "x"][moves.split(' ').count() % 2];
    visitor.record(&visitor.start(&format!(
        "opponent=master&side={side}&size={}&win_length={}&moves={moves}",
        row[0], row[1]
    )))
}

fn report(name: &str, table: &str, think_ms: &str, passes: impl Fn(&Visitor, &[&str]) -> bool) {
    let server = Server::with(&["--think-ms", think_ms]);
    let rows: Vec<Vec<&str>> = table
        .lines()
        .skip(1)
        .map(|row| row.split('\t').collect())
        .collect();
    println!(
        "{name}: {} of {}",
        rows.iter()
            .filter(|row| passes(&server.visitor(), row))
            .count(),
        rows.len()
    );
}

#[test]
#[ignore = "a benchmark"]
fn engine_cases() {
    report(
        "values kept",
        include_str!("../cases/solved.tsv"),
        "1000",
        |visitor, row| {
            let record = ask_master(visitor, row, row[2]);
            row[4]
                .split(' ')
                .any(|cell| record["moves"][row[2].split(' ').count()] == cell)
        },
    );
    report(
        "forced wins converted",
        include_str!("../cases/forced-wins.tsv"),
        "100",
        |visitor, row| {
            let mut record = ask_master(visitor, row, row[2]);
            while record["result"] == "playing" {
                let moves: Vec<String> = serde_json::from_value(record["moves"].take()).unwrap();
                record = ask_master(visitor, row, &moves.join(" "));
            }
            record["result"] == ["x", "o"][row[2].split(' ').count() % 2]
        },
    );
}

#[test]
#[ignore = "a benchmark"]
fn learning_tic_tac_toe() {
    let mut server = Server::start();
    for seed in 0..5 {
        let (visitor, mut partner) = (server.visitor(), Partner::new(3, 3, seed));
        let (mut lost, mut mistakes) = (Vec::new(), Vec::new());
        for number in 1..=200 {
            if number % 25 == 3 {
                server.restart();
            }
            let (points, moves) = partner.play(&visitor, "o", Partner::perfect);
            if points == 0.0 {
                let loses = |&ply: &usize| {
                    partner
                        .values(&mut moves[..ply].to_vec())
                        .contains(&(moves[ply], -1))
                };
                let through = &moves[..=(1..moves.len()).step_by(2).find(loses).unwrap()];
                let turned = |turn: i32| {
                    let flip = |at: i32, bit: i32| if turn & bit == 0 { at } else { 2 - at };
                    through
                        .iter()
                        .map(|&(x, y)| {
                            if turn & 4 == 0 {
                                (flip(x, 1), flip(y, 2))
                            } else {
                                (flip(y, 1), flip(x, 2))
                            }
                        })
                        .collect::<Vec<_>>()
                };
                mistakes.push((0..8).map(turned).min());
                lost.push(number);
            }
        }
        let repeats = mistakes.len() - mistakes.iter().collect::<HashSet<_>>().len();
        println!("3x3: lost games {lost:?}, {repeats} mistakes repeated");
    }
}

#[test]
#[ignore = "a benchmark"]
fn learning_curves() {
    const RUNS: u64 = 5;
    let server = Server::start();
    let percent =
        |points: &[f32]| (100.0 * points.iter().sum::<f32>() / points.len() as f32).round();
    let first_games = |size| {
        (0..40)
            .map(|seed| {
                Partner::new(size, 5, seed)
                    .play(
                        &server.visitor(),
                        ["x", "o"][seed as usize % 2],
                        Partner::greedy,
                    )
                    .0
            })
            .collect::<Vec<_>>()
    };
    println!(
        "a new learner: {}% on 15x15, {}% on 30x30",
        percent(&first_games(15)),
        percent(&first_games(30))
    );
    for (size, length) in [(15, 5), (9, 4), (19, 6)] {
        let visitors: Vec<Visitor> = (0..RUNS).map(|_| server.visitor()).collect();
        let runs: Vec<Vec<f32>> = (0..)
            .zip(&visitors)
            .map(|(seed, visitor)| Partner::new(size, length, seed).series(visitor, 60))
            .collect();
        let over = |games: Range<usize>| {
            percent(
                &runs
                    .iter()
                    .flat_map(|run| run[games.clone()].to_vec())
                    .collect::<Vec<_>>(),
            )
        };
        let (tens, late): (Vec<f32>, Vec<f32>) = (
            (0..6).map(|ten| over(10 * ten..10 * ten + 10)).collect(),
            runs.iter().map(|run| percent(&run[30..])).collect(),
        );
        println!(
            "{size}x{size}, K = {length}: first game {}%, by tens {tens:?}, games 31-60 by run {late:?}",
            over(0..1)
        );
        if size == 15 {
            let larger: Vec<f32> = (0..)
                .zip(&visitors)
                .flat_map(|(seed, visitor)| Partner::new(30, 5, seed).series(visitor, 4))
                .collect();
            println!("then its first four games on 30x30: {}%", percent(&larger));
        }
    }
}
