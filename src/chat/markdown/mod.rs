//! CommonMark with tables, rendered while it streams.
//!
//! Each update parses only the open block, list item or table row, and patches the DOM that differs,
//! so its cost does not grow with the reply and a selection stays where it is.

mod dom;
mod parse;
#[cfg(test)]
mod reference;
#[cfg(test)]
mod simulation;
mod stream;
#[cfg(test)]
mod tests;
mod tree;

use aisle_html::html;
use leptos::html::Div;
use leptos::prelude::*;

use crate::reactive::effect;
use crate::ui::ui;

/// Hands over the text so far, without a copy, whether it is complete, and its language if that is known.
pub type Source = Box<dyn Fn(&mut dyn FnMut(&str, bool, Option<String>))>;

#[component]
pub fn Markdown(source: Source) -> impl IntoView {
    let (root, ui) = (NodeRef::<Div>::new(), ui());
    let (mut stream, mut shown, mut shown_language) = (stream::Stream::default(), Vec::new(), String::new());
    effect(move || {
        let Some(root) = root.get() else { return };
        source(&mut |text, is_complete, language| {
            if let Some(language) = language.filter(|language| *language != shown_language) {
                _ = root.set_attribute("lang", &language);
                shown_language = language;
            }
            if let Some(patch) = stream.update(text, is_complete) {
                dom::apply(&ui, &root, &mut shown, patch);
            }
        });
    });
    html! { <div class="markdown" part="markdown" dir="auto" node_ref=root></div> }
}

/// The words of a reply without its markup, for speaking.
pub fn plain_text(source: &str) -> String {
    let mut text = String::new();
    tree::write_plain(&parse::parse(source, true), &mut text);
    text.trim_ascii_end().to_owned()
}
