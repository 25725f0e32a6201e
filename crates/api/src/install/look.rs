//! How the widget looks and greets. Whatever is empty or absent keeps the widget's own default.

use serde::{Deserialize, Serialize};

use crate::{Check, Problem, Setting, at_most, line, paragraphs, within};

const MAX_STARTERS: usize = 8;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Look {
    /// Text on it is black or white, whichever is easier to read.
    pub accent: Option<Colour>,
    pub background: Option<Colour>,
    pub text: Option<Colour>,
    pub colour_scheme: ColourScheme,
    /// Of corners, in pixels.
    pub radius: Option<u32>,
    /// Font families that the page loads, as in `Inter, sans-serif`.
    pub font: String,
    pub launcher: Launcher,
    pub heading: String,
    pub greeting: String,
    pub starters: Vec<String>,
    pub privacy_url: String,
    /// Where shoppers are sent while the chat is unavailable.
    pub fallback_url: String,
    /// Whether the assistant is told which page the shopper is on.
    pub page_signal: bool,
    /// Takes away the buttons with which shoppers rate a reply.
    pub hides_ratings: bool,
}

/// For each colour scheme, as `#rrggbb`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct Colour {
    pub light: String,
    pub dark: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum ColourScheme {
    /// The shopper's preference.
    #[default]
    Auto,
    Light,
    Dark,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Launcher {
    #[default]
    Right,
    Left,
    /// The shop has its own button.
    None,
}

impl Look {
    /// The widget's own colours, light and dark.
    pub const ACCENT: [&str; 2] = ["#1f4d3f", "#8fd3b6"];
    pub const BACKGROUND: [&str; 2] = ["#ffffff", "#191b1a"];
    pub const TEXT: [&str; 2] = ["#1b1d1c", "#eef0ee"];

    /// Of the schemes that shoppers can get, those where the text's contrast is below WCAG's 4.5 to 1.
    pub fn schemes_with_low_contrast(&self) -> Vec<ColourScheme> {
        let levels = |colour: &Option<Colour>, usual: [&str; 2]| {
            let pair = colour.as_ref().map_or(usual, |colour| [&colour.light, &colour.dark]);
            pair.map(|colour| luminance(colour).unwrap_or_default() + 0.05)
        };
        let pairs = levels(&self.text, Self::TEXT).into_iter().zip(levels(&self.background, Self::BACKGROUND));
        let low = pairs.map(|(text, ground)| text.max(ground) / text.min(ground) < 4.5);
        let is_shown = |scheme| [ColourScheme::Auto, scheme].contains(&self.colour_scheme);
        let schemes = [ColourScheme::Light, ColourScheme::Dark].into_iter().zip(low);
        schemes.filter(|(scheme, is_low)| *is_low && is_shown(*scheme)).map(|(scheme, _)| scheme).collect()
    }

    /// The widget's `--aisle-*` properties, without that prefix.
    pub fn tokens(&self) -> Vec<(&'static str, String)> {
        let on_accent = self.accent.as_ref().map(Colour::readable_text);
        let scheme = match self.colour_scheme {
            ColourScheme::Auto => None,
            ColourScheme::Light => Some("light".to_owned()),
            ColourScheme::Dark => Some("dark".to_owned()),
        };
        let tokens = [
            ("accent", self.accent.as_ref().map(Colour::css)),
            ("on-accent", on_accent.as_ref().map(Colour::css)),
            ("background", self.background.as_ref().map(Colour::css)),
            ("text", self.text.as_ref().map(Colour::css)),
            ("color-scheme", scheme),
            ("radius", self.radius.map(|radius| format!("{radius}px"))),
            ("font", Some(self.font.clone()).filter(|font| !font.is_empty())),
        ];
        tokens.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
    }
}

impl Colour {
    /// `#rrggbb` for a code of three or six digits, with or without its `#`.
    pub fn hex(typed: &str) -> Option<String> {
        let digits = typed.trim().trim_start_matches('#').to_ascii_lowercase();
        let digits = if digits.len() == 3 { digits.chars().flat_map(|digit| [digit, digit]).collect() } else { digits };
        Some(format!("#{digits}")).filter(|colour| luminance(colour).is_some())
    }

    fn css(&self) -> String {
        format!("light-dark({},{})", self.light, self.dark)
    }

    fn readable_text(&self) -> Self {
        // At this luminance, black and white have the same contrast.
        let on = |ground| if luminance(ground).is_some_and(|level| level > 0.179) { "#000000" } else { "#ffffff" };
        Self { light: on(&self.light).to_owned(), dark: on(&self.dark).to_owned() }
    }
}

/// WCAG's relative luminance. `None` unless the colour is `#rrggbb`.
fn luminance(colour: &str) -> Option<f64> {
    let hex = colour.strip_prefix('#').filter(|hex| hex.len() == 6 && hex.bytes().all(|b| b.is_ascii_hexdigit()))?;
    let [_, red, green, blue] = u32::from_str_radix(hex, 16).ok()?.to_be_bytes().map(|channel| {
        let level = f64::from(channel) / 255.0;
        if level <= 0.04045 { level / 12.92 } else { ((level + 0.055) / 1.055).powf(2.4) }
    });
    Some(0.2126 * red + 0.7152 * green + 0.0722 * blue)
}

impl Check for Look {
    fn check(&mut self) -> Result<(), Problem> {
        for (field, colour) in
            [("accent", &mut self.accent), ("background", &mut self.background), ("text", &mut self.text)]
        {
            for value in colour.iter_mut().flat_map(|colour| [&mut colour.light, &mut colour.dark]) {
                *value = value.trim().to_ascii_lowercase();
                let problem = || Problem::new("colour", "A colour is written like #1f4d3f.").at(field).quoting(&value);
                luminance(value).ok_or_else(problem)?;
            }
        }
        within("radius", self.radius.unwrap_or_default(), 0..=40)?;
        paragraphs("font", &mut self.font, 200)?;
        if !self.font.is_empty() && !self.font.split(',').all(is_font_family) {
            let problem = Problem::new("font", "Give font names with commas between them, as in Inter, sans-serif.");
            return Err(problem.at("font").quoting(&self.font));
        }
        paragraphs("heading", &mut self.heading, 60)?;
        paragraphs("greeting", &mut self.greeting, 500)?;
        self.starters.retain(|starter| !starter.trim().is_empty());
        at_most("starters", self.starters.len(), MAX_STARTERS)?;
        self.starters.iter_mut().try_for_each(|starter| line("starters", starter, 120))?;
        link("privacy_url", &mut self.privacy_url)?;
        link("fallback_url", &mut self.fallback_url)
    }
}

impl Setting for Look {
    const NAME: &str = "look";
}

fn is_font_family(family: &str) -> bool {
    let family = family.trim();
    let quoted = ['"', '\''].into_iter().find_map(|quote| family.strip_prefix(quote)?.strip_suffix(quote));
    let name = quoted.unwrap_or(family);
    !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || " -_".contains(c))
}

fn link(field: &str, address: &mut String) -> Result<(), Problem> {
    paragraphs(field, address, 2000)?;
    if address.is_empty() || ["https://", "http://", "mailto:", "/"].iter().any(|start| address.starts_with(start)) {
        return Ok(());
    }
    Err(Problem::new("link", "A link starts with https://, mailto: or /.").at(field).quoting(address))
}
