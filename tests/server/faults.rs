use std::{fs, net::TcpListener, path::Path};

use rusqlite::Connection;

use crate::support::{Server, inarow, survive_kills};

/// Starts a server that must refuse, and returns its one line.
pub fn refusal(listen: &str, folder: &Path) -> String {
    let output = inarow()
        .args(["--listen", listen, "--data"])
        .arg(folder)
        .output()
        .unwrap();
    let line = String::from_utf8(output.stderr).unwrap();
    assert!(
        output.status.code() == Some(1) && line.lines().count() == 1,
        "{line}"
    );
    line
}

#[test]
fn a_kill_loses_no_acknowledged_move() {
    assert!(survive_kills(3) > 0);
}

#[test]
fn when_it_cannot_store_it_says_so_keeps_the_move_on_offer_and_then_resumes() {
    let server = Server::start();
    let visitor = server.visitor();
    let game = visitor.start("opponent=easy");
    let obstacle = Connection::open(server.database()).unwrap();
    obstacle
        .execute_batch(
            "CREATE TRIGGER full BEFORE UPDATE ON games BEGIN SELECT RAISE(FAIL, 'disk full'); END",
        )
        .unwrap();
    for answer in [visitor.htmx().play(&game, "h8"), visitor.play(&game, "h8")] {
        answer.assert_refused(503, "cannot store");
        assert_eq!(answer.header("retry-after"), "5");
    }
    assert_eq!(
        visitor
            .play(&game, "h8")
            .attributes("#controls [name=cell]", "value"),
        ["h8"]
    );
    assert!(visitor.moves(&game).is_empty());
    obstacle.execute_batch("DROP TRIGGER full").unwrap();
    visitor.play_all(&game, "h8");
}

#[test]
fn a_damaged_newer_or_foreign_database_is_refused_untouched_with_advice() {
    let mut server = Server::start();
    server.visitor().start("");
    assert!(server.signal("TERM"));
    let path = server.database();
    let sound = fs::read(&path).unwrap();
    let altered = |sql: &str| {
        fs::write(&path, &sound).unwrap();
        Connection::open(&path).unwrap().execute_batch(sql).unwrap();
        fs::read(&path).unwrap()
    };
    for (bytes, advice) in [
        (altered("PRAGMA user_version = 999"), "upgrade inarow"),
        (altered("PRAGMA application_id = 7"), "another program"),
        (b"not a database".repeat(99), "inarow restore"),
        (sound[..sound.len() / 2].to_vec(), "inarow restore"),
        (
            [&sound[..8192], &[0xff; 4096], &sound[12288..]].concat(),
            "inarow restore",
        ),
    ] {
        fs::write(&path, &bytes).unwrap();
        assert!(
            refusal("127.0.0.1:0", path.parent().unwrap()).contains(advice),
            "{advice}"
        );
        assert!(fs::read(&path).unwrap() == bytes);
    }
}

#[test]
fn a_taken_port_or_an_unusable_folder_is_one_clear_line() {
    let holder = TcpListener::bind("127.0.0.1:0").unwrap();
    let taken = holder.local_addr().unwrap().to_string();
    let file = tempfile::NamedTempFile::new().unwrap();
    let folder = file.path().join("data");
    assert!(refusal(&taken, &folder).contains(&format!("cannot listen on {taken}")));
    assert!(refusal("127.0.0.1:0", &folder).contains(folder.to_str().unwrap()));
}
