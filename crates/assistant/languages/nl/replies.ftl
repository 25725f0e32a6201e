# What the built-in assistant says. A model-made translation, which no native speaker has reviewed.

## Small talk

greeting = Hallo! Ik kan producten zoeken, vergelijken en vragen over de winkel beantwoorden.
thanks = Graag gedaan. Ik ben er als je nog iets nodig hebt.
goodbye = Tot ziens, en bedankt voor je bezoek.
identity = Ik ben de automatische assistent van de winkel, geen mens en geen taalmodel. Ik zeg alleen wat in de catalogus en op de pagina’s van de winkel staat.
abilities = Ik kan producten zoeken en vergelijken, vragen erover beantwoorden, je winkelwagen aanpassen, bezorging en retouren opzoeken of je doorverwijzen naar het team.
off-topic = Daar kan ik niet mee helpen.
no-files = Ik kan geen bestanden openen.
unchanged = Geen probleem, ik heb niets veranderd.
next = Wat kan ik voor je zoeken?
kinds = De winkel heeft onder meer { $kinds }.
unsure = Ik weet niet zeker of ik je begrijp. Wat wil je doen?
means-find = Producten zoeken
means-question = Iets vragen over dit product
means-add = Iets in mijn winkelwagen doen
means-remove = Iets uit mijn winkelwagen halen
means-shop = Iets vragen over de winkel
means-order = Hulp bij een bestelling
means-person = Met een medewerker praten

## Finding

found = Gevonden resultaten: **{ $count }**.
found-more = Hier zijn er nog meer.
found-by-meaning = Dit lijkt het best te passen bij wat je beschrijft.
found-near = Ik vond geen exacte match. Dit komt het dichtst in de buurt.
found-lacking = Ik vond niets dat ook past bij { $words }. Dit komt het dichtst in de buurt.
found-beyond-budget = Ik vond niets in die prijsklasse. Dit komt het dichtst in de buurt.
found-similar = Hier zijn alternatieven voor { $product }.
found-nothing = Sorry, ik vond niets voor { $words }.
read-as = Ik las { $typed } als { $meant }.
no-more = Dat zijn alle resultaten. Probeer andere woorden of een ruimer budget.
none-similar = Ik vond niets anders zoals { $product }.
none-cheaper = Ik vond niets vergelijkbaars dat minder kost dan { $product }.
none-dearer = Ik vond niets vergelijkbaars dat meer kost dan { $product }.
narrow = Je kunt kiezen uit { $count }. Laten we het toespitsen.
ask-kind = Aan wat voor product denk je?
ask-budget = Wat is je budget?
ask-option = Welke { $option }?
under = Onder { $amount }
between = { $low } tot { $high }
over = { $amount } of meer
foreign-budget = Ik kan geen valuta omrekenen, dus ik las je budget in { $currency }.
other-currency = Mijn prijzen zijn in { $ours }, terwijl deze pagina { $theirs } toont.
near-miss = Lijkt erop

## Products

which-product = Welk product bedoel je? Noem de naam of de plek in de lijst.
closer-look = Hier is { $product } van dichtbij.
price-on-card = De kaart toont de prijs van { $product }.
sold-out = Sorry, { $product } is uitverkocht.
in-stock = { $product } is op voorraad.
unavailable = Sorry, zo is { $product } niet leverbaar. Dit is op voorraad:
listing-says = In de beschrijving van { $product } staat:
listing-closest = De beschrijving van { $product } zegt het niet met die woorden. Dit komt het dichtst in de buurt:
listing-silent = De beschrijving van { $product } zegt daar niets over, en ik gok liever niet.
listings-say = Dit staat in de beschrijvingen:
listings-leader = Volgens de cijfers in de beschrijvingen is het { $product }.
not-stated = niet vermeld
rated = Klanten geven { $product } een { $rating } van de { $scale }.
reviews = Uit de reviews van { $product }:
no-reviews = Ik heb geen reviews van { $product }.
advice = Dat beslis jij, maar dit zegt de winkel over { $product }.
compared = Hier staan ze naast elkaar.
compare-which = Welke producten zal ik vergelijken? Noem er twee tot vier, of zoek eerst.
label-type = Soort
label-brand = Merk
label-tags = Labels
label-weight = Gewicht
label-material = Materiaal
label-water = Waterbestendigheid
label-care = Onderhoud
label-dimensions = Afmetingen
label-capacity = Inhoud
label-power = Stroom
label-warmth = Warmte
label-included = Inbegrepen
label-other = Goed om te weten
label-in-stock = Op voorraad

