//! The admin API. A path that does not start with `/` is under the current site: `agents` is
//! `/api/sites/{site}/agents`. An answer with no body reads as `()`.

use std::pin::Pin;

use aisle_api::{Problem, accounts::ACCOUNT_HEADER};
pub use gloo_net::http::Method;
use gloo_net::http::{RequestBuilder, Response};
use js_sys::Promise;
use leptos::prelude::{document, window};
use serde::{Serialize, de::DeserializeOwned};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;

use crate::{
    browser::{self, call},
    kit, session,
};

pub type Result<T = ()> = std::result::Result<T, Problem>;

pub async fn get<T: DeserializeOwned>(path: impl AsRef<str>) -> Result<T> {
    read(&send(Method::GET, path.as_ref(), None).await?)
}

/// A request that the server holds until something changes after `after`. Dropping it frees its connection.
pub async fn next_change<T: DeserializeOwned>(path: &str, after: Option<i64>) -> Result<T> {
    struct AbortOnDrop(JsValue);

    impl Drop for AbortOnDrop {
        fn drop(&mut self) {
            browser::call(&self.0, "abort", &[]);
        }
    }

    let controller = AbortOnDrop(browser::construct("AbortController"));
    let request = RequestBuilder::new(&url(path)).query(after.map(|after| ("after", after.to_string())));
    let request = request.abort_signal(Some(browser::get(&controller.0, "signal").unchecked_ref()));
    read(&exchange(request, None).await?.text)
}

pub async fn post<T: DeserializeOwned>(path: impl AsRef<str>, body: &impl Serialize) -> Result<T> {
    read(&send(Method::POST, path.as_ref(), json(body)).await?)
}

/// A POST that changes nothing, so its failure is no lost change once its page has been left.
pub async fn look_up<T: DeserializeOwned>(path: &str, body: &impl Serialize) -> Result<T> {
    read(&exchange(request(Method::POST, path), json(body)).await?.text)
}

pub async fn post_with<T: DeserializeOwned>(path: &str, header: (&str, &str), body: &impl Serialize) -> Result<T> {
    read(&finish_anyway(exchange(request(Method::POST, path).header(header.0, header.1), json(body))).await?.text)
}

/// The value and its tag, for [`put_if_unchanged`].
pub async fn get_tagged<T: DeserializeOwned>(path: &str) -> Result<(T, String)> {
    let answer = exchange(request(Method::GET, path), None).await?;
    Ok((read(&answer.text)?, answer.tag.unwrap_or_else(|| "*".to_owned())))
}

/// Fails with the code `stale` if the value no longer has that tag.
pub async fn put_if_unchanged<T: DeserializeOwned>(path: &str, tag: &str, body: &impl Serialize) -> Result<T> {
    read(&exchange(request(Method::PUT, path).header("if-match", tag), json(body)).await?.text)
}

pub async fn put<T: DeserializeOwned>(path: impl AsRef<str>, body: &impl Serialize) -> Result<T> {
    read(&send(Method::PUT, path.as_ref(), json(body)).await?)
}

pub async fn patch<T: DeserializeOwned>(path: impl AsRef<str>, body: &impl Serialize) -> Result<T> {
    read(&send(Method::PATCH, path.as_ref(), json(body)).await?)
}

pub async fn delete(path: impl AsRef<str>) -> Result {
    send(Method::DELETE, path.as_ref(), None).await.map(drop)
}

/// Sends a file's bytes as the body.
pub async fn upload<T: DeserializeOwned>(method: Method, path: impl AsRef<str>, file: &web_sys::File) -> Result<T> {
    read(&send(method, path.as_ref(), Some(("application/octet-stream", file.into()))).await?)
}

