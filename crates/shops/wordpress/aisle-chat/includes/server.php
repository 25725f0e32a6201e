<?php

/**
 * The Aisle server that this copy was downloaded from, and the signature on all that passes between the two.
 */

declare(strict_types=1);

namespace AisleChat;

const SIGNATURE_TOLERANCE_SECONDS = 300;

/** One of the values that the server wrote into site.php: api, dashboard, key, tag or version. */
function site(string $name): string
{
    /** @var array<string, string>|null $site */
    static $site = null;
    $site ??= require __DIR__ . '/../site.php';
    return $site[$name];
}

function signature(string $body, int $seconds): string
{
    return "t=$seconds,v1=" . hash_hmac('sha256', "$seconds.$body", site('key'));
}

function is_signed(\WP_REST_Request $request): bool
{
    $header = (string) $request->get_header('aisle-signature');
    $seconds = (int) substr($header, strlen('t='));
    return abs(time() - $seconds) <= SIGNATURE_TOLERANCE_SECONDS
        && hash_equals(signature((string) $request->get_body(), $seconds), $header);
}

/**
 * @param array<string, mixed> $message
 * @return array{status: int, problem: string} The status is 0 if there was no answer.
 */
function post(string $route, array $message): array
{
    $body = (string) wp_json_encode($message);
    $headers = ['Content-Type' => 'application/json', 'Aisle-Signature' => signature($body, time())];
    $options = ['body' => $body, 'headers' => $headers, 'timeout' => 10, 'redirection' => 0];
    $response = wp_remote_post(site('api') . "/$route", $options);
    if ($response instanceof \WP_Error) {
        $cause = $response->get_error_message();
        return ['status' => 0, 'problem' => sprintf('The shop cannot reach %s: %s', site('api'), $cause)];
    }
    $status = (int) wp_remote_retrieve_response_code($response);
    $answer = (array) json_decode(wp_remote_retrieve_body($response), true);
    $problem = is_string($answer['error'] ?? null) ? $answer['error'] : "The server answered $status.";
    return ['status' => $status, 'problem' => $status >= 200 && $status < 300 ? '' : $problem];
}
