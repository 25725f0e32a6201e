//! Fields that several pages ask for.

use aisle_api::sites::SiteEdit;

use crate::prelude::*;

/// Says why a form's fields are disabled.
pub fn view_only() -> AnyView {
    html! { <p class="view-only hint">{icon(icon::LOCK)}{t!("view-only")}</p> }
}

pub fn name_and_value(name: Field<String>, value: Field<String>) -> AnyView {
    html! { <div class="columns">{name.label(t!("name")).text()}{value.label(t!("value")).text()}</div> }
}

pub fn shop_address(field: Field<String>, hint: String) -> AnyView {
    field.label(t!("shop-address")).hint(hint).placeholder("https://shop.example").input("url", "off")
}

pub fn site_fields(form: Form<SiteEdit>, address_hint: String) -> AnyView {
    html! {
        {form.field("name", |site| &mut site.name).label(t!("name")).text()}
        {shop_address(form.field("address", |site| &mut site.address), address_hint)}
    }
}
