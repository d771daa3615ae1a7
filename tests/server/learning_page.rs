//! `/learning`, and forgetting and rebuilding from it.

use crate::{
    learning::{GOMOKU, LONE_LINE, TIC_TAC_TOE, rank},
    support::{Server, eventually, opened, staged, staged_to_the_end},
};

const BROKEN_THREE: &str = "h8 g8 h7 g7 h5 g6 h6 h4 h9";

#[test]
fn results_are_by_board_and_show_draws() {
    let server = Server::start();
    let visitor = server.visitor();
    staged_to_the_end(&server, &visitor, "size=4&win_length=3", "b2 a1 c2 a2 d2");
    let drawn = staged_to_the_end(&server, &visitor, "size=3", "b2 a1 c1 a3 a2 c2 b1 b3 c3");
    assert_eq!(visitor.record(&drawn)["result"], "draw");
    let given_up = opened(&visitor, "size=100", "h8");
    visitor.act(&given_up, "resign").location();

    let page = visitor.get("/learning");
    for (board, won_drawn_lost) in [("4-3", "100"), ("3-3", "010"), ("100-5", "001")] {
        let counts = page.text(&format!("#boards [data-board='{board}'] td"));
        assert_eq!(counts, won_drawn_lost, "{board}");
    }
}

#[test]
fn after_sixteen_games_the_latest_lesson_leads_and_the_rest_is_short() {
    let server = Server::start();
    let visitor = server.visitor();
    let first = staged_to_the_end(&server, &visitor, GOMOKU, LONE_LINE);
    let second = staged_to_the_end(&server, &visitor, GOMOKU, BROKEN_THREE);
    for _ in 2..16 {
        let game = opened(&visitor, TIC_TAC_TOE, "b2");
        visitor.act(&game, "resign").location();
    }

    let page = visitor.get("/learning");
    assert_eq!(page.attributes("main section", "id")[0], "latest");
    assert!(page.text("#latest").contains("a broken three"));
    assert_eq!(page.attributes("#latest .diagram .good", "x").len(), 3);
    let links = [&first, &second].map(|game| format!("{game}/replay?ply=5"));
    assert_eq!(page.attributes(".known a", "href"), links);
    assert_eq!(page.attributes(".diagram", "viewBox").len(), 3);
    assert!(page.text(".to-come").contains("two fours at once"));

    let mut accounts = Vec::new();
    let mut next = Some(String::new());
    while let Some(query) = next {
        let page = visitor.get(&format!("/learning{}", query.replace("#games", "")));
        let links = page.attributes("#games li a", "href");
        assert!(links.len() <= 10);
        accounts.extend(links);
        next = page.attributes("#games [rel=next]", "href").pop();
    }
    assert_eq!(accounts.len(), 16);
    assert!(accounts[15].starts_with(&first));
}

#[test]
fn a_rebuild_after_forgetting_learns_the_same_again_and_says_when_it_is_done() {
    let server = Server::start();
    let visitor = server.visitor();
    let game = staged_to_the_end(&server, &visitor, GOMOKU, LONE_LINE);
    let learned = visitor.get("/learning.json").json();

    visitor.post("/learning/reset", "").location();
    assert_eq!(rank(&visitor, 5), 0);
    assert_eq!(visitor.history(""), [game]);
    let page = visitor.get("/learning");
    assert_eq!(page.text(".known"), "");
    let actions = page.attributes("form", "action");
    assert!(actions.iter().any(|action| action == "/learning/rebuild"));

    let address = visitor.post("/learning/rebuild", "").location();
    eventually(|| {
        let said = visitor.get(&address).text("#progress");
        said.contains("Done").then_some(())
    });
    assert_eq!(visitor.get("/learning.json").json(), learned);
}

#[test]
fn training_counts_once_whenever_the_server_dies_and_another_format_is_rebuilt() {
    let mut server = Server::start();
    let visitor = server.visitor();
    let game = staged(&server, &visitor, "side=x", "h8 g8 h7 g7 h6 g6 h5 h4");
    visitor.play_all(&game, "h9");
    server.restart();
    let learned = visitor.get("/learning.json").json();
    assert_eq!(learned["games"].as_array().unwrap().len(), 1);
    assert_eq!(rank(&visitor, 5), 1);

    server.kill();
    rusqlite::Connection::open(server.database())
        .unwrap()
        .execute_batch("UPDATE players SET learning_format = 0; UPDATE rivals SET rival = '?'")
        .unwrap();
    server.restart();
    assert_eq!(visitor.get("/learning.json").json(), learned);
}

#[test]
fn a_deleted_game_keeps_its_lesson_without_the_link_until_a_rebuild() {
    let server = Server::start();
    let visitor = server.visitor();
    let game = staged_to_the_end(&server, &visitor, GOMOKU, LONE_LINE);
    visitor.act(&game, "delete").location();
    let page = visitor.get("/learning");
    assert!(page.text(".known").contains("an open three"));
    assert_eq!(page.attributes(".known .diagram .good", "x").len(), 3);
    assert!(!page.body.contains(&game));

    visitor.post("/learning/rebuild", "").location();
    assert_eq!(rank(&visitor, 5), 0);
}
