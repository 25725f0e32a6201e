//! One element's widget: mounts the components, rebuilds them when its attributes change, and takes the
//! loader's commands.

use std::any::Any;
use std::cell::RefCell;
use std::rc::{Rc, Weak};

use aisle_conversation::{Action, Phase};
use aisle_html::html;
use aisle_protocol::{Json, Message, Object, Part, tools};
use leptos::prelude::*;
use wasm_bindgen::JsValue;
use web_sys::HtmlElement;

use super::element::Element;
use super::page_signal;
use super::session::{ClosedSession, Session};
use super::store::StorageLocation;
use crate::browser::{self, Subscription, after, find, get, get_text, invoke, now, object, random_id, set, to_js};
use crate::cards::CHOSEN_VARIANT;
use crate::chat::{Panel, Transcript, attachment_names, is_too_long, refuse_if_too_long, report_lost_attachments};
use crate::{Intent, Locale, Settings, Ui};

/// How long the first draw waits for this tab's turn. The loader's panel shows meanwhile.
const TURN_WAIT_MS: u64 = 100;
/// Ample for another tab to take a reset or give up its turn.
const RESET_WAIT_MS: u64 = 5_000;
/// A message of only these words confirms a change to the cart. The shopper may write in any language.
const YES: &str = "yes yeah yep ok okay sure please confirm ja oui si sí sì sim tak はい 是 是的 好 好的 نعم כן";

pub struct Widget {
    pub element: Element,
    panel: HtmlElement,
    session: RefCell<Rc<Session>>,
    drawn: RefCell<Option<MountedTree>>,
    /// The language, with perhaps a region. A message may need it before anything is drawn.
    tag: RefCell<Option<String>>,
    /// They take the place of the element's own.
    page_starters: RefCell<Vec<String>>,
    _subscriptions: [Subscription; 3],
}

/// A mounted tree, and what it was built from.
struct MountedTree {
    ui: Rc<Ui>,
    inputs: TreeInputs,
    _handle: Box<dyn Any>,
}

#[derive(PartialEq)]
struct TreeInputs {
    tag: String,
    overrides: String,
    settings: Settings,
    location: StorageLocation,
}

impl Widget {
    pub fn new(element: Element, panel: HtmlElement, closed: Option<ClosedSession>) -> Rc<Self> {
        Rc::new_cyclic(|widget: &Weak<Self>| {
            let on = |then: fn(&Rc<Self>)| {
                let widget = widget.clone();
                move || widget.upgrade().iter().for_each(then)
            };
            let options = object(&[("attributes", true.into())]);
            let (on_return, on_leave) = (on(Self::return_to_page), on(Self::leave_page));
            let _subscriptions = [
                Subscription::observe("MutationObserver", &element.node, options, on(Self::refresh)),
                Subscription::listen(&js_sys::global(), "pageshow", move |event| {
                    get(&event, "persisted").is_truthy().then(&on_return);
                }),
                Subscription::listen(&js_sys::global(), "pagehide", move |_| on_leave()),
            ];
            let session = RefCell::new(Session::open(element.clone(), closed));
            let (drawn, tag, page_starters) = Default::default();
            Self { element, panel, session, drawn, tag, page_starters, _subscriptions }
        })
    }

    /// Draws once what the loader held has been sent, so that the backend works while we do.
    pub fn start(self: &Rc<Self>, locale: &JsValue) {
        self.tag.replace(Some(get_text(locale, "0")));
        self.draw_after_sending(now() + TURN_WAIT_MS);
    }

    fn draw_after_sending(self: &Rc<Self>, deadline: u64) {
        let widget = Rc::downgrade(self);
        after(0, move || match widget.upgrade().filter(|_| !std::thread::panicking()) {
            Some(widget) if widget.session().has_pending_actions() && now() < deadline => {
                widget.draw_after_sending(deadline)
            }
            Some(widget) => widget.refresh(),
            None => {}
        });
    }

    /// Lets go of the page, unless a response is still being read.
    pub fn take_down(&self) -> Option<ClosedSession> {
        let session = Some(self.session()).filter(|session| !session.is_running())?;
        session.close();
        // The draft waits in a copy of the text box, where the next tree looks for it.
        let text_box = invoke(&find(&self.panel, ".box"), "cloneNode", &[]);
        if self.drawn.take().is_some() {
            invoke(&self.panel, "appendChild", &[text_box]);
        }
        Some(session.to_closed())
    }

    pub fn abandon(&self) {
        self.session.try_borrow().iter().for_each(|session| session.abandon());
    }

    fn session(&self) -> Rc<Session> {
        let mut session = self.session.borrow_mut();
        if session.location() != &StorageLocation::of(&self.element) {
            session.close();
            *session = Session::open(self.element.clone(), None);
            // What one customer was typing is not for the next to see.
            browser::fill_text_box(&find(&self.panel, ".box"), "");
        }
        session.clone()
    }

