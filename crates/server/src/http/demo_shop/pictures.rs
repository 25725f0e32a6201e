//! The built-in catalog's pictures, composed on request from a drawing, a colour and a backdrop.

use std::sync::LazyLock;

use axum::{
    extract::Path,
    http::{StatusCode, header},
    response::IntoResponse,
};
use minijinja::{Environment, Value, context};

use crate::demo::{
    catalog::{DEMO_CATALOG, slug},
    files,
};

static TEMPLATES: LazyLock<Environment> = LazyLock::new(|| {
    let mut templates = files::templates("pictures");
    templates.add_filter("darker", darker);
    templates.add_filter("lighter", lighter);
    templates.add_filter("ink", ink);
    templates
});

pub async fn show(Path(name): Path<String>) -> Result<impl IntoResponse, StatusCode> {
    let (template, context) = name.strip_suffix(".svg").and_then(find).ok_or(StatusCode::NOT_FOUND)?;
    let svg = files::render(&TEMPLATES, template, context)?;
    let headers = [
        (header::CONTENT_TYPE, "image/svg+xml"),
        (header::CACHE_CONTROL, "public, max-age=86400"),
        // The widget shows these on other shops' pages too.
        (header::ACCESS_CONTROL_ALLOW_ORIGIN, "*"),
    ];
    Ok((headers, svg))
}

/// The template and its values for a banner, or for `<product>/` and a colour, `close-up` or `scene`.
fn find(name: &str) -> Option<(&'static str, Value)> {
    if let "camp" | "lake" = name {
        return Some(("banner.svg.j2", context! { camp => name == "camp", scene => "lake" }));
    }
    let (product, picture) = name.split_once('/')?;
    let entry = DEMO_CATALOG.products.iter().find(|entry| entry.id == product)?;
    let (view, colour) = match picture {
        "close-up" | "scene" => (picture, entry.colours.first()?),
        _ => ("plain", entry.colours.iter().find(|colour| slug(colour) == picture)?),
    };
    let (colour, scene) = (DEMO_CATALOG.colours.get(colour)?.as_str(), entry.scene.as_str());
    Some(("picture.svg.j2", context! { product, view, colour, scene }))
}

/// Darkens a colour with a power curve, which keeps it more saturated than mixing in black would.
fn darker(colour: &str, amount: f64) -> String {
    hex(channels(colour).map(|channel| channel.powf(1.0 + amount) * (1.0 - 0.8 * amount)))
}

fn lighter(colour: &str, amount: f64) -> String {
    hex(channels(colour).map(|channel| channel + (1.0 - channel) * amount))
}

/// A text colour that is readable on `colour`.
fn ink(colour: &str) -> &'static str {
    if channels(colour).iter().sum::<f64>() / 3.0 > 0.72 { "#2b3a4a" } else { "#fbf6ea" }
}

fn channels(colour: &str) -> [f64; 3] {
    let [_, rgb @ ..] = u32::from_str_radix(colour.trim_start_matches('#'), 16).unwrap_or(0).to_be_bytes();
    rgb.map(|channel| f64::from(channel) / 255.0)
}

fn hex(channels: [f64; 3]) -> String {
    let [red, green, blue] = channels.map(|channel| (channel * 255.0).round() as u8);
    format!("#{red:02x}{green:02x}{blue:02x}")
}
