//! One connection. actix neither counts a client's connections nor gives up on an answer that
//! nobody reads, so both happen here, below it.

use std::{
    io::{self, IoSlice},
    pin::Pin,
    task::{Context, Poll, ready},
};

use actix_web::rt::net::TcpStream;
use tokio::{
    io::{AsyncRead, AsyncWrite, ReadBuf},
    time::{Sleep, sleep_until},
};

use super::{
    budget::Claim,
    limits::{Holding, RateLimits},
    patience::Patience,
};

/// Left to itself, actix buffers over 128 KiB of a body before it asks whether that is wanted.
const MOST_READ_AT_ONCE: usize = 8 << 10;

/// Marks a connection that is over a limit. It gets one answer, which says so, and is closed.
pub struct Surplus;

pub struct Wire {
    stream: TcpStream,
    pub is_surplus: bool,
    _place: Claim,
    read_since_pause: usize,
    /// From when a write first has to wait, until all is written.
    backlog: Option<Backlog>,
}

struct Backlog {
    patience: Patience,
    alarm: Pin<Box<Sleep>>,
}

impl Wire {
    /// `None` if there is not even room to refuse it in words.
    pub fn admit(stream: TcpStream, limits: &RateLimits) -> Option<Wire> {
        let client = limits.direct_client(stream.peer_addr().ok()?.ip());
        let claim = |holding| limits.budget(holding).claim(client, 1).ok();
        let place = claim(Holding::Connections);
        stream.set_nodelay(true).ok()?;
        Some(Wire {
            stream,
            is_surplus: place.is_none(),
            _place: place.or_else(|| claim(Holding::SurplusConnections))?,
            read_since_pause: 0,
            backlog: None,
        })
    }

    fn timed(
        &mut self,
        context: &mut Context<'_>,
        write: Poll<io::Result<usize>>,
    ) -> Poll<io::Result<usize>> {
        if let Poll::Ready(written) = write {
            if let (Ok(bytes), Some(backlog)) = (&written, &mut self.backlog) {
                backlog.patience.reward(*bytes);
                backlog.alarm.as_mut().reset(backlog.patience.ends_at);
            }
            return Poll::Ready(written);
        }
        let backlog = self.backlog.get_or_insert_with(|| {
            let patience = Patience::full();
            let alarm = Box::pin(sleep_until(patience.ends_at));
            Backlog { patience, alarm }
        });
        ready!(backlog.alarm.as_mut().poll(context));
        Poll::Ready(Err(io::ErrorKind::TimedOut.into()))
    }
}

impl AsyncRead for Wire {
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
        self.read_since_pause += buffer.filled().len() - filled;
        read
    }
}

impl AsyncWrite for Wire {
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
