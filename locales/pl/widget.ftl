# Model-made translation of ../en/widget.ftl.

open-chat = Otwórz czat
close-chat = Zamknij czat
message = Wiadomość
send = Wyślij
heading = Asystent zakupów
unavailable = Czat jest niedostępny.
fallback-link = Uzyskaj pomoc

new-conversation = Nowa rozmowa
reset-warning = Część Twoich wiadomości nie została jeszcze obsłużona. Nowa rozmowa je usunie.
reset-anyway = Zacznij mimo to
reset-cancel = Kontynuuj rozmowę
conversation = Rozmowa
greeting = Cześć! Napisz, czego szukasz, a pomogę Ci wybrać.
ai-note = Rozmawiasz ze sztuczną inteligencją. Może ona popełniać błędy.
privacy = Prywatność
from-shopper = Ty
from-assistant = Asystent
jump-to-latest = Przejdź do najnowszej wiadomości
thinking = Piszę odpowiedź…
rate-good = Pomocne
rate-bad = Niepomocne
suggestions = Podpowiedzi
table = Tabela

ask-person = Porozmawiaj z człowiekiem
team-here = Ktoś z zespołu jest dostępny i dostał powiadomienie.
team-late = Nikt jeszcze nie odpowiedział.
team-away = Nikogo z zespołu teraz nie ma.
team-opens = Nikogo z zespołu teraz nie ma. Wracamy: { $time }.
team-meanwhile = W międzyczasie może pomóc asystent.
team-note = Rozmawia z Tobą { $name } z zespołu.
team-typing = { $name } pisze…
team-left = { $name } opuszcza czat. Znów rozmawiasz z AI.
team-closed = Zespół zamknął to zgłoszenie. W innych sprawach pomoże asystent.
team-email = Twój e-mail do odpowiedzi
team-email-save = Zapisz
team-email-saved = Zespół może odpowiedzieć na adres { $email }.
team-email-change = Zmień
team-email-failed = Nie udało się. Sprawdź adres i spróbuj ponownie.
team-unread = Otwórz czat. Nieprzeczytane wiadomości: { $count }

stop = Zatrzymaj
too-long =
    { $limit ->
        [one] Wiadomość jest za długa. Limit to { $limit } znak.
        [few] Wiadomość jest za długa. Limit to { $limit } znaki.
        [many] Wiadomość jest za długa. Limit to { $limit } znaków.
       *[other] Wiadomość jest za długa. Limit to { $limit } znaku.
    }
attach = Załącz zdjęcie lub PDF
remove-attachment = Usuń { $name }
attachment = Załącznik
attachment-lost = Plik { $name } nie został zachowany z poprzedniej strony. Załącz go ponownie, jeśli jest potrzebny.
attachment-refused =
    { $count ->
        [one] Nie można załączyć pliku { $name }. Możesz wysłać maksymalnie { $count } obraz lub plik PDF do { $megabytes } MB.
        [few] Nie można załączyć pliku { $name }. Możesz wysłać maksymalnie { $count } obrazy lub pliki PDF, każdy do { $megabytes } MB.
        [many] Nie można załączyć pliku { $name }. Możesz wysłać maksymalnie { $count } obrazów lub plików PDF, każdy do { $megabytes } MB.
       *[other] Nie można załączyć pliku { $name }. Możesz wysłać maksymalnie { $count } obrazu lub pliku PDF, każdy do { $megabytes } MB.
    }
dictate = Dyktuj
dictation-failed = Dyktowanie nie zadziałało. Sprawdź uprawnienia do mikrofonu.

status-catalog = Przeszukuję katalog…
status-page-content = Sprawdzam stronę…
status-page-search = Przeszukuję witrynę…
status-web-search = Szukam w internecie…
status-web-page = Czytam tę stronę…
status-cart = Sprawdzam Twój koszyk…
status-other = Chwileczkę…

