//! `inarow restore`.

use std::{
    fs::{self, File},
    os::unix::fs::{PermissionsExt, symlink},
    path::{Path, PathBuf},
    process::Output,
};

use rusqlite::Connection;
use tempfile::TempDir;

use crate::{
    data::{
        RELEASED, assert_refused, command, count, folder_of, make_pipe, released_folder, snapshot,
    },
    faults::refusal,
    support::Server,
};

fn try_restore(copy: &Path, folder: &Path) -> Output {
    command("restore", copy, folder).output().unwrap()
}

/// What a restore that must succeed says.
#[track_caller]
fn restore(copy: &Path, folder: &Path) -> String {
    let output = try_restore(copy, folder);
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

/// Where a restore says that the former database went.
fn former_database(said: &str) -> PathBuf {
    let (_, folder) = said.split_once("aside in ").unwrap();
    Path::new(folder.trim_end()).join("inarow.db")
}

fn altered_release(path: &Path, sql: &str) {
    fs::copy(RELEASED, path).unwrap();
    Connection::open(path).unwrap().execute_batch(sql).unwrap();
}

#[test]
fn a_copy_of_the_stopped_database_comes_back_after_a_kill_and_so_does_what_it_replaced() {
    let mut server = Server::start();
    let folder = folder_of(&server);
    let visitor = server.visitor();
    let early = visitor.start("opponent=human");
    visitor.play_all(&early, "h8 i9");
    assert!(server.signal("TERM"));
    let shelf = TempDir::new().unwrap();
    let copy = shelf.path().join("copy.db");
    fs::copy(server.database(), &copy).unwrap();
    let shelf_before = snapshot(shelf.path());

    server.restart();
    visitor.play_all(&early, "j10");
    let late = visitor.start("opponent=human");
    server.kill();
    let killed = snapshot(&folder);
    let former = former_database(&restore(&copy, &folder));
    assert!(snapshot(former.parent().unwrap()) == killed);
    assert!(snapshot(shelf.path()) == shelf_before);
    assert_eq!(snapshot(&folder).len(), 2, "the database and the aside");
    let mode = server.database().metadata().unwrap().permissions().mode();
    assert_eq!(mode & 0o777, 0o600);

    server.restart();
    assert_eq!(visitor.history(""), [early.as_str()]);
    assert_eq!(visitor.moves(&early), ["h8", "i9"]);

    // The later moves are in the log beside the former database, and nowhere else.
    server.kill();
    let said = restore(&former, &folder);
    assert!(said.contains("Included the changes in"), "{said}");
    assert_ne!(former_database(&said), former);
    assert!(snapshot(former.parent().unwrap()) == killed);
    server.restart();
    assert_eq!(visitor.moves(&early), ["h8", "i9", "j10"]);
    assert_eq!(visitor.history(""), [late, early]);
}

#[test]
fn what_is_no_sound_copy_is_refused_with_the_cause_and_nothing_is_touched() {
    let mut server = Server::start();
    server.visitor().start("");
    server.kill();
    let folder = folder_of(&server);

    let shelf = TempDir::new().unwrap();
    let at = |name: &str| shelf.path().join(name);
    let sound = fs::read(RELEASED).unwrap();
    let mut corrupt = sound.clone();
    corrupt[8192..12288].fill(0xff);
    fs::write(at("garbage"), "not a database".repeat(99)).unwrap();
    fs::write(at("empty"), "").unwrap();
    fs::write(at("one byte"), "S").unwrap();
    fs::write(at("header"), &sound[..17]).unwrap();
    fs::write(at("half"), &sound[..sound.len() / 2]).unwrap();
    // Its last page is the tail of a value, which no check of SQLite's reads.
    let ballast = "INSERT INTO secrets VALUES ('ballast', randomblob(100000))";
    altered_release(&at("a byte short"), ballast);
    let whole = fs::read(at("a byte short")).unwrap();
    fs::write(at("a byte short"), &whole[..whole.len() - 1]).unwrap();
    fs::write(at("corrupt"), corrupt).unwrap();
    altered_release(&at("newer"), "PRAGMA user_version = 999");
    altered_release(&at("no format"), "PRAGMA user_version = -1");
    altered_release(&at("gutted"), "DROP TABLE totals");
    Connection::open(at("foreign"))
        .unwrap()
        .execute_batch("CREATE TABLE games (title); PRAGMA user_version = 999")
        .unwrap();
    fs::create_dir(at("folder")).unwrap();
    make_pipe(&at("pipe"));
    symlink(server.database(), at("link")).unwrap();

    let shelf_before = snapshot(shelf.path());
    let folder_before = snapshot(&folder);
    for (name, cause) in [
        ("garbage", "not an SQLite database"),
        ("empty", "it is empty"),
        ("one byte", "it is empty"),
        ("header", "damaged"),
        ("half", "damaged"),
        ("a byte short", "cut off"),
        ("corrupt", "damaged"),
        ("newer", "newer version"),
        ("no format", "states no format"),
        ("gutted", "no table totals"),
        ("foreign", "another program"),
        ("folder", "not a regular file"),
        ("pipe", "not a regular file"),
        ("missing", "No such file"),
    ] {
        assert_refused(&try_restore(&at(name), &folder), cause);
        assert_refused(&try_restore(&at(name), &at("new/data")), cause);
    }
    for itself in [server.database(), at("link")] {
        assert_refused(&try_restore(&itself, &folder), "database itself");
    }
    assert!(snapshot(shelf.path()) == shelf_before);
    assert!(snapshot(&folder) == folder_before);
}

#[test]
fn it_refuses_while_a_server_uses_the_folder_or_the_copy() {
    let server = Server::start();
    let folder = folder_of(&server);
    let visitor = server.visitor();
    let game = visitor.start("opponent=human");

    assert_refused(&try_restore(Path::new(RELEASED), &folder), "stop it first");
    let elsewhere = TempDir::new().unwrap();
    let from_live = try_restore(&server.database(), elsewhere.path());
    assert_refused(&from_live, "inarow backup");
    visitor.play_all(&game, "h8");
    assert_eq!(visitor.history(""), [game]);

    // With its files gone, only the lock on the folder tells of the server.
    for name in snapshot(&folder).keys() {
        fs::remove_file(folder.join(name)).unwrap();
    }
    assert_refused(&try_restore(Path::new(RELEASED), &folder), "stop it first");
    assert!(snapshot(&folder).is_empty());
}

#[test]
fn it_notices_a_server_that_takes_no_lock_on_the_folder() {
    let folder = released_folder();
    // All that an idle server of version 0.1.0 holds.
    let idle = Connection::open(folder.path().join("inarow.db")).unwrap();
    idle.execute_batch("PRAGMA journal_mode = WAL; DELETE FROM reviews")
        .unwrap();
    let refused = try_restore(Path::new(RELEASED), folder.path());
    assert_refused(&refused, "stop it first");
    drop(idle);
    restore(Path::new(RELEASED), folder.path());
}

#[test]
fn a_server_does_not_start_in_the_middle_of_a_restore() {
    let folder = released_folder();
    let restoring = File::open(folder.path()).unwrap();
    restoring.lock().unwrap();
    assert!(refusal("127.0.0.1:0", folder.path()).contains("a restore is under way"));
}

#[test]
fn an_older_copy_replaces_a_damaged_or_absent_database() {
    let shelf = TempDir::new().unwrap();
    let older = shelf.path().join("older.db");
    altered_release(&older, "DROP TABLE reviews; PRAGMA user_version = 2");
    let games = count(&older, "games");

    let absent = shelf.path().join("new/data");
    assert!(!restore(&older, &absent).contains("aside"));
    assert_eq!(count(&absent.join("inarow.db"), "games"), games);

    for damage in ["", "not a database"] {
        let folder = TempDir::new().unwrap();
        for name in ["inarow.db", "inarow.db-wal", "inarow.db-shm"] {
            fs::write(folder.path().join(name), damage).unwrap();
        }
        let before = snapshot(folder.path());
        let former = former_database(&restore(&older, folder.path()));
        assert_eq!(snapshot(former.parent().unwrap()), before);

        let server = Server::in_folder(folder, &[]);
        assert!(server.data_line.starts_with("Using the database"));
        assert_eq!(count(&server.database(), "games"), games);
    }
}

#[test]
fn a_log_that_is_not_the_copys_own_is_left_out_and_that_is_said() {
    let mut server = Server::start();
    server.visitor().start("");
    server.kill();
    let folder = folder_of(&server);
    let shelf = TempDir::new().unwrap();
    let copy = shelf.path().join("copy.db");
    let others_log = fs::read(folder.join("inarow.db-wal")).unwrap();
    for (journal, log) in [("DELETE", others_log), ("WAL", vec![7; 9000])] {
        altered_release(&copy, &format!("PRAGMA journal_mode = {journal}"));
        let games = count(&copy, "games");
        let log_path = shelf.path().join("copy.db-wal");
        fs::write(&log_path, log).unwrap();

        assert!(restore(&copy, &folder).contains("Left out"), "{journal}");
        assert_eq!(count(&server.database(), "games"), games);
        fs::remove_file(log_path).unwrap();
    }
}

#[test]
fn a_database_that_is_a_link_is_created_and_restored_at_its_target() {
    let other_disk = TempDir::new().unwrap();
    let target = other_disk.path().join("games.db");
    let folder = TempDir::new().unwrap();
    symlink(&target, folder.path().join("inarow.db")).unwrap();
    let mut server = Server::in_folder(folder, &[]);
    let game = server.visitor().start("");
    server.kill();

    restore(Path::new(RELEASED), &folder_of(&server));
    server.restart();
    assert!(server.database().is_symlink());
    assert!(count(&target, "games") > 1);
    assert_eq!(server.visitor().get(&game).status, 404);
}
