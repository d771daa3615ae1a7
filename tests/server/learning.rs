//! What the rival learns from a game, and what it says of it.

use serde_json::{Value, json};

use crate::support::{
    SYMMETRIES, Server, Spot, Visitor, name, opened, run_a_line, spot, staged, staged_to_the_end,
    trained, turned,
};

pub const GOMOKU: &str = "size=15&win_length=5";
pub const LONE_LINE: &str = "h8 g8 h7 g7 h6 g6 h5 h4 h9";
pub const TIC_TAC_TOE: &str = "size=3&win_length=3";
const WON_FOR_X: &str = "size=4&win_length=3";

pub fn rank(visitor: &Visitor, win_length: u8) -> u64 {
    let learning = visitor.get("/learning.json").json();
    let mut ranks = learning["ranks"].as_array().unwrap().iter();
    let found = ranks.find(|rank| rank["win_length"] == win_length);
    found.map_or(0, |found| found["rank"].as_u64().unwrap())
}

/// The notes of one kind on the visitor's newest game.
fn notes(visitor: &Visitor, kind: &str) -> Vec<Value> {
    let learning = visitor.get("/learning.json").json();
    let notes = learning["games"][0]["notes"].as_array().unwrap().iter();
    notes.filter(|note| note["kind"] == kind).cloned().collect()
}

/// Whatever O answered to b2 on 4x4, X makes an open pair and wins.
fn win_from_b2(visitor: &Visitor, game: &str) {
    let (_, row) = spot(&visitor.moves(game)[1]);
    let line = if row == 1 { "b3 b1 b4" } else { "c2 a2 d2" };
    for cell in line.split(' ') {
        visitor.play(game, cell);
    }
    assert_eq!(visitor.record(game)["result"], "x");
}

#[test]
fn a_lone_line_wins_once_and_is_then_blocked_in_any_place_and_direction() {
    let server = Server::start();
    for pace in ["pace=even", "pace=full"] {
        // A new rival may stumble into the line without seeing it.
        let first_win = (0..20).find_map(|_| {
            let visitor = server.visitor();
            let game = run_a_line(&visitor, pace, spot("h8"), (1, 0));
            (visitor.record(&game)["result"] == "x").then_some((visitor, game))
        });
        let (visitor, game) = first_win.expect("no newcomer ever won");
        assert!(trained(&visitor, &game).contains("You beat me with an open three"));

        for (size, first) in [(15, "h8"), (15, "c7"), (100, "bb70")] {
            for step in [(1, 0), (0, 1), (1, 1), (1, -1)] {
                let game = run_a_line(&visitor, &format!("{pace}&size={size}"), spot(first), step);
                let record = visitor.record(&game);
                assert_ne!(record["result"], "x", "{record}");
            }
        }
    }
}

#[test]
fn a_game_teaches_the_one_thing_that_beat_it_and_nobody_elses_rival() {
    let server = Server::start();
    let visitor = server.visitor();
    let game = staged_to_the_end(&server, &visitor, GOMOKU, LONE_LINE);

    let learning = visitor.get("/learning.json").json();
    let ranks = json!([{"win_length": 5, "rule": "freestyle", "rank": 1}]);
    assert_eq!(learning["ranks"], ranks);
    assert_eq!(learning["games"][0]["id"], visitor.record(&game)["id"]);
    let cells = ["h6", "h7", "h8"];
    let idea = json!({"kind": "idea", "idea": "open-three", "ply": 5, "cells": cells});
    assert_eq!(notes(&visitor, "idea"), [idea]);

    let nothing = json!({"ranks": [], "games": []});
    assert_eq!(server.visitor().get("/learning.json").json(), nothing);
}

#[test]
fn an_idea_is_named_for_its_win_length_in_both_languages() {
    let server = Server::start();
    for (board, moves, english, russian) in [
        (TIC_TAC_TOE, "a1 b1 b2 c3 a2 a3 c2", "a fork", "«вилка»"),
        (
            "size=9&win_length=4",
            "e5 d5 e4 d4 e3 e2 e6",
            "an open two",
            "«открытая двойка»",
        ),
        (
            GOMOKU,
            "h8 g8 h7 g7 h5 g6 h6 h4 h9",
            "a broken three",
            "«тройка с просветом»",
        ),
        (
            "win_length=6",
            "h8 g8 h7 g7 h6 g6 h5 g5 h4 h3 h9",
            "an open four",
            "«открытая четвёрка»",
        ),
    ] {
        let visitor = server.visitor();
        let game = staged_to_the_end(&server, &visitor, board, moves);
        let said = trained(&visitor, &game);
        assert!(said.contains(english), "{said}");
        let said = trained(&visitor.with_header("Accept-Language", "ru"), &game);
        assert!(said.contains(russian), "{said}");
    }
}

