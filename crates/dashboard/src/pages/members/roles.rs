//! Built-in and custom roles.

use aisle_api::access::{Level, Permissions, Role, RoleEdit};

use super::{Loaded, changed, is_within_reach};
use crate::prelude::*;

type Part = fn(&mut Permissions) -> &mut Level;

/// With each area's part of its messages' ids.
const AREAS: [(Area, &str, Part); 5] = [
    (Area::Agents, "agents", |of| &mut of.agents),
    (Area::Conversations, "conversations", |of| &mut of.conversations),
    (Area::Catalog, "catalog", |of| &mut of.catalog),
    (Area::Settings, "settings", |of| &mut of.settings),
    (Area::Members, "members", |of| &mut of.members),
];

pub fn name(role: &Role) -> String {
    if role.is_built_in() { t!(format!("role-{}", role.id)) } else { role.name.clone() }
}

fn grantable(loaded: Loaded) -> Vec<Role> {
    untrack(|| loaded.get()).into_iter().flat_map(|(_, roles)| roles).filter(is_within_reach).collect()
}

/// `wanted`, or else the member's own role, which they can always give.
pub fn first_choice(wanted: &str, loaded: Loaded) -> String {
    grantable(loaded).into_iter().find(|role| role.id == wanted).unwrap_or_else(session::role).id
}

pub fn picker(field: Field<String>, loaded: Loaded) -> AnyView {
    field.label(t!("role")).select(grantable(loaded).iter().map(|role| (role.id.clone(), name(role))))
}

pub fn list(roles: &[Role], loaded: Loaded) -> AnyView {
    let areas = AREAS.map(|(_, area, _)| t!(format!("{area}-title")));
    let columns: Vec<_> = [t!("role")].into_iter().chain(areas).chain([String::new()]).collect();
    let line = |role: &Role| {
        let levels = AREAS.map(|(area, ..)| {
            let level = role.level(area);
            badge([Tone::Neutral, Tone::Info, Tone::Good][level as usize], locale::variant("level", level))
        });
        let about = (role.level(Area::Administration) == Level::Edit).then(|| t!(format!("role-{}-about", role.id)));
        let actions = (!role.is_built_in() && is_within_reach(role)).then(|| actions(role.clone(), loaded));
        row([titled(name(role), about)].into_iter().chain(levels).chain([cell(actions)]))
    };
    table(t!("roles"), &columns, roles.iter().map(line))
}

fn actions(role: Role, loaded: Loaded) -> AnyView {
    let (title, question) = (t!("actions-for", name = role.name), t!("delete-named", name = role.name));
    let path = format!("roles/{}", role.id);
    let delete = menu_removal(t!("delete"), question, t!("role-delete-about"), path, move || changed(loaded));
    menu(title, vec![menu_action(icon::EDIT, t!("edit"), move || edit(Some(role.clone()), loaded)), delete])
}

pub fn create(loaded: Loaded) {
    edit(None, loaded);
}

fn edit(role: Option<Role>, loaded: Loaded) {
    let fields = |form: Form<RoleEdit>| {
        let permissions = form.field("permissions", |role| &mut role.permissions);
        let area = |(area, id, part): (Area, &str, Part)| {
            let levels = [Level::None, Level::View, Level::Edit].into_iter();
            let levels = levels.filter(|level| *level <= session::role().level(area));
            let control = permissions.part(part).label(t!(format!("{id}-title"))).hint(t!(format!("area-{id}")));
            control.segments(levels.map(|level| (level, locale::variant("level", level))))
        };
        html! { {form.field("name", |role| &mut role.name).label(t!("name")).text()} {each(AREAS, area)} }
    };
    let id = role.as_ref().map(|role| role.id.clone()).unwrap_or_default();
    let submit = move |form: Form<RoleEdit>, edit: RoleEdit| {
        let id = id.clone();
        async move {
            match id.as_str() {
                "" => api::post("roles", &edit).await?,
                id => form.replace(format!("roles/{id}"), edit).await?,
            };
            toast(t!("saved"));
            changed(loaded).await
        }
    };
    let title = role.as_ref().map_or_else(|| t!("role-new"), name);
    let (name, permissions) = role.map(|role| (role.name, role.permissions)).unwrap_or_default();
    edit_dialog(title, RoleEdit { name, permissions }, fields, submit);
}
