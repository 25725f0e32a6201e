# What the built-in assistant says. A model-made translation, which no native speaker has reviewed.

## Small talk

greeting = Hallo! Ich kann Produkte finden, vergleichen und Fragen zum Shop beantworten.
thanks = Gern geschehen. Ich bin da, wenn Sie noch etwas brauchen.
goodbye = Auf Wiedersehen, und danke für Ihren Besuch.
identity = Ich bin der automatische Assistent des Shops, kein Mensch und kein Sprachmodell. Ich sage nur, was im Katalog und auf den Seiten des Shops steht.
abilities = Ich kann Produkte finden und vergleichen, Fragen dazu beantworten, Ihren Warenkorb ändern, Versand und Rückgabe nachschlagen oder Sie an das Team weiterleiten.
off-topic = Dabei kann ich nicht helfen.
no-files = Ich kann keine Dateien öffnen.
unchanged = Kein Problem, ich habe nichts geändert.
next = Was darf ich für Sie suchen?
kinds = Zu den Kategorien gehören { $kinds }.
unsure = Ich bin nicht sicher, ob ich Sie verstanden habe. Was möchten Sie tun?
means-find = Produkte suchen
means-question = Zu diesem Produkt fragen
means-add = Etwas in den Warenkorb legen
means-remove = Etwas aus dem Warenkorb entfernen
means-shop = Zum Shop fragen
means-order = Hilfe zu einer Bestellung
means-person = Mit einem Menschen sprechen

## Finding

found = Ich habe **{ $count } Treffer** gefunden.
found-more = Hier sind weitere.
found-by-meaning = Das scheint am besten zu Ihrer Beschreibung zu passen.
found-near = Ich habe keinen genauen Treffer. Das kommt am nächsten.
found-lacking = Ich habe nichts gefunden, das auch zu { $words } passt. Das kommt am nächsten.
found-beyond-budget = In dieser Preisspanne habe ich nichts gefunden. Das kommt am nächsten.
found-similar = Hier sind Alternativen zu { $product }.
found-nothing = Leider habe ich zu { $words } nichts gefunden.
read-as = Ich habe { $typed } als { $meant } gelesen.
no-more = Das sind alle Treffer. Versuchen Sie andere Wörter oder ein größeres Budget.
none-similar = Ich habe nichts anderes wie { $product } gefunden.
none-cheaper = Ich habe nichts Ähnliches gefunden, das weniger kostet als { $product }.
none-dearer = Ich habe nichts Ähnliches gefunden, das mehr kostet als { $product }.
narrow = Es stehen { $count } zur Auswahl. Grenzen wir es ein.
ask-kind = An welche Art von Produkt denken Sie?
ask-budget = Wie hoch ist Ihr Budget?
ask-option = Ihre Wahl bei „{ $option }“?
under = Unter { $amount }
between = { $low } bis { $high }
over = Ab { $amount }
foreign-budget = Ich kann keine Währungen umrechnen und habe Ihr Budget in { $currency } gelesen.
other-currency = Meine Preise sind in { $ours }, diese Seite zeigt { $theirs }.
near-miss = Ähnlich

## Products

which-product = Welches Produkt meinen Sie? Nennen Sie den Namen oder den Platz in der Liste.
closer-look = Hier ist { $product } im Detail.
price-on-card = Die Karte zeigt den Preis von { $product }.
sold-out = { $product } ist leider ausverkauft.
in-stock = { $product } ist auf Lager.
unavailable = So ist { $product } leider nicht erhältlich. Auf Lager ist:
listing-says = In der Beschreibung von { $product } steht:
listing-closest = Die Beschreibung von { $product } sagt das nicht wörtlich. Das kommt am nächsten:
listing-silent = Die Beschreibung von { $product } sagt dazu nichts, und ich möchte nicht raten.
listings-say = Das steht in den Beschreibungen:
listings-leader = Nach den Zahlen in den Beschreibungen ist es { $product }.
not-stated = keine Angabe
rated = Kunden bewerten { $product } mit { $rating } von { $scale }.
reviews = Aus den Bewertungen zu { $product }:
no-reviews = Zu { $product } habe ich keine Bewertungen.
advice = Das entscheiden Sie, aber das sagt der Shop über { $product }.
compared = Hier sind sie im Vergleich.
compare-which = Welche Produkte soll ich vergleichen? Nennen Sie zwei bis vier, oder suchen Sie zuerst.
label-type = Art
label-brand = Marke
label-tags = Schlagwörter
label-weight = Gewicht
label-material = Material
label-water = Wasserschutz
label-care = Pflege
label-dimensions = Maße
label-capacity = Fassungsvermögen
label-power = Strom
label-warmth = Wärme
label-included = Lieferumfang
label-other = Gut zu wissen
label-in-stock = Auf Lager

