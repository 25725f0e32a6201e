//! Reads the cart, and reports the result of adding to it. A change is reported only if the cart confirms it.

use aisle_protocol::{
    ToolCall,
    cart::{Cart, CartUpdate, DECLINED, VariantQuantity, requested_lines},
    tools,
};
use anyhow::Result;

use super::BuiltInTurn;
use crate::rules::{
    prose,
    prose::{bold, escape, quote, shorten},
};

const MAX_PROBLEM_CHARS: usize = 200;

impl BuiltInTurn<'_, '_> {
    pub(super) async fn show_cart(&mut self) -> Result<()> {
        if !self.turn.has_cart() {
            self.say("I can't see your cart from here. The shop's cart page will show it.");
            return Ok(());
        }
        self.call(tools::UPDATE_CART, &CartUpdate::default()).await.map(drop)
    }

    pub fn report_cart(&mut self, call: &ToolCall) {
        let asked = requested_lines(&call.name, call.input.as_ref()).unwrap_or_default();
        let Some(cart) = call.output.as_ref().and_then(|output| output.read::<Cart>().ok()) else {
            let is_declined = call.error.as_deref() == Some(DECLINED);
            return self.say(match (is_declined, asked.is_empty()) {
                (true, _) => "No problem, I've left your cart as it was.",
                (false, true) => "Sorry, I couldn't read your cart just now.",
                // A cart request that timed out may still have added the item.
                (false, false) => "Sorry, the cart didn't confirm that. Please check your cart before trying again.",
            });
        };
        for addition in &asked {
            self.say(&self.outcome_of(addition, &cart, call.name == tools::CHANGE_CART));
        }
        let items = cart.lines.iter().map(|line| line.quantity as usize).sum();
        let total =
            if cart.total.is_valid() { format!(", {} in all", prose::price(&cart.total)) } else { String::new() };
        self.say(&match items {
            0 => "Your cart is empty.".to_owned(),
            _ => format!("Your cart has {}{total}.", prose::count(items, "item", "items")),
        });
    }

    fn outcome_of(&self, addition: &VariantQuantity, cart: &Cart, is_change: bool) -> String {
        let (id, name) = (&addition.variant_id, self.variant_name(&addition.variant_id));
        let held = cart.line(id).map_or(0, |line| line.quantity);
        let problem = cart.problems.iter().find(|problem| problem.variant_id.as_ref().is_none_or(|of| of == id));
        let why = problem.map(|problem| quote(&shorten(&problem.message, MAX_PROBLEM_CHARS)));
        match (why, held) {
            (None, 0) if is_change => format!("Your cart no longer has {name}."),
            (None, _) if is_change => format!("You now have {held} of {name}."),
            (Some(why), 0) => format!("I couldn't add {name}. The shop says: {why}"),
            (Some(why), _) => format!("You have {held} of {name}, and the shop says: {why}"),
            (None, 0) => format!("I tried to add {name}, but the cart doesn't show it."),
            (None, _) if held < addition.quantity => format!("The cart took only {held} of {name}."),
            (None, _) => format!("Added {name}."),
        }
    }

    /// The product's name in Markdown, with the variant's if the product has several.
    pub(super) fn variant_name(&self, variant_id: &str) -> String {
        match self.catalog.by_variant_id(variant_id) {
            Some((product, _)) if product.variants.len() == 1 => bold(&product.title),
            Some((product, variant)) => format!("{} ({})", bold(&product.title), escape(&variant.title)),
            None => "that product".to_owned(),
        }
    }
}
