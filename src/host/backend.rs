//! The requests to the backend, and how each ends.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use aisle_conversation::{Event, Failure};
use aisle_protocol::{ChatRequest, Chunk, Ending, Json, sse};
use gloo_net::http::Request;
use js_sys::Array;
use wasm_bindgen::prelude::*;

use super::codec::AgUiRun;
use super::customer::TOKEN_HEADER;
use super::session::Session;
use super::stream::Stream;
use crate::browser::{
    self, after, construct, describe, get, get_number, get_text, global, invoke, now, object, resolve, timer,
};

/// Writing out more messages than this would hold up the frame that shows the shopper's own, so it waits a frame.
const LONG_HISTORY: usize = 40;
const SILENCE_MS: u64 = 60_000;
/// A slow phone's. The time that a request takes to send is not the backend's silence.
const UPLOAD_BYTES_PER_MS: u64 = 50;
/// How long a backend gets to close its stream after the last chunk, or to take a Stop.
const GRACE_MS: u64 = 1_500;
/// Some browsers cut requests as soon as a navigation starts. If the page is still here after this, it was a failure.
const LEAVING_MS: u64 = 5_000;

#[derive(Default)]
pub struct Backend {
    connection: RefCell<Option<Rc<Connection>>>,
    /// The promise of a Stop under way, which must not overtake the next message.
    stopping: RefCell<JsValue>,
    pub left_at: Cell<u64>,
}

pub struct Connection {
    ticket: u32,
    controller: JsValue,
    deadline: Cell<u64>,
    has_been_read: Cell<bool>,
    is_finished: Cell<bool>,
    is_closed: Cell<bool>,
}

/// `{endpoint}/{id}/{name}`, with the conversation's key for an Aisle server.
struct Route<'a> {
    id: &'a str,
    name: &'static str,
    key: Option<&'a str>,
}

/// What the shopper is told, and what the integrator is.
type Fault = (Failure, String);

impl Backend {
    pub fn disconnect(&self) {
        if let Some(connection) = self.connection.take() {
            connection.is_closed.set(true);
            invoke(&connection.controller, "abort", &[]);
        }
    }
}

impl Session {
    /// Posts `request`, or without one asks for the reply under way.
    pub(super) fn request(self: &Rc<Self>, ticket: u32, request: Option<ChatRequest>) {
        self.backend.disconnect();
        let connection = Rc::new(Connection {
            ticket,
            controller: construct("AbortController", &[]).unwrap_or_default(),
            deadline: Cell::new(now() + SILENCE_MS),
            has_been_read: Cell::new(false),
            is_finished: Cell::new(false),
            is_closed: Cell::new(false),
        });
        self.backend.connection.replace(Some(connection.clone()));
        self.watch(&connection);
        let session = self.clone();
        browser::spawn(async move {
            let fault = session.exchange(&connection, request).await.err();
            let is_leaving = fault.is_some() && now() < session.backend.left_at.get() + LEAVING_MS;
            match is_leaving {
                true => after(LEAVING_MS, move || session.end(&connection, fault)),
                false => session.end(&connection, fault),
            }
        });
    }

    /// One timer serves a whole stream: chunks only move its deadline.
    fn watch(self: &Rc<Self>, connection: &Rc<Connection>) {
        let (session, watched) = (Rc::downgrade(self), Rc::downgrade(connection));
        after(connection.deadline.get().saturating_sub(now()), move || {
            let (Some(session), Some(connection)) = (session.upgrade(), watched.upgrade()) else { return };
            match now() < connection.deadline.get() {
                true => session.watch(&connection),
                false => session
                    .end(&connection, Some((Failure::Connection, "The backend was silent for 60 seconds.".into()))),
            }
        });
    }

    fn end(self: &Rc<Self>, connection: &Connection, fault: Option<Fault>) {
        if connection.is_closed.get() {
            return;
        }
        self.backend.disconnect();
        let (failure, cause) = fault.filter(|_| !connection.is_finished.get()).unzip();
        self.dispatch(Event::Closed { ticket: connection.ticket, failure });
        cause.iter().for_each(|cause| self.element.report(cause));
    }