    fn refresh(self: &Rc<Self>) {
        let widget = self.clone();
        browser::spawn(async move {
            match widget.element.locale().await {
                Ok(locale) => {
                    if widget.session().feed.peek().entries().is_empty() {
                        let starters = page_signal::starters(&widget.element, &get_text(&locale, "0")).await;
                        widget.page_starters.replace(starters.unwrap_or_default());
                    }
                    widget.update(&locale);
                }
                Err(error) => widget.element.report(&browser::describe(&error)),
            }
        });
    }

    fn update(self: &Rc<Self>, locale: &JsValue) {
        self.session().note_open();
        let mut settings = self.element.settings();
        if !self.page_starters.borrow().is_empty() {
            settings.starters = self.page_starters.borrow().clone();
        }
        let inputs = TreeInputs {
            tag: get_text(locale, "0"),
            overrides: get_text(&self.element.node, "strings"),
            settings,
            location: StorageLocation::of(&self.element),
        };
        if self.drawn.borrow().as_ref().is_none_or(|drawn| drawn.inputs != inputs) {
            self.draw(inputs, get_text(locale, "1"));
        }
    }

    /// Replaces the loader's empty panel or an earlier tree, and carries over the text, caret and focus.
    fn draw(self: &Rc<Self>, inputs: TreeInputs, fluent: String) {
        let (session, panel) = (self.session(), &self.panel);
        let old_box = find(panel, ".box");
        let focused = get_text(&find(panel, ":focus"), "className");
        self.drawn.take();
        panel.set_text_content(None);

        self.tag.replace(Some(inputs.tag.clone()));
        let locale = Locale::new(inputs.tag.clone(), vec![inputs.overrides.clone(), fluent]);
        locale.problems().iter().for_each(|problem| self.element.report(problem));
        let weak = Rc::downgrade(self);
        let on_intent = move |intent| {
            if let Some(widget) = weak.upgrade() {
                widget.handle(intent);
            }
        };
        let ui = Ui::new(locale, inputs.settings.clone(), session.feed.clone(), Box::new(on_intent));
        let provided = ui.clone();
        let handle = mount_to(panel.clone(), move || {
            let is_read_only = provided.settings.is_read_only;
            provided.provide();
            if is_read_only {
                html! { <Transcript /> }
            } else {
                html! { <Panel /> }
            }
        });
        session.set_ui(&ui);

        if !inputs.settings.is_read_only {
            let heading = inputs.settings.heading.clone().unwrap_or_else(|| ui.locale.format("heading", &[]));
            set(panel, "ariaLabel", &heading.into());
            set(&get(panel, "previousSibling"), "ariaLabel", &ui.locale.format("open-chat", &[]).into());
            let lost_files = session.location().draft_files();
            let draft = self.restore_draft(&session, &old_box);
            if !lost_files.is_empty() {
                report_lost_attachments(&ui, &lost_files);
                session.location().keep_draft(&draft, &[]);
            }
            refuse_if_too_long(&ui, &draft);
        }
        if !focused.is_empty() {
            let control = if focused.ends_with("close") { ".close" } else { ".box" };
            invoke(&find(panel, control), "focus", &[]);
        }
        self.drawn.replace(Some(MountedTree { ui, inputs, _handle: Box::new(handle) }));
    }

    /// What was typed while the widget loaded goes after the draft from the previous page.
    fn restore_draft(&self, session: &Session, old_box: &JsValue) -> String {
        let typed = get_text(old_box, "value");
        let is_from_loader = !get(old_box, "enterKeyHint").is_truthy();
        let stored = if is_from_loader || typed.is_empty() { session.location().draft() } else { String::new() };
        let earlier = if stored.is_empty() || typed.is_empty() { stored } else { stored + " " };
        let (text_box, text) = (find(&self.panel, ".box"), earlier.clone() + &typed);
        browser::fill_text_box(&text_box, &text);
        if !typed.is_empty() {
            let caret = |end| JsValue::from(browser::get_number(old_box, end) + earlier.encode_utf16().count() as f64);
            invoke(&text_box, "setSelectionRange", &[caret("selectionStart"), caret("selectionEnd")]);
            session.location().keep_draft(&text, &[]);
        }
        text
    }

    /// A page that comes out of the back/forward cache may show a draft that has since been sent.
    fn return_to_page(self: &Rc<Self>) {
        let session = self.session();
        session.check_customer();
        if session.location().is_kept() {
            browser::fill_text_box(&find(&self.panel, ".box"), &session.location().draft());
        }
    }

    /// Files are too large to take along, so the next page is given their names to report.
    fn leave_page(self: &Rc<Self>) {
        let session = self.session();
        let names = attachment_names(&session.feed);
        if !names.is_empty() {
            session.location().keep_draft(&session.location().draft(), &names);
        }
    }

