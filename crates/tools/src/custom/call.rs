//! One call to a custom tool: fills its parameters, runs it, then removes secrets and hidden fields from the result.

use std::{sync::OnceLock, time::Duration};

use aisle_api::{
    custom_tools::{FilledBy, Parameter, ParameterKind, ToolKind, ToolSpec, TrialResult},
    secrets::Constants,
};
use aisle_catalog::text::is_listed;
use aisle_common::text::clip;
use aisle_protocol::Role;
use aisle_store::{Files, Store};
use anyhow::{Context, anyhow};
use minijinja::value::Serde;
use serde_json::{Map, Value, json};
use tokio::{time::timeout, try_join};

use super::{
    CustomToolServices, ScriptState, cards, customer, fields, kinds, runner::CustomToolRunner, secrets::Vault,
};
use crate::{MAX_RESULT_LENGTH, TurnContext};

/// The most that is read of a service's answer.
pub const MAX_ANSWER_BYTES: usize = 1024 * 1024;
const ACKNOWLEDGEMENTS: &str = "ok done success created updated deleted accepted";
const MAX_ERROR_CHARS: usize = 400;

#[derive(Debug)]
pub enum CallError {
    /// The model gave bad input. Both the model and the browser see this message.
    BadInput(String),
    /// The tool failed. Only the site's members see this message.
    Failed(String),
}

impl From<anyhow::Error> for CallError {
    fn from(error: anyhow::Error) -> Self {
        Self::Failed(format!("{error:#}"))
    }
}

pub struct ActiveTool {
    pub id: String,
    pub spec: ToolSpec,
}

/// The context that each kind of tool runs with.
pub(super) struct Call<'a> {
    pub tool: &'a ActiveTool,
    pub turn: &'a TurnContext,
    /// Every parameter's value, whether it came from the model, a constant or the customer.
    pub input: Map<String, Value>,
    pub vault: &'a Vault<'a>,
    pub services: &'a CustomToolServices,
    state: &'a ScriptState,
    constants: Constants,
    names: OnceLock<minijinja::Value>,
}

impl Call<'_> {
    /// What templates and scripts can read.
    pub fn context(&self) -> Value {
        let asked = self.turn.history.iter().rfind(|message| message.role == Role::User);
        json!({
            "input": self.input,
            "vars": self.state.variables(),
            "consts": self.constants.values,
            "results": self.state.results(),
            "userInput": asked.map(|message| message.text()).unwrap_or_default(),
        })
    }

    pub fn names(&self) -> &minijinja::Value {
        self.names.get_or_init(|| Serde(self.context()).into())
    }

    pub fn timeout(&self) -> Duration {
        Duration::from_millis(self.tool.spec.timeout_ms.into())
    }
}

impl ActiveTool {
    /// Runs the tool and returns the result's visible fields. The raw result and other details go into `trace`.
    pub(super) async fn run(
        &self,
        input: Value,
        turn: &TurnContext,
        runner: &CustomToolRunner,
        trace: &mut TrialResult,
    ) -> Result<Value, CallError> {
        let CustomToolRunner { services, state } = runner;
        let (vault, constants) = try_join!(services.vault(), services.store.setting())?;
        let input = self.fill(input, turn, &services.store).await?;
        let call = Call { tool: self, turn, input, vault: &vault, services, state, constants, names: OnceLock::new() };
        let late = || Err(anyhow!("There was no answer within {} ms", self.spec.timeout_ms).into());
        let ran = timeout(call.timeout(), kinds::run(&call, trace)).await.unwrap_or_else(|_| late());

        let scrubber = vault.scrubber();
        trace.raw.iter_mut().for_each(|raw| scrubber.value(raw));
        // Remove secrets before shortening, which could otherwise leave half a secret.
        let tidy = |why: String| sentence(clip(&scrubber.text(&why), MAX_ERROR_CHARS));
        let visible = ran.and_then(|()| self.show(trace)).map_err(|fault| match fault {
            CallError::BadInput(why) => CallError::BadInput(tidy(why)),
            CallError::Failed(why) => CallError::Failed(tidy(why)),
        })?;
        state.apply(&trace.effects, turn, &services.store).await?;
        Ok(visible)
    }

