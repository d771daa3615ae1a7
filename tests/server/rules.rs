//! Exact, caro and renju, wherever a player meets them.

use rand::{SeedableRng, rngs::StdRng, seq::IndexedRandom};
use serde_json::{Value, json};

use crate::support::{Friends, Server, Visitor, opened};

/// X is to move, and h8 would make two open threes.
const BEFORE_FORK: &str = "g8 a1 i8 a3 h9 a5 h7 a7";
/// X on i8 makes six in a row.
const BEFORE_SIX: &str = "f8 a1 g8 a3 h8 a5 j8 a7 k8 a9";
/// X on j8 makes five between two of O's stones.
const BEFORE_ENCLOSED: &str = "f8 e8 g8 k8 h8 a1 i8 a3";

fn board_name(visitor: &Visitor, path: &str) -> String {
    visitor.get(path).text("#rules")
}

fn resign(visitor: &Visitor, settings: &str) {
    let game = opened(visitor, settings, "e5");
    visitor.act(&game, "resign").location();
}

fn rules_of(list: &Value) -> Vec<&str> {
    let entries = list.as_array().unwrap().iter();
    entries.map(|it| it["rule"].as_str().unwrap()).collect()
}

#[test]
fn a_line_wins_by_the_games_rule_and_the_status_says_why_not() {
    let server = Server::start();
    let visitor = server.visitor();
    for (rule, moves, cell, result, words) in [
        ("freestyle", BEFORE_SIX, "i8", "x", "X wins with 6 in a row"),
        (
            "exact",
            BEFORE_SIX,
            "i8",
            "playing",
            "6 in a row, but only exactly 5 wins",
        ),
        ("caro", BEFORE_SIX, "i8", "x", "X wins with 6 in a row"),
        (
            "caro",
            BEFORE_ENCLOSED,
            "j8",
            "playing",
            "closed in at both ends",
        ),
        (
            "renju",
            BEFORE_ENCLOSED,
            "j8",
            "x",
            "X wins with 5 in a row",
        ),
    ] {
        let game = visitor.start(&format!("opponent=human&rule={rule}&moves={moves}"));
        let status = visitor.htmx().play(&game, cell).text("#status");
        assert!(status.contains(words), "{rule}: {status}");
        let record = visitor.record(&game);
        assert_eq!([&record["rule"], &record["result"]], [rule, result]);
    }
}

#[test]
fn settings_that_make_no_game_are_refused_beside_their_field() {
    let server = Server::start();
    let visitor = server.visitor();
    for (form, field, words) in [
        ("rule=renju&win_length=4", "win_length", "only with five"),
        ("rule=pente", "rule", "is not a rule"),
        ("rule=exact-caro", "rule", "is not a rule"),
        ("opening=swap3", "opening", "is not an opening"),
        (
            "opening=balanced&moves=h8",
            "opening",
            "its own first stones",
        ),
        ("opening=swap2&moves=h8 i9", "opening", "three stones"),
    ] {
        let answer = visitor.post("/games", form);
        assert_eq!(answer.status, 422, "{form}");
        let said = answer.text(&format!("details[open] #{field}-fault"));
        assert!(said.contains(words), "{form}: {said}");
    }
    let preview = visitor.htmx().get("/new?size=9&win_length=4&rule=renju");
    assert!(preview.text("#outlook").contains("only with five"));
}

#[test]
fn only_freestyle_from_the_empty_board_has_an_outlook() {
    let server = Server::start();
    let visitor = server.visitor();
    let outlook = |query: &str| {
        visitor
            .get(&format!("/new?size=15&{query}"))
            .text("#outlook")
    };
    assert!(outlook("rule=freestyle").contains("X can always win"));
    assert_eq!([outlook("rule=renju"), outlook("opening=swap2")], ["", ""]);
}

#[test]
fn the_rule_is_saved_and_goes_with_the_first_click_and_the_rematch() {
    let server = Server::start();
    let visitor = server.visitor();
    assert!(
        visitor
            .get("/")
            .attributes("#more-options[open]", "id")
            .is_empty()
    );
    let game = visitor.start("opponent=human&rule=renju&opening=swap2");
    visitor.act(&game, "resign").location();

    let front = visitor.get("/");
    assert_eq!(front.text("#rules"), "15×15, 5 in a row, renju");
    let chosen = front.attributes("#more-options[open] [selected]", "value");
    assert_eq!(chosen, ["renju", "swap2"]);
    let finished = visitor.get(&game);
    for (page, form) in [(&front, "#typed"), (&finished, "#rematch")] {
        let value = |name: &str| page.attributes(&format!("{form} [name={name}]"), "value");
        assert_eq!([value("rule"), value("opening")], [["renju"], ["swap2"]]);
    }
    let help = visitor.get("/help");
    let links = finished.attributes("#controls a[href^='/help#']", "href");
    assert_eq!(links, ["/help#renju", "/help#swap2"]);
    for (anchor, pictures) in [
        ("exact", 1),
        ("caro", 1),
        ("renju", 3),
        ("balanced", 1),
        ("swap2", 2),
    ] {
        assert_eq!(
            help.attributes(&format!("#{anchor} svg"), "class").len(),
            pictures
        );
    }
}

#[test]
fn the_small_presets_are_plain_and_the_others_keep_the_rule() {
    let server = Server::start();
    let visitor = server.visitor();
    for (preset, expected) in [
        (3, ["freestyle", "free"]),
        (7, ["freestyle", "free"]),
        (15, ["renju", "swap2"]),
    ] {
        let form = format!("opponent=human&rule=renju&opening=swap2&preset={preset}");
        let record = visitor.record(&visitor.start(&form));
        assert_eq!([&record["rule"], &record["opening"]], expected);
    }
}

