//! A place for the widget at a chosen width, language and theme, in the site's own colours.

use aisle_api::install::{Launcher, Look};
use leptos::{
    ev,
    prelude::{window, window_event_listener},
};
use web_sys::Event;

use crate::prelude::*;

/// The widths that the cards are made for.
const NARROWEST: u32 = 280;
const WIDEST: u32 = 1200;
const PHONE: u32 = 360;
const PANEL: u32 = 480;
/// Enough for a detail card's two equal columns.
const WIDE: u32 = 720;
/// A window this wide has room for a wide chat with a card beside it.
const WIDE_WINDOW: f64 = 1480.0;
const KEY_STEP: f64 = 20.0;

#[derive(Clone, Copy)]
pub struct Stage {
    wanted: RwSignal<u32>,
    /// The most that the window has room for.
    room: RwSignal<u32>,
    has_launcher: bool,
}

impl Default for Stage {
    fn default() -> Self {
        let wanted = if browser::number(&window(), "innerWidth") < WIDE_WINDOW { PANEL } else { WIDE };
        Self { wanted: RwSignal::new(wanted), room: RwSignal::new(WIDEST), has_launcher: false }
    }
}

impl Stage {
    /// With a picture of the button that opens the chat.
    pub fn with_launcher(self) -> Self {
        Self { has_launcher: true, ..self }
    }

    /// The tag for the widget's `lang`. Tracked.
    pub fn language() -> String {
        let chosen = address::query("language");
        if locale::LANGUAGES.iter().any(|(tag, _)| *tag == chosen) { chosen } else { locale::tag() }
    }

    /// Fields for a toolbar. The language and the theme live in the address.
    pub fn controls(self) -> AnyView {
        let language = Field::new(
            || locale::language_of(&Self::language()).to_owned(),
            |tag| address::set_query(&[("language", &tag)]),
        );
        let themes = [("", t!("theme-auto")), ("light", t!("theme-light")), ("dark", t!("theme-dark"))];
        let widths = [(PHONE, t!("width-phone")), (PANEL, t!("width-panel")), (WIDE, t!("width-wide"))];
        html! {
            {language.label(t!("language")).select(locale::options())}
            {Field::query("theme").label(t!("theme")).segments(themes.map(|(value, name)| (value.to_owned(), name)))}
            <div class="stage-widths">{Field::of(self.wanted).label(t!("width")).segments(widths)}</div>
        }
    }

    pub fn view(self, look: impl Fn() -> Look + Send + Sync + 'static, widget: AnyView) -> AnyView {
        let (floor, look) = (Node::new(), Signal::derive(look));
        let measure = move || {
            let Some(floor) = floor.try_get().flatten() else { return };
            let width =
                |selector: &str| browser::number(&browser::call(&floor, "closest", &[selector.into()]), "offsetWidth");
            // On a workbench, the card beside the stage moves below it to make room.
            let room = width(".stage-floor") + (width(".workbench") - width(".stage")).max(0.0);
            self.room.set((room as u32).clamp(NARROWEST, WIDEST));
        };
        Effect::new(measure);
        let listener = window_event_listener(ev::resize, move |_| untrack(measure));
        on_cleanup(|| listener.remove());
        let style = move || {
            let theme = Some(address::query("theme")).filter(|theme| theme == "light" || theme == "dark");
            let tokens = look.get().tokens().into_iter().chain(theme.map(|theme| ("color-scheme", theme)));
            tokens.map(|(name, value)| format!("--aisle-{name}:{value};")).collect::<String>()
        };
        let launcher = move || {
            let side = Some(look.get().launcher).filter(|side| self.has_launcher && *side != Launcher::None)?;
            Some(
                html! { <div class="stage-launcher" role="img" aria-label=t!("launcher") data-side=api::word(side)>{icon(icon::LOGO)}</div> },
            )
        };
        html! {
            <div class="stage">
                <div class="stage-floor" node_ref=floor prop:style=style>
                    <div class="stage-frame" prop:style=move || format!("inline-size:{}px", self.wanted.get())>
                        <div class="widget-frame">{widget}</div>
                        {self.handle()}
                    </div>
                    {launcher}
                </div>
                <p class="stage-width hint" aria-hidden="true">{move || t!("pixels", count = self.width())}</p>
            </div>
        }
    }

    fn width(self) -> u32 {
        self.wanted.get().min(self.room.get())
    }

    fn handle(self) -> AnyView {
        let resize = move |width: f64| self.wanted.set((width as u32).clamp(NARROWEST, self.room.get_untracked()));
        // Where the drag began, and the width then.
        let grip = StoredValue::new((0.0, 0.0));
        let pointer = |event: &Event, method| {
            browser::call(&browser::get(event, "currentTarget"), method, &[browser::get(event, "pointerId")])
        };
        let grab = move |event: Event| {
            pointer(&event, "setPointerCapture");
            grip.set_value((browser::number(&event, "clientX"), self.width().into()));
        };
        let drag = move |event: Event| {
            if pointer(&event, "hasPointerCapture").is_truthy() {
                // The frame is centred, so it grows on both sides.
                let (from, width) = grip.get_value();
                resize(width + 2.0 * (browser::number(&event, "clientX") - from));
            }
        };
        let press = move |event: Event| {
            resize(match browser::key(&event).as_str() {
                "ArrowLeft" | "ArrowDown" => f64::from(self.width()) - KEY_STEP,
                "ArrowRight" | "ArrowUp" => f64::from(self.width()) + KEY_STEP,
                "Home" => NARROWEST.into(),
                "End" => WIDEST.into(),
                _ => return,
            });
            event.prevent_default();
        };
        html! {
            <div
                class="stage-handle"
                role="slider"
                tabindex="0"
                aria-label=t!("width-handle")
                aria-valuemin=NARROWEST.to_string()
                aria-valuemax=move || self.room.get().to_string()
                aria-valuenow=move || self.width().to_string()
                aria-valuetext=move || t!("pixels", count = self.width())
                on:pointerdown=grab
                on:pointermove=drag
                on:keydown=press
            />
        }
    }
}
