//! What a player can do while the computer owes a reply. Linux only, since `/proc` is all that shows
//! from outside that a search has begun.
#![cfg(target_os = "linux")]

use std::{
    fs,
    thread::{self, JoinHandle},
};

use crate::support::{Answer, Server, Visitor, eventually};

/// A server on which Master's moves and all hints take a minute, so that only the test ends them.
pub const ENDLESS: [&str; 2] = ["--think-ms", "60000"];

/// How many of the server's jobs have used enough of a core to be well into their search.
pub fn searches_under_way(server: &Server) -> usize {
    const LEAST_TICKS: u64 = 2;
    let is_searching = |stat: &String| {
        let user_ticks = stat
            .split_once("(thinker) ")
            .map(|(_, rest)| rest.split(' ').nth(11));
        user_ticks.is_some_and(|ticks| ticks.unwrap().parse::<u64>().unwrap() >= LEAST_TICKS)
    };
    let threads = fs::read_dir(format!("/proc/{}/task", server.process.id())).unwrap();
    let stats =
        threads.filter_map(|thread| fs::read_to_string(thread.ok()?.path().join("stat")).ok());
    stats.filter(is_searching).count()
}

/// Posts in another tab. The answer is `None` if the server is killed first.
pub fn post_in_a_tab(
    visitor: &Visitor,
    path: String,
    form: &'static str,
) -> JoinHandle<Option<Answer>> {
    let tab = visitor.clone();
    thread::spawn(move || tab.try_post(&path, form).ok())
}

/// Returns once h8 is stored, without waiting for the reply.
fn play_h8_unanswered(visitor: &Visitor, game: &str) -> JoinHandle<Option<Answer>> {
    let request = post_in_a_tab(visitor, format!("{game}/moves"), "cell=h8");
    eventually(|| visitor.moves(game).contains(&"h8".into()).then_some(()));
    request
}

/// Holds back a visitor's replies with an endless one in another game, since a player has only one
/// move under way at a time.
struct Hold {
    game: String,
    request: JoinHandle<Option<Answer>>,
}

impl Hold {
    fn start() -> (Server, Visitor, Hold) {
        let server = Server::with(&ENDLESS);
        let visitor = server.visitor();
        let game = visitor.start("opponent=master");
        let request = play_h8_unanswered(&visitor, &game);
        eventually(|| (searches_under_way(&server) == 1).then_some(()));
        (server, visitor, Hold { game, request })
    }

    fn release(self, visitor: &Visitor) {
        assert_eq!(visitor.moves(&self.game), ["h8"], "the hold ran out");
        visitor.act(&self.game, "delete").location();
        self.request.join().unwrap();
    }
}

#[test]
fn a_second_click_or_a_repeated_one_places_no_stone() {
    let (_server, visitor, hold) = Hold::start();
    let game = visitor.start("opponent=level-7");
    let request = play_h8_unanswered(&visitor, &game);
    visitor
        .play(&game, "a1")
        .assert_refused(409, "computer's turn");
    hold.release(&visitor);
    request.join().unwrap();
    let repeated = visitor.post(&format!("{game}/moves"), "cell=h8&revision=0");
    assert_eq!(repeated.status, 409);
    assert_eq!(visitor.play(&game, "h8").status, 422);
    assert_eq!(
        visitor.get(&game).attributes("[data-mark=x]", "data-cell"),
        ["h8"]
    );
}

#[test]
fn the_reply_lands_in_the_old_game_only() {
    let (_server, visitor, hold) = Hold::start();
    let old = visitor.start("opponent=level-7");
    let request = play_h8_unanswered(&visitor, &old);
    let new = visitor.start("opponent=level-7");
    assert_eq!(visitor.moves(&old), ["h8"]);
    hold.release(&visitor);
    request.join().unwrap();
    assert_eq!(visitor.moves(&old).len(), 2);
    assert!(visitor.moves(&new).is_empty());
    assert!(visitor.get("/").stones().is_empty());
}

#[test]
fn an_undo_in_the_middle_of_a_search_drops_the_reply() {
    // Only its deadline makes a search yield a move, so an undo that comes after it is tried again with longer.
    let is_undone_mid_search = |think_ms| {
        let server = Server::with(&["--think-ms", think_ms]);
        let visitor = server.visitor();
        let game = visitor.start("opponent=master");
        let request = play_h8_unanswered(&visitor, &game);
        eventually(|| (searches_under_way(&server) == 1 || request.is_finished()).then_some(()));
        let is_undone = visitor.act(&game, "undo").status == 303;
        request.join().unwrap();
        assert!(!is_undone || visitor.moves(&game).is_empty());
        // A reply that came first would be a third revision.
        is_undone && visitor.record(&game)["revision"] == 2
    };
    assert!(
        ["1000", "8000", "60000"]
            .into_iter()
            .any(is_undone_mid_search)
    );
}

#[test]
fn the_move_after_an_undo_gets_a_reply_of_its_own() {
    let (_server, visitor, hold) = Hold::start();
    let opening = "a1 o15 a2 o12 a3 l15";
    let game = visitor.start(&format!("opponent=level-7&moves={opening}"));
    let request = play_h8_unanswered(&visitor, &game);
    visitor.act(&game, "undo").location();
    // This four has one answer, which would be a wasted move after h8.
    let second = post_in_a_tab(&visitor, format!("{game}/moves"), "cell=a4");
    eventually(|| visitor.moves(&game).contains(&"a4".into()).then_some(()));
    hold.release(&visitor);
    request.join().unwrap();
    second.join().unwrap();
    assert_eq!(visitor.moves(&game).join(" "), format!("{opening} a4 a5"));
}

#[test]
fn after_a_kill_the_move_is_there_and_the_reply_arrives() {
    let (mut server, visitor, hold) = Hold::start();
    let game = visitor.start("opponent=level-7");
    let request = play_h8_unanswered(&visitor, &game);
    server.restart();
    hold.request.join().unwrap();
    request.join().unwrap();
    assert_eq!(server.visitor().get(&game).stones(), ["h8"]);
    assert_eq!(visitor.get(&game).stones().len(), 2);
}
