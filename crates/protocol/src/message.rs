//! The AI SDK's UI message. Parts keep the fields we do not know, and gain none of ours.

use serde::{Deserialize, Serialize};

use crate::{AddToCartRequest, Json, Object, tools};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Message {
    pub id: String,
    pub role: Role,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub metadata: Option<Json>,
    pub parts: Vec<Part>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    User,
    Assistant,
    System,
}

impl Message {
    pub fn user(id: &str, text: &str) -> Self {
        Self { id: id.to_owned(), role: Role::User, metadata: None, parts: vec![Part::text(text)] }
    }

    pub fn assistant(id: &str) -> Self {
        Self { id: id.to_owned(), role: Role::Assistant, metadata: None, parts: Vec::new() }
    }

    /// The text parts, a paragraph each.
    pub fn text(&self) -> String {
        let mut all = String::new();
        for part in &self.parts {
            if let Part::Text(prose) = part {
                all += if all.is_empty() { "" } else { "\n\n" };
                all += &prose.text;
            }
        }
        all
    }

    pub fn calls(&self) -> impl DoubleEndedIterator<Item = &ToolCall> {
        self.parts.iter().filter_map(|part| if let Part::Tool(call) = part { Some(call) } else { None })
    }

    pub fn calls_mut(&mut self) -> impl DoubleEndedIterator<Item = &mut ToolCall> {
        self.parts.iter_mut().filter_map(|part| if let Part::Tool(call) = part { Some(call) } else { None })
    }

    /// The last call with this id, since some models number their calls afresh in each step.
    pub fn call_mut(&mut self, id: &str) -> Option<&mut ToolCall> {
        self.calls_mut().rfind(|call| call.id == id)
    }

    /// The payload of the last `data-<name>` part.
    pub fn data(&self, name: &str) -> Option<&Json> {
        self.parts.iter().rev().find_map(|part| match part {
            Part::Data(data) if data.name == name => Some(&data.data),
            _ => None,
        })
    }

    /// The BCP 47 tag of the language that a reply is in, where the backend says.
    pub fn language(&self) -> Option<String> {
        self.metadata_text("language")
    }

    /// The name of the person who wrote an assistant message, unless the AI did.
    pub fn person(&self) -> Option<String> {
        self.metadata_text("person")
    }

    fn metadata_text(&self, key: &str) -> Option<String> {
        self.metadata.as_ref()?.read::<Object>().ok()?.text(key)
    }

