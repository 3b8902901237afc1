<?php
/**
 * Plugin Name:       Guichet
 * Description:       Adds Guichet's support chat to your pages, and signs your customers in to it.
 * Version:           0.1.0
 * Requires at least: 6.1
 * Requires PHP:      7.4
 * License:           MIT
 * Text Domain:       guichet
 * Domain Path:       /languages
 * Update URI:        false
 *
 * @package Guichet
 */

defined( 'ABSPATH' ) || exit;

require __DIR__ . '/settings.php';
require __DIR__ . '/token.php';
if ( is_admin() ) {
	require __DIR__ . '/settings-page.php';
}

add_action( 'wp_head', 'guichet_add_widget' );
add_action( 'login_head', 'guichet_add_widget_after_sign_out' );

/**
 * Adds the same bytes for every visitor, so a cache may give the page to anyone.
 *
 * The settings are in a tag that is no script, so it does not matter how scripts are deferred, joined or reordered.
 */
function guichet_add_widget(): void {
	$settings = guichet_settings();
	if ( ! guichet_is_address( $settings['url'] ) || ! apply_filters( 'guichet_show_widget', true ) ) {
		return;
	}
	printf(
		'<meta name="guichet" content="%s" data-token-url="%s" data-color="%s">' . "\n",
		esc_url( $settings['url'] . '/widget.js' ),
		esc_url( home_url( '/?guichet-token', 'relative' ) ),
		esc_attr( $settings['color'] )
	);
	wp_enqueue_script( 'guichet', plugins_url( 'loader.js', __FILE__ ), array(), '0.1.0', true );
}

/** Signing out may end on WordPress's own form. The widget must run there to end the conversation's token. */
function guichet_add_widget_after_sign_out(): void {
	if ( isset( $_GET['loggedout'] ) ) {
		guichet_add_widget();
	}
}
