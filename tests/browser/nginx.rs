//! The nginx example of `docs/hosting.md`, as written but for its port and paths. Needs `nginx` and
//! `openssl` on the PATH.

use std::{
    fs,
    net::TcpStream,
    process::{Child, Command, Stdio},
};

use serde_json::json;
use tempfile::TempDir;

use crate::{
    chromium::Browser,
    support::{ReservedPort, Server, eventually, long_game},
};

struct Nginx {
    process: Child,
    folder: TempDir,
}

impl Nginx {
    fn before(server: &Server, port: &ReservedPort) -> Nginx {
        let folder = TempDir::new().unwrap();
        let path = folder.path().to_str().unwrap();
        let certificate = Command::new("openssl")
            .args([
                "req",
                "-x509",
                "-nodes",
                "-subj",
                "/CN=localhost",
                "-newkey",
                "rsa:2048",
            ])
            .args(["-keyout", "games.example.key", "-out", "games.example.crt"])
            .current_dir(path)
            .output();
        assert!(certificate.unwrap().status.success());

        let docs = fs::read_to_string("docs/hosting.md").unwrap();
        let (_, rest) = docs.split_once("```nginx").unwrap();
        let (example, _) = rest.split_once("```").unwrap();
        let example = example
            .replace("127.0.0.1:8080", &server.address)
            .replace("8443", &port.address().to_string())
            .replace("/etc/ssl", path)
            .replace("/var/log/nginx", path);
        let temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
            .map(|kind| format!("{kind}_temp_path {path}/{kind};"));
        let whole = format!(
            "daemon off; master_process off; pid {path}/pid; events {{}}
            http {{ access_log {path}/access.log; {} {example} }}",
            temporary.concat()
        );
        fs::write(folder.path().join("nginx.conf"), whole).unwrap();
        let process = Command::new("nginx")
            .args([
                "-c",
                &format!("{path}/nginx.conf"),
                "-e",
                &format!("{path}/error.log"),
            ])
            .stdout(Stdio::null())
            .spawn()
            .expect("nginx on the PATH");
        eventually(|| TcpStream::connect(port.address()).ok());
        Nginx { process, folder }
    }

    fn log(&self, name: &str) -> String {
        fs::read_to_string(self.folder.path().join(name)).unwrap()
    }
}

impl Drop for Nginx {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

#[tokio::test]
async fn links_are_whole_a_long_address_passes_and_no_log_holds_a_device_link() {
    for has_public_url in [true, false] {
        let port = ReservedPort::any();
        let site = format!("https://{}/ttt", port.address());
        let mut server = match has_public_url {
            true => Server::with(&["--public-url", &site]),
            false => Server::with(&["--base-path", "/ttt"]),
        };
        let nginx = Nginx::before(&server, &port);
        let browser = Browser::desktop().await;
        browser.devtools(
            "Security.setIgnoreCertificateErrors",
            json!({"ignore": true}),
        );

        browser
            .open(&format!("{site}/new?size=15&opponent=friend"))
            .await;
        browser.click("#new-game .primary").await;
        assert!(
            browser
                .value("#invitation-link")
                .await
                .starts_with(&format!("{site}/games/"))
        );

        let moves = long_game(100, 1000).join("+");
        browser
            .open(&format!("{site}/analysis?size=100&later=yes&moves={moves}"))
            .await;
        browser.click("#language").await;
        browser.find("html[lang=ru] [data-mark]").await;

        browser.open(&format!("{site}/player")).await;
        browser.click("#make-link button").await;
        let link = browser.text("#device-link").await;
        let secret = link.strip_prefix(&format!("{site}/player/link/")).unwrap();
        browser.open(&link).await;
        browser.click("nav [href='/ttt/help']").await;
        browser.find("#options-help").await;
        browser.open(&link.replace("https:", "http:")).await;
        // With the server down, nginx has errors to log.
        server.kill();
        browser.open(&link).await;
        browser.open(&format!("{site}/games")).await;

        for name in ["access.log", "error.log"] {
            let log =
                eventually(|| Some(nginx.log(name)).filter(|it| it.contains("GET /ttt/games ")));
            assert!(!log.contains(secret), "{name}: {log}");
        }
    }
}