    async fn fill(&self, input: Value, turn: &TurnContext, store: &Store) -> Result<Map<String, Value>, CallError> {
        let Value::Object(mut input) = input else { return Err(CallError::BadInput("Give an object.".to_owned())) };
        for parameter in &self.spec.parameters {
            let value = match &parameter.source {
                FilledBy::Constant { value } => value.clone(),
                FilledBy::Customer { claim } => {
                    customer::claim(&turn.setup, claim).with_context(|| format!("The customer has no {claim}"))?
                }
                FilledBy::Model => match (parameter.kind, input.get(&parameter.name).and_then(Value::as_str)) {
                    (ParameterKind::Image | ParameterKind::Audio, Some(name)) => {
                        attachment(parameter, name, turn, store).await?
                    }
                    _ => continue,
                },
            };
            input.insert(parameter.name.clone(), value);
        }
        Ok(input)
    }

    fn show(&self, trace: &mut TrialResult) -> Result<Value, CallError> {
        let result = trace.raw.as_ref().unwrap_or(&Value::Null);
        // Status 202 only promises to do it.
        if self.spec.writes
            && is_acknowledgement(result)
            && matches!(trace.http_status, None | Some(200 | 201 | 203..300))
        {
            return Ok(trace.visible.insert(json!({ "done": true })).clone());
        }
        if let Some(schema) = &self.spec.output_schema
            && let Err(error) = jsonschema::validator_for(schema).map_err(anyhow::Error::from)?.validate(result)
        {
            // Mask the value in the error, since it may be from a hidden field.
            let place = format!("result{}", error.instance_path());
            return Err(CallError::Failed(format!("The result fails the output schema: {}", error.masked_with(place))));
        }
        let visible = match result {
            Value::Object(_) | Value::Array(_) => fields::visible(result, &self.spec.visible_fields),
            scalar => fields::visible(&json!({ "result": scalar }), &self.spec.visible_fields),
        };
        if visible.to_string().chars().count() > MAX_RESULT_LENGTH {
            let why = format!("The visible fields take more than {MAX_RESULT_LENGTH} characters");
            return Err(match self.spec.config.kind() {
                ToolKind::DataSource => CallError::BadInput(format!("{why}. Ask for fewer products")),
                _ => CallError::Failed(why),
            });
        }
        trace.cards = self.spec.display.as_ref().and_then(|roles| cards::carousel(&visible, roles)).map(|it| json!(it));
        trace.visible = Some(visible.clone());
        Ok(visible)
    }
}

/// Whether an answer says nothing but that the request succeeded. An MCP tool's plain answer is in `text`.
pub(super) fn is_acknowledgement(answer: &Value) -> bool {
    match answer {
        Value::Bool(is_done) => *is_done,
        Value::String(text) => {
            is_listed(ACKNOWLEDGEMENTS, text.trim().trim_end_matches(['.', '!']).to_lowercase().as_str())
        }
        Value::Object(fields) => {
            fields.iter().all(|(name, text)| name == "text" && (text == "" || is_acknowledgement(text)))
        }
        _ => false,
    }
}

/// Resolves a file parameter. The model gives the file's number in the shopper's message. The test panel and a page's
/// button give the file itself.
async fn attachment(parameter: &Parameter, given: &str, turn: &TurnContext, store: &Store) -> Result<Value, CallError> {
    let medium = if parameter.kind == ParameterKind::Image { "image" } else { "audio" };
    let mut address = given.to_owned();
    if let Ok(place @ 1..) = given.trim().parse::<usize>() {
        let files: Files = store.turn_data(&turn.conversation_id).await?.unwrap_or_default();
        address =
            files.at(place - 1).map(|it| format!("data:{};base64,{}", it.media_type, it.base64)).unwrap_or_default();
    }
    if !address.starts_with(&format!("data:{medium}/")) || !address.contains(";base64,") {
        return Err(CallError::BadInput(format!(
            "For {}, the shopper's message has no such {medium} file.",
            parameter.name
        )));
    }
    Ok(address.into())
}

pub fn sentence(text: &str) -> String {
    let mut letters = text.trim().trim_end_matches('.').chars().map(|c| if c.is_control() { ' ' } else { c });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}
