//! Every page of a site, under `/dashboard/sites/{site}/`, in the order of the sidebar.

use crate::{pages, prelude::*};

#[rustfmt::skip]
pub const ROUTES: &[Route] = &[
    // Top
    route("", pages::overview::view).listed(Section::Top, "overview-title", icon::HOME),
    route("insights", pages::insights::view).needs(Area::Conversations)
        .listed(Section::Top, "insights-title", pages::insights::ICON),
    route("insights/conversations", pages::insights::behind::view).needs(Area::Conversations),
    route("insights/sources", pages::insights::sources::view).needs(Area::Conversations),

    // Assistant
    route("playground", pages::playground::view).needs(Area::Agents)
        .listed(Section::Assistant, "playground-title", icon::PLAY),
    route("agents", pages::agents::view).needs(Area::Agents).listed(Section::Assistant, "agents-title", icon::SPARKLE),
    route("agents/blocks", pages::agents::library::view).needs(Area::Agents),
    route("agents/:agent", pages::agents::editor::view).needs(Area::Agents),
    route("answers", pages::misses::answers::view).needs(Area::Agents)
        .listed(Section::Assistant, "answers-title", icon::BOOK),
    route("checks", pages::misses::checks::view).needs(Area::Agents)
        .listed(Section::Assistant, "checks-title", icon::CHECK),
    route("model", pages::model::view).needs(Area::Administration).listed(Section::Assistant, "model-title", icon::PLUG),
    route("tools", pages::tools::view).needs(Area::Agents).listed(Section::Assistant, "tools-title", icon::TOOL),
    route("tools/web-search", pages::tools::web::search).needs(Area::Agents),
    route("tools/web-fetch", pages::tools::web::fetch_page).needs(Area::Agents),
    route("tools/new", pages::custom_tools::create::view).needs(Area::Administration),
    route("tools/connections", pages::custom_tools::connections::view).needs(Area::Administration),
    route("tools/custom/:tool", pages::custom_tools::detail::view).needs(Area::Administration),
    route("previews", pages::previews::view).needs(Area::Agents).needs(Area::Catalog)
        .listed(Section::Assistant, "previews-title", icon::CARDS),

    // Conversations
    route("inbox", pages::inbox::view).needs(Area::Conversations).listed(Section::Conversations, "inbox-title", icon::INBOX),
    route("inbox/settings", pages::inbox::settings::view).needs(Area::Settings),
    route("inbox/:conversation", pages::inbox::conversation::view).needs(Area::Conversations),
    route("conversations", pages::conversations::view).needs(Area::Conversations)
        .listed(Section::Conversations, "conversations-title", icon::CHAT),
    route("conversations/:conversation", pages::conversations::transcript::view).needs(Area::Conversations),
    route("misses", pages::misses::view).needs(Area::Conversations)
        .listed(Section::Conversations, "misses-title", icon::SEARCH),

    // Shop
    route("catalog", pages::catalog::view).needs(Area::Catalog).listed(Section::Shop, "catalog-title", icon::TAG),
    route("pages", pages::site_pages::view).needs(Area::Catalog).listed(Section::Shop, "pages-title", icon::PAGE),
    route("pages/content", pages::site_pages::content::view).needs(Area::Catalog),
    route("install", pages::install::view).needs(Area::Settings).listed(Section::Shop, "install-title", icon::CODE),

    // Site
    route("members", pages::members::view).needs(Area::Members).listed(Section::Site, "members-title", icon::PEOPLE),
    route("settings", pages::settings::view).needs(Area::Settings).listed(Section::Site, "settings-title", icon::COG),
    route("account", pages::account::view),
];

#[derive(Clone, Copy, PartialEq)]
pub enum Section {
    Top,
    Assistant,
    Conversations,
    Shop,
    Site,
}

impl Section {
    pub const ALL: [Self; 5] = [Self::Top, Self::Assistant, Self::Conversations, Self::Shop, Self::Site];

    pub fn heading(self) -> Option<String> {
        match self {
            Self::Assistant => Some(t!("section-assistant")),
            Self::Shop => Some(t!("section-shop")),
            Self::Top | Self::Conversations | Self::Site => None,
        }
    }
}

pub struct Route {
    /// A segment such as `:agent` matches anything, which [`address::param`] reads. The first match wins.
    pub path: &'static str,
    pub view: fn() -> AnyView,
    /// By each area's place in its enum.
    needs: [bool; Area::ALL.len()],
    pub entry: Option<SidebarLink>,
}

/// A line of the sidebar. It is marked as current on the pages below its path too.
pub struct SidebarLink {
    pub section: Section,
    /// A message's id.
    pub label: &'static str,
    pub icon: &'static str,
}

pub const fn route(path: &'static str, view: fn() -> AnyView) -> Route {
    Route { path, view, needs: [false; Area::ALL.len()], entry: None }
}

impl Route {
    /// Without "View" there, the entry is hidden and the address is refused.
    pub const fn needs(mut self, area: Area) -> Self {
        self.needs[area as usize] = true;
        self
    }

    pub const fn listed(self, section: Section, label: &'static str, icon: &'static str) -> Self {
        Self { entry: Some(SidebarLink { section, label, icon }), ..self }
    }

    pub fn is_allowed(&self) -> bool {
        Area::ALL.into_iter().all(|area| !self.needs[area as usize] || session::can_view(area))
    }
}

pub fn find(page: &str) -> Option<&'static Route> {
    ROUTES.iter().find(|route| {
        let mut pairs = route.path.split('/').zip(page.split('/'));
        route.path.split('/').count() == page.split('/').count()
            && pairs.all(|(wanted, given)| wanted == given || wanted.starts_with(':'))
    })
}
