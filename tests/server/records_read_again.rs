//! What an import had to assume is shown, and can be changed.

use crate::support::{Server, Visitor};

/// X's last move makes six.
const OVERLINE: &str = "c8 c3 d8 d3 e8 e3 g8 f3 h8 m12 f8";

fn import(visitor: &Visitor, text: &str) -> String {
    visitor.upload(&[("text", text.as_bytes())]).location()
}

#[test]
fn an_assumed_rule_is_named_and_is_changed_in_one_step() {
    let server = Server::start();
    let visitor = server.visitor();
    let game = import(&visitor, &format!("{OVERLINE} 1/2-1/2"));
    let ending = || ["result", "ending"].map(|key| visitor.record(&game)[key].take());
    assert_eq!(ending(), ["x", "line"]);
    assert_eq!(visitor.review(&game)[10]["verdict"], "ok");
    for page in ["", "/replay", "/review"] {
        let note = visitor.get(&format!("{game}{page}")).text(".record-note");
        for words in [
            "freestyle was assumed",
            "15×15 with 5 in a row was assumed",
            "was drawn",
        ] {
            assert!(note.contains(words), "{note}");
        }
    }

    let page = visitor.get(&game);
    assert_eq!(
        page.attributes(".record-note > #read-as button", "value"),
        ["exact", "caro", "renju"]
    );
    assert_eq!(
        page.submit(&visitor, "#read-as", "rule=renju").location(),
        game
    );
    assert_eq!(ending(), ["o", "foul"]);
    assert_eq!(visitor.review(&game)[10]["reason"], "foul");
    page.submit(&visitor, "#read-as", "rule=exact").location();
    assert_eq!(ending(), ["draw", "stated"]);
    page.submit(&visitor, "#read-on", "size=19").location();
    assert_eq!(visitor.history("?board=19-5-exact"), [game.as_str()]);
    assert_eq!(
        visitor.get("/games").attributes("#rules option", "value"),
        ["", "19-5-exact"]
    );
    assert!(!visitor.get(&game).text(".record-note").contains("assumed"));
}

#[test]
fn rules_that_the_moves_do_not_fit_or_anothers_game_change_nothing() {
    let server = Server::start();
    let visitor = server.visitor();
    let game = import(&visitor, &format!("{OVERLINE} g3"));
    let before = visitor.record(&game);
    let rules = format!("{game}/rules");
    visitor
        .post(&rules, "rule=freestyle")
        .assert_refused(422, "g3, comes after the game was won");
    visitor
        .post(&rules, "size=9")
        .assert_refused(422, "off the 9×9 board");
    visitor
        .post(&rules, "rule=pente")
        .assert_refused(422, "“pente”");
    assert_eq!(server.visitor().post(&rules, "rule=caro").status, 403);
    assert!(
        server
            .visitor()
            .get(&game)
            .attributes("#read-as", "id")
            .is_empty()
    );
    assert_eq!(visitor.record(&game), before);
    let played = visitor.start("opponent=level-1");
    visitor
        .post(&format!("{played}/rules"), "rule=caro")
        .assert_refused(409, "imported");
}

#[test]
fn an_unknown_rule_is_refused_by_name_unless_the_form_gives_one() {
    let server = Server::start();
    let visitor = server.visitor();
    let text = ("text", &b"Rule: renjuu\nDate: 01/02/2026\nh8 i9"[..]);
    visitor
        .upload(&[text])
        .assert_refused(422, "Line 1. “renjuu” is not a rule");
    let game = visitor.upload(&[text, ("rule", b"renju")]).location();
    assert_eq!(visitor.record(&game)["rule"], "renju");
    assert!(
        visitor
            .get(&game)
            .text(".record-note")
            .contains("date could not be read")
    );
}
