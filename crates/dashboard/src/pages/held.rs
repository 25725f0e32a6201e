//! An import or a crawl that waits for a person, with what it would change.

use aisle_api::holds::{Hold, Loss};

use crate::prelude::*;

/// `path` is the API's, which accepts it on POST and discards it on DELETE.
pub fn view(title: String, hold: Hold, path: &'static str, reload: impl Fn() + Copy + 'static) -> AnyView {
    let task = Task::default();
    let decided = move |message: String| {
        browser::focus("main h1");
        toast(message);
        reload();
    };
    let discard = button(t!("held-discard")).primary().busy(task).on_click(move || {
        task.run(async move { api::delete(path).await.map(|()| decided(t!("held-discarded"))) });
    });
    let accept = button(t!("held-accept")).busy(task).on_click(move || {
        task.run(async move { api::post::<()>(path, &()).await.map(|()| decided(t!("held-accepted"))) });
    });
    let loss = |Loss { kind, count, total }: Loss| {
        (locale::variant("loss", kind), cell(t!("loss-share", count = count, total = total)))
    };
    card(title).body(html! {
        {note(Tone::Warning, titled(t!("held-about"), time(hold.read_at)))}
        {facts(hold.losses.into_iter().map(loss).collect())}
        {session::can_edit(Area::Catalog).then(|| html! { <div class="row">{discard}{accept}</div> })}
    })
}
