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

const WON: f64 = 1.0;
const LOST: f64 = 0.0;

/// The first player's points from each game of a match. It is X in the first game of each pair.
fn points(options: &str) -> Vec<f64> {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut arguments = vec!["match", "--save", file.path().to_str().unwrap()];
    arguments.extend(options.split(' '));
    let report = printed(&arguments);
    assert!(!report.contains("Forfeit"), "{report}");
    let saved = fs::read_to_string(&file).unwrap();
    let first_column = saved.lines().map(|line| line.split('\t').next().unwrap());
    first_column.map(|points| points.parse().unwrap()).collect()
}

fn mean(points: &[f64]) -> f64 {
    points.iter().sum::<f64>() / points.len() as f64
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
        let score = mean(&points(&format!("{pair} --games 30 --nodes 100000")));
        assert!(score >= 0.75, "{pair}: {score}");
    }
}

#[test]
fn master_holds_drawn_boards_and_wins_won_ones_against_the_greedy_player() {
    let play = |board: &str| {
        let options = format!("master greedy --games 2 --nodes 2000 --empty-board {board}");
        <[f64; 2]>::try_from(points(&options)).unwrap()
    };
    for drawn in [
        "--size 4",
        "--size 5 --win-length 4",
        "--size 8",
        "--size 12 --win-length 8",
        "--size 40 --win-length 40",
    ] {
        assert!(!play(drawn).contains(&LOST), "{drawn}");
    }
    let [as_x, _] = play("--size 4 --win-length 3");
    assert_eq!(as_x, WON);
    // Here X's win takes skill: the greedy player, with the same advantage, must not find it.
    for won in ["--size 6 --win-length 4", "--size 15", "--size 100"] {
        let [as_x, as_o] = play(won);
        assert_eq!(as_x, WON, "{won}");
        assert_ne!(as_o, LOST, "{won}");
    }
}

#[test]
fn the_learner_learns_through_a_match() {
    let play = |games: u32, seed: u32| {
        let board = "--size 7 --win-length 4";
        points(&format!(
            "learner easy {board} --nodes 300 --games {games} --seed {seed}"
        ))
    };
    // Only in the first game of a match has it learned nothing.
    let untaught: Vec<f64> = (1..=10).map(|seed| play(2, seed)[0]).collect();
    let taught = &play(24, 1)[10..];
    assert!(
        mean(taught) >= mean(&untaught) + 0.3,
        "from {untaught:?} to {taught:?}"
    );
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
        let answer = format!("case $line in *START*) echo OK;; BEGIN|TURN*|DONE) {reply};; esac");
        fs::write(&script, format!("while read -r line; do {answer}; done")).unwrap();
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
    let page = fs::read_to_string("docs/engine.md").unwrap();
    assert!(signature.starts_with("Signature: "), "{report}");
    assert!(page.lines().any(|line| line == signature), "{signature}");
}
