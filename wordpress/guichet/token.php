<?php
/**
 * Tells the shop's own pages who is signed in, at POST /?guichet-token.
 *
 * It is not a REST route or an admin-ajax action, since WordPress lets other origins read those with the visitor's
 * cookies. The REST API makes up for that with a nonce, which a cached page cannot hold.
 *
 * @package Guichet
 */

defined( 'ABSPATH' ) || exit;

/** The widget asks for another token whenever it needs one. */
const GUICHET_TOKEN_LIFE = 5 * MINUTE_IN_SECONDS;

add_action( 'init', 'guichet_answer_token_request' );

/** Ends the request if it is for a token. */
function guichet_answer_token_request(): void {
	if ( ! isset( $_GET['guichet-token'] ) ) {
		return;
	}
	header( 'Cache-Control: no-store, private' );
	send_nosniff_header();

	// Some caches store a GET whatever its headers say.
	if ( 'POST' !== $_SERVER['REQUEST_METHOD'] ) {
		header( 'Allow: POST' );
		wp_send_json( array( 'error' => 'a token is only given to a POST' ), 405 );
	}
	// Sending no CORS header would not be enough, since a host or another plugin may add one to every answer.
	if ( get_http_origin() !== guichet_shop_origin() ) {
		wp_send_json( array( 'error' => 'a token is only given to pages of ' . guichet_shop_origin() ), 403 );
	}

	$secret   = guichet_settings()['secret'];
	$customer = is_user_logged_in() && guichet_is_secret( $secret ) ? (string) get_current_user_id() : null;
	wp_send_json(
		array(
			'customer' => $customer,
			'token'    => null === $customer ? null : guichet_token( $customer, $secret ),
		)
	);
}

/** A JWT, signed with HS256. */
function guichet_token( string $customer, string $secret ): string {
	$claims = array(
		'sub' => $customer,
		'exp' => time() + GUICHET_TOKEN_LIFE,
	);
	$signed = guichet_base64url( '{"alg":"HS256"}' ) . '.' . guichet_base64url( wp_json_encode( $claims ) );
	return $signed . '.' . guichet_base64url( hash_hmac( 'sha256', $signed, $secret, true ) );
}

/** The encoding of a JWT's parts. */
function guichet_base64url( string $bytes ): string {
	return rtrim( strtr( base64_encode( $bytes ), '+/', '-_' ), '=' );
}
