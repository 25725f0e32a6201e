//! Checks a call to one of the tools that the shopper's browser runs, before it is sent there.

use std::sync::{Arc, LazyLock};

use aisle_api::agents::ChatTool;
use aisle_protocol::{
    Json, Offer, Role, ToolCall,
    cards::CartProducts,
    cart::{Cart, CartChange, CartUpdate, MAX_QUANTITY, VariantQuantity, requested_lines},
    questions::Questions,
    tools,
};

use crate::{Outcome, Tool, ToolResult, TurnContext};

static QUESTIONS: LazyLock<Arc<Tool>> = LazyLock::new(|| {
    let description = "Ask the shopper 1 to 4 short questions in a form, when the request is too vague to search well. \
                       Offer options that the shop really has. The turn ends, and the answers come back as the result.";
    Tool::immediate(tools::CLARIFYING_QUESTIONS, description, ask).into()
});

static CART: LazyLock<Arc<Tool>> = LazyLock::new(|| {
    let description = "Add variants to the shopper's cart, only when they have asked for it, or read the cart by giving \
                       no lines. The result is the cart as it then stands, and is shown to the shopper.";
    Tool::immediate(tools::UPDATE_CART, description, update_cart).into()
});

static CHANGE: LazyLock<Arc<Tool>> = LazyLock::new(|| {
    let description = "Set quantities in the shopper's cart, or remove lines with 0, only when they have asked for it. \
                       They also change it themselves, so read it first. They confirm, and the result is the cart.";
    Tool::immediate(tools::CHANGE_CART, description, change_cart).into()
});

pub(crate) fn tools(turn: &TurnContext) -> Vec<Arc<Tool>> {
    let choices = [
        (turn.uses(ChatTool::ClarifyingQuestions), &QUESTIONS),
        (turn.has_cart(), &CART),
        (turn.can_change_cart(), &CHANGE),
    ];
    choices.into_iter().filter(|(is_on, _)| *is_on).map(|(_, tool)| Arc::clone(tool)).collect()
}

fn ask(input: Questions, _: &TurnContext) -> Outcome {
    if input.questions.iter().any(|question| question.text.trim().is_empty()) {
        return Err("Each question needs a text.".to_owned());
    }
    Ok(ToolResult::AwaitsClient)
}

fn update_cart(input: CartUpdate, turn: &TurnContext) -> Outcome {
    let lines = requested_lines(tools::UPDATE_CART, Some(&Json::of(&input)))
        .ok_or_else(|| format!("Each variant needs an id and a quantity of 1 to {MAX_QUANTITY} in all."))?;
    lines.iter().try_for_each(|line| check_addable(&line.variant_id, turn))?;
    Ok(ToolResult::AwaitsClient)
}

/// A line that the cart was seen to hold can be changed whatever the catalog says of it. Any other would be an add.
fn change_cart(input: CartChange, turn: &TurnContext) -> Outcome {
    let lines = requested_lines(tools::CHANGE_CART, Some(&Json::of(&input))).ok_or("Each line needs a variant id.")?;
    let outputs = turn.outputs().into_iter().filter(|(tool, _)| tools::is_cart(tool));
    let carts: Vec<Cart> = outputs.filter_map(|(_, output)| output.read().ok()).collect();
    for line in lines.iter().filter(|line| carts.iter().all(|cart| cart.line(&line.variant_id).is_none())) {
        if line.quantity > 0 || turn.catalog().by_variant_id(&line.variant_id).is_none() {
            check_addable(&line.variant_id, turn)?;
        }
    }
    Ok(ToolResult::AwaitsClient)
}

fn check_addable(id: &str, turn: &TurnContext) -> Result<(), String> {
    // On these platforms a card shows the shop's own stock, which may be newer than the catalog's.
    let cart = turn.page.as_ref().and_then(|page| page.cart.as_deref());
    let was_shown_in_stock =
        matches!(cart, Some("shopify" | "woocommerce")) && tapped(turn).is_some_and(|tapped| tapped == id);
    match turn.catalog().by_variant_id(id) {
        None => Err(format!("No variant has the id {id}.")),
        Some((_, variant)) if !variant.is_available() && !was_shown_in_stock => {
            Err(format!("The variant {id} is sold out."))
        }
        Some((product, _)) if !product.can_add_to_cart => Err(format!("{id} can only be bought on its own page.")),
        Some(_) => Ok(()),
    }
}

/// The variant whose "Add to cart" began this turn.
fn tapped(turn: &TurnContext) -> Option<String> {
    Some(turn.history.iter().rfind(|message| message.role == Role::User)?.add_to_cart_request()?.variant_id)
}

/// The products of a cart call that the shopper will be asked to confirm. A tap's own card has shown its product.
pub fn products_to_confirm(call: &ToolCall, turn: &TurnContext) -> Option<CartProducts> {
    let mut lines = requested_lines(&call.name, call.input.as_ref()).filter(|_| tools::is_cart(&call.name))?;
    let tapped = tapped(turn);
    lines.retain(|line| tapped.as_ref() != Some(&line.variant_id));
    let offer = |line: &VariantQuantity| {
        let (product, variant) = turn.catalog().by_variant_id(&line.variant_id)?;
        Some(Offer {
            product: product.for_card(&turn.setup.origin),
            variant_id: Some(variant.id.clone()),
            can_add_to_cart: None,
        })
    };
    Some(CartProducts { items: lines.iter().filter_map(offer).collect() }).filter(|products| !products.items.is_empty())
}
