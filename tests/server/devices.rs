//! One player on many browsers, and one browser on many instances.

use std::{
    fs,
    io::{BufRead, BufReader, Read},
    path::Path,
    process::Stdio,
};

use serde_json::{Value, json};

use crate::{
    player_deletion::tables_holding,
    players::{TWO_PLAYERS, add, id_of, switch, who},
    support::{Answer, Server, Visitor, inarow},
};

fn make_link(browser: &Visitor) -> String {
    let page = browser.post("/player/link", "");
    assert_eq!(page.status, 200);
    page.attributes("#device-link", "href").remove(0)
}

/// What a command that names a file printed.
fn run(server: &Server, command: &str, file: &Path) -> String {
    let output = inarow()
        .arg(command)
        .arg(file)
        .arg("--data")
        .arg(server.folder())
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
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
    assert_eq!(who(&messenger)["id"], Value::Null);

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
    assert_eq!(who(&messenger)["id"], Value::Null);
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
    let copy = laptop.copy();
    let player = id_of(&laptop);
    let games = laptop.history("");
    let link = make_link(&laptop);
    let phone = server.visitor();
    let bob = add(&phone, "Bob");
    phone.post(&link, "").location();

    laptop.get(&laptop.post("/player/sign-out-others", "").location());
    assert_eq!(id_of(&phone), bob);
    assert_eq!(who(&copy)["id"], Value::Null);
    for other in [&copy, &phone] {
        assert_eq!(switch(other, &player), 403);
        assert_eq!(other.play(&games[0], "a1").status, 403);
        assert_eq!(other.post(&link, "").status, 404);
    }

    assert_eq!(id_of(&laptop), player);
    assert_eq!(laptop.history(""), games);
    let front = laptop.get("/");
    assert_eq!(front.attributes("#size", "value"), ["100"]);
    assert_eq!(front.stones().len(), 2);
}

#[test]
fn signing_out_asks_first_and_this_browser_keeps_the_player_if_the_answer_is_lost() {
    let server = Server::start();
    let laptop = server.visitor();
    let game = laptop.start(TWO_PLAYERS);
    let (phone, copy) = (server.visitor(), laptop.copy());
    phone.post(&make_link(&laptop), "").location();
    let question = laptop.get(&laptop.get("/player").attributes("#sign-out", "href")[0]);
    assert_eq!(id_of(&phone), id_of(&laptop));

    question.submit(&laptop.copy(), "#question", "").location();
    assert_eq!(who(&phone)["id"], Value::Null);
    assert_eq!(laptop.history(""), [&*game]);

    laptop.get(&question.submit(&laptop, "#question", "").location());
    assert_eq!(laptop.history(""), [game]);
    assert_eq!(who(&copy)["id"], Value::Null);
    // A late request with the old cookie must not be answered with one that replaces the new.
    assert_eq!(copy.get("/").header("set-cookie"), "");
}

#[test]
fn a_browser_that_was_signed_out_is_told_so_and_its_old_page_makes_no_player() {
    let server = Server::start();
    let laptop = server.visitor();
    let game = laptop.start(TWO_PLAYERS);
    let phone = server.visitor();
    phone.post(&make_link(&laptop), "").location();
    let others = [phone, laptop.copy()].map(|other| (other.get("/player"), other));
    laptop.get(&laptop.post("/player/sign-out-others", "").location());

    for (old_page, other) in others {
        let renamed = old_page.submit(&other, "form:has(#name)", "name=Ann");
        renamed.assert_refused(403, "signed out from another device");
        other
            .play(&game, "a1")
            .assert_refused(403, "signed out from another device");
        assert!(other.get("/").text("#signed-out").contains("signed out"));
        assert_eq!(server.stored("SELECT count(*) FROM players"), 1);
    }
}

#[test]
fn a_reload_shows_the_same_link_and_a_new_one_asks_first() {
    let server = Server::start();
    let browser = server.visitor();
    browser.start(TWO_PLAYERS);
    let link_in = |page: Answer| page.attributes("#device-link", "href").remove(0);
    let first_page = browser.get("/player");
    let link = link_in(first_page.submit(&browser, "#make-link", ""));
    server.visitor().post(&link, "").location();
    assert_eq!(link_in(first_page.submit(&browser, "#make-link", "")), link);

    let question = browser.get(&browser.get("/player").attributes("#new-link", "href")[0]);
    assert_eq!(browser.get(&link).status, 200);
    let new = link_in(question.submit(&browser, "#question", ""));
    let refused = first_page.submit(&browser, "#make-link", "");
    refused.assert_refused(409, "No link was made");
    assert_eq!([&link, &new].map(|it| browser.get(it).status), [404, 200]);
}

