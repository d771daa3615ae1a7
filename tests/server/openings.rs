//! The balanced opening and swap2.

use serde_json::Value;

use crate::support::{Answer, Friends, Server, Visitor, name};

fn choose(visitor: &Visitor, game: &str, choice: &str) -> Answer {
    visitor.post(&format!("{game}/choose"), &format!("choice={choice}"))
}

fn choices(visitor: &Visitor, game: &str) -> Vec<String> {
    visitor.get(game).attributes("#choose button", "value")
}

fn play_anywhere(visitor: &Visitor, game: &str) {
    let taken = visitor.moves(game);
    let mut cells = (0..).map(|column| name((column, 0)));
    visitor.play_all(game, &cells.find(|cell| !taken.contains(cell)).unwrap());
}

fn rated_games(visitor: &Visitor) -> Value {
    visitor.get("/player.json").json()["ratings"][0]["games"].clone()
}

#[test]
fn a_balanced_game_starts_from_given_stones_and_is_rated() {
    let server = Server::start();
    let visitor = server.visitor();
    // The click only starts it, and no opening reaches this corner.
    let game = visitor.start("size=19&opponent=level-1&opening=balanced&via=board&cell=a19");
    let game = game.split('#').next().unwrap();
    let stones = visitor.moves(game);
    assert!(
        stones.len() >= 3 && !stones.contains(&"a19".into()),
        "{stones:?}"
    );
    assert_eq!(visitor.record(game)["opening"], "balanced");
    assert_eq!(visitor.act(game, "undo").status, 409);

    play_anywhere(&visitor, game);
    visitor.act(game, "resign").location();
    assert_eq!(rated_games(&visitor), 1);
    let rematch = visitor.get(game).attributes("#rematch input", "name");
    assert!(rematch.contains(&"opening".into()) && !rematch.contains(&"game".into()));
}

#[test]
fn the_computer_takes_the_better_side_of_the_visitors_three_stones() {
    let server = Server::start();
    let visitor = server.visitor();
    for (stones, side, moves) in [("h8 a1 i9", "o", 3), ("a1 h8 o15", "x", 4)] {
        let game = visitor.start("opponent=level-3&opening=swap2&side=x");
        assert!(
            visitor
                .get(&game)
                .text("#status")
                .contains("Put down three stones")
        );
        visitor.play_all(&game, stones);
        let record = visitor.record(&game);
        assert_eq!(record["side"], side, "{stones}");
        assert_eq!(record["choosing"], false);
        assert_eq!(visitor.moves(&game).len(), moves);
        let page = visitor.get(&game);
        assert!(
            page.text("#status")
                .contains(&format!("you play {}", side.to_uppercase()))
        );
        assert_eq!(visitor.act(&game, "undo").status, 409);

        play_anywhere(&visitor, &game);
        visitor.act(&game, "resign").location();
        assert_eq!(
            visitor
                .get(&game)
                .attributes("#rematch [name=side]", "value"),
            ["o"]
        );
    }
    assert_eq!(visitor.history("?result=lost").len(), 2);
    assert_eq!(rated_games(&visitor), 2);
}

#[test]
fn the_visitor_chooses_on_the_computers_three_stones() {
    let server = Server::start();
    let visitor = server.visitor();
    for (choice, moves) in [("x", 4), ("o", 3)] {
        let game = visitor.start("opening=swap2&side=o&pace=even");
        let before = visitor.record(&game);
        assert_eq!(before["choosing"], true);
        assert_eq!(choices(&visitor, &game), ["x", "o", "two"]);
        choose(&visitor, &game, choice).location();
        let after = visitor.record(&game);
        assert_eq!(after["side"], choice);
        assert_eq!(after["effort"], before["effort"]);
        assert_eq!(visitor.moves(&game).len(), moves);
    }
}

