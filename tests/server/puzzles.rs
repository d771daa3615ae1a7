use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{Answer, Server, Visitor, inarow};

/// X has an open four on h8–k8, and plays o15 instead.
const MISSED_OPEN_FOUR: &str = "h8 a1 i8 a5 j8 a9 k8 a13 o15 o1 l8";
/// O leaves a three open, and X wins in two.
const LOST_TO_A_THREE: &str = "h8 a1 i8 a5 j8 a9 k8 l8 g8";
/// X has a four that only l8 completes, and O one that only a5 does.
const RACE: &str = "h8 g8 i8 a1 j8 a2 k8 a3 o15 a4 o1 a5";

fn queue(visitor: &Visitor) -> Vec<Value> {
    serde_json::from_value(visitor.get("/puzzles.json").json()["puzzles"].take()).unwrap()
}

fn path(puzzle: &Value) -> String {
    format!("/puzzles/{}", puzzle["id"].as_str().unwrap())
}

fn paths(visitor: &Visitor) -> Vec<String> {
    queue(visitor).iter().map(path).collect()
}

/// The first puzzle that a two-player game gives.
fn from_game(visitor: &Visitor, moves: &str) -> String {
    visitor.start(&format!("opponent=human&moves={moves}"));
    paths(visitor).remove(0)
}

fn verdict(answer: &Answer) -> String {
    assert_eq!(answer.status, 200);
    answer.attributes("[data-answer]", "data-answer").concat()
}

/// Solves a puzzle with the moves that the hints give to somebody else.
fn solve(server: &Server, visitor: &Visitor, puzzle: &str) -> Answer {
    let mut moves = String::new();
    loop {
        let hinted = server.visitor();
        let hint = hinted.post(puzzle, &format!("moves={moves}&hint=where"));
        let cell = hint.attributes("#pointer", "data-at").remove(0);
        let answer = visitor.post(puzzle, &format!("moves={moves}&cell={cell}"));
        assert_eq!(verdict(&answer), "right");
        if answer.text("#status").contains("Solved") {
            return answer;
        }
        moves = answer.attributes("[name=moves]", "value").remove(0);
    }
}

#[test]
fn a_newcomer_has_puzzles_at_once_and_looking_makes_no_player() {
    let server = Server::start();
    let visitor = server.visitor();
    let puzzles = queue(&visitor);
    assert!(puzzles.len() >= 10);
    assert_eq!(puzzles[0]["wins_in"], 1);
    assert_eq!(puzzles[0]["game"], Value::Null);
    let listed = visitor.get("/puzzles").attributes(".queue a", "href");
    assert_eq!(listed, paths(&visitor));
    let stones = visitor.get(&listed[0]).stones();
    assert_eq!(stones.len(), puzzles[0]["moves"].as_array().unwrap().len());
    for pair in listed.windows(2).take(2) {
        let skip = visitor.get(&pair[0]).attributes("[rel=next]", "href");
        assert_eq!(visitor.get(&skip[0]).location(), pair[1]);
    }
    assert_eq!(server.stored("SELECT count(*) FROM players"), 0);
}

#[test]
fn puzzles_get_harder_as_they_are_solved_and_progress_outlives_a_restart() {
    let mut server = Server::start();
    let visitor = server.visitor();
    let mut lengths = Vec::new();
    for _ in 0..7 {
        let puzzle = queue(&visitor).remove(0);
        lengths.push(puzzle["wins_in"].as_u64().unwrap());
        let solved = solve(&server, &visitor, &path(&puzzle));
        let next = visitor.get(&solved.attributes("[rel=next]", "href")[0]);
        assert_eq!(next.location(), paths(&visitor)[0]);
        assert!(!paths(&visitor).contains(&path(&puzzle)));
    }
    assert_eq!(lengths, [1, 1, 1, 2, 2, 2, 3]);
    server.restart();
    let progress = visitor.get("/puzzles").text("#progress");
    assert!(progress.contains("7 of 7"), "{progress}");
}