#[test]
fn the_json_names_the_forbidden_cells_of_a_sample_of_the_cases() {
    let server = Server::with(&["--rate-limit", "0"]);
    let visitor = server.visitor();
    let cases: Vec<&str> = include_str!("../cases/fouls.tsv").lines().skip(1).collect();
    for case in cases.sample(&mut StdRng::seed_from_u64(15), 60) {
        let fields: Vec<&str> = case.split('\t').collect();
        let game = visitor.start(&format!("opponent=human&rule=renju&moves={}", fields[1]));
        let forbidden = visitor.record(&game)["forbidden"].take();
        let mut found: Vec<String> = serde_json::from_value(forbidden).unwrap();
        let mut expected: Vec<&str> = fields[2]
            .split_whitespace()
            .filter(|it| *it != "-")
            .collect();
        found.sort();
        expected.sort_unstable();
        assert_eq!(found, expected, "{case}");
    }
}

#[test]
fn a_foul_is_marked_and_a_click_on_it_shows_its_lines() {
    let server = Server::start();
    let visitor = server.visitor();
    let game = visitor.start(&format!("opponent=human&rule=renju&moves={BEFORE_FORK}"));
    assert_eq!(
        visitor.get(&game).attributes("#forbidden", "data-cells"),
        ["h8"]
    );
    let analysis = format!("/analysis?rule=renju&later=yes&cell=h8&moves={BEFORE_FORK}");
    for answer in [
        visitor.play(&game, "h8"),
        visitor.htmx().play(&game, "h8"),
        visitor.get(&analysis.replace(' ', "+")),
    ] {
        answer.assert_refused(422, "two open threes");
        let mut lines = answer.attributes("#foul path", "d");
        lines.sort();
        assert_eq!(lines, ["M6.5 7.5 8.5 7.5", "M7.5 8.5 7.5 6.5"]);
    }

    let on_os_turn = visitor.htmx().play(&game, "o15");
    assert!(on_os_turn.attributes("#forbidden", "id").is_empty());
    assert_eq!(visitor.record(&game)["forbidden"], json!([]));
    let on_xs_turn = visitor.htmx().play(&game, "o1");
    assert_eq!(on_xs_turn.attributes("#forbidden", "data-cells"), ["h8"]);
}

#[test]
fn a_friend_is_told_the_rule_and_held_to_it() {
    let server = Server::start();
    let friends = Friends::seated(&server, "rule=renju");
    assert!(board_name(&friends.bob, &friends.game).ends_with("renju"));
    friends.play(BEFORE_FORK);
    friends
        .ann
        .play(&friends.game, "h8")
        .assert_refused(422, "two open threes");
}

#[test]
fn the_computer_as_x_moves_legally_and_loses_when_only_a_foul_would_block() {
    let server = Server::start();
    let visitor = server.visitor();
    for opponent in ["level-1", "master", "learner"] {
        let moves = "f8 i7 g8 j6 h10 k5 h9 a1 l4 g9";
        let game = visitor.start(&format!(
            "opponent={opponent}&side=o&rule=renju&moves={moves}"
        ));
        assert_eq!(visitor.moves(&game).len(), 11);
        visitor.play_all(&game, "h8");
        let record = visitor.record(&game);
        assert_eq!([&record["result"], &record["ending"]], ["o", "line"]);
    }
}

#[test]
fn analysis_and_hints_go_by_the_rule() {
    let server = Server::start();
    let visitor = server.visitor();
    // X makes four in a row on c1, and O threatens three on c2.
    for (rule, best) in [("freestyle", "c1"), ("exact", "c2")] {
        let position = format!("size=4&win_length=3&rule={rule}&moves=a1+a4+b1+d4+d1+b3");
        let advice = visitor.get(&format!("/analysis.json?{position}")).json();
        assert_eq!(advice["best"][0]["cell"], best);
        let game = visitor.start(&format!("opponent=human&{position}"));
        let hinted = visitor.htmx().act(&game, "hint");
        assert_eq!(hinted.attributes("#pointer", "data-at"), [best]);
    }
    let page = visitor.get("/analysis?rule=caro&later=yes");
    assert_eq!(page.attributes("#setup [selected]", "value"), ["caro"]);
}

#[test]
fn ratings_rivals_scores_and_shelves_are_kept_for_each_rule() {
    let server = Server::start();
    let visitor = server.visitor();
    for rule in ["renju", "freestyle", "renju"] {
        resign(&visitor, &format!("size=13&pace=even&rule={rule}"));
    }
    let ratings = visitor.get("/player.json").json()["ratings"].take();
    assert_eq!(rules_of(&ratings), ["freestyle", "renju"]);
    assert_eq!([&ratings[0]["games"], &ratings[1]["games"]], [1, 2]);
    let ranks = visitor.get("/learning.json").json()["ranks"].take();
    assert_eq!(rules_of(&ranks), ["freestyle", "renju"]);
    assert_eq!(
        visitor.get("/learning").text("#path-5-renju summary h2"),
        "5 in a row, renju"
    );

    let renju = visitor.history("?board=13-5-renju");
    assert_eq!([renju.len(), visitor.history("?board=13-5").len()], [2, 1]);
    assert_eq!(visitor.get(&renju[0]).text(".seat.o em"), "2");

    let effort = |rule: &str| {
        let game = visitor.start(&format!("size=13&pace=even&rule={rule}"));
        visitor.record(&game)["effort"].as_f64().unwrap()
    };
    assert!(effort("renju") < effort("caro"));
}
