//! The chat around the cards: panel, transcript, composer, streamed Markdown and the announcer.

mod announcer;
mod attachments;
mod composer;
mod dictation;
mod history;
mod log;
mod markdown;
mod media;
mod message;
mod new_conversation;
mod panel;
mod reply;
mod reply_rating;
mod scroll_anchor;
mod scrolling;
mod tail;

pub(crate) use announcer::announce_reply;
pub(crate) use attachments::{attachment_names, report_lost_attachments};
pub(crate) use composer::{is_too_long, refuse_if_too_long};
pub use panel::{Panel, Transcript};
pub(crate) use scrolling::Scrolling;