#[test]
fn in_the_middle_of_swap2_nothing_else_is_taken_and_a_restart_loses_nothing() {
    let mut server = Server::start();
    let visitor = server.visitor();
    let game = visitor.start("opponent=level-1&opening=swap2&side=o&moves=h8 i9 k7");
    visitor
        .play(&game, "a1")
        .assert_refused(409, "has to be chosen");
    for action in ["hint", "draw"] {
        visitor
            .act(&game, action)
            .assert_refused(409, "until the sides are chosen");
    }
    choose(&visitor, &game, "both").assert_refused(422, "x, o or two");
    assert_eq!(choose(&server.visitor(), &game, "x").status, 403);
    let stale = visitor.post(&format!("{game}/choose"), "choice=x&revision=2");
    assert_eq!(stale.status, 409);

    choose(&visitor, &game, "two").location();
    visitor.play_all(&game, "a1");
    visitor.act(&game, "undo").location();
    server.restart();
    assert!(
        visitor
            .get(&game)
            .text("#status")
            .contains("two more stones")
    );
    choose(&visitor, &game, "x").assert_refused(409, "nothing to choose");
    visitor.play_all(&game, "a1 g7");
    assert_eq!(visitor.record(&game)["side"], "o");
}

#[test]
fn at_one_screen_the_names_follow_the_choice() {
    let server = Server::start();
    let visitor = server.visitor();
    let game = visitor.start("opponent=human&opening=swap2&x_name=Ann&o_name=Bob");
    visitor.play_all(&game, "h8 i9 k7");
    assert!(visitor.get(&game).text("#status strong").contains("Bob"));
    choose(&visitor, &game, "two").location();
    visitor.play_all(&game, "g7 f9");
    assert!(visitor.get(&game).text("#status strong").contains("Ann"));
    assert_eq!(choices(&visitor, &game), ["x", "o"]);
    choose(&visitor, &game, "two").assert_refused(409, "added already");
    choose(&visitor, &game, "o").location();
    assert_eq!(visitor.record(&game)["players"]["o"], "Ann");
}

#[test]
fn between_friends_the_turn_the_clock_and_the_result_follow_the_swap() {
    let server = Server::start();
    let Friends { ann, bob, game } = Friends::seated(&server, "opening=swap2&clock_seconds=600");
    let is_awaited = |visitor: &Visitor| {
        let elsewhere = visitor.start("opponent=human");
        let awaited = visitor
            .get("/")
            .attributes("#waiting a", "href")
            .contains(&game);
        visitor.act(&elsewhere, "delete").location();
        awaited
    };
    ann.play_all(&game, "h8");
    assert_eq!([is_awaited(&ann), is_awaited(&bob)], [true, false]);
    assert_eq!(bob.play(&game, "i9").status, 409);
    ann.play_all(&game, "i9 k7");
    assert!(choices(&ann, &game).is_empty());
    assert_eq!(choose(&ann, &game, "x").status, 409);
    choose(&bob, &game, "two").location();
    bob.play_all(&game, "g7");
    assert_eq!([is_awaited(&ann), is_awaited(&bob)], [false, true]);
    bob.play_all(&game, "f9");
    choose(&ann, &game, "o").location();

    let record = bob.record(&game);
    assert_eq!([&record["side"], &record["players"]["x"]], ["x", "Bob"]);
    assert_eq!(
        ann.get(&game).attributes(".seat.o .running", "role"),
        ["timer"]
    );
    ann.play_all(&game, "a1");
    ann.act(&game, "resign").location();
    assert_eq!(ann.history("?result=lost"), [game.as_str()]);
    assert_eq!(bob.history("?result=won"), [game.as_str()]);

    ann.act(&game, "rematch").location();
    let next = bob.act(&game, "rematch").location();
    bob.play_all(&next, "h8 i9 k7");
    assert_eq!(ann.record(&next)["choosing"], true);
}

#[test]
fn swap2_names_only_sides_that_are_chosen_and_by_their_colours_where_stones_are_shown() {
    let server = Server::start();
    let visitor = server.visitor();
    let game = visitor.start("opponent=level-1&opening=swap2&side=o");
    visitor.post("/look", "look=stones").location();
    let page = visitor.get(&game);
    assert_eq!(page.text("#choose-x, #choose-o"), "Play BlackPlay White");
    assert!(page.text("#status").contains("White moves next"));
    visitor.act(&game, "resign").location();
    let said = visitor.get(&game).text("#status");
    assert!(
        said.contains("Second player resigned before the sides were chosen"),
        "{said}"
    );
}
