// The elements' types. The npm package ships them with the descriptions in docs/elements.md, which must name the same.
import type { AddToCartRequest, Cart, CartChange, CartUpdate } from '../docs/schemas/aisle.js';

export type * from '../docs/schemas/aisle.js';

/** A UI message of the AI SDK. */
export interface AisleMessage {
  id: string;
  role: 'system' | 'user' | 'assistant';
  parts: Array<{ type: string; [field: string]: unknown }>;
  metadata?: unknown;
}

export interface AisleEventMap {
  'aisle:open': CustomEvent<null>;
  'aisle:close': CustomEvent<null>;
  'aisle:message': CustomEvent<{ message: AisleMessage; conversation_id: string }>;
  'aisle:reply': CustomEvent<{ message: AisleMessage; status: 'finished' | 'stopped' | 'waiting' }>;
  'aisle:product-click': CustomEvent<{ product_id: string; variant_id: string; url: string }>;
  'aisle:rating': CustomEvent<{ conversation_id: string; message_id: string; rating: 'good' | 'bad' | 'none' }>;
  'aisle:add-to-cart': CustomEvent<AddToCartRequest>;
  'aisle:cart-change': CustomEvent<{ cart: Cart }>;
  'aisle:error': CustomEvent<{ message: string }>;
}

export interface AisleTranscriptElement extends HTMLElement {
  messages: AisleMessage[];
  strings?: string;
}

export interface AisleChatElement extends AisleTranscriptElement {
  open: boolean;
  headers?: Record<string, string> | (() => Record<string, string> | Promise<Record<string, string>>);
  cartHandler?: (update: CartUpdate) => Cart | Promise<Cart>;
  cartChangeHandler?: (change: CartChange) => Cart | Promise<Cart>;
  show(): void;
  close(): void;
  send(text: string): Promise<boolean | undefined>;
  reset(): Promise<void>;
}

declare global {
  interface HTMLElementTagNameMap {
    'aisle-chat': AisleChatElement;
    'aisle-transcript': AisleTranscriptElement;
  }

  // The events bubble, so any element, the document and the window can hear them.
  interface GlobalEventHandlersEventMap extends AisleEventMap {}
}