    async fn exchange(self: &Rc<Self>, connection: &Rc<Connection>, request: Option<ChatRequest>) -> Result<(), Fault> {
        let stopping = self.backend.stopping.take();
        if stopping.is_truthy() {
            _ = resolve(stopping).await;
        }
        if request.as_ref().is_some_and(|request| request.messages.len() > LONG_HISTORY) {
            _ = resolve(timer(20)).await;
        }
        let signal = get(&connection.controller, "signal");
        let mut body = request.map(|request| {
            let body = Json::of(&request);
            connection.deadline.set(now() + SILENCE_MS + body.as_str().len() as u64 / UPLOAD_BYTES_PER_MS);
            JsValue::from(body.as_str())
        });
        let (mut run, is_resume) = (None, body.is_none());
        if AgUiRun::is_wanted(&self.element) {
            let request = body.ok_or((Failure::Connection, "An AG-UI reply cannot be resumed.".into()))?;
            body = Some(run.insert(AgUiRun::start(&self.element, request).await.map_err(lost)?).body());
        }
        let response = match body {
            Some(_) => self.fetch("POST", None, body, signal).await?,
            None => {
                let head = self.feed.peek().head.clone();
                let route = Route { id: &head.id, name: "stream", key: head.backend_is_aisle.then_some(&head.key) };
                let resumed = self.fetch("GET", Some(route), None, signal).await?;
                // The last page left before it learnt that this is an Aisle server, which replays a repeat.
                if !connection.is_closed.get() && !head.backend_is_aisle && is_from_aisle(&resumed) {
                    let request = self.feed.peek().request();
                    self.request(connection.ticket, Some(request));
                    return Ok(());
                }
                resumed
            }
        };
        let by_aisle = run.is_none() && is_from_aisle(&response);
        let body = check(response, is_resume).await?;
        if !connection.is_closed.get() {
            self.dispatch(Event::Accepted { ticket: connection.ticket, by_aisle });
        }
        Stream::read(self.clone(), connection.clone(), run, body).await.map_err(lost)?;
        Err((Failure::Connection, "The stream ended without its closing event.".into()))
    }

    pub(super) fn after_read(self: &Rc<Self>, connection: &Connection, pushed: Result<(), sse::EventTooLarge>) {
        if pushed.is_err() {
            self.end(connection, Some((Failure::TooLarge, "An event is larger than 8 MB.".into())));
        } else if !connection.is_closed.get() {
            if !connection.is_finished.get() {
                connection.deadline.set(now() + SILENCE_MS);
            }
            // The browser compiles the decoder and the renderer on their first use. Together that makes a long task.
            if connection.has_been_read.replace(true) {
                self.paint(usize::MAX);
            } else {
                let session = self.clone();
                after(0, move || session.paint(usize::MAX));
            }
            self.save_soon();
        }
    }

    pub(super) fn receive(self: &Rc<Self>, connection: &Rc<Connection>, event: &str) {
        let chunk = if event == Chunk::DONE { Ok(Chunk::new("finish")) } else { Chunk::parse(event) };
        match chunk {
            _ if connection.is_closed.get() => {}
            Ok(chunk) => {
                if chunk.ending() == Some(Ending::Finished) && !connection.is_finished.replace(true) {
                    connection.deadline.set(now() + GRACE_MS);
                    self.watch(connection);
                }
                self.dispatch(Event::Chunk { ticket: connection.ticket, chunk });
            }
            Err(invalid) => self.element.report(&format!("An event was left out because {invalid}.")),
        }
    }

    pub(super) fn stop_backend(self: &Rc<Self>, id: String, key: String) {
        let session = self.clone();
        self.backend.stopping.replace(browser::promise(async move {
            let signal = invoke(&global("AbortSignal"), "timeout", &[(GRACE_MS as u32).into()]);
            _ = session.fetch("DELETE", Some(Route { id: &id, name: "stream", key: Some(&key) }), None, signal).await;
        }));
    }

    /// Tells an Aisle server of something in this conversation. Other backends have the element's events.
    pub(super) fn post_to_aisle(self: &Rc<Self>, name: &'static str, body: &Json) {
        let conversation = self.feed.peek();
        let head = &conversation.head;
        if head.backend_is_aisle {
            self.notify_backend("POST", head.id.clone(), head.key.clone(), name, Some(body.as_str().into()));
        }
    }

