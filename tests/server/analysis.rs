//! Free analysis, without scripts.

use crate::support::Server;

#[test]
fn the_best_move_comes_first_and_its_line_wins_in_the_stated_number() {
    let server = Server::start();
    let visitor = server.visitor();
    let answer = visitor.get("/analysis.json?size=3&moves=b2+b1");
    let best = &answer.json()["best"][0];
    assert_eq!(best["wins_in"], 3);
    assert_eq!(best["win_chance"], 1.0);
    let line: Vec<String> = serde_json::from_value(best["line"].clone()).unwrap();
    assert_eq!(line.len(), 5);
    let end = visitor.get(&format!("/analysis?size=3&moves=b2+b1+{}", line.join("+")));
    assert_eq!(end.text("#status strong"), "X won");

    let drawn = visitor.get("/analysis.json?size=3&moves=b2").json();
    assert!(drawn["best"][0]["wins_in"].is_null());
    assert_eq!(server.stored("SELECT count(*) FROM players"), 0);
}

#[test]
fn a_game_leads_to_analysis_where_both_sides_are_played_and_back() {
    let server = Server::start();
    let visitor = server.visitor();
    let game = visitor.start("size=3&opponent=human&moves=b2 a1 c3 a3");
    let replay = visitor.get(&format!("{game}/replay?ply=1"));
    let address = &replay.attributes("#controls [href*=analysis]", "href")[0];
    let page = visitor.get(&format!("{address}&cell=b1"));
    assert_eq!(page.stones(), ["b1", "b2"]);
    assert!(page.text("#advice-1").contains("wins in 3 moves"));

    let line = visitor.get(&page.attributes("#advice-1", "href")[0]);
    assert_eq!(line.stones().len(), 3);
    assert_eq!(line.attributes(".moves a", "id").len(), 7);
    let back = line.attributes("#action-1", "href");
    assert_eq!(back, [format!("{game}/replay?ply=1")]);
    let play_on = page.attributes("#continue input", "value");
    assert_eq!(play_on, ["3", "3", "b2 b1", "x"]);
    assert_eq!(visitor.moves(&game), ["b2", "a1", "c3", "a3"]);
}

#[test]
fn threats_are_marked_with_the_cells_that_answer_them() {
    let server = Server::start();
    let address = "/analysis?moves=h8+h7+h9+a1+h10+a3+h11&later=yes";
    let plain = server.visitor().get(address);
    assert!(plain.attributes(".annotation", "data-at").is_empty());
    assert_eq!(plain.attributes("#controls", "data-awaits"), ["advice"]);
    let page = server.visitor().get(&format!("{address}&threats=yes"));
    assert_eq!(page.attributes(".annotation.threat", "data-at").len(), 4);
    assert_eq!(page.attributes(".annotation.answer", "data-at"), ["h12"]);
}

#[test]
fn a_bad_position_is_told_beside_the_board_and_keeps_what_was_typed() {
    let server = Server::start();
    let visitor = server.visitor();
    let page = visitor.get("/analysis?size=3&win_length=3&moves=b2+b2");
    page.assert_refused(422, "b2");
    assert_eq!(
        page.attributes("#setup input", "value"),
        ["3", "3", "b2 b2"]
    );
    assert_eq!(page.attributes("#board", "id"), ["board"]);
    visitor
        .get("/analysis.json?size=2")
        .assert_refused(422, "3 to 100");
    let taken = visitor.get("/analysis?size=3&moves=b2&cell=b2");
    taken.assert_refused(422, "taken");
    assert_eq!(taken.stones(), ["b2"]);
}

#[test]
fn a_live_game_against_the_computer_offers_no_analysis() {
    let server = Server::start();
    let visitor = server.visitor();
    let game = visitor.start("opponent=easy&side=o&moves=h8 a1 h9 a3 h10");
    let page = visitor.get(&format!("{game}/replay?threats=yes"));
    let offers = "main [href*=analysis], main [action*=analysis], .annotation";
    assert_eq!(page.attributes(offers, "class"), [""; 0]);
    assert!(page.attributes("#controls", "data-play").is_empty());
}
