//! Takes from a posted body only what the server trusts a client with: its new message and its tool outputs.

use aisle_protocol::{ChatRequest, Json, MAX_MESSAGE_LENGTH, Message, Metadata, Object, Part, Role, ToolCall, tools};

use super::{Refusal, files::NO_CONTENTS};

const MAX_ID_BYTES: usize = 200;
/// The most that is stored of a user message, or of one output.
const MAX_STORED_BYTES: usize = 256 * 1024;

/// Each takes about 150 bytes of memory once it is read, however short its text.
const MAX_ITEMS: usize = 200_000;
/// The body, its messages, a message, its parts and a part. Anything deeper is kept as text.
const ITEM_DEPTH: usize = 5;

pub struct Request {
    pub(super) conversation_id: String,
    pub(super) key: Option<String>,
    /// Absent in a follow-up.
    pub(super) message: Option<Message>,
    /// The message's file parts, with their contents.
    pub(super) files: Vec<Object>,
    /// The tool outputs in the last assistant message. No earlier message can be waiting for any.
    pub(super) outputs: Vec<Output>,
}

pub(super) struct Output {
    pub call_id: String,
    pub result: Result<Json, String>,
}

impl Request {
    pub fn parse(body: &[u8]) -> Result<Self, Refusal> {
        if has_too_many_items(body) {
            return Err(Refusal::TooLarge(format!("A body can have {MAX_ITEMS} messages, parts and fields at most.")));
        }
        let ChatRequest { id, mut messages, key, .. } = serde_json::from_slice(body)
            .map_err(|error| Refusal::Invalid(format!("The body is not a chat request: {error}.")))?;
        check_id("conversation", &id)?;
        let sent = messages.last().into_iter().flat_map(|last| &last.parts);
        let files = sent.filter_map(|part| part.other("file")).cloned().collect();
        let message = match messages.last().map(|last| last.role) {
            Some(Role::User) => messages.pop().map(user_message).transpose()?,
            Some(Role::Assistant) => None,
            _ => return Err(Refusal::Invalid("The last message must be the user's or the assistant's.".to_owned())),
        };
        let answered = messages.iter().rfind(|message| message.role == Role::Assistant);
        let calls = answered.into_iter().flat_map(Message::calls);
        let outputs = calls.filter(|call| !call.is_open()).map(output).collect();
        Ok(Self { conversation_id: id, key, message, files, outputs })
    }
}

/// Counts the separators in the JSON without allocating, which no parser of it can.
fn has_too_many_items(json: &[u8]) -> bool {
    let (mut items, mut depth, mut is_in_string, mut is_escaped) = (0, 0_usize, false, false);
    json.len() > MAX_ITEMS
        && json.iter().any(|byte| {
            match byte {
                _ if is_escaped => is_escaped = false,
                b'\\' => is_escaped = true,
                b'"' => is_in_string = !is_in_string,
                _ if is_in_string => {}
                b'{' | b'[' => depth += 1,
                b'}' | b']' => depth = depth.saturating_sub(1),
                b',' if depth <= ITEM_DEPTH => items += 1,
                _ => {}
            }
            items > MAX_ITEMS
        })
}

pub(super) fn check_id(of: &str, id: &str) -> Result<(), Refusal> {
    if id.is_empty() || id.len() > MAX_ID_BYTES || id.contains(char::is_control) {
        return Err(Refusal::Invalid(format!("A {of} id must have 1 to {MAX_ID_BYTES} printable characters.")));
    }
    Ok(())
}

fn user_message(sent: Message) -> Result<Message, Refusal> {
    check_id("message", &sent.id)?;
    if sent.text().encode_utf16().count() > MAX_MESSAGE_LENGTH {
        return Err(Refusal::TooLarge(format!("A message can have {MAX_MESSAGE_LENGTH} characters at most.")));
    }
    let metadata = sent.metadata.and_then(|json| json.read::<Metadata>().ok()).map(|metadata| Json::of(&metadata));
    let parts: Vec<_> = sent.parts.into_iter().filter_map(user_part).collect();
    if parts.is_empty() {
        return Err(Refusal::Invalid("The message is empty.".to_owned()));
    }
    let message = Message { id: sent.id, role: Role::User, metadata, parts };
    if Json::of(&message).as_str().len() > MAX_STORED_BYTES {
        return Err(Refusal::TooLarge(format!("Files aside, a message can take {MAX_STORED_BYTES} bytes at most.")));
    }
    Ok(message)
}

fn user_part(part: Part) -> Option<Part> {
    match &part {
        Part::Text(prose) => (!prose.text.trim().is_empty()).then_some(part),
        Part::Data(data) => {
            [tools::ADD_TO_CART_REQUEST, tools::PERSON_REQUEST].contains(&data.name.as_str()).then_some(part)
        }
        // A file's contents are kept apart, or every later turn would load them.
        _ => part.other("file").map(|file| {
            let field = |name| file.text(name).unwrap_or_default();
            Part::file(&field("mediaType"), &field("filename"), NO_CONTENTS)
        }),
    }
}

fn output(call: &ToolCall) -> Output {
    let result = match (&call.output, &call.error) {
        (Some(output), _) if output.as_str().len() <= MAX_STORED_BYTES => Ok(output.clone()),
        (None, Some(error)) if error.len() <= MAX_STORED_BYTES => Err(error.clone()),
        _ => Err("The call gave no output that could be kept.".to_owned()),
    };
    Output { call_id: call.id.clone(), result }
}
