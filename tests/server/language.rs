use crate::support::{Server, Visitor};

fn language(visitor: &Visitor, path: &str) -> String {
    visitor.get(path).attributes("html", "lang").remove(0)
}

#[test]
fn the_query_comes_first_and_is_remembered_and_otherwise_the_browser_decides() {
    let server = Server::start();
    for (accepted, expected) in [
        ("ru-RU,ru;q=0.9,en;q=0.8", "ru"),
        ("de, ru;q=0.5, en;q=0.7", "en"),
        ("uk, ru;q=0.5", "ru"),
        ("ru;q=0", "en"),
        ("*", "en"),
    ] {
        assert_eq!(
            language(
                &server.visitor().with_header("Accept-Language", accepted),
                "/"
            ),
            expected,
            "{accepted}"
        );
    }
    let visitor = server.visitor().with_header("Accept-Language", "en");
    assert_eq!(
        visitor
            .get("/games?result=won")
            .attributes("#language", "href"),
        ["?result=won&lang=ru&switch=set"]
    );
    assert_eq!(language(&visitor, "/nowhere?lang=ru"), "ru");
    assert_eq!(language(&visitor, "/"), "ru");
    assert!(!visitor.cookies.lock().unwrap().contains_key("inarow"));
    visitor
        .post("/games", "size=2")
        .assert_refused(422, "Размер поля");
}

#[test]
fn a_cyrillic_cell_is_understood_when_only_one_reading_fits_and_otherwise_explained() {
    let server = Server::start();
    let visitor = server.visitor();
    let game = visitor.start("opponent=human");
    visitor.play_all(&game, "с3 Р8 ф1 е5");
    visitor
        .play(&game, "а2")
        .assert_refused(422, "could mean a2 or f2");
    visitor
        .play(&game, "ж2")
        .assert_refused(422, "Latin letter");
    assert_eq!(visitor.moves(&game), ["c3", "h8", "a1", "e5"]);
}

#[test]
fn the_link_ends_at_an_address_without_the_language_unless_cookies_are_blocked() {
    let server = Server::start();
    let visitor = server.visitor();
    let check = visitor
        .get("/games?result=won&lang=ru&switch=set")
        .location();
    assert_eq!(visitor.get(&check).location(), "/games?result=won");
    assert_eq!(language(&visitor, "/games"), "ru");
    assert_eq!(language(&server.visitor(), &check), "ru");
    assert_eq!(visitor.get("//elsewhere?lang=ru&switch=set").status, 404);
}

#[test]
fn a_page_renews_the_choice_and_a_move_or_a_file_does_not() {
    let server = Server::start();
    let visitor = server.visitor();
    let game = visitor.start("opponent=human");
    visitor.get("/?lang=ru");
    let page = visitor.get("/help");
    let renewal = page.header("set-cookie");
    assert!(renewal.starts_with("inarow_lang=ru;") && renewal.contains("Max-Age=34560000"));
    let style = page.attributes("[rel=stylesheet]", "href").remove(0);
    for answer in [visitor.get(&style), visitor.htmx().play(&game, "h8")] {
        assert!(!format!("{:?}", answer.headers).contains("inarow_lang"));
    }
}