retry = Ponów
failed-connection = Połączenie zostało przerwane przed końcem odpowiedzi.
failed-offline = Wygląda na to, że nie masz internetu. Połącz się i spróbuj ponownie.
failed-unauthorized = Twoja sesja wygasła. Zaloguj się lub odśwież stronę i spróbuj ponownie.
failed-busy =
    { $seconds ->
        [0] Asystent jest zajęty. Spróbuj ponownie za chwilę.
        [one] Asystent jest zajęty. Spróbuj ponownie za { $seconds } sekundę.
        [few] Asystent jest zajęty. Spróbuj ponownie za { $seconds } sekundy.
        [many] Asystent jest zajęty. Spróbuj ponownie za { $seconds } sekund.
       *[other] Asystent jest zajęty. Spróbuj ponownie za { $seconds } sekundy.
    }
failed-too-large = Treść jest zbyt obszerna. Spróbuj ponownie lub zapytaj inaczej.
failed-backend = Coś poszło nie tak po naszej stronie. Spróbuj ponownie.

waiting-reply = Czeka na wysłanie
waiting-answer = Czeka na Twoją odpowiedź powyżej
waiting-failure = Czeka, aż ponowisz próbę lub znów napiszesz
waiting-stale = Czeka na Twoją następną wiadomość
withdraw = Wycofaj
not-sent = Nie wysłano

action-on = { $action }: { $subject }
add-to-cart = Do koszyka
added = Dodano
view-product = Zobacz produkt
add-request = Dodaj proszę do mojego koszyka produkt { $product }.
add-variant-request = Dodaj proszę do mojego koszyka produkt { $product } ({ $variant }).
out-of-stock = Brak w magazynie
option-out-of-stock = { $option } (brak w magazynie)
not-available = Niedostępny
option-not-available = { $option } (niedostępny)
backorder = Na zamówienie
variant = Wariant
price = Cena
sale-price = Cena promocyjna
list-price = Cena regularna
new-price = { $variant }: { $price }

carousel = karuzela
slide = slajd
product-count =
    { $count ->
        [one] { $count } produkt
        [few] { $count } produkty
        [many] { $count } produktów
       *[other] { $count } produktu
    }
position = { $index } z { $count }
previous-products = Poprzednie produkty
next-products = Następne produkty
photos-of = Zdjęcia produktu { $product }
previous-photo = Poprzednie zdjęcie
next-photo = Następne zdjęcie

comparison =
    { $count ->
        [one] Porównanie { $count } produktu
        [few] Porównanie { $count } produktów
        [many] Porównanie { $count } produktów
       *[other] Porównanie { $count } produktu
    }
product = Produkt
pick = Nasz wybór
stars = { $rating } na 5 gwiazdek
reviews = Opinie klientów
assistant-rating = Ocena asystenta
take = Nasza opinia
buy = Kup

question-count =
    { $count ->
        [one] Krótkie pytanie
        [few] { $count } krótkie pytania
        [many] { $count } krótkich pytań
       *[other] { $count } krótkiego pytania
    }
choose-several = Zaznacz wszystkie pasujące
other = Inne
submit = Wyślij
skip = Pomiń
close-questions = Zamknij pytania
questions-answered = Twoje odpowiedzi
questions-skipped = Pominięto pytania
questions-closed = Zamknięto pytania
questions-set-aside = Odłożono pytania

cart = Twój koszyk
cart-empty = Twój koszyk jest pusty.
quantity = Ilość: { $count }
price-each = { $price } za sztukę
decrease = Zmniejsz ilość
increase = Zwiększ ilość
remove = Usuń
discounts = Rabaty
charges = Dostawa, podatki i opłaty
total = Razem
checkout = Przejdź do kasy
not-added = Nie udało się dodać
not-changed = Nie udało się zmienić
quantity-limited = Sklep ogranicza ilość
quantity-held = Ilość w koszyku: { $count }.
unconfirmed = Sklep tego nie potwierdził. Sprawdź koszyk przed ponowną próbą.
price-differs = Cena jest inna
price-in-cart = Pokazana cena to { $shown }, a w koszyku wynosi { $price }.
cart-failed = Nie udało się połączyć z koszykiem. Sprawdź go przed ponownym dodaniem.
cart-unchanged = Twój koszyk pozostał bez zmian.
confirm-cart = Dodać do koszyka?
confirm-change = Zmienić koszyk w ten sposób?
confirm-action = Do potwierdzenia
action-confirmed = Potwierdzono
action-declined = Nie potwierdzono
unknown-item = Produkt { $id }
confirm = Potwierdź
decline = Odrzuć
