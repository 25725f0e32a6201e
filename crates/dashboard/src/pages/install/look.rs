//! The two cards that share the look. Each saves its own half.

use aisle_api::{
    Check,
    install::{Colour, ColourScheme, Launcher, Look},
};

use crate::prelude::*;

pub const PATH: &str = "settings/look";

pub fn merge(style: Look, texts: Look) -> Look {
    let Look { accent, background, text, colour_scheme, radius, font, launcher, .. } = style;
    Look { accent, background, text, colour_scheme, radius, font, launcher, ..texts }
}

fn half(card: Card, form: Form<Look>, fields: AnyView) -> AnyView {
    let checked =
        |mut look: Look| look.check().map(|()| look).map_err(|problem| locale::reword(problem, "link", "page-link"));
    let save = move |draft| form.replace_with(PATH, draft, |current| current, checked);
    card.form(form, session::can_edit(Area::Settings), save, fields)
}

/// Says in which themes the text is hard to read on the background.
fn low_contrast(look: &Look) -> Option<String> {
    match look.schemes_with_low_contrast()[..] {
        [] => None,
        [scheme] => Some(locale::variant("look-low-contrast", scheme)),
        _ => Some(t!("look-low-contrast")),
    }
}

pub fn style(form: Form<Look>) -> AnyView {
    let schemes = [ColourScheme::Auto, ColourScheme::Light, ColourScheme::Dark];
    let schemes = schemes.map(|scheme| (scheme, locale::variant("theme", scheme)));
    let sides = [Launcher::Left, Launcher::Right, Launcher::None].map(|side| (side, locale::variant("launcher", side)));
    let radius = form.field("radius", |look| &mut look.radius).label(t!("look-radius")).placeholder("14");
    let font = form.field("font", |look| &mut look.font).label(t!("look-font")).placeholder("Inter, sans-serif");
    let launcher = form.field("launcher", |look| &mut look.launcher).label(t!("launcher"));
    let reset = button(t!("look-reset"))
        .on_click(move || form.draft.update(|look| *look = merge(Look::default(), look.clone())));
    form.warn_before_saving(|_, look| {
        let (question, action) = (t!("look-low-contrast-question"), t!("save-anyway"));
        low_contrast(look).map(|consequence| Warning { question, consequence, action })
    });
    let fields = html! {
        {colour(t!("look-accent"), form.field("accent", |look| &mut look.accent), Look::ACCENT)}
        {colour(t!("look-background"), form.field("background", |look| &mut look.background), Look::BACKGROUND)}
        {colour(t!("look-text"), form.field("text", |look| &mut look.text), Look::TEXT)}
        {keyed(move || form.draft.with(low_contrast), |text| text.map(|text| note(Tone::Warning, text)).into_content())}
        {form.field("colour_scheme", |look| &mut look.colour_scheme).label(t!("look-scheme")).segments(schemes)}
        <div class="columns">{radius.optional_number()}{font.hint(t!("look-font-hint")).text()}</div>
        {launcher.hint(t!("launcher-hint")).segments(sides)}
        <div class="row">{reset}</div>
    };
    half(card(t!("look-style")).about(t!("look-style-about")), form, fields)
}

fn colour(name: String, field: Field<Option<Colour>>, [light, dark]: [&'static str; 2]) -> AnyView {
    let usual = move || Colour { light: light.to_owned(), dark: dark.to_owned() };
    let pair = Field::new(
        move || field.get().unwrap_or_else(usual),
        move |colour| field.set(Some(colour).filter(|colour| *colour != usual())),
    );
    let swatch = |label: String, value: Field<String>| {
        let code = value.label(t!("look-hex-code", colour = name, theme = label)).hide_label();
        let code =
            code.typed(String::clone, |text| Colour::hex(text).ok_or_else(|| t!("problem-colour")), Control::text);
        html! { <div class="swatch">{value.label(label).input("color", "off")}{code}</div> }
    };
    html! {
        <fieldset class="colour">
            <legend class="label">{&name}</legend>
            {swatch(t!("theme-light"), pair.part(|pair| &mut pair.light))}
            {swatch(t!("theme-dark"), pair.part(|pair| &mut pair.dark))}
            {field.problem_text()}
        </fieldset>
    }
}

pub fn texts(form: Form<Look>) -> AnyView {
    let starters = form.field("starters", |look| &mut look.starters).label(t!("look-starters"));
    let privacy = form.field("privacy_url", |look| &mut look.privacy_url).label(t!("look-privacy"));
    let fallback = form.field("fallback_url", |look| &mut look.fallback_url).label(t!("look-fallback"));
    let hides = form.field("hides_ratings", |look| &mut look.hides_ratings);
    let ratings = Field::new(move || !hides.get(), move |shows: bool| hides.set(!shows));
    let signal = form.field("page_signal", |look| &mut look.page_signal).label(t!("look-signal"));
    let fields = html! {
        {form.field("heading", |look| &mut look.heading).label(t!("look-heading")).text()}
        {form.field("greeting", |look| &mut look.greeting).label(t!("look-greeting")).textarea(2)}
        {starters.hint(t!("look-starters-hint")).lines(3)}
        {privacy.placeholder("/policies/privacy").text()}
        {fallback.placeholder("/contact").hint(t!("look-fallback-hint")).text()}
        {signal.hint(t!("look-signal-hint")).switch()}
        {ratings.label(t!("look-ratings")).switch()}
    };
    half(card(t!("look-texts")).about(t!("look-texts-about")), form, fields)
}
