//! The values that templates can read, which are not secret.

use aisle_api::{Setting, secrets::Constants};

use crate::prelude::*;

pub(super) fn view() -> AnyView {
    fetch::<Constants>(path()).view(constants)
}

fn path() -> String {
    format!("settings/{}", Constants::NAME)
}

/// Edited as a list, since a map would reorder and merge names while they are typed.
fn constants(saved: Constants) -> AnyView {
    let form = Form::new(Vec::from_iter(saved.values));
    let list = form.field("values", |list| list);
    let fields =
        |pair: Field<(String, String)>| name_and_value(pair.part(|pair| &mut pair.0), pair.part(|pair| &mut pair.1));
    let save = move |pairs| async move {
        let read = |saved: Constants| Vec::from_iter(saved.values);
        form.replace_with(path(), pairs, read, named).await.map(read)
    };
    let boxes = list.boxes(|pair| pair.0.clone(), fields, list.add_button(t!("constant-add"), Default::default));
    card(t!("constants")).about(t!("constants-about")).form(form, true, save, boxes)
}

fn named(pairs: Vec<(String, String)>) -> api::Result<Constants> {
    let mut constants = Constants::default();
    match pairs.into_iter().find(|(name, value)| constants.values.insert(name.clone(), value.clone()).is_some()) {
        Some((name, _)) => Err(Problem::new("name-taken", "").at("values").quoting(name)),
        None => Ok(constants),
    }
}
