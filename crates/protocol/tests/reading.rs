//! Payloads as other people's backends write them.

use aisle_protocol::cart::requested_lines;
use aisle_protocol::{Chunk, Invalid, Json, Message, Money, Object, Part, Reply, Variant};

fn json(text: &str) -> Json {
    Json::parse(text).unwrap()
}

#[test]
fn null_fields_are_absent_and_numeric_ids_keep_every_digit() {
    let text =
        r#"{"id":43210987654321098765,"title":"M","price":{"amount":1000.0,"currency":"USD"},"media":null,"x":[]}"#;
    let variant: Variant = json(text).read().unwrap();
    assert_eq!((variant.id.as_str(), variant.price.amount, variant.media.len()), ("43210987654321098765", 1000, 0));
}

#[test]
fn an_amount_that_is_not_a_whole_number_is_never_rounded_into_a_price() {
    for amount in ["19.99", "\"1999\"", "1e30"] {
        assert_eq!(json(&format!(r#"{{"amount":{amount},"currency":"USD"}}"#)).read::<Money>(), Err(Invalid::Value));
    }
    assert_eq!(json(r#"{"amount":1}"#).read::<Money>(), Err(Invalid::Missing("currency")));
}

#[test]
fn currencies_have_their_iso_decimals() {
    assert_eq!(["USD", "jpy", "KWD", "IQD", "HUF"].map(Money::decimals), [2, 0, 3, 3, 2]);
}

fn cart_quantities(tool: &str, quantities: &[i32]) -> Option<Vec<u32>> {
    let lines: Vec<_> = quantities.iter().map(|n| format!(r#"{{"variant_id":"v","quantity":{n}}}"#)).collect();
    let lines = requested_lines(tool, Some(&json(&format!(r#"{{"lines":[{}]}}"#, lines.join(",")))))?;
    Some(lines.iter().map(|line| line.quantity).collect())
}

#[test]
fn a_change_needs_a_line_may_be_zero_and_takes_a_variants_last_quantity() {
    let read = |quantities: &[i32]| cart_quantities("change_cart", quantities);
    assert_eq!([read(&[0]), read(&[60, 70]), read(&[]), read(&[100])], [Some(vec![0]), Some(vec![70]), None, None]);
}

#[test]
fn cart_quantities_are_one_to_ninety_nine_after_merging() {
    let read = |quantities: &[i32]| cart_quantities("update_cart", quantities);
    assert_eq!([read(&[]), read(&[1, 1]), read(&[99])], [Some(vec![]), Some(vec![2]), Some(vec![99])]);
    assert_eq!([read(&[0]), read(&[-1]), read(&[100]), read(&[50, 50])], [None, None, None, None]);
}

#[test]
fn a_call_id_used_again_in_a_later_step_is_a_new_call() {
    let (mut message, mut reply) = (Message::assistant("a"), Reply::default());
    for name in ["first", "second"] {
        reply.apply(&mut message, Chunk::tool_input("call_0", name, json("{}")));
        reply.apply(&mut message, Chunk::tool_output("call_0", Json::of(name)));
    }
    let outputs: Vec<_> = message.calls().map(|call| call.output.as_ref().unwrap().as_str()).collect();
    assert_eq!(outputs, ["\"first\"", "\"second\""]);
}

#[test]
fn text_cut_through_an_emoji_loses_only_the_emoji() {
    assert_eq!(json(r#""Only $40 \ud83d""#).read(), Ok("Only $40 \u{fffd}".to_owned()));
    assert_eq!(json(r#""\ud83d\ude00 \ud55c""#).read(), Ok("😀 한".to_owned()));
}

#[test]
fn any_spacing_and_any_punctuation_inside_strings_read_the_same() {
    let compact = r#"{"a,\"]":["]","}",",",":"],"":[],"b":{"c":[{}]},"\u00e9":[""]}"#;
    let value: serde_json::Value = serde_json::from_str(compact).unwrap();
    let spaced =
        " {\r\n\"a,\\\"]\"\t: [ \"]\" ,\"}\",\n\",\" , \":\" ] , \"\" : [ ] ,\"b\":{ \"c\":[ { } ] } ,\"é\":[\"\"] } ";
    for text in [compact, spaced, &serde_json::to_string_pretty(&value).unwrap()] {
        let object = Object::parse(text).unwrap();
        let lists = ["a,\"]", "", "é"].map(|key| object.get(key).unwrap().read::<Vec<String>>().unwrap());
        assert_eq!(lists, [vec!["]", "}", ",", ":"], vec![], vec![""]], "{text}");
        let inner: Vec<Object> = object.get("b").unwrap().read::<Object>().unwrap().get("c").unwrap().read().unwrap();
        assert_eq!((object.members().len(), inner), (4, vec![Object::default()]), "{text}");
    }
}

#[test]
fn an_escaped_backslash_starts_no_escape() {
    assert_eq!(json(r#""C:\\udata \ud83d""#).read(), Ok("C:\\udata \u{fffd}".to_owned()));
}

#[test]
fn a_repeated_key_has_its_last_value_however_it_is_read() {
    let chunk = Chunk::parse(r#"{"type":"abort","id":"a","type":"text-end","id":"b"}"#).unwrap();
    assert_eq!((&*chunk.kind, chunk.fields.text("id").unwrap()), ("text-end", "b".to_owned()));
    let part: Part = json(r#"{"type":"text","text":"first","text":"last"}"#).read().unwrap();
    assert_eq!((Json::of(&part), part), (json(r#"{"type":"text","text":"last"}"#), Part::text("last")));
}

#[test]
fn a_part_or_a_chunk_with_a_flood_of_fields_is_written_as_it_came() {
    let fields: String = (0..100_000).map(|number| format!(r#","{number}":0"#)).collect();
    let text = json(&format!(r#"{{"type":"text","text":"Hi"{fields}}}"#));
    assert!(Json::of(&text.read::<Part>().unwrap()) == text);
    assert!(Chunk::parse(text.as_str()).unwrap().to_json() == text);
}

#[test]
fn metadata_with_a_flood_of_keys_replaces_the_old() {
    let (mut reply, mut message) = (Reply::default(), Message::assistant("a"));
    for (keys, value) in [(0..100_001, 1), (1..100_002, 2)] {
        let metadata = serde_json::Map::from_iter(keys.map(|key| (key.to_string(), value.into())));
        reply.apply(&mut message, Chunk::new("message-metadata").with("messageMetadata", Json::of(&metadata)));
    }
    let merged: Object = message.metadata.unwrap().read().unwrap();
    assert_eq!((merged.members().len(), merged.get("0"), merged.get("1").unwrap().as_str()), (100_001, None, "2"));
}
