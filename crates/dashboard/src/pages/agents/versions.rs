//! An agent's "Versions" tab.

use aisle_api::agents::Version;

use super::editor::Editor;
use crate::prelude::*;

pub(super) fn view(editor: Editor) -> AnyView {
    Content::into_content(move || {
        let live = editor.agent.get().live.id;
        let columns = [t!("version"), t!("status"), t!("created"), String::new()];
        let rows = editor.versions.get().into_iter().map(|version| line(editor, version.id == live, version));
        table(t!("agent-versions"), &columns, rows)
    })
}

fn line(editor: Editor, is_live: bool, version: Version) -> Row {
    let name = t!("version-number", number = version.number);
    let opened = address::with_query(&[("version", &version.id), ("tab", "")]);
    let mut items = vec![
        menu_link(icon::EDIT, t!("open"), opened.clone()),
        menu_link(icon::PLAY, t!("agent-try"), href(&format!("playground?version={}", version.id))),
    ];
    let cells = [
        titled(&name, &version.spec.label),
        html! {
            <div class="row">
                {is_live.then(|| badge(Tone::Good, t!("version-live")))}
                {version.is_locked.then(|| badge(Tone::Neutral, t!("version-locked")))}
            </div>
        },
        time(version.created_at),
    ];
    if !is_live && session::can_edit(Area::Agents) {
        let (id, is_locked) = (StoredValue::new(version.id.clone()), version.is_locked);
        let path = format!("{}/versions/{}", editor.path(), version.id);
        let deleted = move || editor.versions.update(|versions| versions.retain(|other| other.id != id.get_value()));
        items.push(menu_action(icon::CHECK, t!("version-make-live"), move || editor.make_live(&version)));
        items.extend((!is_locked).then(|| menu_delete(&name, t!("cannot-be-undone"), path, deleted)));
    }
    row(cells.into_iter().chain([menu(t!("actions-for", name = name), items)])).link(opened)
}
