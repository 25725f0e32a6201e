# What the built-in assistant says. A model-made translation, which no native speaker has reviewed.

## Small talk

greeting = Cześć! Mogę wyszukać produkty, porównać je i odpowiedzieć na pytania o sklep.
thanks = Nie ma za co. Jestem tu, gdyby trzeba było czegoś jeszcze.
goodbye = Do zobaczenia i dziękuję za wizytę.
identity = Jestem automatycznym asystentem sklepu, a nie człowiekiem ani modelem językowym. Mówię tylko to, co jest w katalogu i na stronach sklepu.
abilities = Mogę wyszukać i porównać produkty, odpowiedzieć na pytania o nie, zmienić koszyk, sprawdzić dostawę i zwroty albo przekazać sprawę zespołowi sklepu.
off-topic = W tym nie pomogę.
no-files = Nie mogę otwierać plików.
unchanged = W porządku, niczego nie zmieniam.
next = Czego mam poszukać?
kinds = Kategorie sklepu to między innymi { $kinds }.
unsure = Nie wiem, czy dobrze rozumiem. Co chcesz zrobić?
means-find = Wyszukać produkty
means-question = Zapytać o ten produkt
means-add = Dodać coś do koszyka
means-remove = Usunąć coś z koszyka
means-shop = Zapytać o sklep
means-order = Uzyskać pomoc z zamówieniem
means-person = Porozmawiać z człowiekiem

## Finding

found = Znalezione wyniki: **{ $count }**.
found-more = Oto kolejne.
found-by-meaning = To wydaje się najbliższe Twojemu opisowi.
found-near = Nie ma dokładnego dopasowania. Oto najbliższe wyniki.
found-lacking = Nie ma niczego, co pasuje też do { $words }. Oto najbliższe wyniki.
found-beyond-budget = Nie ma niczego w tym przedziale cen. Oto najbliższe wyniki.
found-similar = Oto alternatywy dla { $product }.
found-nothing = Niestety, nie ma wyników dla { $words }.
read-as = Odczytuję { $typed } jako { $meant }.
no-more = To wszystkie wyniki. Spróbuj innych słów lub większego budżetu.
none-similar = Nie ma nic innego podobnego do { $product }.
none-cheaper = Nie ma nic podobnego, co kosztuje mniej niż { $product }.
none-dearer = Nie ma nic podobnego, co kosztuje więcej niż { $product }.
narrow = Produktów do wyboru: { $count }. Zawęźmy listę.
ask-kind = O jakim rodzaju produktu myślisz?
ask-budget = Jaki masz budżet?
ask-option = Co wybierasz: { $option }?
under = Poniżej { $amount }
between = Od { $low } do { $high }
over = { $amount } lub więcej
foreign-budget = Nie przeliczam walut, więc odczytuję budżet w { $currency }.
other-currency = Moje ceny są w { $ours }, a ta strona pokazuje { $theirs }.
near-miss = Podobny

## Products

which-product = O który produkt chodzi? Podaj nazwę lub miejsce na liście.
closer-look = Oto { $product } z bliska.
price-on-card = Karta pokazuje cenę produktu { $product }.
sold-out = Niestety, produkt { $product } jest wyprzedany.
in-stock = Produkt { $product } jest dostępny.
unavailable = Niestety, produkt { $product } nie jest dostępny w tej wersji. Dostępne są:
listing-says = Opis produktu { $product } mówi:
listing-closest = Opis produktu { $product } nie mówi tego wprost. Najbliższy fragment:
listing-silent = Opis produktu { $product } o tym nie mówi, a wolę nie zgadywać.
listings-say = Oto co mówią opisy:
listings-leader = Według liczb w opisach jest to { $product }.
not-stated = brak danych
rated = Klienci oceniają { $product } na { $rating } z { $scale }.
reviews = Z opinii o { $product }:
no-reviews = Nie mam opinii o { $product }.
advice = Decyzja należy do Ciebie, ale oto co sklep pisze o { $product }.
compared = Oto porównanie.
compare-which = Które produkty porównać? Podaj od dwóch do czterech albo najpierw wyszukaj.
label-type = Rodzaj
label-brand = Marka
label-tags = Tagi
label-weight = Waga
label-material = Materiały
label-water = Wodoodporność
label-care = Pielęgnacja
label-dimensions = Wymiary
label-capacity = Pojemność
label-power = Zasilanie
label-warmth = Ciepło
label-included = W zestawie
label-other = Warto wiedzieć
label-in-stock = Dostępny

