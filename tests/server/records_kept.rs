//! What a record says besides its moves, from the file to the pages and out again.

use serde_json::{Value, json};

use crate::support::{Server, Visitor};

const KEPT: [&str; 8] = [
    "size",
    "win_length",
    "rule",
    "players",
    "date",
    "moves",
    "result",
    "ending",
];
const DOUBLE_THREE: &str = "g8 a1 f8 a3 h7 a5 h6 a7 h8";

fn import(visitor: &Visitor, text: &str) -> String {
    visitor.upload(&[("text", text.as_bytes())]).location()
}

fn kept(record: &Value) -> Vec<Value> {
    KEPT.iter().map(|field| record[field].clone()).collect()
}

#[test]
fn names_date_rule_and_result_are_shown_and_come_back_from_every_format() {
    let server = Server::start();
    let visitor = server.visitor();
    let game = import(
        &visitor,
        "(;PB[<b>Ann]PW[Боб \"\\]]DT[2019-03-14]RU[Renju]RE[W+];B[hh];W[ig])",
    );
    let record = visitor.record(&game);
    let expected = json!([15, 5, "renju", {"x": "<b>Ann", "o": "Боб \"]"}, "2019-03-14", ["h8", "i9"], "o", "stated"]);
    assert_eq!(Value::from(kept(&record)), expected);
    for path in [&game, &format!("{game}/replay"), "/games"] {
        let shown = visitor.get(path).text("main");
        for words in ["<b>Ann", "Боб \"]", "14 March 2019", "renju"] {
            assert!(shown.contains(words), "{path} lacks {words}");
        }
    }
    assert!(
        visitor
            .get(&game)
            .text("#status")
            .contains("The record says that O won.")
    );
    for format in ["json", "txt", "psq", "sgf"] {
        let copy = import(&visitor, &visitor.get(&format!("{game}.{format}")).body);
        assert_eq!(kept(&visitor.record(&copy)), kept(&record), "{format}");
    }
}

#[test]
fn a_stated_result_ends_a_game_unless_the_board_does() {
    let server = Server::start();
    let visitor = server.visitor();
    for (text, result, ending) in [
        ("h8 i9 0-1", "o", "stated"),
        (r#"{"moves": ["h8"], "result": "draw"}"#, "draw", "stated"),
        ("(;RE[W+R];B[hh])", "o", "resignation"),
        ("3x3\na1 b1 a2 b2 a3 0-1", "x", "line"),
    ] {
        let game = import(&visitor, text);
        let record = visitor.record(&game);
        assert_eq!(
            [&record["result"], &record["ending"]],
            [result, ending],
            "{text}"
        );
        assert_eq!(record["date"], Value::Null);
        assert_eq!(visitor.play(&game, "c3").status, 409);
    }
}

#[test]
fn the_forms_rule_applies_and_a_foul_ends_the_game() {
    let server = Server::start();
    let visitor = server.visitor();
    let under = |rule: &str| {
        visitor.upload(&[("text", DOUBLE_THREE.as_bytes()), ("rule", rule.as_bytes())])
    };
    let game = under("renju").location();
    let record = visitor.record(&game);
    assert_eq!([&record["result"], &record["ending"]], ["o", "foul"]);
    assert!(
        visitor
            .get(&game)
            .text("#status")
            .contains("h8 makes two open threes")
    );
    assert_eq!(visitor.record(&under("").location())["result"], "playing");
    under("pente").assert_refused(422, "“pente” is not a rule");

    let played_on = visitor.start(&format!(
        "game={}&ply=8&opponent=human",
        record["id"].as_str().unwrap()
    ));
    visitor
        .play(&played_on, "h8")
        .assert_refused(422, "two open threes");
    let from_a_line = visitor.start("rule=renju&opponent=human&moves=h8");
    assert_eq!(visitor.record(&from_a_line)["rule"], "renju");
}

#[test]
fn a_rule_that_was_inferred_is_explained_and_holds_in_the_review() {
    let server = Server::start();
    let visitor = server.visitor();
    let game = import(&visitor, "5x5 K=3\na1 a3 b1 c4 d1 e3 c1 e5");
    assert_eq!(visitor.record(&game)["rule"], "exact");
    assert!(
        visitor
            .get(&game)
            .text("#controls")
            .contains("names no rule")
    );
    // In freestyle c1 would have won on the spot.
    assert_eq!(visitor.review(&game)[6]["cell"], "c1");
    let links = visitor
        .get(&format!("{game}/replay?ply=4"))
        .attributes("main a", "href");
    let analysis = links
        .iter()
        .find(|link| link.starts_with("/analysis"))
        .unwrap();
    assert!(visitor.get(analysis).text("h1").contains("exact"));
}

#[test]
fn all_of_a_players_games_go_out_in_parts_that_come_back_whole() {
    let server = Server::start();
    let visitor = server.visitor();
    assert_eq!(visitor.get("/player/export").json(), json!([]));
    let played = visitor.start("size=3&opponent=human&x_name=Ann&o_name=Bob");
    visitor.play_all(&played, "b2 a1");
    visitor.act(&played, "resign").location();
    import(
        &visitor,
        &format!("Rule: renju\nDate: 2019-03\n{DOUBLE_THREE}"),
    );
    let first = import(&visitor, &"(;PW[Eve]RU[caro]RE[0];B[hh])".repeat(1000));
    assert!(visitor.get(&first).text("#remark").contains("1000 games"));

    let parts = visitor.get("/player").attributes("#export-parts a", "href");
    assert_eq!(parts, ["/player/export?part=1", "/player/export?part=2"]);
    assert!(
        visitor
            .get("/player/export")
            .header("link")
            .contains(&parts[1])
    );
    assert_eq!(visitor.get("/player/export?part=3").status, 404);
    let other = server.visitor();
    for part in &parts {
        other
            .upload(&[("file", visitor.get(part).body.as_bytes())])
            .location();
    }
    let all = |visitor: &Visitor| -> Vec<Vec<Value>> {
        let files = parts.iter().map(|part| visitor.get(part).json());
        files
            .flat_map(|file| {
                file.as_array()
                    .unwrap()
                    .iter()
                    .map(kept)
                    .collect::<Vec<_>>()
            })
            .collect()
    };
    let games = all(&visitor);
    assert_eq!(games.len(), 1002);
    assert_eq!(games[0], kept(&visitor.record(&played)));
    assert_eq!(all(&other), games);
}
