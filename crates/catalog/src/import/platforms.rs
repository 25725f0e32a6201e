//! Each kind of table that Aisle recognises, as data. `sheet.rs` makes products of any of them, so one more platform
//! needs only a layout here and a `Format`. Shopify's, WooCommerce's and Google's have readers of their own.

use aisle_api::catalog::Format;

use super::columns::{Column::*, Layout};

/// Of two that fit a header equally well, the earlier is taken.
pub const LAYOUTS: [&Layout; 7] = [&SHOPIFY, &WOO, &FEED, &MAGENTO, &WIX, &PRESTASHOP, &PLAIN];

/// A merchant's own table, with the headings that need no explaining.
pub const PLAIN: Layout = Layout {
    format: Format::Table,
    name: "a table of products",
    required: &[Title, Price],
    marks: "",
    hints: "",
    kinds: "",
    separators: &[',', ';', '|', '\n'],
    path_separator: '>',
    image_folder: "",
    names: &[
        (
            Title,
            "Product name|Product title|Item name|Name|Title|Produktname|Artikelname|Artikelbezeichnung|Bezeichnung|\
             Titel|Nom du produit|Nom|Titre|Désignation|Libellé|Nombre del producto|Nombre|Título|Nome do produto|\
             Nome prodotto|Nome|Titolo|Productnaam|Naam|Nazwa produktu|Nazwa|Название|Наименование|Ürün adı|Namn|Navn|\
             商品名|商品名称|名称|상품명|اسم المنتج|الاسم|שם המוצר|שם|Product|Item|Produkt|Artikel|Produit|Article|Producto|\
             Artículo|Prodotto|Produto|Товар|Ürün",
        ),
        (
            Price,
            "Price|Unit price|Retail price|Selling price|Product price|Item price|Preis|Verkaufspreis|VK|VK-Preis|\
             Bruttopreis|Nettopreis|Prix|Prix de vente|Prix unitaire|Tarif|Precio|Precio de venta|PVP|Prezzo|Preço|\
             Prijs|Verkoopprijs|Cena|Цена|Fiyat|Pris|価格|販売価格|价格|가격|السعر|מחיר",
        ),
        (SalePrice, "Sale price|Special price|Offer price|Discounted price|Sonderpreis|Aktionspreis|Prix promo"),
        (
            CompareAtPrice,
            "Compare at price|Was|Was price|Old price|Original price|Former price|Streichpreis|Alter Preis|Prix barré|\
             Ancien prix|Precio anterior|Старая цена",
        ),
        (CurrencyCode, "Currency|Currency code|Währung|Devise|Moneda|Moeda|Valuta|Waluta|Валюта"),
        (
            Image,
            "Image|Image URL|Image link|Images|Image URLs|Main image|Product image|Photo|Photo URL|Photos|Picture|\
             Picture URL|Img|Img URL|Bild|Bild-URL|Foto|Imagen|Immagine|Imagem|Afbeelding|Zdjęcie|Изображение|Фото|\
             Görsel|Resim|画像|图片|이미지|الصورة|תמונה|Thumbnail",
        ),
        (MoreImages, "Additional images|More images|Gallery"),
        (
            Link,
            "Product URL|Product link|Link|URL|Permalink|Page URL|Product page|Lien|Enlace|Collegamento|Ссылка|链接|\
             الرابط|קישור",
        ),
        (
            Availability,
            "Availability|Stock status|In stock|Available|Stock|Inventory|Stock quantity|Stock level|Stock qty|\
             Quantity in stock|Quantity|Qty|On hand|Verfügbarkeit|Verfügbar|Bestand|Lagerbestand|Lager|Menge|\
             Disponibilité|Disponible|Quantité|Disponibilidad|Existencias|Inventario|Cantidad|Disponibilità|Quantità|\
             Estoque|Quantidade|Voorraad|Stan magazynowy|Ilość|Наличие|Остаток|Количество|Stok|在庫|在庫数|库存|재고|\
             المخزون|מלאי",
        ),
        (Description, "Description|Product description|Long description|Details|商品説明|描述|الوصف|תיאור"),
        (Summary, "Short description|Summary"),
        (
            Category,
            "Category|Categories|Product type|Type|Collection|Kategorie|Catégorie|Categoría|Categorie|Kategoria|\
             Категория|Kategori|カテゴリ|分类",
        ),
        (Vendor, "Brand|Manufacturer|Vendor|Marke|Hersteller|Marque|Marca|Merk|Marka|Бренд|ブランド|品牌"),
        (Tags, "Tags|Keywords"),
        (Id, "ID|Product ID|Item ID"),
        (
            Sku,
            "SKU|Product code|Item code|Item number|Item no|Part number|Code|Reference|Ref|Art.-Nr.|Referencia|Código",
        ),
        (Barcode, "Barcode|EAN|GTIN|UPC|ISBN"),
        (Parent, "Item group ID|Parent ID|Parent SKU|Parent|Handle"),
        (Colour, "Color|Colour|Farbe|Couleur|Colore|Cor|Kleur|Kolor|Цвет|Renk|色|颜色"),
        (Size, "Size|Größe|Taille|Talla|Taglia|Tamanho|Maat|Rozmiar|Размер|Beden|サイズ|尺码"),
        (Choice, "Variant|Option|Variante|Variation"),
        (Material, "Material|Matière|Materiale|Materiaal"),
        (Published, "Published|Active|Visible|Enabled|Aktiv|Actif|Activo"),
    ],
};

