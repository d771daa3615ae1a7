//! What a review tells, second tries, and stepping through one version of a game.

use serde_json::Value;

use crate::support::{Answer, Server, Visitor};

const IGNORED_FOUR: &str = "moves=h8 h7 h9 i7 h10 g8 h11 i8 h12";
const EDGE_FOR_O: &str = "size=3&moves=b2 b1 a1 c3 a3 a2 c1";

/// A game for two, and its verdicts.
fn reviewed(visitor: &Visitor, form: &str) -> (String, Value) {
    let game = visitor.start(&format!("opponent=human&{form}"));
    let verdicts = visitor.review(&game);
    (game, verdicts)
}

fn follow(visitor: &Visitor, page: &Answer, link: &str) -> Answer {
    visitor.get(&page.attributes(link, "href")[0])
}

fn answer(page: &Answer) -> String {
    page.attributes("[data-answer]", "data-answer").concat()
}

#[track_caller]
fn assert_says(page: &Answer, part: &str, words: &str) {
    let said = page.text(part);
    assert!(said.contains(words), "{said}");
}

fn is_won(page: &Answer) -> bool {
    !page.attributes(".winning-line", "d").is_empty()
}

#[test]
fn a_blamed_move_tried_again_is_wrong_and_its_refutation_runs_to_the_win() {
    let server = Server::start();
    let visitor = server.visitor();
    let moves = "moves=h9 h6 h8 h11 g9 f10 g8 g10 i10 j11 i8 f8 i9 f9 i7 i6 i11";
    let (game, verdicts) = reviewed(&visitor, moves);
    let mut blamed = verdicts.as_array().unwrap().clone();
    blamed.retain(|it| it["verdict"] == "losing");
    assert!(!blamed.is_empty());
    for mistake in blamed {
        let cell = mistake["cell"].as_str().unwrap();
        let page = visitor.get(&format!("{game}/retry?ply={}&cell={cell}", mistake["ply"]));
        assert_eq!(answer(&page), "wrong");
        assert!(is_won(&follow(&visitor, &page, "#step-last")));
    }
}

#[test]
fn a_four_that_only_puts_off_the_loss_is_not_the_better_move() {
    let server = Server::start();
    let moves = "moves=a1 h8 b1 i7 c1 i8 d1 e1 f1 h7 g1 h6 h1 h5 i1 h4";
    let (_, verdicts) = reviewed(&server.visitor(), moves);
    assert_eq!(verdicts[12]["reason"], "ignored-open-three");
    let mut judged = verdicts.as_array().unwrap().iter();
    assert!(judged.all(|it| it["better"] != "e1"), "{verdicts}");
}

#[test]
fn an_ignored_four_is_told_first_with_its_stones_marked() {
    let server = Server::start();
    let visitor = server.visitor();
    let (game, verdicts) = reviewed(&visitor, IGNORED_FOUR);
    assert_eq!(verdicts[7]["reason"], "ignored-four");
    assert_eq!(verdicts[7]["wins_in"], 1);
    assert_eq!(
        verdicts[7]["better"].is_null(),
        verdicts[7]["verdict"] == "ok"
    );

    let page = visitor.get(&format!("{game}/review"));
    assert_eq!(page.text("#status strong"), "Ignored a four");
    assert_eq!(page.attributes("#notes section", "id")[0], "plain");
    assert_says(&page, "#plain-1", "8. i8");
    let marked = page.attributes(".annotation.threat", "data-at");
    assert_eq!(marked, ["h8", "h9", "h10", "h11"]);
    assert_eq!(page.attributes("#move-8 abbr", "title"), ["Ignored a four"]);
}

#[test]
fn a_game_that_was_lost_from_the_start_says_so_and_shows_the_win() {
    let server = Server::start();
    let visitor = server.visitor();
    let (game, _) = reviewed(&visitor, "size=9&win_length=4&moves=e5 a1 d4 b1 f6 c1 c3");
    let page = visitor.get(&format!("{game}/review"));
    assert_says(&page, "#turning-point", "O was lost from the start");
    let line = follow(&visitor, &page, "#turning-point a");
    assert!(is_won(&follow(&visitor, &line, "#step-last")));
}

#[test]
fn a_line_is_stepped_through_on_the_board_and_is_as_long_as_the_text_says() {
    let server = Server::start();
    let visitor = server.visitor();
    let (game, verdicts) = reviewed(&visitor, EDGE_FOR_O);
    assert_eq!(verdicts[1]["wins_in"], 3);
    assert_eq!(verdicts[1]["line"].as_array().unwrap().len(), 5);
    let mistake = visitor.get(&format!("{game}/review?ply=2"));
    assert_says(&mistake, "#status", "b1 allowed a forced win in 3 moves");
    assert_eq!(mistake.stones(), ["b1", "b2"]);

    let mut step = follow(&visitor, &mistake, "#controls [href*=line]");
    for numbered in 1..=5 {
        assert_says(&step, "#status", "X wins in 3 moves");
        assert_eq!(step.attributes("[data-number]", "id").len(), numbered);
        assert_eq!(is_won(&step), numbered == 5);
        step = follow(&visitor, &step, "#step-next");
    }
    assert_eq!(follow(&visitor, &step, "#action-1").stones(), ["b1", "b2"]);
    assert_eq!(follow(&visitor, &step, "#scrubber a").stones(), [""; 0]);
}