    /// It outlives the page, which often leaves right after a sign-out or a click.
    pub(super) fn notify_backend(
        self: &Rc<Self>,
        method: &'static str,
        id: String,
        key: String,
        name: &'static str,
        body: Option<JsValue>,
    ) {
        let session = self.clone();
        browser::spawn(async move {
            _ = session.fetch(method, Some(Route { id: &id, name, key: Some(&key) }), body, JsValue::UNDEFINED).await;
        });
    }

    async fn fetch(
        self: &Rc<Self>,
        method: &str,
        route: Option<Route<'_>>,
        body: Option<JsValue>,
        signal: JsValue,
    ) -> Result<JsValue, Fault> {
        let misconfigured = |error: JsValue| (Failure::Backend, describe(&error));
        let endpoint = self
            .element
            .attribute("endpoint")
            .ok_or((Failure::Backend, "The endpoint attribute is missing.".into()))?;
        let url = construct("URL", &[endpoint.into(), global("document.baseURI")]).map_err(misconfigured)?;
        let headers = self.element.headers().await.map_err(misconfigured)?;
        if body.is_some() && !self.accepts_token(&headers) {
            return Err((Failure::Unauthorized, "The customer has changed.".into()));
        }
        let set_header = |name: &str, value: &str| invoke(&headers, "set", &[name.into(), value.into()]);
        set_header("accept", "text/event-stream");
        if body.is_some() {
            set_header("content-type", "application/json");
        }
        let (outlives_page, mut ends_conversation) = (signal.is_undefined(), false);
        if let Some(Route { id, name, key }) = route {
            let path = format!("{}/{id}/{name}", get_text(&url, "pathname").trim_end_matches('/'));
            browser::set(&url, "pathname", &path.into());
            key.map(|key| set_header("x-aisle-key", key));
            ends_conversation = name == "key";
        }
        if ends_conversation {
            // After a sign-out it is whatever the shop answers a stranger.
            invoke(&headers, "delete", &[TOKEN_HEADER.into()]);
        }
        let options = [
            ("method", method.into()),
            ("headers", headers),
            ("signal", signal),
            ("body", body.unwrap_or_default()),
            ("keepalive", outlives_page.into()),
        ];
        let request = construct("Request", &[url, object(&options)]).map_err(misconfigured)?;
        let sent = Request::from(request.unchecked_into::<web_sys::Request>()).send().await;
        sent.map(|response| web_sys::Response::from(response).into()).map_err(|error| match error {
            gloo_net::Error::JsError(error) => lost(error.message.into()),
            _ => lost(JsValue::UNDEFINED),
        })
    }
}

fn lost(error: JsValue) -> Fault {
    let is_offline = global("navigator.onLine") == false;
    (if is_offline { Failure::Offline } else { Failure::Connection }, describe(&error))
}

fn header(response: &JsValue, name: &str) -> String {
    invoke(&get(response, "headers"), "get", &[name.into()]).as_string().unwrap_or_default()
}

fn is_from_aisle(response: &JsValue) -> bool {
    !header(response, "x-aisle-server").is_empty()
}

/// The body of a response that is a stream.
async fn check(response: JsValue, is_resume: bool) -> Result<JsValue, Fault> {
    let (status, kind) = (get_number(&response, "status") as u32, header(&response, "content-type"));
    let failure = match status {
        // What a backend answers when it has no reply to resume.
        204 | 404 | 405 if is_resume => Failure::Connection,
        204 => Failure::Backend,
        200..300 if !kind.starts_with("text/html") && !kind.starts_with("application/json") => {
            return Ok(get(&response, "body"));
        }
        401 => Failure::Unauthorized,
        413 => Failure::TooLarge,
        429 | 503 => Failure::Busy(seconds_until(&header(&response, "retry-after"))),
        _ => Failure::Backend,
    };
    let racers = Array::of2(&invoke(&response, "text", &[]), &timer(GRACE_MS));
    let text = resolve(invoke(&global("Promise"), "race", &[racers.into()]));
    let text: String = text.await.unwrap_or_default().as_string().unwrap_or_default().chars().take(500).collect();
    Err((failure, format!("The backend answered {status} ({kind}): {text}")))
}

/// `Retry-After` is a number of seconds or a date.
fn seconds_until(retry_after: &str) -> u32 {
    retry_after.parse().unwrap_or_else(|_| ((js_sys::Date::parse(retry_after) - now() as f64) / 1000.0 + 0.999) as u32)
}
