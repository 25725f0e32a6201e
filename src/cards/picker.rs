//! Native radios or a native select for each of a product's options.

use aisle_html::html;
use leptos::prelude::*;

use super::choice::Choice;
use crate::browser::get_number;
use crate::icon::{self, Icon};
use crate::locale::Value;
use crate::reactive::{flag, live};
use crate::ui::{label, ui};

/// More labels than this, or a longer one, would push the buttons out of sight as chips.
const MAX_CHIPS: usize = 8;
const MAX_CHIP_BYTES: usize = 40;

struct PickerOption {
    label: String,
    /// The variant that picking it selects.
    target: usize,
    is_selected: bool,
    is_sold_out: bool,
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
                true => html! { <Radios choice name entries group=group.clone() /> },
                false => html! { <Select choice name entries is_labelled=is_roomy /> },
            }
        })
        .into_any()
    });
    html! { <div class="picker" part="picker">{controls.collect::<Vec<_>>()}</div> }
}

fn entries(choice: &Choice, axis: usize) -> Vec<PickerOption> {
    let (axis, selected) = (&choice.options().axes[axis], choice.selected());
    let entry = |(label, target): (&String, usize)| PickerOption {
        label: label.clone(),
        target,
        is_selected: target == selected,
        is_sold_out: !choice.product().variants[target].is_available(),
    };
    axis.labels.iter().zip(choice.options().targets(axis, selected)).map(entry).collect()
}

fn spoken(entry: &PickerOption) -> String {
    match entry.is_sold_out {
        true => ui().locale.format("option-out-of-stock", &[("option", Value::Text(&entry.label))]),
        false => entry.label.clone(),
    }
}

#[component]
fn Radios(choice: Choice, name: String, entries: Vec<PickerOption>, group: String) -> impl IntoView {
    let full_name = ui().locale.action_on(&name, &choice.product().title);
    let radio = |entry: PickerOption| {
        let choice = choice.clone();
        html! {
            <label class="chip" part="chip" data-sold-out=flag(entry.is_sold_out)>
                <input
                    type="radio"
                    name=group.clone()
                    aria-label=spoken(&entry)
                    prop:checked=entry.is_selected
                    on:change=move |_| choice.select(entry.target)
                />
                <bdi>{entry.label}</bdi>
            </label>
        }
    };
    html! {
        <fieldset aria-label=full_name>
            <legend class="note">{name}</legend>
            <div class="chips">{entries.into_iter().map(radio).collect::<Vec<_>>()}</div>
        </fieldset>
    }
}

#[component]
fn Select(choice: Choice, name: String, entries: Vec<PickerOption>, is_labelled: bool) -> impl IntoView {
    let full_name = ui().locale.action_on(&name, &choice.product().title);
    let option = |entry: &PickerOption| html! { <option prop:selected=entry.is_selected>{spoken(entry)}</option> };
    let options: Vec<_> = entries.iter().map(option).collect();
    let shown = entries.iter().find(|entry| entry.is_selected).map(spoken);
    let pick = move |event: web_sys::Event| {
        if let Some(entry) = entries.get(get_number(&event, "target.selectedIndex") as usize) {
            choice.select(entry.target);
        }
    };
    html! {
        <label class="select" data-shown=shown>
            {is_labelled.then(|| html! { <span class="note">{name}</span> })}
            <select class="field" aria-label=full_name on:change=pick>{options}</select>
            <Icon path=icon::DOWN />
        </label>
    }
}
