use std::net::{Ipv4Addr, SocketAddr};

use tokio::net::TcpSocket;

/// A port that the system gives to no other socket until this is dropped.
///
/// The socket is bound but never listens, so the program that is told the number can listen there,
/// stop and listen again.
pub struct ReservedPort(TcpSocket);

impl ReservedPort {
    pub fn any() -> ReservedPort {
        let socket = TcpSocket::new_v4().unwrap();
        socket.set_reuseaddr(true).unwrap();
        socket.bind((Ipv4Addr::UNSPECIFIED, 0).into()).unwrap();
        ReservedPort(socket)
    }

    pub fn address(&self) -> SocketAddr {
        (Ipv4Addr::LOCALHOST, self.0.local_addr().unwrap().port()).into()
    }
}