#[test]
fn after_a_win_it_names_only_what_it_knew_and_did() {
    let server = Server::start();
    let visitor = server.visitor();
    let to_its_open_four = "a1 h8 d1 i8 a4 j8 o1 k8 g8";
    let game = staged_to_the_end(&server, &visitor, GOMOKU, to_its_open_four);
    assert_eq!(visitor.record(&game)["result"], "o");
    assert_eq!(trained(&visitor, &game), "Thanks for the game!");
    assert_eq!(rank(&visitor, 5), 0);

    staged_to_the_end(&server, &visitor, GOMOKU, LONE_LINE);
    let game = staged_to_the_end(&server, &visitor, GOMOKU, to_its_open_four);
    assert_eq!(trained(&visitor, &game), "I won with an open three.");

    let game = staged_to_the_end(&server, &visitor, GOMOKU, "g8 h8 d1 i8 a4 j8 o1 k8 o15");
    assert_eq!(trained(&visitor, &game), "You could have blocked me at l8.");
}

#[test]
fn a_note_never_says_what_the_review_denies() {
    let server = Server::start();
    let visitor = server.visitor();
    let mut blamed = 0;
    let mut compare = |game: &str| {
        let review = visitor.review(game);
        for kind in ["losing", "missed_win"] {
            for note in notes(&visitor, kind) {
                let judged = &review[note["ply"].as_u64().unwrap() as usize - 1];
                assert_eq!(judged["verdict"], kind, "{note}");
                assert_eq!(judged["better"], note["better"], "{note}");
                blamed += 1;
            }
        }
    };
    let still_won = "h8 i8 h7 h9 j7 i7 i6 h5 j5 g8 j6 j8 k6 h6 k4 l3 j3 j4 g5";
    let game = staged(&server, &visitor, "side=o", still_won);
    visitor.act(&game, "resign").location();
    compare(&game);
    assert!(!trained(&visitor, &game).contains("g5"));

    for lost in [LONE_LINE, "h8 g8 h7 g7 h5 g6 h6 h4 h9"] {
        compare(&staged_to_the_end(&server, &visitor, GOMOKU, lost));
    }
    assert!(blamed > 0);
}

#[test]
fn given_moves_and_unplayed_games_teach_nothing_and_count_nowhere() {
    let server = Server::start();
    let visitor = server.visitor();
    for side in ["x", "o"].repeat(3) {
        visitor.start(&format!("side={side}&moves={LONE_LINE}"));
        let empty = visitor.start(&format!("side={side}"));
        visitor.act(&empty, "resign").location();
    }
    assert_eq!(visitor.get("/learning.json").json()["games"], json!([]));

    let nearly_won = visitor.start("side=x&moves=h8 g8 h7 g7 h6 g6 h5 h4");
    visitor.play_all(&nearly_won, "h9");
    assert_eq!(rank(&visitor, 5), 0);
    assert_eq!(visitor.get("/learning").text("#boards"), "");
}

#[test]
fn moves_played_after_a_given_opening_do_teach() {
    let server = Server::start();
    let is_taught = (0..20).any(|_| {
        let visitor = server.visitor();
        let game = visitor.start("side=x&moves=h8 c12 i8 d12");
        for cell in ["j8", "k8", "l8", "g8"] {
            visitor.play(&game, cell);
        }
        rank(&visitor, 5) == 1
    });
    assert!(is_taught);
}

#[test]
fn hard_and_master_remember_their_own_losses_and_the_rival_does_not() {
    let server = Server::start();
    for opponent in ["hard", "master"] {
        let visitor = server.visitor();
        let settings = format!("opponent={opponent}&{WON_FOR_X}");
        let mut tried = Vec::new();
        let mut last_lost = None;
        // A level says so only when the lesson changes the move that it wanted to make.
        let source = loop {
            let game = opened(&visitor, &settings, "b2");
            let (column, row) = spot(&visitor.moves(&game)[1]);
            assert!(!tried.contains(&(column, row)));
            tried.extend([(column, row), (row, column)]);
            if let Some(source) = visitor.get(&game).attributes("#remark a", "href").pop() {
                break source;
            }
            win_from_b2(&visitor, &game);
            last_lost = Some(game);
        };
        assert_eq!(Some(source), last_lost);

        let first = opened(&visitor, &format!("opponent=learner&{WON_FOR_X}"), "b2");
        assert_eq!(visitor.get(&first).text("#remark"), "");
        assert_eq!(rank(&visitor, 3), 0);
    }
}

