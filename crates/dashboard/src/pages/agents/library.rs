//! The site's instruction blocks, which any version can use.

use aisle_api::agents::{Block, BlockKind};

use crate::prelude::*;

const KINDS: [BlockKind; 4] = [BlockKind::Persona, BlockKind::Tone, BlockKind::Rule, BlockKind::Knowledge];

pub fn view() -> AnyView {
    let (blocks, can_edit) = (fetch::<Vec<Block>>("blocks"), session::can_edit(Area::Agents));
    let new = Block { id: String::new(), kind: BlockKind::Tone, name: String::new(), text: String::new() };
    let add = button(t!("block-new")).primary().icon(icon::PLUS).on_click(move || edit(blocks, new.clone()));
    let list = blocks.view(move |list| match list.is_empty() {
        true => empty(icon::BOOK, t!("blocks-none"), t!("blocks-none-advice"), nothing()),
        false => each(list, |block| {
            card(block.name.clone())
                .action(badge(Tone::Neutral, locale::variant("block-kind", block.kind)))
                .action(can_edit.then(|| actions(blocks, block.clone())))
                .body(html! { <p class="block-text" dir="auto">{block.text}</p> })
        }),
    });
    page(t!("blocks-title"))
        .narrow()
        .about(t!("blocks-about"))
        .back(t!("agents-title"), href("agents"))
        .action(can_edit.then_some(add))
        .body(list)
}

pub(super) fn fields(name: Field<String>, kind: Field<BlockKind>, text: Field<String>) -> AnyView {
    html! {
        <div class="columns">
            {name.label(t!("name")).text()}
            {kind.label(t!("kind")).select(KINDS.map(|kind| (kind, locale::variant("block-kind", kind))))}
        </div>
        {text.label(t!("block-text")).textarea(4)}
    }
}

fn actions(blocks: Remote<Vec<Block>>, block: Block) -> AnyView {
    let title = t!("actions-for", name = block.name);
    let delete =
        menu_delete(&block.name, t!("block-delete-about"), format!("blocks/{}", block.id), move || blocks.reload());
    menu(title, vec![menu_action(icon::EDIT, t!("edit"), move || edit(blocks, block.clone())), delete])
}

fn edit(blocks: Remote<Vec<Block>>, block: Block) {
    let form_fields = |form: Form<Block>| {
        let (name, text) = (form.field("name", |block| &mut block.name), form.field("text", |block| &mut block.text));
        fields(name, form.field("kind", |block| &mut block.kind), text)
    };
    let submit = move |form: Form<Block>, block: Block| async move {
        match block.id.as_str() {
            "" => api::post("blocks", &block).await?,
            id => form.replace(format!("blocks/{id}"), block.clone()).await?,
        };
        blocks.reload();
        toast(t!("saved"));
        Ok(())
    };
    let title = if block.id.is_empty() { t!("block-new") } else { block.name.clone() };
    edit_dialog(title, block, form_fields, submit);
}
