<?php
/**
 * Deletes the settings, and the secret with them, when the plugin is deleted.
 *
 * @package Guichet
 */

defined( 'WP_UNINSTALL_PLUGIN' ) || exit;

delete_option( 'guichet' );

if ( is_multisite() ) {
	// A number of 0 lifts the limit of 100 sites.
	foreach ( get_sites( array( 'number' => 0 ) ) as $guichet_site ) {
		delete_blog_option( $guichet_site->id, 'guichet' );
	}
}
