//! An agent's "Instructions" tab: what the model is told, and which model it is.

use aisle_api::{
    agents::{Block, BlockKind, VersionSpec},
    models::ModelStatus,
};

use super::library;
use crate::prelude::*;

pub(super) fn view(form: Form<VersionSpec>) -> AnyView {
    let (blocks, shared) = (form.field("blocks", |spec| &mut spec.blocks), fetch::<Vec<Block>>("blocks"));
    let own = || Block { id: String::new(), kind: BlockKind::Rule, name: String::new(), text: String::new() };
    let from_library = move || {
        let unused = shared.get()?.into_iter().filter(|block| blocks.get().iter().all(|used| used.id != block.id));
        let add = |block: Block| {
            menu_action(icon::BOOK, block.name.clone(), move || blocks.update(|blocks| blocks.push(block.clone())))
        };
        let (items, face) = (unused.map(add).collect::<Vec<_>>(), html! { {icon(icon::BOOK)} {t!("block-reuse")} });
        (!items.is_empty()).then(|| menu_behind("button", t!("block-reuse"), face, items))
    };
    let add = html! { {blocks.add_button(t!("block-add"), own)} {from_library} };
    let fields = move |block: Field<Block>| {
        let in_library = move || shared.get()?.into_iter().find(|of| of.id == block.get().id);
        keyed(in_library, move |current| {
            current.map_or_else(|| own_block(block), |current| shared_block(block, current))
        })
    };
    let label = form.field("label", |spec| &mut spec.label).label(t!("version-label"));
    html! {
        {card(t!("agent-instructions"))
            .about(t!("agent-instructions-about"))
            .body(blocks.boxes(|block| block.name.clone(), fields, add))}
        {card(t!("version-details")).body(html! {
            {fetch::<ModelStatus>("model").view(move |status| model(form, status))}
            {label.hint(t!("version-label-hint")).text()}
        })}
    }
}

fn own_block(block: Field<Block>) -> AnyView {
    library::fields(
        block.member("name", |block| &mut block.name),
        block.part(|block| &mut block.kind),
        block.member("text", |block| &mut block.text),
    )
}

/// A locked version keeps the text that it answered with, which may be older than the library's.
fn shared_block(block: Field<Block>, current: Block) -> AnyView {
    Content::into_content(move || {
        let Block { name, kind, text, .. } = block.get();
        let newer = (text != current.text).then(|| {
            note(
                Tone::Info,
                html! { <p>{t!("block-has-changed")}</p><p class="block-text" dir="auto">{&current.text}</p> },
            )
        });
        html! {
            <div class="row">
                <h3>{name}</h3>
                {badge(Tone::Neutral, locale::variant("block-kind", kind))}
                <a href=href("agents/blocks")>{t!("block-is-shared")}</a>
            </div>
            <p class="block-text muted" dir="auto">{text}</p>
            {newer}
        }
    })
}

fn model(form: Form<VersionSpec>, status: ModelStatus) -> AnyView {
    let field = form.field("model", |spec| &mut spec.model);
    let is_rule_based = status.default_model.is_none();
    let hint = match status.providers.is_empty() {
        true => t!("version-model-no-providers"),
        false => t!("version-model-hint", providers = status.providers.join(", ")),
    };
    html! {
        {field.label(t!("version-model")).placeholder(status.default_model.unwrap_or_default()).hint(hint).text()}
        {move || (is_rule_based && field.get().is_empty()).then(|| note(Tone::Info, t!("version-rule-based")))}
    }
}
