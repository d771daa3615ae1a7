//! A bare keep-alive client, so that the load itself takes little of the cores.

use std::{
    collections::BTreeMap,
    io::{self, BufRead, BufReader, Read, Write},
    net::{Ipv4Addr, TcpStream},
};

use serde_json::Value;

use crate::support::Server;

/// The first address of the range that is set aside for benchmarks. It is only ever named in a header.
const FIRST_ADDRESS: Ipv4Addr = Ipv4Addr::new(198, 18, 0, 1);

pub struct Connection {
    stream: BufReader<TcpStream>,
    /// A whole header line, or nothing.
    forwarded_for: String,
    pub cookie: String,
    /// Where the latest redirect pointed.
    pub location: String,
}

impl Connection {
    pub fn to(server: &Server) -> Connection {
        Connection {
            stream: BufReader::new(TcpStream::connect(&server.address).unwrap()),
            forwarded_for: String::new(),
            cookie: String::new(),
            location: String::new(),
        }
    }

    /// To a server that trusts loopback as a proxy, each `number` is a client of its own.
    pub fn as_client(server: &Server, number: usize) -> Connection {
        let address = Ipv4Addr::from_bits(FIRST_ADDRESS.to_bits() + number as u32);
        Connection {
            forwarded_for: format!("X-Forwarded-For: {address}\r\n"),
            ..Connection::to(server)
        }
    }

    /// For after a pause, since the server closes a connection that stays silent.
    pub fn reconnect(&mut self, address: &str) {
        self.stream = BufReader::new(TcpStream::connect(address).unwrap());
    }

    /// Sends a request such as `GET /`, and insists on `status`.
    pub fn ask(&mut self, line: &str, body: &str, status: &str) {
        self.send(line, body);
        self.receive(status);
    }

    pub fn json(&mut self, path: &str) -> Value {
        self.send(&format!("GET {path}"), "");
        serde_json::from_str(&self.receive("200")).unwrap()
    }

    /// Zero if no answer comes.
    pub fn status_of(&mut self, line: &str, body: &str) -> u16 {
        let answer = self.write(line, body).and_then(|()| self.read());
        answer.map_or(0, |(status, _)| status)
    }

    pub fn send(&mut self, line: &str, body: &str) {
        self.write(line, body).unwrap();
    }

    /// The body of the next answer, whose status must begin with `status`.
    pub fn receive(&mut self, status: &str) -> String {
        let (found, body) = self.read().unwrap();
        assert!(found.to_string().starts_with(status), "{found}");
        body
    }

    fn write(&mut self, line: &str, body: &str) -> io::Result<()> {
        let request = format!(
            "{line} HTTP/1.1\r\nHost: x\r\nHX-Request: true\r\n{}Cookie: {}\r\n\
             Content-Length: {}\r\n\r\n{body}",
            self.forwarded_for,
            self.cookie,
            body.len()
        );
        self.stream.get_mut().write_all(request.as_bytes())
    }

    fn read(&mut self) -> io::Result<(u16, String)> {
        let mut status = 0;
        let mut length = 0;
        for header in self.stream.by_ref().lines() {
            let header = header?;
            match header.split_once(' ') {
                Some(("HTTP/1.1", found)) => status = found[..3].parse().unwrap(),
                Some(("content-length:", value)) => length = value.parse().unwrap(),
                Some(("set-cookie:", value)) => self.cookie = with_cookie(&self.cookie, value),
                Some(("location:", value)) => self.location = value.into(),
                Some(_) => {}
                None => break,
            }
        }
        let mut body = vec![0; length];
        self.stream.read_exact(&mut body)?;
        Ok((status, String::from_utf8(body).unwrap()))
    }
}

/// The `Cookie` header after one `Set-Cookie`.
fn with_cookie(held: &str, set: &str) -> String {
    let pairs = held.split("; ").chain(set.split(';').take(1));
    let by_name: BTreeMap<&str, &str> = pairs
        .filter_map(|pair| Some((pair.split_once('=')?.0, pair)))
        .collect();
    by_name.into_values().collect::<Vec<_>>().join("; ")
}
