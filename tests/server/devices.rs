//! One player on many browsers, and one browser on many instances.

use std::{
    fs,
    io::{BufRead, BufReader, Read},
    process::Stdio,
};

use serde_json::{Value, json};

use crate::{
    players::{TWO_PLAYERS, add, copy_of, id_of, switch, tables_holding, who},
    support::{Server, Visitor, inarow},
};

fn make_link(browser: &Visitor) -> String {
    let page = browser.post("/player/link", "");
    assert_eq!(page.status, 200);
    page.attributes("#device-link", "href").remove(0)
}

fn secret_of(link: &str) -> &str {
    link.rsplit('/').next().unwrap()
}

/// The first release's database, and a browser with its cookie.
fn released() -> (Server, Visitor) {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(
        "tests/fixtures/0.1.0/inarow.db",
        folder.path().join("inarow.db"),
    )
    .unwrap();
    let server = Server::in_folder(folder, &[]);
    let expected = fs::read_to_string("tests/fixtures/0.1.0/expected.json").unwrap();
    let expected: Value = serde_json::from_str(&expected).unwrap();
    let browser = server.visitor();
    let cookie = expected["cookie"].as_str().unwrap().into();
    browser
        .cookies
        .lock()
        .unwrap()
        .insert("inarow".into(), cookie);
    (server, browser)
}

#[test]
fn a_link_outlasts_previews_and_uses_until_a_new_one_is_made() {
    let server = Server::start();
    let laptop = server.visitor();
    let game = laptop.start(TWO_PLAYERS);
    let link = make_link(&laptop);
    let messenger = server.visitor();
    for _ in 0..2 {
        assert_eq!(
            messenger.get(&link).attributes("main form", "action"),
            [link.as_str()]
        );
    }
    assert!(messenger.cookies.lock().unwrap().is_empty());

    let phone = server.visitor();
    phone.post(&link, "").location();
    assert_eq!(who(&phone), who(&laptop));
    assert_eq!(phone.get("/").attributes("#size", "value"), ["7"]);
    phone.play_all(&game, "a1");
    laptop.play_all(&game, "b2");

    let shared = server.visitor();
    let own = add(&shared, "Bob");
    for _ in 0..2 {
        shared.post(&link, "").location();
    }
    assert_eq!(shared.history(""), [game]);
    assert_eq!(who(&shared)["others"], json!([{"id": own, "name": "Bob"}]));
    assert_eq!(switch(&phone, &own), 403);

    make_link(&phone);
    messenger
        .get(&link)
        .assert_refused(404, "device link does not work");
    messenger
        .post(&link, "")
        .assert_refused(404, "device link does not work");
    assert!(messenger.cookies.lock().unwrap().is_empty());
    assert_eq!(id_of(&shared), id_of(&laptop));
}

#[test]
fn a_link_is_shown_whole_and_is_in_no_table_cache_or_referer() {
    let server = Server::with(&["--public-url", "https://games.example/ttt"]);
    let browser = server.visitor();
    let page = browser.post("/ttt/player/link", "");
    let link = page.attributes("#device-link", "href").remove(0);
    assert!(link.starts_with("/ttt/player/link/"));
    assert_eq!(
        page.text("#device-link"),
        format!("https://games.example{link}")
    );
    assert_eq!(page.attributes(".qr path", "d").len(), 1);
    assert!(page.text("main").contains("recovery key"));
    assert_eq!(page.header("cache-control"), "no-store");
    assert_eq!(tables_holding(&server, secret_of(&link)), [""; 0]);
    assert_eq!(
        browser.get(&link).header("referrer-policy"),
        "strict-origin"
    );
}

#[test]
fn a_link_is_not_logged() {
    let folder = tempfile::tempdir().unwrap();
    let mut process = inarow()
        .args(["--listen", "127.0.0.1:0", "--data"])
        .arg(folder.path())
        .env("RUST_LOG", "debug")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut said = BufReader::new(process.stdout.take().unwrap()).lines();
    let greeting = said.next().unwrap().unwrap();
    let browser = Visitor::new(format!("http://{}", greeting.split('/').nth(2).unwrap()));
    let link = make_link(&browser);
    browser.get(&link);
    browser.post(&link, "");
    browser.get(&format!("{link}/more"));
    process.kill().unwrap();
    process.wait().unwrap();

    let mut log = String::new();
    process.stderr.unwrap().read_to_string(&mut log).unwrap();
    assert!(log.contains("POST /player/link/{secret} 303"), "{log}");
    assert!(!log.contains(secret_of(&link)), "{log}");
}

#[test]
fn signing_out_ends_linked_browsers_copies_of_a_released_cookie_and_the_link() {
    let (server, laptop) = released();
    let copy = copy_of(&server, &laptop);
    let player = id_of(&laptop);
    let games = laptop.history("");
    let link = make_link(&laptop);
    let phone = server.visitor();
    let bob = add(&phone, "Bob");
    phone.post(&link, "").location();

    laptop.post("/player/sign-out-others", "").location();
    assert_eq!(id_of(&phone), bob);
    assert_eq!(who(&copy)["id"], Value::Null);
    for other in [&copy, &phone] {
        assert_eq!(switch(other, &player), 403);
        assert_eq!(other.play(&games[0], "a1").status, 403);
        assert_eq!(other.post(&link, "").status, 404);
    }

    // An answer that was on its way sets the old cookie again.
    let late = copy.cookies.lock().unwrap().clone();
    laptop.cookies.lock().unwrap().extend(late);
    assert_eq!(id_of(&laptop), player);
    assert_eq!(laptop.history(""), games);
    let front = laptop.get("/");
    assert_eq!(front.attributes("#size", "value"), ["100"]);
    assert_eq!(front.stones().len(), 2);
}

#[test]
fn a_sign_out_whose_answer_is_lost_can_be_sent_again_but_only_from_its_page() {
    let server = Server::start();
    for names in [&["Ann"][..], &["Bob", "Ann"]] {
        let browser = server.visitor();
        for name in names {
            add(&browser, name);
        }
        let before = who(&browser);
        let form_of = |browser: &Visitor| {
            let values = browser
                .get("/player")
                .attributes("#sign-out input", "value");
            format!("player={}&nonce={}", values[0], values[1])
        };
        let form = form_of(&browser);
        let copy = copy_of(&server, &browser);
        let copys_form = form_of(&copy);
        let path = "/player/sign-out-others";
        copy_of(&server, &browser).post(path, &form).location();

        assert_eq!(copy.post(path, &copys_form).status, 403);
        browser.post(path, &form).location();
        assert_eq!(who(&browser), before);
    }
}

#[test]
fn two_instances_on_one_host_leave_each_others_cookies_alone() {
    let (_first, browser) = released();
    let cookie = browser.cookies.lock().unwrap()["inarow"].clone();
    let second = Server::start();
    let mut same_browser = second.visitor();
    same_browser.cookies = browser.cookies.clone();

    let game = same_browser.start(TWO_PLAYERS);
    assert_eq!(browser.cookies.lock().unwrap()["inarow"], cookie);
    let own = browser.start("size=9&opponent=human");
    assert_eq!(browser.history("")[0], own);
    assert_eq!(same_browser.history(""), [game]);
    assert_eq!(same_browser.get("/").attributes("#size", "value"), ["7"]);
}
