//! Speech from a Gemini model. genai cannot ask for it, since it sends no `responseModalities`.

use base64::prelude::{BASE64_STANDARD, Engine};
use genai::chat::{ContentPart, StreamEnd, Usage};
use reqwest::Method;
use serde_json::{Value, json};

use crate::{
    failure::{Failure, read_json, send},
    provider::Connection,
};

const VOICE: &str = "Kore";
const MAX_RESPONSE_BYTES: usize = 16 * 1024 * 1024;
const USUAL_RATE: u32 = 24_000;

pub(crate) async fn speak(connection: &Connection, id: &str, text: &str) -> Result<StreamEnd, Failure> {
    let voice = json!({ "voiceConfig": { "prebuiltVoiceConfig": { "voiceName": VOICE } } });
    let body = json!({
        "contents": [{ "role": "user", "parts": [{ "text": text }] }],
        "generationConfig": { "responseModalities": ["AUDIO"], "speechConfig": voice },
    });
    let request = connection.request(Method::POST, &format!("models/{id}:generateContent")).json(&body);
    let answer = read_json(send(request).await?, MAX_RESPONSE_BYTES).await?;
    let parts = answer["candidates"][0]["content"]["parts"].as_array().into_iter().flatten();
    let total_tokens = answer["usageMetadata"]["totalTokenCount"].as_i64().and_then(|count| count.try_into().ok());
    let files = Vec::from_iter(parts.filter_map(|part| playable(&part["inlineData"])));
    let captured_usage = Some(Usage { total_tokens, ..Usage::default() });
    Ok(StreamEnd { captured_content: Some(files.into()), captured_usage, ..StreamEnd::default() })
}

/// Wraps raw PCM audio, such as `audio/L16;codec=pcm;rate=24000`, in a WAV file, since browsers cannot play raw
/// samples.
fn playable(file: &Value) -> Option<ContentPart> {
    let (kind, base64) = (file["mimeType"].as_str()?.to_lowercase(), file["data"].as_str()?);
    if !kind.starts_with("audio/l16") {
        return Some(ContentPart::from_binary_base64(kind, base64, None));
    }
    let rate = kind.split(';').find_map(|parameter| parameter.trim().strip_prefix("rate=")?.parse().ok());
    let wav = wav(&BASE64_STANDARD.decode(base64).ok()?, rate.unwrap_or(USUAL_RATE));
    Some(ContentPart::from_binary_base64("audio/wav", BASE64_STANDARD.encode(wav), None))
}

/// One channel of 16 bits. Gemini's are little-endian, as WAV's are, in spite of their media type.
fn wav(samples: &[u8], rate: u32) -> Vec<u8> {
    let (number, length) = (u32::to_le_bytes, samples.len() as u32);
    let format = [[1, 0, 1, 0], number(rate), number(rate.saturating_mul(2)), [2, 0, 16, 0]].concat();
    [b"RIFF", &number(36 + length)[..], b"WAVEfmt ", &number(16), &format, b"data", &number(length), samples].concat()
}
