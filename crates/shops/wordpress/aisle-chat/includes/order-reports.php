<?php

/**
 * Reports the orders of shoppers who have used the chat, with their refunds and cancellations, and no personal data.
 */

declare(strict_types=1);

namespace AisleChat;

const CONVERSATION_COOKIE = 'aisle_conversation';
const CONVERSATION_META = '_aisle_conversation';

function hook_order_reports(): void
{
    // The classic checkout and the Checkout block. Each saves the order afterwards.
    add_action('woocommerce_checkout_create_order', __NAMESPACE__ . '\tag_order');
    add_action('woocommerce_store_api_checkout_update_order_from_request', __NAMESPACE__ . '\tag_order');
    $changes = [
        'woocommerce_update_order', 'woocommerce_order_refunded', 'woocommerce_trash_order',
        'woocommerce_untrash_order', 'trashed_post', 'untrashed_post',
    ];
    foreach ($changes as $hook) {
        add_action($hook, fn($id) => note_order_change((int) $id));
    }
    add_action('woocommerce_refund_deleted', fn(...$ids) => note_order_change((int) $ids[1]), 10, 2);
}

function tag_order(\WC_Order $order): void
{
    $id = $_COOKIE[CONVERSATION_COOKIE] ?? '';
    if (function_exists('wp_has_consent') && !wp_has_consent('statistics')) {
        $order->delete_meta_data(CONVERSATION_META);
    } elseif (is_string($id) && preg_match('/^[A-Za-z0-9_-]{1,128}$/D', $id)) {
        $order->update_meta_data(CONVERSATION_META, $id);
    }
}

function note_order_change(int $id): void
{
    if (reported_order($id) !== null) {
        add_entry((string) $id);
    }
}

function reported_order(int $id): ?\WC_Order
{
    $order = wc_get_order($id);
    if (!$order instanceof \WC_Order || $order->get_type() !== 'shop_order') {
        return null;
    }
    $is_placed = !$order->has_status(['auto-draft', 'checkout-draft', 'pending']);
    return $is_placed && $order->get_meta(CONVERSATION_META) ? $order : null;
}

/** @return array<string, mixed>|null The order's whole state at this moment. */
function order_report(int $id): ?array
{
    $order = reported_order($id);
    if ($order === null) {
        return null;
    }
    $lines = [];
    foreach ($order->get_items() as $item) {
        if ($item instanceof \WC_Order_Item_Product) {
            $lines[] = line_report($order, $item);
        }
    }
    $created = $order->get_date_created();
    return [
        'id' => (string) $id,
        'conversation_id' => $order->get_meta(CONVERSATION_META),
        'created_at' => gmdate(DATE_RFC3339, $created === null ? time() : $created->getTimestamp()),
        'updated_at' => (new \DateTimeImmutable())->format(DATE_RFC3339_EXTENDED),
        'cancelled' => $order->has_status(['cancelled', 'failed', 'trash']),
        'test' => wp_get_environment_type() !== 'production' || $order->get_meta('_wcpay_mode') === 'test',
        'currency' => $order->get_currency(),
        'total' => amount((float) $order->get_total()),
        'refunded' => amount((float) $order->get_total_refunded()),
        'lines' => $lines,
    ];
}

/** @return array<string, int|string> */
function line_report(\WC_Order $order, \WC_Order_Item_Product $item): array
{
    $refunded = (float) $order->get_total_refunded_for_item($item->get_id());
    foreach (array_keys($item->get_taxes()['total']) as $rate_id) {
        $refunded += (float) $order->get_tax_refunded_for_item($item->get_id(), (int) $rate_id);
    }
    return [
        'variant_id' => (string) ($item->get_variation_id() ?: $item->get_product_id()),
        'quantity' => (int) ceil((float) $item->get_quantity()),
        'total' => amount((float) $item->get_total() + (float) $item->get_total_tax()),
        'refunded_quantity' => (int) abs((float) $order->get_qty_refunded_for_item($item->get_id())),
        'refunded' => amount($refunded),
    ];
}

function amount(float $amount): string
{
    return number_format(max(0.0, $amount), wc_get_price_decimals(), '.', '');
}
