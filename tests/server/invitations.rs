//! Around a game between friends: inviting again, cancelling, and hearing of a rematch.

use crate::support::{Friends, Server};

#[test]
fn cancelling_an_invitation_deletes_it_unless_the_friend_has_joined() {
    let server = Server::start();
    let (ann, bob) = (server.visitor(), server.visitor());
    let open = ann.start("opponent=friend");
    ann.act(&open, "cancel").location();
    assert_eq!(ann.get(&open).status, 404);

    let game = ann.start("opponent=friend");
    let on_its_page = ann
        .get(&game)
        .attributes("form:has(#cancel-invitation)", "action");
    let in_the_history = ann
        .get(&format!("{game}/delete"))
        .attributes("main form", "action");
    bob.act(&game, "join").location();
    let before = bob.record(&game);
    for action in [&on_its_page[0], &in_the_history[0]] {
        ann.post(action, "").assert_refused(409, "already joined");
    }
    assert_eq!(bob.record(&game), before);
    assert_eq!(ann.history(""), [game]);
}

#[test]
fn the_next_invitation_has_the_last_ones_clock_and_name() {
    let server = Server::start();
    let ann = server.visitor();
    let game = ann.start("opponent=friend&name=Annie&clock_seconds=45&increment_seconds=2");
    ann.act(&game, "cancel").location();
    let front = ann.get("/");
    let fields = "#name, #clock_seconds [selected], #increment_seconds [selected]";
    assert_eq!(front.attributes(fields, "value"), ["Annie", "45", "2"]);

    let next = front
        .submit(&ann, "#typed", "cell=h8")
        .location()
        .replace("#h8", "");
    let record = ann.record(&next);
    assert_eq!(record["players"]["x"], "Annie");
    assert_eq!(record["clock"]["o"], 45_000);
}

#[test]
fn a_rematch_reaches_a_friend_in_the_review_and_on_the_front_page_and_a_watcher_can_follow() {
    let server = Server::start();
    let friends = Friends::seated(&server, "size=3");
    let Friends { ann, bob, game } = &friends;
    let watcher = server.visitor();
    friends.play("a1 b1 a2 b2 a3");
    let review = bob.get(&format!("{game}/review"));
    let poll = review.attributes("#rematch-note", "hx-get").remove(0);
    assert_eq!(bob.htmx().get(&poll).status, 204);
    assert_eq!(watcher.get(game).attributes("#controls", "data-live"), [""]);

    ann.act(game, "rematch").location();
    assert_eq!(bob.get("/").attributes("#waiting a", "href"), [&**game]);
    assert!(ann.get("/").text("#waiting").is_empty());
    let note = bob.htmx().get(&poll);
    assert!(note.text("#rematch-note").contains("wants a rematch"));

    let next = note
        .submit(bob, "#rematch-note form", "answer=yes")
        .location();
    assert_eq!(bob.record(&next)["side"], "x");
    assert_eq!(
        watcher.get(game).attributes("#to-rematch", "href"),
        [&*next]
    );
    assert_eq!(watcher.htmx().get(&poll).attributes("a", "href"), [&*next]);
}
