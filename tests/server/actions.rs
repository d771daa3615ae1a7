//! No action leaves a wrong state: revisions, repeats, addresses and the saved settings.

use crate::support::{Answer, Server, Visitor};

const SETTINGS: &str = "#size, #win_length, #opponent [selected], [name=side][checked]";

/// Sends the hidden fields of a form on `page`, as its button would.
fn press(visitor: &Visitor, page: &Answer, form: &str) -> Answer {
    let inputs = format!("{form} input");
    let names = page.attributes(&inputs, "name");
    let values = page.attributes(&inputs, "value");
    let fields: Vec<String> = (names.iter().zip(values))
        .map(|(name, value)| format!("{name}={value}"))
        .collect();
    visitor.post(&page.attributes(form, "action")[0], &fields.join("&"))
}

fn current_game(visitor: &Visitor) -> Vec<String> {
    visitor.get("/").attributes("#controls", "data-url")
}

#[test]
fn every_stale_action_does_nothing_and_is_answered_with_the_whole_board() {
    let server = Server::start();
    let visitor = server.visitor();
    let game = visitor.start("size=9&opponent=human");
    visitor.play_all(&game, "e5 f6");
    let before = visitor.record(&game);
    for sender in [visitor.clone(), visitor.htmx()] {
        for action in ["moves", "undo", "hint", "resign", "draw"] {
            let answer = sender.post(&format!("{game}/{action}"), "revision=1&cell=a1");
            answer.assert_refused(409, "board has changed");
            assert_eq!(answer.stones(), ["e5", "f6"], "{action}");
            assert_eq!(answer.attributes("[data-cell]", "data-cell").len(), 81);
        }
    }
    assert_eq!(visitor.record(&game), before);
}

#[test]
fn a_move_sent_twice_is_a_conflict_that_shows_the_board_and_no_error() {
    let server = Server::start();
    let visitor = server.visitor();
    for (opponent, stones) in [("human", 1), ("master", 2)] {
        let game = visitor.start(&format!("opponent={opponent}"));
        let moves = format!("{game}/moves");
        visitor.post(&moves, "revision=0&cell=h8").location();
        for sender in [visitor.clone(), visitor.htmx()] {
            let again = sender.post(&moves, "revision=0&cell=h8");
            assert_eq!(again.status, 409);
            assert_eq!(again.text("#notice"), "");
            assert_eq!(again.stones().len(), stones);
        }
    }
}

#[test]
fn an_undo_that_names_a_move_cancels_that_one_whether_it_came_first_or_comes_later() {
    let server = Server::start();
    let visitor = server.visitor();
    let game = visitor.start("opponent=human");
    let (moves, undo) = (format!("{game}/moves"), format!("{game}/undo"));
    visitor.play_all(&game, "h8");

    visitor.post(&undo, "revision=1&cell=i9").location();
    assert_eq!(visitor.post(&moves, "revision=1&cell=i9").status, 409);
    assert_eq!(visitor.moves(&game), ["h8"]);

    visitor.post(&moves, "revision=2&cell=i9").location();
    visitor.post(&undo, "revision=2&cell=i9").location();
    assert_eq!(visitor.moves(&game), ["h8"]);
}

#[test]
fn play_is_the_game_last_started_or_moved_in() {
    let server = Server::start();
    let visitor = server.visitor();
    let first = visitor.start("size=9&opponent=human");
    visitor.play_all(&first, "a1");
    let second = visitor.start("size=7&opponent=human");
    visitor.get(&first);
    assert_eq!(current_game(&visitor), [second]);
    visitor.play_all(&first, "a2");
    assert_eq!(current_game(&visitor), [first]);
}

#[test]
fn an_address_that_only_takes_posts_leads_to_its_page() {
    let server = Server::start();
    let visitor = server.visitor();
    let game = visitor.start("opponent=human");
    for action in ["moves", "undo", "hint", "resign", "draw"] {
        assert_eq!(visitor.get(&format!("{game}/{action}")).location(), game);
    }
    for action in ["/learning/reset", "/learning/rebuild"] {
        assert_eq!(visitor.get(action).location(), "/learning");
    }
    assert_eq!(visitor.record(&game)["result"], "playing");

    let refused = visitor.act(&game, "undo");
    let link = &refused.attributes("#language", "href")[0];
    let mut address = link.to_string();
    while visitor.get(&address).status == 303 {
        address = visitor.get(&address).location();
    }
    assert_eq!(address, game);
    assert_eq!(visitor.get(&game).attributes("html", "lang"), ["ru"]);
}

