//! The frontend tools that a run declares. Their parameters are the published schemas.

use serde_json::{Value, json};

use crate::tools::{
    CHANGE_CART, CLARIFYING_QUESTIONS, PRODUCT_CAROUSEL, PRODUCT_COMPARISON, PRODUCT_DETAIL, UPDATE_CART,
};

macro_rules! schema {
    ($name:literal) => {
        include_str!(concat!("../../../../docs/schemas/", $name, ".json"))
    };
}

struct Tool {
    name: &'static str,
    description: &'static str,
    schema: &'static str,
}

const CLIENT_TOOLS: [Tool; 2] = [
    Tool {
        name: CLARIFYING_QUESTIONS,
        description: "Ask the shopper 1 to 4 multiple-choice questions in one form, when the answers would change \
                      what you recommend. The result holds the answers, or says that the shopper gave none.",
        schema: schema!("clarifying_questions.input"),
    },
    Tool {
        name: UPDATE_CART,
        description: "Add variants to the shopper's cart, or read it by passing no lines. When a message has an \
                      add_to_cart_request, add one of that variant_id. The shopper must confirm anything else. The \
                      result is the cart, which the shopper sees too, and any lines that could not be added.",
        schema: schema!("update_cart.input"),
    },
];

const CHANGE_TOOL: Tool = Tool {
    name: CHANGE_CART,
    description: "Set the quantities of lines in the shopper's cart, or remove them with 0. Read the cart first, for \
                  its variant ids. The shopper must confirm. The result is the cart, as update_cart gives it.",
    schema: schema!("change_cart.input"),
};

const CARD_TOOLS: [Tool; 3] = [
    Tool {
        name: PRODUCT_CAROUSEL,
        description: "Show the shopper a row of products, each with a one-sentence pitch.",
        schema: schema!("product_carousel"),
    },
    Tool {
        name: PRODUCT_COMPARISON,
        description: "Show the shopper a table that compares 2 to 4 products.",
        schema: schema!("product_comparison"),
    },
    Tool {
        name: PRODUCT_DETAIL,
        description: "Show the shopper one product in detail, with a hook and two or three benefits.",
        schema: schema!("product_detail"),
    },
];

const CARD_ADVICE: &str = " Copy ids, prices and addresses exactly from the catalog. This call ends your reply, so \
                           write your message before it.";

pub fn declared(declares_cards: bool, can_change_cart: bool) -> Vec<Value> {
    let cards = CARD_TOOLS.iter().filter(|_| declares_cards).map(|tool| tool.declare(CARD_ADVICE));
    CLIENT_TOOLS
        .iter()
        .chain(can_change_cart.then_some(&CHANGE_TOOL))
        .map(|tool| tool.declare(""))
        .chain(cards)
        .collect()
}

impl Tool {
    fn declare(&self, advice: &str) -> Value {
        let mut parameters: Value = serde_json::from_str(self.schema).unwrap_or_default();
        if let Some(keywords) = parameters.as_object_mut() {
            // These describe the file, and some providers refuse `$schema`.
            keywords.retain(|keyword, _| !matches!(keyword.as_str(), "$schema" | "title" | "description"));
        }
        let description = [self.description, advice].concat();
        json!({ "name": self.name, "description": description, "parameters": parameters })
    }
}
