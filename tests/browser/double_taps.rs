//! A double tap is one action, whatever its first half puts under the finger.

use std::time::{SystemTime, UNIX_EPOCH};

use serde_json::{Value, json};

use crate::{
    chromium::Browser,
    support::{Friends, Server, eventually},
};

/// When a press was made, in seconds. Events carry this, so no test depends on how quickly it runs.
#[derive(Clone, Copy)]
struct Moment(f64);

impl Moment {
    fn now() -> Moment {
        Moment(
            SystemTime::now()
                .duration_since(UNIX_EPOCH)
                .unwrap()
                .as_secs_f64(),
        )
    }

    fn after(self, milliseconds: u32) -> Moment {
        Moment(self.0 + f64::from(milliseconds) / 1000.0)
    }
}

impl Browser {
    async fn middle(&self, selector: &str) -> Value {
        self.find(selector).await;
        let script = format!(
            "const element = document.querySelector({});
            element.scrollIntoView({{block: 'nearest'}});
            const {{x, y, width, height}} = element.getBoundingClientRect();
            return [x + width / 2, y + height / 2]",
            json!(selector)
        );
        self.run(&script).await
    }

    fn tap_at(&self, at: &Value, Moment(timestamp): Moment) {
        for kind in ["mousePressed", "mouseReleased"] {
            let event = json!({"type": kind, "x": at[0], "y": at[1], "button": "left", "clickCount": 1, "timestamp": timestamp});
            self.devtools("Input.dispatchMouseEvent", event);
        }
    }

    fn enter_at(&self, Moment(timestamp): Moment) {
        for kind in ["keyDown", "keyUp"] {
            let event = json!({"type": kind, "key": "Enter", "text": "\r", "windowsVirtualKeyCode": 13, "timestamp": timestamp});
            self.devtools("Input.dispatchKeyEvent", event);
        }
    }

    /// Taps `control`, waits for `result`, and taps the same spot again with `under` moved there.
    /// Returns whether the second tap reached it.
    async fn second_tap_lands(&self, control: &str, result: &str, under: &str, gap: u32) -> bool {
        let (at, first) = (self.middle(control).await, Moment::now());
        self.tap_at(&at, first);
        self.find(result).await;
        let script = format!(
            "const element = document.querySelector({});
            Object.assign(element.style, {{position: 'fixed', zIndex: 99, left: '{}px', top: '{}px', translate: '-50% -50%'}});
            window.hasLanded = false;
            element.addEventListener('click', (event) => {{ hasLanded = true; event.preventDefault() }})",
            json!(under), at[0], at[1]
        );
        self.run(&script).await;
        self.tap_at(&at, first.after(gap));
        self.run("return hasLanded").await == true
    }
}

#[tokio::test]
async fn the_second_half_reaches_no_control_that_the_first_has_brought() {
    let server = Server::start();
    let browser = Browser::sized(375, 667).await;
    for gap in [120, 400] {
        browser
            .open(&server.url("/new?size=3&opponent=level-1"))
            .await;
        let preset = "[data-preset='15-5']";
        assert!(
            !browser
                .second_tap_lands(preset, "#hint", "#hint", gap)
                .await
        );

        let (visitor, game) = browser.start(&server, "opponent=human").await;
        visitor.play_all(&game, "h8 i9 j10");
        browser.client.refresh().await.unwrap();
        let undone = "[data-cell=j10]:not([data-mark])";
        assert!(
            !browser
                .second_tap_lands("#take-back", undone, "#take-back", gap)
                .await
        );

        browser
            .start(&server, "opponent=level-1&opening=swap2&side=o")
            .await;
        let chosen = "#draw:not([disabled])";
        assert!(
            !browser
                .second_tap_lands("#choose-o", chosen, "#draw", gap)
                .await
        );
    }
}

#[tokio::test]
async fn between_friends_an_offer_and_an_answer_are_one_action_each() {
    let server = Server::start();
    let browser = Browser::sized(375, 667).await;
    let (ann, game) = browser.start(&server, "opponent=friend").await;
    let friends = Friends {
        ann,
        bob: server.visitor(),
        game,
    };
    friends.bob.act(&friends.game, "join").location();
    friends.play("h8 i9");
    friends.bob.act(&friends.game, "undo").location();
    let undone = "[data-cell=i9]:not([data-mark])";
    assert!(
        !browser
            .second_tap_lands(".offer [value=yes]", undone, "#draw", 300)
            .await
    );
    browser.client.refresh().await.unwrap();
    assert!(
        !browser
            .second_tap_lands("#draw", "#withdraw", "#resign", 300)
            .await
    );
}

#[tokio::test]
async fn a_later_tap_and_quick_steps_through_a_game_all_count() {
    let server = Server::start();
    let browser = Browser::sized(375, 667).await;
    let (_, game) = browser
        .start(&server, "opponent=human&moves=h8 i9 j10")
        .await;
    assert!(
        browser
            .second_tap_lands("#hint", "#pointer", "#resign", 700)
            .await
    );
    browser.open(&server.url(&format!("{game}/replay"))).await;
    let (at, first) = (browser.middle("#step-previous").await, Moment::now());
    browser.tap_at(&at, first);
    browser.tap_at(&at, first.after(120));
    browser.find("#stepper[data-ply='1']").await;
}

#[tokio::test]
async fn enter_twice_on_the_winning_cell_leaves_the_result_on_screen() {
    let server = Server::start();
    let browser = Browser::desktop().await;
    let (visitor, game) = browser
        .start(&server, "size=3&opponent=human&moves=a1 b1 a2 b2")
        .await;
    browser
        .run("document.querySelector('[data-cell=a3]').focus()")
        .await;
    let first = Moment::now();
    browser.enter_at(first);
    browser.find("#rematch button:focus").await;
    browser
        .run("document.querySelector('#rematch').onsubmit = () => window.isSent = true")
        .await;
    browser.enter_at(first.after(300));
    assert_eq!(browser.run("return window.isSent").await, Value::Null);
    browser.enter_at(first.after(2000));
    eventually(|| (visitor.history("").len() == 2).then_some(()));
    assert_eq!(visitor.record(&game)["result"], "x");
}

#[test]
fn the_guard_is_loaded_before_the_page_is_drawn() {
    let page = Server::start().visitor().get("/");
    let blocking = page.attributes("head script:not([defer], [type=module])", "src");
    assert!(blocking[0].ends_with("/early.js"));
}
