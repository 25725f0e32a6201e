//! Joins two people's edits of one value, given the value that both began from.

use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Map, Value, json};

/// These keys decide what the rest of their object means, so a change to one cannot be mixed with other changes.
const DECIDING_KEYS: [&str; 2] = ["mode", "provider"];

#[derive(Clone, Debug, PartialEq)]
pub struct Merged<T> {
    /// Both sides' changes, with mine where they clash.
    pub with_mine: T,
    pub with_theirs: T,
    /// Each place that both changed differently, as a `Problem` names fields, and what they put there.
    pub clashes: Vec<(String, Value)>,
}

pub fn merge<T: Clone + Serialize + DeserializeOwned>(base: &T, mine: &T, theirs: &T) -> Merged<T> {
    let (base, ours, others) = (json!(base), json!(mine), json!(theirs));
    let mut clashes = Vec::new();
    let with_mine = serde_json::from_value(join("", &base, &ours, &others, &mut Vec::new(), true));
    let with_theirs = serde_json::from_value(join("", &base, &ours, &others, &mut clashes, false));
    match (with_mine, with_theirs) {
        (Ok(with_mine), Ok(with_theirs)) => Merged { with_mine, with_theirs, clashes },
        _ => Merged { with_mine: mine.clone(), with_theirs: theirs.clone(), clashes: vec![(String::new(), others)] },
    }
}

fn join(
    place: &str,
    base: &Value,
    mine: &Value,
    theirs: &Value,
    clashes: &mut Vec<(String, Value)>,
    prefers_mine: bool,
) -> Value {
    let keeps_its_meaning = || DECIDING_KEYS.iter().all(|key| mine[key] == base[key] && theirs[key] == base[key]);
    match (base, mine, theirs) {
        _ if theirs == base || theirs == mine => return mine.clone(),
        _ if mine == base => return theirs.clone(),
        (Value::Object(_), Value::Object(my_fields), Value::Object(their_fields)) if keeps_its_meaning() => {
            let mut joined = Map::new();
            for key in my_fields.keys().chain(their_fields.keys().filter(|key| !my_fields.contains_key(*key))) {
                let place = if place.is_empty() { key.clone() } else { format!("{place}.{key}") };
                let value = join(&place, &base[key], &mine[key], &theirs[key], clashes, prefers_mine);
                if !value.is_null() || (my_fields.contains_key(key) && their_fields.contains_key(key)) {
                    joined.insert(key.clone(), value);
                }
            }
            return joined.into();
        }
        (Value::Array(base), Value::Array(mine), Value::Array(theirs)) => {
            return join_lists(place, base, mine, theirs, clashes, prefers_mine).into();
        }
        _ => {}
    }
    clashes.push((place.to_owned(), theirs.clone()));
    if prefers_mine { mine.clone() } else { theirs.clone() }
}

/// Items have no lasting names, so an edited one counts as one removed and one added.
fn join_lists(
    place: &str,
    base: &[Value],
    mine: &[Value],
    theirs: &[Value],
    clashes: &mut Vec<(String, Value)>,
    prefers_mine: bool,
) -> Vec<Value> {
    let is_record = |item: &Value| item.is_object() || item.is_array();
    let both_replaced = |item: &Value| is_record(item) && !mine.contains(item) && !theirs.contains(item);
    if base.len() == mine.len() && base.len() == theirs.len() && base.iter().any(both_replaced) {
        let item = |at: usize| {
            let (base, mine, theirs) = (&base[at], &mine[at], &theirs[at]);
            let clash = mine != base && theirs != base && mine != theirs;
            clashes.extend(clash.then(|| (place.to_owned(), theirs.clone())));
            if theirs == base || (clash && prefers_mine) { mine.clone() } else { theirs.clone() }
        };
        return (0..base.len()).map(item).collect();
    }
    if base.iter().any(both_replaced) {
        clashes.push((place.to_owned(), theirs.into()));
        return if prefers_mine { mine.to_vec() } else { theirs.to_vec() };
    }
    let mut joined = Vec::from_iter(mine.iter().filter(|item| theirs.contains(item) || !base.contains(item)).cloned());
    for (at, added) in theirs.iter().enumerate().filter(|(_, item)| !base.contains(item) && !mine.contains(item)) {
        joined.insert(at.min(joined.len()), added.clone());
    }
    joined
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn check(base: Value, mine: Value, theirs: Value, expected: Value) {
        let joined = Merged { with_mine: expected.clone(), with_theirs: expected, clashes: Vec::new() };
        assert_eq!(merge(&base, &mine, &theirs), joined);
    }

    #[test]
    fn changes_to_different_places_are_joined() {
        check(json!({"a": 1, "b": 1}), json!({"a": 2, "b": 1}), json!({"a": 1, "b": 3}), json!({"a": 2, "b": 3}));
        check(json!({"a": 1, "b": 1}), json!({"b": 1}), json!({"a": 1, "b": 1, "c": 1}), json!({"b": 1, "c": 1}));
        check(json!({"a": 1, "b": 1}), json!({"a": null, "b": 1}), json!({"a": 1, "b": 2}), json!({"a": null, "b": 2}));
        check(json!(["a", "b"]), json!(["b"]), json!(["a", "b", "c"]), json!(["b", "c"]));
        let list = |first, second| json!([{ "text": first }, { "text": second }]);
        check(list("a", "b"), list("mine", "b"), list("a", "theirs"), list("mine", "theirs"));
    }

    #[test]
    fn a_clash_keeps_both_sides_and_all_that_does_not_clash() {
        let value = |note, first, second| json!({ "note": note, "blocks": [{ "text": first }, { "text": second }] });
        let merged = merge(&value("", "a", "b"), &value("note", "mine", "b"), &value("", "theirs", "c"));
        assert_eq!(merged.with_mine, value("note", "mine", "c"));
        assert_eq!(merged.with_theirs, value("note", "theirs", "c"));
        assert_eq!(merged.clashes, [("blocks".to_owned(), json!({ "text": "theirs" }))]);
    }

    #[test]
    fn a_blocked_domain_never_becomes_an_allowed_one() {
        let policy = |mode, domains: &[&str]| json!({ "mode": mode, "domains": domains });
        let merged = merge(&policy("block", &[]), &policy("allow", &["a.example"]), &policy("block", &["b.example"]));
        assert_eq!(merged.with_mine, policy("allow", &["a.example"]));
        assert_eq!(merged.clashes.len(), 1);
    }
}
