//! A friend by link: the invitation, the seats, offers, and each friend's own copy.

use std::{sync::Barrier, thread};

use serde_json::json;

use crate::support::{Friends, Server};

#[test]
fn a_messenger_gets_a_preview_and_uses_nothing_up() {
    let server = Server::with(&["--public-url", "https://games.example"]);
    let ann = server.visitor();
    let game = ann.start("opponent=friend&size=9&name=<b>\"Ann\"");
    let link = format!("https://games.example{game}");
    let own_page = ann.get(&game);
    assert_eq!(own_page.attributes("#invitation-link", "value"), [&*link]);

    let messenger = server.visitor();
    for _ in 0..2 {
        let page = messenger.get(&game);
        let property = |name| page.attributes(&format!("[property='og:{name}']"), "content");
        let title = "<b>\"Ann\" invites you to play: 9×9, 5 in a row";
        assert_eq!(property("title"), [title]);
        assert_eq!(property("image"), [format!("{link}/picture.png")]);
        assert!(!page.body.contains("<b>\"Ann"));
        assert_eq!(messenger.get(&format!("{game}/join")).location(), game);
    }
    assert_eq!(server.stored("SELECT count(*) FROM players"), 1);
    let picture = ureq::get(server.url(&format!("{game}/picture.png"))).config();
    let mut picture = picture.proxy(None).build().call().unwrap();
    let bytes = picture.body_mut().read_to_vec().unwrap();
    let decoder = png::Decoder::new(std::io::Cursor::new(bytes));
    assert_eq!(decoder.read_info().unwrap().info().size(), (800, 420));

    let bob = server.visitor();
    assert_eq!(
        bob.post(&format!("{game}/join"), "name=Bob").location(),
        game
    );
    let record = bob.record(&game);
    assert_eq!(record["players"], json!({"x": "<b>\"Ann\"", "o": "Bob"}));
    assert_eq!([&record["opponent"], &record["side"]], ["friend", "o"]);
    assert!(record["clock"].is_null());
}

#[test]
fn of_eight_joins_at_once_exactly_one_succeeds() {
    let server = Server::start();
    let game = server.visitor().start("opponent=friend");
    let start = Barrier::new(8);
    let join = || {
        let visitor = server.visitor();
        start.wait();
        let answer = visitor.act(&game, "join");
        if answer.status != 303 {
            answer.assert_refused(409, "This game is full");
        }
        assert_eq!(visitor.history("").len(), usize::from(answer.status == 303));
        answer.status
    };
    let statuses: Vec<u16> = thread::scope(|scope| {
        let joins: Vec<_> = (0..8).map(|_| scope.spawn(join)).collect();
        joins.into_iter().map(|join| join.join().unwrap()).collect()
    });
    assert_eq!(statuses.iter().filter(|&&status| status == 303).count(), 1);
}

#[test]
fn each_refusal_names_its_cause_and_changes_nothing() {
    let server = Server::start();
    let Friends { ann, bob, game } = Friends::seated(&server, "");
    let before = ann.record(&game);
    bob.play(&game, "h8").assert_refused(409, "friend's turn");
    ann.act(&game, "join")
        .assert_refused(409, "already have a seat");
    ann.act(&game, "hint").assert_refused(409, "no hints");
    ann.act(&game, "rematch")
        .assert_refused(409, "once this game is over");
    bob.act(&game, "claim").assert_refused(409, "not late");
    bob.get(&format!("{game}/review"))
        .assert_refused(409, "once it is over");
    let stranger = server.visitor();
    stranger.play(&game, "h8").assert_refused(403, "no seat");
    for action in [
        "undo", "draw", "resign", "rematch", "hint", "claim", "delete",
    ] {
        stranger.act(&game, action).assert_refused(403, "no seat");
    }
    assert_eq!(ann.record(&game), before);

    let open = ann.start("opponent=friend&size=7");
    let long_name = format!("name={}", "n".repeat(25));
    let refused = stranger.post(&format!("{open}/join"), &long_name);
    refused.assert_refused(422, "too long");
    ann.act(&open, "draw").assert_refused(409, "Nobody");
    for (fields, words) in [
        ("clock_seconds=9", "from 10 to 10800"),
        ("clock_seconds=10801", "from 10 to 10800"),
        ("clock_seconds=60&increment_seconds=-1", "from 0 to 180"),
        (&long_name, "too long"),
    ] {
        let refused = ann.post("/games", &format!("opponent=friend&{fields}"));
        refused.assert_refused(422, words);
    }
}