## The cart

adding = Dodaję do koszyka: { $items }.
changing = Aktualizuję koszyk.
added = Dodano: { $item }.
removed = Usunięto: { $item }.
holds = W koszyku jest teraz { $count } × { $item }.
refused = Sklep informuje o { $item }: { $reason }
unconfirmed = Niestety, koszyk tego nie potwierdził. Sprawdź go przed kolejną próbą.
cart-count = Liczba sztuk w koszyku: { $count }.
cart-empty = Twój koszyk jest pusty.
no-cart = Stąd nie mogę tego zrobić. Skorzystaj ze strony koszyka.
buy-on-page = Tutaj nie mogę tego dodać, ale kupisz to na stronie produktu: { $product }.
gone = Niestety, tego produktu nie ma już w katalogu.
not-in-cart = Nie widzę tego w koszyku.
which-line = O którą pozycję w koszyku chodzi: { $items }?
offer-undo = Przepraszam. Cofnąć zmianę dotyczącą { $items }?
offer-remove = Usunąć z koszyka { $items }?
choose = Muszę tylko wiedzieć, którą wersję wybierasz.
ask-option-for = Co wybierasz: { $option } dla { $product }?
quantity-limit = Ile sztuk? Można od 1 do { $most }.

## The shop and its team

page-says = Strona sklepu { $page } mówi:
read-on = Stan na dzień { $date }.
no-page = Na stronach sklepu nie ma nic na ten temat.
offer-person = Przekazać to zespołowi sklepu?
no-orders = Nie mam wglądu w zamówienia.
order-ask = Mogę to sprawdzić. O które zamówienie chodzi?
order-none = Na Twoim koncie nie ma zamówień. Mogę wyszukać zamówienie złożone bez konta.
order-no-match = Nie ma zamówienia o tym numerze i adresie e-mail. Sprawdź oba w potwierdzeniu.
order-attempts = Zbyt wiele prób, więc przez godzinę nie mogę tego sprawdzić.
order-unavailable = Nie mam teraz dostępu do zamówień sklepu.
order-needs-person = Do tego potrzebny jest ktoś ze sklepu.
order-number = Numer zamówienia
order-email = Adres e-mail z zamówienia
order-heading = Zamówienie { $number }: { $status }
order-placed = Złożone { $date }
order-tracking = Śledzenie: { $parcel }
order-status-awaiting-payment = Oczekuje na płatność
order-status-payment-failed = Płatność nieudana
order-status-on-hold = Wstrzymane
order-status-preparing = W przygotowaniu
order-status-partly-shipped = Częściowo wysłane
order-status-shipped = Wysłane
order-status-delivered = Dostarczone
order-status-completed = Zrealizowane
order-status-cancelled = Anulowane
order-status-refunded = Zwrócono pieniądze
apology = Bardzo mi przykro.
marked = Ta rozmowa została oznaczona dla zespołu sklepu.
contact = Skontaktuj się ze sklepem

## Suggested replies and starters

say-yes = Tak, poproszę
say-no = Nie, dziękuję
say-overview = Co sprzedajecie?
say-describe = Opowiedz o pierwszym
say-compare = Porównaj pierwsze dwa
say-cheaper = Coś podobnego, ale tańszego?
say-stock = Jakie warianty są dostępne?
say-reviews = Co mówią opinie?
say-add = Dodaj to do koszyka
say-question-weight = Ile to waży?
say-question-material = Z czego to jest zrobione?
say-question-water = Czy to jest wodoodporne?
say-question-care = Jak to czyścić?
say-question-dimensions = Jakie ma wymiary?
say-question-capacity = Jaką ma pojemność?
say-question-power = Jak to się ładuje?
say-question-included = Co jest w zestawie?
say-price = Ile to kosztuje?
say-advice = Jakie ma zalety?
