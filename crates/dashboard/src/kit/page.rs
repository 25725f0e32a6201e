//! A page's heading and frame.

use leptos::prelude::document;

use crate::prelude::*;

/// It ends with `body`.
#[must_use]
pub struct Page {
    title: String,
    about: Option<String>,
    back: Option<(String, String)>,
    badges: Vec<AnyView>,
    actions: Vec<AnyView>,
    width: &'static str,
}

pub fn page(title: String) -> Page {
    Page { title, about: None, back: None, badges: Vec::new(), actions: Vec::new(), width: "usual" }
}

const TITLE_END: &str = " · Aisle";

pub fn set_title(title: &str) {
    document().set_title(&format!("{title}{TITLE_END}"));
}

pub fn title() -> String {
    document().title().trim_end_matches(TITLE_END).to_owned()
}

impl Page {
    pub fn about(self, about: String) -> Self {
        Self { about: Some(about), ..self }
    }

    /// A link to the page above this one.
    pub fn back(self, label: String, href: String) -> Self {
        Self { back: Some((label, href)), ..self }
    }

    pub fn badge(mut self, badge: impl Content) -> Self {
        self.badges.push(badge.into_content());
        self
    }

    pub fn action(mut self, action: impl Content) -> Self {
        self.actions.push(action.into_content());
        self
    }

    /// For a column of forms.
    pub fn narrow(self) -> Self {
        Self { width: "narrow", ..self }
    }

    pub fn wide(self) -> Self {
        Self { width: "wide", ..self }
    }

    /// Stacks the content under the heading.
    pub fn body(self, content: impl Content) -> AnyView {
        set_title(&self.title);
        let back = |(label, href)| html! { <a class="page-back" href=href>{icon(icon::BACK)}{label}</a> };
        html! {
            <div class="page" data-width=self.width>
                <header class="page-header">
                    {self.back.map(back)}
                    <div class="page-heading">
                        <div class="row"><h1 tabindex="-1">{self.title}</h1>{self.badges}</div>
                        {self.about.map(|about| html! { <p class="muted">{about}</p> })}
                    </div>
                    <div class="row">{self.actions}</div>
                </header>
                {content.into_content()}
            </div>
        }
    }
}
