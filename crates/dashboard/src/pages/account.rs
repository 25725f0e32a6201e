//! A member's own name, language and password.

use aisle_api::accounts::{Account, AccountEdit, MIN_PASSWORD_LENGTH, PasswordChange, Session};

use crate::prelude::*;

pub fn view() -> AnyView {
    page(t!("account")).about(t!("account-about")).narrow().body(html! { {profile()} {password()} })
}

pub fn current() -> AccountEdit {
    editable(session::account())
}

fn editable(account: Account) -> AccountEdit {
    AccountEdit { name: account.name, language: locale::language_of(&account.language).to_owned() }
}

pub async fn save(form: Form<AccountEdit>, edit: AccountEdit) -> api::Result {
    session::adopt(form.replace_with("/api/account", edit, editable, Ok).await?).await
}

pub fn language(form: Form<AccountEdit>) -> AnyView {
    let options = [(String::new(), t!("language-of-browser"))].into_iter().chain(locale::options());
    form.field("language", |edit| &mut edit.language).label(t!("language")).hint(t!("language-hint")).select(options)
}

fn profile() -> AnyView {
    let form = Form::new(current());
    let save = move |edit| async move { save(form, edit).await.map(|()| current()) };
    let name = form.field("name", |edit| &mut edit.name).label(t!("your-name")).input("text", "name");
    card(t!("account-profile")).about(session::account().email).form(
        form,
        true,
        save,
        html! { {name} {language(form)} },
    )
}

fn password() -> AnyView {
    let blank = || PasswordChange { current_password: String::new(), password: String::new() };
    let form = Form::new(blank());
    let submit = move |change: PasswordChange| async move {
        let session = api::put::<Session>("/api/account/password", &change).await;
        session.map_err(|problem| locale::reword(problem, "wrong-password", "wrong-current-password"))?;
        form.draft.set(blank());
        toast(t!("password-changed"));
        Ok(())
    };
    let current = form.field("current_password", |change| &mut change.current_password).label(t!("password-current"));
    let new = form.field("password", |change| &mut change.password).label(t!("password-new"));
    // The hidden field tells a password manager whose password this is.
    let fields = html! {
        <input hidden=true autocomplete="username" value=session::account().email />
        {current.input("password", "current-password")}
        {new.hint(t!("password-hint", count = MIN_PASSWORD_LENGTH)).input("password", "new-password")}
    };
    let action = button(t!("password-change")).disabled(move || !form.is_changed());
    card(t!("password")).about(t!("recovery-about")).command(form, true, action, submit, fields)
}
