//! The tools that every site has. Each reads only its turn, but for the web tools, which are given `WebTools`.

pub mod cards;
pub mod client;
pub mod pages;
pub mod search;
pub(crate) mod web;
