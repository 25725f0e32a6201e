// Generated from the wire types in crates/protocol by:
// UPDATE_SCHEMAS=1 cargo test -p aisle-protocol --test schemas

/** A user message's `data-add_to_cart_request` part. It proves a request, never a cart change. */
export interface AddToCartRequest {
  product_id: string;
  variant_id: string;
  /** Present when the product has several variants. */
  variant_label?: string;
}

export interface Addition {
  variant_id: string;
  /** How many to add, 1 to 99. */
  quantity: number;
}

export interface Answer {
  question: string;
  choices: Array<string>;
  other?: string;
}

export interface AttributeRow {
  label: string;
  /** One for each item, in order. */
  values: Array<string | null>;
}

export interface Availability {
  available: boolean;
}

export interface Benefit {
  label: string;
  detail: string;
}

/** A row of products. */
export interface Carousel {
  items: Array<PitchItem>;
}

/** The cart as it stands. */
export interface Cart {
  lines: Array<CartLine>;
  /** What the lines come to. Any difference is shown as a discount, or as delivery and tax. */
  total: Money;
  checkout_url?: string;
  /** What could not be added or changed. */
  problems?: Array<Problem>;
}

/** The quantities that the cart should end with. Its other lines stay as they are. */
export interface CartChange {
  lines: Array<NewQuantity>;
}

export interface CartLine {
  variant_id: string;
  title: string;
  quantity: number;
  /** The price of one. */
  price: Money;
  /** The address of a photo. */
  image?: string;
  /** True when it will be sent once it is back in stock. */
  on_backorder?: boolean;
}

/** `data-cart_products`: the products of a cart call, for the shopper to confirm it by. */
export interface CartProducts {
  items: Array<Offer>;
}

/** What to add. With no lines, the cart is only read. */
export interface CartUpdate {
  lines: Array<Addition>;
}

export interface ChatRequest {
  /** The conversation's id. */
  id: string;
  /** The AI SDK's UI messages. */
  messages: Array<unknown>;
  /** "submit-message" or "regenerate-message". */
  trigger: string;
  /** The conversation's secret, since ids end up in logs. */
  key?: string;
  /** The assistant message that this request continues. */
  messageId?: string;
}

/** `product_comparison`, of 2 to 4 products. */
export interface Comparison {
  items: Array<VerdictItem>;
  /** The id of the product that the assistant recommends. */
  pick?: string;
  rows?: Array<AttributeRow>;
}

export interface Media {
  url: string;
  alt_text?: string;
  /** Only "image", the default, is shown. */
  type?: string;
}

/** A user message's `metadata`: what the widget found on the page. */
export interface Metadata {
  locale: string;
  /** True when `change_cart` can run on this page. */
  can_change_cart?: boolean;
  /** "shopify", "woocommerce" or "custom"; absent when the page has no cart. */
  cart?: string;
  /** The variants that the shopper has picked on cards, one for each product. */
  chosen_variants?: Array<string>;
  currency?: string;
  /** Only with the `page-signal` attribute, and only on a public page. */
  page?: Page;
}

export interface Money {
  /** An integer in the currency's ISO 4217 minor unit: 1000 is $10.00, ¥1,000 or 1.000 KWD. */
  amount: number;
  /** An ISO 4217 code. */
  currency: string;
}

export interface NewQuantity {
  variant_id: string;
  /** How many the cart should end with. 0 removes the line. */
  quantity: number;
}

/** A product as a card offers it. */
export interface Offer {
  product: Product;
  /** True when absent. */
  can_add_to_cart?: boolean;
  /** The variant to select first. */
  variant_id?: string;
}

/** A variant's choice for one option, such as `{ name: "Size", label: "M" }`. */
export interface OptionValue {
  name: string;
  label: string;
}

export interface Outcome {
  status: Status;
  /** Only the questions that were answered. */
  answers?: Array<Answer>;
}

export interface Page {
  url: string;
  title: string;
}

/** An offer and the assistant's words about it, side by side in one object. */
export interface PitchItem {
  product: Product;
  /** Why the product fits, in a sentence. */
  pitch: string;
  /** A word or two over the photo. */
  badge?: string;
  /** True when absent. */
  can_add_to_cart?: boolean;
  /** The variant to select first. */
  variant_id?: string;
}

export interface Problem {
  /** Shown to the shopper. */
  message: string;
  variant_id?: string;
}

export interface Product {
  id: string;
  title: string;
  /** At least one. */
  variants: Array<Variant>;
  media?: Array<Media>;
  /** What customers' reviews gave it. */
  rating?: Rating;
  url?: string;
}

export interface Question {
  text: string;
  /** The shopper can always write another answer. */
  options: Array<string>;
  /** Whether a written answer must be an email address. */
  email?: boolean;
  /** Whether several options can be chosen. */
  multiple?: boolean;
}

export interface Questions {
  /** 1 to 4. */
  questions: Array<Question>;
}

export interface Rating {
  /** The average. */
  value: number;
  /** The best that a review can give, such as 5. */
  scale_max: number;
  /** How many reviews there are. */
  count?: number;
}

export type Status = "answered" | "skipped" | "closed" | "set_aside";

/** An offer and the assistant's words about it, side by side in one object. */
export interface StoryItem {
  product: Product;
  /** One line on why this product suits the shopper. */
  hook: string;
  /** Three show at most. */
  benefits: Array<Benefit>;
  /** True when absent. */
  can_add_to_cart?: boolean;
  /** The variant to select first. */
  variant_id?: string;
}

/** `data-suggestions`. */
export interface Suggestions {
  replies: Array<string>;
}

export interface Variant {
  id: string;
  title: string;
  price: Money;
  /** Available when absent. */
  availability?: Availability;
  /** Shown struck through when it is higher than the price. */
  list_price?: Money;
  /** The first image is this variant's own photo. */
  media?: Array<Media>;
  /** Without options, variants are picked by title. */
  options?: Array<OptionValue>;
  url?: string;
}

/** An offer and the assistant's words about it, side by side in one object. */
export interface VerdictItem {
  product: Product;
  /** The assistant's opinion, in a sentence. */
  take: string;
  /** True when absent. */
  can_add_to_cart?: boolean;
  /** The assistant's own, from 1 to 5 stars. */
  rating?: number;
  /** The variant to select first. */
  variant_id?: string;
}
