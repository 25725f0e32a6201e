//! Runs a script in QuickJS, which has no network, files or timers, on a thread of its own.

use std::{
    collections::HashMap,
    sync::{Arc, LazyLock, Mutex, PoisonError, Weak},
    time::{Duration, Instant},
};

use aisle_api::{
    custom_tools::{Effects, ScriptConfig, TrialResult},
    identifier,
};
use anyhow::{Context as _, Result, anyhow, bail, ensure};
use rquickjs::{CatchResultExt, CaughtError, Context, Function, Runtime};
use serde::Deserialize;
use serde_json::{Map, Value, json};
use tokio::{sync::Semaphore, task::spawn_blocking, time::timeout};

use crate::custom::{
    CallError,
    call::{Call, MAX_ANSWER_BYTES},
    customer,
};

const MEMORY_MB: usize = 32;
const STACK_BYTES: usize = 512 * 1024;
const MAX_VARIABLE_BYTES: usize = 16 * 1024;
const AT_ONCE: usize = 8;
/// Limits each tool's concurrent runs, so that one that loops cannot take every thread.
const AT_ONCE_FOR_A_TOOL: usize = 2;

/// Takes the code and its context, and returns the result and the effects. With no context it only compiles the code.
///
/// QuickJS cannot interrupt some array methods, so the harness makes them reject huge sparse arrays.
const HARNESS: &str = r#"(code, json) => {
  const effects = {};
  const helpers = {
    suppressReply() { effects.suppresses_reply = true; },
    endConversation() { effects.ends_conversation = true; },
  };
  const refuseLong = (value) => {
    if (typeof value === "object" && value?.length > 2 ** 22) throw new RangeError("an array is too long");
  };
  const methods = "concat copyWithin fill flat flatMap join reverse shift slice sort splice toLocaleString unshift";
  for (const name of methods.split(" ")) {
    const method = Array.prototype[name];
    Array.prototype[name] = function (...rest) {
      refuseLong(this);
      rest.forEach(refuseLong);
      return method.apply(this, rest);
    };
  }
  const { stringify } = JSON;
  const scope = { ...JSON.parse(json || "{}"), ...helpers };
  const script = new Function("scope", `with (scope) return (function () { "use strict"; ${code}\n})();`);
  if (!json) return "";
  const result = script(scope) ?? {};
  if (result instanceof Promise) throw new TypeError("a script cannot return a promise");
  return stringify({ result, effects: { ...effects, vars: scope.vars } });
}"#;

#[derive(Deserialize)]
struct Ran {
    #[serde(default)]
    result: Value,
    effects: Effects,
}

pub(super) async fn run(config: &ScriptConfig, call: &Call<'_>, trace: &mut TrialResult) -> Result<(), CallError> {
    let mut context = call.context();
    // Remember the variables to find this script's changes: another script of the same step may change them meanwhile.
    let before = context["vars"].as_object().cloned().unwrap_or_default();
    context["profile"] = json!(customer::profile(&call.turn.setup));
    let said = call.turn.history.iter().map(|message| (message.role, message.text()));
    context["history"] =
        said.filter(|(_, text)| !text.is_empty()).map(|(role, text)| json!({ "role": role, "text": text })).collect();
    let output = evaluate(&call.tool.id, config.code.clone(), context.to_string(), call.timeout()).await?;
    let Ran { result, mut effects } = serde_json::from_str(&output).context("The script's result cannot be read")?;
    trace.raw = Some(result);
    effects.vars = changes(&before, effects.vars)?;
    trace.effects = effects;
    Ok(())
}

pub async fn check_syntax(code: &str) -> Result<()> {
    let time = Duration::from_secs(5);
    let compiled = timeout(time, evaluate("", code.to_owned(), String::new(), time)).await;
    compiled.context("The server is too busy with scripts. Try again")?.map(drop)
}

async fn evaluate(tool_id: &str, code: String, context: String, time: Duration) -> Result<String> {
    static THREADS: Semaphore = Semaphore::const_new(AT_ONCE);
    // Stop slightly before the tool's timeout, so that the error says that the script ran out of time.
    let deadline = Instant::now() + time.mul_f32(0.9);
    let permits = (lane(tool_id).acquire_owned().await?, THREADS.acquire().await?);
    let running = spawn_blocking(move || {
        let _held_until_the_thread_is_free = permits;
        sandbox(&code, &context, deadline)
    });
    running.await?
}

fn lane(tool_id: &str) -> Arc<Semaphore> {
    static LANES: LazyLock<Mutex<HashMap<String, Weak<Semaphore>>>> = LazyLock::new(Mutex::default);
    let mut lanes = LANES.lock().unwrap_or_else(PoisonError::into_inner);
    lanes.retain(|_, lane| lane.strong_count() > 0);
    let lane = lanes.get(tool_id).and_then(Weak::upgrade).unwrap_or_else(|| Semaphore::new(AT_ONCE_FOR_A_TOOL).into());
    lanes.insert(tool_id.to_owned(), Arc::downgrade(&lane));
    lane
}

/// Runs the code in a new runtime, so that no data is left from another shopper's call.
fn sandbox(code: &str, context: &str, deadline: Instant) -> Result<String> {
    let runtime = Runtime::new()?;
    runtime.set_memory_limit(MEMORY_MB * 1024 * 1024);
    runtime.set_max_stack_size(STACK_BYTES);
    runtime.set_interrupt_handler(Some(Box::new(move || Instant::now() >= deadline)));
    let output = Context::full(&runtime)?.with(|js| {
        let output = js.eval::<Function, _>(HARNESS).and_then(|harness| harness.call::<_, String>((code, context)));
        output.catch(&js).map_err(|thrown| match thrown {
            CaughtError::Exception(error) => error.message().unwrap_or_default(),
            // With no memory left for an error, QuickJS throws null.
            CaughtError::Value(value) if value.is_null() => "out of memory".to_owned(),
            CaughtError::Value(value) => value.get::<String>().unwrap_or_else(|_| "it threw a value".to_owned()),
            CaughtError::Error(error) => error.to_string(),
        })
    });
    match output {
        Ok(output) if output.len() > MAX_ANSWER_BYTES => bail!("The script's result is over {MAX_ANSWER_BYTES} bytes"),
        Ok(output) => Ok(output),
        Err(_) if Instant::now() >= deadline => bail!("The script ran out of time"),
        Err(why) if why.contains("out of memory") => bail!("The script needs more than its {MEMORY_MB} MB of memory"),
        Err(why) => bail!("The script failed: {why}"),
    }
}

fn changes(before: &Map<String, Value>, mut after: Map<String, Value>) -> Result<Map<String, Value>> {
    let size = serde_json::to_string(&after)?.len();
    ensure!(size <= MAX_VARIABLE_BYTES, "A conversation's variables can take {MAX_VARIABLE_BYTES} bytes at most");
    after.keys().try_for_each(|name| identifier("vars", name)).map_err(|problem| anyhow!(problem.error))?;
    for name in before.keys() {
        after.entry(name).or_insert(Value::Null);
    }
    after.retain(|name, value| before.get(name).unwrap_or(&Value::Null) != value);
    Ok(after)
}
