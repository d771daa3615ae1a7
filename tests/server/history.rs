use crate::support::Server;

const WON: &str = "size=3&opponent=human&moves=a1 b1 a2 b2 a3";

#[test]
fn a_game_is_in_its_owners_history_after_a_restart() {
    let mut server = Server::start();
    let visitor = server.visitor();
    let game = visitor.start(WON);
    server.restart();
    assert!(
        server
            .data_line
            .contains(server.database().to_str().unwrap())
    );
    assert_eq!(visitor.history(""), [game]);
    let row = visitor.get("/games").text(".games li");
    assert!(
        ["Two players", "3×3", "X won", "5 moves", "UTC"]
            .iter()
            .all(|part| row.contains(part)),
        "{row}"
    );
    assert!(server.visitor().history("").is_empty());
}

#[test]
fn a_double_click_on_new_game_leaves_one_game_in_the_history() {
    for form in [
        "opponent=master",
        "opponent=master&side=o",
        "opponent=master&side=random",
        "opponent=master&moves=h8",
        "opponent=master&cell=h8",
        "opponent=human&cell=h8",
    ] {
        let server = Server::start();
        let visitor = server.visitor();
        let first = visitor.start(form).replace("#h8", "");
        let second = visitor.start(form).replace("#h8", "");
        assert_eq!(visitor.history(""), [second.as_str()]);
        visitor.play_all(&first, "a1");
        assert_eq!(visitor.history(""), [second, first]);
    }
}

#[test]
fn pages_run_both_ways_newest_first_with_totals() {
    let server = Server::start();
    let visitor = server.visitor();
    let mut games: Vec<_> = (0..45)
        .map(|number| {
            let size = 3 + number % 4;
            let game = visitor.start(&format!("size={size}&win_length=3&opponent=human"));
            visitor.play_all(&game, "a1 b1 a2 b2 a3");
            game
        })
        .collect();
    games.reverse();
    let mut page = visitor.get("/games");
    let mut seen = Vec::new();
    assert_eq!(page.text("tbody td"), "45000");
    loop {
        seen.extend(page.attributes(".whole", "href"));
        let Some(older) = page.attributes("[rel=next]", "href").pop() else {
            break;
        };
        page = visitor.get(&older);
    }
    assert_eq!(seen, games);
    assert_eq!(
        visitor
            .get(&page.attributes("[rel=prev]", "href")[0])
            .attributes(".whole", "href"),
        games[20..40]
    );
}

#[test]
fn filters_narrow_the_list_and_a_deleted_game_is_gone() {
    let server = Server::start();
    let visitor = server.visitor();
    let at_one_screen = visitor.start(WON);
    let won = visitor.start(&WON.replace("human", "level-1"));
    let open = visitor.start("opponent=master");
    // Both sides of a game at one screen are the player's, so it is not their win.
    assert_eq!(visitor.history("?result=won"), [won.as_str()]);
    assert_eq!(
        visitor.history("?opponent=master&board=15-5"),
        [open.as_str()]
    );
    assert!(visitor.history("?result=won&board=15-5").is_empty());
    visitor
        .get("/games?result=maybe")
        .assert_refused(422, "“maybe”");
    visitor.act(&at_one_screen, "delete").location();
    visitor.act(&won, "delete").location();
    assert_eq!(visitor.history(""), [open]);
    assert_eq!(visitor.get(&won).status, 404);
    assert_eq!(visitor.get("/games").text("tbody td"), "0001");
}

#[test]
fn anyone_can_step_through_a_replay() {
    let server = Server::start();
    let game = server.visitor().start(WON);
    let stones = |query: &str| {
        server
            .visitor()
            .get(&format!("{game}/replay{query}"))
            .stones()
    };
    assert!(stones("?ply=0").is_empty());
    assert_eq!(stones("?ply=2"), ["a1", "b1"]);
    assert_eq!(stones("").len(), 5);
    assert_eq!(stones("?ply=99").len(), 5);
}

#[test]
fn deleting_asks_first_and_returns_to_the_same_page_of_the_same_filter() {
    let server = Server::start();
    let visitor = server.visitor();
    visitor.start("opponent=level-1");
    let games: Vec<_> = (0..22).map(|_| visitor.start(WON)).collect();
    let first_page = visitor.get("/games?board=3-3");
    let place = first_page.attributes("[rel=next]", "href").remove(0);
    let question = visitor.get(&place).attributes(".delete", "href").remove(0);
    let action = visitor
        .get(&question)
        .attributes("main form", "action")
        .remove(0);
    assert_eq!(visitor.get(&games[1]).status, 200);
    assert_eq!(server.visitor().get(&question).status, 403);

    assert_eq!(visitor.post(&action, "").location(), place);
    let page = visitor.get(&place);
    assert_eq!(page.attributes(".whole", "href"), [games[0].as_str()]);
    assert_eq!(page.text("h1 small"), "21 games");
    assert_eq!(visitor.post(&action, "").location(), place);
    assert_eq!(visitor.get(&question).location(), place);

    visitor.act(&games[0], "delete").location();
    let emptied = visitor.get(&place);
    assert_eq!(emptied.attributes(".whole", "href").len(), 20);
    assert!(emptied.attributes(".pager [rel]", "href").is_empty());
}

#[test]
fn the_totals_at_a_glance_are_those_against_the_computer_once_there_are_any() {
    let server = Server::start();
    let visitor = server.visitor();
    let shared = visitor.start("size=3&opponent=human");
    visitor.play_all(&shared, "a1 b1 a2 b2 a3");
    assert_eq!(
        visitor.get("/games").text(".figures div"),
        "Wins for X 1Drawn 0Wins for O 0"
    );
    let lost = visitor.start("opponent=level-1");
    visitor.play_all(&lost, "h8");
    visitor.act(&lost, "resign");
    assert_eq!(
        visitor.get("/games").text(".figures div"),
        "Won 0Drawn 0Lost 1"
    );
}
