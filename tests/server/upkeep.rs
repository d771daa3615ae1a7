//! The disk: what a client may store, pruning, and checking.

use std::{fs, path::Path};

use tempfile::TempDir;

use crate::{
    player_deletion::tables_holding,
    players::{add, id_of},
    support::{Friends, Server, eventually, inarow, long_game},
};

const A_MONTH_PASSES: &str = "UPDATE players SET seen_on = seen_on - 31";
const SEEN_TODAY: &str = "SELECT count(*) FROM players WHERE seen_on >= unixepoch() / 86400 - 1";

/// Whether it succeeded, and what it printed.
fn run(folder: &Path, command: &str) -> (bool, String) {
    let mut program = inarow();
    program.args(command.split(' ')).arg("--data").arg(folder);
    let output = program.output().unwrap();
    let printed = [output.stdout, output.stderr].concat();
    (output.status.success(), String::from_utf8(printed).unwrap())
}

#[track_caller]
fn assert_says(folder: &Path, command: &str, words: &str) {
    let (has_succeeded, said) = run(folder, command);
    assert!(has_succeeded && said.contains(words), "{said}");
}

#[test]
fn copying_a_finished_game_in_a_loop_meets_the_days_limit_and_stops_nobody_else() {
    let server = Server::with(&["--rate-limit", "100000", "--trusted-proxy", "127.0.0.1"]);
    let other = server.visitor();
    let hog = server.visitor().with_header("X-Forwarded-For", "192.0.2.1");
    let moves = long_game(60, 3000).join(" ");
    let game = other.start(&format!("size=60&opponent=human&moves={moves}"));
    other.act(&game, "resign").location();
    let copy = format!("opponent=human&game={}", &game["/games/".len()..]);
    let mut answers = (0..200).map(|_| hog.post("/games", &copy));
    let refused = answers.find(|answer| answer.status != 303).unwrap();
    refused.assert_refused(429, "as much as one day allows");
    assert!(refused.header("retry-after").parse::<u32>().unwrap() > 1);
    assert_eq!(server.stored("SELECT count(*) FROM games"), 1 + 166);
    let import = hog.upload(&[("size", b"60"), ("text", moves.as_bytes())]);
    import.assert_refused(429, "as much as one day allows");
    other.start(&copy);
}

#[test]
fn a_copy_of_a_finished_game_is_not_trained() {
    let server = Server::start();
    let visitor = server.visitor();
    let game = visitor.start("size=3&opponent=human&moves=a1 b1 a2 b2 a3");
    visitor.start(&format!(
        "opponent=learner&game={}",
        &game["/games/".len()..]
    ));
    assert_eq!(server.stored("SELECT count(*) FROM trainings"), 0);
}

#[test]
fn a_visit_is_written_for_a_look_and_never_for_a_move() {
    let server = Server::start();
    let visitor = server.visitor();
    let game = visitor.start("opponent=human");
    server.alter(A_MONTH_PASSES);
    visitor.play_all(&game, "h8 h9");
    assert_eq!(server.stored(SEEN_TODAY), 0);

    // Writes are made in order, so the visit is stored once the move is.
    visitor.get("/");
    visitor.play_all(&game, "a1");
    assert_eq!(server.stored(SEEN_TODAY), 1);
}

#[test]
fn pruning_removes_the_absent_while_the_server_runs_and_a_friend_keeps_their_copy() {
    let mut server = Server::start();
    let friends = Friends::seated(&server, "size=3");
    friends.play("a1 b1");
    let ann = id_of(&friends.ann);
    let named = server.visitor();
    add(&named, "Cleo");
    named.get("/");
    friends.bob.start("opponent=human");
    server.alter(A_MONTH_PASSES);
    server.restart();
    friends.bob.get("/");
    eventually(|| (server.stored(SEEN_TODAY) == 1).then_some(()));

    let folder = server.folder();
    assert_says(folder, "prune --older-than 40 --dry-run", "Would remove 0");
    assert_says(folder, "prune --older-than 30 --dry-run", "Would remove 2");
    assert!(!tables_holding(&server, &ann).is_empty());
    assert_says(folder, "prune --older-than 30", "Removed 2 players");
    assert_eq!(tables_holding(&server, &ann), [""; 0]);
    assert_eq!(tables_holding(&server, "Cleo"), [""; 0]);
    assert_eq!(friends.bob.history("").len(), 2);
    assert_eq!(friends.bob.moves(&friends.game), ["a1", "b1"]);
    assert_says(folder, "check", "Games read: 2. Damaged rows: 0.");
    named.start("opponent=human");
}

#[test]
fn a_released_database_is_checked_untouched_and_pruned_by_its_games_dates() {
    let folder = TempDir::new().unwrap();
    let database = folder.path().join("inarow.db");
    fs::copy("tests/fixtures/0.1.0/inarow.db", &database).unwrap();
    let connection = rusqlite::Connection::open(&database).unwrap();
    let long_ago = "UPDATE games SET created_at = 86400";
    connection.execute(long_ago, []).unwrap();
    drop(connection);
    let before = fs::read(&database).unwrap();
    assert_says(folder.path(), "check", "Damaged rows: 0");
    assert_says(folder.path(), "prune --older-than 9 --dry-run", "Would");
    assert!(fs::read(&database).unwrap() == before);
    assert_says(folder.path(), "prune --older-than 9", "Removed");
    assert_says(folder.path(), "check", "Games read: 0.");
}

#[test]
fn check_names_each_damaged_game_and_each_orphan_and_fails() {
    let server = Server::start();
    let friends = Friends::seated(&server, "size=3");
    let sound = friends.ann.start("opponent=human");
    let broken = friends.ann.start("opponent=human&moves=h8");
    assert_says(server.folder(), "check", "Games read: 3. Damaged rows: 0.");
    server.alter(&format!(
        "PRAGMA foreign_keys = OFF; UPDATE games SET moves = x'00' WHERE given = 1;
        DELETE FROM players WHERE id = '{}'",
        id_of(&friends.bob)
    ));
    let (has_succeeded, said) = run(server.folder(), "check");
    let is_named = |game: &str| said.contains(&game["/games/".len()..]);
    assert!(!has_succeeded, "{said}");
    assert!(is_named(&broken) && is_named(&friends.game), "{said}");
    assert!(!is_named(&sound), "{said}");
}

#[test]
fn upkeep_creates_no_database() {
    let folder = TempDir::new().unwrap();
    for command in ["check", "prune --older-than 1"] {
        let (has_succeeded, said) = run(folder.path(), command);
        assert!(!has_succeeded && said.contains("no database"), "{said}");
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn the_hosting_page_installs_the_binary_where_its_unit_looks_for_it() {
    let page = fs::read_to_string("docs/hosting.md").unwrap();
    let setting = |name: &str| page.lines().find_map(|line| line.strip_prefix(name));
    let mut command = setting("ExecStart=").unwrap().split(' ');
    let binary = command.next().unwrap();
    assert!(setting("sudo install ").unwrap().ends_with(binary));
    assert!(setting("LimitNOFILE=").is_some());

    let flags: Vec<&str> = command.skip_while(|flag| *flag != "--public-url").collect();
    let server = Server::with(&flags);
    let prefix = setting("    location ").unwrap().trim_end_matches(" {");
    let health = server.visitor().get(&format!("{prefix}healthz"));
    assert_eq!(health.status, 200);
}