/// Posts with no body, and saves the answer as a file.
pub async fn post_and_save(path: &str, file_name: &str) -> Result {
    let response = accepted(request(Method::POST, path), None).await?;
    let blob = JsFuture::from(Promise::from(call(&web_sys::Response::from(response), "blob", &[]))).await;
    let blob = blob.map_err(|_| Problem::new("unreachable", "The file was cut short."))?;
    let link = call(&document(), "createElement", &["a".into()]);
    browser::set(&link, "href", call(&browser::get(&window(), "URL"), "createObjectURL", &[blob]));
    browser::set(&link, "download", file_name);
    call(&link, "click", &[]);
    Ok(())
}

pub async fn text(path: impl AsRef<str>) -> Result<String> {
    send(Method::GET, path.as_ref(), None).await
}

/// A variant's name as the API spells it.
pub fn word(variant: impl Serialize) -> String {
    serde_json::json!(variant).as_str().unwrap_or_default().to_owned()
}

pub fn url(path: &str) -> String {
    match path.starts_with('/') {
        true => path.to_owned(),
        false => format!("/api/sites/{}/{path}", session::site().id).trim_end_matches('/').to_owned(),
    }
}

fn json(body: &impl Serialize) -> Option<(&'static str, JsValue)> {
    Some(("application/json", serde_json::to_string(body).ok()?.into()))
}

/// Carries on with a change if its page is left meanwhile, and then shows a failure as a toast.
pub async fn finish_anyway<T: 'static>(work: impl Future<Output = Result<T>> + 'static) -> Result<T> {
    struct Unfinished<T: 'static>(Option<Pin<Box<dyn Future<Output = Result<T>>>>>, String);

    impl<T> Drop for Unfinished<T> {
        fn drop(&mut self) {
            let (Some(rest), page) = (self.0.take(), self.1.clone()) else { return };
            wasm_bindgen_futures::spawn_local(async move {
                rest.await.err().inspect(|problem| kit::toast_problem_on(&page, problem));
            });
        }
    }

    let mut unfinished = Unfinished(None, kit::title());
    let result = unfinished.0.insert(Box::pin(work)).await;
    unfinished.0 = None;
    result
}

struct Answer {
    text: String,
    tag: Option<String>,
}

fn request(method: Method, path: &str) -> RequestBuilder {
    let request = RequestBuilder::new(&url(path)).method(method);
    match session::account_id() {
        Some(id) => request.header(ACCOUNT_HEADER, &id),
        None => request,
    }
}

async fn send(method: Method, path: &str, body: Option<(&'static str, JsValue)>) -> Result<String> {
    let (is_reading, answer) = (method == Method::GET, exchange(request(method, path), body));
    Ok(if is_reading { answer.await? } else { finish_anyway(answer).await? }.text)
}

async fn exchange(request: RequestBuilder, body: Option<(&'static str, JsValue)>) -> Result<Answer> {
    let response = accepted(request, body).await?;
    Ok(Answer { text: response.text().await.map_err(unreachable)?, tag: response.headers().get("etag") })
}

fn unreachable(error: gloo_net::Error) -> Problem {
    Problem::new("unreachable", error.to_string())
}

/// The response, unless it is a refusal.
async fn accepted(request: RequestBuilder, body: Option<(&'static str, JsValue)>) -> Result<Response> {
    let request = match body {
        Some((kind, body)) => request.header("content-type", kind).body(body),
        None => request.build(),
    };
    let response = request.map_err(unreachable)?.send().await.map_err(unreachable)?;
    if response.ok() {
        return Ok(response);
    }
    let text = response.text().await.map_err(unreachable)?;
    // A proxy in between answers in its own way.
    let problem: Problem =
        serde_json::from_str(&text).unwrap_or_else(|_| Problem::new("server", response.status_text()));
    if response.status() == 413 && problem.value.is_empty() {
        return Err(Problem { code: "request-too-large".to_owned(), ..problem });
    }
    session::note_refusal(&problem);
    Err(problem)
}

fn read<T: DeserializeOwned>(text: &str) -> Result<T> {
    let text = if text.is_empty() { "null" } else { text };
    serde_json::from_str(text).map_err(|error| Problem::new("unreadable", error.to_string()))
}
