//! Reads and checks the files attached to a message.

use aisle_protocol::{Message, Object, Part};
use aisle_store::{File, Files};
use base64::{Engine, engine::general_purpose::STANDARD};

use super::Refusal;

const MAX_FILES: usize = 3;
const MAX_MEGABYTES: usize = 4;
const TYPES: [&str; 5] = ["image/jpeg", "image/png", "image/webp", "image/gif", "application/pdf"];
/// The address of a file whose contents are gone.
pub const NO_CONTENTS: &str = "data:,";

/// Only a `data:` URL is read, so that no file makes this server or a provider fetch anything.
fn read_file(part: &Object) -> Result<Option<File>, Refusal> {
    let url = part.text("url").unwrap_or_default();
    if url == NO_CONTENTS {
        return Ok(None);
    }
    let unreadable = || Refusal::Invalid("A file must be sent as a data: URL in base64.".to_owned());
    let (media_type, base64) =
        url.strip_prefix("data:").and_then(|url| url.split_once(";base64,")).ok_or_else(unreadable)?;
    if !TYPES.contains(&media_type) {
        return Err(Refusal::Invalid("A file must be a JPEG, PNG, WebP or GIF image, or a PDF.".to_owned()));
    }
    if base64.trim_end_matches('=').len() * 3 / 4 > MAX_MEGABYTES * 1_000_000 {
        return Err(Refusal::TooLarge(format!("A file can have {MAX_MEGABYTES} MB at most.")));
    }
    let is_empty = STANDARD.decode(base64).map_err(|_| unreadable())?.is_empty();
    Ok((!is_empty).then(|| File { media_type: media_type.to_owned(), base64: base64.into() }))
}

/// Reads a message's files. If uploads are off, they are ignored and the rest of the message is still answered.
pub(super) fn read(message: &Message, parts: &[Object], is_allowed: bool) -> Result<Files, Refusal> {
    if !is_allowed {
        let has_only_files = message.parts.iter().all(|part| matches!(part, Part::Other(_)));
        let refusal = || Refusal::Invalid("This assistant takes no files. Send your question as text.".to_owned());
        return if has_only_files { Err(refusal()) } else { Ok(Files::default()) };
    }
    if parts.len() > MAX_FILES {
        return Err(Refusal::TooLarge(format!("A message can have {MAX_FILES} files at most.")));
    }
    parts.iter().map(read_file).collect::<Result<_, _>>().map(Files)
}
