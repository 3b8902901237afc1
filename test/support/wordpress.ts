// Debian's WordPress with the plugin, in a sub-folder and with plain permalinks, on a MariaDB and a PHP of its own.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { tmpdir, userInfo } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { ROOT } from "./command.ts";

const WORDPRESS = process.env.TEST_WORDPRESS ?? "/usr/share/wordpress";
const THEME = join(WORDPRESS, "wp-content/themes/twentytwentythree");
const MARIADB = "/usr/sbin/mariadbd";
const PACKAGES = "wordpress wordpress-theme-twentytwentythree php-cli php-mysql mariadb-server-core";
export const PLUGIN = `${ROOT}wordpress/guichet`;
export const PASSWORD = "a password for tests";

export const run = promisify(execFile);

/** Its users are admin, alice and bob, with the ids 1, 2 and 3. It takes any host for its own, under /shop. */
export async function startWordPress() {
  const missing = [THEME, MARIADB].filter((path) => !fs.existsSync(path));
  if (missing.length > 0) throw new Error(`these tests need ${missing.join(" and ")}: apt-get install ${PACKAGES}`);
  const folder = fs.mkdtempSync(join(tmpdir(), "guichet-wordpress-"));
  const children = [];
  const settings = ["-d", `auto_prepend_file=${folder}/prepend.php`];

  /** Gives the match of `ready` in what the program logs. */
  function start(program, args, ready) {
    const child = spawn(program, args, { env: { PATH: process.env.PATH }, stdio: ["ignore", "ignore", "pipe"] });
    children.push(child);
    let logged = "";
    return new Promise((resolve, reject) => {
      child.on("error", reject).on("close", () => reject(new Error(`${program} did not start: ${logged}`)));
      child.stderr.on("data", (chunk) => {
        logged += chunk;
        if (ready.test(logged)) resolve(ready.exec(logged)[0]);
      });
    });
  }

  async function stop() {
    await Promise.all(children.map((child) => child.kill("SIGKILL") && once(child, "close")));
    fs.rmSync(folder, { recursive: true, force: true });
  }

  /** Runs PHP inside WordPress, and gives what it prints. */
  async function php(code, before = "") {
    const script = `require '${folder}/prepend.php'; ${before} require ABSPATH . 'wp-load.php';
      require_once ABSPATH . 'wp-admin/includes/admin.php'; ${code}`;
    return (await run("php", ["-r", script])).stdout;
  }

  try {
    layOut(folder);
    const [origin] = await Promise.all([
      start("php", [...settings, "-S", "127.0.0.1:0", "-t", `${folder}/www`], /http:\/\/[\d.:]+/),
      start(MARIADB, mariadbOptions(folder), /ready for connections/),
    ]);
    await php(INSTALL, "define('WP_INSTALLING', true);");
    return {
      origin,
      php,
      stop,
      /** Stands for lines of wp-config.php. */
      define: (constants) => fs.writeFileSync(`${folder}/constants.json`, JSON.stringify(constants)),
      /** What PHP has logged, but for the deprecations in WordPress's own files, of which 6.1 has several. */
      notices: () =>
        fs
          .readFileSync(`${folder}/php.log`, "utf8")
          .split("\n")
          .filter((line) => line !== "" && !(line.includes("PHP Deprecated") && line.includes(` in ${WORDPRESS}/`))),
    };
  } catch (error) {
    await stop();
    throw error;
  }
}

/** WordPress's files are links, so only the configuration and wp-content are the test's own. */
function layOut(folder) {
  const site = `${folder}/www/shop`;
  for (const path of ["data/wordpress", "www/shop/wp-content/themes", "www/shop/wp-content/mu-plugins"])
    fs.mkdirSync(join(folder, path), { recursive: true });
  for (const name of fs.readdirSync(WORDPRESS))
    if (name !== "wp-config.php" && name !== "wp-content") fs.symlinkSync(join(WORDPRESS, name), join(site, name));
  fs.cpSync(THEME, `${site}/wp-content/themes/twentytwentythree`, { recursive: true });
  fs.cpSync(PLUGIN, `${site}/wp-content/plugins/guichet`, { recursive: true });
  fs.writeFileSync(`${folder}/prepend.php`, `<?php define('ABSPATH', '${site}/');`);
  fs.writeFileSync(`${folder}/constants.json`, "{}");
  fs.writeFileSync(`${folder}/php.log`, "");
  fs.writeFileSync(`${site}/wp-config.php`, configuration(folder));
  fs.writeFileSync(`${site}/wp-content/mu-plugins/test.php`, MUST_USE);
}

/** With no accounts and no InnoDB, it starts at once on an empty folder. */
function mariadbOptions(folder) {
  return [
    "--no-defaults",
    `--datadir=${folder}/data`,
    `--tmpdir=${folder}`,
    `--socket=${folder}/db.sock`,
    `--user=${userInfo().username}`,
    ..."--skip-networking --skip-grant-tables --skip-innodb --default-storage-engine=MyISAM --sync-frm=0".split(" "),
  ];
}

const configuration = (folder) => `<?php
$_SERVER['HTTP_HOST'] ??= '127.0.0.1';
$constants = json_decode(file_get_contents('${folder}/constants.json'), true) + [
  'DB_HOST' => 'localhost:${folder}/db.sock', 'DB_NAME' => 'wordpress', 'DB_USER' => 'test', 'DB_PASSWORD' => '',
  'WP_HOME' => "http://{$_SERVER['HTTP_HOST']}/shop", 'WP_SITEURL' => "http://{$_SERVER['HTTP_HOST']}/shop",
  'WP_DEBUG' => true, 'WP_DEBUG_DISPLAY' => false, 'WP_DEBUG_LOG' => '${folder}/php.log',
  'WP_HTTP_BLOCK_EXTERNAL' => true, 'DISABLE_WP_CRON' => true, 'AUTOMATIC_UPDATER_DISABLED' => true,
];
foreach ($constants as $name => $value) define($name, $value);
$table_prefix = 'wp_';
require ABSPATH . 'wp-settings.php';
`;

const MUST_USE = `<?php
foreach (['core', 'plugins', 'themes'] as $kind) remove_action('admin_init', "_maybe_update_$kind");
add_filter('pre_wp_mail', '__return_true');
add_filter('pre_option_show_avatars', '__return_zero');
// WooCommerce hides it from customers too.
add_filter('show_admin_bar', '__return_false');
`;

const INSTALL = `
require ABSPATH . 'wp-admin/includes/upgrade.php';
// The installer would try pretty permalinks with a request.
add_filter('pre_http_request', fn() => new WP_Error('off'));
wp_install('The shop', 'admin', 'admin@shop.example', false, '', '${PASSWORD}');
foreach (['alice', 'bob'] as $name) wp_create_user($name, '${PASSWORD}', "$name@example.com");
activate_plugin('guichet/guichet.php');
`;
