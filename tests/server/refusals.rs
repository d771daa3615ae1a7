use crate::support::Server;

#[test]
fn bad_settings_come_back_as_typed_with_the_reason_beside_the_field() {
    let server = Server::start();
    let visitor = server.visitor();
    for size in ["2", "101", "-1", "1e1", "abc", "\"><b>"] {
        let page = visitor.post("/games", &format!("size={size}&win_length=3"));
        page.assert_refused(422, "from 3 to 100");
        assert_eq!(
            page.attributes("#size[aria-describedby=size-fault]", "value"),
            [size]
        );
    }
    let page = visitor.post("/games", "size=3&win_length=5");
    assert!(page.text("#win_length-fault").contains("board size, 3"));
    visitor
        .post("/games", "opponent=<i>")
        .assert_refused(422, "“<i>”");
    visitor
        .post("/games", "moves=h8 i9 h8")
        .assert_refused(422, "Move 3, h8");
    assert!(visitor.history("").is_empty());
}

#[test]
fn bad_cells_are_named_and_change_nothing() {
    let server = Server::start();
    let visitor = server.visitor();
    let game = visitor.start("opponent=human&moves=h8");
    for (cell, words) in [
        ("h8", "already taken"),
        ("p1", "off this 15×15"),
        ("<b>", "“<b>” is not a cell"),
        ("", "No cell"),
    ] {
        visitor.play(&game, cell).assert_refused(422, words);
        visitor.htmx().play(&game, cell).assert_refused(422, words);
    }
    assert_eq!(visitor.moves(&game), ["h8"]);
}

#[test]
fn the_second_of_two_tabs_is_told_and_shown_the_board() {
    let server = Server::start();
    let visitor = server.visitor();
    let game = visitor.start("opponent=human");
    visitor
        .post(&format!("{game}/moves"), "cell=h8&revision=0")
        .location();
    for tab in [visitor.clone(), visitor.htmx()] {
        let answer = tab.post(&format!("{game}/moves"), "cell=a1&revision=0");
        answer.assert_refused(409, "board has changed");
        assert_eq!(answer.stones(), ["h8"]);
    }
}

#[test]
fn strangers_and_altered_cookies_may_look_but_not_touch() {
    let server = Server::start();
    let owner = server.visitor();
    let stranger = server.visitor();
    let forger = server.visitor();
    let game = owner.start("opponent=human&moves=h8");
    stranger.start("");
    // The owner's browser id, under the stranger's signature.
    let (name, value) = owner.cookies().pop_first().unwrap();
    let signature = &stranger.cookies()[&name][..44];
    forger.set_cookie(&name, &format!("{signature}{}", &value[44..]));
    for other in [stranger, forger, server.visitor()] {
        assert_eq!(other.get(&game).stones(), ["h8"]);
        other
            .play(&game, "a1")
            .assert_refused(403, "Only the player");
        for action in ["undo", "resign", "delete"] {
            other
                .act(&game, action)
                .assert_refused(403, "Only the player");
        }
    }
    assert_eq!(owner.record(&game)["revision"], 1);
}

#[test]
fn posts_from_other_sites_are_refused() {
    let server = Server::start();
    let visitor = server.visitor();
    let game = visitor.start("opponent=human");
    for (name, value) in [
        ("Sec-Fetch-Site", "cross-site"),
        ("Sec-Fetch-Site", "same-site"),
        ("Origin", "http://other.example"),
        ("Origin", "null"),
    ] {
        visitor
            .with_header(name, value)
            .play(&game, "h8")
            .assert_refused(403, "another site");
    }
    visitor
        .with_header("Origin", &server.url(""))
        .play_all(&game, "h8");
    visitor
        .with_header("Sec-Fetch-Site", "same-origin")
        .play_all(&game, "h9");
}

#[test]
fn wrong_addresses_and_huge_bodies_get_real_error_pages() {
    let server = Server::start();
    let visitor = server.visitor();
    visitor
        .get("/games/unknown")
        .assert_refused(404, "no such game");
    visitor.get("/nowhere").assert_refused(404, "no page");
    visitor
        .post("/help", "")
        .assert_refused(405, "kind of request");
    visitor
        .post("/games", &format!("moves={}", "a".repeat(1 << 20)))
        .assert_refused(413, "1 MiB");
}

#[test]
fn a_control_character_in_a_field_is_never_echoed() {
    let server = Server::start();
    let visitor = server.visitor();
    let puzzle = visitor.get("/puzzles/next").location();
    for page in [
        visitor.post("/games", "size=1%005&x_name=a%00b&moves=h%1b8"),
        visitor.post("/player", "name=a%00b"),
        visitor.post(&puzzle, "cell=a%00b"),
        visitor.upload(&[("text", b"h8\0i9")]),
        visitor.get("/analysis?moves=a%00b"),
        visitor.htmx().get("/games?result=a%00b"),
    ] {
        assert_eq!(page.status, 422);
        assert!(page.body.contains('\u{fffd}') && !page.body.contains(['\0', '\u{1b}']));
    }
}