    pub fn add_to_cart_request(&self) -> Option<AddToCartRequest> {
        self.data(tools::ADD_TO_CART_REQUEST)?.read().ok()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Object", into = "Object")]
pub enum Part {
    Text(Prose),
    Reasoning(Prose),
    Tool(ToolCall),
    Data(Data),
    /// Step boundaries, sources, files, and kinds yet to be invented.
    Other(Object),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Prose {
    pub text: String,
    /// `state`, `providerMetadata` and the like.
    pub extra: Object,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Data {
    pub name: String,
    /// A later part with the same name and id replaces this one.
    pub id: Option<String>,
    pub data: Json,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ToolCall {
    pub name: String,
    pub id: String,
    /// Whether the part's type is `dynamic-tool`.
    pub dynamic: bool,
    pub state: ToolState,
    pub input: Option<Json>,
    pub output: Option<Json>,
    pub error: Option<String>,
    /// `approval`, `preliminary`, `providerExecuted`, `callProviderMetadata` and the like.
    pub extra: Object,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ToolState {
    InputStreaming,
    InputAvailable,
    ApprovalRequested,
    ApprovalResponded,
    OutputAvailable,
    OutputError,
    OutputDenied,
}

impl ToolCall {
    /// Whether the call still lacks its final result.
    pub fn is_open(&self) -> bool {
        matches!(self.state, ToolState::InputStreaming | ToolState::InputAvailable | ToolState::ApprovalRequested)
            || self.extra.is_true("preliminary")
    }

    pub fn settle(&mut self, result: Result<Json, String>) {
        self.extra.remove("preliminary");
        (self.state, self.output, self.error) = match result {
            Ok(output) => (ToolState::OutputAvailable, Some(output), None),
            Err(error) => (ToolState::OutputError, None, Some(error)),
        };
    }

    /// Answers an approval request with a no.
    pub fn deny(&mut self) {
        let approval: Object = self.extra.get("approval").and_then(|json| json.read().ok()).unwrap_or_default();
        self.extra.set("approval", Some(Json::of(&approval.with("approved", Some(Json::of(&false))))));
        self.state = ToolState::ApprovalResponded;
    }
}

impl Part {
    pub fn text(text: &str) -> Self {
        Self::Text(Prose { text: text.to_owned(), extra: Object::default() })
    }

    pub fn data(name: &str, data: Json) -> Self {
        Self::Data(Data { name: name.to_owned(), id: None, data })
    }

    pub fn file(media_type: &str, filename: &str, url: &str) -> Self {
        let file = Object::default().with_text("type", "file").with_text("mediaType", media_type);
        Self::Other(file.with_text("filename", filename).with_text("url", url))
    }

    /// The fields of a part that has no type of its own here, if its `type` is `kind`.
    pub fn other(&self, kind: &str) -> Option<&Object> {
        match self {
            Self::Other(fields) if fields.text("type").as_deref() == Some(kind) => Some(fields),
            _ => None,
        }
    }

    /// The tool's or the data's name, and the payload if it has arrived.
    pub fn named(&self) -> Option<(&str, Option<&Json>)> {
        match self {
            Self::Data(data) => Some((&data.name, Some(&data.data))),
            Self::Tool(call) => {
                let output = call.output.as_ref().filter(|_| !call.is_open());
                let is_declared = output.is_some_and(|output| output.as_str().trim_matches('"') == tools::SHOWN);
                Some((&call.name, if is_declared { call.input.as_ref() } else { output }))
            }
            _ => None,
        }
    }

    fn typed(mut extra: Object) -> Option<Self> {
        let kind = extra.remove_text("type")?;
        if let Some(name) = kind.strip_prefix("data-") {
            let data = extra.remove("data")?;
            return Some(Self::Data(Data { name: name.to_owned(), id: extra.text("id"), data }));
        }
        if kind == "text" || kind == "reasoning" {
            let prose = Prose { text: extra.remove_text("text")?, extra };
            return Some(if kind == "text" { Self::Text(prose) } else { Self::Reasoning(prose) });
        }
        let dynamic = kind == "dynamic-tool";
        Some(Self::Tool(ToolCall {
            name: if dynamic { extra.remove_text("toolName")? } else { kind.strip_prefix("tool-")?.to_owned() },
            id: extra.remove_text("toolCallId")?,
            dynamic,
            state: extra.remove("state")?.read().ok()?,
            input: extra.remove("input"),
            output: extra.remove("output"),
            error: extra.remove_text("errorText"),
            extra,
        }))
    }
}

impl From<Object> for Part {
    fn from(fields: Object) -> Self {
        Self::typed(fields.clone()).unwrap_or(Self::Other(fields))
    }
}

impl From<Part> for Object {
    fn from(part: Part) -> Self {
        let typed = |kind: &str| Self::default().with_text("type", kind);
        let (fields, extra) = match part {
            Part::Text(prose) => (typed("text").with_text("text", &prose.text), prose.extra),
            Part::Reasoning(prose) => (typed("reasoning").with_text("text", &prose.text), prose.extra),
            Part::Data(Data { name, id, data }) => {
                let fields = typed(&format!("data-{name}")).with("id", id.as_deref().map(Json::of));
                return fields.with("data", Some(data));
            }
            Part::Tool(call) => {
                let fields = match call.dynamic {
                    true => typed("dynamic-tool").with_text("toolName", &call.name),
                    false => typed(&format!("tool-{}", call.name)),
                };
                let fields = fields.with_text("toolCallId", &call.id).with("state", Some(Json::of(&call.state)));
                let fields = fields.with("input", call.input).with("output", call.output);
                (fields.with("errorText", call.error.as_deref().map(Json::of)), call.extra)
            }
            Part::Other(fields) => return fields,
        };
        fields.followed_by(extra)
    }
}
