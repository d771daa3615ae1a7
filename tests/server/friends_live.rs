//! A friend by link, in time: requests that wait, and the clocks. Time is passed by changing what is
//! stored.

use std::{
    io::{Read, Write},
    net::TcpStream,
    thread,
};

use crate::support::{Friends, Server, eventually};

const CLOCKED: &str = "clock_seconds=600&increment_seconds=5";
/// For the time that the test itself takes, on a busy machine.
const SLACK_MS: i64 = 30_000;

/// A request that has been sent, and whose answer has not been read.
fn waiting(server: &Server, path: &str) -> TcpStream {
    let mut stream = TcpStream::connect(&server.address).unwrap();
    let request = format!("GET {path} HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n");
    stream.write_all(request.as_bytes()).unwrap();
    stream
}

fn answer_to(mut stream: TcpStream) -> String {
    let mut answer = String::new();
    stream.read_to_string(&mut answer).unwrap();
    answer
}

fn clocks(friends: &Friends) -> [i64; 2] {
    let record = friends.bob.record(&friends.game);
    ["x", "o"].map(|side| record["clock"][side].as_i64().unwrap())
}

#[test]
fn eight_games_that_are_waited_on_each_take_a_move_and_report_it() {
    let server = Server::start();
    let games: Vec<_> = (0..8).map(|_| Friends::seated(&server, "")).collect();
    let wait = |friends: &Friends| waiting(&server, &format!("{}.json?after=1", friends.game));
    let waits: Vec<_> = games.iter().map(wait).collect();
    for (friends, wait) in games.iter().zip(waits) {
        friends.play("h8");
        assert!(answer_to(wait).contains(r#""revision":2,"moves":["h8"]"#));
    }
    let Friends { ann, game, .. } = &games[0];
    assert_eq!(
        ann.get(&format!("{game}.json?after=0")).json()["revision"],
        2
    );
    ann.get(&format!("{game}.json?after=soon"))
        .assert_refused(422, "after");
}

#[test]
fn a_page_is_sent_only_the_cells_that_changed() {
    let server = Server::start();
    let friends = Friends::seated(&server, "size=100");
    friends.play("h8 i9 g7");
    let live = format!("{}/live", friends.game);
    for (visitor, buttons) in [(&friends.bob, 2), (&server.visitor(), 0)] {
        let answer = visitor.htmx().get(&format!("{live}?after=3&ply=2"));
        assert_eq!(answer.attributes("[data-cell]", "data-cell"), ["i9", "g7"]);
        assert_eq!(answer.attributes("button[data-cell]", "id").len(), buttons);
    }
    let unchanged = friends
        .bob
        .htmx()
        .get(&format!("{live}?after=4&ply=3&wait=no"));
    assert_eq!(unchanged.attributes("[hx-swap-oob]", "id"), ["seats"]);

    // A page that has missed a takeback cannot be mended cell by cell.
    friends.ann.act(&friends.game, "undo");
    friends.bob.act(&friends.game, "undo");
    friends.play("a1");
    let answer = friends.bob.htmx().get(&format!("{live}?after=4&ply=3"));
    assert_eq!(answer.stones(), ["a1", "h8", "i9"]);
}

#[test]
fn without_scripts_only_a_page_that_waits_refreshes_itself() {
    let server = Server::start();
    let refreshes = |page: crate::support::Answer| page.body.contains(r#"http-equiv="refresh""#);
    let Friends { ann, bob, game } = Friends::seated(&server, "");
    let pages = [&ann, &bob, &server.visitor()].map(|visitor| refreshes(visitor.get(&game)));
    assert_eq!(pages, [false, true, true]);
    assert!(ann.get(&game).text("title").starts_with("Your turn"));
    let open = ann.start("opponent=friend");
    assert_eq!(
        [&ann, &bob].map(|it| refreshes(it.get(&open))),
        [true, false]
    );
}

#[test]
fn a_shutdown_answers_the_requests_that_wait() {
    let mut server = Server::start();
    let friends = Friends::seated(&server, "");
    let wait = waiting(&server, &format!("{}.json?after=1", friends.game));
    // Connections are accepted in order, so after these the one above has been too.
    friends.ann.record(&friends.game);
    friends.bob.record(&friends.game);
    assert!(server.signal("TERM"));
    assert!(answer_to(wait).contains(r#""revision":1"#));
}

#[test]
fn clocks_run_once_each_side_has_moved_and_a_move_earns_the_increment() {
    let server = Server::start();
    let friends = Friends::seated(&server, CLOCKED);
    friends.play("h8");
    assert_eq!(clocks(&friends), [600_000, 600_000]);
    assert_eq!(server.stored("SELECT count(*) FROM heartbeat"), 0);
    friends.play("i9");
    server.alter("UPDATE games SET deadline = deadline - 100000");
    let [before, o] = clocks(&friends);
    assert!((500_000 - SLACK_MS..=500_000).contains(&before) && o == 600_000);
    friends.play("g7");
    let [after, _] = clocks(&friends);
    assert!((before + 5000 - SLACK_MS..=before + 5000).contains(&after));
    let beat = server.stored("SELECT at FROM heartbeat");
    eventually(|| (server.stored("SELECT at FROM heartbeat") > beat).then_some(()));
}

#[test]
fn a_takeback_after_the_reply_takes_both_moves_and_each_keeps_their_time() {
    let server = Server::start();
    let friends = Friends::seated(&server, CLOCKED);
    let Friends { ann, bob, game } = &friends;
    friends.play("h8 i9 g7 j10");
    server.alter("UPDATE games SET deadline = deadline - 540000");
    let [x_before, o_before] = clocks(&friends);
    ann.act(game, "undo").location();
    assert_eq!(ann.moves(game).len(), 4);
    bob.act(game, "undo").location();
    for visitor in [ann, bob] {
        let page = visitor.get(game);
        assert_eq!(page.stones(), ["h8", "i9"]);
        assert_eq!(
            page.attributes(".seat.x.to-move .running", "role"),
            ["timer"]
        );
    }
    let [x, o] = clocks(&friends);
    assert!((x_before - SLACK_MS..=x_before).contains(&x) && o == o_before);
}

#[test]
fn a_flag_that_falls_with_both_away_is_one_result_for_both() {
    let server = Server::start();
    let friends = Friends::seated(&server, CLOCKED);
    let Friends { ann, bob, game } = &friends;
    friends.play("h8 i9");
    server.alter("UPDATE games SET deadline = deadline - 600000");
    assert_eq!(bob.history("?result=won"), [&**game]);
    assert_eq!(ann.history("?result=lost"), [&**game]);
    ann.play(game, "g7").assert_refused(409, "already over");
    let record = ann.record(game);
    assert_eq!([&record["result"], &record["ending"]], ["o", "time"]);
    assert_eq!(clocks(&friends), [0, 600_000]);
    assert!(ann.get(&format!("{game}.sgf")).body.contains("RE[W+T]"));
}

#[test]
fn a_move_that_races_the_flag_is_either_played_or_too_late_for_everybody() {
    let server = Server::start();
    for margin in [0, 2, 4, 8, 16, 32] {
        let friends = Friends::seated(&server, "clock_seconds=600&increment_seconds=180");
        let Friends { ann, bob, game } = &friends;
        friends.play("h8 i9");
        server.alter(&format!(
            "UPDATE games SET deadline = CAST(1000 * unixepoch('subsec') AS INTEGER) + {margin}
             WHERE id LIKE '{}%'",
            game.strip_prefix("/games/").unwrap()
        ));
        let (seen, status) = thread::scope(|scope| {
            let wait = scope.spawn(|| bob.get(&format!("{game}.json?after=3")).json());
            let status = ann.play(game, "g7").status;
            (wait.join().unwrap(), status)
        });
        let (result, moves) = if status == 303 {
            ("playing", 3)
        } else {
            ("o", 2)
        };
        for record in [seen, ann.record(game)] {
            assert_eq!(record["result"], result);
            assert_eq!(record["moves"].as_array().unwrap().len(), moves);
        }
    }
}

#[test]
fn an_hour_with_the_server_down_is_not_charged() {
    let mut server = Server::start();
    let friends = Friends::seated(&server, CLOCKED);
    friends.play("h8 i9");
    server.alter("UPDATE games SET deadline = deadline - 100000");
    let [before, _] = clocks(&friends);
    server.kill();
    server.alter(
        "UPDATE games SET deadline = deadline - 3600000; UPDATE heartbeat SET at = at - 3600000",
    );
    let at_last_beat = server.stored("SELECT deadline - at FROM games, heartbeat");
    assert!(at_last_beat <= before + SLACK_MS);
    server.restart();
    let [after, _] = clocks(&friends);
    assert!((at_last_beat - SLACK_MS..=at_last_beat).contains(&after));
    friends.play("g7");
}
