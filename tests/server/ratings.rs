//! The player's ratings.

use rusqlite::Connection;
use serde_json::{Value, json};

use crate::support::{Server, Visitor};

const RATED: &str = "opponent=level-1";

fn win(server: &Server, visitor: &Visitor) -> String {
    let game = visitor.start(&format!("{RATED}&moves=a1 b1 a2 b2 a3 b3 a4 b4"));
    server.count_as_played(&game);
    visitor.play_all(&game, "a5");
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
fn no_number_is_shown_for_the_first_games() {
    let server = Server::start();
    let visitor = server.visitor();
    for left in [
        "4 more games",
        "3 more games",
        "2 more games",
        "One more game",
    ] {
        let game = lose(&visitor, RATED);
        assert!(visitor.get(&game).text("#rating").starts_with(left));
        let page = visitor.get("/player").text(".rating");
        assert!(page.contains(left) && !page.contains(&points(&visitor).to_string()));
        assert_eq!(ratings(&visitor)[0]["provisional"], true);
    }
    let fifth = visitor.get(&lose(&visitor, RATED)).text("#rating");
    assert!(fifth.starts_with(&format!("Your first rating: {}.", points(&visitor))));
    assert_eq!(
        visitor.get("/player").text(".rating b"),
        points(&visitor).to_string()
    );
}

#[test]
fn a_win_raises_the_rating_and_a_loss_lowers_it_once_and_for_good() {
    let mut server = Server::start();
    let visitor = server.visitor();
    for _ in 0..5 {
        win(&server, &visitor);
    }
    let first = points(&visitor);
    let won = win(&server, &visitor);
    let high = points(&visitor);
    let lost = lose(&visitor, RATED);
    let low = points(&visitor);
    assert!(first < high && low < high, "{first} {high} {low}");
    let news = |game| visitor.get(game).text("#rating");
    assert!(news(&won).contains(&format!("{high} (+{})", high - first)));
    assert!(news(&lost).contains(&format!("{low} (−{})", high - low)));

    assert_eq!(visitor.act(&lost, "resign").status, 409);
    visitor.act(&lost, "delete").location();
    server.restart();
    let expected = json!([{"win_length": 5, "rule": "freestyle", "rating": low, "games": 7, "provisional": false}]);
    assert_eq!(ratings(&visitor), expected);
}

#[test]
fn only_boards_on_which_the_ladder_holds_are_rated() {
    let server = Server::start();
    let visitor = server.visitor();
    for board in [
        "5&win_length=5",
        "3",
        "4&win_length=3&side=o",
        "10&win_length=10",
        "12",
        "15&win_length=4",
        "13&rule=caro",
    ] {
        let game = visitor.start(&format!("opponent=level-12&size={board}"));
        if visitor.play(&game, "a1").status != 303 {
            visitor.play_all(&game, "a2");
        }
        visitor.act(&game, "resign").location();
        assert_eq!(visitor.get(&game).text("#rating"), "");
    }
    assert_eq!(ratings(&visitor), json!([]));
    for settings in ["size=13&pace=even", "size=100&opponent=easy", RATED] {
        lose(&visitor, settings);
    }
    assert_eq!(ratings(&visitor)[0]["games"], 3);
}

#[test]
fn assisted_given_unplayed_and_two_player_games_are_not_rated() {
    let server = Server::start();
    let visitor = server.visitor();
    lose(&visitor, "opponent=human");
    lose(&visitor, "opponent=level-1&moves=h8 i9");
    visitor.act(&visitor.start(RATED), "resign").location();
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
    // The computer is lost here, so it accepts.
    let game = visitor.start("opponent=level-9&moves=h8 a1 i8 a5 j8 a9 k8 a13");
    server.count_as_played(&game);
    visitor.act(&game, "draw").location();
    assert_eq!(visitor.record(&game)["ending"], "agreement");
    assert_eq!(ratings(&visitor), json!([]));
}

#[test]
fn the_page_keeps_the_last_two_hundred_games_and_starts_the_suggested_level() {
    let server = Server::start();
    let visitor = server.visitor();
    lose(&visitor, "size=13&opponent=level-1");
    let database = Connection::open(server.database()).unwrap();
    let lengthen = "
        WITH RECURSIVE later (number) AS (VALUES (2) UNION SELECT number + 1 FROM later WHERE number < 200)
        INSERT INTO ratings SELECT player, 5, rule, later.number, '', 13, 1450, 1450, 60, 0.06 FROM ratings, later";
    database.execute(lengthen, []).unwrap();
    win(&server, &visitor);
    assert_eq!(ratings(&visitor)[0]["games"], 201);

    assert_eq!(server.stored("SELECT count(*) FROM ratings"), 200);
    let page = visitor.get("/player");
    assert_eq!(page.attributes(".rating tbody th", "scope").len(), 197);
    assert!(page.attributes(".chart", "aria-label")[0].contains("from 1450"));
    let next = visitor.record(&visitor.start(&page.form_fields(".rating form")));
    assert_eq!(next["opponent"], "level-6");
    assert_eq!([&next["size"], &next["win_length"]], [15, 5]);
}
