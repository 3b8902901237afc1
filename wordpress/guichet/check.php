<?php
/**
 * Says what is wrong with the settings. Each function gives a sentence, or null if nothing is.
 *
 * @package Guichet
 */

defined( 'ABSPATH' ) || exit;

/** What keeps browsers from loading the widget from that address. */
function guichet_address_problem( string $url ): ?string {
	if ( ! guichet_is_address( $url ) ) {
		return __( 'The address must look like https://help.shop.example, with no password, "?" or "#" in it.', 'guichet' );
	}
	if ( 'http' === wp_parse_url( $url, PHP_URL_SCHEME ) && wp_is_home_url_using_https() ) {
		return __( 'The address must start with https://, since this site does.', 'guichet' );
	}
	return null;
}

/** What keeps that from being Guichet's secret. */
function guichet_secret_problem( string $secret ): ?string {
	/* translators: %d: a number of characters. */
	$too_short = __( 'The secret must have at least %d characters.', 'guichet' );
	return guichet_is_secret( $secret ) ? null : sprintf( $too_short, GUICHET_MIN_SECRET_LENGTH );
}

/** What keeps a customer from being signed in, with the settings in force. */
function guichet_connection_problem(): ?string {
	list( 'url' => $url, 'secret' => $secret ) = guichet_settings();
	if ( '' === $url ) {
		return __( 'The chat is off until you give the address of Guichet.', 'guichet' );
	}
	if ( '' === $secret ) {
		return guichet_address_problem( $url ) ?? __( 'Every customer is a guest until you give the secret.', 'guichet' );
	}
	return guichet_address_problem( $url ) ?? guichet_secret_problem( $secret ) ?? guichet_desk_problem( $url, $secret );
}

/** Lists the conversations of a customer who does not exist, as the widget would. That changes nothing in Guichet. */
function guichet_desk_problem( string $url, string $secret ): ?string {
	$origin   = guichet_shop_origin();
	$response = wp_remote_get(
		"$url/v1/conversations",
		array(
			'redirection' => 0,
			'headers'     => array(
				'Authorization' => 'Bearer ' . guichet_token( 'wordpress-check', $secret ),
				'Origin'        => $origin,
			),
		)
	);
	if ( is_wp_error( $response ) ) {
		/* translators: %s: an error message. */
		return sprintf( __( 'WordPress cannot reach Guichet: %s', 'guichet' ), $response->get_error_message() );
	}

	$body = json_decode( wp_remote_retrieve_body( $response ), true );
	if ( isset( $body['items'] ) ) {
		return null;
	}
	switch ( $body['code'] ?? null ) {
		case 'unauthorized':
			return __( 'Guichet refuses the secret. Check that it is the same as GUICHET_SECRET, and that the clocks of both servers are right.', 'guichet' );
		case 'forbidden':
			/* translators: %s: the site's origin, such as https://shop.example. */
			return sprintf( __( 'Guichet does not allow this site yet. Add %s to its origins.', 'guichet' ), $origin );
		default:
			/* translators: %d: an HTTP status. */
			return sprintf( __( 'That address does not answer as Guichet does (HTTP status %d).', 'guichet' ), wp_remote_retrieve_response_code( $response ) );
	}
}
