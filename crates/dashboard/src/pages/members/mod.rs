//! The site's people, invitations and API keys.

mod issue;
mod roles;

use aisle_api::access::{Member, MemberEdit, Role, Team};

use crate::prelude::*;

type Loaded = Remote<(Team, Vec<Role>)>;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Person,
    Invitation,
    Key,
}

pub fn view() -> AnyView {
    let loaded: Loaded = load(|| async { Ok((api::get("members").await?, api::get("roles").await?)) });
    let add = |label, open: fn(Loaded)| {
        let add = button(label).icon(icon::PLUS).disabled(move || loaded.get().is_none());
        session::can_edit(Area::Members).then(|| add.on_click(move || open(loaded)))
    };
    let people = loaded.view(move |(team, roles)| {
        let people = team.people.iter().map(|person| line(person, Kind::Person, &team, &roles, loaded));
        let invited = team.invitations.iter().map(|invited| line(invited, Kind::Invitation, &team, &roles, loaded));
        table(t!("people"), &columns(), people.chain(invited))
    });
    let keys = loaded.view(move |(team, roles)| match team.keys.is_empty() {
        true => html! { <p class="muted">{t!("keys-none")}</p> },
        false => table(t!("keys"), &columns(), team.keys.iter().map(|key| line(key, Kind::Key, &team, &roles, loaded))),
    });
    let roles = loaded.view(move |(_, roles)| roles::list(&roles, loaded));
    let manual = button(t!("documentation")).quiet().icon(icon::EXTERNAL).external(issue::MANUAL.to_owned());
    page(t!("members-title")).about(t!("members-about")).body(html! {
        {card(t!("people")).action(add(t!("invite"), issue::invitation)).body(people)}
        {card(t!("roles")).about(t!("roles-about")).action(add(t!("role-new"), roles::create)).body(roles)}
        {card(t!("keys")).about(t!("keys-about")).action(manual).action(add(t!("key-new"), issue::key)).body(keys)}
    })
}

fn columns() -> [String; 4] {
    [t!("name"), t!("role"), t!("member-since"), String::new()]
}

/// Whether the member may give, change or take away this role.
fn is_within_reach(role: &Role) -> bool {
    session::can_edit(Area::Members) && session::role().covers(role)
}

/// The change may have been to the member's own access.
async fn changed(loaded: Loaded) -> api::Result {
    loaded.reload();
    session::refresh().await
}

fn line(member: &Member, kind: Kind, team: &Team, all: &[Role], loaded: Loaded) -> Row {
    let role = all.iter().find(|role| role.id == member.role_id);
    let name = if kind == Kind::Invitation { &member.email } else { &member.name };
    let mark = match kind {
        Kind::Invitation => Some(badge(Tone::Warning, t!("member-invited"))),
        _ => (member.id == session::account().id).then(|| badge(Tone::Info, t!("member-you"))),
    };
    let actions = role.is_some_and(is_within_reach).then(|| {
        let (edited, title) = (member.clone(), name.clone());
        let change = menu_action(icon::EDIT, t!("role-change"), move || change_role(title.clone(), &edited, loaded));
        let items = (kind != Kind::Invitation).then_some(change).into_iter();
        menu(t!("actions-for", name = name), items.chain([removal(name, &member.id, kind, loaded)]).collect())
    });
    let issuer = team.people.iter().find(|person| person.id == member.issuer_id);
    let detail = match kind {
        Kind::Person => Some(member.email.clone()),
        _ => issuer.map(|issuer| t!("member-made-by", name = issuer.name)),
    };
    row([
        titled(html! { <bdi>{name}</bdi>" "{mark} }, detail),
        cell(role.map(roles::name)),
        time(member.created_at),
        cell(actions),
    ])
}

fn change_role(title: String, member: &Member, loaded: Loaded) {
    let path = format!("members/{}", member.id);
    let is_person = !member.email.is_empty();
    let fields = move |form: Form<MemberEdit>| {
        let picker = roles::picker(form.field("role_id", |edit| &mut edit.role_id), loaded);
        html! { {picker}{is_person.then(|| html! { <p class="hint">{t!("role-change-about")}</p> })} }
    };
    let submit = move |edit: MemberEdit| {
        let path = path.clone();
        async move {
            api::put::<()>(path, &edit).await?;
            toast(t!("saved"));
            changed(loaded).await
        }
    };
    save_dialog(title, MemberEdit { role_id: member.role_id.clone() }, fields, submit);
}

fn removal(name: &str, id: &str, kind: Kind, loaded: Loaded) -> AnyView {
    let (message, path) = match kind {
        Kind::Person => ("member-remove", format!("members/{id}")),
        Kind::Invitation => ("invitation-withdraw", format!("invitations/{id}")),
        Kind::Key => ("key-revoke", format!("members/{id}")),
    };
    let action = t!(message);
    let message = if id == session::account().id { "member-leave" } else { message };
    let question = t!(format!("{message}-question"), name = name);
    menu_removal(action, question, t!(format!("{message}-about")), path, move || changed(loaded))
}
