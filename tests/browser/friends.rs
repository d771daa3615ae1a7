//! A friend by link, in two browsers and in many tabs.

use serde_json::json;

use crate::{
    chromium::Browser,
    support::{Friends, Server},
};

/// Keeps the address of each request from then on in `asked`.
async fn set_tab_hidden(browser: &Browser, is_hidden: bool) {
    let script = format!(
        "Object.defineProperty(document, 'hidden', {{ value: {is_hidden}, configurable: true }});
        window.note ??= ({{ detail }}) => asked.push(detail.pathInfo.finalRequestPath);
        window.asked = [];
        document.addEventListener('htmx:beforeSend', note);
        document.dispatchEvent(new Event('visibilitychange'));
        window.askedAtOnce = [...asked]"
    );
    browser.run(&script).await;
}

#[tokio::test]
async fn two_profiles_play_a_clocked_game_through_a_restart() {
    let mut server = Server::start();
    let ann = Browser::desktop().await;
    let bob = Browser::desktop().await;
    let settings = "opponent=friend&size=3&clock_seconds=600&increment_seconds=2&name=Ann";
    let (visitor, game) = ann.start(&server, settings).await;
    let link = ann.find("#invitation-link").await.prop("value").await;
    bob.open(&link.unwrap().unwrap()).await;
    bob.find("#join-name").await.send_keys("Bob").await.unwrap();
    bob.click("#join button").await;
    bob.find("#resign").await;
    ann.find("#resign").await;
    assert_eq!(ann.text(".seat.o span").await, "Bob");

    ann.play("a1").await;
    bob.find("#a1").await;
    bob.play("c1").await;
    ann.find(".seat.x .clock.running").await;

    server.kill();
    ann.click("[data-cell=a2]").await;
    ann.find("#retry").await;
    assert_eq!(ann.count("#a2, .sent").await, 0);
    server.restart();
    bob.find("#a2").await;
    assert_eq!(visitor.moves(&game), ["a1", "c1", "a2"]);

    set_tab_hidden(&ann, true).await;
    bob.play("c2").await;
    ann.find("#c2").await;
    assert_eq!(ann.client.title().await.unwrap(), "Your turn · inarow");
    let holds_none = "return asked.length > 0 && asked.every((url) => url.includes('wait=no'))";
    assert_eq!(ann.run(holds_none).await, true);

    ann.play("a3").await;
    bob.find("#status .lost").await;
    ann.click("#rematch button").await;
    bob.click("#accept").await;
    for browser in [&ann, &bob] {
        browser.find("#controls[data-result=playing]").await;
        assert_eq!(browser.text(".seat.x span").await, "Bob");
        assert_eq!(browser.text(".seat.o em").await, "1");
    }
    // The answer to an ordinary move leaves the score out, so the page has to keep it.
    bob.play("b2").await;
    ann.find("#b2").await;
    for browser in [&ann, &bob] {
        assert_eq!(browser.text(".seat.o em").await, "1");
    }
}

#[tokio::test]
async fn only_a_hidden_tab_says_that_it_is_away() {
    let server = Server::start();
    let browser = Browser::desktop().await;
    let (_, game) = browser.start(&server, "opponent=friend").await;
    set_tab_hidden(&browser, true).await;
    server.visitor().act(&game, "join").location();
    browser.find("#resign").await;
    let is_away = "return asked.length > 0 && asked.every((url) => url.includes('away=yes'))";
    assert_eq!(browser.run(is_away).await, true);

    set_tab_hidden(&browser, false).await;
    let asked = browser.run("return askedAtOnce").await;
    assert_eq!(
        asked,
        json!([format!("{game}/live?after=1&ply=0&wait=yes")])
    );
}

#[tokio::test]
async fn eight_live_games_in_eight_windows_all_load_and_take_moves() {
    let server = Server::start();
    let browser = Browser::desktop().await;
    let (ann, _) = browser.start(&server, "opponent=human").await;
    let bob = server.visitor();
    let mut windows = Vec::new();
    for _ in 0..8 {
        let friends = Friends {
            game: ann.start("opponent=friend&size=3"),
            ann: ann.clone(),
            bob: bob.clone(),
        };
        bob.act(&friends.game, "join").location();
        let window = browser.client.new_window(false).await.unwrap().handle;
        browser
            .client
            .switch_to_window(window.clone())
            .await
            .unwrap();
        browser.open(&server.url(&friends.game)).await;
        windows.push((window, friends));
    }
    for (window, friends) in windows {
        browser.client.switch_to_window(window).await.unwrap();
        browser.play("b2").await;
        friends.play("a1");
        browser.find("#a1").await;
        assert_eq!(browser.text("#notice").await, "");
        assert_eq!(ann.record(&friends.game)["moves"], json!(["b2", "a1"]));
    }
}
