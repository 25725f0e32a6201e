use aisle_html::html;
use leptos::prelude::*;

use super::choice::Choice;
use crate::browser::{construct, get, get_text, invoke, set};
use crate::controls::Line;
use crate::icon::{self, Icon};
use crate::link::Link;
use crate::reactive::live;
use crate::slots::{Slot, slots};
use crate::ui::ui;

/// A square that keeps its size whether its photo arrives, breaks or is missing.
#[component]
pub fn Photo(
    url: Option<String>,
    #[prop(optional)] alt: String,
    /// About how wide it shows, in pixels, for browsers that cannot tell by themselves.
    width: u32,
) -> impl IntoView {
    let image = url.and_then(|url| Link::check(&url)).filter(Link::is_web).map(|link| {
        let sizes = shopify_sizes(&link.href);
        html! {
            <img
                loading="lazy"
                decoding="async"
                alt=alt
                sizes=sizes.is_some().then(|| format!("auto, {width}px"))
                srcset=sizes
                src=link.href
                on:error=|event| set(&get(&event, "target.dataset"), "broken", &"".into())
            />
        }
    });
    html! { <div class="photo" part="photo"><Icon path=icon::PICTURE />{image}</div> }
}

/// Shopify's CDN scales a photo to its `width` parameter; the originals run to megabytes.
fn shopify_sizes(address: &str) -> Option<String> {
    let url = construct("URL", &[address.into()]).ok()?;
    if get_text(&url, "hostname") != "cdn.shopify.com" && !get_text(&url, "pathname").starts_with("/cdn/shop/") {
        return None;
    }
    let parameters = get(&url, "searchParams");
    invoke(&parameters, "delete", &["height".into()]);
    let mut sizes = String::new();
    for width in [120_u32, 240, 360, 480, 720, 1080, 1440] {
        invoke(&parameters, "set", &["width".into(), width.into()]);
        sizes += &format!("{} {width}w,", get_text(&url, "href"));
    }
    sizes.pop();
    Some(sizes)
}

/// Lies over the foot of the photo before it and takes no room, since the shop may say so at any time.
pub fn stock_mark(text: String) -> AnyView {
    html! { <div class="stock"><Line class="" text /></div> }
}

/// The photo and the title, as one link to the product's page.
#[component]
pub fn Tile(choice: Choice, badge: Option<String>) -> impl IntoView {
    let (linked, targeted, clicked) = (choice.clone(), choice.clone(), choice.clone());
    let href = live(move || linked.link().map(|link| link.href));
    let target = live(move || targeted.link().and(ui().settings.link_target.clone()));
    let content = slots(move || {
        let url = choice.photos().first().map(|media| media.url.clone());
        // A photo is replaced, not patched, or the old one would stay beside the new price while it loads.
        let photo = Slot::new(&url.clone().unwrap_or_default(), 0, || html! { <Photo url width=224 /> });
        let line =
            |number, class, text: String| Slot::new(&text.clone(), number, move || html! { <Line class text /> });
        let mut slots = vec![photo];
        slots.extend(choice.stock_label().map(|text| Slot::new(&text.clone(), 4, move || stock_mark(text))));
        slots.push(line(1, "title", choice.product().title.clone()));
        slots.extend(choice.link().and_then(|link| link.foreign_host).map(|host| line(2, "note", host)));
        slots.extend(badge.clone().filter(|badge| !badge.trim().is_empty()).map(|badge| line(3, "badge", badge)));
        slots
    });
    html! { <a class="tile" href=href target=target on:click=move |_| clicked.report_click()>{content}</a> }
}
