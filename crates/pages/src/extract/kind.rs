//! What type of page it is, from what it declares, its address and its title.

use aisle_api::pages::{Page, PageKind};
use percent_encoding::percent_decode_str;
use url::Url;

use super::{declared::Declared, sections::FAQ};
use crate::words::mentions;

const POLICY: &str = "policy|policies|shipping|delivery|returns|return|refund*|exchanges|warranty|guarantee|terms|\
    privacy|legal|payment*|livraison*|retour*|remboursement*|garantie*|cgv|conditions|confidentialite|versand*|\
    lieferung|ruckgabe*|widerruf*|agb|datenschutz*|impressum|envio*|devoluc*|entrega*|politica*|spedizion*|resi|\
    verzending|سياسة|الشحن|الاسترجاع";
const COLLECTION: &str = "collections|collection|category|categories|categorie|kategorie|categoria|tag|brand";
const ARTICLE: &str = "blog|blogs|news|journal|articles|guides|magazine";

pub fn of(page: &Page, url: &Url, declared: &Declared, open_graph_type: &str) -> PageKind {
    let address = format!("{} {}", percent_decode_str(url.path()).decode_utf8_lossy(), url.query().unwrap_or_default());
    let names = |phrases| mentions(&address, phrases) || mentions(&page.title, phrases);
    let declares = |types| !declared.all(types).is_empty();
    let folder = url.path().trim_matches('/');
    let is_language = folder.split('-').all(|part| part.len() == 2) && folder.len() <= 5;
    if url.query().is_none() && (folder.is_empty() || is_language || folder.starts_with("index.")) {
        PageKind::Home
    } else if page.product.is_some() {
        PageKind::Product
    } else if names(FAQ) {
        PageKind::Faq
    } else if mentions(&address, ARTICLE) || declares(&["BlogPosting", "NewsArticle"]) {
        PageKind::Article
    } else if declares(&["CollectionPage"]) || mentions(&address, COLLECTION) {
        PageKind::Collection
    } else if names(POLICY) {
        PageKind::Policy
    } else if declares(&["FAQPage"]) || page.faq.len() > page.sections.len().max(2) {
        PageKind::Faq
    } else if declares(&["ItemList"]) || declared.all(&["Product"]).len() > 1 {
        PageKind::Collection
    } else if open_graph_type == "article" || declares(&["Article"]) {
        PageKind::Article
    } else {
        PageKind::Other
    }
}
