# The made-up words in the dashboard's card previews.

request = Sì, grazie.
pitch = Qui l’assistente spiega perché è adatto al cliente.
benefit = Vantaggio { $number }
benefit-detail = Un motivo per sceglierlo, dalla sua descrizione.
type = Tipo
brand = Marca
question-kind = Che cosa stai cercando?
question-priority = Che cosa conta di più per te?
price = Prezzo
quality = Qualità
delivery = Consegna rapida
refusal = Questo articolo è appena andato esaurito.
on-sale = In offerta
