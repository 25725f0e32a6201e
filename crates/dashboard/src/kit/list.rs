//! A list whose items are each edited in a box of their own.

use crate::prelude::*;

impl<T: Data> Field<Vec<T>> {
    /// `name` says which item a button removes. The boxes are built anew only when their number changes.
    pub fn boxes(
        self,
        name: fn(&T) -> String,
        fields: impl Fn(Field<T>) -> AnyView + Send + Sync + 'static,
        add: AnyView,
    ) -> AnyView {
        let list = Node::new();
        let item = move |(at, first): (usize, T)| {
            let item = self.item(at, first);
            let label = move || t!("remove-named", name = name(&item.get())).trim().to_owned();
            let remove = move |_| {
                browser::call(&list.get_untracked().into(), "focus", &[]);
                self.update(|list| drop((at < list.len()).then(|| list.remove(at))));
            };
            html! {
                <li>
                    <div class="stack">{fields(item)}</div>
                    <button type="button" class="button quiet square" aria-label=label title=label on:click=remove>
                        {icon(icon::TRASH)}
                    </button>
                </li>
            }
        };
        let items = keyed(move || self.get().len(), move |_| each(self.get().into_iter().enumerate(), &item));
        html! {
            <div class="stack list" tabindex="-1" node_ref=list>
                <ul class="boxes">{items}</ul>
                {self.problem_text()}
                <div class="row">{add}</div>
            </div>
        }
    }

    /// A field on its way out is used once more, after its item has gone. It then reads as `gone`.
    pub fn item(self, at: usize, gone: T) -> Field<T> {
        let read = move || self.get().into_iter().nth(at).unwrap_or_else(|| gone.clone());
        let change = move |value| self.update(|list| _ = list.get_mut(at).map(|item| *item = value));
        let place = self.place.map(|(places, name)| (places, StoredValue::new(format!("{}.{at}", name.get_value()))));
        Field { place, ..Field::new(read, change) }
    }

    pub fn add_button(self, label: String, new: impl Fn() -> T + 'static) -> AnyView {
        button(label).icon(icon::PLUS).on_click(move || self.update(|list| list.push(new())))
    }
}
