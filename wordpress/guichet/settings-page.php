<?php
/**
 * The page under Settings, Guichet. WordPress's options.php checks the nonce and the capability when it is saved.
 *
 * @package Guichet
 */

defined( 'ABSPATH' ) || exit;

require __DIR__ . '/check.php';

add_action( 'init', 'guichet_load_translations' );
add_action( 'admin_init', 'guichet_register_settings' );
add_action( 'admin_menu', 'guichet_add_settings_page' );
add_filter( 'option_page_capability_guichet', 'guichet_capability' );
add_filter( 'plugin_action_links_' . plugin_basename( __DIR__ . '/guichet.php' ), 'guichet_add_settings_link' );

/** Only the admin pages have texts. The widget gets its own from Guichet. */
function guichet_load_translations(): void {
	load_plugin_textdomain( 'guichet', false, plugin_basename( __DIR__ ) . '/languages' );
}

/** The address puts a script on every page, which a network does not let the administrator of one site do. */
function guichet_capability(): string {
	return is_multisite() ? 'manage_network_options' : 'manage_options';
}

/** Adds the page to the menu. */
function guichet_add_settings_page(): void {
	add_options_page( 'Guichet', 'Guichet', guichet_capability(), 'guichet', 'guichet_show_settings_page' );
}

/** Adds a link to the plugin's row in the list of plugins. */
function guichet_add_settings_link( array $links ): array {
	$url = admin_url( 'options-general.php?page=guichet' );
	return array_merge( array( sprintf( '<a href="%s">%s</a>', esc_url( $url ), esc_html__( 'Settings', 'guichet' ) ) ), $links );
}

/** Declares the option and its fields. */
function guichet_register_settings(): void {
	register_setting( 'guichet', 'guichet', array( 'sanitize_callback' => 'guichet_sanitize_settings' ) );
	add_settings_section( 'guichet', '', '__return_null', 'guichet' );
	$labels = array(
		'url'    => __( 'Address of Guichet', 'guichet' ),
		'secret' => __( 'Secret', 'guichet' ),
		'color'  => __( 'Color', 'guichet' ),
	);
	foreach ( $labels as $name => $label ) {
		add_settings_field( $name, $label, "guichet_show_{$name}_field", 'guichet', 'guichet', array( 'label_for' => "guichet-$name" ) );
	}
}

/**
 * Takes each field that is valid, and keeps the saved value of the others.
 *
 * @param mixed $input The form's fields.
 */
function guichet_sanitize_settings( $input ): array {
	$settings = guichet_saved_settings();
	$input    = array_map( 'trim', array_filter( (array) $input, 'is_string' ) );
	$url      = untrailingslashit( $input['url'] ?? $settings['url'] );
	$secret   = $input['secret'] ?? '';
	$color    = $input['color'] ?? '';

	// An empty address turns the widget off, whereas an empty secret means that none was typed.
	$url_problem    = '' === $url ? null : guichet_address_problem( $url );
	$secret_problem = '' === $secret ? null : guichet_secret_problem( $secret );
	foreach ( array_filter( array( $url_problem, $secret_problem ) ) as $index => $problem ) {
		add_settings_error( 'guichet', "guichet-$index", esc_html( $problem . ' ' . __( 'It was not saved.', 'guichet' ) ) );
	}
	return array(
		'url'    => $url_problem ? $settings['url'] : $url,
		'secret' => $secret_problem || '' === $secret ? $settings['secret'] : $secret,
		'color'  => preg_match( '/^#[0-9a-f]{6}$/i', $color ) ? $color : $settings['color'],
	);
}

/** Shows whether the settings work, and the form. */
function guichet_show_settings_page(): void {
	$problem = guichet_connection_problem();
	echo '<div class="wrap"><h1>Guichet</h1>';
	printf(
		'<div id="guichet-status" class="notice inline notice-%s"><p>%s</p></div>',
		$problem ? 'warning' : 'success',
		esc_html( $problem ?? __( 'Guichet answers, allows this site and accepts the secret.', 'guichet' ) )
	);
	echo '<form method="post" action="options.php">';
	settings_fields( 'guichet' );
	do_settings_sections( 'guichet' );
	printf( '<p>%s</p>', esc_html__( 'If you use a page cache, empty it after you change the address or the color.', 'guichet' ) );
	submit_button();
	echo '</form></div>';
}

/** The address. */
function guichet_show_url_field(): void {
	printf(
		'<input id="guichet-url" name="guichet[url]" type="text" inputmode="url" class="regular-text code" value="%s"%s>',
		esc_attr( guichet_settings()['url'] ),
		disabled( defined( 'GUICHET_URL' ), true, false )
	);
	guichet_describe_field( 'GUICHET_URL', __( 'Such as https://help.shop.example. Leave it empty to turn the chat off.', 'guichet' ) );
}

/** The secret, which is never sent back to the browser. */
function guichet_show_secret_field(): void {
	printf(
		'<input id="guichet-secret" name="guichet[secret]" type="password" class="regular-text" autocomplete="new-password"%s>',
		disabled( defined( 'GUICHET_SECRET' ), true, false )
	);
	$description = '' === guichet_settings()['secret']
		? __( 'The value of GUICHET_SECRET on the server that runs Guichet.', 'guichet' )
		: __( 'A secret is saved. Leave this empty to keep it.', 'guichet' );
	guichet_describe_field( 'GUICHET_SECRET', $description );
}

/** The widget's accent. */
function guichet_show_color_field(): void {
	printf( '<input id="guichet-color" name="guichet[color]" type="color" value="%s">', esc_attr( guichet_settings()['color'] ) );
}

/** Shows the description, or else that the constant has taken the field's place. */
function guichet_describe_field( string $constant, string $description ): void {
	/* translators: %s: the name of a PHP constant. */
	$overridden = sprintf( __( 'This is set by %s in wp-config.php.', 'guichet' ), $constant );
	printf( '<p class="description">%s</p>', esc_html( defined( $constant ) ? $overridden : $description ) );
}
