use serde_json::json;

use crate::support::Server;

#[test]
fn a_review_gives_verdicts_and_reasons_and_outlives_a_restart() {
    let mut server = Server::start();
    let game = server
        .visitor()
        .start("size=3&opponent=human&moves=b2 b1 a1 c3 a3 a2 c1");
    let verdicts = server.visitor().review(&game);
    assert_eq!(
        verdicts[0],
        json!({"ply": 1, "cell": "b2", "verdict": "ok"})
    );
    assert_eq!(verdicts[1]["verdict"], "losing");
    server.restart();
    let page = server.visitor().get(&format!("{game}/review"));
    assert!(
        page.text("#status")
            .contains("b1 allowed a forced win in 3 moves"),
        "{}",
        page.text("#status")
    );
    assert_eq!(page.attributes("#scrubber circle", "cx").len(), 1);
}

#[test]
fn a_second_try_takes_every_move_that_is_as_good() {
    let server = Server::start();
    let visitor = server.visitor();
    let game = visitor.start("size=3&opponent=human&moves=b2 b1");
    visitor.review(&game);
    let attempt = |cell: &str| visitor.get(&format!("{game}/retry?ply=2&cell={cell}"));
    assert_eq!(attempt("").stones(), ["b2"]);
    assert!(
        ["a1", "a3", "c1", "c3"]
            .iter()
            .all(|corner| attempt(corner).text("#status").contains("works"))
    );
    assert!(attempt("a2").text("#status").contains("Not a2"));
    attempt("b2").assert_refused(422, "taken");
}

#[test]
fn a_game_against_the_computer_is_not_reviewed_until_it_is_over() {
    let server = Server::start();
    let visitor = server.visitor();
    visitor
        .get(&format!("{}/review", visitor.start("opponent=easy")))
        .assert_refused(409, "once it is over");
}

#[test]
fn a_hint_marks_a_cell_gives_its_reason_and_makes_the_game_assisted() {
    let server = Server::start();
    let visitor = server.visitor();
    let game = visitor.start("opponent=easy&side=o&moves=g7 f6 h8 a1 i9 a3 j10");
    assert!(!visitor.get("/games").text(".games").contains("assisted"));
    for shown in [
        visitor.htmx().act(&game, "hint"),
        visitor.get(&visitor.act(&game, "hint").location()),
    ] {
        assert_eq!(shown.attributes("#pointer", "data-at"), ["k11"]);
        assert!(
            shown
                .text("#status")
                .contains("k11 blocks a four on g7–j10")
        );
    }
    visitor
        .post(&format!("{game}/moves"), "cell=k11&revision=7")
        .location();
    assert!(visitor.get(&game).attributes("#pointer", "id").is_empty());
    assert!(visitor.get("/games").text(".games").contains("assisted"));
}

#[test]
fn anyone_can_play_on_from_a_position_and_a_step_sends_only_its_cells() {
    let server = Server::start();
    let game = server
        .visitor()
        .start("size=9&win_length=4&opponent=human&moves=a1 b2 c3 d4 e5");
    let guest = server.visitor();
    let step = guest.htmx().get(&format!("{game}/replay?ply=3&from=4"));
    assert_eq!(step.attributes("[data-cell]", "data-cell"), ["c3", "d4"]);
    assert_eq!(step.attributes("[data-number]", "data-number"), ["3"]);
    let own = guest.start(&format!(
        "game={}&ply=3&side=o&opponent=hard",
        game.trim_start_matches("/games/")
    ));
    assert_eq!(guest.moves(&own), ["a1", "b2", "c3"]);
    assert_eq!(guest.record(&own)["win_length"], 4);
}
