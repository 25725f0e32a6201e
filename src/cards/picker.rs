//! Native radios or a native select for each of a product's options.

use aisle_html::html;
use leptos::prelude::*;

use super::choice::{Choice, with_stock};
use crate::browser::get_number;
use crate::icon::{self, Icon};
use crate::listing::Stock;
use crate::reactive::{flag, live};
use crate::ui::{label, ui};

/// More labels than this, or a longer one, would push the buttons out of sight as chips.
const MAX_CHIPS: usize = 8;
const MAX_CHIP_BYTES: usize = 40;

struct PickerOption {
    label: String,
    is_selected: bool,
    /// With the other options as they are.
    stock: Stock,
}

#[component]
pub fn Picker(choice: Choice, #[prop(optional)] is_roomy: bool) -> impl IntoView {
    let controls = choice.options().axes.iter().enumerate().map(|(index, axis)| {
        let (choice, group) = (choice.clone(), ui().fresh_id());
        let name = axis.name.clone().unwrap_or_else(|| label("variant"));
        let fits_chips =
            axis.labels.len() <= MAX_CHIPS && axis.labels.iter().all(|label| label.len() <= MAX_CHIP_BYTES);
        live(move || {
            let (choice, name, entries) = (choice.clone(), name.clone(), entries(&choice, index));
            match is_roomy && fits_chips {
                true => html! { <Radios choice axis=index name entries group=group.clone() /> },
                false => html! { <Select choice axis=index name entries is_labelled=is_roomy /> },
            }
        })
        .into_any()
    });
    html! { <div class="picker" part="picker">{controls.collect::<Vec<_>>()}</div> }
}

fn entries(choice: &Choice, axis: usize) -> Vec<PickerOption> {
    let (options, mut labels) = (choice.options(), choice.labels());
    let (selected, nearest) = (labels[axis], options.nearest(axis, &labels));
    let entry = |(index, label): (usize, &String)| {
        labels[axis] = index;
        PickerOption {
            label: label.clone(),
            is_selected: index == selected,
            stock: choice.stock_with(&labels, nearest[index]),
        }
    };
    options.axes[axis].labels.iter().enumerate().map(entry).collect()
}

fn spoken(entry: &PickerOption) -> String {
    with_stock(&entry.label, entry.stock)
}

#[component]
fn Radios(choice: Choice, axis: usize, name: String, entries: Vec<PickerOption>, group: String) -> impl IntoView {
    let full_name = ui().locale.action_on(&name, &choice.product().title);
    let radio = |(index, entry): (usize, PickerOption)| {
        let choice = choice.clone();
        html! {
            <label class="chip" part="chip" data-unavailable=flag(!entry.stock.can_be_bought())>
                <input
                    type="radio"
                    name=group.clone()
                    aria-label=spoken(&entry)
                    prop:checked=entry.is_selected
                    on:change=move |_| choice.pick(axis, index)
                />
                <bdi>{entry.label}</bdi>
            </label>
        }
    };
    html! {
        <fieldset aria-label=full_name>
            <legend class="note">{name}</legend>
            <div class="chips">{entries.into_iter().enumerate().map(radio).collect::<Vec<_>>()}</div>
        </fieldset>
    }
}

#[component]
fn Select(choice: Choice, axis: usize, name: String, entries: Vec<PickerOption>, is_labelled: bool) -> impl IntoView {
    let full_name = ui().locale.action_on(&name, &choice.product().title);
    let option = |entry: &PickerOption| html! { <option prop:selected=entry.is_selected>{spoken(entry)}</option> };
    let options: Vec<_> = entries.iter().map(option).collect();
    // What the shop says later must not widen it, and so move the rest.
    let may_widen = choice.is_picked() || !choice.variant().is_available();
    let shown = entries.iter().find(|entry| entry.is_selected);
    let shown = shown.map(|entry| if may_widen { spoken(entry) } else { entry.label.clone() });
    let pick = move |event: web_sys::Event| choice.pick(axis, get_number(&event, "target.selectedIndex") as usize);
    html! {
        <label class="select" data-shown=shown>
            {is_labelled.then(|| html! { <span class="note">{name}</span> })}
            <select class="field" aria-label=full_name on:change=pick>{options}</select>
            <Icon path=icon::DOWN />
        </label>
    }
}