/// Shopify's product CSV, with both its old and its new headings.
const SHOPIFY: Layout = Layout {
    format: Format::ShopifyCsv,
    name: "a Shopify product CSV",
    required: &[Handle, Title, Price],
    marks: "URL handle|Variant Price|Option1 Value|Image Src|Body (HTML)",
    hints: "Handle",
    names: &[
        (Handle, "Handle|URL handle"),
        (Title, "Title"),
        (Description, "Body (HTML)|Description"),
        (Vendor, "Vendor"),
        (Type, "Type|Custom Product Type"),
        (Category, "Product Category|Standardized Product Type"),
        (Tags, "Tags"),
        (Published, "Published|Published on online store"),
        (Status, "Status"),
        (OptionName, "Option Name"),
        (OptionValue, "Option Value"),
        (Sku, "Variant SKU|SKU"),
        (Barcode, "Variant Barcode|Barcode"),
        (Price, "Variant Price|Price"),
        (CompareAtPrice, "Variant Compare At Price|Compare-at price"),
        (Tracker, "Variant Inventory Tracker|Inventory tracker"),
        (Quantity, "Variant Inventory Qty|Inventory quantity"),
        (Policy, "Variant Inventory Policy|Continue selling when out of stock"),
        (Image, "Image Src|Product image URL"),
        (ImagePosition, "Image Position"),
        (ImageAlt, "Image Alt Text"),
        (VariantImage, "Variant Image|Variant image URL"),
    ],
    ..PLAIN
};

