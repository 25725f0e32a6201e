//! Builds an assistant message from chunks, as the AI SDK's own client does.

use crate::{Chunk, Data, Json, Message, Object, Part, Prose, ToolCall, ToolState};

/// Metadata nested deeper than this is replaced and not merged.
const MAX_MERGE_DEPTH: u32 = 16;
/// So is an object with more keys than this, since each key takes a search.
const MAX_MERGE_KEYS: usize = 1000;

/// Each key of a call's `approval`, and the field of the request that it comes from.
const APPROVAL_FIELDS: [(&str, &str); 6] = [
    ("id", "approvalId"),
    ("descriptor", "approvalDescriptor"),
    ("inputSchemaInput", "inputSchemaInput"),
    ("requestReason", "reason"),
    ("isAutomatic", "isAutomatic"),
    ("signature", "signature"),
];

/// What must be remembered between the chunks of one response.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reply {
    /// The text and reasoning parts still being written. Their ids repeat across steps.
    open: Vec<OpenProse>,
}

#[derive(Clone, Debug, PartialEq)]
struct OpenProse {
    id: String,
    is_reasoning: bool,
    index: usize,
}

impl Reply {
    /// Unknown chunk types, and chunks about a call that never started, change nothing.
    pub fn apply(&mut self, message: &mut Message, chunk: Chunk) {
        let Chunk { kind, mut fields } = chunk;
        let (family, step) = kind.split_once('-').unwrap_or((&kind, ""));
        match (family, step) {
            ("text" | "reasoning", "start" | "delta" | "end") => self.write(message, family != "text", step, fields),
            ("tool", "approval-response") => drop(answer_approval(message, fields)),
            ("tool", _) => drop(apply_to_call(message, step, fields)),
            ("data", _) if !fields.is_true("transient") => drop(put_data(message, step, fields)),
            ("start", "step") => message.parts.push(Part::Other(Object::default().with_text("type", "step-start"))),
            ("finish", "step") => self.open.clear(),
            // The backend is about to try the step again.
            ("reset", "step") => {
                let start = message.parts.iter().rposition(|part| part.other("step-start").is_some());
                message.parts.truncate(start.map_or(0, |start| start + 1));
                self.open.clear();
            }
            ("source", _) | ("file" | "custom", "") | ("reasoning", "file") => {
                message.parts.push(Part::Other(fields.with_text("type", &kind)))
            }
            ("start" | "finish", "") | ("message", "metadata") => {
                // A follow-up continues the same message, whatever id the backend gives it.
                if let Some(id) = fields.text("messageId").filter(|_| message.parts.is_empty()) {
                    message.id = id;
                }
                if let Some(metadata) = fields.remove("messageMetadata").filter(|json| json.as_str() != "null") {
                    message.metadata = Some(merge(message.metadata.as_ref(), metadata, 0));
                }
            }
            _ => {}
        }
    }

    fn write(&mut self, message: &mut Message, is_reasoning: bool, step: &str, mut fields: Object) {
        let id = fields.text("id").unwrap_or_default();
        let open = self.open.iter().rposition(|open| open.id == id && open.is_reasoning == is_reasoning);
        let slot = match (open, step) {
            (None, "end") => return,
            (Some(slot), "delta" | "end") => slot,
            _ => {
                let mut prose = Prose { text: String::new(), extra: Object::default().with_text("state", "streaming") };
                prose.extra.set("id", is_reasoning.then(|| Json::of(id.as_str())));
                self.open.push(OpenProse { id, is_reasoning, index: message.parts.len() });
                message.parts.push(if is_reasoning { Part::Reasoning(prose) } else { Part::Text(prose) });
                self.open.len() - 1
            }
        };
        let Some(Part::Text(prose) | Part::Reasoning(prose)) = message.parts.get_mut(self.open[slot].index) else {
            return;
        };
        prose.text += &fields.text("delta").unwrap_or_default();
        prose.extra.set("providerMetadata", fields.remove("providerMetadata"));
        if step == "end" {
            prose.extra.set("state", Some(Json::of("done")));
            self.open.remove(slot);
        }
    }
}

