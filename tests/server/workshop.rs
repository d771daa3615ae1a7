//! `brain`, `match`, `bench` and `tune`.

use std::{
    fs,
    io::Write,
    process::{Command, Stdio},
};

use crate::support::inarow;

fn printed(arguments: &[&str]) -> String {
    let output = inarow().args(arguments).output().unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap()
}

/// The first player's score in percent.
fn score(options: &str) -> f64 {
    let report = printed(
        &["match"]
            .into_iter()
            .chain(options.split(' '))
            .collect::<Vec<_>>(),
    );
    report
        .split_once("score ")
        .unwrap()
        .1
        .split_once('%')
        .unwrap()
        .0
        .parse()
        .unwrap()
}

#[test]
fn a_copy_named_pbrain_starts_as_the_brain() {
    let folder = tempfile::tempdir().unwrap();
    let link = folder.path().join("pbrain-inarow");
    std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_inarow"), &link).unwrap();
    let mut brain = Command::new(link)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    brain
        .stdin
        .take()
        .unwrap()
        .write_all(b"ABOUT\r\nSTART 20\r\n\xff\r\nEND\r\n")
        .unwrap();
    let replies = String::from_utf8(brain.wait_with_output().unwrap().stdout).unwrap();
    assert!(
        replies.starts_with("name=\"inarow\"") && replies.contains("\r\nOK\r\nUNKNOWN"),
        "{replies}"
    );
}

#[test]
fn each_level_beats_the_one_below() {
    for pair in ["medium easy", "hard medium"] {
        assert!(
            score(&format!("{pair} --games 30 --nodes 100000")) >= 75.0,
            "{pair}"
        );
    }
}

#[test]
fn master_holds_drawn_boards_and_wins_won_ones_against_the_greedy_player() {
    let play = |board: &str| {
        printed(
            &format!("match master greedy --games 2 --nodes 2000 --empty-board {board}")
                .split(' ')
                .collect::<Vec<_>>(),
        )
    };
    for drawn in [
        "--size 4",
        "--size 5 --win-length 4",
        "--size 8",
        "--size 12 --win-length 8",
        "--size 40 --win-length 40",
    ] {
        assert!(play(drawn).contains(" -0, "), "{drawn}");
    }
    for won in [
        "--size 4 --win-length 3",
        "--size 6 --win-length 4",
        "--size 15",
        "--size 100",
    ] {
        assert!(!play(won).contains("+0 ="), "{won}");
    }
}

#[test]
fn an_outside_brain_plays_and_one_that_hangs_or_cheats_loses() {
    let own = format!("{} brain --level hard", env!("CARGO_BIN_EXE_inarow"));
    let report = printed(&[
        "match",
        &own,
        "easy",
        "--size",
        "9",
        "--win-length",
        "4",
        "--games",
        "2",
        "--grace-ms",
        "60000",
    ]);
    assert!(
        report.contains("score") && !report.contains("Forfeit"),
        "{report}"
    );

    let folder = tempfile::tempdir().unwrap();
    for (reply, grace, fault) in [
        (":", "0", "ran out of time"),
        ("echo 7,7", "60000", "already taken"),
        ("echo 99,0", "60000", "no cell"),
        ("exit", "60000", "exited"),
    ] {
        let script = folder.path().join("brain.sh");
        fs::write(&script, format!("while read -r line; do case $line in *START*) echo OK;; BEGIN|TURN*|DONE) {reply};; esac; done")).unwrap();
        let report = printed(&[
            "match",
            "easy",
            &format!("sh {}", script.display()),
            "--games",
            "2",
            "--empty-board",
            "--grace-ms",
            grace,
        ]);
        assert!(
            report.contains("+2 =0 -0") && report.contains(fault),
            "{report}"
        );
    }
}

#[test]
fn a_sequential_test_ends_a_lopsided_match_early() {
    let report = printed(&[
        "match",
        "hard",
        "easy",
        "--games",
        "100000",
        "--nodes",
        "500",
        "--sprt",
        "0,50",
        "--openings",
        "tests/cases/openings-15.txt",
    ]);
    assert!(report.contains("accepts +50 Elo"), "{report}");
}

#[test]
fn the_bench_signature_is_the_documented_one() {
    let report = printed(&["bench"]);
    let signature = report.lines().last().unwrap();
    assert!(
        fs::read_to_string("docs/engine.md")
            .unwrap()
            .contains(signature),
        "{signature}"
    );
}