/// WooCommerce translates its headings, and not its values. `woo_order.rs` reads the languages that are not here.
pub const WOO: Layout = Layout {
    format: Format::WooCsv,
    name: "a WooCommerce product CSV",
    required: &[Title, Price],
    marks: "Attribute 1 name|Visibility in catalog|Grouped products",
    hints: "Regular price",
    kinds: "simple variable variation grouped external",
    names: &[
        (Id, "ID|Kimlik|Identyfikator"),
        (Type, "Type|Typ|Tipo|Тип|Tür|Rodzaj"),
        (Sku, "SKU|UGS|Artikelnummer|COD|Артикул|Stok kodu (SKU)|REF"),
        (Barcode, "GTIN, UPC, EAN, or ISBN|GTIN, UPC, EAN oder ISBN|GTIN, UPC, EAN ou ISBN|GTIN, UPC, EAN o ISBN"),
        (Title, "Name|Nom|Nombre|Nome|Naam|Nazwa|Имя|İsim"),
        (
            Published,
            "Published|Publié|Veröffentlicht|Publicado|Pubblicato|Gepubliceerd|Opublikowano|Opublikowany|Опубликован|\
             Yayımlanmış",
        ),
        (
            Status,
            "Visibility in catalog|Visibility in catalogue|Visibilité dans le catalogue|Sichtbarkeit im Katalog|\
             Visibilidad en el catálogo|Visibilità nel catalogo|Visibilidade no catálogo|Zichtbaarheid in catalogus|\
             Widoczność w katalogu|Видимость в каталоге|Katalogda görünürlük",
        ),
        (
            Summary,
            "Short description|Description courte|Kurzbeschreibung|Descripción corta|Breve descrizione|Descrição curta|\
             Korte omschrijving|Korte beschrijving|Krótki opis|Краткое описание|Kısa açıklama",
        ),
        (Description, "Description|Beschreibung|Descripción|Descrizione|Descrição|Beschrijving|Opis|Описание|Açıklama"),
        (
            SaleStart,
            "Date sale price starts|Date de début de promo|Datum, an dem Angebotspreis beginnt|\
             Día en que empieza el precio rebajado|Data di partenza del prezzo in saldo|Startdatum actieprijs|\
             Дата начала действия скидки|İndirimli fiyatın başladığı tarih",
        ),
        (
            SaleEnd,
            "Date sale price ends|Date de fin de promo|Datum, an dem Angebotspreis endet|\
             Día en que termina el precio rebajado|Termine data del prezzo di vendita|Einddatum actieprijs|\
             Дата окончания действия скидки|İndirimli fiyatın bittiği tarih",
        ),
        (
            TaxStatus,
            "Tax status|État de la TVA|Steuerstatus|Estado del impuesto|Stato delle imposte|Status do imposto|\
             Btw status|Status podatku|Статус налога|Vergi durumu",
        ),
        (
            TaxClass,
            "Tax class|Classe de TVA|Steuerklasse|Clase de impuesto|Aliquota di imposta|Classe de imposto|\
             Belastingklasse|Klasa podatkowa|Налоговый класс|Vergi sınıfı",
        ),
        (
            Availability,
            "In stock?|En stock ?|Vorrätig?|¿En inventario?|¿Existencias?|Em estoque?|Em stock?|Op voorraad?|\
             W magazynie?|Na stanie?|В наличии?|Stokta?",
        ),
        (
            SalePrice,
            "Sale price|Tarif promo|Angebotspreis|Precio rebajado|Prezzo in offerta|Preço promocional|Actieprijs|\
             Cena promocyjna|Акционная цена|İndirimli satış fiyatı",
        ),
        (
            Price,
            "Regular price|Tarif régulier|Regulärer Preis|Precio normal|Prezzo di listino|Preço|Preço normal|\
             Reguliere prijs|Cena|Cena regularna|Базовая цена|Normal fiyat",
        ),
        (Category, "Categories|Kategorien|Categorías|Categorie|Categorieën|Kategorie|Категории|Kategoriler"),
        (Tags, "Tags|Étiquettes|Schlagwörter|Etiquetas|Etichette|Tagi|Метки|Etiketler"),
        (Vendor, "Brands|Marques|Marken|Marcas|Marchi|Merken|Marki|Бренды|Markalar"),
        (Image, "Images|Bilder|Imágenes|Immagine|Immagini|Imagens|Afbeeldingen|Obrazki|Изображения|Görseller"),
        (
            Parent,
            "Parent|Übergeordnetes Produkt|Superior|Genitore|Ascendente|Hoofd|Element nadrzędny|Nadrzędny|Родительский|\
             Ebeveyn",
        ),
        (
            Members,
            "Grouped products|Groupes de produits|Produits groupés|Gruppierte Produkte|Productos agrupados|\
             Prodotti raggruppati|Gegroepeerde producten|Produkty grupowe|Сгруппированные товары",
        ),
        (Position, "Position|Posición|Posizione|Posição|Positie|Pozycja|Позиция|Konum"),
        (
            OptionName,
            "Attribute name|Nom de l’attribut|Attribut Name|Nombre del atributo|Attributo nome|Nome dell’attributo|\
             Nome do atributo|Naam eigenschap|Attribuut naam|Nazwa atrybutu|Название атрибута|Имя атрибута|Nitelik ismi",
        ),
        (
            OptionValue,
            "Attribute value(s)|Valeur(s) de l’attribut|Attribut Wert(e)|Valor(es) del atributo|Attributo valuta(e)|\
             Valore dell’attributo|Valores do atributo|Waarde eigenschap|Attribuut waarde(n)|Wartości atrybutu|\
             Значения атрибутов|Значение(-я) аттрибута(-ов)|Nitelik değer(ler)i",
        ),
        (
            OptionGlobal,
            "Attribute global|Attribut global|Atributo global|Attributo globale|Globale eigenschap|Atrybut globalny|\
             Глобальный атрибут|Nitelik genel",
        ),
        (
            OptionDefault,
            "Attribute default|Attribut par défaut|Attribut Standard|Atributo por defecto|Attributo predefinito|\
             Standaardeigenschap|Атрибут по умолчанию|Nitelik varsayılan",
        ),
    ],
    ..PLAIN
};

/// Also the names of an XML feed's elements.
pub const FEED: Layout = Layout {
    format: Format::GoogleFeed,
    name: "a Google Merchant feed",
    required: &[Id, Title, Price],
    marks: "google_product_category|sale_price_effective_date|additional_image_link|structured_title",
    hints: "id",
    names: &[
        (Id, "id"),
        (Sku, "mpn"),
        (Barcode, "gtin"),
        (Highlight, "product_highlight"),
        (Parent, "item_group_id"),
        (Title, "title"),
        (StructuredTitle, "structured_title|structured_title(digital_source_type:content)"),
        (GroupTitle, "item_group_title"),
        (Description, "description|summary"),
        (StructuredDescription, "structured_description|structured_description(digital_source_type:content)"),
        (Link, "link"),
        (Image, "image_link"),
        (MoreImages, "additional_image_link"),
        (Availability, "availability"),
        (Price, "price"),
        (SalePrice, "sale_price"),
        (SaleDates, "sale_price_effective_date"),
        (Vendor, "brand"),
        (Type, "product_type"),
        (Category, "google_product_category"),
        (Colour, "color|colour"),
        (Size, "size"),
        (Material, "material"),
        (Pattern, "pattern"),
        (Gender, "gender"),
        (AgeGroup, "age_group"),
    ],
    ..PLAIN
};

