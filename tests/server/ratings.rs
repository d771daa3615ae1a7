//! The player's ratings.

use rusqlite::Connection;
use serde_json::{Value, json};

use crate::support::{Server, Visitor};

const THREE: &str = "size=9&win_length=3&opponent=level-1";

/// An open pair along a line that the first reply is not on, then whichever end is left.
fn win(visitor: &Visitor) -> String {
    let game = visitor.start(THREE);
    visitor.play_all(&game, "e5");
    let is_in_column_e = visitor.moves(&game)[1].starts_with('e');
    let line = if is_in_column_e {
        ["f5", "d5", "g5"]
    } else {
        ["e6", "e4", "e7"]
    };
    for cell in line {
        visitor.play(&game, cell);
    }
    assert_eq!(visitor.record(&game)["result"], "x");
    game
}

fn lose(visitor: &Visitor, settings: &str) -> String {
    let game = visitor.start(settings);
    visitor.play_all(&game, "b2");
    visitor.act(&game, "resign").location();
    game
}

fn ratings(visitor: &Visitor) -> Value {
    visitor.get("/player.json").json()["ratings"].take()
}

fn points(visitor: &Visitor) -> i64 {
    ratings(visitor)[0]["rating"].as_i64().unwrap()
}

#[test]
fn a_stranger_has_no_rating_and_looking_makes_no_player() {
    let server = Server::start();
    let visitor = server.visitor();
    let nobody = json!({"id": null, "name": null, "ratings": [], "others": []});
    assert_eq!(visitor.get("/player.json").json(), nobody);
    assert!(
        visitor
            .get("/player")
            .text("main")
            .contains("No rating yet")
    );
    assert_eq!(server.stored("SELECT count(*) FROM players"), 0);
}

#[test]
fn a_win_raises_the_rating_and_a_loss_lowers_it_once_and_for_good() {
    let mut server = Server::start();
    let visitor = server.visitor();
    let won = win(&visitor);
    let high = points(&visitor);
    let lost = lose(&visitor, THREE);
    let low = points(&visitor);
    assert!(800 < high && low < high, "{high} {low}");
    let news = |game| visitor.get(game).text("#rating");
    assert!(news(&won).contains(&format!("{high} (+{})", high - 800)));
    assert!(news(&lost).contains(&format!("{low} (−{})", high - low)));

    assert_eq!(visitor.act(&lost, "resign").status, 409);
    visitor.act(&lost, "delete").location();
    server.restart();
    let expected = json!([{"win_length": 3, "rule": "freestyle", "rating": low, "games": 2}]);
    assert_eq!(ratings(&visitor), expected);
}

#[test]
fn each_win_length_has_its_own_rating_and_the_rival_is_rated_too() {
    let server = Server::start();
    let visitor = server.visitor();
    for settings in ["size=9&pace=even", "size=7&opponent=easy", THREE] {
        lose(&visitor, settings);
    }
    let ratings = ratings(&visitor);
    assert_eq!([&ratings[0]["win_length"], &ratings[0]["games"]], [3, 1]);
    assert_eq!([&ratings[1]["win_length"], &ratings[1]["games"]], [5, 2]);
}

#[test]
fn assisted_given_unplayed_and_two_player_games_are_not_rated() {
    let server = Server::start();
    let visitor = server.visitor();
    lose(&visitor, "opponent=human");
    lose(&visitor, "opponent=level-1&moves=h8 i9");
    visitor.act(&visitor.start(THREE), "resign").location();
    for help in ["hint", "undo"] {
        let game = visitor.start("opponent=level-1");
        visitor.play_all(&game, "a1 o15");
        visitor.act(&game, help).location();
        visitor.act(&game, "resign").location();
    }
    assert_eq!(ratings(&visitor), json!([]));
}

#[test]
fn a_draw_agreed_at_once_is_not_rated() {
    let server = Server::start();
    let visitor = server.visitor();
    let game = visitor.start("size=20&win_length=10&opponent=level-9");
    visitor.play_all(&game, "a1");
    visitor.act(&game, "draw").location();
    assert_eq!(visitor.record(&game)["ending"], "agreement");
    assert_eq!(ratings(&visitor), json!([]));
}

#[test]
fn the_page_keeps_the_last_two_hundred_games_and_starts_the_suggested_level() {
    let server = Server::start();
    let visitor = server.visitor();
    lose(&visitor, THREE);
    let database = Connection::open(server.database()).unwrap();
    let lengthen = "
        WITH RECURSIVE later (number) AS (VALUES (2) UNION SELECT number + 1 FROM later WHERE number < 200)
        INSERT INTO ratings SELECT player, 3, rule, later.number, '', 9, 1450, 1450, 60, 0.06 FROM ratings, later";
    database.execute(lengthen, []).unwrap();
    win(&visitor);
    assert_eq!(ratings(&visitor)[0]["games"], 201);

    let page = visitor.get("/player");
    assert_eq!(page.attributes(".rating tbody th", "scope").len(), 200);
    assert!(page.attributes(".chart", "aria-label")[0].contains("from 1450"));
    let next = visitor.record(&visitor.start(&page.form_fields(".rating form")));
    assert_eq!(next["opponent"], "level-6");
    assert_eq!([&next["size"], &next["win_length"]], [9, 3]);
}
