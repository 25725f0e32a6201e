//! The page for all that custom tools draw on, and its list of connections.

use aisle_api::{
    connections::{Authentication, Connection, ConnectionEdit, ConnectionKind},
    secrets::Contact,
};

use super::{constants, customer_key, secrets};
use crate::prelude::*;

pub fn view() -> AnyView {
    let all = fetch::<Vec<Connection>>("connections");
    let list = all.view(move |list| match list.is_empty() {
        true => empty(icon::PLUG, t!("connections-none"), t!("connections-none-advice"), nothing()),
        false => {
            let columns = [t!("connection"), t!("kind"), t!("connection-credential"), t!("used-by"), String::new()];
            table(t!("connections"), &columns, list.into_iter().map(|connection| line(all, connection)))
        }
    });
    let new = button(t!("connection-new"))
        .icon(icon::PLUS)
        .on_click(move || add(ConnectionKind::Http, move |_| all.reload()));
    page(t!("connections-title")).narrow().about(t!("connections-about")).back(t!("tools-title"), href("tools")).body(
        html! {
            {card(t!("connections")).action(new).body(list)}
            {secrets::view()}
            {customer_key::view()}
            {card(t!("contact")).about(t!("contact-about")).setting(Area::Administration, contact)}
            {constants::view()}
        },
    )
}

fn contact(form: Form<Contact>) -> AnyView {
    let link = form.field("link", |contact| &mut contact.link).label(t!("contact-link"));
    link.placeholder("mailto:help@shop.example").hint(t!("contact-link-hint")).text()
}

pub(super) fn add(kind: ConnectionKind, saved: impl Fn(Connection) + Copy + Send + Sync + 'static) {
    let (name, address) = Default::default();
    edit(
        String::new(),
        ConnectionEdit { name, kind, address, authentication: Authentication::Bearer, credential: None },
        saved,
    );
}

fn line(all: Remote<Vec<Connection>>, connection: Connection) -> Row {
    let form = editable(connection.clone());
    let Connection { id, name, kind, address, authentication, last_characters, tool_ids, .. } = connection;
    let cells = [
        titled(&name, html! { <bdi>{&address}</bdi> }),
        cell(locale::variant("connection-kind", kind)),
        if authentication == Authentication::None {
            cell(t!("authentication-none"))
        } else {
            secrets::masked(&last_characters)
        },
        cell(t!("tool-count", count = tool_ids.len())),
    ];
    let title = t!("actions-for", name = name);
    let delete = menu_delete(&name, t!("cannot-be-undone"), format!("connections/{id}"), move || all.reload());
    let change = menu_action(icon::EDIT, t!("edit"), move || edit(id.clone(), form.clone(), move |_| all.reload()));
    row(cells.into_iter().chain([menu(title, vec![change, delete])]))
}

fn editable(Connection { name, kind, address, authentication, .. }: Connection) -> ConnectionEdit {
    ConnectionEdit { name, kind, address, authentication, credential: None }
}

/// `id` is empty for a new one.
fn edit(id: String, value: ConnectionEdit, saved: impl Fn(Connection) + Copy + Send + Sync + 'static) {
    let is_new = id.is_empty();
    let title = if is_new { t!("connection-new") } else { value.name.clone() };
    let submit = move |form: Form<ConnectionEdit>, edit: ConnectionEdit| {
        let id = id.clone();
        async move {
            saved(match id.as_str() {
                "" => api::post("connections", &edit).await?,
                id => form.replace_with(format!("connections/{id}"), edit, editable, Ok).await?,
            });
            toast(t!("saved"));
            Ok(())
        }
    };
    edit_dialog(title, value, move |form| fields(form, is_new), submit);
}

fn fields(form: Form<ConnectionEdit>, is_new: bool) -> AnyView {
    let kinds =
        [ConnectionKind::Http, ConnectionKind::Mcp].map(|kind| (kind, locale::variant("connection-kind", kind)));
    let address = form.field("address", |edit| &mut edit.address).label(t!("address"));
    let chosen = form.field("authentication", |edit| &mut edit.authentication);
    let header = || Authentication::Header { name: "X-Api-Key".to_owned() };
    let method = move || if matches!(chosen.get(), Authentication::Header { .. }) { header() } else { chosen.get() };
    let methods = [
        (Authentication::Bearer, t!("authentication-bearer")),
        (header(), t!("authentication-header")),
        (Authentication::None, t!("authentication-none")),
    ];
    let credential = move |method| {
        let read = move || if let Authentication::Header { name } = chosen.get() { name } else { String::new() };
        let name = form
            .claim("authentication.name", Field::new(read, move |name| chosen.set(Authentication::Header { name })));
        let secret =
            form.field("credential", |edit| edit.credential.get_or_insert_default()).label(t!("connection-credential"));
        let hint = t!(if is_new { "secret-value-hint" } else { "connection-credential-kept" });
        html! {
            {(method == header()).then(|| name.label(t!("authentication-header-name")).text())}
            {(method != Authentication::None).then(|| secret.hint(hint).input("password", "new-password"))}
        }
    };
    html! {
        {form.field("name", |edit| &mut edit.name).label(t!("name")).text()}
        {is_new.then(|| form.field("kind", |edit| &mut edit.kind).label(t!("kind")).segments(kinds))}
        {address.placeholder("https://api.shop.example/v1").hint(t!("connection-address-hint")).input("url", "off")}
        {Field::new(method, move |method| chosen.set(method)).label(t!("authentication")).select(methods)}
        {keyed(method, credential)}
    }
}