    fn handle(&self, intent: Intent) {
        let session = self.session();
        match intent {
            Intent::Say { text, files } if files.is_empty() && self.confirms(&text) => {}
            Intent::Say { text, files } => session.act(Action::Say(self.message(&text, files))),
            Intent::AddToCart { card, sentence, request, prices } => {
                let request = Part::data(tools::ADD_TO_CART_REQUEST, Json::of(&request));
                session.act(Action::Tap { card, message: self.message(&sentence, vec![request]), prices });
            }
            Intent::CheckShop(cards) => session.check_shop(cards),
            Intent::FollowTeam => session.follow_team(),
            Intent::Act(action) => session.act(action),
            Intent::Reset => session.act(Action::Reset { id: random_id(), key: random_id() }),
            Intent::Close => _ = invoke(&self.element.node, "close", &[]),
            Intent::KeepDraft(text) => session.location().keep_draft(&text, &[]),
            Intent::ProductClick(detail) => {
                session.post_to_aisle("clicks", &detail);
                self.element.emit("product-click", to_js(&detail));
            }
            Intent::Rate { message_id, rating } => {
                let detail = Object::default().with_text("conversation_id", &session.feed.peek().head.id);
                let detail = Json::of(&detail.with_text("message_id", &message_id).with_text("rating", rating));
                session.post_to_aisle("rating", &detail);
                self.element.emit("rating", to_js(&detail));
            }
            Intent::Error(message) => self.element.report(&message),
        }
    }

    /// Presses the button of a cart confirmation that is on show, if the text says yes.
    fn confirms(&self, text: &str) -> bool {
        let text = text.to_ascii_lowercase();
        let mut words = text.split([' ', ',', '.', '!', '。', '！']).filter(|word| !word.is_empty()).peekable();
        let is_yes = words.peek().is_some() && words.all(|word| YES.split(' ').any(|yes| yes == word));
        let button = find(&self.panel, ".sheet button.primary");
        let is_confirming = self.session().feed.peek().head.phase == Phase::Confirming;
        is_yes && is_confirming && browser::call(&button, "click", &[]).is_ok()
    }

    fn message(&self, text: &str, more: Vec<Part>) -> Message {
        let mut message = Message::user(&random_id(), text);
        message.parts.truncate(usize::from(!text.is_empty()));
        message.parts.extend(more);
        let locale = self.tag.borrow().clone().unwrap_or_else(|| get_text(&self.panel, "parentNode.lang"));
        let mut metadata = self.element.metadata(&locale);
        for (control, choice) in self.session().feed.peek().head.choices.members() {
            if control.starts_with(CHOSEN_VARIANT) {
                metadata.chosen_variants.extend(choice.read::<String>().ok());
            }
        }
        message.metadata = Some(Json::of(&metadata));
        message
    }

    pub fn run_command(self: &Rc<Self>, command: &str, argument: JsValue) -> JsValue {
        match command {
            "send" => return self.send(argument.as_string().unwrap_or_default().trim()).into(),
            "messages" => return to_js(&self.session().messages()),
            "load" => self.load(&argument),
            "reset" => return self.reset(),
            "headers" => self.session().check_customer(),
            _ => {
                self.session().sync_with_page();
                self.refresh();
            }
        }
        JsValue::UNDEFINED
    }

    /// Resolves once storage is erased, since a page that signs a customer out then changes the key or leaves.
    fn reset(&self) -> JsValue {
        self.handle(Intent::Reset);
        self.once_actions_are_taken()
    }

    pub fn end_for_sign_out(&self) -> JsValue {
        self.session().end_for_sign_out();
        self.once_actions_are_taken()
    }

    fn once_actions_are_taken(&self) -> JsValue {
        let (session, deadline) = (self.session(), now() + RESET_WAIT_MS);
        browser::promise(async move {
            while session.has_pending_actions() && now() < deadline {
                _ = browser::resolve(browser::timer(4)).await;
            }
        })
    }

    fn send(&self, text: &str) -> bool {
        if text.is_empty() || is_too_long(text) {
            self.element.report("send() takes a text of 1 to 8,000 characters.");
            return false;
        }
        self.handle(Intent::Say { text: text.to_owned(), files: Vec::new() });
        self.drawn.borrow().iter().for_each(|drawn| drawn.ui.scroll_to_end());
        true
    }

    fn load(&self, messages: &JsValue) {
        let Ok(messages) = browser::from_js(messages).and_then(|json| json.read::<Vec<Json>>()) else {
            return self.element.report("messages must be an array.");
        };
        let read = |json: &Json| {
            json.read()
                .map_err(|invalid| self.element.report(&format!("A message was left out because {invalid}.")))
                .ok()
        };
        self.session().act(Action::Load(messages.iter().filter_map(read).collect()));
    }
}
