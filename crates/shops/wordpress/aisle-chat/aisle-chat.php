<?php

/**
 * Plugin Name: Aisle
 * Description: Puts Aisle's shopping assistant on your shop, keeps its catalog current, and lets it look up orders.
 * Version: 0.0.0
 * Requires at least: 6.5
 * Requires PHP: 7.4
 * Requires Plugins: woocommerce
 * License: MIT OR Apache-2.0
 * Update URI: false
 */

declare(strict_types=1);

namespace AisleChat;

use Automattic\WooCommerce\Utilities\FeaturesUtil;

defined('ABSPATH') || exit;

require_once __DIR__ . '/includes/connection.php';
require_once __DIR__ . '/includes/order-reports.php';
require_once __DIR__ . '/includes/order-status.php';
require_once __DIR__ . '/includes/outbox.php';
require_once __DIR__ . '/includes/server.php';
require_once __DIR__ . '/includes/storefront.php';

register_deactivation_hook(__FILE__, __NAMESPACE__ . '\disconnect');

add_action('before_woocommerce_init', function (): void {
    FeaturesUtil::declare_compatibility('custom_order_tables', __FILE__);
    FeaturesUtil::declare_compatibility('cart_checkout_blocks', __FILE__);
    hook_connection();
    hook_order_reports();
    hook_order_status();
    hook_outbox();
    hook_storefront();
});
