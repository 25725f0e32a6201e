//! Separates a page's main content from navigation and footers, hidden text and customer reviews.

use std::collections::HashSet;

use aisle_catalog::text::is_listed;
use dom_query::{Document, NodeId, NodeRef};

use super::attribute;

const UNREAD_TAGS: &str = "script style noscript template svg iframe object canvas video audio nav dialog select \
                           textarea legend head title del x-s x-strike";
const UNREAD_ROLES: &str = "navigation banner contentinfo dialog alertdialog search menu menubar tablist";
const FURNITURE: &str = "breadcrumb breadcrumbs newsletter related recommendations upsell upsells crosssell sharing \
                         modal popup drawer navbar pagination consent cookieconsent cookiebanner cookiebar \
                         onetrust gdpr";
const NOTICES: &str = "banner bar notice notification message law window alert";
const HIDING_CLASSES: &str = "hidden hide d-none sr-only visually-hidden visuallyhidden screen-reader-text invisible";
const PANELS: &str = "accordion collapse collapsible tab tabs panel answer faq";
const REVIEWS: &str = "review reviews testimonial testimonials comments jdgm yotpo spr okereviews stamped loox";

#[derive(PartialEq)]
pub enum Part {
    Content,
    Reviews,
    Clutter,
}

#[derive(Default)]
pub struct ClutterDetector {
    /// The ancestors of the main heading. They count as content whatever their class or id.
    heading_ancestors: HashSet<NodeId>,
    /// Ids of elements that a button expands. They count as collapsed content, not hidden text.
    panels: HashSet<String>,
    /// Inside `<main>`, a header or a footer belongs to the text.
    is_in_main: bool,
}

impl ClutterDetector {
    pub fn new(document: &Document, root: &NodeRef) -> Self {
        let heading = root.descendants_it().find(|node| node.has_name("h1"));
        let heading_ancestors = heading.iter().flat_map(|heading| heading.ancestors(None)).chain([*root]);
        let openers = document.select("[aria-controls]");
        Self {
            heading_ancestors: heading_ancestors.map(|node| node.id).collect(),
            panels: openers.nodes().iter().map(|opener| attribute(opener, "aria-controls")).collect(),
            is_in_main: !root.has_name("body"),
        }
    }

    pub fn part(&self, node: &NodeRef, tag: &str) -> Part {
        if is_listed(UNREAD_TAGS, tag) {
            return Part::Clutter;
        }
        if self.heading_ancestors.contains(&node.id) {
            return Part::Content;
        }
        let (class, id, role) = (attribute(node, "class"), attribute(node, "id"), attribute(node, "role"));
        // Ignore a heading's id, since it is usually generated from the heading's text.
        let names = if tag.len() == 2 && tag.starts_with('h') { class.clone() } else { format!("{class} {id}") };
        let names = names.to_ascii_lowercase();
        let has = |list| names.split(|c: char| !c.is_ascii_alphanumeric()).any(|w| !w.is_empty() && is_listed(list, w));
        let is_frame = !self.is_in_main && (is_listed("header footer aside", tag) || has("footer"));
        let is_panel = || is_listed("tabpanel region", &role) || self.panels.contains(&id) || has(PANELS);
        if is_frame
            || is_listed(UNREAD_ROLES, &role)
            || has(FURNITURE)
            || (is_listed("form table a", tag) && has("variations"))
            || (is_listed("tr dl", tag) && is_picker(node))
            || (has("cookie cookies") && has(NOTICES))
            || (is_hidden(node, &class) && !is_panel())
        {
            Part::Clutter
        } else if has(REVIEWS) || is_listed("review reviews", &attribute(node, "itemprop")) {
            Part::Reviews
        } else {
            Part::Content
        }
    }
}

/// A row or a list in a form that pairs a label with a drop-down. Without the drop-down, what is left reads as a fact.
fn is_picker(node: &NodeRef) -> bool {
    let inner = node.descendants_it().find(|inner| ["select", "tr", "dl"].iter().any(|name| inner.has_name(name)));
    inner.is_some_and(|inner| inner.has_name("select")) && node.ancestors_it(None).any(|outer| outer.has_name("form"))
}

fn is_hidden(node: &NodeRef, class: &str) -> bool {
    let style = attribute(node, "style").to_ascii_lowercase().replace(' ', "");
    // "hidden md:block" shows on a wide screen.
    let shows_when_wide = |name: &str| {
        name.rsplit_once([':', '-']).is_some_and(|(size, display)| {
            is_listed("sm md lg xl d-sm d-md d-lg d-xl", size) && is_listed("block flex grid inline table", display)
        })
    };
    let classes = || class.split_ascii_whitespace();
    node.attr("hidden").is_some_and(|value| &*value != "until-found")
        || attribute(node, "aria-hidden") == "true"
        || style
            .split(';')
            .any(|rule| is_listed("display:none visibility:hidden font-size:0px", rule.trim_end_matches("!important")))
        || (classes().any(|name| is_listed(HIDING_CLASSES, name)) && !classes().any(shows_when_wide))
}