#[test]
fn a_player_leaves_one_browser_unless_nothing_else_could_reach_them() {
    let server = Server::start();
    let home = server.visitor();
    let game = home.start(TWO_PLAYERS);
    home.post("/player/leave", "")
        .assert_refused(409, "Make a device link first");

    let borrowed = server.visitor();
    let owner = add(&borrowed, "Owner");
    borrowed.post(&make_link(&home), "").location();
    let question = borrowed.get(&borrowed.get("/player").attributes("#leave", "href")[0]);
    question.submit(&borrowed, "#question", "").location();
    assert_eq!(
        who(&borrowed),
        json!({"id": owner, "name": "Owner", "ratings": [], "others": []})
    );
    assert_eq!(switch(&borrowed, &id_of(&home)), 403);
    assert_eq!(home.history(""), [game]);
}

#[test]
fn a_restore_locks_no_owner_out_and_carries_sign_outs_over_or_says_that_it_could_not() {
    for (is_former_sound, words) in [
        (true, "Carried the sign-outs"),
        (false, "Could not carry the sign-outs"),
    ] {
        let mut server = Server::start();
        let (laptop, phone) = (server.visitor(), server.visitor());
        let game = laptop.start(TWO_PLAYERS);
        let (link, copy) = (make_link(&laptop), laptop.copy());
        phone.post(&link, "").location();
        let backup = server.folder().join("backup.db");
        run(&server, "backup", &backup);
        laptop.get(&laptop.post("/player/sign-out-others", "").location());
        assert!(server.signal("TERM"));
        if !is_former_sound {
            fs::write(server.database(), "damaged").unwrap();
        }

        assert!(run(&server, "restore", &backup).contains(words));
        server.restart();
        assert_eq!(who(&copy)["id"].is_null(), is_former_sound);
        assert_eq!(laptop.history(""), [game]);
        assert_eq!(who(&phone)["id"].is_null(), is_former_sound);
        assert_eq!(phone.get(&link).status == 404, is_former_sound);
    }
}

#[test]
fn a_restore_keeps_the_device_that_was_linked_after_the_backup_and_signed_the_old_one_out() {
    let mut server = Server::start();
    let (laptop, phone) = (server.visitor(), server.visitor());
    let game = laptop.start(TWO_PLAYERS);
    let backup = server.folder().join("backup.db");
    run(&server, "backup", &backup);
    phone.post(&make_link(&laptop), "").location();
    phone.post("/player/sign-out-others", "").location();
    server.kill();

    run(&server, "restore", &backup);
    server.restart();
    assert_eq!(phone.history(""), [game]);
    assert_eq!(who(&laptop)["id"], Value::Null);
}

#[test]
fn a_backup_from_before_the_upgrade_still_knows_a_browser_whose_cookie_has_been_replaced() {
    for has_sign_out in [false, true] {
        let (mut server, browser) = released();
        let history = browser.history("");
        assert!(!history.is_empty() && !browser.cookies.lock().unwrap().contains_key("inarow"));
        if has_sign_out {
            let other = server.visitor();
            other.start(TWO_PLAYERS);
            other.get(&other.post("/player/sign-out-others", "").location());
        }
        server.kill();
        let backup = server.folder().join("backup.db");
        fs::copy("tests/fixtures/0.1.0/inarow.db", &backup).unwrap();
        assert!(run(&server, "restore", &backup).contains("Carried"));
        server.restart();
        assert_eq!(browser.history(""), history);
    }
}

#[test]
fn two_instances_on_one_host_leave_each_others_cookies_alone() {
    let (_first, browser) = released();
    let second = Server::start();
    let mut same_browser = second.visitor();
    same_browser.cookies = browser.cookies.clone();

    let game = same_browser.start(TWO_PLAYERS);
    assert!(browser.cookies().contains_key("inarow"));
    let own = browser.start("size=9&opponent=human");
    assert_eq!(browser.history("")[0], own);
    assert_eq!(same_browser.history(""), [game]);
    assert_eq!(same_browser.get("/").attributes("#size", "value"), ["7"]);
}
