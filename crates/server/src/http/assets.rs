//! The widget's files. A release build holds them; a dev build reads them from disk on each request.

use std::borrow::Cow;

use axum::{
    Router,
    body::Bytes,
    http::{HeaderMap, HeaderValue, StatusCode, Uri, header},
    response::{IntoResponse, Response},
    routing::get,
};
use rust_embed::{Embed, EmbeddedFile};

use crate::app::App;

pub(super) const LOADER: &str = "aisle.js";
/// The dashboard's one page.
pub(super) const PAGE: &str = "index.html";
/// The loader names the release's asset folder, so it must not stay cached for long after an upgrade.
const SHORT_CACHE: &str = "public, max-age=300";
const IMMUTABLE: &str = "public, max-age=31536000, immutable";

#[derive(Embed)]
#[folder = "../../dist"]
// Trunk's work in progress, which can vanish while the server is compiled beside the widget.
#[exclude = ".stage/*"]
#[cfg_attr(debug_assertions, allow_missing = true)]
struct Plain;

#[derive(Embed)]
#[folder = "../../target/widget/br"]
#[cfg_attr(debug_assertions, allow_missing = true)]
struct Brotli;

pub fn router() -> Router<App> {
    Router::new().route("/aisle.js", get(asset)).route("/aisle/{hash}/{*file}", get(asset))
}

async fn asset(uri: Uri, request: HeaderMap) -> Response {
    let find = |path: &str| if path.ends_with(".br") { Brotli::get(path) } else { Plain::get(path) };
    let mut response = respond(uri.path().trim_start_matches('/'), &request, find);
    let headers = response.headers_mut();
    headers.insert(header::ACCESS_CONTROL_ALLOW_ORIGIN, HeaderValue::from_static("*"));
    headers.insert("cross-origin-resource-policy", HeaderValue::from_static("cross-origin"));
    response
}

pub(super) fn respond(path: &str, request: &HeaderMap, find: impl Fn(&str) -> Option<EmbeddedFile>) -> Response {
    let is_plain_path = !path.contains("..") && !path.ends_with(".br");
    let compressed = (is_plain_path && accepts_brotli(request)).then(|| find(&format!("{path}.br"))).flatten();
    let is_brotli = compressed.is_some();
    let Some(file) = compressed.or_else(|| is_plain_path.then(|| find(path)).flatten()) else { return not_found(path) };
    let digest = file.metadata.sha256_hash()[..8].iter().map(|byte| format!("{byte:02x}")).collect();
    let data = match file.data {
        Cow::Borrowed(embedded) => Bytes::from_static(embedded),
        Cow::Owned(read) => read.into(),
    };
    Asset { path, data, digest, is_brotli, cache_control: cache_control(path) }.respond(request)
}

pub(super) fn not_found(path: &str) -> Response {
    let why = if [LOADER, PAGE].contains(&path) { "Not built: run `cargo xtask build`.\n" } else { "Not found.\n" };
    (StatusCode::NOT_FOUND, [(header::CACHE_CONTROL, "no-store")], why).into_response()
}

/// The loader as it was built.
pub(super) fn loader() -> Option<String> {
    String::from_utf8(Plain::get(LOADER)?.data.into_owned()).ok()
}

pub(super) struct Asset<'a> {
    pub path: &'a str,
    pub data: Bytes,
    pub digest: String,
    pub is_brotli: bool,
    pub cache_control: &'static str,
}

impl Asset<'_> {
    pub fn respond(self, request: &HeaderMap) -> Response {
        let etag = format!("\"{}\"", self.digest);
        let caching =
            [(header::CACHE_CONTROL, self.cache_control), (header::VARY, "accept-encoding"), (header::ETAG, &etag)];
        if list(request, header::IF_NONE_MATCH).any(|known| known.trim_start_matches("W/") == etag) {
            return (StatusCode::NOT_MODIFIED, caching).into_response();
        }
        let kind = [(header::CONTENT_TYPE, content_type(self.path)), (header::X_CONTENT_TYPE_OPTIONS, "nosniff")];
        (caching, kind, self.is_brotli.then_some([(header::CONTENT_ENCODING, "br")]), self.data).into_response()
    }
}

fn cache_control(path: &str) -> &'static str {
    match path {
        LOADER => SHORT_CACHE,
        PAGE => "no-cache",
        _ => IMMUTABLE,
    }
}

pub(super) fn accepts_brotli(request: &HeaderMap) -> bool {
    list(request, header::ACCEPT_ENCODING).any(|offer| {
        let (name, weight) = offer.split_once(';').unwrap_or((offer, ""));
        name.trim().eq_ignore_ascii_case("br") && weight.trim().trim_start_matches("q=").parse() != Ok(0.0)
    })
}

fn list(request: &HeaderMap, name: header::HeaderName) -> impl Iterator<Item = &str> {
    let values = request.get_all(name).into_iter().filter_map(|value| value.to_str().ok());
    values.flat_map(|value| value.split(',')).map(str::trim)
}

fn content_type(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("wasm") => "application/wasm",
        Some("css") => "text/css; charset=utf-8",
        Some("ftl") => "text/plain; charset=utf-8",
        Some("json") => "application/json",
        Some("svg") => "image/svg+xml",
        _ => "application/octet-stream",
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    /// Answers from a folder of its own, so that these tests need no widget.
    fn fetch(path: &str, headers: &[(&'static str, &str)]) -> Response {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir_all(folder.path().join("aisle/abc")).unwrap();
        for name in ["aisle.js", "aisle.js.br", "aisle/abc/widget.wasm", "index.html"] {
            fs::write(folder.path().join(name), name).unwrap();
        }
        let request = headers.iter().map(|(name, value)| (name.parse().unwrap(), value.parse().unwrap())).collect();
        respond(path, &request, |name| rust_embed::utils::read_file_from_fs(&folder.path().join(name)).ok())
    }

    #[test]
    fn the_loader_is_cached_briefly_and_revalidates() {
        let first = fetch("aisle.js", &[]);
        assert_eq!(first.headers()["cache-control"], SHORT_CACHE);
        assert_eq!(first.headers()["content-type"], "text/javascript; charset=utf-8");
        let etag = first.headers()["etag"].to_str().unwrap();
        assert_eq!(fetch("aisle.js", &[("if-none-match", &format!("\"x\", W/{etag}"))]).status(), 304);
        assert_eq!(fetch("aisle.js", &[("if-none-match", etag), ("accept-encoding", "br")]).status(), 200);
    }

    #[test]
    fn hashed_files_are_cached_for_good_but_their_absence_is_not() {
        let wasm = fetch("aisle/abc/widget.wasm", &[]);
        assert_eq!(wasm.headers()["cache-control"], IMMUTABLE);
        assert_eq!(wasm.headers()["content-type"], "application/wasm");
        assert_eq!(fetch("aisle/old/widget.wasm", &[]).headers()["cache-control"], "no-store");
    }

    #[test]
    fn brotli_goes_only_to_those_who_accept_it() {
        for (offer, is_compressed) in [("gzip, br", true), ("br;q=0.5", true), ("gzip", false), ("br;q=0", false)] {
            let response = fetch("aisle.js", &[("accept-encoding", offer)]);
            assert_eq!(response.headers().contains_key("content-encoding"), is_compressed, "{offer}");
            assert_eq!(response.headers()["vary"], "accept-encoding");
        }
    }

    #[test]
    fn a_path_cannot_leave_its_folder() {
        assert_eq!(fetch("aisle/abc/../../index.html", &[]).status(), 404);
    }
}
