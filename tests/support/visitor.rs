use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex},
};

use scraper::{Html, Selector};
use serde_json::Value;
use ureq::{
    Agent,
    http::{HeaderMap, Request},
};

/// A browser without scripts. Clones share cookies, like tabs.
#[derive(Clone)]
pub struct Visitor {
    origin: String,
    agent: Agent,
    headers: Vec<(String, String)>,
    pub cookies: Arc<Mutex<BTreeMap<String, String>>>,
}

pub struct Answer {
    pub status: u16,
    pub body: String,
    pub headers: HeaderMap,
}

impl Visitor {
    pub fn new(origin: String) -> Visitor {
        let config = Agent::config_builder()
            .http_status_as_error(false)
            .max_redirects(0)
            .proxy(None)
            .max_idle_connections(0);
        Visitor {
            origin,
            agent: config.build().into(),
            headers: Vec::new(),
            cookies: Arc::default(),
        }
    }

    pub fn with_header(&self, name: &str, value: &str) -> Visitor {
        let mut visitor = self.clone();
        visitor.headers.push((name.into(), value.into()));
        visitor
    }

    /// Another browser, with the cookies that this one has now.
    pub fn copy(&self) -> Visitor {
        Visitor {
            cookies: Arc::new(Mutex::new(self.cookies())),
            ..self.clone()
        }
    }

    pub fn cookies(&self) -> BTreeMap<String, String> {
        self.cookies.lock().unwrap().clone()
    }

    /// An empty value removes the cookie.
    pub fn set_cookie(&self, name: &str, value: &str) {
        let mut cookies = self.cookies.lock().unwrap();
        cookies.insert(name.into(), value.into());
        cookies.retain(|_, value| !value.is_empty());
    }

    pub fn htmx(&self) -> Visitor {
        self.with_header("HX-Request", "true")
    }

    pub fn send(
        &self,
        method: &str,
        path: &str,
        content_type: &str,
        body: &[u8],
    ) -> Result<Answer, ureq::Error> {
        let cookies: Vec<_> = self
            .cookies
            .lock()
            .unwrap()
            .iter()
            .map(|(name, value)| format!("{name}={value}"))
            .collect();
        let mut request = Request::builder()
            .method(method)
            .uri(format!("{}{path}", self.origin))
            .header("Cookie", cookies.join("; "));
        for (name, value) in &self.headers {
            request = request.header(name, value);
        }
        let mut response = match method {
            "GET" => self.agent.run(request.body(()).unwrap())?,
            _ => self.agent.run(
                request
                    .header("Content-Type", content_type)
                    .body(body)
                    .unwrap(),
            )?,
        };
        for cookie in response.headers().get_all("set-cookie") {
            let pair = cookie.to_str().unwrap().split(';').next().unwrap();
            let (name, value) = pair.split_once('=').unwrap();
            self.set_cookie(name, value);
        }
        let body = response.body_mut().read_to_string()?;
        Ok(Answer {
            status: response.status().as_u16(),
            body,
            headers: response.headers().clone(),
        })
    }

    pub fn get(&self, path: &str) -> Answer {
        self.send("GET", path, "", b"").unwrap()
    }

    pub fn try_post(&self, path: &str, form: &str) -> Result<Answer, ureq::Error> {
        self.send(
            "POST",
            path,
            "application/x-www-form-urlencoded",
            form.replace(' ', "+").as_bytes(),
        )
    }

    pub fn post(&self, path: &str, form: &str) -> Answer {
        self.try_post(path, form).unwrap()
    }

    pub fn upload(&self, fields: &[(&str, &[u8])]) -> Answer {
        let part = |(name, value): &(&str, &[u8])| {
            [
                format!(
                    "--edge\r\nContent-Disposition: form-data; name=\"{name}\"; filename=\"game.bin\"\r\n\r\n"
                )
                .as_bytes(),
                value,
                b"\r\n",
            ]
            .concat()
        };
        let body: Vec<u8> = fields
            .iter()
            .flat_map(part)
            .chain(*b"--edge--\r\n")
            .collect();
        self.send(
            "POST",
            "/import",
            "multipart/form-data; boundary=edge",
            &body,
        )
        .unwrap()
    }

    /// Asks for a review and waits for its verdicts.
    pub fn review(&self, game: &str) -> Value {
        super::eventually(|| {
            let mut review = self.get(&format!("{game}/review.json")).json();
            (review["done"] == true).then(|| review["moves"].take())
        })
    }

    /// Starts a game and returns its path.
    pub fn start(&self, form: &str) -> String {
        self.post("/games", form).location()
    }

    pub fn play(&self, game: &str, cell: &str) -> Answer {
        self.post(&format!("{game}/moves"), &format!("cell={cell}"))
    }

    pub fn play_all(&self, game: &str, cells: &str) {
        for cell in cells.split(' ') {
            assert_eq!(self.play(game, cell).status, 303, "{cell}");
        }
    }

    pub fn act(&self, game: &str, action: &str) -> Answer {
        self.post(&format!("{game}/{action}"), "")
    }

    pub fn record(&self, game: &str) -> Value {
        self.get(&format!("{game}.json")).json()
    }

    pub fn moves(&self, game: &str) -> Vec<String> {
        serde_json::from_value(self.record(game)["moves"].take()).unwrap()
    }

    /// The games on one page of the history.
    pub fn history(&self, query: &str) -> Vec<String> {
        self.get(&format!("/games{query}"))
            .attributes(".games .whole", "href")
    }
}

impl Answer {
    pub fn header(&self, name: &str) -> &str {
        self.headers
            .get(name)
            .map_or("", |value| value.to_str().unwrap())
    }

    pub fn location(&self) -> String {
        assert_eq!(
            self.status,
            303,
            "{}",
            self.text("#status, #notice, .fault")
        );
        self.header("location").to_owned()
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap()
    }

    pub fn text(&self, selector: &str) -> String {
        Html::parse_document(&self.body)
            .select(&Selector::parse(selector).unwrap())
            .flat_map(|found| found.text())
            .collect()
    }

    pub fn attributes(&self, selector: &str, name: &str) -> Vec<String> {
        let page = Html::parse_document(&self.body);
        page.select(&Selector::parse(selector).unwrap())
            .filter_map(|found| found.attr(name))
            .map(String::from)
            .collect()
    }

    /// What the hidden fields of a form on the page would send.
    pub fn form_fields(&self, form: &str) -> String {
        let hidden = |attribute| self.attributes(&format!("{form} input[type=hidden]"), attribute);
        let pairs = hidden("name").into_iter().zip(hidden("value"));
        let pairs: Vec<String> = pairs
            .map(|(name, value)| format!("{name}={value}"))
            .collect();
        assert!(!pairs.is_empty(), "no {form}");
        pairs.join("&")
    }

    /// Posts a form of the page, with its hidden fields and `typed`.
    pub fn submit(&self, sender: &Visitor, form: &str, typed: &str) -> Answer {
        let fields = format!("{}&{typed}", self.form_fields(form));
        sender.post(&self.attributes(form, "action")[0], &fields)
    }

    /// The taken cells, sorted.
    pub fn stones(&self) -> Vec<String> {
        let mut cells = self.attributes("[data-mark]", "data-cell");
        cells.sort();
        cells
    }

    #[track_caller]
    pub fn assert_refused(&self, status: u16, words: &str) {
        let said = self.text("#status, #notice, .fault");
        assert!(
            self.status == status && said.contains(words),
            "{}: {said}",
            self.status
        );
    }
}
