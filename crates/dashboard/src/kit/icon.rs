//! Line icons on a grid of 24.

use leptos::{prelude::*, svg};

pub const ALERT: &str = "M12 4L2.8 19.5h18.4zM12 10v4M12 16.8v.1";
pub const BACK: &str = "M14.5 6l-6 6 6 6";
pub const BOOK: &str = "M5 19V6a2 2 0 0 1 2-2h12v13H7a2 2 0 0 0 0 4h12M9 8h6";
pub const CARDS: &str = "M7.5 5h9v14h-9zM4 7.5v9M20 7.5v9M10 15.5h4";
pub const CHAT: &str = "M20 15a2 2 0 0 1-2 2H9l-5 4V6a2 2 0 0 1 2-2h12a2 2 0 0 1 2 2zM8.5 9h7M8.5 12.5h4";
pub const CHECK: &str = "M5 12.5l4.5 4.5L19 7.5";
pub const CLOSE: &str = "M6 6l12 12M18 6L6 18";
pub const CODE: &str = "M8 7l-5 5 5 5M16 7l5 5-5 5M13.5 5l-3 14";
pub const COG: &str = "M10.3 3h3.4l.6 2.6 2.1 1.2 2.5-.8 1.8 3-2 1.8v2.4l2 1.8-1.8 3-2.5-.8-2.1 1.2-.6 2.6h-3.4l-.6-2.6-2.1-1.2-2.5.8-1.8-3 2-1.8v-2.4L3.3 9l1.8-3 2.5.8 2.1-1.2zM9.5 12a2.5 2.5 0 1 0 5 0 2.5 2.5 0 0 0-5 0";
pub const COPY: &str = "M9 9h11v11H9zM5 15H4V4h11v1";
pub const DOWN: &str = "M6 9.5l6 6 6-6";
pub const EDIT: &str = "M4 20l1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5";
pub const EXTERNAL: &str = "M14 4h6v6M20 4l-9 9M18 14v6H4V6h6";
pub const GLOBE: &str = "M3 12a9 9 0 1 0 18 0 9 9 0 0 0-18 0h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18";
pub const HOME: &str = "M4 10.5L12 4l8 6.5V20h-5.5v-6h-5v6H4z";
pub const INBOX: &str = "M4 13l2.5-8h11l2.5 8v6H4zM4 13h5a3 3 0 0 0 6 0h5";
pub const INFO: &str = "M3 12a9 9 0 1 0 18 0 9 9 0 0 0-18 0M12 11v5M12 8v.1";
pub const KEY: &str = "M4 15.5a4.5 4.5 0 1 0 9 0 4.5 4.5 0 0 0-9 0M11.7 12.3L20 4M17 7l3 3";
pub const LOCK: &str = "M5 11h14v9H5zM8 11V8a4 4 0 0 1 8 0v3";
pub const LOGO: &str = "M12 4a8 8 0 0 1 0 16H4v-8a8 8 0 0 1 8-8zM9 13a3.5 3.5 0 0 0 6 0";
pub const MENU: &str = "M4 7h16M4 12h16M4 17h16";
pub const MORE: &str = "M4.5 12a.75.75 0 1 0 1.5 0 .75.75 0 0 0-1.5 0M11.25 12a.75.75 0 1 0 1.5 0 .75.75 0 0 0-1.5 0M18 12a.75.75 0 1 0 1.5 0 .75.75 0 0 0-1.5 0";
pub const NEXT: &str = "M9.5 6l6 6-6 6";
pub const PAGE: &str = "M6 3h8l5 5v13H6zM14 3v5h5M9.5 13h6M9.5 16.5h6";
pub const PEOPLE: &str = "M6 8a3.5 3.5 0 1 0 7 0 3.5 3.5 0 0 0-7 0M3 20a6.5 5.5 0 0 1 13 0M16 4.8a3.5 3.5 0 0 1 0 6.4M18.5 15.5A5.5 5.5 0 0 1 21 20";
pub const PERSON: &str = "M8 8a4 4 0 1 0 8 0 4 4 0 0 0-8 0M5 20.5a7 5.5 0 0 1 14 0";
pub const PLAY: &str = "M7 4.5v15L19.5 12z";
pub const PLUG: &str = "M9 3v5M15 3v5M6 8h12v3a6 6 0 0 1-12 0zM12 17v4";
pub const PLUS: &str = "M12 5v14M5 12h14";
pub const REFRESH: &str = "M19.5 9A8 8 0 1 0 20 13M20 4v5h-5";
pub const SEARCH: &str = "M4 10.5a6.5 6.5 0 1 0 13 0 6.5 6.5 0 0 0-13 0M15.5 15.5L20 20";
pub const SIGN_OUT: &str = "M10 4H5v16h5M10 12h10M16 8l4 4-4 4";
pub const SPARKLE: &str = "M11 5l2 6 6 2-6 2-2 6-2-6-6-2 6-2zM19 3v4M17 5h4";
pub const SWITCH: &str = "M8 9.5l4-4 4 4M8 14.5l4 4 4-4";
pub const TAG: &str = "M4 4h8l9 9-8 8-9-9zM8.5 8.5v.1";
pub const TOOL: &str = "M15 4a5 5 0 0 0-4.7 6.7L4 17l3 3 6.3-6.3A5 5 0 0 0 20 8.5l-3 2.5-4-4 2.5-3z";
pub const TRASH: &str = "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5";

/// A decoration: whatever holds it carries the name.
pub fn icon(path: &'static str) -> AnyView {
    let class = if [BACK, NEXT, SIGN_OUT].contains(&path) { "icon directed" } else { "icon" };
    let svg = svg::svg().attr("class", class).attr("viewBox", "0 0 24 24").attr("aria-hidden", "true");
    svg.child(svg::path().attr("d", path)).into_any()
}