## The cart

adding = Ik doe { $items } in je winkelwagen.
changing = Ik pas je winkelwagen aan.
added = { $item } is toegevoegd.
removed = { $item } is verwijderd.
holds = Je winkelwagen bevat nu { $count } × { $item }.
refused = De winkel meldt over { $item }: { $reason }
unconfirmed = Sorry, de winkelwagen heeft dat niet bevestigd. Controleer hem voordat je het opnieuw probeert.
cart-count = Artikelen in je winkelwagen: { $count }.
cart-empty = Je winkelwagen is leeg.
no-cart = Dat kan ik hier niet doen. Gebruik de winkelwagenpagina van de winkel.
buy-on-page = Dit kan ik hier niet toevoegen, maar je kunt het op de eigen pagina kopen: { $product }.
gone = Sorry, dat product staat niet meer in de catalogus.
not-in-cart = Dat zie ik niet in je winkelwagen.
which-line = Welke in je winkelwagen bedoel je: { $items }?
offer-undo = Sorry daarvoor. Zal ik de wijziging van { $items } ongedaan maken?
offer-remove = Zal ik { $items } uit je winkelwagen halen?
choose = Ik moet alleen nog weten welke je wilt.
ask-option-for = Welke { $option } voor { $product }?
quantity-limit = Hoeveel wil je er? Van 1 tot { $most } kan.

## The shop and its team

page-says = Op de pagina { $page } staat:
read-on = Zo las ik het op { $date }.
no-page = Daarover vond ik niets op de pagina’s van de winkel.
offer-person = Zal ik dit doorgeven aan het team van de winkel?
no-orders = Ik kan zelf geen bestellingen inzien.
order-ask = Dat kan ik opzoeken. Om welke bestelling gaat het?
order-none = Je account heeft geen bestellingen. Een bestelling als gast kan ik opzoeken.
order-no-match = Ik vond geen bestelling met dat nummer en e-mailadres. Controleer beide in je bevestiging.
order-attempts = Dat waren te veel pogingen, dus ik kan dit een uur lang niet opzoeken.
order-unavailable = Ik kan de bestellingen van de winkel nu niet bereiken.
order-needs-person = Daar is iemand van de winkel voor nodig.
order-number = Bestelnummer
order-email = E-mailadres van de bestelling
order-heading = Bestelling { $number }: { $status }
order-placed = Geplaatst op { $date }
order-tracking = Track en trace: { $parcel }
order-status-awaiting-payment = Wacht op betaling
order-status-payment-failed = Betaling mislukt
order-status-on-hold = In de wacht
order-status-preparing = In behandeling
order-status-partly-shipped = Deels verzonden
order-status-shipped = Verzonden
order-status-delivered = Bezorgd
order-status-completed = Afgerond
order-status-cancelled = Geannuleerd
order-status-refunded = Terugbetaald
apology = Wat vervelend, sorry.
marked = Ik heb dit gesprek gemarkeerd voor het team van de winkel.
contact = Contact met de winkel

## Suggested replies and starters

say-yes = Ja, graag
say-no = Nee, bedankt
say-overview = Wat verkopen jullie?
say-describe = Vertel over de eerste
say-compare = Vergelijk de eerste twee
say-cheaper = Iets vergelijkbaars, maar goedkoper?
say-stock = Welke varianten zijn op voorraad?
say-reviews = Wat zeggen de reviews?
say-add = Doe het in mijn winkelwagen
say-question-weight = Hoeveel weegt het?
say-question-material = Waar is het van gemaakt?
say-question-water = Is het waterdicht?
say-question-care = Hoe maak ik het schoon?
say-question-dimensions = Hoe groot is het?
say-question-capacity = Hoeveel gaat erin?
say-question-power = Hoe laad je het op?
say-question-included = Wat zit erbij?
say-price = Wat kost het?
say-advice = Wat is er goed aan?