#[test]
fn a_puzzle_is_won_at_either_end_of_a_four_but_not_by_the_slower_move_that_missed_it() {
    let server = Server::start();
    let visitor = server.visitor();
    let puzzle = from_game(&visitor, MISSED_OPEN_FOUR);
    let slower = visitor.post(&puzzle, "cell=o15");
    assert_eq!(verdict(&slower), "wrong");
    let said = slower.text("#status");
    assert!(said.contains("o15 is too slow") && said.contains("win in 1 move"));
    assert_eq!(slower.stones().len(), 8);
    assert_eq!(slower.attributes("button[data-cell=g8]", "value"), ["g8"]);
    for end in ["g8", "l8"] {
        let answer = visitor.post(&puzzle, &format!("moves={end}"));
        assert_eq!(verdict(&answer), "right");
        assert!(answer.text("#status").contains("Solved"));
        assert!(answer.text("#origin").contains("The game went o15"));
    }
    assert!(visitor.get("/puzzles").text("#progress").contains("1 of 1"));
}

#[test]
fn a_skipped_puzzle_goes_to_the_back() {
    let server = Server::start();
    let visitor = server.visitor();
    let skipped = visitor
        .get("/puzzles")
        .attributes(".queue a", "href")
        .remove(0);
    let after = |page: &Answer| {
        visitor
            .get(&page.attributes("[rel=next]", "href")[0])
            .location()
    };
    let mut next = after(&visitor.get(&skipped));
    for _ in 0..4 {
        assert_ne!(next, skipped);
        next = after(&solve(&server, &visitor, &next));
    }
    assert!(!paths(&visitor).contains(&skipped));
    visitor.post("/players", "name=Bob").location();
    assert_eq!(paths(&visitor)[0], skipped);
}

#[test]
fn the_address_of_an_attempt_shows_it_as_it_stood() {
    let server = Server::start();
    let visitor = server.visitor();
    let puzzle = from_game(&visitor, "h8 a1 i8 a5 j8 a9 o15 g8 o1 k8 o3 a2 o5 a3 o7 a4");
    let puzzle = paths(&visitor)
        .into_iter()
        .find(|it| it.ends_with("-6"))
        .unwrap_or(puzzle);
    let step = visitor.htmx().post(&puzzle, "cell=k8");
    assert_eq!(verdict(&step), "right");
    let again = visitor.get(&step.attributes("#controls", "data-address")[0]);
    assert_eq!(again.stones(), step.stones());
    assert_eq!(again.stones().len(), 8);
}

#[test]
fn a_failure_is_refuted_is_not_undone_by_back_and_comes_again_later() {
    let server = Server::start();
    let visitor = server.visitor();
    let game = visitor.start(&format!("opponent=human&moves={RACE}"));
    let puzzle = paths(&visitor).remove(0);
    assert!(puzzle.ends_with("-10"), "{puzzle} of {game}");
    let wrong = visitor.post(&puzzle, "moves=c3");
    assert_eq!(verdict(&wrong), "wrong");
    assert!(wrong.text("#status").contains("O wins in 1 move: a5"));
    assert_eq!(wrong.attributes(".annotation.bad", "data-at"), ["c3"]);
    assert_eq!(wrong.attributes("[data-number]", "data-cell"), ["a5"]);

    let after_back = visitor.post(&puzzle, "moves=l8");
    assert_eq!(verdict(&after_back), "right");
    assert!(after_back.text("#status").contains("first attempt"));
    assert!(visitor.get("/puzzles").text("#progress").contains("0 of 1"));

    for wait in (1..=5).rev() {
        let next = paths(&visitor);
        assert_eq!(next[wait], puzzle);
        solve(&server, &visitor, &next[0]);
    }
    assert_eq!(paths(&visitor)[0], puzzle);
    visitor.post(&puzzle, "moves=l8");
    assert!(!paths(&visitor).contains(&puzzle));
    assert!(visitor.get("/puzzles").text("#progress").contains("6 of 7"));
}

#[test]
fn a_move_with_no_proof_either_way_is_unknown_and_does_not_count() {
    let server = Server::start();
    let visitor = server.visitor();
    let puzzle = from_game(&visitor, LOST_TO_A_THREE);
    // X wastes two moves while O spoils the three, and no win is left to measure a move against.
    let answer = visitor.post(&puzzle, "moves=o15 g8 o1 k8 h12");
    assert_eq!(verdict(&answer), "unknown");
    assert!(answer.text("#status").contains("did not prove"));
    assert_eq!(paths(&visitor)[0], puzzle);
}

