//! Where a WordPress page's REST API is.

use crate::{find, get, get_text, global};

/// The route goes after the root's last slash, in "/wp-json/", "/wp-json/?lang=fr" or "/index.php?rest_route=/".
pub fn rest_address(route: &str) -> String {
    let link = find(&global("document"), "link[rel='https://api.w.org/']");
    let root = get(&link, "href").as_string().unwrap_or_else(|| {
        // Plugins often remove the link. This form works under any permalink setting.
        let ajax = get_text(&global("woocommerce_params"), "wc_ajax_url");
        ajax.split_once('?').map_or("/", |(home, _)| home).to_owned() + "?rest_route=/"
    });
    let end = root.bytes().rposition(|byte| byte == b'/').map_or(0, |slash| slash + 1);
    let (path, query) = root.split_at(end);
    path.to_owned() + route + query
}