#[test]
fn second_tries_are_at_your_own_mistakes_and_the_other_side_is_offered_by_name() {
    let server = Server::start();
    let visitor = server.visitor();
    let review_as = |side: &str| {
        let form = format!("size=3&opponent=level-1&side={side}&moves=b2 b1 a1 c3 a3 a2");
        let game = visitor.start(&form);
        // As O, the visitor has lost by now, or else gives up.
        match side {
            "x" => visitor.play(&game, "c1"),
            _ => visitor.act(&game, "resign"),
        };
        visitor.review(&game);
        visitor.get(&format!("{game}/review"))
    };
    let won = review_as("x");
    assert_says(&won, "#notes", "no mistake of yours");
    assert_eq!(won.text(".second-try"), "Try the mistakes of O (Level 1)");
    let theirs = follow(&visitor, &won, ".second-try");
    assert_says(&theirs, "#status", "O (Level 1) played b1");

    let lost = review_as("o");
    assert_eq!(lost.text(".second-try"), "Try your mistakes again");
    let own = follow(&visitor, &lost, ".second-try");
    assert_says(&own, "#status", "you played b1");
}

#[test]
fn a_bad_cell_or_move_number_is_told_beside_the_board() {
    let server = Server::start();
    let visitor = server.visitor();
    let (game, _) = reviewed(&visitor, EDGE_FOR_O);
    for (cell, words) in [
        ("z9", "off this 3×3"),
        ("b2", "taken"),
        ("what", "not a cell"),
    ] {
        let page = visitor.get(&format!("{game}/retry?ply=2&cell={cell}"));
        page.assert_refused(422, words);
        assert_eq!(page.stones(), ["b2"]);
        assert_eq!(page.attributes("#typed-cell", "value"), [cell]);
    }
    let sent_on = visitor.get(&format!("{game}/retry?ply=3.")).location();
    for address in [format!("{game}/replay?ply=3."), sent_on] {
        let page = visitor.get(&address);
        page.assert_refused(422, "“3.”");
        assert_eq!(page.stones(), ["a1", "b1", "b2"]);
    }
}

#[test]
fn hints_come_in_steps_and_the_answer_is_not_a_right_try() {
    let server = Server::start();
    let visitor = server.visitor();
    let (game, _) = reviewed(&visitor, "size=3&moves=b2 a1 b1 c1 b3");
    let task = visitor.get(&format!("{game}/retry?ply=4"));
    let what = follow(&visitor, &task, "#controls [href*='hint=1']");
    assert_says(&what, "#status", "Hint: X has a two");
    assert!(what.attributes(".annotation", "data-at").is_empty());
    let place = follow(&visitor, &what, "#controls [href*='hint=2']");
    assert_eq!(
        place.attributes(".annotation", "data-at"),
        ["a3", "b3", "c3"]
    );

    let shown = follow(&visitor, &place, "#controls [href*=show]");
    assert_eq!(shown.text("#status strong"), "The answer is b3");
    assert_eq!(answer(&shown), "");
}

#[test]
fn a_hint_against_an_open_four_admits_that_the_other_end_wins() {
    let server = Server::start();
    let visitor = server.visitor();
    let game = visitor.start("opponent=easy&side=o&moves=h8 a1 h9 a3 h10 a5 h11");
    let hint = visitor.htmx().act(&game, "hint");
    assert_says(&hint, "#status", "the other side can still win at h");
}

#[test]
fn a_step_in_a_game_that_has_changed_brings_the_whole_new_version() {
    let server = Server::start();
    let visitor = server.visitor();
    let game = visitor.start("size=3&opponent=human");
    visitor.play_all(&game, "a1 b1 c1");
    let seen = visitor.record(&game)["revision"].take();
    let address = format!("{game}/replay?ply=3&from=2&revision={seen}");
    let step = || visitor.htmx().get(&address);
    assert_eq!(step().attributes("[data-cell]", "data-cell"), ["b1", "c1"]);

    visitor.act(&game, "undo").location();
    visitor.play_all(&game, "c3");
    assert_eq!(step().attributes("[data-cell]", "data-cell").len(), 9);
    assert_eq!(step().stones(), ["a1", "b1", "c3"]);
    assert_says(&step(), "#notice", "was changed");

    visitor.act(&game, "delete").location();
    step().assert_refused(404, "deleted");
}
