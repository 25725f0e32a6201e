use aisle_html::html;
use aisle_protocol::cards::{self, Item, Verdict};
use leptos::prelude::*;

use super::buttons::Buttons;
use super::choice::Choice;
use super::photo::Tile;
use super::picker::Picker;
use super::price::Price;
use super::rating::{AssistantRating, reviews};
use super::slides::reveal;
use crate::controls::{Line, ScreenReaderText};
use crate::reactive::flag;
use crate::ui::{label, ui};

struct Column {
    position: usize,
    choice: Choice,
    verdict: Verdict,
    is_pick: bool,
}

#[component]
pub fn Comparison(key: String, comparison: cards::Comparison) -> impl IntoView {
    let cards::Comparison { items, mut pick, rows: attributes } = comparison;
    let column = |(position, Item { offer, words }): (usize, Item<Verdict>)| {
        let is_pick = pick.take_if(|pick| *pick == offer.product.id).is_some();
        Column { position, choice: Choice::new(&key, position, offer), verdict: words, is_pick }
    };
    let columns: Vec<_> = items.into_iter().enumerate().map(column).collect();
    let heading = |column: &Column| {
        let tile = html! { <Tile choice=column.choice.clone() badge=column.is_pick.then(|| label("pick")) /> };
        html! { <th scope="col" data-pick=flag(column.is_pick)>{tile}</th> }
    };

    let mut rows = Vec::new();
    let mut row = |class: &'static str, name: String, content: &dyn Fn(&Column) -> AnyView| {
        let cell = |column: &Column| html! { <td data-pick=flag(column.is_pick)>{content(column)}</td> };
        let cells: Vec<_> = columns.iter().map(cell).collect();
        rows.push(
            html! { <tr class=class><th class="note" scope="row"><ScreenReaderText text=name /></th>{cells}</tr> },
        );
    };
    row(
        "",
        label("price"),
        &|column| html! { <Price choice=column.choice.clone() /> {reviews(column.choice.product())} },
    );
    if columns.iter().any(|column| !column.choice.options().axes.is_empty()) {
        row("", label("variant"), &|column| html! { <Picker choice=column.choice.clone() /> });
    }
    row("ruled", label("take"), &|Column { verdict, .. }| {
        let stars = verdict.rating.map(|rating| html! { <AssistantRating rating /> });
        html! { {stars} <Line class="words" text=verdict.take.clone() /> }
    });
    for attribute in &attributes {
        row("ruled", attribute.label.clone(), &|column| {
            let text = attribute.values.get(column.position).cloned().flatten().unwrap_or_else(|| "–".into());
            html! {
                <span class="note caption" aria-hidden="true">{attribute.label.clone()}</span>
                <Line class="words" text />
            }
        });
    }
    row("ruled", label("buy"), &|column| html! { <Buttons choice=column.choice.clone() /> });

    let name = ui().locale.count("comparison", columns.len());
    html! {
        <div
            class="card comparison"
            part="card comparison"
            data-columns=columns.len().to_string()
            role="group"
            aria-label=name.clone()
            tabindex="0"
            on:focusin=reveal
        >
            <table aria-label=name.clone()>
                <thead>
                    <tr>
                        <th scope="row"><ScreenReaderText text=label("product") /></th>
                        {columns.iter().map(heading).collect::<Vec<_>>()}
                    </tr>
                </thead>
                <tbody>{rows}</tbody>
            </table>
        </div>
    }
}
