//! The history, the import and the language, in the ways that only a browser shows.

use serde_json::json;

use crate::{chromium::Browser, support::Server};

async fn without_scripts() -> Browser {
    Browser::with(json!({"prefs": {"profile.managed_default_content_settings.javascript": 2}}))
        .await
}

#[tokio::test]
async fn times_are_local_and_in_the_language_of_the_page() {
    let server = Server::start();
    let browser = Browser::desktop().await;
    browser.start(&server, "opponent=human").await;
    let database = rusqlite::Connection::open(server.database()).unwrap();
    let evening = "UPDATE games SET created_at = unixepoch('2025-05-31 20:15')";
    database.execute(evening, []).unwrap();
    browser.devtools(
        "Emulation.setTimezoneOverride",
        json!({"timezoneId": "Asia/Vladivostok"}),
    );
    browser.open(&server.url("/games?lang=ru")).await;
    let time = browser.text("time").await;
    assert!(
        time.starts_with("1 июн") && time.ends_with("6:15"),
        "{time}"
    );
}

#[tokio::test]
async fn without_scripts_times_say_that_they_are_utc() {
    let server = Server::start();
    let browser = without_scripts().await;
    browser.open(&server.url("/")).await;
    browser.click("[data-cell=h8]").await;
    browser.find("[data-cell=h8][data-mark]").await;
    browser.open(&server.url("/games")).await;
    assert!(browser.text("time").await.ends_with(" UTC"));
}

#[tokio::test]
async fn a_two_player_result_is_in_plain_ink_and_the_printed_list_has_no_controls() {
    let server = Server::start();
    let browser = Browser::desktop().await;
    let (visitor, game) = browser.start(&server, "size=3&opponent=human").await;
    visitor.play_all(&game, "a1 b1 a2 b2 c3 b3");
    browser.open(&server.url("/games")).await;
    assert_eq!(browser.text(".result").await, "O won");
    let colours = "return ['.result', 'h1']
        .map((part) => getComputedStyle(document.querySelector(part)).color)";
    let colours = browser.run(colours).await;
    assert_eq!(colours[0], colours[1]);

    browser.devtools("Emulation.setEmulatedMedia", json!({"media": "print"}));
    let shown = "return ['.top nav', '.filters', '.entry-menu', '.totals table', '.thumbnail']
        .filter((part) => document.querySelector(part).checkVisibility())";
    assert_eq!(
        browser.run(shown).await,
        json!([".totals table", ".thumbnail"])
    );
}

#[tokio::test]
async fn on_a_narrow_phone_totals_import_and_downloads_are_on_the_first_screen() {
    let server = Server::start();
    let browser = Browser::desktop().await;
    let name = "Ш".repeat(24);
    let form = format!("size=3&opponent=human&x_name={name}&o_name={name}");
    let (visitor, game) = browser.start(&server, &form).await;
    visitor.play_all(&game, "a1 b1 a2 b2 a3");
    browser.devtools(
        "Emulation.setDeviceMetricsOverride",
        json!({"width": 320, "height": 667, "deviceScaleFactor": 1, "mobile": true}),
    );
    browser.open(&server.url("/games?lang=ru")).await;
    let below_the_fold = "return ['.figures', '[href$=import]', '.filters', '.entry-menu summary']
        .filter((part) => document.querySelector(part).getBoundingClientRect().bottom > 667)";
    assert_eq!(browser.run(below_the_fold).await, json!([]));
    browser.click(".entry-menu summary").await;
    assert_eq!(browser.text("[href$=sgf]").await, "SGF");
    browser.click(".totals summary").await;
    let width = "return document.documentElement.scrollWidth";
    assert_eq!(browser.run(width).await, 320);
    browser.open(&server.url(&game)).await;
    assert_eq!(browser.run(width).await, 320);
}

#[tokio::test]
async fn a_refused_import_keeps_its_text_through_back_reload_and_the_language_link() {
    let server = Server::start();
    let browser = without_scripts().await;
    // The second is too long for an address.
    for text in ["h8 h8".to_owned(), format!("h8 h8 # {}", "?".repeat(1400))] {
        let assert_kept = async |language: &str| {
            browser.find(&format!("html[lang={language}] .fault")).await;
            let kept = browser.find("#text").await.prop("value").await.unwrap();
            assert_eq!(kept.as_ref(), Some(&text));
        };
        browser.open(&server.url("/import?lang=en")).await;
        browser.click("#text").await;
        browser.devtools("Input.insertText", json!({"text": text}));
        browser.click(".import button").await;
        assert_kept("en").await;
        browser.open(&server.url("/help")).await;
        browser.client.back().await.unwrap();
        assert_kept("en").await;
        browser.client.refresh().await.unwrap();
        assert_kept("en").await;
        browser.click("#language").await;
        assert_kept("ru").await;
    }
}

#[tokio::test]
async fn back_does_not_undo_a_choice_of_language() {
    let server = Server::start();
    let browser = without_scripts().await;
    browser.open(&server.url("/help")).await;
    for language in ["ru", "en"] {
        browser.click("#language").await;
        browser.find(&format!("html[lang={language}]")).await;
    }
    browser.client.back().await.unwrap();
    browser.open(&server.url("/games")).await;
    assert_eq!(browser.text("#language").await, "Русский");
}

#[tokio::test]
async fn a_page_keeps_to_one_language_when_another_tab_switches() {
    let server = Server::start();
    let browser = Browser::desktop().await;
    browser.start(&server, "size=3&opponent=human").await;
    browser
        .run("return fetch('/help?lang=ru').then(({ok}) => ok)")
        .await;
    browser.click("[data-cell=b2]").await;
    browser.find("#controls[data-revision='1']").await;
    assert_eq!(browser.text("#status strong").await, "O to move");
    browser.client.refresh().await.unwrap();
    assert_eq!(browser.text("#language").await, "English");
}
