use serde_json::json;

use crate::support::Server;

const COMPUTERS: [&str; 5] = ["learner", "easy", "medium", "hard", "master"];

#[test]
fn a_first_visit_shows_a_board_to_click_and_creates_nothing() {
    let server = Server::start();
    let visitor = server.visitor();
    let page = visitor.get("/");
    assert_eq!(
        page.attributes("form[action='/games'] button[name=cell]", "value")
            .len(),
        225
    );
    assert_eq!(server.stored("SELECT count(*) FROM players"), 0);

    let game = visitor
        .start("size=15&win_length=5&opponent=master&side=x&cell=h8")
        .replace("#h8", "");
    let moves = visitor.moves(&game);
    assert_eq!(moves.len(), 2);
    assert_eq!(moves[0], "h8");
    assert_eq!(visitor.get("/").stones().len(), 2);
}

#[test]
fn joining_two_runs_into_six_wins_and_the_page_says_so() {
    let server = Server::start();
    let visitor = server.visitor();
    let game = visitor.start("opponent=human");
    visitor.play_all(&game, "a8 a1 b8 c1 c8 e1 e8 g1 f8 i1 d8");
    let record = visitor.record(&game);
    assert_eq!(record["result"], "x");
    assert_eq!(
        record["winning_line"],
        json!(["a8", "b8", "c8", "d8", "e8", "f8"])
    );
    assert!(
        visitor
            .get(&game)
            .text("#status")
            .contains("X wins with 6 in a row, a8–f8")
    );
}

#[test]
fn a_win_on_the_last_cell_is_no_draw() {
    let server = Server::start();
    let visitor = server.visitor();
    let game = visitor.start("size=3&opponent=human");
    visitor.play_all(&game, "a1 b1 c1 b2 a2 c2 b3 c3 a3");
    assert_eq!(visitor.record(&game)["result"], "x");
}

#[test]
fn every_computer_wins_rather_than_blocks_and_takes_the_last_cell() {
    let server = Server::start();
    let visitor = server.visitor();
    for opponent in COMPUTERS {
        let game = visitor.start(&format!(
            "opponent={opponent}&moves=h8 a1 i8 b1 j8 c1 o15 d1 k8"
        ));
        assert_eq!(visitor.moves(&game)[9], "e1");
        assert_eq!(visitor.record(&game)["result"], "o");
        let game = visitor.start(&format!(
            "opponent={opponent}&size=3&side=o&moves=a1 b1 c1 b2 a2 c2 b3 c3"
        ));
        assert_eq!(visitor.moves(&game)[8], "a3");
    }
}

#[test]
fn five_against_four_wins_with_no_reply_and_stays_on_screen() {
    let server = Server::start();
    let visitor = server.visitor();
    let game = visitor.start("opponent=master&moves=h8 a1 i8 b1 j8 c1 k8 d1");
    let fragment = visitor.htmx().play(&game, "l8");
    assert_eq!(visitor.moves(&game).len(), 9);
    for shown in [fragment, visitor.get(&game)] {
        assert_eq!(
            shown.attributes("[data-mark][aria-current]", "data-cell"),
            ["l8"]
        );
        assert_eq!(shown.attributes(".winning-line", "d").len(), 1);
        assert!(shown.text("#status").contains("h8–l8"));
    }
}

#[test]
fn a_move_answers_with_only_the_changed_cells_and_the_reply() {
    let server = Server::start();
    let visitor = server.visitor();
    let game = visitor.start("size=100&opponent=master");
    let fragment = visitor.htmx().play(&game, " AX50 ");
    let mut moves = visitor.moves(&game);
    assert!(
        fragment
            .text("#status")
            .contains(&format!("O played {}", moves[1]))
    );
    moves.sort();
    assert_eq!(fragment.status, 200);
    assert_eq!(fragment.stones(), moves);
    assert!(fragment.body.len() <= 3000 && !fragment.body.contains("<html"));
}

#[test]
fn the_wordiest_reply_in_play_stays_under_three_kilobytes() {
    let server = Server::start();
    let visitor = server.visitor().with_header("Accept-Language", "ru");
    let game = visitor.start("size=100&pace=even&rule=renju");
    let fragment = visitor.htmx().play(&game, "ax50");
    assert_eq!(fragment.stones().len(), 2);
    assert!(fragment.body.len() <= 3000, "{}", fragment.body.len());
}

#[test]
fn the_record_has_the_documented_fields() {
    let server = Server::start();
    let visitor = server.visitor();
    let game = visitor.start("size=3&win_length=3&opponent=master&side=x&moves=b2 a1 c3 a3");
    let record = server.visitor().record(&game);
    let expected = json!({
        "id": game.strip_prefix("/games/"), "size": 3, "win_length": 3, "opponent": "level-12", "side": "x", "revision": 4,
        "moves": ["b2", "a1", "c3", "a3"], "result": "playing", "winning_line": [],
        "pace": null, "effort": null, "ending": null, "clock": null,
        "players": {"x": null, "o": null}, "date": record["date"].as_str().unwrap(),
        "rule": "freestyle", "opening": "free", "assisted": false, "choosing": false, "forbidden": [],
    });
    assert_eq!(record, expected);
}

#[test]
fn an_undone_stone_is_no_part_of_a_line() {
    let server = Server::start();
    let visitor = server.visitor();
    let game = visitor.start("opponent=human&moves=h8 a1 i8 a3");
    visitor.play_all(&game, "j8");
    assert_eq!(visitor.act(&game, "undo").status, 303);
    visitor.play_all(&game, "k8 a5 l8");
    assert_eq!(
        visitor.get(&game).attributes("[data-mark=x]", "data-cell"),
        ["h8", "i8", "k8", "l8"]
    );
    assert_eq!(visitor.record(&game)["result"], "playing");
}

#[test]
fn undo_takes_back_the_reply_too_but_not_the_computers_opening() {
    let server = Server::start();
    let visitor = server.visitor();
    let game = visitor.start("opponent=master&side=o");
    let opening = visitor.moves(&game);
    visitor
        .act(&game, "undo")
        .assert_refused(409, "no move to take back");
    visitor.play_all(&game, "a1");
    visitor.act(&game, "undo").location();
    assert_eq!(visitor.moves(&game), opening);
    assert_eq!(visitor.record(&game)["revision"], 4);
}

#[test]
fn resigning_ends_the_game_and_a_rematch_swaps_sides() {
    let server = Server::start();
    let visitor = server.visitor();
    let game = visitor.start("size=9&win_length=4&opponent=master&side=x");
    visitor.act(&game, "resign").location();
    assert_eq!(visitor.record(&game)["result"], "o");
    visitor
        .play(&game, "a1")
        .assert_refused(409, "already over");
    assert_eq!(
        visitor
            .get(&game)
            .attributes("#rematch input:not([name=page_player])", "value"),
        [
            "9",
            "4",
            "freestyle",
            "free",
            "level-12",
            "even",
            "o",
            "button"
        ]
    );
}

#[test]
fn the_form_remembers_the_last_settings() {
    let server = Server::start();
    let visitor = server.visitor();
    visitor.start("size=7&win_length=4&opponent=human&side=random");
    let page = visitor.get("/");
    assert_eq!(
        page.attributes(
            "#size, #win_length, #opponent [selected], [name=side][checked]",
            "value"
        ),
        ["7", "4", "human", "random"]
    );
}