#[test]
fn a_refused_start_leaves_the_board_that_was_on_screen() {
    let server = Server::start();
    let visitor = server.visitor();
    let typed = visitor.post("/games", "size=7&via=board&cell=z9");
    typed.assert_refused(422, "z9 is off this 7×7 board");
    assert_eq!(typed.attributes("#board", "data-size"), ["7"]);

    let game = visitor.start("opponent=human&moves=h8");
    visitor.start("size=9");
    let id = game.strip_prefix("/games/").unwrap();
    let form = format!("size=3&win_length=5&via=form&shown={id}");
    let refused = visitor.post("/games", &form);
    assert_eq!(refused.status, 422);
    assert!(refused.text(".stage #notice").contains("win length"));
    assert_eq!(refused.stones(), ["h8"]);
    assert_eq!(refused.attributes("#size", "value"), ["3"]);
}

#[test]
fn a_rematch_says_what_it_starts_and_keeps_the_position_and_the_opponent() {
    let server = Server::start();
    let visitor = server.visitor();
    let game = visitor.start("size=9&opponent=level-3&moves=e5 d4");
    visitor.act(&game, "resign").location();
    let page = visitor.get(&game);
    assert_eq!(
        page.text("#rematch small"),
        "Level 3 · you play O · same starting position"
    );
    let rematch = press(&visitor, &page, "#rematch").location();
    let record = visitor.record(&rematch);
    assert_eq!(record["side"], "o");
    assert_eq!(record["opponent"], "level-3");
    assert_eq!(visitor.moves(&rematch)[..2], ["e5", "d4"]);
}

#[test]
fn only_the_form_saves_settings() {
    let server = Server::start();
    let visitor = server.visitor();
    let game = visitor.start("size=9&win_length=4&opponent=level-3&side=x&via=form");
    visitor.act(&game, "resign").location();
    let other = server.visitor().start("size=5&opponent=human&moves=c3");
    let buttons = [
        (game, "#rematch"),
        (format!("{other}/replay"), "form[action='/games']"),
        ("/learning".into(), "#first-game"),
    ];
    for (page, form) in buttons {
        let started = press(&visitor, &visitor.get(&page), form).location();
        assert_eq!(
            visitor.get(&started).attributes(SETTINGS, "value"),
            ["9", "4", "level-3", "x"],
            "{page}"
        );
    }
}

#[test]
fn somebody_without_the_cookie_is_told_why_and_offered_only_what_works() {
    let server = Server::start();
    let game = server.visitor().start("opponent=master&moves=h8 i9");
    let stranger = server.visitor();
    let page = stranger.get(&game);
    assert!(page.text("#watching").contains("allow cookies"));
    assert_eq!(page.text("#board button, #controls button, #typed"), "");
    let links = page.attributes("#controls a", "href");
    assert_eq!(links, ["/".to_owned(), format!("{game}/replay")]);
    for link in links {
        assert_eq!(stranger.get(&link).status, 200);
    }

    let refused = stranger.htmx().play(&game, "a1");
    refused.assert_refused(403, "cookies allowed");
    assert!(refused.text("#watching").contains("only watching"));
}

#[test]
fn without_scripts_resigning_is_asked_about_first() {
    let server = Server::start();
    let visitor = server.visitor();
    let game = visitor.start("opponent=master");
    let question = visitor.get(&format!("{game}/ask/resign?revision=0"));
    assert_eq!(question.text("h1"), "Resign this game?");
    assert_eq!(visitor.record(&game)["result"], "playing");
    press(&visitor, &question, "#question").location();
    assert_eq!(visitor.record(&game)["result"], "o");
}

#[test]
fn the_first_screen_has_the_presets_and_says_only_what_is_known_of_a_board() {
    let server = Server::start();
    let visitor = server.visitor();
    assert_eq!(
        visitor.get("/").attributes("button", "data-preset"),
        ["3-3", "7-4", "15-5", "100-5"]
    );
    for (size, win_length, outlook) in [
        (3, 3, "With best play, this board is a draw."),
        (7, 4, "With perfect play, X can always win on this board."),
        (20, 9, "A long game, and a draw with best play."),
        (12, 6, ""),
    ] {
        let page = visitor.get(&format!("/new?size={size}&win_length={win_length}"));
        assert_eq!(page.text("#outlook"), outlook);
        assert_eq!(page.attributes("#board", "data-size"), [size.to_string()]);
        assert_eq!(page.header("set-cookie"), "");
    }
}
