//! Tests run side by side, so none may lose its port to another.

use std::{io::ErrorKind, net::TcpStream};

use tokio::net::TcpSocket;

use crate::support::Server;

#[test]
fn a_stopped_server_refuses_connections_and_keeps_its_port() {
    let mut server = Server::start();
    server.kill();
    let address = server.address.parse().unwrap();
    let taken = TcpSocket::new_v4().unwrap().bind(address).unwrap_err();
    assert_eq!(taken.kind(), ErrorKind::AddrInUse);
    let refused = TcpStream::connect(address).unwrap_err();
    assert_eq!(refused.kind(), ErrorKind::ConnectionRefused);
    server.restart();
    assert_eq!(server.visitor().get("/healthz").status, 200);
}
