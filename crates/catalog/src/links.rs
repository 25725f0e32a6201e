//! Links for products whose source gives none. They are computed when a catalog is loaded, since the site's address can
//! change after an import.

use aisle_api::catalog::Format;
use aisle_language::text::is_listed;
use aisle_outbound::is_loopback;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use url::Url;

use crate::{Catalog, Contents, Product, product::DEMO_PAGES};

const PRODUCT_FOLDERS: &str = "products product produkt produit producto prodotto produto";
const PATH_SEGMENT: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_');

/// The positions of the products that have no page of their own.
pub fn unaddressed(contents: &Contents) -> Vec<usize> {
    let lacks_one = |url: &str| contents.source.is_some() && (url.is_empty() || url.starts_with(DEMO_PAGES));
    (0..contents.products.len()).filter(|&position| lacks_one(&contents.products[position].url)).collect()
}

/// Links each to the shop, or else to the demo shop, or else to nothing.
pub fn assign(contents: &mut Contents, positions: &[usize], site_address: &str, has_demo: bool) {
    let Some(source) = &contents.source else { return };
    // After a crawl of the demo shop, the site's address is this server, not a real shop.
    let site_address = if has_demo && is_local(site_address) { "" } else { site_address };
    let shop = [&source.shop_url, site_address].into_iter().find_map(|address| Url::parse(address).ok());
    let shop = shop.as_ref().map(|shop| shop[..url::Position::AfterPath].trim_end_matches('/'));
    for &position in positions {
        let product = &mut contents.products[position];
        let in_demo = || has_demo.then(|| format!("{DEMO_PAGES}{}", segment(&product.handle)));
        product.url = shop.and_then(|shop| page(shop, source.format, product)).or_else(in_demo).unwrap_or_default();
    }
}

impl Catalog {
    /// The product whose page is at an address.
    pub fn at_address(&self, address: &str) -> Option<&Product> {
        let url = Url::parse(address).ok()?;
        let parameter = |wanted: &str| url.query_pairs().find(|(name, _)| name == wanted).map(|(_, value)| value);
        // WordPress's plain permalinks.
        let plain = parameter("product").and_then(|handle| self.by_handle(&handle));
        if let Some(product) = plain.or_else(|| self.by_id(&parameter("p")?)) {
            return Some(product);
        }
        let path = url.path().trim_end_matches('/');
        let (folder, name) = path.rsplit_once('/')?;
        let handle = percent_decode_str(name).decode_utf8_lossy();
        let product = self.by_handle(&handle).or_else(|| self.by_handle(handle.strip_suffix(".html")?))?;
        let is_own = url.join(&product.url).is_ok_and(|own| own.path().trim_end_matches('/') == path);
        let is_in_products = is_listed(PRODUCT_FOLDERS, folder.rsplit('/').next()?);
        ((is_own && !product.url.is_empty()) || is_in_products).then_some(product)
    }
}

/// WordPress, Adobe Commerce and PrestaShop serve a product by its number whatever the shop's own address scheme is.
fn page(shop: &str, format: Format, product: &Product) -> Option<String> {
    let number = product.id.parse::<u64>().ok();
    match format {
        Format::ShopifyCsv | Format::ShopifyJson => Some(format!("{shop}/products/{}", segment(&product.handle))),
        Format::WooCsv | Format::WooStoreApi => Some(format!("{shop}/?post_type=product&p={}", number?)),
        Format::AdobeGraphql => Some(format!("{shop}/catalog/product/view/id/{}", number?)),
        Format::MagentoCsv => Some(format!("{shop}/{}.html", segment(&product.handle))),
        Format::WixCsv => Some(format!("{shop}/product-page/{}", segment(&product.handle))),
        Format::PrestashopCsv => Some(format!("{shop}/index.php?controller=product&id_product={}", number?)),
        Format::GoogleFeed | Format::Table => None,
    }
}

fn segment(handle: &str) -> String {
    utf8_percent_encode(handle, PATH_SEGMENT).to_string()
}

fn is_local(address: &str) -> bool {
    Url::parse(address).is_ok_and(|url| is_loopback(&url) || url.path().trim_end_matches('/') == "/demo")
}
