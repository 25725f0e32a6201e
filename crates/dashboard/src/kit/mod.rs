//! The parts that pages are made of. Their style sheets are in `style/dashboard/kit/`.

mod button;
mod card;
mod code;
mod conflict;
mod controls;
mod dialog;
mod drafts;
mod feedback;
mod field;
mod fields;
mod form;
pub mod icon;
mod keyed;
mod list;
mod menu;
mod page;
mod pager;
mod places;
mod remote;
mod removal;
mod save_bar;
mod stage;
mod table;
mod tabs;
mod task;
mod toast;
mod typed;
pub mod widget;

pub use button::*;
pub use card::*;
pub use code::*;
pub use controls::*;
pub use dialog::*;
pub use drafts::*;
pub use feedback::*;
pub use field::*;
pub use fields::*;
pub use form::*;
pub use icon::icon;
pub use keyed::*;
pub use menu::*;
pub use page::*;
pub use pager::*;
pub use remote::*;
pub use removal::*;
pub use save_bar::*;
pub use stage::*;
pub use table::*;
pub use tabs::*;
pub use task::*;
pub use toast::*;

/// What signals can hold and compare.
pub trait Data: Clone + PartialEq + Send + Sync + 'static {}

impl<T: Clone + PartialEq + Send + Sync + 'static> Data for T {}

/// What a form can keep as a draft, and merge with another member's changes.
pub trait Editable: Data + serde::Serialize + serde::de::DeserializeOwned {}

impl<T: Data + serde::Serialize + serde::de::DeserializeOwned> Editable for T {}

/// A derive would ask that `T` be `Copy` too.
macro_rules! copy {
    ($($handle:ident),+) => {$(
        impl<T: Data> Clone for $handle<T> {
            fn clone(&self) -> Self {
                *self
            }
        }

        impl<T: Data> Copy for $handle<T> {}
    )+};
}

copy!(Form, Field, Remote);
