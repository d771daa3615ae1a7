use std::{
    fs,
    io::{BufRead, BufReader, Read, Write},
    net::{SocketAddr, TcpStream},
    os::unix::fs::PermissionsExt,
    process::Stdio,
    thread,
};

use crate::support::{Server, Visitor, eventually, inarow, long_game};

#[test]
fn under_a_prefix_every_link_form_asset_redirect_and_cookie_keeps_it() {
    let server = Server::with(&["--base-path", "/ttt/"]);
    let visitor = server.visitor();
    let started = visitor.post("/ttt/games?lang=ru", "size=3&moves=b2 b1 a1 c3 a3 a2");
    assert!(
        started
            .headers
            .get_all("set-cookie")
            .iter()
            .all(|cookie| cookie.to_str().unwrap().contains("Path=/ttt/"))
    );
    let game = started.location();
    let fragment = visitor.htmx().play(&game, "c1");
    visitor.review(&game);
    let paths = [
        "/ttt/",
        "/ttt/games",
        "/ttt/learning",
        "/ttt/help",
        "/ttt/nowhere",
    ]
    .map(String::from);
    let pages = paths
        .into_iter()
        .chain(["", "/replay", "/review", "/retry?ply=2"].map(|page| format!("{game}{page}")));
    for page in pages.map(|path| visitor.get(&path)).chain([fragment]) {
        for link in ["href", "src", "action", "hx-get", "hx-post", "data-url"]
            .iter()
            .flat_map(|name| page.attributes("*", name))
        {
            assert!(link.starts_with("/ttt/") || link.starts_with('?'), "{link}");
        }
    }
    assert_eq!(visitor.get("/ttt").location(), "/ttt/");
    assert_eq!(visitor.get("/ttt/healthz").status, 200);
    assert_eq!(visitor.get("/healthz").status, 404);
}

#[test]
fn plain_http_under_another_name_keeps_the_history() {
    let server = Server::start();
    let visitor = server
        .visitor()
        .with_header("Host", "games.lan:8080")
        .with_header("Origin", "http://games.lan:8080");
    let started = visitor.post("/games", "");
    let cookie = started.header("set-cookie");
    assert!(
        !cookie.contains("Secure")
            && cookie.contains("HttpOnly")
            && cookie.contains("SameSite=Lax"),
        "{cookie}"
    );
    assert_eq!(visitor.history(""), [started.location()]);
}

#[test]
fn behind_a_proxy_whose_host_has_no_port_the_public_url_decides() {
    let server = Server::with(&["--public-url", "https://games.example:8443"]);
    let from = |origin: &str| {
        server
            .visitor()
            .with_header("Host", "games.example")
            .with_header("Origin", origin)
            .post("/games", "")
    };
    assert!(
        from("https://games.example:8443")
            .header("set-cookie")
            .contains("Secure")
    );
    from("https://games.example").assert_refused(403, "another site");
}

#[test]
fn a_backup_made_during_play_restores_games_cookies_and_learning() {
    let mut server = Server::start();
    let visitor = server.visitor();
    let lost = visitor.start("size=3&moves=a1 b1 b2 c3");
    for cell in ["a2", "a3", "c2"] {
        visitor.play(&lost, cell);
    }
    let learned = visitor.get("/learning").body;
    let busy = visitor.start("opponent=human");
    let copy = server.database().with_file_name("copy");
    let moves = long_game(15, 150);
    let backup = || {
        inarow()
            .arg("backup")
            .arg(&copy)
            .arg("--data")
            .arg(server.database().parent().unwrap())
            .output()
            .unwrap()
    };
    thread::scope(|scope| {
        scope.spawn(|| visitor.play_all(&busy, &moves.join(" ")));
        eventually(|| (visitor.moves(&busy).len() >= 10).then_some(()));
        assert!(backup().status.success());
    });
    assert!(String::from_utf8_lossy(&backup().stderr).contains("already exists"));
    let later = visitor.start("size=4");
    for file in [&copy, &server.database()] {
        assert_eq!(
            fs::metadata(file).unwrap().permissions().mode() & 0o777,
            0o600
        );
    }

    // Put back by hand, beside the log that the kill leaves behind.
    server.kill();
    fs::rename(&copy, server.database()).unwrap();
    server.restart();
    assert_eq!(visitor.history(""), [busy.clone(), lost]);
    assert_eq!(visitor.get(&later).status, 404);
    assert!(moves.starts_with(&visitor.moves(&busy)) && visitor.moves(&busy).len() >= 10);
    assert_eq!(visitor.get("/learning").body, learned);
}

