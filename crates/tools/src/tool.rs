//! What a tool is, whether it is built in or a merchant's own.

use std::sync::OnceLock;

use aisle_api::custom_tools::TrialResult;
use aisle_protocol::Json;
use futures_util::future::BoxFuture;
use jsonschema::Validator;
use schemars::{JsonSchema, generate::SchemaSettings};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use crate::TurnContext;

/// The most that a model is given of one result, in characters of JSON.
pub const MAX_RESULT_LENGTH: usize = 30_000;

/// An error is a sentence that tells the assistant what to correct. The shopper's browser receives it too.
pub type Outcome = Result<ToolResult, String>;

#[derive(Clone, Debug, PartialEq)]
pub enum ToolResult {
    Output(Json),
    /// The shopper's browser runs the tool, and its output comes in another request.
    AwaitsClient,
}

impl ToolResult {
    pub fn with(output: &impl Serialize) -> Self {
        Self::Output(Json::of(output))
    }
}

/// How many calls a turn may make to the tools of one group.
#[derive(Clone, Copy)]
pub struct CallLimit {
    pub group: &'static str,
    pub calls: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum CalledBy {
    Assistant,
    /// Through the test panel, a page's button or a confirmation.
    Person,
}

/// One call, as its tool gets it.
pub struct Invocation<'a> {
    /// It has passed the tool's schema.
    pub input: Value,
    pub turn: &'a TurnContext,
    pub called_by: CalledBy,
    /// For details that only the shop's team may see.
    pub trace: &'a mut TrialResult,
}

type Run = dyn for<'a> Fn(Invocation<'a>) -> BoxFuture<'a, Outcome> + Send + Sync;

pub struct Tool {
    pub name: String,
    /// For the model.
    pub description: String,
    pub input_schema: Value,
    pub call_limit: Option<CallLimit>,
    /// Whether its output holds third-party text, which the model must not treat as instructions.
    pub is_untrusted: bool,
    /// Whether the reply is checked once this tool has been called.
    pub starts_reply_check: bool,
    /// Its calls are kept under this id. Without one they are kept only in the playground, since the transcript has them.
    pub log_id: Option<String>,
    validator: OnceLock<Result<Validator, String>>,
    pub(crate) run: Box<Run>,
}

impl Tool {
    pub fn new(
        name: &str,
        description: &str,
        input_schema: Value,
        run: impl for<'a> Fn(Invocation<'a>) -> BoxFuture<'a, Outcome> + Send + Sync + 'static,
    ) -> Self {
        Self {
            name: name.to_owned(),
            description: description.to_owned(),
            input_schema,
            call_limit: None,
            is_untrusted: false,
            starts_reply_check: false,
            log_id: None,
            validator: OnceLock::new(),
            run: Box::new(run),
        }
    }

    /// Its schema comes from its input's type, whose doc comments the model reads.
    pub fn typed<Input: DeserializeOwned + JsonSchema + 'static>(
        name: &str,
        description: &str,
        run: impl for<'a> Fn(Input, &'a TurnContext) -> BoxFuture<'a, Outcome> + Send + Sync + 'static,
    ) -> Self {
        Self::new(name, description, schema_of::<Input>(), move |call| match serde_json::from_value(call.input) {
            Ok(input) => run(input, call.turn),
            Err(error) => Box::pin(async move { Err(format!("The input is invalid: {error}.")) }),
        })
    }

    /// Builds a synchronous tool.
    pub fn immediate<Input: DeserializeOwned + JsonSchema + 'static>(
        name: &str,
        description: &str,
        run: fn(Input, &TurnContext) -> Outcome,
    ) -> Self {
        Self::typed(name, description, move |input, turn| Box::pin(std::future::ready(run(input, turn))))
    }

    #[must_use]
    pub fn limited(self, call_limit: CallLimit) -> Self {
        Self { call_limit: Some(call_limit), ..self }
    }

    #[must_use]
    pub fn untrusted(self) -> Self {
        Self { is_untrusted: true, ..self }
    }

    pub(crate) fn validate(&self, input: &Value) -> Result<(), String> {
        let compile = || jsonschema::validator_for(&self.input_schema).map_err(|error| error.to_string());
        let validator = self.validator.get_or_init(compile).as_ref();
        let validator = validator.map_err(|error| format!("This tool's own schema is invalid: {error}."))?;
        let describe = |error: jsonschema::ValidationError| {
            format!("{}.", error.masked_with(format!("input{}", error.instance_path())))
        };
        let faults: Vec<_> = validator.iter_errors(input).take(3).map(describe).collect();
        if faults.is_empty() { Ok(()) } else { Err(format!("The input is invalid: {}", faults.join(" "))) }
    }
}

/// The JSON Schema of `Input`, with subschemas inlined, since not every provider follows `$ref`.
pub fn schema_of<Input: JsonSchema>() -> Value {
    let settings = SchemaSettings::draft2020_12().with(|settings| {
        (settings.inline_subschemas, settings.meta_schema) = (true, None);
    });
    let mut schema = settings.into_generator().into_root_schema_for::<Input>();
    schema.remove("title");
    schema.remove("description");
    schema.to_value()
}

/// Models write `null` for a field that they mean to leave out.
pub(crate) fn drop_nulls(value: &mut Value) {
    match value {
        Value::Object(fields) => {
            fields.retain(|_, field| !field.is_null());
            fields.values_mut().for_each(drop_nulls);
        }
        Value::Array(items) => items.iter_mut().for_each(drop_nulls),
        _ => {}
    }
}
