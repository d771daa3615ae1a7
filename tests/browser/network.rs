//! Ways in which the network between the browser and the server fails.

use std::{
    io::{Read, Write},
    net::{Shutdown, TcpListener, TcpStream},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread,
};

use serde_json::json;

use crate::{chromium::Browser, support::Server};

/// A proxy that can swallow every byte while it keeps its connections open.
pub struct Proxy {
    pub url: String,
    is_stalled: Arc<AtomicBool>,
}

impl Proxy {
    pub fn before(server: &Server) -> Proxy {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let is_stalled = Arc::new(AtomicBool::new(false));
        let (address, switch) = (server.address.clone(), is_stalled.clone());
        thread::spawn(move || {
            for browser in listener.incoming().map_while(Result::ok) {
                let Ok(server) = TcpStream::connect(&address) else {
                    return;
                };
                relay(&browser, &server, switch.clone());
                relay(&server, &browser, switch.clone());
            }
        });
        Proxy { url, is_stalled }
    }

    pub fn set_stalled(&self, is_stalled: bool) {
        self.is_stalled.store(is_stalled, Ordering::SeqCst);
    }
}

fn relay(from: &TcpStream, to: &TcpStream, is_stalled: Arc<AtomicBool>) {
    let (mut from, mut to) = (from.try_clone().unwrap(), to.try_clone().unwrap());
    thread::spawn(move || {
        let mut buffer = [0; 8192];
        while let Ok(length @ 1..) = from.read(&mut buffer) {
            if !is_stalled.load(Ordering::SeqCst) && to.write_all(&buffer[..length]).is_err() {
                break;
            }
        }
        // The server closes a connection that stays silent. During a stall the browser is not told.
        if !is_stalled.load(Ordering::SeqCst) {
            to.shutdown(Shutdown::Both).ok();
        }
    });
}

impl Browser {
    pub fn set_offline(&self, is_offline: bool) {
        self.devtools("Network.enable", json!({}));
        self.devtools(
            "Network.emulateNetworkConditions",
            json!({"offline": is_offline, "latency": 0, "downloadThroughput": -1, "uploadThroughput": -1}),
        );
    }

    /// The server gets the post and acts on it, but the page sees a broken connection.
    pub async fn lose_next_answer_to_a_post(&self) {
        self.run(
            "const lose = ({detail: {xhr, requestConfig}}) => {
                if (requestConfig.verb !== 'post') return;
                document.removeEventListener('htmx:beforeSend', lose);
                const send = xhr.send.bind(xhr);
                xhr.send = async (body) => {
                    const {path, headers} = requestConfig;
                    await fetch(path, {method: 'POST', headers, body});
                    xhr.open('POST', 'data:');
                    send();
                };
            };
            document.addEventListener('htmx:beforeSend', lose)",
        )
        .await;
    }

    /// Leaves "Try again" as the only way to send a failed request again.
    pub async fn stop_automatic_retries(&self) {
        self.run(
            "const real = setTimeout;
            window.setTimeout = (run, ms) => (ms === 2000 ? 0 : real(run, ms))",
        )
        .await;
    }
}
