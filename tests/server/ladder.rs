//! The levels, the rival's pace, and which games count.

use serde_json::Value;

use crate::support::Server;

#[test]
fn every_level_replies_and_an_alias_is_read_as_its_level() {
    let server = Server::start();
    let visitor = server.visitor();
    let levels = (1..=12).map(|level| (format!("level-{level}"), level));
    let aliases = [("easy", 2), ("medium", 5), ("hard", 8), ("master", 12)];
    for (name, level) in levels.chain(aliases.map(|(name, level)| (name.into(), level))) {
        let game = visitor.start(&format!(
            "size=7&side=o&pace=even&opponent={}",
            name.to_uppercase()
        ));
        let record = visitor.record(&game);
        assert_eq!(record["opponent"], format!("level-{level}"));
        assert_eq!(record["revision"], 1);
        assert_eq!([&record["pace"], &record["effort"]], [&Value::Null; 2]);
        assert_eq!(visitor.history(&format!("?opponent={name}")), [game]);
    }
    for name in ["level-0", "level-13"] {
        let answer = visitor.post("/games", &format!("opponent={name}"));
        answer.assert_refused(422, name);
    }
}

#[test]
fn the_form_offers_the_rival_the_ladder_and_two_players() {
    let server = Server::start();
    let visitor = server.visitor();
    let front = visitor.get("/");
    let offered = front.attributes("#opponent option", "value");
    assert_eq!(offered.len(), 15);
    assert_eq!([&offered[0], &offered[13]], ["learner", "human"]);
    for alias in ["Easy", "Medium", "Hard", "Master"] {
        visitor.start(&format!("opponent={alias}"));
        let chosen = visitor.get("/").text("#opponent [selected]");
        assert!(chosen.ends_with(alias), "{alias} is shown as {chosen}");
    }
}

#[test]
fn the_pace_is_even_unless_the_full_one_is_asked_for() {
    let server = Server::start();
    let visitor = server.visitor();
    let chosen = || visitor.get("/").attributes("[name=pace][checked]", "value");
    assert!(visitor.get("/").form_fields("#typed").contains("pace=even"));

    let record = visitor.record(&visitor.start("size=7"));
    assert_eq!(record["pace"], "even");
    assert_eq!(
        visitor
            .get("/new?size=15")
            .attributes("[name=pace][checked]", "value"),
        ["even"]
    );

    assert_eq!(
        visitor.record(&visitor.start("size=7&pace=full"))["effort"],
        1.0
    );
    assert_eq!(chosen(), ["full"]);
    visitor
        .post("/games", "pace=slow")
        .assert_refused(422, "“slow” is not a pace");
}

#[test]
fn an_even_game_says_how_hard_the_rival_tries_and_all_out_is_one_click_away() {
    let mut server = Server::start();
    let visitor = server.visitor();
    let game = visitor.start("size=7&win_length=4&pace=even");
    let effort = visitor.record(&game)["effort"].as_f64().unwrap();
    let percent = format!(" {}% effort", (effort as f32 * 100.0) as u8);
    assert!(visitor.get(&game).text("#effort").contains(&percent));
    let reply = visitor.htmx().play(&game, "d4");
    assert_eq!(reply.attributes("[hx-preserve]", "id"), ["terms"]);

    server.restart();
    visitor.act(&game, "resign").location();
    assert_eq!(visitor.record(&game)["effort"], effort);
    let page = visitor.get(&game);
    assert!(page.text("#effort").contains(&percent));
    for (form, pace) in [("#rematch", "even"), ("#all-out", "full")] {
        let next = visitor.record(&visitor.start(&page.form_fields(form)));
        assert_eq!(next["pace"], pace);
        assert_eq!([&next["size"], &next["win_length"]], [7, 4]);
    }
}

#[test]
fn a_game_from_a_position_is_marked_and_in_no_score_and_undo_stops_at_it() {
    let server = Server::start();
    let visitor = server.visitor();
    let game = visitor.start("opponent=master&moves=a1 b1 a2 b2 a3 b3 a4 b4");
    visitor.act(&game, "undo").assert_refused(409, "take back");
    visitor.play_all(&game, "a5");

    let page = visitor.get(&game);
    assert!(page.text("#given").contains("first 8 moves"));
    assert_eq!(page.text("#seats em, #rating"), "");
    let history = visitor.get("/games");
    assert_eq!(history.text(".given"), "from a position");
    assert_eq!(history.text("tbody td"), "");
    assert_eq!(visitor.history("?result=won&opponent=master"), [game]);
}

#[test]
fn a_first_click_counts_and_giving_up_before_one_does_not() {
    let server = Server::start();
    let visitor = server.visitor();
    for form in ["side=x", "side=o", "cell=h8"] {
        let game = visitor.start(&format!("opponent=level-1&{form}"));
        visitor
            .act(game.trim_end_matches("#h8"), "resign")
            .location();
    }
    let history = visitor.get("/games");
    assert_eq!(history.text("h1 small"), "3 games");
    assert_eq!(history.text("tbody td"), "0010");
    assert_eq!(history.text(".given"), "");
}

#[test]
fn a_first_click_replaces_no_game_that_began_otherwise() {
    let server = Server::start();
    let visitor = server.visitor();
    for form in ["cell=h8", "cell=g7", "", "cell=g7", "moves=g7"] {
        visitor.start(&format!("opponent=level-1&{form}"));
    }
    assert_eq!(visitor.history("").len(), 5);
}

#[test]
fn the_score_is_for_one_board_and_shows_draws() {
    let server = Server::start();
    let visitor = server.visitor();
    let settings = "size=9&win_length=9&opponent=level-1";
    for action in ["resign", "draw", "draw"] {
        let game = visitor.start(settings);
        visitor.play_all(&game, "e5");
        visitor.act(&game, action).location();
    }
    let score = |settings| visitor.get(&visitor.start(settings)).text("#seats em");
    assert_eq!(score(settings), "021");
    assert_eq!(score("size=10&win_length=9&opponent=level-1"), "");
}
