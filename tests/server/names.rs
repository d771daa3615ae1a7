//! Two people at one screen, by name.

use serde_json::json;

use crate::support::{Server, Visitor};

const X_WINS: &str = "a1 b1 a2 b2 a3";
const O_WINS: &str = "a1 b1 a2 b2 c3 b3";

fn start(visitor: &Visitor, x: &str, o: &str) -> String {
    let form = [
        ("size", "3"),
        ("opponent", "human"),
        ("x_name", x),
        ("o_name", o),
    ];
    visitor.start(&serde_urlencoded::to_string(form).unwrap())
}

/// X's wins and O's, as the seats show them.
fn score(visitor: &Visitor, game: &str) -> [String; 2] {
    let page = visitor.get(game);
    [".seat.x em", ".seat.o em"].map(|seat| page.text(seat))
}

#[test]
fn names_show_in_the_seats_the_status_the_history_and_the_record_after_a_restart() {
    let mut server = Server::start();
    let visitor = server.visitor();
    let game = start(&visitor, "  Anna ", "");
    server.restart();
    assert_eq!(
        visitor.record(&game)["players"],
        json!({"x": "Anna", "o": null})
    );
    assert!(visitor.get(&game).text(".seat.x").contains("Anna"));
    assert_eq!(visitor.get(&game).text("#status strong"), "Anna's turn");
    visitor.play_all(&game, X_WINS);
    assert_eq!(visitor.get(&game).text("#status strong"), "Anna won");
    let history = visitor.get("/games");
    assert_eq!(history.text(".whole"), "Anna – Second player");
    assert_eq!(history.attributes(".result", "class"), ["result"]);
    assert_eq!(
        visitor.get("/games?lang=ru").text(".result"),
        "Побеждает Anna"
    );
}

#[test]
fn the_score_follows_the_names_when_a_rematch_swaps_them() {
    let server = Server::start();
    let visitor = server.visitor();
    let first = start(&visitor, "Anna", "Boris");
    visitor.play_all(&first, X_WINS);
    assert_eq!(score(&visitor, &first), ["1", "0"]);

    let page = visitor.get(&first);
    let offered = |field| {
        page.attributes(&format!("#controls [name={field}]"), "value")
            .remove(0)
    };
    let second = start(&visitor, &offered("x_name"), &offered("o_name"));
    assert_eq!(visitor.record(&second)["players"]["x"], "Boris");
    assert_eq!(score(&visitor, &second), ["0", "1"]);
    visitor.play_all(&second, O_WINS);
    assert_eq!(score(&visitor, &second), ["0", "2"]);

    let other_pair = start(&visitor, "Anna", "Vera");
    assert_eq!(score(&visitor, &other_pair), ["", ""]);
    visitor.act(&first, "delete").location();
    assert_eq!(score(&visitor, &second), ["0", "1"]);
}

#[test]
fn where_names_do_not_tell_the_two_apart_the_score_is_of_the_sides() {
    let server = Server::start();
    let visitor = server.visitor();
    for name in ["", "Sasha"] {
        let game = start(&visitor, name, name);
        visitor.play_all(&game, X_WINS);
        assert_eq!(score(&visitor, &game), ["1", "0"], "{name}");
    }
}

#[test]
fn a_bad_name_is_refused_with_its_cause_and_any_other_stays_text() {
    let server = Server::start();
    let visitor = server.visitor();
    let too_long = format!("opponent=human&o_name={}", "%D1%8F".repeat(25));
    visitor
        .post("/games", &too_long)
        .assert_refused(422, "at most 24");
    for name in ["a%00b", "a%0Ab", "a%E2%80%AEb"] {
        visitor
            .post("/games", &format!("opponent=human&x_name={name}"))
            .assert_refused(422, "control character");
    }
    assert!(visitor.history("").is_empty());

    let markup = "<i>\"{$x}\" (;B[aa]) &;";
    let game = start(&visitor, markup, &"я".repeat(24));
    visitor.play_all(&game, X_WINS);
    for address in [game.as_str(), "/games", &format!("{game}/replay")] {
        let page = visitor.get(address);
        assert!(page.text("main").contains(markup), "{address}");
        assert!(!page.body.contains("<i>\""), "{address}");
    }
    let record = visitor.get(&format!("{game}.json")).body;
    let imported = visitor.upload(&[("file", record.as_bytes())]).location();
    assert_eq!(visitor.moves(&imported), visitor.moves(&game));
}

#[test]
fn the_form_remembers_the_names_and_a_computer_takes_none() {
    let server = Server::start();
    let visitor = server.visitor();
    let game = visitor.start("size=3&opponent=level-1&x_name=Anna&o_name=B%3B%26");
    assert_eq!(
        visitor.record(&game)["players"],
        json!({"x": null, "o": null})
    );
    let page = visitor.get("/");
    assert_eq!(
        page.attributes("#x_name, #o_name", "value"),
        ["Anna", "B;&"]
    );
}