fn apply_to_call(message: &mut Message, step: &str, mut fields: Object) -> Option<()> {
    let id = fields.text("toolCallId")?;
    let is_input = matches!(step, "input-start" | "input-available" | "input-error");
    let is_answered = |call: &mut ToolCall| {
        matches!(call.state, ToolState::OutputAvailable | ToolState::OutputError) && !call.is_open()
    };
    if is_input && message.call_mut(&id).is_none_or(is_answered) {
        message.parts.push(Part::Tool(ToolCall {
            name: fields.text("toolName")?,
            id: id.clone(),
            dynamic: fields.is_true("dynamic"),
            state: ToolState::InputStreaming,
            input: None,
            output: None,
            error: None,
            extra: Object::default(),
        }));
    }
    let call = message.call_mut(&id)?;
    match step {
        "input-start" => {}
        "input-available" => call.state = ToolState::InputAvailable,
        "input-error" | "output-error" => call.settle(Err(fields.text("errorText").unwrap_or_default())),
        "output-available" => call.settle(Ok(fields.remove("output").unwrap_or_else(|| Json::of(&())))),
        "output-denied" => call.state = ToolState::OutputDenied,
        "approval-request" => {
            let mut approval = Object::default();
            for (key, field) in APPROVAL_FIELDS {
                approval.set(key, fields.remove(field));
            }
            call.extra.set("approval", Some(Json::of(&approval)));
            call.state = ToolState::ApprovalRequested;
        }
        _ => return None,
    }
    call.input = fields.remove("input").or(call.input.take());
    for key in ["title", "providerExecuted", "toolMetadata", "preliminary"] {
        call.extra.set(key, fields.remove(key));
    }
    let provider_key = if is_input { "callProviderMetadata" } else { "resultProviderMetadata" };
    call.extra.set(provider_key, fields.remove("providerMetadata"));
    Some(())
}

/// The backend has answered an approval request itself. The chunk names the request, and not the call.
fn answer_approval(message: &mut Message, mut fields: Object) -> Option<()> {
    let id = fields.text("approvalId")?;
    let (approval, call) = message.calls_mut().rev().find_map(|call| {
        let approval: Object = call.extra.get("approval")?.read().ok()?;
        (approval.text("id")? == id).then_some((approval, call))
    })?;
    let approval = approval.with("approved", fields.remove("approved")).with("reason", fields.remove("reason"));
    call.extra.set("approval", Some(Json::of(&approval)));
    call.extra.set("providerExecuted", fields.remove("providerExecuted"));
    call.extra.set("callProviderMetadata", fields.remove("providerMetadata"));
    call.state = ToolState::ApprovalResponded;
    Some(())
}

fn put_data(message: &mut Message, name: &str, mut fields: Object) -> Option<()> {
    let new = Data { name: name.to_owned(), id: fields.text("id"), data: fields.remove("data")? };
    let is_replaced = |part: &&mut Part| matches!(part, Part::Data(old) if old.name == name && old.id == new.id);
    match message.parts.iter_mut().find(is_replaced).filter(|_| new.id.is_some()) {
        Some(part) => *part = Part::Data(new),
        None => message.parts.push(Part::Data(new)),
    }
    Some(())
}

fn merge(old: Option<&Json>, new: Json, depth: u32) -> Json {
    let old = old.filter(|_| depth < MAX_MERGE_DEPTH).and_then(|old| old.read::<Object>().ok());
    let changes = new.read::<Object>().ok().filter(|changes| changes.members().len() <= MAX_MERGE_KEYS);
    let (Some(mut merged), Some(changes)) = (old, changes) else { return new };
    for (key, value) in changes.members() {
        merged.set(key, Some(merge(merged.get(key), value.clone(), depth + 1)));
    }
    Json::of(&merged)
}