#[test]
fn nothing_helps_a_player_while_the_game_is_on() {
    let server = Server::start();
    let friends = Friends::seated(&server, "");
    friends.play("h8 i9");
    let help = "#hint, .play-on, main a[href*=review], main a[href*=analysis]";
    for visitor in [&friends.ann, &friends.bob, &server.visitor()] {
        for page in ["", "/replay"] {
            let page = visitor.get(&format!("{}{page}", friends.game));
            assert_eq!((page.status, page.text(help)), (200, String::new()));
        }
    }
}

#[test]
fn an_offer_lapses_with_a_move_and_never_accepts_itself() {
    let server = Server::start();
    let friends = Friends::seated(&server, "");
    let Friends { ann, bob, game } = &friends;
    let draw = format!("{game}/draw");
    for _ in 0..2 {
        ann.act(game, "draw").location();
    }
    assert_eq!(ann.record(game)["result"], "playing");
    assert!(bob.get(game).text("#status").contains("offers a draw"));
    friends.play("h8");
    bob.post(&draw, "answer=yes")
        .assert_refused(409, "no longer");

    bob.act(game, "draw").location();
    ann.post(&draw, "answer=no").location();
    assert!(bob.get(game).text("#status").contains("said no to a draw"));
    ann.act(game, "draw").location();
    assert_eq!(ann.record(game)["result"], "playing");
    bob.act(game, "draw").location();
    assert_eq!(ann.record(game)["ending"], "agreement");
}

#[test]
fn a_move_that_is_sent_again_or_withdrawn_is_played_at_most_once() {
    let server = Server::start();
    let Friends { ann, bob, game } = Friends::seated(&server, "");
    let moves = format!("{game}/moves");
    ann.post(&moves, "cell=h8&revision=1").location();
    bob.play_all(&game, "i9");
    let again = ann.htmx().post(&moves, "cell=h8&revision=1");
    assert_eq!((again.status, again.text("#notice")), (409, String::new()));

    ann.post(&format!("{game}/undo"), "cell=g7&revision=3")
        .location();
    assert_eq!(ann.post(&moves, "cell=g7&revision=3").status, 409);
    assert_eq!(ann.moves(&game), ["h8", "i9"]);
}

#[test]
fn two_rematches_from_a_position_keep_its_stones_and_swap_the_seats() {
    let server = Server::start();
    let Friends { ann, bob, mut game } =
        Friends::seated(&server, "moves=h8 i9 g7&clock_seconds=60");
    for (side, x_name) in [("o", "Bob"), ("x", "Ann")] {
        bob.act(&game, "resign").location();
        assert_eq!(ann.act(&game, "rematch").location(), game);
        let next = bob.act(&game, "rematch").location();
        assert_ne!(next, game);
        assert_eq!(ann.act(&game, "rematch").location(), next);
        game = next;

        let record = ann.record(&game);
        assert_eq!(record["moves"], json!(["h8", "i9", "g7"]));
        assert_eq!([&record["side"], &record["players"]["x"]], [side, x_name]);
        assert_eq!(record["clock"], json!({"x": 60_000, "o": 60_000}));
    }
    assert_eq!(ann.history(""), bob.history(""));
    assert_eq!(ann.history("").len(), 3);
    bob.play_all(&game, "a1");
}

