//! Chooses products of the catalog by searching for them.

use aisle_api::{catalog::ProductPage, misses::NamedProduct};

use crate::prelude::*;

pub fn one(field: Field<Option<NamedProduct>>, label: String) -> AnyView {
    let list = Field::new(move || Vec::from_iter(field.get()), move |mut list: Vec<_>| field.set(list.pop()));
    html! { <div class="product-picker">{picker(list, label)}{field.problem_text()}</div> }
}

pub fn several(field: Field<Vec<NamedProduct>>, label: String) -> AnyView {
    html! { <div class="product-picker">{picker(field, label)}{field.problem_text()}</div> }
}

fn picker(chosen: Field<Vec<NamedProduct>>, label: String) -> AnyView {
    let (words, frame) = (RwSignal::new(String::new()), Node::new());
    // The button that was pressed goes away.
    let refocus = move || {
        let input = browser::call(&frame.get_untracked().into(), "querySelector", &["input".into()]);
        browser::call(&input, "focus", &[]);
    };
    let found = load(move || {
        let words = words.get().trim().to_owned();
        async move {
            if words.is_empty() {
                return Ok(None);
            }
            browser::sleep(200).await;
            let query = address::query_string(&[("query", &words), ("limit", "5")]);
            api::get::<ProductPage>(format!("catalog/products{query}")).await.map(Some)
        }
    });
    let option = move |product: NamedProduct| {
        button(product.title.clone()).quiet().icon(icon::PLUS).on_click(move || {
            chosen.update(|list| {
                list.retain(|other| other.id != product.id);
                list.push(product.clone());
            });
            words.set(String::new());
            refocus();
        })
    };
    let options = found.view(move |page| match page {
        None => nothing(),
        Some(page) if page.products.is_empty() => html! { <p class="hint">{t!("products-no-match")}</p> },
        Some(page) => each(page.products, |it| option(NamedProduct { id: it.product.id, title: it.product.title })),
    });
    let entry = move |product: NamedProduct| {
        let (id, name) = (product.id, t!("remove-named", name = product.title));
        let remove = button(name).icon_only(icon::CLOSE).on_click(move || {
            chosen.update(|list| list.retain(|other| other.id != id));
            refocus();
        });
        html! { <li><bdi>{product.title}</bdi>{remove}</li> }
    };
    html! {
        <div node_ref=frame>{Field::of(words).label(label).placeholder(t!("products-search")).input("search", "off")}</div>
        <div class="product-options" aria-live="polite">{options}</div>
        <ul>{keyed(move || chosen.get(), move |list| each(list, entry))}</ul>
    }
}
