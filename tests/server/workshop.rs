//! `brain`, `match`, `bench` and `tune`.

use std::{
    fs,
    io::Write,
    path::Path,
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
    // The matches are seeded and limited by nodes, so they repeat. Only level 12 has no lower limit of its own.
    let terms = "--nodes 45000 --openings tests/cases/openings-15.txt";
    for level in 2..=12 {
        let games = match level {
            ..=7 => 100,
            8..=10 => 30,
            _ => 10,
        };
        let pair = format!("level-{level} level-{}", level - 1);
        let score = mean(&points(&format!("{pair} --games {games} {terms}")));
        assert!(score >= 0.6, "{pair}: {score}");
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
        let arms = format!("*START*) echo OK;; BEGIN*|TURN*|DONE*) {reply};;");
        let report = printed(&[
            "match",
            "easy",
            &scripted_brain(folder.path(), &arms),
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

/// A brain in the shell, with these arms of a `case` on each line that it is sent.
fn scripted_brain(folder: &Path, arms: &str) -> String {
    let script = folder.join("brain.sh");
    fs::write(
        &script,
        format!("while read -r line; do case $line in {arms} esac; done"),
    )
    .unwrap();
    format!("sh {}", script.display())
}

fn failure(arguments: &[&str]) -> String {
    let output = inarow().args(arguments).output().unwrap();
    assert!(!output.status.success() && output.stdout.is_empty());
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn a_brain_may_suggest_use_lower_case_and_end_its_lines_with_cr() {
    let folder = tempfile::tempdir().unwrap();
    let heard = folder.path().join("heard");
    let arms = format!(
        "*START*) n=0; printf 'ok - ready\\r';; \
         *time_left*) printf '%s\\n' \"$line\" > {};; \
         BEGIN*|TURN*|DONE*) n=$((n+1)); printf 'message hm\\rsuggest %s,0\\r' $((n*9));; \
         PLAY*) printf '%s,0\\r' $((n*9));;",
        heard.display()
    );
    let brain = scripted_brain(folder.path(), &arms);
    let options = "--games 2 --size 100 --empty-board --nodes 200 --grace-ms 60000".split(' ');
    let arguments: Vec<&str> = ["match", "hard", &brain]
        .into_iter()
        .chain(options)
        .collect();
    let report = printed(&arguments);
    assert!(
        report.contains("+2 =0 -0") && !report.contains("Forfeit"),
        "{report}"
    );
    assert_eq!(
        fs::read_to_string(heard).unwrap(),
        "INFO time_left 2147483647\r\n"
    );
}

#[test]
fn a_brain_that_cannot_play_the_game_stops_the_match() {
    let folder = tempfile::tempdir().unwrap();
    let arms = "*START*) echo OK;; *win_length*) echo ERROR only five;;";
    let brain = scripted_brain(folder.path(), arms);
    let said = failure(&["match", "easy", &brain, "--win-length", "4"]);
    assert!(
        said.contains("cannot go on") && said.contains("only five"),
        "{said}"
    );
}

#[test]
fn a_file_that_the_games_cannot_be_saved_in_is_refused_at_the_start() {
    let openings = tempfile::NamedTempFile::new().unwrap();
    fs::write(&openings, "h8 h9\n").unwrap();
    let path = openings.path().to_str().unwrap();
    let endless = [
        "match",
        "easy",
        "easy",
        "--games",
        "4000000000",
        "--openings",
        path,
    ];
    let said = |save: &str| failure(&[&endless[..], &["--save", save]].concat());
    assert!(said(path).contains("holds the openings"));
    assert!(said(&format!("{path}/games")).contains("cannot write"));
    assert_eq!(fs::read_to_string(path).unwrap(), "h8 h9\n");
}

#[test]
fn an_interrupted_match_saves_and_tallies_the_games_so_far() {
    let folder = tempfile::tempdir().unwrap();
    // It forfeits each game at once, and interrupts the match in the third.
    let arms = "*START*) echo OK;; \
                BEGIN*|TURN*|DONE*) n=$((n+1)); [ $n = 3 ] && kill -INT $PPID && sleep 1; echo 99,0;;";
    let brain = scripted_brain(folder.path(), arms);
    let saved = folder.path().join("games");
    let mut command = inarow();
    command.args([
        "match",
        "easy",
        &brain,
        "--empty-board",
        "--grace-ms",
        "60000",
        "--save",
    ]);
    let output = command.arg(&saved).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("+2 =0 -0"));
    assert!(String::from_utf8_lossy(&output.stderr).contains("interrupted"));
    assert_eq!(fs::read_to_string(saved).unwrap().lines().count(), 2);
}

#[test]
fn its_own_brain_plays_a_match_under_each_rule_without_a_forfeit() {
    let brain = format!("{} brain --level level-6", env!("CARGO_BIN_EXE_inarow"));
    for rule in ["exact", "caro", "renju", "exact-caro"] {
        let options = "--games 2 --size 11 --grace-ms 60000 --rule".split(' ');
        let arguments = ["match", &brain, "level-6"].into_iter().chain(options);
        let report = printed(&arguments.chain([rule]).collect::<Vec<_>>());
        assert!(!report.contains("Forfeit"), "{report}");
    }
    let said = failure(&[
        "match",
        "easy",
        "easy",
        "--rule",
        "renju",
        "--win-length",
        "4",
    ]);
    assert!(said.contains("only with five"), "{said}");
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

#[test]
fn tuned_weights_play_on_two_threads_and_a_short_file_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name).to_str().unwrap().to_owned();
    let weights = path("weights.bin");
    let tune = |rounds| {
        let plan = [
            "--size",
            "7",
            "--win-length",
            "4",
            "--games",
            "20",
            "--nodes",
            "50",
        ];
        let files = ["--output", &weights, "--folder", &path("run")];
        printed(&[&["tune", "--rounds", rounds], &plan[..], &files].concat())
    };
    assert!(tune("1").contains("positions"));
    assert!(tune("2").starts_with("Round 1: already done\nRound 2: "));

    let program = env!("CARGO_BIN_EXE_inarow");
    let brain = format!("{program} brain --threads 2 --weights {weights}");
    let board = ["--size", "7", "--win-length", "4", "--games", "2"];
    let clock = ["--think-ms", "5", "--grace-ms", "60000"];
    let report = printed(&[&["match", &brain, "greedy"], &board[..], &clock].concat());
    assert!(!report.contains("Forfeit"), "{report}");

    fs::write(&weights, &fs::read(&weights).unwrap()[..1000]).unwrap();
    for command in ["brain", "bench"] {
        let output = inarow()
            .args([command, "--weights", &weights])
            .output()
            .unwrap();
        let complaint = String::from_utf8(output.stderr).unwrap();
        assert!(!output.status.success());
        assert!(
            complaint.contains("weights.bin: it is cut short, with 1000 of"),
            "{complaint}"
        );
    }
}
