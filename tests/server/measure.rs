//! Benchmarks, not tests: `cargo test --release --test server NAME -- --ignored --nocapture`.

use serde_json::Value;

use crate::support::{Server, Visitor};

/// Lets master make the next move after `moves`, and returns the record.
fn ask_master(visitor: &Visitor, row: &[&str], moves: &str) -> Value {
    let side = ["o", "x"][moves.split(' ').count() % 2];
    visitor.record(
        &visitor.start(&format!(
            "opponent=master&side={side}&size={}&win_length={}&moves={moves}",
            row[0], row[1]
        )),
    )
}

fn report(name: &str, table: &str, think_ms: &str, passes: impl Fn(&Visitor, &[&str]) -> bool) {
    let server = Server::with(&["--think-ms", think_ms]);
    let rows: Vec<Vec<&str>> = table.lines().skip(1).map(|row| row.split('\t').collect()).collect();
    println!(
        "{name}: {} of {}",
        rows.iter().filter(|row| passes(&server.visitor(), row)).count(),
        rows.len()
    );
}

#[test]
#[ignore = "a benchmark"]
fn engine_cases() {
    report("values kept", include_str!("../cases/solved.tsv"), "1000", |visitor, row| {
        let record = ask_master(visitor, row, row[2]);
        row[4].split(' ').any(|cell| record["moves"][row[2].split(' ').count()] == cell)
    });
    report("forced wins converted", include_str!("../cases/forced-wins.tsv"), "100", |visitor, row| {
        let mut record = ask_master(visitor, row, row[2]);
        while record["result"] == "playing" {
            let moves: Vec<String> = serde_json::from_value(record["moves"].take()).unwrap();
            record = ask_master(visitor, row, &moves.join(" "));
        }
        record["result"] == ["x", "o"][row[2].split(' ').count() % 2]
    });
}
