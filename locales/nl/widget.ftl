# Model-made translation of ../en/widget.ftl.

open-chat = Chat openen
close-chat = Chat sluiten
message = Bericht
send = Versturen
heading = Winkelassistent
unavailable = De chat is niet beschikbaar.
fallback-link = Hulp krijgen

new-conversation = Nieuw gesprek
reset-warning = Sommige van je berichten zijn nog niet verwerkt. Bij een nieuw gesprek vervallen ze.
reset-anyway = Toch opnieuw beginnen
reset-cancel = Verder chatten
conversation = Gesprek
greeting = Hoi! Vertel me wat je zoekt, dan help ik je kiezen.
ai-note = Je chat met een AI. Die kan fouten maken.
privacy = Privacy
from-shopper = Jij
from-assistant = Assistent
jump-to-latest = Naar het nieuwste bericht
thinking = Antwoord schrijven…
rate-good = Nuttig
rate-bad = Niet nuttig
suggestions = Suggesties
table = Tabel

ask-person = Met een medewerker praten
team-here = Er is iemand van het team, en die heeft een seintje gekregen.
team-late = Er heeft nog niemand geantwoord.
team-away = Er is nu niemand van het team.
team-opens = Er is niemand van het team tot { $time }.
team-meanwhile = Intussen kan de assistent helpen.
team-note = Je chat met { $name } van het team.
team-typing = { $name } typt…
team-left = { $name } heeft de chat verlaten. Je chat weer met een AI.
team-closed = Het team heeft dit verzoek afgesloten. De assistent helpt met al het andere.
team-email = Je e-mailadres, voor het antwoord
team-email-save = Opslaan
team-email-saved = Het team kan antwoorden naar { $email }.
team-email-change = Wijzigen
team-email-failed = Dat is niet gelukt. Controleer het adres en probeer het opnieuw.
team-unread = Chat openen. Ongelezen berichten: { $count }

stop = Stoppen
too-long = Dit bericht is te lang. Het maximum is { $limit } tekens.
attach = Foto of pdf toevoegen
remove-attachment = { $name } verwijderen
attachment = Bijlage
attachment-lost = { $name } is niet bewaard van de vorige pagina. Voeg het opnieuw toe als het nog nodig is.
attachment-refused = { $name } kan niet worden toegevoegd. Je kunt maximaal { $count } afbeeldingen of pdf’s van elk { $megabytes } MB versturen.
dictate = Dicteren
dictation-failed = Dicteren is niet gelukt. Controleer of de microfoon is toegestaan.

status-catalog = Zoeken in het assortiment…
status-page-content = Pagina bekijken…
status-page-search = Zoeken op de site…
status-web-search = Zoeken op internet…
status-web-page = Pagina lezen…
status-cart = Je winkelwagen bekijken…
status-other = Even geduld…

retry = Probeer opnieuw
failed-connection = De verbinding viel weg voordat het antwoord klaar was.
failed-offline = Je lijkt offline te zijn. Maak verbinding en probeer het opnieuw.
failed-unauthorized = Je sessie is verlopen. Log in of vernieuw de pagina en probeer het opnieuw.
failed-busy =
    { $seconds ->
        [0] De assistent is bezet. Probeer het zo opnieuw.
        [one] De assistent is bezet. Probeer het over { $seconds } seconde opnieuw.
       *[other] De assistent is bezet. Probeer het over { $seconds } seconden opnieuw.
    }
failed-too-large = Dat was te groot om te verwerken. Probeer het opnieuw of stel je vraag anders.
failed-backend = Er ging bij ons iets mis. Probeer het opnieuw.

waiting-reply = Wacht op verzending
waiting-answer = Wacht op je antwoord hierboven
waiting-failure = Wacht tot je het opnieuw probeert of iets schrijft
waiting-stale = Wacht op je volgende bericht
withdraw = Intrekken
not-sent = Niet verstuurd

action-on = { $action }: { $subject }
add-to-cart = In winkelwagen
added = Toegevoegd
view-product = Bekijk product
add-request = Wil je { $product } aan mijn winkelwagen toevoegen?
add-variant-request = Wil je { $product } ({ $variant }) aan mijn winkelwagen toevoegen?
out-of-stock = Uitverkocht
option-out-of-stock = { $option } (uitverkocht)
not-available = Niet beschikbaar
option-not-available = { $option } (niet beschikbaar)
backorder = In nabestelling
variant = Optie
price = Prijs
sale-price = Actieprijs
list-price = Normale prijs
new-price = { $variant }: { $price }

carousel = carrousel
slide = dia
product-count =
    { $count ->
        [one] { $count } product
       *[other] { $count } producten
    }
position = { $index } van { $count }
previous-products = Vorige producten
next-products = Volgende producten
photos-of = Foto’s van { $product }
previous-photo = Vorige foto
next-photo = Volgende foto

comparison =
    { $count ->
        [one] Vergelijking van { $count } product
       *[other] Vergelijking van { $count } producten
    }
product = Product
pick = Onze keuze
stars = { $rating } van de 5 sterren
reviews = Klantbeoordelingen
assistant-rating = Oordeel van de assistent
take = Ons oordeel
buy = Kopen

question-count =
    { $count ->
        [one] Een korte vraag
       *[other] { $count } korte vragen
    }
choose-several = Meerdere antwoorden mogelijk
other = Anders
submit = Versturen
skip = Overslaan
close-questions = Vragen sluiten
questions-answered = Je antwoorden
questions-skipped = Vragen overgeslagen
questions-closed = Vragen gesloten
questions-set-aside = Vragen opzijgezet

cart = Je winkelwagen
cart-empty = Je winkelwagen is leeg.
quantity = Aantal: { $count }
price-each = { $price } per stuk
decrease = Aantal verlagen
increase = Aantal verhogen
remove = Verwijderen
discounts = Kortingen
charges = Verzending, belasting en kosten
total = Totaal
checkout = Afrekenen
not-added = Toevoegen is niet gelukt
not-changed = Kon niet worden gewijzigd
quantity-limited = De winkel beperkt het aantal
quantity-held = Aantal in je winkelwagen: { $count }.
unconfirmed = De winkel heeft het niet bevestigd. Controleer je winkelwagen voordat je het opnieuw probeert.
price-differs = De prijs is anders
price-in-cart = De getoonde prijs was { $shown }, in je winkelwagen is het { $price }.
cart-failed = Je winkelwagen was niet bereikbaar. Controleer deze voordat je opnieuw iets toevoegt.
cart-unchanged = Je winkelwagen is niet gewijzigd.
confirm-cart = Dit aan je winkelwagen toevoegen?
confirm-change = Je winkelwagen zo wijzigen?
confirm-action = Graag bevestigen
action-confirmed = Bevestigd
action-declined = Niet bevestigd
unknown-item = Artikel { $id }
confirm = Bevestigen
decline = Weigeren