#[test]
fn each_history_has_its_own_result_and_the_score_runs_on() {
    let server = Server::start();
    let friends = Friends::seated(&server, "size=3");
    let Friends { ann, bob, game } = &friends;
    friends.play("a1 b1 a2 b2 a3");
    assert_eq!(ann.history("?result=won"), [&**game]);
    assert_eq!(bob.history("?result=lost&opponent=friend"), [&**game]);
    assert_eq!(bob.get(game).text("#status strong"), "You lost");
    assert_eq!(bob.review(game).as_array().unwrap().len(), 5);

    ann.act(game, "rematch");
    let next = bob.act(game, "rematch").location();
    for visitor in [ann, bob] {
        let page = visitor.get(&next);
        assert_eq!(
            [page.text(".seat.x em"), page.text(".seat.o em")],
            ["0", "1"]
        );
    }
}

#[test]
fn either_delete_leaves_the_other_copy_and_the_second_leaves_nothing() {
    let server = Server::start();
    for inviter_goes_first in [true, false] {
        let friends = Friends::seated(&server, "");
        friends.play("h8 i9");
        let Friends { ann, bob, game } = &friends;
        let (first, second) = if inviter_goes_first {
            (ann, bob)
        } else {
            (bob, ann)
        };
        for _ in 0..2 {
            first.act(game, "delete").location();
        }
        assert!(first.history("").is_empty());
        assert_eq!(first.get("/games").text("#totals"), "");
        assert_eq!(second.history("?result=won"), [&**game]);
        assert_eq!(second.get("/games").text("#totals td"), "1000");
        assert_eq!(second.moves(game), ["h8", "i9"]);
        assert!(second.get(game).text("#status").contains("has left"));
        assert_eq!(server.visitor().act(game, "join").status, 409);
        second.act(game, "rematch").assert_refused(409, "Nobody");

        second.act(game, "delete").location();
        assert_eq!(second.get(game).status, 404);
    }
    assert_eq!(server.stored("SELECT count(*) FROM games"), 0);
}

#[test]
fn the_front_page_lists_the_games_that_wait_for_you() {
    let server = Server::start();
    let friends = Friends::seated(&server, "");
    let Friends { ann, bob, game } = &friends;
    let waiting = || {
        [ann, bob].map(|visitor| {
            visitor.start("opponent=human");
            visitor.get("/").attributes("#waiting a", "href") == [&**game]
        })
    };
    assert_eq!(waiting(), [true, false]);
    friends.play("h8");
    assert_eq!(waiting(), [false, true]);
    bob.act(game, "draw");
    assert_eq!(waiting(), [true, true]);
    ann.act(game, "draw");
    assert_eq!(waiting(), [false, false]);
}

#[test]
fn a_game_that_the_other_has_left_for_three_days_can_be_ended() {
    let server = Server::start();
    let friends = Friends::seated(&server, "");
    friends.play("h8 i9 g7");
    let Friends { ann, bob, game } = &friends;
    assert!(ann.get(game).text("#claim-note").contains("3 days"));
    server.alter("UPDATE games SET kind = json_set(kind, '$.friends.turn_since', (kind ->> '$.friends.turn_since') - 3 * 24 * 3600 * 1000)");
    assert_eq!(bob.act(game, "claim").status, 409);
    assert_eq!(ann.get(game).text("#claim"), "End the game and win");
    ann.act(game, "claim").location();
    let record = bob.record(game);
    assert_eq!([&record["result"], &record["ending"]], ["x", "time"]);
}

#[test]
fn each_friend_is_set_the_puzzles_of_their_own_side() {
    let server = Server::start();
    let friends = Friends::seated(&server, "");
    // Each has an open three, and passes it by.
    friends.play("h8 c3 i8 d3 a15 e3 j8 o15 o1 a12");
    friends.ann.act(&friends.game, "resign");
    for (visitor, parity) in [(&friends.ann, 0), (&friends.bob, 1)] {
        let queue = visitor.get("/puzzles.json").json();
        let mut own = queue["puzzles"].as_array().unwrap().clone();
        own.retain(|puzzle| !puzzle["game"].is_null());
        assert!(!own.is_empty());
        for puzzle in own {
            assert_eq!(puzzle["moves"].as_array().unwrap().len() % 2, parity);
            let path = format!("/puzzles/{}", puzzle["id"].as_str().unwrap());
            assert_eq!(visitor.get(&path).status, 200);
        }
    }
}
