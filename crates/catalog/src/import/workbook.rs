//! Turns the sheets of an Excel workbook (.xlsx) into tab-separated text, with a record for every row.

use std::{collections::HashMap, io::Read};

use aisle_api::catalog::MAX_FILE_BYTES;
use anyhow::{Context, Result, ensure};
use flate2::bufread::DeflateDecoder;
use quick_xml::{
    Reader,
    events::{BytesStart, Event},
};
use rawzip::{CompressionMethod, ZipArchive, ZipSliceArchive};

use super::{Refusal, bytes::max_unpacked, cells::flag};

const ZIP: &[u8] = b"PK\x03\x04";
const OLD_EXCEL: &[u8] = b"\xd0\xcf\x11\xe0";
const MAX_SHEETS: usize = 20;

pub struct Worksheet {
    pub name: String,
    pub text: String,
    pub counts_from_1904: bool,
}

pub fn begins(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP) || bytes.starts_with(OLD_EXCEL)
}

/// The sheets that are not hidden.
pub fn read(bytes: &[u8]) -> Result<Vec<Worksheet>> {
    ensure!(
        bytes.starts_with(ZIP),
        "it is a workbook in Excel's old format, or one with a password. Save it as .xlsx or as \"CSV UTF-8\""
    );
    let unreadable = || "it is an archive, but not an Excel workbook that can be read. Unpack it, or save it as .xlsx";
    let archive = ZipArchive::from_slice(bytes).ok().with_context(unreadable)?;
    let mut book = Book { archive, room: max_unpacked(bytes).min(MAX_FILE_BYTES) };
    let (mut listed, mut targets, mut counts_from_1904) = (Vec::new(), HashMap::new(), false);
    walk(&book.part("xl/workbook.xml")?.with_context(unreadable)?, |name, tag, _| {
        counts_from_1904 |= name == "workbookPr" && flag(&attribute(tag, "date1904")) == Some(true);
        if name == "sheet" && matches!(&*attribute(tag, "state"), "" | "visible") && listed.len() < MAX_SHEETS {
            listed.push((attribute(tag, "name"), attribute(tag, "id")));
        }
        Ok(())
    })?;
    walk(&book.part("xl/_rels/workbook.xml.rels")?.with_context(unreadable)?, |_, tag, _| {
        let target = attribute(tag, "Target");
        let path = target.strip_prefix('/').map_or_else(|| format!("xl/{target}"), str::to_owned);
        targets.insert(attribute(tag, "Id"), path);
        Ok(())
    })?;
    let mut shared = Vec::new();
    walk(&book.part("xl/sharedStrings.xml")?.unwrap_or_default(), |name, _, text| {
        shared.extend((name == "si").then(|| std::mem::take(text)));
        Ok(())
    })?;
    let sheet = |(name, id): (String, String)| {
        let xml = book.part(targets.get(&id).with_context(unreadable)?)?.with_context(unreadable)?;
        Ok(Worksheet { text: sheet_text(&xml, &shared, &mut book.room)?, name, counts_from_1904 })
    };
    listed.into_iter().map(sheet).collect()
}

struct Book<'a> {
    archive: ZipSliceArchive<&'a [u8]>,
    /// The bytes that may still be unpacked or written. Many cells can show one stored text.
    room: usize,
}

impl Book<'_> {
    fn part(&mut self, path: &str) -> Result<Option<String>> {
        let mut entries = self.archive.entries();
        while let Some(entry) = entries.next_entry()? {
            if !entry.file_path().as_bytes().eq_ignore_ascii_case(path.as_bytes()) {
                continue;
            }
            let (stored, mut bytes) = (self.archive.get_entry(entry.wayfinder())?, Vec::new());
            let unpacked: Box<dyn Read> = match entry.compression_method() == CompressionMethod::DEFLATE {
                true => Box::new(DeflateDecoder::new(stored.data())),
                false => Box::new(stored.data()),
            };
            stored
                .verifying_reader(unpacked)
                .take(self.room as u64 + 1)
                .read_to_end(&mut bytes)
                .context("it is damaged")?;
            spend(&mut self.room, bytes.len())?;
            return Ok(Some(String::from_utf8(bytes)?));
        }
        Ok(None)
    }
}

fn spend(room: &mut usize, bytes: usize) -> Result<(), Refusal> {
    *room = room.checked_sub(bytes).ok_or(Refusal::PackedTooTightly)?;
    Ok(())
}

