# The made-up words in the dashboard's card previews.

request = Ja, graag.
pitch = Hier vertelt de assistent waarom dit bij de klant past.
benefit = Voordeel { $number }
benefit-detail = Een reden om het te kiezen, uit de beschrijving.
type = Soort
brand = Merk
question-kind = Waar ben je naar op zoek?
question-priority = Wat vind je het belangrijkst?
price = Prijs
quality = Kwaliteit
delivery = Snelle levering
refusal = Dat artikel is net uitverkocht.
on-sale = Aanbieding
