<?php

/**
 * Removes all that the plugin stored, on each site of a network. WooCommerce may be gone by now, so it uses SQL.
 */

declare(strict_types=1);

namespace AisleChat;

defined('WP_UNINSTALL_PLUGIN') || exit;

require_once __DIR__ . '/includes/connection.php';
require_once __DIR__ . '/includes/order-reports.php';
require_once __DIR__ . '/includes/outbox.php';

$clear_site = function (): void {
    $database = database();
    delete_option(CONNECTION_OPTION);
    wp_unschedule_hook(SEND_HOOK);
    $entries = $database->esc_like(ENTRY_PREFIX) . '%';
    $database->query($database->prepare("DELETE FROM $database->options WHERE option_name LIKE %s", $entries));
    delete_post_meta_by_key(CONVERSATION_META);
    $order_meta = $database->prefix . 'wc_orders_meta';
    if ($database->get_var($database->prepare('SHOW TABLES LIKE %s', $database->esc_like($order_meta)))) {
        $database->delete($order_meta, ['meta_key' => CONVERSATION_META]);
    }
};

if (is_multisite()) {
    foreach ((array) get_sites(['fields' => 'ids', 'number' => 0]) as $site_id) {
        switch_to_blog((int) $site_id);
        $clear_site();
        restore_current_blog();
    }
} else {
    $clear_site();
}