/// Calls `ended` at each element's end, with its name, its tag, and the text of the values that no call has taken yet.
/// Formulas and phonetic readings are not values.
fn walk(xml: &str, mut ended: impl FnMut(&str, &BytesStart, &mut String) -> Result<()>) -> Result<()> {
    let (mut reader, mut open, mut text) = (Reader::from_str(xml), Vec::<BytesStart>::new(), String::new());
    loop {
        let is_value = || {
            let mut names = open.iter().rev().map(|tag| tag.local_name().into_inner());
            matches!(names.next(), Some("t" | "v")) && names.next() != Some("rPh")
        };
        match reader.read_event().context("it is damaged")? {
            Event::Text(piece) if is_value() => text.push_str(&piece),
            Event::CData(piece) if is_value() => text.push_str(&piece),
            Event::GeneralRef(name) if is_value() => {
                text.push_str(&html_escape::decode_html_entities(&format!("&{};", &*name)));
            }
            Event::Start(tag) => {
                ensure!(open.len() < 100, "it is damaged");
                open.push(tag);
            }
            Event::Empty(tag) => ended(tag.local_name().into_inner(), &tag, &mut text)?,
            Event::End(_) => {
                let tag = open.pop().context("it is damaged")?;
                ended(tag.local_name().into_inner(), &tag, &mut text)?;
            }
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}

fn attribute(tag: &BytesStart, name: &str) -> String {
    let mut attributes = tag.attributes();
    let found = attributes.with_checks(false).flatten().find(|found| found.key.local_name().into_inner() == name);
    found.map(|found| html_escape::decode_html_entities(&found.value).into_owned()).unwrap_or_default()
}

fn sheet_text(xml: &str, shared: &[String], room: &mut usize) -> Result<String> {
    let mut writer = csv::WriterBuilder::new().flexible(true).delimiter(b'\t').from_writer(Vec::new());
    let (mut cells, mut next_column, mut rows) = (Vec::<String>::new(), 0_usize, 0_usize);
    walk(xml, |name, tag, text| {
        if name == "c" {
            let (mut column, mut kind) = (next_column, "".into());
            for found in tag.attributes().with_checks(false).flatten() {
                match found.key.into_inner() {
                    "r" => column = column_of(&found.value).unwrap_or(column),
                    "t" => kind = found.value,
                    _ => {}
                }
            }
            let value = shown(&kind, std::mem::take(text), shared);
            next_column = column + 1;
            if !value.is_empty() {
                spend(room, value.len() + next_column.saturating_sub(cells.len()))?;
                cells.resize(cells.len().max(next_column), String::new());
                cells[column] = value;
            }
        } else if name == "row" {
            let number = attribute(tag, "r").parse::<u32>().map_or(rows + 1, |number| number as usize);
            // Rows that are only formatted often fill the rest of a sheet.
            if !cells.is_empty() {
                spend(room, number.saturating_sub(rows).saturating_mul(3))?;
                (rows + 1..number).try_for_each(|_| writer.write_record([""]))?;
                writer.write_record(cells.drain(..))?;
                rows = number;
            }
            next_column = 0;
        }
        Ok(())
    })?;
    Ok(String::from_utf8(writer.into_inner()?)?)
}

/// 27 for "AB12".
fn column_of(reference: &str) -> Option<usize> {
    let letters = reference.bytes().take(3).take_while(u8::is_ascii_uppercase);
    letters.fold(0, |number, letter| number * 26 + usize::from(letter - b'A' + 1)).checked_sub(1)
}

/// A date is left as the number of its day, which `dates.rs` reads.
fn shown(kind: &str, value: String, shared: &[String]) -> String {
    match (kind, value.parse::<f64>()) {
        ("s", _) => {
            value.parse().ok().and_then(|at: usize| shared.get(at)).map_or("", String::as_str).replace("_x000D_", "")
        }
        ("" | "n", Ok(number)) if !value.bytes().all(|byte| byte.is_ascii_digit()) => {
            let digits = format!("{number:.8}");
            let digits = digits.trim_end_matches('0').trim_end_matches('.');
            // As text, three decimals could be taken for thousands.
            let is_ambiguous = digits.split_once('.').is_some_and(|(_, decimals)| decimals.len() == 3);
            format!("{digits}{}", if is_ambiguous { "0" } else { "" })
        }
        _ => value,
    }
}
