//! A bare keep-alive client, so that the load itself takes little of the cores.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
};

use crate::support::Server;

pub struct Connection {
    stream: BufReader<TcpStream>,
    pub cookie: String,
    /// Where the latest redirect pointed.
    pub location: String,
}

impl Connection {
    pub fn to(server: &Server) -> Connection {
        Connection {
            stream: BufReader::new(TcpStream::connect(&server.address).unwrap()),
            cookie: String::new(),
            location: String::new(),
        }
    }

    /// Sends a request such as `GET /`, and insists on `status`.
    pub fn ask(&mut self, line: &str, body: &str, status: &str) {
        self.send(line, body);
        self.receive(status);
    }

    pub fn send(&mut self, line: &str, body: &str) {
        let request = format!(
            "{line} HTTP/1.1\r\nHost: x\r\nHX-Request: true\r\nCookie: {}\r\n\
             Content-Length: {}\r\n\r\n{body}",
            self.cookie,
            body.len()
        );
        self.stream.get_mut().write_all(request.as_bytes()).unwrap();
    }

    /// The body of the next answer, which must have `status`.
    pub fn receive(&mut self, status: &str) -> String {
        let mut length = 0;
        let lines = self.stream.by_ref().lines().map(Result::unwrap);
        for header in lines.take_while(|header| !header.is_empty()) {
            match header.split_once(' ').unwrap() {
                ("HTTP/1.1", found) => assert!(found.starts_with(status), "{found}"),
                ("content-length:", value) => length = value.parse().unwrap(),
                ("set-cookie:", value) => self.cookie = value.split(';').next().unwrap().into(),
                ("location:", value) => self.location = value.into(),
                _ => {}
            }
        }
        let mut body = vec![0; length];
        self.stream.read_exact(&mut body).unwrap();
        String::from_utf8(body).unwrap()
    }
}
