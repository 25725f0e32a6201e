//! From a file's bytes to its text.

use std::{borrow::Cow, io::Read};

use aisle_api::catalog::MAX_FILE_BYTES;
use anyhow::{Context, Result, bail, ensure};
use encoding_rs::{Encoding, UTF_8};
use flate2::read::MultiGzDecoder;

use super::Refusal;

/// Real catalogs pack to a tenth or a thirtieth of their size.
const MAX_PACKING_RATIO: usize = 100;
const FREELY_UNPACKED_BYTES: usize = 16 << 20;

pub fn read_limited(source: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() <= MAX_FILE_BYTES, Refusal::TooLarge);
    Ok(bytes)
}

/// Feeds are often published gzipped.
pub fn unpacked(bytes: &[u8]) -> Result<Cow<'_, [u8]>> {
    match bytes {
        [0x1f, 0x8b, ..] => {
            let most = FREELY_UNPACKED_BYTES.max(bytes.len() * MAX_PACKING_RATIO);
            let unpacked =
                read_limited(MultiGzDecoder::new(bytes).take(most as u64 + 1)).context("cannot unpack it")?;
            ensure!(
                unpacked.len() <= most,
                "it unpacks to over {MAX_PACKING_RATIO} times its size, which no real catalog does"
            );
            Ok(unpacked.into())
        }
        [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] => {
            bail!("it is a workbook or a zip archive. Unpack it, or save it as \"CSV UTF-8\"")
        }
        _ => Ok(bytes.into()),
    }
}

/// UTF-8, unless a byte order mark or an XML declaration names another encoding.
pub fn text(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let (text, encoding, has_errors) = declared_encoding(bytes).unwrap_or(UTF_8).decode(bytes);
    if has_errors {
        let line = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default().split('\n').count();
        bail!("line {line} is not {} text. In a spreadsheet, save the file as \"CSV UTF-8\"", encoding.name());
    }
    Ok(text)
}

fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    match quick_xml::Reader::from_reader(bytes.get(..200).unwrap_or(bytes).trim_ascii_start()).read_event() {
        Ok(quick_xml::events::Event::Decl(declaration)) => {
            Some(Encoding::for_label(declaration.encoding()?.ok()?.as_bytes())?.output_encoding())
        }
        _ => None,
    }
}