#[test]
fn on_3x3_it_says_that_it_remembers_a_line_or_its_mirror_image_until_the_game_is_deleted() {
    let server = Server::start();
    let visitor = server.visitor();
    let lost = staged_to_the_end(&server, &visitor, TIC_TAC_TOE, "a1 b1 b2 c3 a2 a3 c2");
    let open_at = |pace: &str, corner: &str| {
        let settings = format!("opponent=learner&pace={pace}&{TIC_TAC_TOE}");
        visitor.get(&opened(&visitor, &settings, corner))
    };
    for pace in ["even", "full"] {
        for corner in ["a1", "c1", "a3", "c3"] {
            let page = open_at(pace, corner);
            let said = page.text("#remark");
            assert!(said.contains("In that game I played b1 and lost"), "{said}");
            assert_eq!(said.contains("turned or mirrored"), corner != "a1");
            assert_eq!(page.attributes("#remark a", "href"), [lost.as_str()]);
        }
    }

    let open = opened(&visitor, TIC_TAC_TOE, "a1");
    assert!(visitor.get(&open).text("#remark").contains("I remember"));
    visitor.act(&lost, "delete").location();
    assert_eq!(visitor.get(&open).text("#remark"), "");
    assert_eq!(open_at("even", "a1").text("#remark"), "");
}

#[test]
fn a_rival_that_has_forgotten_remembers_nothing_and_tries_as_a_new_one_does() {
    let server = Server::start();
    let (visitor, newcomer) = (server.visitor(), server.visitor());
    let effort = |who: &Visitor, game: &str| who.record(game)["effort"].take();
    let at_first = effort(&newcomer, &newcomer.start(TIC_TAC_TOE));
    staged_to_the_end(&server, &visitor, TIC_TAC_TOE, "a1 b1 b2 c3 a2 a3 c2");
    let open = opened(&visitor, TIC_TAC_TOE, "a1");
    assert!(visitor.get(&open).text("#remark").contains("I remember"));
    assert_ne!(effort(&visitor, &open), at_first);

    visitor.post("/learning/reset", "").location();
    assert_eq!(visitor.get(&open).text("#remark"), "");
    assert_eq!(effort(&visitor, &open), at_first);
    assert_eq!(effort(&visitor, &visitor.start(TIC_TAC_TOE)), at_first);
}

/// Every reply to b3 loses here, so a better eye for shapes is no reason to leave a favourite. Only
/// a memory of the position itself can find a new reply each time.
#[test]
fn a_winning_line_fails_after_a_restart_and_in_the_mirror() {
    const SIZE: i32 = 6;
    let mut server = Server::start();
    let visitor = server.visitor();
    let mut beaten: Vec<Spot> = Vec::new();
    for symmetry in SYMMETRIES.chain(SYMMETRIES) {
        let shown = |at: Spot| name(turned(at, SIZE, symmetry));
        // No turn or flip of the board leaves b3 in place, so all eight positions differ.
        let opening = shown(spot("b3"));
        let game = visitor.start(&format!("size={SIZE}&win_length=3&moves={opening}"));
        let played = &visitor.moves(&game)[1];
        let reply = (0..SIZE * SIZE)
            .map(|at| (at % SIZE, at / SIZE))
            .find(|&at| shown(at) == *played)
            .unwrap();
        assert!(!beaten.contains(&reply), "{reply:?} is among {beaten:?}");
        beaten.push(reply);

        // An open pair along a line that the reply is not on, then whichever end is left.
        let is_in_column_b = reply.0 == 1;
        let line = if is_in_column_b {
            ["c3", "a3", "d3"]
        } else {
            ["b4", "b2", "b5"]
        };
        for cell in line {
            visitor.play(&game, &shown(spot(cell)));
        }
        assert_eq!(visitor.record(&game)["result"], "x");
        // Trained on first, so that the lesson itself has to outlive the restart.
        trained(&visitor, &game);
        server.restart();
    }
}

#[test]
fn it_says_that_a_board_is_a_win_for_x_and_starts_a_fair_one() {
    let server = Server::start();
    let visitor = server.visitor();
    let told = (0..30).find_map(|_| {
        let game = opened(&visitor, &format!("opponent=learner&{WON_FOR_X}"), "b2");
        win_from_b2(&visitor, &game);
        trained(&visitor, &game);
        let page = visitor.get(&game);
        page.text("#training")
            .contains("X can always win")
            .then_some(page)
    });
    let page = told.expect("thirty games, and it never said so");

    let names = page.attributes("#training form input", "name");
    let values = page.attributes("#training form input", "value");
    let fields: Vec<String> = (names.iter().zip(&values))
        .map(|(name, value)| format!("{name}={value}"))
        .collect();
    let offered = visitor.record(&visitor.start(&fields.join("&")));
    assert_eq!(offered["opponent"], "learner");
    assert!(offered["win_length"].as_u64().unwrap() > 3, "{offered}");
}
