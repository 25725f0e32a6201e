//! From a page's bytes to its text.

use dom_query::Document;
use encoding_rs::{Encoding, UTF_8};
use reqwest::{Response, header::CONTENT_TYPE};

use crate::extract::MAX_HTML_BYTES;

/// The standard asks for a `<meta charset>` in the first 1,024 bytes, but browsers also obey a later one.
const HEAD_BYTES: usize = 8192;

/// As in a browser, a byte order mark decides first, then the header, then the page's own `<meta>`.
pub async fn read_text(response: Response) -> anyhow::Result<String> {
    let content_type = response.headers().get(CONTENT_TYPE).and_then(|kind| kind.to_str().ok());
    let in_header = content_type.and_then(charset_parameter);
    let bytes = aisle_outbound::read_body(response, MAX_HTML_BYTES).await?;
    Ok(in_header.or_else(|| in_meta(&bytes)).unwrap_or(UTF_8).decode(&bytes).0.into_owned())
}

fn in_meta(bytes: &[u8]) -> Option<&'static Encoding> {
    let head = Document::from(&*String::from_utf8_lossy(&bytes[..bytes.len().min(HEAD_BYTES)]));
    let declarations = head.select(r#"meta[charset], meta[http-equiv="content-type" i]"#);
    let declared = declarations.nodes().iter().find_map(|meta| match meta.attr("charset") {
        Some(label) => Encoding::for_label(label.as_bytes()),
        None => charset_parameter(&meta.attr("content")?),
    });
    // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
    declared.map(Encoding::output_encoding)
}

fn charset_parameter(content_type: &str) -> Option<&'static Encoding> {
    let content_type = content_type.to_ascii_lowercase();
    let label = content_type.split_once("charset=")?.1.split(';').next()?;
    Encoding::for_label(label.trim().trim_matches(['"', '\'']).as_bytes())
}
