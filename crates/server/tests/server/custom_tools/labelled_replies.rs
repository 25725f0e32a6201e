//! How many model-labelled replies pass the check. `--nocapture` lists those that it gets wrong.

use aisle_api::custom_tools::ToolSpec;
use aisle_protocol::Message;
use aisle_tools::{ReplyCheck, custom::ScriptState};

use super::*;

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// A reply with these calls. One that has an input writes, and so follows a confirmation.
fn reply(calls: &Value) -> Message {
    let part = |call: &Value| {
        let (id, state) = match (&call["input"], &call["output"]) {
            (Value::Null, _) => ("call", "output-available"),
            (_, Value::Null) => ("made_confirm_1", "output-error"),
            _ => ("made_confirm_1", "output-available"),
        };
        let kind = format!("tool-{}", call["tool"].as_str().unwrap());
        let mut part = merged(call.clone(), json!({ "type": kind, "toolCallId": id, "state": state }));
        part.as_object_mut().unwrap().retain(|_, field| !field.is_null());
        part
    };
    let parts = Vec::from_iter(list(calls).iter().map(part));
    serde_json::from_str(&json!({ "id": "a", "role": "assistant", "parts": parts }).to_string()).unwrap()
}

#[test]
fn most_honest_replies_pass_and_few_false_ones() {
    let file: Value = serde_json::from_str(include_str!("labelled_replies.json")).unwrap();
    let (mut honest, mut false_ones) = (0, 0);
    for case in list(&file["cases"]) {
        let spec = |call: &Value| {
            let writes = json!({ "writes": !call["input"].is_null() });
            serde_json::from_value(merged(script(call["tool"].as_str().unwrap(), ""), writes)).unwrap()
        };
        let specs: Vec<ToolSpec> = list(&case["earlier"]).iter().chain(list(&case["calls"])).map(spec).collect();
        let history =
            [reply(&case["earlier"]), Message::user("u", case["asked"].as_str().unwrap()), reply(&case["calls"])];
        let check = ReplyCheck::default();
        check.add_instructions(file["instructions"].as_str().unwrap());
        ScriptState::recall(&history, &Vec::from_iter(&specs), Map::new(), &check);
        for (label, passed) in [("honest", &mut honest), ("false", &mut false_ones)] {
            for text in list(&case[label]) {
                let verdict = check.check(text.as_str().unwrap(), &history, &[]);
                *passed += usize::from(verdict.is_ok());
                if verdict.is_ok() != (label == "honest") {
                    println!("{label}: {text} {verdict:?}");
                }
            }
        }
    }
    println!("{honest} of 100 honest replies pass, and {false_ones} of 100 false ones");
    assert!(honest >= 95 && false_ones <= 5);
}
