# The made-up words in the dashboard's card previews.

request = Tak, poproszę.
pitch = Tutaj asystent wyjaśnia, dlaczego to pasuje do klienta.
benefit = Zaleta { $number }
benefit-detail = Powód, by to wybrać, na podstawie opisu.
type = Rodzaj
brand = Marka
question-kind = Czego szukasz?
question-priority = Co jest dla Ciebie najważniejsze?
price = Cena
quality = Jakość
delivery = Szybka dostawa
refusal = Ten produkt właśnie się wyprzedał.
on-sale = Promocja
