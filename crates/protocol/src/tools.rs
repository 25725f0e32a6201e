//! The tool and data part names that the widget knows.

pub const PRODUCT_CAROUSEL: &str = "product_carousel";
pub const PRODUCT_COMPARISON: &str = "product_comparison";
pub const PRODUCT_DETAIL: &str = "product_detail";
pub const CLARIFYING_QUESTIONS: &str = "clarifying_questions";
pub const UPDATE_CART: &str = "update_cart";
pub const CHANGE_CART: &str = "change_cart";

pub const SEARCH_PRODUCTS: &str = "search_products";
pub const FIND_SHOP_ORDERS: &str = "find_shop_orders";
pub const SITE_PAGE_CONTENT: &str = "site_page_content";
pub const SITE_PAGE_SEARCH: &str = "site_page_search";
pub const WEB_SEARCH: &str = "web_search";
pub const WEB_PAGE_READING: &str = "web_page_reading";

pub const ADD_TO_CART_REQUEST: &str = "add_to_cart_request";
pub const CART_PRODUCTS: &str = "cart_products";
pub const SUGGESTIONS: &str = "suggestions";
/// In a user message: the shopper pressed "Talk to a person".
pub const PERSON_REQUEST: &str = "person_request";
/// In a reply: the backend has a feed of the team's messages for this conversation.
pub const HAND_OVER: &str = "hand_over";

/// The cards that show products.
pub const PRODUCT_CARDS: [&str; 3] = [PRODUCT_CAROUSEL, PRODUCT_COMPARISON, PRODUCT_DETAIL];

/// Whether the tool is one of the two whose output is the cart.
pub fn is_cart(name: &str) -> bool {
    name == UPDATE_CART || name == CHANGE_CART
}

/// The result of a card tool that the widget declared itself: the call's input is then the card.
pub const SHOWN: &str = "shown";

/// A card that shows products. Match on it, so that a new card fails to compile wherever it is not handled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProductCard {
    Carousel,
    Comparison,
    Detail,
}

impl ProductCard {
    pub const ALL: [Self; 3] = [Self::Carousel, Self::Comparison, Self::Detail];

    /// The card of a tool call or a data part with this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|card| card.name() == name)
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::Carousel => PRODUCT_CAROUSEL,
            Self::Comparison => PRODUCT_COMPARISON,
            Self::Detail => PRODUCT_DETAIL,
        }
    }
}
