//! The tools that every site has. Each reads only its turn, but for those for the web.

pub mod cards;
pub mod client;
pub mod pages;
pub(crate) mod person;
pub mod search;
pub(crate) mod web;
