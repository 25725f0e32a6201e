//! The manual, at `/docs`, so that the dashboard links to the pages of the release that is running.

use axum::{
    Router,
    extract::Path,
    http::{StatusCode, header},
    response::{Html, IntoResponse, Redirect, Response},
    routing::get,
};
use pulldown_cmark::{Event, Options, Parser, Tag, html};
use rust_embed::Embed;

use crate::app::App;

const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src 'self'";
const STYLE: &str = include_str!("../../../../style/manual.css");
const README: &str = include_str!("../../../../README.md");

#[derive(Embed)]
#[folder = "../../docs"]
#[include = "*.md"]
#[include = "images/guide-*"]
#[include = "schemas/*"]
#[include = "examples/*"]
#[exclude = "*/node_modules/*"]
#[exclude = "*/__pycache__/*"]
#[exclude = "*/.*"]
struct Pages;

pub fn router() -> Router<App> {
    Router::new()
        .route("/docs", get(contents))
        .route("/docs/", get(Redirect::permanent("/docs")))
        .route("/docs/{*page}", get(page))
}

/// The README's table of the manual, whose links work from this address too.
async fn contents() -> Response {
    let rows = README.lines().skip_while(|line| *line != "## Manual").filter(|line| line.starts_with('|'));
    let rows = rows.filter(|row| row.contains("](docs/") || !row.contains("]("));
    render(&format!("# Manual\n\n{}", Vec::from_iter(rows).join("\n")), "")
}

async fn page(Path(name): Path<String>) -> Response {
    let Some(file) = Pages::get(&name) else {
        return (StatusCode::NOT_FOUND, "The manual has no such page.\n").into_response();
    };
    if !name.ends_with(".md") {
        let kind =
            (header::CONTENT_TYPE, if name.ends_with(".jpg") { "image/jpeg" } else { "text/plain; charset=utf-8" });
        return ([kind, (header::CONTENT_SECURITY_POLICY, POLICY)], file.data).into_response();
    }
    render(&String::from_utf8_lossy(&file.data), "<nav><a href=/docs>Manual</a></nav>")
}

fn render(markdown: &str, navigation: &str) -> Response {
    let title = html_escape::encode_text(markdown.lines().next().unwrap_or_default().trim_start_matches("# "));
    let mut page = format!(
        "<!doctype html><html lang=en><meta charset=utf-8><meta name=viewport content='width=device-width'>\
         <title>{title} · Aisle</title><style>{STYLE}</style><main>{navigation}"
    );
    html::push_html(&mut page, with_anchors(markdown));
    ([(header::CONTENT_SECURITY_POLICY, POLICY)], Html(page)).into_response()
}

/// Gives each heading the id that the pages' links use.
fn with_anchors(markdown: &str) -> impl Iterator<Item = Event<'_>> {
    Parser::new_ext(markdown, Options::ENABLE_TABLES).into_offset_iter().map(|(mut event, source)| {
        if let Event::Start(Tag::Heading { id, .. }) = &mut event {
            let words = markdown[source].replace(|c: char| !(c.is_alphanumeric() || " -_".contains(c)), "");
            *id = Some(words.trim().to_lowercase().replace(' ', "-").into());
        }
        event
    })
}
