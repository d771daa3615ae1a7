use std::{
    io::{BufRead, BufReader},
    os::unix::fs::MetadataExt,
    process::{Child, Command, Stdio},
    time::Duration,
};

use fantoccini::{Client, ClientBuilder, Locator, elements::Element};
use hyper_util::client::legacy::connect::HttpConnector;
use serde_json::{Value, json};

use crate::support::{ReservedPort, Server, Visitor};

pub struct Browser {
    pub client: Client,
    driver: Child,
    driver_url: String,
    session: String,
}

impl Browser {
    pub async fn desktop() -> Browser {
        Browser::with(json!({})).await
    }

    pub async fn with(mut options: Value) -> Browser {
        // With `--port=0` the driver picks a free IPv6 port, and exits if IPv4 has that one in use.
        let port = ReservedPort::any();
        let mut driver = Command::new("chromedriver")
            .arg(format!("--port={}", port.address().port()))
            .stdout(Stdio::piped())
            .spawn()
            .expect("chromedriver on the PATH");
        let mut lines = BufReader::new(driver.stdout.as_mut().unwrap())
            .lines()
            .map(Result::unwrap);
        assert!(
            lines.any(|line| line.contains("started successfully")),
            "chromedriver did not start"
        );
        let mut flags = vec![
            "--headless",
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
            "--disable-dev-shm-usage",
            "--window-size=1280,900",
        ];
        // Chromium's sandbox refuses to run as root.
        if tempfile::tempfile().unwrap().metadata().unwrap().uid() == 0 {
            flags.push("--no-sandbox");
        }
        options["args"] = json!(flags);
        let capabilities =
            json!({"goog:chromeOptions": options, "goog:loggingPrefs": {"browser": "ALL"}});
        let driver_url = format!("http://{}", port.address());
        let mut builder = ClientBuilder::new(HttpConnector::new());
        let client = builder
            .capabilities(capabilities.as_object().unwrap().clone())
            .connect(&driver_url)
            .await
            .unwrap();
        Browser {
            session: client.session_id().await.unwrap().unwrap(),
            client,
            driver,
            driver_url,
        }
    }

    pub async fn open(&self, url: &str) {
        self.client.goto(url).await.unwrap();
    }

    /// Starts a game over HTTP and opens it as its owner.
    pub async fn start(&self, server: &Server, form: &str) -> (Visitor, String) {
        let visitor = server.visitor();
        let game = visitor.start(form);
        let (name, value) = visitor.cookies().pop_first().unwrap();
        self.devtools(
            "Network.setCookie",
            json!({"name": name, "value": value, "url": server.url("/")}),
        );
        self.open(&server.url(&game)).await;
        (visitor, game)
    }

    /// Waits for an element.
    pub async fn find(&self, selector: &str) -> Element {
        loop {
            let wait = self.client.wait().every(Duration::from_millis(20));
            match wait.for_element(Locator::Css(selector)).await {
                Ok(element) => return element,
                // The page that is waited for may arrive in the middle of a look.
                Err(error) if error.to_string().contains("aborted by navigation") => {}
                Err(error) => {
                    let shown = self.run("return document.body.innerText").await;
                    panic!("{selector}: {error} on {shown}")
                }
            }
        }
    }

    pub async fn click(&self, selector: &str) {
        self.find(selector).await.click().await.unwrap();
    }

    pub async fn text(&self, selector: &str) -> String {
        self.find(selector).await.text().await.unwrap()
    }

    pub async fn count(&self, selector: &str) -> usize {
        self.client
            .find_all(Locator::Css(selector))
            .await
            .unwrap()
            .len()
    }

    pub async fn run(&self, script: &str) -> Value {
        self.client.execute(script, Vec::new()).await.unwrap()
    }

    pub async fn press(&self, keys: &str) {
        self.client
            .active_element()
            .await
            .unwrap()
            .send_keys(keys)
            .await
            .unwrap();
    }

    pub async fn focused_cell(&self) -> Value {
        self.run("return document.activeElement.dataset.cell").await
    }

    pub fn devtools(&self, command: &str, parameters: Value) {
        self.driver_command(
            "goog/cdp/execute",
            json!({"cmd": command, "params": parameters}),
        );
    }

    pub fn console_errors(&self) -> Vec<Value> {
        let entries = self.driver_command("se/log", json!({"type": "browser"}));
        entries
            .as_array()
            .unwrap()
            .iter()
            .filter(|entry| entry["level"] == "SEVERE")
            .cloned()
            .collect()
    }

    fn driver_command(&self, command: &str, body: Value) -> Value {
        let path = format!("/session/{}/{command}", self.session);
        let answer = Visitor::new(self.driver_url.clone())
            .send(
                "POST",
                &path,
                "application/json",
                body.to_string().as_bytes(),
            )
            .unwrap();
        assert_eq!(answer.status, 200, "{}", answer.body);
        answer.json()["value"].take()
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // This closes Chromium too, which killing the driver would not.
        if Visitor::new(self.driver_url.clone())
            .send("GET", "/shutdown", "", b"")
            .is_err()
        {
            self.driver.kill().unwrap();
        }
        self.driver.wait().unwrap();
    }
}
