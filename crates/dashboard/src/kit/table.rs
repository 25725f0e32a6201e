//! A table that becomes a list of small cards where it is narrow.

use crate::prelude::*;

#[must_use]
pub struct Row {
    cells: Vec<AnyView>,
    href: Option<String>,
}

pub fn row(cells: impl IntoIterator<Item = AnyView>) -> Row {
    Row { cells: cells.into_iter().collect(), href: None }
}

pub fn cell(content: impl Content) -> AnyView {
    content.into_content()
}

/// A name with a quieter line under it.
pub fn titled(title: impl Content, detail: impl Content) -> AnyView {
    let (title, detail) = (title.into_content(), detail.into_content());
    html! { <span class="titled"><span>{title}</span><span class="hint">{detail}</span></span> }
}

impl Row {
    /// Makes the first cell a link, which a click anywhere in the row follows.
    pub fn link(self, href: String) -> Self {
        Self { href: Some(href), ..self }
    }
}

/// A click anywhere in a row presses its `row-opener` button, if it has one.
///
/// A column with an empty heading is for a row's actions. The roles keep it a table when CSS stacks it.
pub fn table(name: String, columns: &[String], rows: impl IntoIterator<Item = Row>) -> AnyView {
    let heading = |column: &String| match column.is_empty() {
        true => html! { <th role="columnheader"><span class="unseen">{t!("actions")}</span></th> },
        false => html! { <th role="columnheader">{column}</th> },
    };
    html! {
        <div class="table">
            <table role="table" aria-label=name>
                <thead><tr role="row">{each(columns, heading)}</tr></thead>
                <tbody>{each(rows, |row| table_row(row, columns))}</tbody>
            </table>
        </div>
    }
}

fn table_row(Row { cells, href }: Row, columns: &[String]) -> AnyView {
    let mut link = href.clone();
    let cells = each(cells.into_iter().zip(columns), |(content, column)| {
        let content = match link.take() {
            Some(href) => html! { <a class="row-link" href=href>{content}</a> },
            None => content,
        };
        html! { <td role="cell" data-label=column>{content}</td> }
    });
    let is_link = href.is_some();
    let click = move |event: web_sys::Event| {
        let control =
            browser::call(&event.target().into(), "closest", &["a, button, input, label, select, .menu".into()]);
        if control.is_null() {
            href.iter().for_each(|href| address::go(href));
            let opener =
                browser::call(&browser::get(&event, "currentTarget"), "querySelector", &[".row-opener".into()]);
            // Later, since its click comes back to this listener.
            browser::once_drawn(move || {
                ["focus", "click"].into_iter().for_each(|act| _ = browser::call(&opener, act, &[]))
            });
        }
    };
    html! { <tr role="row" data-link=is_link on:click=click>{cells}</tr> }
}
