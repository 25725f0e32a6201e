//! One value that a control shows and changes.

use super::places::Places;
use crate::prelude::*;

/// [`Field::label`] makes the control.
pub struct Field<V: Data> {
    pub(super) value: Memo<V>,
    pub(super) change: Callback<V>,
    pub(super) problem: Signal<Option<String>>,
    /// Its form, and its name there.
    pub(super) place: Option<(Places, StoredValue<String>)>,
}

impl<V: Data> Field<V> {
    pub fn new(read: impl Fn() -> V + Send + Sync + 'static, change: impl Fn(V) + Send + Sync + 'static) -> Self {
        let (value, change) = (Memo::new(move |_| read()), Callback::new(change));
        Self { value, change, problem: Signal::stored(None), place: None }
    }

    pub fn of(signal: RwSignal<V>) -> Self {
        Self::new(move || signal.get(), move |value| signal.set(value))
    }

    pub fn problem(self, problem: impl Fn() -> Option<String> + Send + Sync + 'static) -> Self {
        Self { problem: Signal::derive(problem), ..self }
    }

    /// Shows another field's problem.
    pub fn problem_of<W: Data>(self, other: Field<W>) -> Self {
        Self { problem: other.problem, ..self }
    }

    /// A field of this value.
    pub fn part<P: Data>(self, part: impl Fn(&mut V) -> &mut P + Copy + Send + Sync + 'static) -> Field<P> {
        let change = move |new| {
            let mut whole = self.value.get_untracked();
            *part(&mut whole) = new;
            self.set(whole);
        };
        Field::new(move || part(&mut self.get()).clone(), change)
    }

    /// A [`Field::part`] that shows the problems of that name within this field.
    pub fn member<P: Data>(
        self,
        name: &str,
        part: impl Fn(&mut V) -> &mut P + Copy + Send + Sync + 'static,
    ) -> Field<P> {
        match self.place {
            Some((places, own)) => places.claim(&format!("{}.{name}", own.get_value()), self.part(part)),
            None => self.part(part),
        }
    }

    pub fn update(self, change: impl FnOnce(&mut V)) {
        let mut value = self.value.get_untracked();
        change(&mut value);
        self.set(value);
    }

    /// For a field that no one control shows.
    pub fn problem_text(self) -> AnyView {
        let view = |text| html! { <p class="field-problem" role="alert" tabindex="-1">{text}</p> };
        Content::into_content(move || self.problem.get().map(view))
    }

    pub fn get(self) -> V {
        self.value.get()
    }

    pub fn set(self, value: V) {
        self.change.run(value);
    }
}

impl Field<String> {
    /// A value of the address's query.
    pub fn query(name: &'static str) -> Self {
        Self::new(move || address::query(name), move |value| address::set_query(&[(name, &value)]))
    }
}

impl<V: Data + Ord> Field<Vec<V>> {
    /// Whether the sorted list has this item: one box of a checklist.
    pub fn has(self, item: V) -> Field<bool> {
        let item = StoredValue::new(item);
        let change = move |is_wanted| {
            self.update(|list| {
                list.retain(|other| *other != item.get_value());
                list.extend(if is_wanted { Some(item.get_value()) } else { None });
                list.sort();
            });
        };
        Field::new(move || self.get().contains(&item.get_value()), change)
    }
}