## The cart

adding = Ich lege { $items } in Ihren Warenkorb.
changing = Ich ändere Ihren Warenkorb.
added = { $item } wurde hinzugefügt.
removed = { $item } wurde entfernt.
holds = Ihr Warenkorb enthält jetzt { $count } × { $item }.
refused = Der Shop meldet zu { $item }: { $reason }
unconfirmed = Der Warenkorb hat das leider nicht bestätigt. Bitte prüfen Sie ihn, bevor Sie es erneut versuchen.
cart-count = Ihr Warenkorb enthält { $count } Artikel.
cart-empty = Ihr Warenkorb ist leer.
no-cart = Das geht von hier aus nicht. Bitte nutzen Sie die Warenkorbseite des Shops.
buy-on-page = Das kann ich hier nicht hinzufügen, aber Sie können es auf seiner Seite kaufen: { $product }.
gone = Dieses Produkt ist leider nicht mehr im Katalog.
not-in-cart = Das sehe ich nicht in Ihrem Warenkorb.
which-line = Welchen Artikel im Warenkorb meinen Sie: { $items }?
offer-undo = Entschuldigung. Soll ich die Änderung an { $items } rückgängig machen?
offer-remove = Soll ich { $items } aus dem Warenkorb entfernen?
choose = Ich muss nur noch wissen, welche Ausführung Sie möchten.
ask-option-for = Ihre Wahl bei „{ $option }“ für { $product }?
quantity-limit = Wie viele möchten Sie? Möglich sind 1 bis { $most }.

## The shop and its team

page-says = Auf der Seite { $page } steht:
read-on = So habe ich es am { $date } gelesen.
no-page = Dazu habe ich auf den Seiten des Shops nichts gefunden.
offer-person = Soll ich das an das Team des Shops weitergeben?
no-orders = Bestellungen kann ich selbst nicht einsehen.
order-ask = Das kann ich nachsehen. Um welche Bestellung geht es?
order-none = In Ihrem Konto gibt es keine Bestellungen. Eine Gastbestellung kann ich nachsehen.
order-no-match = Ich habe keine Bestellung mit dieser Nummer und E-Mail-Adresse gefunden. Vergleichen Sie beides mit Ihrer Bestätigung.
order-attempts = Das waren zu viele Versuche, daher kann ich eine Stunde lang nicht nachsehen.
order-unavailable = Ich erreiche die Bestellungen des Shops gerade nicht.
order-needs-person = Dafür braucht es jemanden aus dem Shop.
order-number = Bestellnummer
order-email = E-Mail-Adresse der Bestellung
order-heading = Bestellung { $number }: { $status }
order-placed = Bestellt am { $date }
order-tracking = Sendungsverfolgung: { $parcel }
order-status-awaiting-payment = Zahlung ausstehend
order-status-payment-failed = Zahlung fehlgeschlagen
order-status-on-hold = In Wartestellung
order-status-preparing = In Bearbeitung
order-status-partly-shipped = Teilweise versandt
order-status-shipped = Versandt
order-status-delivered = Zugestellt
order-status-completed = Abgeschlossen
order-status-cancelled = Storniert
order-status-refunded = Erstattet
apology = Das tut mir leid.
marked = Ich habe dieses Gespräch für das Team des Shops markiert.
contact = Shop kontaktieren

## Suggested replies and starters

say-yes = Ja, bitte
say-no = Nein, danke
say-overview = Was verkaufen Sie?
say-describe = Mehr zum ersten Produkt
say-compare = Die ersten zwei vergleichen
say-cheaper = Gibt es etwas Ähnliches, aber günstiger?
say-stock = Welche Varianten sind auf Lager?
say-reviews = Was sagen die Bewertungen?
say-add = In den Warenkorb legen
say-question-weight = Wie viel wiegt es?
say-question-material = Woraus besteht es?
say-question-water = Ist es wasserdicht?
say-question-care = Wie reinige ich es?
say-question-dimensions = Wie groß ist es?
say-question-capacity = Wie viel passt hinein?
say-question-power = Wie wird es mit Strom versorgt?
say-question-included = Was ist im Lieferumfang?
say-price = Was kostet es?
say-advice = Was spricht dafür?
