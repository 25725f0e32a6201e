<?php

/**
 * What the server has yet to hear. WP-Cron sends it, so neither a checkout nor a product's save waits for the server.
 *
 * Each entry is a row of the options table, since two requests that shared one option would overwrite each other.
 */

declare(strict_types=1);

namespace AisleChat;

const SEND_HOOK = 'aisle_chat_send';
const ENTRY_PREFIX = 'aisle_chat_unsent_';
const PRODUCTS_ENTRY = 'products';
const ENTRIES_PER_RUN = 50;
const RETRY_SECONDS = 300;

function hook_outbox(): void
{
    add_action(SEND_HOOK, __NAMESPACE__ . '\send_entries');
    $changes = [
        'woocommerce_new_product', 'woocommerce_update_product', 'woocommerce_product_set_stock_status',
        'woocommerce_new_product_variation', 'woocommerce_update_product_variation',
        'woocommerce_variation_set_stock_status', 'woocommerce_settings_saved', 'upgrader_process_complete',
    ];
    foreach ($changes as $hook) {
        add_action($hook, fn() => add_entry(PRODUCTS_ENTRY));
    }
    foreach (['trashed_post', 'untrashed_post', 'before_delete_post', 'publish_product'] as $hook) {
        add_action($hook, function ($id): void {
            if (in_array(get_post_type($id), ['product', 'product_variation'], true)) {
                add_entry(PRODUCTS_ENTRY);
            }
        });
    }
}

/** @param string $name PRODUCTS_ENTRY or an order's id. */
function add_entry(string $name): void
{
    $row = ['option_name' => ENTRY_PREFIX . $name, 'option_value' => wp_generate_uuid4(), 'autoload' => 'no'];
    database()->replace(database()->options, $row);
    schedule_sending(0);
}

function schedule_sending(int $delay_seconds): void
{
    if (!wp_next_scheduled(SEND_HOOK)) {
        wp_schedule_single_event(time() + $delay_seconds, SEND_HOOK);
    }
}

function send_entries(): void
{
    $database = database();
    $query = "SELECT option_name, option_value FROM $database->options WHERE option_name LIKE %s LIMIT %d";
    $query = $database->prepare($query, $database->esc_like(ENTRY_PREFIX) . '%', ENTRIES_PER_RUN);
    $rows = (array) $database->get_results($query, 'ARRAY_A');
    foreach ($rows as $row) {
        if (!send_entry(substr($row['option_name'], strlen(ENTRY_PREFIX)))) {
            schedule_sending(RETRY_SECONDS);
            return;
        }
        // The value is compared too, so an entry that was added again meanwhile stays.
        $database->delete($database->options, $row);
    }
    if (count($rows) === ENTRIES_PER_RUN) {
        schedule_sending(0);
    }
}

/** False if it must be tried again. */
function send_entry(string $name): bool
{
    if (!is_connected() && connect() !== '') {
        return false;
    }
    if ($name === PRODUCTS_ENTRY) {
        $answer = announce('products_changed');
    } else {
        $report = order_report((int) $name);
        if ($report === null) {
            return true;
        }
        $answer = post('orders', $report);
    }
    if (in_array($answer['status'], [400, 413, 422], true)) {
        error_log("Aisle refused the report of $name: {$answer['problem']}");
        return true;
    }
    if (in_array($answer['status'], [401, 409], true)) {
        delete_option(CONNECTION_OPTION);
    }
    return $answer['problem'] === '';
}

function database(): \wpdb
{
    return $GLOBALS['wpdb'];
}
