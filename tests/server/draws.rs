//! Offers of a draw, from either side.

use serde_json::Value;

use crate::support::{Server, Visitor, long_game, name};

fn is_offered(visitor: &Visitor, game: &str) -> bool {
    !visitor.get(game).text("#draw-offer").is_empty()
}

/// Takes the first free cell of the bottom rows.
fn play_aimlessly(visitor: &Visitor, game: &str) {
    let taken = visitor.moves(game);
    let mut cells = (0..).map(|at| name((at % 10, at / 10)));
    let free = cells.find(|cell| !taken.contains(cell)).unwrap();
    visitor.play_all(game, &free);
}

#[test]
fn at_one_screen_a_draw_ends_the_game_and_travels_in_every_format() {
    let server = Server::start();
    let visitor = server.visitor();
    let game = visitor.start("opponent=human&moves=h8 i9");
    assert_eq!(visitor.record(&game)["ending"], Value::Null);
    visitor.act(&game, "draw").location();
    assert!(
        visitor
            .get(&game)
            .text("#status")
            .contains("agreed to a draw")
    );
    assert_eq!(visitor.play(&game, "a1").status, 409);
    assert!(visitor.get(&format!("{game}.sgf")).body.contains("RE[0]"));
    for format in ["json", "txt", "psq", "sgf"] {
        let file = visitor.get(&format!("{game}.{format}")).body;
        let copy = visitor.upload(&[("file", file.as_bytes())]).location();
        let record = visitor.record(&copy);
        assert_eq!(
            [&record["result"], &record["ending"]],
            ["draw", "agreement"],
            "{format}"
        );
    }
}

#[test]
fn the_record_names_every_other_ending() {
    let server = Server::start();
    let visitor = server.visitor();
    for (moves, ending) in [
        ("a1 b1 a2 b2 a3", "line"),
        ("b2 a1 c3 a3 a2 c2 b1 b3 c1", "no-line"),
        ("b2", "resignation"),
    ] {
        let game = visitor.start(&format!("size=3&opponent=human&moves={moves}"));
        visitor.act(&game, "resign");
        assert_eq!(visitor.record(&game)["ending"], ending);
    }
}

#[test]
fn a_refused_offer_changes_nothing() {
    let server = Server::start();
    let visitor = server.visitor();
    let game = visitor.start("opponent=human&moves=h8");
    let before = visitor.record(&game);
    let path = format!("{game}/draw");
    assert_eq!(server.visitor().post(&path, "").status, 403);
    assert_eq!(visitor.post(&path, "revision=0").status, 409);
    visitor
        .post(&path, "answer=maybe")
        .assert_refused(422, "“maybe”");
    visitor.post(&path, "answer=no").location();
    assert_eq!(visitor.record(&game), before);
}

#[test]
fn the_computer_declines_while_it_has_a_chance_and_says_so() {
    let server = Server::start();
    let visitor = server.visitor();
    for settings in [
        "moves=h8 h9",
        "moves=a1 h8 a15 i8 o1 j8 o15 k8",
        "size=9&win_length=8&moves=a1 b5 a9 c5 i1 d5 i9 e5 c1 f5 c9 g5 e1 h5",
    ] {
        let game = visitor.start(&format!("opponent=master&{settings}"));
        let before = visitor.record(&game);
        let fragment = visitor.htmx().act(&game, "draw");
        assert!(
            fragment.text("#status").contains("no to a draw"),
            "{settings}"
        );
        assert_eq!(visitor.act(&game, "draw").location(), game);
        assert!(visitor.get(&game).text("#status").contains("no to a draw"));
        assert_eq!(visitor.record(&game), before);
    }
}

#[test]
fn the_computer_accepts_when_it_has_no_real_chance() {
    let server = Server::start();
    let visitor = server.visitor();
    let stalled = format!("size=30&win_length=7&moves={}", long_game(30, 60).join(" "));
    for settings in [
        "size=3&moves=b2 a1",
        "moves=h8 a1 i8 a15 j8 o1",
        "size=100&win_length=100&moves=a1 b2",
        &stalled,
    ] {
        let game = visitor.start(&format!("opponent=master&{settings}"));
        let fragment = visitor.htmx().act(&game, "draw");
        assert!(fragment.text("#status").contains("agreed"), "{settings}");
        assert_eq!(visitor.record(&game)["ending"], "agreement");
    }
}

#[test]
fn the_computer_offers_a_draw_in_a_long_dead_game_and_stands_by_it() {
    let mut server = Server::start();
    let visitor = server.visitor();
    for (size, win_length) in [(10, 5), (30, 7)] {
        let moves = long_game(size, 60).join(" ");
        let settings = format!("size={size}&win_length={win_length}&moves={moves}");
        let game = visitor.start(&format!("opponent=master&side=o&{settings}"));
        assert!(is_offered(&visitor, &game), "{size}");
        assert!(visitor.get(&game).text("#status").contains("offers a draw"));
        server.restart();
        visitor
            .post(&format!("{game}/draw"), "answer=yes")
            .location();
        assert_eq!(visitor.record(&game)["ending"], "agreement");
    }
}

#[test]
fn an_offer_can_be_declined_lapses_with_a_move_and_comes_again_ten_moves_on() {
    let server = Server::start();
    let visitor = server.visitor();
    let game = visitor.start("size=100&win_length=100&opponent=level-1");
    let mut offered_at = Vec::new();
    for moves in (2..=40).step_by(2) {
        play_aimlessly(&visitor, &game);
        if is_offered(&visitor, &game) {
            offered_at.push(moves);
        }
    }
    assert_eq!(offered_at, [20, 30, 40]);

    let before = visitor.record(&game);
    visitor
        .post(&format!("{game}/draw"), "answer=no")
        .location();
    assert!(!is_offered(&visitor, &game));
    assert_eq!(visitor.record(&game), before);
}
