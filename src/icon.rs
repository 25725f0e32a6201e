use aisle_html::html;
use leptos::prelude::*;

pub const CHECK: &str = "M5 12.5l4.5 4.5L19 7.5";
pub const CLOSE: &str = "M6 6l12 12M18 6L6 18";
pub const COMPOSE: &str = "M11 5H7a3 3 0 0 0-3 3v9a3 3 0 0 0 3 3h9a3 3 0 0 0 3-3v-4M10 14l.5-3L18 3.5 20.5 6 13 13.5z";
pub const DOWN: &str = "M6 9.5l6 6 6-6";
pub const MICROPHONE: &str = "M9 6a3 3 0 0 1 6 0v5a3 3 0 0 1-6 0zM5.5 11a6.5 6.5 0 0 0 13 0M12 18v3";
pub const MINUS: &str = "M6 12h12";
pub const NEXT: &str = "M9.5 6l6 6-6 6";
pub const PAPERCLIP: &str = "M17 7v9a5 5 0 0 1-10 0V6.5a3.3 3.3 0 0 1 6.6 0V16a1.6 1.6 0 0 1-3.2 0V8";
pub const PICTURE: &str = "M4 5h16v14H4zM4 16l5-5 4 4 2-2 5 4M15.5 9h.1";
pub const PLUS: &str = "M6 12h12M12 6v12";
pub const PREVIOUS: &str = "M14.5 6l-6 6 6 6";
pub const SEND: &str = "M12 19V5M6 11l6-6 6 6";
pub const STAR: &str = "M12 2.5l2.9 6 6.6.9-4.8 4.6 1.2 6.5-5.9-3.1-5.9 3.1 1.2-6.5-4.8-4.6 6.6-.9z";
pub const STOP: &str = "M8 8h8v8H8zM9.5 9.5h5v5h-5zM11 11h2v2h-2z";
pub const THUMB: &str = "M7 11v9H3v-9h4l4-8c3 0 3 3 2 6h8l-2 11H7";

/// A decoration: whatever holds it carries the name.
#[component]
pub fn Icon(path: &'static str) -> impl IntoView {
    html! { <svg viewBox="0 0 24 24" aria-hidden="true"><path d=path /></svg> }
}
