<?php
/**
 * What the settings are, and which values are valid.
 *
 * @package Guichet
 */

defined( 'ABSPATH' ) || exit;

const GUICHET_MIN_SECRET_LENGTH = 32;

/** They are one array because WordPress's list of all options shows any plain text, and would show the secret. */
function guichet_saved_settings(): array {
	$defaults = array(
		'url'    => '',
		'secret' => '',
		'color'  => '#3b4fd0',
	);
	return wp_parse_args( get_option( 'guichet', array() ), $defaults );
}

/** The settings in force: a constant in wp-config.php comes before what was saved. */
function guichet_settings(): array {
	$settings = guichet_saved_settings();
	if ( defined( 'GUICHET_URL' ) ) {
		$settings['url'] = untrailingslashit( (string) GUICHET_URL );
	}
	if ( defined( 'GUICHET_SECRET' ) ) {
		$settings['secret'] = (string) GUICHET_SECRET;
	}
	return $settings;
}

/** Whether it is an http or https address with no password, query or fragment. It may have a path. */
function guichet_is_address( string $url ): bool {
	return preg_match( '~^https?://[^?#@]+$~', $url ) && filter_var( $url, FILTER_VALIDATE_URL );
}

/** Guichet itself refuses to start with a shorter one. */
function guichet_is_secret( string $secret ): bool {
	return strlen( $secret ) >= GUICHET_MIN_SECRET_LENGTH;
}

/** The shop's origin, as a browser writes it. */
function guichet_shop_origin(): string {
	$home = wp_parse_url( home_url() );
	$port = isset( $home['port'] ) ? ':' . $home['port'] : '';
	return strtolower( $home['scheme'] . '://' . $home['host'] . $port );
}
