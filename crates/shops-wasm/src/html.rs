//! WooCommerce's names and messages are HTML. Trusted Types bar the browser's parsers from reading a string.

/// The named entities that WordPress and its translations write, and what each stands for.
const NAMES: &str =
    "amp lt gt quot apos nbsp ndash mdash hellip lsquo rsquo ldquo rdquo bdquo laquo raquo times reg trade";
const CHARACTERS: &str = "&<>\"'\u{a0}–—…‘’“”„«»×®™";

/// Drops tags and decodes entities. Whatever is neither stays as it is.
pub fn plain_text(html: &str) -> String {
    let (mut text, mut rest) = (String::new(), html.chars());
    while let Some(mut character) = rest.next() {
        let ahead = rest.as_str();
        if character == '<'
            && matches!(ahead.as_bytes(), [b'a'..=b'z' | b'A'..=b'Z' | b'/', ..])
            && let Some((_, after)) = ahead.split_once('>')
        {
            rest = after.chars();
            continue;
        }
        if character == '&'
            && let Some((name, after)) = ahead.split_once(';')
            && let Some(decoded) = entity(name)
        {
            (character, rest) = (decoded, after.chars());
        }
        text.push(character);
    }
    text
}

/// Undoes WordPress's typography, which it writes as entities, to get a name back as the merchant typed it.
pub fn without_typography(html: String) -> String {
    const TYPED: &str = "8216 ' 8217 ' 8242 ' 8220 \" 8221 \" 8243 \" 8211 - 215 x 8230 ...";
    let (mut words, mut html) = (TYPED.split(' '), html);
    while let (Some(code), Some(typed)) = (words.next(), words.next()) {
        html = html.replace(&format!("&#{code};"), typed);
    }
    html
}

fn entity(name: &str) -> Option<char> {
    let (digits, radix) = match name.as_bytes() {
        [b'#', b'x' | b'X', digits @ ..] => (digits, 16),
        [b'#', digits @ ..] => (digits, 10),
        _ => return CHARACTERS.chars().nth(NAMES.split(' ').position(|known| known == name)?),
    };
    let append = |code: u32, digit: &u8| code.checked_mul(radix)?.checked_add(char::from(*digit).to_digit(radix)?);
    digits.iter().try_fold(0, append).filter(|code| *code > 0).and_then(char::from_u32)
}
