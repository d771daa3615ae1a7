//! How a turn looks and sounds.

use serde_json::json;

use crate::{chromium::Browser, support::Server};

/// Every answer seems instant, and the pause before a reply lasts until the test ends it.
const HOLD_THE_PAUSE: &str = "const real = setTimeout;
    performance.now = () => 0;
    window.setTimeout = (run, ms) => {
        if (ms < 300 || ms > 350) return real(run, ms);
        window.endPause = run;
        document.body.classList.add('paused');
    }";

#[tokio::test]
async fn the_mark_shows_at_once_and_an_instant_reply_after_a_pause() {
    let server = Server::start();
    let browser = Browser::desktop().await;
    let (visitor, game) = browser.start(&server, "opponent=easy").await;
    browser.run(HOLD_THE_PAUSE).await;
    browser.click("[data-cell=h8]").await;
    browser.find(".paused [data-cell=h8].sent").await;
    assert_eq!(visitor.moves(&game).len(), 2);
    assert_eq!(browser.count("[data-mark=o]").await, 0);
    browser.run("endPause()").await;
    browser.find("[data-mark=o][aria-current]").await;
}

#[tokio::test]
async fn there_is_no_pause_between_two_people_or_with_reduced_motion() {
    let server = Server::start();
    let browser = Browser::desktop().await;
    for (opponent, motion) in [("human", "no-preference"), ("easy", "reduce")] {
        let feature = json!({"name": "prefers-reduced-motion", "value": motion});
        browser.devtools("Emulation.setEmulatedMedia", json!({"features": [feature]}));
        browser
            .start(&server, &format!("opponent={opponent}"))
            .await;
        browser.run(HOLD_THE_PAUSE).await;
        browser.play("h8").await;
        assert_eq!(browser.count(".paused").await, 0);
    }
}

#[tokio::test]
async fn a_stone_sounds_only_for_those_who_turned_that_on() {
    let server = Server::start();
    let browser = Browser::desktop().await;
    let count_notes = "window.notes = 0; OscillatorNode.prototype.start = () => { notes += 1 };
        OscillatorNode.prototype.stop = () => {}";
    browser.start(&server, "opponent=human").await;
    browser.run(count_notes).await;
    browser.play("h8").await;
    assert_eq!(browser.run("return notes").await, 0);

    browser.click("#more summary").await;
    browser.click("#sound").await;
    browser.client.refresh().await.unwrap();
    browser.run(count_notes).await;
    browser.play("i9").await;
    assert_eq!(browser.run("return notes").await, 1);
}
