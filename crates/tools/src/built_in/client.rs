//! Checks a call to one of the tools that the shopper's browser runs, before it is sent there.

use std::sync::{Arc, LazyLock};

use aisle_api::agents::ChatTool;
use aisle_protocol::{
    Json,
    cart::{CartUpdate, MAX_QUANTITY},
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

pub(crate) fn tools(turn: &TurnContext) -> Vec<Arc<Tool>> {
    let choices = [(turn.uses(ChatTool::ClarifyingQuestions), &QUESTIONS), (turn.has_cart(), &CART)];
    choices.into_iter().filter(|(is_on, _)| *is_on).map(|(_, tool)| Arc::clone(tool)).collect()
}

fn ask(input: Questions, _: &TurnContext) -> Outcome {
    if input.questions.iter().any(|question| question.text.trim().is_empty()) {
        return Err("Each question needs a text.".to_owned());
    }
    Ok(ToolResult::AwaitsClient)
}

fn update_cart(input: CartUpdate, turn: &TurnContext) -> Outcome {
    let update = CartUpdate::read(Some(&Json::of(&input)))
        .ok_or_else(|| format!("Each variant needs an id and a quantity of 1 to {MAX_QUANTITY} in all."))?;
    update.lines.iter().try_for_each(|line| {
        let id = &line.variant_id;
        match turn.catalog().by_variant_id(id) {
            None => Err(format!("No variant has the id {id}.")),
            Some((_, variant)) if !variant.is_available() => Err(format!("The variant {id} is sold out.")),
            Some((product, _)) if !product.can_add_to_cart => Err(format!("{id} can only be bought on its own page.")),
            Some(_) => Ok(()),
        }
    })?;
    Ok(ToolResult::AwaitsClient)
}