#[test]
fn sigterm_and_ctrl_c_end_it_cleanly_even_while_it_thinks() {
    for signal in ["TERM", "INT"] {
        let mut server = Server::with(&["--think-ms", "60000"]);
        let visitor = server.visitor();
        let game = visitor.start("opponent=master");
        let tab = visitor.clone();
        let moves = format!("{game}/moves");
        let request = thread::spawn(move || tab.try_post(&moves, "cell=h8").is_ok());
        eventually(|| (visitor.moves(&game) == ["h8"]).then_some(()));
        assert!(server.signal(signal));
        assert!(!request.join().unwrap(), "it did not wait for the search");
        server.restart();
        assert_eq!(visitor.moves(&game), ["h8"]);
    }
}

#[test]
fn started_from_any_folder_it_has_the_same_data_and_says_when_that_is_new() {
    let home = tempfile::tempdir().unwrap();
    let data_line = |folder: &str| {
        let mut command = inarow();
        command
            .args(["serve", "--listen", "127.0.0.1:0"])
            .env("HOME", home.path())
            .env_remove("XDG_DATA_HOME")
            .current_dir(folder);
        let mut server = command.stdout(Stdio::piped()).spawn().unwrap();
        let line = BufReader::new(server.stdout.as_mut().unwrap())
            .lines()
            .nth(1);
        server.kill().and_then(|()| server.wait()).unwrap();
        line.unwrap().unwrap()
    };
    let first = data_line("/");
    let path = first.strip_prefix("Created a new database at ").unwrap();
    assert!(path.starts_with(home.path().to_str().unwrap()));
    assert_eq!(data_line("tests"), format!("Using the database at {path}"));
}

#[test]
fn assets_are_hashed_cacheable_and_small_and_pages_carry_the_security_headers() {
    let server = Server::start();
    let page = server.visitor().get("/");
    assert!(
        page.header("content-security-policy")
            .contains("script-src 'self';")
    );
    assert_eq!(page.header("x-content-type-options"), "nosniff");
    assert_eq!(page.header("cache-control"), "no-store");
    let mut total = 0;
    for asset in [
        page.attributes("script", "src"),
        page.attributes("[rel=stylesheet], [rel=modulepreload]", "href"),
    ]
    .concat()
    {
        // HTTP/1.0, as w3m and nginx speak it.
        let mut stream = TcpStream::connect(&server.address).unwrap();
        let mut answer = Vec::new();
        write!(
            stream,
            "GET {asset} HTTP/1.0\r\nAccept-Encoding: gzip\r\n\r\n"
        )
        .unwrap();
        stream.read_to_end(&mut answer).unwrap();
        let blank_line = answer.windows(4).position(|bytes| bytes == b"\r\n\r\n");
        let body = blank_line.unwrap() + 4;
        let head = String::from_utf8_lossy(&answer[..body]);
        assert!(head.contains("immutable"), "{asset}: {head}");
        assert!(!head.contains("chunked"), "{asset}: {head}");
        let is_gzip = answer[body..].starts_with(b"\x1f\x8b");
        let fits_one_packet = answer.len() - body < 1300;
        assert!(is_gzip || fits_one_packet, "{asset}");
        let hash = asset.split('/').nth(2).unwrap();
        assert!(u64::from_str_radix(hash, 16).is_ok(), "{asset}");
        total += answer.len() - body;
    }
    println!("CSS and scripts: {total} bytes gzipped");
    assert!(total < 50_000);
}

#[test]
fn listening_on_all_addresses_names_one_that_can_be_opened_and_links_use_it() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = inarow();
    command
        .args(["--listen", "0.0.0.0:0", "--data"])
        .arg(folder.path());
    let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
    let mut greeting = String::new();
    let mut output = BufReader::new(process.stdout.take().unwrap());
    output.read_line(&mut greeting).unwrap();
    let address: SocketAddr = greeting.split('/').nth(2).unwrap().parse().unwrap();
    let visitor = Visitor::new(format!("http://127.0.0.1:{}", address.port()));
    let visitor = visitor.with_header("Host", &format!("0.0.0.0:{}", address.port()));
    let game = visitor.start("opponent=friend");
    let link = visitor.get(&game).attributes("#invitation-link", "value");
    process.kill().unwrap();
    process.wait().unwrap();
    assert!(!address.ip().is_unspecified());
    assert_eq!(link, [format!("http://{address}{game}")]);
}
