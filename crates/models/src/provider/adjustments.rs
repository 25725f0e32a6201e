//! Optional fields that one model refuses and the next requires. No list of names stays right, and an Azure
//! deployment's name says nothing, so each is learnt from the provider's first refusal.

use aisle_api::models::FailureCause;

use crate::failure::Failure;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Adjustment {
    /// Current Claude and GPT models refuse a temperature.
    OmitTemperature,
    /// OpenAI's reasoning models refuse `max_tokens`, which is all that many other servers know.
    UseMaxCompletionTokens,
    /// On Chat Completions, GPT-5.6 and later take tools only with no reasoning.
    TurnReasoningOff,
    /// DeepSeek and Kimi require `reasoning_content` on earlier messages too.
    PadReasoning,
    /// Some gateways send `reasoning_content`, and pass it on to a server that refuses it.
    OmitReasoning,
}

/// The words by which a refusal asks for each. The first match counts.
const SIGNS: [(&[&str], Adjustment); 6] = [
    (&["max_tokens", "max_completion_tokens"], Adjustment::UseMaxCompletionTokens),
    (&["tools with reasoning_effort"], Adjustment::TurnReasoningOff),
    (&["reasoning_content", "passed back"], Adjustment::PadReasoning),
    (&["reasoning_content", "missing"], Adjustment::PadReasoning),
    (&["reasoning_content"], Adjustment::OmitReasoning),
    (&["temperature"], Adjustment::OmitTemperature),
];

impl Adjustment {
    pub fn asked_by(failure: &Failure) -> Option<Self> {
        let detail = failure.detail.to_lowercase();
        let sign = SIGNS.iter().find(|(words, _)| words.iter().all(|word| detail.contains(word)));
        sign.filter(|_| failure.cause == FailureCause::Refused && failure.is_unbilled).map(|(_, it)| *it)
    }
}
