//! A row that swipes, for the carousel and the gallery. The browser does the scrolling and snapping.

use aisle_html::html;
use leptos::html::Div;
use leptos::prelude::*;
use wasm_bindgen::JsValue;

use crate::browser::{Subscription, edge, get, get_number, invoke, object, set};
use crate::controls::Button;
use crate::icon;
use crate::locale::Value;
use crate::reactive::{effect, element, flag, live};
use crate::ui::{label, ui};

/// A press that travels further than this was a drag.
const CLICK_TOLERANCE_PX: f64 = 10.0;

#[derive(Clone, Copy, Default, PartialEq)]
struct Place {
    slide: usize,
    has_previous: bool,
    has_next: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Products,
    Photos,
}

pub struct Slide {
    pub content: AnyView,
    /// With no control inside, the slide itself takes the focus, so that Tab reaches it.
    pub needs_focus: bool,
}

#[component]
pub fn Slides(kind: Kind, name: String, slides: Vec<Slide>) -> impl IntoView {
    let (count, is_gallery) = (slides.len(), kind == Kind::Photos);
    let (track, place) = (NodeRef::<Div>::new(), RwSignal::new(Place::default()));
    let measure = move || {
        let measured = measure(&element(track));
        if place.try_get_untracked().is_some_and(|place| place != measured) {
            place.set(measured);
        }
    };
    let mut _resizes = None;
    effect(move || {
        _resizes = Some(Subscription::observe("ResizeObserver", &element(track), JsValue::UNDEFINED, measure))
    });

    let slide = |(index, slide): (usize, Slide)| {
        let position = [("index", Value::Number(index as f64 + 1.0)), ("count", Value::Number(count as f64))];
        html! {
            <div
                class=if is_gallery { "" } else { "card" }
                part=(!is_gallery).then_some("card")
                role="group"
                aria-roledescription=label("slide")
                aria-label=ui().locale.format("position", &position)
                tabindex=slide.needs_focus.then_some("0")
            >
                {slide.content}
            </div>
        }
    };
    let controls = live(move || {
        let Place { slide, has_previous, has_next } = place.get();
        let [previous, next] =
            if is_gallery { ["previous-photo", "next-photo"] } else { ["previous-products", "next-products"] };
        let arrow = |class, icon, id, is_live: bool, direction: f64| {
            let turn = move |_| turn(&element(track), direction);
            html! { <Button class part="arrow" icon=Some(icon) name=label(id) is_spent=!is_live on_press=turn /> }
        };
        let dot = |index| html! { <span data-current=flag(index == slide)></span> };
        let dots = is_gallery.then(|| html! { <div class="dots">{(0..count).map(dot).collect::<Vec<_>>()}</div> });
        let arrows = [
            arrow("round arrow previous", icon::PREVIOUS, previous, has_previous, -1.0),
            arrow("round arrow", icon::NEXT, next, has_next, 1.0),
        ];
        arrows.into_iter().chain(dots).collect::<Vec<_>>().into_any()
    });
    html! {
        <div
            class=if is_gallery { "slides gallery" } else { "slides carousel" }
            part=if is_gallery { "gallery" } else { "carousel" }
            role="group"
            aria-roledescription=label("carousel")
            aria-label=name
        >
            <div
                class="track"
                node_ref=track
                tabindex=is_gallery.then_some("0")
                on:scroll=move |_| measure()
                on:focusin=reveal
                on:pointerdown=move |event| set(&element(track), "aislePress", &event)
                on:click:capture=move |event| ignore_drag(&get(&element(track), "aislePress"), &event)
            >
                {slides.into_iter().enumerate().map(slide).collect::<Vec<_>>()}
            </div>
            {controls}
        </div>
    }
}

/// `scrollLeft` runs negative in right-to-left layouts.
fn measure(track: &JsValue) -> Place {
    let (scrolled, width) = (get_number(track, "scrollLeft").abs(), get_number(track, "clientWidth"));
    Place {
        slide: (scrolled / width + 0.5) as usize,
        has_previous: scrolled > 2.0,
        has_next: scrolled + width < get_number(track, "scrollWidth") - 2.0,
    }
}

/// Moves by as many slides as fit whole.
fn turn(track: &JsValue, direction: f64) {
    let stride = get_number(track, "children.1.offsetLeft") - get_number(track, "children.0.offsetLeft");
    let visible = (get_number(track, "clientWidth") / stride.abs() + 0.02).floor().max(1.0);
    invoke(track, "scrollBy", &[object(&[("left", (direction * stride * visible).into())])]);
}

/// Brings a keyboard's slide or table cell fully into view. Doing so for a mouse would move the button from under it.
pub fn reveal(focus: web_sys::Event) {
    let (scroller, focused) = (get(&focus, "currentTarget"), get(&focus, "target"));
    let slide = invoke(&focused, "closest", &[".track > *, td, th".into()]);
    if slide.is_truthy() && invoke(&focused, "matches", &[":focus-visible:not(:active)".into()]).is_truthy() {
        let is_cut = edge(&slide, "left") < edge(&scroller, "left") || edge(&slide, "right") > edge(&scroller, "right");
        let inline = if is_cut { "start" } else { "nearest" };
        let options = object(&[("inline", inline.into()), ("block", "nearest".into()), ("behavior", "instant".into())]);
        invoke(&slide, "scrollIntoView", &[options]);
    }
}

fn ignore_drag(press: &JsValue, click: &web_sys::Event) {
    let travelled = |axis| (get_number(click, axis) - get_number(press, axis)).abs() > CLICK_TOLERANCE_PX;
    // A click from the keyboard or a screen reader has no `detail`, or no press just before it.
    let is_from_press = get_number(click, "detail") > 0.0 && get(press, "pointerType") == "mouse";
    if is_from_press && (travelled("clientX") || travelled("clientY")) {
        click.prevent_default();
        click.stop_propagation();
    }
}
