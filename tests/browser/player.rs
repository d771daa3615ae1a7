//! What a player does and sees, beyond one click on one element.

use fantoccini::key::Key;
use serde_json::json;

use crate::chromium::Browser;

impl Browser {
    pub async fn sized(width: u32, height: u32) -> Browser {
        let metrics = json!({"width": width, "height": height, "touch": false, "mobile": false});
        Browser::with(json!({"mobileEmulation": {"deviceMetrics": metrics}})).await
    }

    pub async fn without_scripts() -> Browser {
        let blocked = json!({"profile.managed_default_content_settings.javascript": 2});
        Browser::with(json!({"prefs": blocked})).await
    }

    /// Clicks a cell and waits for its stone.
    pub async fn play(&self, cell: &str) {
        self.click(&format!("[data-cell={cell}]")).await;
        self.find(&format!("[data-cell={cell}][data-mark]")).await;
    }

    /// Clicks each of these before any answer can come.
    pub async fn click_at_once(&self, selectors: &[&str]) {
        let script = format!(
            "for (const selector of {}) document.querySelector(selector).click()",
            json!(selectors)
        );
        self.run(&script).await;
    }

    /// Opens the fold that holds `field`, and types over what is there.
    pub async fn fill(&self, field: &str, keys: &str) {
        let folded = format!("details:not([open]):has({field}) > summary");
        if self.count(&folded).await > 0 {
            self.click(&folded).await;
        }
        let over_all = format!("{}a{}{keys}", Key::Control, Key::Null);
        self.find(field).await.send_keys(&over_all).await.unwrap();
    }

    pub async fn type_move(&self, cell: &str) {
        self.fill("#typed-cell", &format!("{cell}{}", Key::Enter))
            .await;
    }

    pub async fn value(&self, field: &str) -> String {
        self.find(field).await.prop("value").await.unwrap().unwrap()
    }

    /// Agrees to the question that resigning asks.
    pub async fn resign(&self) {
        self.click("#resign").await;
        self.client.accept_alert().await.unwrap();
    }

    /// Waits for a message.
    pub async fn notice(&self) -> String {
        self.text("#notice:not(:empty)").await
    }

    pub async fn path(&self) -> String {
        self.client.current_url().await.unwrap().path().to_owned()
    }

    /// Whether it is all inside the window, and neither clipped nor covered in the middle.
    pub async fn is_in_view(&self, selector: &str) -> bool {
        let script = format!(
            "const element = document.querySelector({});
            const {{x, y, width, height, bottom}} = element.getBoundingClientRect();
            const onTop = document.elementFromPoint(x + width / 2, y + height / 2);
            return y > -1 && bottom < innerHeight + 1 && element.contains(onTop)",
            json!(selector)
        );
        self.run(&script).await == true
    }

    pub async fn has_focus(&self, selector: &str) -> bool {
        let script = format!("return document.activeElement.matches({})", json!(selector));
        self.run(&script).await == true
    }

    /// The cell that a hint points at, once there is one.
    pub async fn hinted_cell(&self) -> String {
        let name = self.find("#pointer").await.attr("data-at").await;
        format!("[data-cell={}]", name.unwrap().unwrap())
    }
}