/// Magento 2's and Adobe Commerce's export.
const MAGENTO: Layout = Layout {
    format: Format::MagentoCsv,
    name: "a Magento product export",
    required: &[Sku, Title, Price],
    marks: "store_view_code|attribute_set_code|product_online|configurable_variations",
    separators: &[','],
    path_separator: '/',
    image_folder: "/media/catalog/product/",
    names: &[
        (Sku, "sku"),
        (StoreView, "store_view_code"),
        (Type, "product_type"),
        (Category, "categories"),
        (Title, "name"),
        (Description, "description"),
        (Summary, "short_description"),
        (Published, "product_online"),
        (Status, "visibility"),
        (TaxClass, "tax_class_name"),
        (Price, "price"),
        (SalePrice, "special_price"),
        (SaleStart, "special_price_from_date"),
        (SaleEnd, "special_price_to_date"),
        (Created, "created_at"),
        (Handle, "url_key"),
        (Image, "base_image"),
        (MoreImages, "additional_images"),
        (Availability, "is_in_stock"),
        (Variations, "configurable_variations"),
        (Members, "associated_skus"),
    ],
    ..PLAIN
};

/// Wix Stores' export, from both its earlier catalog and its current one.
const WIX: Layout = Layout {
    format: Format::WixCsv,
    name: "a Wix product export",
    required: &[Parent, Title, Price],
    marks: "handleId|fieldType",
    separators: &[';'],
    image_folder: "https://static.wixstatic.com/media/",
    names: &[
        (Parent, "handleId|handle"),
        (Type, "fieldType"),
        (Title, "name"),
        (Description, "description|plainDescription"),
        (Image, "productImageUrl|media"),
        (Category, "collection|categorySlugs"),
        (Vendor, "brand"),
        (Sku, "sku"),
        (Barcode, "barcode"),
        (Price, "price"),
        (CompareAtPrice, "strikethroughPrice"),
        (Surcharge, "surcharge"),
        (DiscountMode, "discountMode"),
        (DiscountAmount, "discountValue"),
        (Published, "visible"),
        (Availability, "inventory"),
        (Policy, "preOrderEnabled"),
        (OptionName, "productOptionName"),
        (OptionValue, "productOptionDescription|productOptionChoices"),
        (InfoName, "additionalInfoTitle"),
        (InfoText, "additionalInfoDescription"),
    ],
    ..PLAIN
};

/// PrestaShop's import template, and the export of its product list.
const PRESTASHOP: Layout = Layout {
    format: Format::PrestashopCsv,
    name: "a PrestaShop product CSV",
    required: &[Title, Price],
    marks: "Categories (x,y,z...)|Image URLs (x,y,z...)|Tax rules ID",
    hints: "Price tax excluded|Price (tax excl.)|Final price",
    separators: &[',', '|'],
    names: &[
        (Id, "Product ID|ID"),
        (Published, "Active (0/1)|Status"),
        (Title, "Name"),
        (Category, "Categories (x,y,z...)|Category"),
        (
            Price,
            "Price tax included|Price (tax incl.)|Final price|Price tax excluded|Price (tax excl.)|\
             Price tax excluded or Price tax included",
        ),
        (TaxClass, "Tax rules ID"),
        (DiscountAmount, "Discount amount"),
        (DiscountPercent, "Discount percent"),
        (SaleStart, "Discount from (yyyy-mm-dd)"),
        (SaleEnd, "Discount to (yyyy-mm-dd)"),
        (Sku, "Reference"),
        (Barcode, "EAN13"),
        (Vendor, "Manufacturer|Brand"),
        (Availability, "Quantity"),
        (Policy, "Out of stock action|Out of stock|Action when out of stock"),
        (Orderable, "Available for order (0 = No, 1 = Yes)"),
        (Status, "Visibility"),
        (Summary, "Summary|Short description"),
        (Description, "Description"),
        (Tags, "Tags (x,y,z...)"),
        (Handle, "URL rewritten"),
        (Image, "Image URLs (x,y,z...)|Image"),
    ],
    ..PLAIN
};
