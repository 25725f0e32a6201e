//! Calls that the server makes itself, once the shopper has confirmed what the model proposed.

use aisle_protocol::{Part, ToolCall};

const ID_PREFIX: &str = "made_";

/// The id of the call that is made in answer to a confirmation form.
pub(crate) fn id_for(form: &ToolCall) -> String {
    format!("{ID_PREFIX}{}", form.id)
}

/// Whether the server made this call after a confirmation. It was already counted against the limits when the model
/// requested it.
pub fn is_made_by_server(call: &ToolCall) -> bool {
    call.id.starts_with(ID_PREFIX)
}

/// Moves the result of each call that the server made onto the model's call that requested it, since a provider rejects
/// a step that its model has not signed.
pub fn merge_confirmed_results(parts: &[Part]) -> Vec<Part> {
    let mut written = Vec::new();
    for part in parts {
        match part {
            Part::Tool(made) if is_made_by_server(made) => {
                let asking = written.iter_mut().rev().find_map(|earlier| match earlier {
                    Part::Tool(call) if call.name == made.name && call.output.is_some() => Some(call),
                    _ => None,
                });
                if let Some(call) = asking {
                    call.settle(made.output.clone().ok_or_else(|| made.error.clone().unwrap_or_default()));
                }
            }
            _ => written.push(part.clone()),
        }
    }
    written
}
