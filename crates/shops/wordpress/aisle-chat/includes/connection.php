<?php

/**
 * Introduces the shop to the server, and tells the administrator how that went.
 */

declare(strict_types=1);

namespace AisleChat;

const CONNECTION_OPTION = 'aisle_chat_connection';

function hook_connection(): void
{
    add_action('admin_notices', __NAMESPACE__ . '\show_connection');
    add_filter('plugin_action_links_' . plugin_basename(dirname(__DIR__) . '/aisle-chat.php'), function (array $links) {
        return array_merge([sprintf('<a href="%s">Dashboard</a>', esc_url(site('dashboard')))], $links);
    });
}

/** Differs after an update and in a staging copy, which therefore introduce themselves again. */
function connection_fingerprint(): string
{
    $home = set_url_scheme((string) get_option('home'), 'https');
    return hash('sha256', implode("\n", [$home, site('api'), site('key'), site('version')]));
}

function is_connected(): bool
{
    return get_option(CONNECTION_OPTION) === connection_fingerprint();
}

/** @return array{status: int, problem: string} */
function announce(string $event): array
{
    // Not home_url(), which translation plugins change from one request to the next.
    $home = (string) get_option('home');
    $home = is_ssl() ? set_url_scheme($home, 'https') : $home;
    return post('wordpress', ['event' => $event, 'home' => $home, 'version' => site('version')]);
}

/** Returns the problem, or an empty string. */
function connect(): string
{
    $problem = announce('connected')['problem'];
    update_option(CONNECTION_OPTION, $problem === '' ? connection_fingerprint() : '', true);
    return $problem;
}

function disconnect(): void
{
    if (is_connected()) {
        announce('disconnected');
    }
    delete_option(CONNECTION_OPTION);
    wp_unschedule_hook(SEND_HOOK);
}

/** Activation leads to the Plugins page. Only that page waits for the server, so an outage slows no other. */
function show_connection(): void
{
    if (is_connected() || !current_user_can('activate_plugins')) {
        return;
    }
    if (($GLOBALS['pagenow'] ?? '') !== 'plugins.php') {
        show_notice('warning', 'Aisle is not connected.', admin_url('plugins.php'), 'Connect');
        return;
    }
    $problem = connect();
    if ($problem === '') {
        schedule_sending(0);
        show_notice('success', 'Aisle is connected, and the chat is on your shop.', home_url('/'), 'Try it');
    } else {
        show_notice('error', "Aisle is not connected. $problem", admin_url('plugins.php'), 'Try again');
    }
}

function show_notice(string $kind, string $text, string $address, string $label): void
{
    $html = '<div class="notice notice-%s"><p>%s <a href="%s">%s</a></p></div>';
    printf($html, esc_attr($kind), esc_html($text), esc_url($address), esc_html($label));
}
