<?php

/**
 * Answers the server's signed questions about orders. The server decides who may see one.
 */

declare(strict_types=1);

namespace AisleChat;

function hook_order_status(): void
{
    add_action('rest_api_init', function (): void {
        register_rest_route('aisle-chat/v1', '/orders', [
            'methods' => 'POST',
            'callback' => __NAMESPACE__ . '\find_orders',
            'permission_callback' => __NAMESPACE__ . '\is_signed',
        ]);
    });
}

/** @return array{orders: list<array<string, mixed>>} */
function find_orders(\WP_REST_Request $request): array
{
    // Only the body is signed, so the query's parameters must not be read.
    $asked = (array) json_decode((string) $request->get_body(), true);
    $customer_id = (int) ($asked['customer_id'] ?? 0);
    if ($customer_id > 0) {
        $statuses = array_diff(array_keys(wc_get_order_statuses()), ['wc-checkout-draft']);
        $filter = ['customer_id' => $customer_id, 'status' => $statuses, 'limit' => (int) ($asked['limit'] ?? 1)];
        $orders = (array) wc_get_orders($filter + ['type' => 'shop_order', 'orderby' => 'date', 'order' => 'DESC']);
    } else {
        // Plugins that renumber orders use this filter to give the id.
        $id = apply_filters('woocommerce_shortcode_order_tracking_order_id', (string) ($asked['number'] ?? ''));
        $orders = [wc_get_order((int) $id)];
    }
    $orders = array_filter($orders, fn($order) => $order instanceof \WC_Order && $order->get_type() === 'shop_order');
    return ['orders' => array_values(array_map(__NAMESPACE__ . '\describe_order', $orders))];
}

/** @return array<string, mixed> */
function describe_order(\WC_Order $order): array
{
    $items = [];
    foreach ($order->get_items() as $item) {
        $items[] = ['title' => wp_strip_all_tags($item->get_name()), 'quantity' => (float) $item->get_quantity()];
    }
    $created = $order->get_date_created();
    return [
        'number' => (string) $order->get_order_number(),
        'email' => $order->get_billing_email(),
        'customer_id' => $order->get_customer_id(),
        'placed_on' => $created === null ? '' : $created->date('Y-m-d'),
        'status' => $order->get_status(),
        'status_name' => wc_get_order_status_name($order->get_status()),
        'fulfillment' => (string) $order->get_meta('_fulfillment_status'),
        'items' => $items,
        'tracking' => array_values(apply_filters('aisle_chat_order_tracking', tracking_of($order), $order)),
    ];
}

/** @return list<array{carrier: string, number: string, url: string}> */
function tracking_of(\WC_Order $order): array
{
    $parcels = [];
    // The Shipment Tracking extension, and the plugins that store their parcels as it does.
    foreach (array_filter((array) $order->get_meta('_wc_shipment_tracking_items'), 'is_array') as $item) {
        $parcels[] = [
            'carrier' => (string) (($item['custom_tracking_provider'] ?? '') ?: ($item['tracking_provider'] ?? '')),
            'number' => (string) ($item['tracking_number'] ?? ''),
            'url' => (string) ($item['custom_tracking_link'] ?? ''),
        ];
    }
    // While WooCommerce's own fulfillments are off, as they are by default, this gives the store of orders.
    $store = \WC_Data_Store::load('order-fulfillment');
    $is_on = $store->has_callable('read_fulfillments');
    foreach ($is_on ? $store->read_fulfillments(\WC_Order::class, (string) $order->get_id()) : [] as $fulfillment) {
        if ($fulfillment->get_is_fulfilled() && method_exists($fulfillment, 'get_tracking_number')) {
            $parcels[] = [
                'carrier' => (string) $fulfillment->get_shipment_provider(),
                'number' => (string) $fulfillment->get_tracking_number(),
                'url' => (string) $fulfillment->get_tracking_url(),
            ];
        }
    }
    return $parcels;
}
