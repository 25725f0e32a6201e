//! Reads a response's body, and paints it on a beat.
//!
//! Frames cost more than anything else in a reply, and waking the decoder for each chunk comes next. So
//! chunks are put by as they come, and once a beat they are all decoded and painted.
//!
//! Reading only once a beat would save 12% of the CPU, but a broken connection loses what is unread, even a `finish`.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use aisle_protocol::sse;
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

use super::backend::Connection;
use super::codec::AgUiRun;
use super::session::Session;
use crate::browser::{after, construct, handler, invoke, now, object, resolve};

/// Just over 24 paints a second, which reads as smoothly as 60.
const BEAT_MS: u64 = 41;
/// A hidden tab's timers are slow, so a chunk that finds a beat this late does its work.
const LATE_MS: u64 = 60;

pub struct Stream {
    session: Rc<Session>,
    connection: Rc<Connection>,
    run: Option<AgUiRun>,
    decoder: RefCell<sse::Decoder>,
    inbox: RefCell<Vec<JsValue>>,
    /// When the next beat is due, while chunks keep coming.
    due: Cell<Option<u64>>,
}

impl Stream {
    /// Ends when the body does. All that arrived before an error is kept.
    pub async fn read(
        session: Rc<Session>,
        connection: Rc<Connection>,
        run: Option<AgUiRun>,
        body: JsValue,
    ) -> Result<(), JsValue> {
        let stream = Rc::new(Self {
            session,
            connection,
            run,
            decoder: RefCell::default(),
            inbox: RefCell::default(),
            due: Cell::new(None),
        });
        let fed = stream.clone();
        let write = handler(move |bytes| fed.buffer(bytes));
        let sink = construct("WritableStream", &[object(&[("write", write.as_ref().clone())])])?;
        let ended = resolve(invoke(&body, "pipeTo", &[sink])).await;
        stream.take_inbox();
        ended.map(drop)
    }

    fn buffer(self: &Rc<Self>, bytes: JsValue) {
        self.inbox.borrow_mut().push(bytes);
        match self.due.get() {
            None => self.beat(now()),
            Some(due) if now() > due + LATE_MS => _ = self.take_inbox(),
            Some(_) => {}
        }
    }

    fn beat(self: &Rc<Self>, due: u64) {
        self.due.set(None);
        if self.take_inbox() {
            // Counting from when this beat was due keeps a late timer from slowing the rate.
            let (stream, now) = (self.clone(), now());
            let next = (due + BEAT_MS).clamp(now + BEAT_MS / 2, now + BEAT_MS);
            self.due.set(Some(next));
            after(next - now, move || stream.beat(next));
        }
    }

    /// Returns whether there was anything in it.
    fn take_inbox(&self) -> bool {
        let (Self { session, connection, .. }, inbox) = (self, self.inbox.take());
        if inbox.is_empty() {
            return false;
        }
        let mut on_event = |event: &str| match &self.run {
            Some(run) => run.decode(event, &mut |chunk| session.receive(connection, chunk)),
            None => session.receive(connection, event),
        };
        let mut push = |bytes: JsValue| {
            self.decoder.borrow_mut().push(&bytes.unchecked_into::<Uint8Array>().to_vec(), &mut on_event)
        };
        session.after_read(connection, inbox.into_iter().try_for_each(&mut push));
        true
    }
}
