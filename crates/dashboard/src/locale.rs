//! The member's language: labels from Fluent, and numbers and dates from `Intl`.

use std::{cell::RefCell, rc::Rc, sync::LazyLock};

use aisle::Locale;
pub use aisle::Value;
use aisle_api::Problem;
use aisle_protocol::Money;
use js_sys::{Date, Intl::RelativeTimeFormat};
use leptos::prelude::*;
use serde_json::json;

pub use crate::reasons::reason;
use crate::{api, browser, reasons};

/// The widget's languages, each in its own words.
pub const LANGUAGES: [(&str, &str); 12] = [
    ("en", "English"),
    ("fr", "Français"),
    ("de", "Deutsch"),
    ("es", "Español"),
    ("it", "Italiano"),
    ("pt", "Português"),
    ("nl", "Nederlands"),
    ("pl", "Polski"),
    ("ja", "日本語"),
    ("zh", "中文"),
    ("ar", "العربية"),
    ("he", "עברית"),
];

static TAG: LazyLock<ArcRwSignal<String>> = LazyLock::new(ArcRwSignal::default);

thread_local! {
    static LOCALE: RefCell<Rc<Locale>> = RefCell::new(Rc::new(Locale::new("en".into(), Vec::new())));
}

/// A message of `dashboard.ftl`, with its variables: `t!("agents-count", count = agents.len())`.
#[macro_export]
macro_rules! t {
    ($id:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::locale::format(&$id, &[$((stringify!($name), $crate::locale::Variable::value(&$value))),*])
    };
}

pub trait Variable {
    fn value(&self) -> Value<'_>;
}

macro_rules! variables {
    (texts: $($text:ty),+; numbers: $($number:ty),+) => {
        $(impl Variable for $text {
            fn value(&self) -> Value<'_> {
                Value::Text(self)
            }
        })+
        $(impl Variable for $number {
            fn value(&self) -> Value<'_> {
                Value::Number(*self as f64)
            }
        })+
    };
}

variables!(texts: String, &String, &str; numbers: usize, u32, u64, i32, i64, f64);

/// Switches to `wanted`, or to the browser's language if that is empty.
pub(crate) async fn load(wanted: &str) -> api::Result {
    let preferred = browser::from_js::<Vec<String>>(&browser::get(&window(), "navigator.languages"));
    let is_spoken = |tag: &String| LANGUAGES.iter().any(|(language, _)| *language == language_of(tag));
    let tags = [wanted.to_owned()].into_iter().chain(preferred.unwrap_or_default());
    let is_valid = |tag: &String| {
        browser::call(&browser::get(&window(), "Intl"), "getCanonicalLocales", &[tag.into()]).is_truthy()
    };
    let tag = tags.filter(is_spoken).find(is_valid).unwrap_or_else(|| "en".into());
    if TAG.with_untracked(|current| *current == tag) {
        return Ok(());
    }
    let meta = |name| browser::get(&browser::find(&format!("meta[name={name}]")), "content").as_string();
    let is_translated = meta("aisle-languages").unwrap_or_default().split(' ').any(|known| known == language_of(&tag));
    let shown = if is_translated { tag.as_str() } else { "en" };
    let read = |language| api::text(format!("{}{language}.ftl", meta("aisle-assets").unwrap_or_default()));
    let messages = read(language_of(shown)).await?;
    reasons::learn(&if language_of(shown) == "en" { messages.clone() } else { read("en").await? });
    LOCALE.set(Rc::new(Locale::new(shown.to_owned(), vec![messages])));
    browser::set(&browser::find("html"), "lang", shown);
    TAG.set(tag);
    Ok(())
}

/// The member's language tag, for the widget: it may be one that the dashboard's own labels do not have. Tracked.
pub fn tag() -> String {
    TAG.get()
}

/// [`LANGUAGES`], as a select takes them.
pub fn options() -> [(String, String); 12] {
    LANGUAGES.map(|(tag, name)| (tag.to_owned(), name.to_owned()))
}

/// A language's name in its own words, or else its tag.
pub fn name_of(tag: &str) -> String {
    LANGUAGES.iter().find(|(language, _)| *language == language_of(tag)).map_or(tag, |(_, name)| name).to_owned()
}

pub fn language_of(tag: &str) -> &str {
    tag.split('-').next().unwrap_or_default()
}

fn current() -> Rc<Locale> {
    LOCALE.with_borrow(Rc::clone)
}

pub fn format(id: &str, variables: &[(&str, Value)]) -> String {
    current().format(id, variables)
}

/// The message `problem-{code}`, or else the server's English sentence. It can quote `$value`, and that sentence as
/// `$detail`.
pub fn problem(problem: &Problem) -> String {
    let id = format!("problem-{}", problem.code);
    let value = match problem.code.as_str() {
        "too-long" | "too-many" | "out-of-range" => {
            let limit = |text: &str| text.parse::<f64>().map_or_else(|_| text.to_owned(), number);
            Vec::from_iter(problem.value.split('–').map(limit)).join("–")
        }
        "import" | "crawl" | "mcp-unreachable" | "template" | "script" => reason(&problem.value),
        _ => problem.value.clone(),
    };
    Some(t!(id, value = value, detail = reason(&problem.error)))
        .filter(|text| *text != id)
        .unwrap_or_else(|| reason(&problem.error))
}

/// Gives a problem another message, where its code's usual one would mislead.
pub fn reword(problem: Problem, code: &str, instead: &str) -> Problem {
    if problem.code == code { Problem { code: instead.to_owned(), ..problem } } else { problem }
}

/// The message `{prefix}-{variant}`, with the variant's name as the API spells it.
pub fn variant(prefix: &str, variant: impl serde::Serialize) -> String {
    t!(format!("{prefix}-{}", api::word(variant).replace('_', "-")))
}

pub fn number(number: impl Variable) -> String {
    t!("number", number = number)
}

pub fn money(money: &Money) -> String {
    current().money(money)
}

pub fn date(time: i64) -> String {
    moment(time, &json!({ "dateStyle": "medium" }))
}

pub fn date_time(time: i64) -> String {
    moment(time, &json!({ "dateStyle": "medium", "timeStyle": "short" }))
}

fn moment(time: i64, options: &serde_json::Value) -> String {
    Date::new(&(time as f64).into()).to_locale_string(&current().tag, &browser::to_js(options)).into()
}

/// "5 minutes ago", or the date after a week.
pub fn ago(time: i64) -> String {
    let (count, unit) = match (browser::now() - time) / 60_000 {
        ..1 => (0, "second"),
        minutes @ 1..60 => (minutes, "minute"),
        minutes @ 60..1440 => (minutes / 60, "hour"),
        minutes @ 1440..10_080 => (minutes / 1440, "day"),
        _ => return date(time),
    };
    let (tags, options) = (browser::to_js(&[&current().tag]), browser::to_js(&json!({ "numeric": "auto" })));
    RelativeTimeFormat::new(&tags.into(), &options.into()).format(-count as f64, unit).into()
}

/// "0.4 ms", "120 ms" or "1.3 s".
pub fn duration(microseconds: i64) -> String {
    match microseconds {
        ..10_000 => t!("milliseconds", count = (microseconds as f64 / 100.0).ceil() / 10.0),
        10_000..1_000_000 => t!("milliseconds", count = microseconds / 1000),
        _ => t!("seconds", count = (microseconds / 100_000) as f64 / 10.0),
    }
}
