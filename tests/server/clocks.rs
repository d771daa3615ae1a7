//! The clocks of a game between friends. Time is passed by changing what is stored.

use std::thread;

use rusqlite::Connection;

use crate::support::{Friends, Server, eventually};

const CLOCKED: &str = "clock_seconds=600&increment_seconds=5";
/// For the time that the test itself takes, on a busy machine.
const SLACK_MS: i64 = 30_000;
/// The clocks and the last heartbeat are left an hour behind, as after an hour without a commit.
const AN_HOUR_PASSES: &str =
    "UPDATE games SET deadline = deadline - 3600000; UPDATE heartbeat SET at = at - 3600000";

fn clocks(friends: &Friends) -> [i64; 2] {
    let record = friends.bob.record(&friends.game);
    ["x", "o"].map(|side| record["clock"][side].as_i64().unwrap())
}

fn running_clock(friends: &Friends) -> Vec<String> {
    friends
        .bob
        .get(&friends.game)
        .attributes(".seat:has(.running)", "class")
}

#[track_caller]
fn assert_about(found: i64, expected: i64) {
    // A stalled server gives back the time since its last heartbeat, which can add a little.
    assert!(
        (found - expected).abs() <= SLACK_MS,
        "{found} is not about {expected}"
    );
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
    assert_about(before, 500_000);
    assert_eq!(o, 600_000);
    friends.play("g7");
    let [after, _] = clocks(&friends);
    assert_about(after, before + 5000);
    let beat = server.stored("SELECT at FROM heartbeat");
    eventually(|| (server.stored("SELECT at FROM heartbeat") > beat).then_some(()));
}

#[test]
fn a_takeback_after_the_reply_takes_both_moves_and_their_increments() {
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
    assert_about(x, x_before - 5000);
    assert_eq!(o, o_before - 5000);
}

#[test]
fn a_flag_that_falls_with_both_away_is_one_result_for_both() {
    let server = Server::start();
    let friends = Friends::seated(&server, CLOCKED);
    let Friends { ann, bob, game } = &friends;
    friends.play("h8 i9");
    server.alter("UPDATE games SET deadline = deadline - 700000");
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
             WHERE id = '{}'",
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
    server.alter(AN_HOUR_PASSES);
    let at_last_beat = server.stored("SELECT deadline - at FROM games, heartbeat");
    assert!(at_last_beat <= before + SLACK_MS);
    server.restart();
    let [after, _] = clocks(&friends);
    assert_about(after, at_last_beat);
    friends.play("g7");
}

#[test]
fn an_hour_with_the_process_stopped_is_not_charged() {
    let server = Server::start();
    let friends = Friends::seated(&server, CLOCKED);
    friends.play("h8 i9");
    let database = Connection::open(server.database()).unwrap();
    database.busy_timeout(std::time::Duration::ZERO).unwrap();
    // It may be stopped in the middle of a commit, and then has to be let go and stopped again.
    eventually(|| {
        server.send_signal("STOP");
        let passed = database.execute_batch(&format!("BEGIN IMMEDIATE; {AN_HOUR_PASSES}; COMMIT"));
        server.send_signal("CONT");
        passed.ok()
    });
    assert_about(clocks(&friends)[0], 600_000);
    friends.play("g7");
    assert_about(clocks(&friends)[0], 605_000);
}

#[test]
fn an_hour_with_a_full_disk_is_not_charged_and_the_pages_open() {
    let server = Server::start();
    let friends = Friends::seated(&server, CLOCKED);
    let Friends { ann, game, .. } = &friends;
    friends.play("h8 i9");
    server.alter(&format!(
        "BEGIN IMMEDIATE; {AN_HOUR_PASSES};
        CREATE TRIGGER no_games BEFORE UPDATE ON games BEGIN SELECT RAISE(FAIL, 'disk full'); END;
        CREATE TRIGGER no_beats BEFORE INSERT ON heartbeat BEGIN SELECT RAISE(FAIL, 'disk full'); END;
        COMMIT"
    ));
    ann.play(game, "g7").assert_refused(503, "cannot store");
    for path in ["/", "/games", game] {
        assert_eq!(ann.get(path).status, 200, "{path}");
    }
    assert_about(clocks(&friends)[0], 600_000);

    server.alter("DROP TRIGGER no_games; DROP TRIGGER no_beats");
    friends.play("g7");
    assert_about(clocks(&friends)[0], 605_000);
}

#[test]
fn no_clock_runs_until_the_inviter_has_seen_the_game_since_the_join() {
    let server = Server::start();
    for look in ["", ".json", "/live?after=0&ply=0"] {
        let (ann, bob) = (server.visitor(), server.visitor());
        let game = ann.start("opponent=friend&clock_seconds=600");
        ann.play_all(&game, "h8");
        bob.act(&game, "join").location();
        bob.play_all(&game, "i9");
        let friends = Friends { ann, bob, game };
        let Friends { ann, bob, game } = &friends;
        ann.get(&format!("{game}/live?after=0&ply=0&away=yes"));
        ann.get("/games");
        assert!(running_clock(&friends).is_empty());
        assert!(bob.get(game).text("#claim-note").contains("3 days"));

        ann.get(&format!("{game}{look}"));
        assert_eq!(running_clock(&friends), ["seat x to-move"], "{look}");
    }
}

#[test]
fn playing_and_taking_back_a_move_gains_no_time() {
    let server = Server::start();
    let friends = Friends::seated(&server, "clock_seconds=600&increment_seconds=180");
    let Friends { ann, bob, game } = &friends;
    friends.play("h8 i9");
    for _ in 0..4 {
        friends.play("g7");
        ann.act(game, "undo").location();
        bob.act(game, "undo").location();
    }
    assert_about(clocks(&friends)[0], 600_000);
}

#[test]
fn clocks_that_have_started_keep_running_after_a_takeback() {
    let server = Server::start();
    let friends = Friends::seated(&server, CLOCKED);
    friends.play("h8 h9");
    friends.bob.act(&friends.game, "undo").location();
    friends.ann.act(&friends.game, "undo").location();
    assert_eq!(running_clock(&friends), ["seat o to-move"]);
    server.alter("UPDATE games SET deadline = deadline - 700000");
    assert_eq!(friends.ann.record(&friends.game)["result"], "x");
}

#[test]
fn a_flag_that_falls_against_a_side_with_no_line_left_is_a_draw() {
    let server = Server::start();
    let friends = Friends::seated(&server, &format!("size=3&{CLOCKED}"));
    let Friends { ann, bob, game } = &friends;
    friends.play("b2 a2 a1 b1 c2 c1 b3 a3");
    server.alter("UPDATE games SET deadline = deadline - 700000");
    let record = bob.record(game);
    assert_eq!([&record["result"], &record["ending"]], ["draw", "time"]);
    assert!(
        ann.get(game)
            .text("#status")
            .contains("X ran out of time, but O had no way left")
    );
    assert_eq!(bob.history("?result=drawn"), [&**game]);
    for format in ["json", "txt", "sgf", "psq"] {
        let file = ann.get(&format!("{game}.{format}")).body;
        let copy = ann.upload(&[("file", file.as_bytes())]).location();
        assert_eq!(ann.record(&copy)["result"], "draw", "{format}");
    }
}
