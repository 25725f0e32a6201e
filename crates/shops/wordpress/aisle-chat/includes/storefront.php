<?php

/**
 * What every page of the shop gets. It is the same for all visitors, so a page cache can keep it.
 */

declare(strict_types=1);

namespace AisleChat;

const TOKEN_SECONDS = 900;

function hook_storefront(): void
{
    // The head, because the checkout of a block theme has no footer. Late, so that it delays nothing of the theme's.
    add_action('wp_head', __NAMESPACE__ . '\print_tags', 100);
    add_action('wc_ajax_aisle_customer', __NAMESPACE__ . '\send_customer_token');
    // WP Rocket's combiner ignores the tag's attributes.
    add_filter('rocket_minify_excluded_external_js', function ($hosts): array {
        return array_merge((array) $hosts, [(string) wp_parse_url(site('api'), PHP_URL_HOST)]);
    });
}

/** Printed, not enqueued, since optimisers combine and move the scripts in WordPress's queue. */
function print_tags(): void
{
    if (!apply_filters('aisle_chat_is_shown', true)) {
        return;
    }
    printf('<meta name="aisle-checkout" content="%s">', esc_url(wc_get_checkout_url()));
    echo "\n", site('tag'), "\n";
    wp_print_inline_script_tag((string) file_get_contents(__DIR__ . '/../storefront.js'), [
        'data-customer-url' => \WC_AJAX::get_endpoint('aisle_customer'),
        'data-cfasync' => 'false',
        'data-no-defer' => '1',
        'data-no-optimize' => '1',
        'data-noptimize' => '1',
        'nowprocket' => true,
    ]);
}

/** Only a POST gets a token, since no cache keeps the answer to one. */
function send_customer_token(): void
{
    $is_given = ($_SERVER['REQUEST_METHOD'] ?? '') === 'POST' && is_user_logged_in() && is_connected();
    wp_send_json(['token' => $is_given ? customer_token(get_current_user_id()) : '']);
}

/** A JWT. It has no email address, because WordPress lets a customer set any without proof. */
function customer_token(int $user_id): string
{
    $encode = fn(string $bytes): string => rtrim(strtr(base64_encode($bytes), '+/', '-_'), '=');
    $header = ['alg' => 'HS256', 'typ' => 'JWT', 'kid' => 'shop'];
    $claims = ['iss' => 'woocommerce', 'sub' => (string) $user_id, 'exp' => time() + TOKEN_SECONDS];
    $signed = $encode((string) wp_json_encode($header)) . '.' . $encode((string) wp_json_encode($claims));
    return $signed . '.' . $encode(hash_hmac('sha256', $signed, site('key'), true));
}
