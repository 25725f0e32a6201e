//! The buttons and small texts that cards and the chat share.

use aisle_html::html;
use leptos::prelude::*;
use web_sys::Event;

use crate::browser::get_number;
use crate::icon::Icon;
use crate::reactive::flag;

/// A click handler, boxed so that every button is one type.
pub struct Press(Box<dyn Fn(Event) + Send>);

impl<F: Fn(Event) + Send + 'static> From<F> for Press {
    fn from(handler: F) -> Self {
        Self(Box::new(handler))
    }
}

#[component]
pub fn Button(
    class: &'static str,
    #[prop(optional)] part: Option<&'static str>,
    #[prop(optional_no_strip)] icon: Option<&'static str>,
    #[prop(optional)] text: Option<String>,
    /// The text's language, where that may not be the panel's.
    #[prop(optional_no_strip)]
    language: Option<String>,
    /// The name for screen readers, where the text is absent or does not say enough.
    #[prop(optional)]
    name: Option<String>,
    /// Takes no clicks but keeps the focus, unlike `disabled`.
    #[prop(optional)]
    is_spent: bool,
    #[prop(optional)] disabled: bool,
    /// Its press puts another control in its place, which the second half of a double click must not hit.
    #[prop(optional)]
    is_replaced: bool,
    #[prop(into)] on_press: Press,
) -> impl IntoView {
    html! {
        <button
            type="button"
            class=class
            part=part
            lang=language
            aria-label=name
            aria-disabled=flag(is_spent)
            disabled=disabled
            on:click=move |event| if !(is_spent || is_replaced && get_number(&event, "detail") > 1.0) { (on_press.0)(event) }
        >
            {icon.map(|path| html! { <Icon path /> })}
            {text}
        </button>
    }
}

/// A paragraph that takes its direction from its own text.
#[component]
pub fn Line(class: &'static str, text: String) -> impl IntoView {
    let part = ["title", "badge", "bubble"].contains(&class).then_some(class);
    html! { <p class=class part=part dir="auto">{text}</p> }
}

/// Text for screen readers alone.
#[component]
pub fn ScreenReaderText(text: String) -> impl IntoView {
    html! { <span class="unseen">{text}</span> }
}
