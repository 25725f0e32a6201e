//! Everything that touches the page: the elements, the network, storage, other tabs and the shop's cart.

mod backend;
mod bindings;
mod carts;
mod codec;
mod customer;
mod element;
mod modules;
mod mount;
mod page_signal;
mod saving;
mod session;
mod sharing;
mod store;
mod stream;
mod tabs;
mod team;
mod widget;

pub use mount::{mount, report_panics};
