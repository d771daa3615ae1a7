//! One connection. actix does not count a client's connections, give up on an answer that nobody
//! reads, or tell a handler that its client has gone. All three happen here, below it.

use std::{
    io::{self, IoSlice},
    pin::Pin,
    task::{Context, Poll, ready},
};

use actix_web::rt::net::TcpStream;
use tokio::{
    io::{AsyncRead, AsyncWrite, ReadBuf},
    sync::watch,
    time::{Sleep, sleep_until},
};

use super::{
    budget::Claim,
    rates::{Holding, RateLimits},
    transfer_timeout::TransferTimeout,
};

/// Left to itself, actix buffers over 128 KiB of a body before it asks whether that is wanted.
const MOST_READ_AT_ONCE: usize = 8 << 10;

/// What a request can learn of its connection.
pub struct ConnectionStatus {
    /// A connection over a limit gets one answer, which says so, and is closed.
    pub is_surplus: bool,
    is_closed: watch::Receiver<bool>,
}

impl ConnectionStatus {
    /// Completes when the client has closed its end.
    pub async fn closed(&self) {
        let _ = self
            .is_closed
            .clone()
            .wait_for(|&is_closed| is_closed)
            .await;
    }
}

pub struct LimitedConnection {
    stream: TcpStream,
    is_surplus: bool,
    is_closed: watch::Sender<bool>,
    _place: Claim,
    read_since_pause: usize,
    /// From when a write first has to wait, until all is written.
    backlog: Option<Backlog>,
}

struct Backlog {
    timeout: TransferTimeout,
    alarm: Pin<Box<Sleep>>,
}

impl LimitedConnection {
    /// `None` if too many connections are being refused already.
    pub fn admit(stream: TcpStream, limits: &RateLimits) -> Option<LimitedConnection> {
        let client = limits.direct_client(stream.peer_addr().ok()?.ip());
        let claim = |holding| limits.budget(holding).claim(client, 1).ok();
        let place = claim(Holding::Connections);
        stream.set_nodelay(true).ok()?;
        Some(LimitedConnection {
            stream,
            is_surplus: place.is_none(),
            _place: place.or_else(|| claim(Holding::SurplusConnections))?,
            is_closed: watch::Sender::new(false),
            read_since_pause: 0,
            backlog: None,
        })
    }

    pub fn status(&self) -> ConnectionStatus {
        ConnectionStatus {
            is_surplus: self.is_surplus,
            is_closed: self.is_closed.subscribe(),
        }
    }

    fn timed(
        &mut self,
        context: &mut Context<'_>,
        write: Poll<io::Result<usize>>,
    ) -> Poll<io::Result<usize>> {
        if let Poll::Ready(written) = write {
            if let (Ok(bytes), Some(backlog)) = (&written, &mut self.backlog) {
                backlog.timeout.extend(*bytes);
                backlog.alarm.as_mut().reset(backlog.timeout.ends_at);
            }
            return Poll::Ready(written);
        }
        let backlog = self.backlog.get_or_insert_with(|| {
            let timeout = TransferTimeout::start();
            let alarm = Box::pin(sleep_until(timeout.ends_at));
            Backlog { timeout, alarm }
        });
        ready!(backlog.alarm.as_mut().poll(context));
        Poll::Ready(Err(io::ErrorKind::TimedOut.into()))
    }
}

impl AsyncRead for LimitedConnection {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        if self.read_since_pause >= MOST_READ_AT_ONCE {
            self.read_since_pause = 0;
            context.waker().wake_by_ref();
            return Poll::Pending;
        }
        let filled = buffer.filled().len();
        let read = Pin::new(&mut self.stream).poll_read(context, buffer);
        let count = buffer.filled().len() - filled;
        self.read_since_pause += count;
        if read.is_ready() && count == 0 && buffer.remaining() > 0 {
            self.is_closed.send_replace(true);
        }
        read
    }
}

impl AsyncWrite for LimitedConnection {
    fn poll_write(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        let write = Pin::new(&mut self.stream).poll_write(context, bytes);
        self.timed(context, write)
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        slices: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        let write = Pin::new(&mut self.stream).poll_write_vectored(context, slices);
        self.timed(context, write)
    }

    fn is_write_vectored(&self) -> bool {
        self.stream.is_write_vectored()
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.backlog = None;
        Pin::new(&mut self.stream).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(context)
    }
}
