//! From a file's bytes to its text.

use std::{borrow::Cow, io::Read};

use aisle_api::catalog::MAX_FILE_BYTES;
use anyhow::{Context, Result, ensure};
use encoding_rs::{Encoding, UTF_8};
use flate2::read::MultiGzDecoder;

use super::Refusal;

/// Real catalogs pack to a tenth or a thirtieth of their size.
pub const MAX_PACKING_RATIO: usize = 100;
const FREELY_UNPACKED_BYTES: usize = 16 << 20;

pub fn read_limited(source: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() <= MAX_FILE_BYTES, Refusal::TooLarge);
    Ok(bytes)
}

pub fn max_unpacked(packed: &[u8]) -> usize {
    FREELY_UNPACKED_BYTES.max(packed.len() * MAX_PACKING_RATIO)
}

/// Feeds are often published gzipped.
pub fn unpacked(bytes: &[u8]) -> Result<Cow<'_, [u8]>> {
    if !bytes.starts_with(&[0x1f, 0x8b]) {
        return Ok(bytes.into());
    }
    let most = max_unpacked(bytes);
    let unpacked = read_limited(MultiGzDecoder::new(bytes).take(most as u64 + 1)).context("cannot unpack it")?;
    ensure!(unpacked.len() <= most, Refusal::PackedTooTightly);
    Ok(unpacked.into())
}

/// In the encoding that a byte order mark names, or else `label` if it is not empty, an XML declaration, or UTF-8.
pub fn text<'a>(bytes: &'a [u8], label: &str) -> Result<Cow<'a, str>> {
    let given = Encoding::for_label_no_replacement(label.as_bytes());
    ensure!(given.is_some() || label.is_empty(), Refusal::NoEncoding(label.to_owned()));
    let (text, encoding, has_errors) = given.or_else(|| declared_encoding(bytes)).unwrap_or(UTF_8).decode(bytes);
    if has_errors {
        let line = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default().split('\n').count();
        return Err(Refusal::EncodingNeeded { line, tried: encoding.name() }.into());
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