#[test]
fn a_hint_says_what_and_then_where_which_fails_the_attempt() {
    let server = Server::start();
    let visitor = server.visitor();
    let puzzle = from_game(&visitor, LOST_TO_A_THREE);
    let what = visitor.post(&puzzle, "hint=what");
    assert!(what.text("#status").contains("finished in two places"));
    assert!(what.attributes("#pointer", "data-at").is_empty());
    assert_eq!(what.attributes("[name=hint]", "value"), ["where"]);
    assert_eq!(paths(&visitor)[0], puzzle);

    let cell = visitor.post(&puzzle, "hint=where");
    let cell = cell.attributes("#pointer", "data-at").remove(0);
    assert!(["g8", "k8"].contains(&cell.as_str()), "{cell}");
    assert_eq!(paths(&visitor)[5], puzzle);
}

#[test]
fn own_games_come_first_without_a_review_and_go_with_the_game() {
    let server = Server::start();
    let visitor = server.visitor();
    visitor.start("opponent=human&moves=h8 a1 i8 a5 j8 a9 o15 o1");
    visitor.start(&format!("opponent=easy&side=x&moves={LOST_TO_A_THREE}"));
    assert_eq!(queue(&visitor)[0]["game"], Value::Null);

    let lost = visitor.start(&format!("opponent=easy&side=o&moves={LOST_TO_A_THREE}"));
    let puzzle = queue(&visitor).remove(0);
    assert_eq!(puzzle["game"], lost.strip_prefix("/games/").unwrap());
    assert_eq!(puzzle["moves"], json!(["h8", "a1", "i8", "a5", "j8", "a9"]));
    assert_eq!(puzzle["wins_in"], 2);
    assert_eq!(queue(&server.visitor())[0]["game"], Value::Null);

    solve(&server, &visitor, &path(&puzzle));
    visitor.act(&lost, "delete");
    assert!(queue(&visitor).iter().all(|it| it["game"].is_null()));
    let gone = visitor.post(&path(&puzzle), "moves=k8");
    gone.assert_refused(404, "no such puzzle");

    let imported = visitor.upload(&[("text", RACE.as_bytes())]).location();
    let game = queue(&visitor)[0]["game"].take();
    assert!(imported.contains(game.as_str().unwrap()));
}

#[test]
fn a_bad_cell_or_list_gets_a_message_beside_the_board_and_keeps_what_was_typed() {
    let server = Server::start();
    let visitor = server.visitor();
    let puzzle = from_game(&visitor, LOST_TO_A_THREE);
    for (cell, words) in [("z9", "z9"), ("<b>", "<b>"), ("h8", "taken")] {
        let answer = visitor.post(&puzzle, &format!("moves=k8 l8&cell={cell}"));
        answer.assert_refused(422, words);
        assert_eq!(answer.stones().len(), 8);
        assert_eq!(answer.attributes("#typed-cell", "value"), [cell]);
    }
    for (moves, status) in [("k8 k8", 422), ("k8 ?", 422), ("k8 l8 g8 c3", 409)] {
        let answer = visitor.post(&puzzle, &format!("moves={moves}"));
        assert_eq!(answer.status, status, "{moves}");
        assert_eq!(answer.stones().len(), 6);
        assert_eq!(answer.attributes("#typed-moves", "value"), [moves]);
    }
    assert_eq!(paths(&visitor)[0], puzzle);
    visitor.get("/puzzles?motif=x").assert_refused(422, "motif");
}

#[test]
fn the_command_makes_the_same_puzzles_from_the_same_seed() {
    let folder = TempDir::new().unwrap();
    let made = ["first", "second"].map(|name| {
        let file = folder.path().join(name);
        let mut command = inarow();
        command.args(["puzzles", "--count", "1", "--output"]);
        assert!(command.arg(&file).output().unwrap().status.success());
        fs::read_to_string(file).unwrap()
    });
    assert_eq!(made[0], made[1]);
    assert!(made[0].lines().count() >= 12, "{}", made[0]);
}
