//! Shortening text.

/// The first `max_chars` characters.
pub fn clip(text: &str, max_chars: usize) -> &str {
    text.char_indices().nth(max_chars).map_or(text, |(end, _)| &text[..end])
}

/// An address without its query, which can hold a token. Any other text is unchanged.
pub fn without_query(address: &str) -> String {
    let end = address.find(['?', '#']).filter(|_| address.contains("://"));
    address[..end.unwrap_or(address.len())].to_owned()
}
