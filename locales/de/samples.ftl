# The made-up words in the dashboard's card previews.

request = Ja, gern.
pitch = Hier sagt der Assistent, warum das Produkt passt.
benefit = Vorteil { $number }
benefit-detail = Ein Grund dafür, aus der Beschreibung.
type = Art
brand = Marke
question-kind = Wonach suchen Sie?
question-priority = Was ist Ihnen am wichtigsten?
price = Preis
quality = Qualität
delivery = Schnelle Lieferung
refusal = Dieser Artikel ist gerade ausverkauft.
on-sale = Im Angebot
