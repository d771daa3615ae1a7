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
        ["?result=won&lang=ru"]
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
