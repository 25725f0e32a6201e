# Model-made translation of ../en/widget.ftl.

open-chat = Chat öffnen
close-chat = Chat schließen
message = Nachricht
send = Senden
heading = Einkaufsassistent
unavailable = Der Chat ist nicht verfügbar.
fallback-link = Zur Hilfe

new-conversation = Neuer Chat
reset-warning = Einige Ihrer Nachrichten wurden noch nicht bearbeitet. Ein neuer Chat verwirft sie.
reset-anyway = Trotzdem neu beginnen
reset-cancel = Weiter chatten
conversation = Chatverlauf
greeting = Hallo! Sagen Sie mir, was Sie suchen, und ich helfe Ihnen bei der Auswahl.
ai-note = Sie chatten mit einer KI. Diese kann Fehler machen.
privacy = Datenschutz
from-shopper = Sie
from-assistant = Assistent
jump-to-latest = Zur neuesten Nachricht
thinking = Antwort wird geschrieben…
rate-good = Hilfreich
rate-bad = Nicht hilfreich
suggestions = Vorschläge
table = Tabelle

ask-person = Mit einem Menschen sprechen
team-here = Jemand aus dem Team ist da und wurde benachrichtigt.
team-late = Bisher hat niemand geantwortet.
team-away = Gerade ist niemand aus dem Team da.
team-opens = Das Team ist erst ab { $time } wieder da.
team-meanwhile = Bis dahin hilft der Assistent weiter.
team-note = Sie chatten mit { $name } aus dem Team.
team-typing = { $name } schreibt…
team-left = { $name } hat den Chat verlassen. Sie chatten wieder mit einer KI.
team-closed = Das Team hat diese Anfrage abgeschlossen. Bei allem Weiteren hilft der Assistent.
team-email = Ihre E-Mail-Adresse für die Antwort
team-email-save = Speichern
team-email-saved = Das Team kann an { $email } antworten.
team-email-change = Ändern
team-email-failed = Das hat nicht geklappt. Prüfen Sie die Adresse und versuchen Sie es erneut.
team-unread = Chat öffnen. Ungelesene Nachrichten: { $count }

stop = Stopp
too-long = Die Nachricht ist zu lang. Erlaubt sind höchstens { $limit } Zeichen.
attach = Foto oder PDF anhängen
remove-attachment = { $name } entfernen
attachment = Anhang
attachment-lost = { $name } wurde nicht von der vorigen Seite übernommen. Hängen Sie die Datei bei Bedarf erneut an.
attachment-refused = { $name } kann nicht angehängt werden. Sie können bis zu { $count } Bilder oder PDFs mit je höchstens { $megabytes } MB senden.
dictate = Diktieren
dictation-failed = Das Diktieren hat nicht geklappt. Prüfen Sie, ob der Mikrofonzugriff erlaubt ist.

status-catalog = Sortiment wird durchsucht…
status-page-content = Seite wird geprüft…
status-page-search = Website wird durchsucht…
status-web-search = Websuche läuft…
status-web-page = Seite wird gelesen…
status-cart = Warenkorb wird geprüft…
status-other = Einen Moment…

retry = Wiederholen
failed-connection = Die Verbindung wurde unterbrochen, bevor die Antwort fertig war.
failed-offline = Sie scheinen offline zu sein. Stellen Sie die Verbindung wieder her und versuchen Sie es erneut.
failed-unauthorized = Ihre Sitzung ist abgelaufen. Melden Sie sich an oder laden Sie die Seite neu und versuchen Sie es erneut.
failed-busy =
    { $seconds ->
        [0] Der Assistent ist ausgelastet. Versuchen Sie es gleich noch einmal.
        [one] Der Assistent ist ausgelastet. Versuchen Sie es in { $seconds } Sekunde noch einmal.
       *[other] Der Assistent ist ausgelastet. Versuchen Sie es in { $seconds } Sekunden noch einmal.
    }
failed-too-large = Das war zu umfangreich. Versuchen Sie es erneut oder formulieren Sie die Frage anders.
failed-backend = Bei uns ist etwas schiefgelaufen. Bitte versuchen Sie es erneut.

waiting-reply = Wartet auf das Senden
waiting-answer = Wartet auf Ihre Antwort oben
waiting-failure = Wartet, bis Sie es erneut versuchen oder wieder schreiben
waiting-stale = Wartet auf Ihre nächste Nachricht
withdraw = Zurückziehen
not-sent = Nicht gesendet

action-on = { $action }: { $subject }
add-to-cart = In den Warenkorb
added = Hinzugefügt
view-product = Zum Produkt
add-request = Bitte { $product } in meinen Warenkorb legen.
add-variant-request = Bitte { $product } ({ $variant }) in meinen Warenkorb legen.
out-of-stock = Ausverkauft
option-out-of-stock = { $option } (ausverkauft)
not-available = Nicht verfügbar
option-not-available = { $option } (nicht verfügbar)
backorder = Im Lieferrückstand
variant = Variante
price = Preis
sale-price = Angebotspreis
list-price = Regulärer Preis
new-price = { $variant }: { $price }

carousel = Karussell
slide = Folie
product-count =
    { $count ->
        [one] { $count } Produkt
       *[other] { $count } Produkte
    }
position = { $index } von { $count }
previous-products = Vorherige Produkte
next-products = Nächste Produkte
photos-of = Fotos von { $product }
previous-photo = Vorheriges Foto
next-photo = Nächstes Foto

comparison =
    { $count ->
        [one] Vergleich von { $count } Produkt
       *[other] Vergleich von { $count } Produkten
    }
product = Produkt
pick = Unser Tipp
stars = { $rating } von 5 Sternen
reviews = Kundenbewertungen
assistant-rating = Wertung des Assistenten
take = Unser Fazit
buy = Kaufen

question-count =
    { $count ->
        [one] Eine kurze Frage
       *[other] { $count } kurze Fragen
    }
choose-several = Mehrfachauswahl möglich
other = Sonstiges
submit = Absenden
skip = Überspringen
close-questions = Fragen schließen
questions-answered = Ihre Antworten
questions-skipped = Fragen übersprungen
questions-closed = Fragen geschlossen
questions-set-aside = Fragen zurückgestellt

cart = Ihr Warenkorb
cart-empty = Ihr Warenkorb ist leer.
quantity = Menge: { $count }
price-each = je { $price }
decrease = Menge verringern
increase = Menge erhöhen
remove = Entfernen
discounts = Rabatte
charges = Versand, Steuern und Gebühren
total = Gesamt
checkout = Zur Kasse
not-added = Konnte nicht hinzugefügt werden
not-changed = Konnte nicht geändert werden
quantity-limited = Der Shop begrenzt die Menge
quantity-held = Menge im Warenkorb: { $count }.
unconfirmed = Der Shop hat es nicht bestätigt. Bitte vor einem neuen Versuch den Warenkorb prüfen.
price-differs = Der Preis weicht ab
price-in-cart = Angezeigt wurden { $shown }, im Warenkorb sind es { $price }.
cart-failed = Ihr Warenkorb war nicht erreichbar. Prüfen Sie ihn, bevor Sie erneut etwas hinzufügen.
cart-unchanged = Ihr Warenkorb wurde nicht geändert.
confirm-cart = In Ihren Warenkorb legen?
confirm-change = Warenkorb so ändern?
confirm-action = Bitte bestätigen
action-confirmed = Bestätigt
action-declined = Nicht bestätigt
unknown-item = Artikel { $id }
confirm = Bestätigen
decline = Ablehnen
