<?php

// The parts of WordPress and WooCommerce that the plugin calls, for the type checker. They are never run.

namespace {
    function add_action(string $hook, callable $callback, int $priority = 10, int $arguments = 1): bool {}
    function add_filter(string $hook, callable $callback): bool {}
    function admin_url(string $path): string {}
    function apply_filters(string $hook, mixed $value, mixed ...$more): mixed {}
    function current_user_can(string $capability): bool {}
    function delete_option(string $name): bool {}
    function delete_post_meta_by_key(string $key): bool {}
    function esc_attr(string $text): string {}
    function esc_html(string $text): string {}
    function esc_url(string $url): string {}
    function get_current_user_id(): int {}
    function get_option(string $name): mixed {}
    function get_post_type(int $id): string|false {}
    function get_sites(array $query): array|int {}
    function home_url(string $path): string {}
    function is_multisite(): bool {}
    function is_ssl(): bool {}
    function is_user_logged_in(): bool {}
    function plugin_basename(string $file): string {}
    function register_deactivation_hook(string $file, callable $callback): void {}
    function register_rest_route(string $namespace, string $route, array $options): bool {}
    function restore_current_blog(): bool {}
    function set_url_scheme(string $url, string $scheme): string {}
    function switch_to_blog(int $id): bool {}
    function update_option(string $name, mixed $value, bool $autoload): bool {}
    function wp_generate_uuid4(): string {}
    function wp_get_environment_type(): string {}
    function wp_has_consent(string $category): bool {}
    function wp_json_encode(mixed $value): string|false {}
    function wp_next_scheduled(string $hook): int|false {}
    function wp_parse_url(string $url, int $component): mixed {}
    function wp_print_inline_script_tag(string $script, array $attributes): void {}
    function wp_remote_post(string $url, array $options): array|WP_Error {}
    function wp_remote_retrieve_body(array $response): string {}
    function wp_remote_retrieve_response_code(array $response): int|string {}
    function wp_schedule_single_event(int $time, string $hook): bool {}
    function wp_send_json(mixed $value): void {}
    function wp_strip_all_tags(string $text): string {}
    function wp_unschedule_hook(string $hook): int|false {}

    class WP_Error
    {
        public function get_error_message(): string {}
    }

    class WP_REST_Request
    {
        public function get_body(): ?string {}
        public function get_header(string $name): ?string {}
    }

    class wpdb
    {
        public string $options;
        public string $prefix;
        public function delete(string $table, array $where): int|false {}
        public function esc_like(string $text): string {}
        public function get_results(string $query, string $output): ?array {}
        public function get_var(string $query): ?string {}
        public function prepare(string $query, mixed ...$values): string {}
        public function query(string $query): int|bool {}
        public function replace(string $table, array $row): int|false {}
    }

    function wc_get_checkout_url(): string {}
    function wc_get_order(int $id): WC_Order|WC_Order_Refund|false {}
    function wc_get_order_status_name(string $status): string {}
    /** @return array<string, string> */
    function wc_get_order_statuses(): array {}
    /** @return WC_Order[] */
    function wc_get_orders(array $query): array {}
    function wc_get_price_decimals(): int {}

    class WC_AJAX
    {
        public static function get_endpoint(string $action): string {}
    }

    class WC_Data_Store
    {
        public static function load(string $kind): WC_Data_Store {}
        public function has_callable(string $method): bool {}
        /** @return \Automattic\WooCommerce\Admin\Features\Fulfillments\Fulfillment[] */
        public function read_fulfillments(string $class, string $id): array {}
    }

    class WC_DateTime extends DateTime
    {
        public function date(string $format): string {}
    }

    class WC_Order
    {
        public function delete_meta_data(string $key): void {}
        public function get_billing_email(): string {}
        public function get_currency(): string {}
        public function get_customer_id(): int {}
        public function get_date_created(): ?WC_DateTime {}
        public function get_id(): int {}
        /** @return WC_Order_Item[] */
        public function get_items(): array {}
        public function get_meta(string $key): mixed {}
        public function get_order_number(): string|int {}
        public function get_qty_refunded_for_item(int $item_id): int|float {}
        public function get_status(): string {}
        public function get_tax_refunded_for_item(int $item_id, int $rate_id): float|string {}
        public function get_total(): float|string {}
        public function get_total_refunded(): float|string {}
        public function get_total_refunded_for_item(int $item_id): float|string {}
        public function get_type(): string {}
        public function has_status(array $statuses): bool {}
        public function update_meta_data(string $key, mixed $value): void {}
    }

    class WC_Order_Refund {}

    class WC_Order_Item
    {
        public function get_id(): int {}
        public function get_name(): string {}
        public function get_quantity(): int|float {}
    }

    class WC_Order_Item_Product extends WC_Order_Item
    {
        public function get_product_id(): int {}
        /** @return array{total: array<int, string>} */
        public function get_taxes(): array {}
        public function get_total(): string {}
        public function get_total_tax(): string {}
        public function get_variation_id(): int {}
    }
}

namespace Automattic\WooCommerce\Utilities {
    class FeaturesUtil
    {
        public static function declare_compatibility(string $feature, string $plugin_file): bool {}
    }
}

namespace Automattic\WooCommerce\Admin\Features\Fulfillments {
    class Fulfillment
    {
        public function get_is_fulfilled(): bool {}
        public function get_shipment_provider(): ?string {}
        public function get_tracking_number(): ?string {}
        public function get_tracking_url(): ?string {}
    }
}
