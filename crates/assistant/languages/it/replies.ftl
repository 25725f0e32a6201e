# What the built-in assistant says. A model-made translation, which no native speaker has reviewed.

## Small talk

greeting = Ciao! Posso trovare prodotti, confrontarli e rispondere a domande sul negozio.
thanks = Di nulla. Sono qui se ti serve altro.
goodbye = A presto, e grazie della visita.
identity = Sono l’assistente automatico del negozio, non una persona né un modello linguistico. Dico solo ciò che dicono il catalogo e le pagine del negozio.
abilities = Posso trovare e confrontare prodotti, rispondere a domande su di essi, modificare il carrello, consultare spedizioni e resi o passarti al team del negozio.
off-topic = Su questo non posso aiutarti.
no-files = Non posso aprire file.
unchanged = Nessun problema, non ho cambiato nulla.
next = Cosa posso cercare per te?
kinds = Tra le categorie del negozio ci sono { $kinds }.
unsure = Non sono sicuro di aver capito. Cosa vuoi fare?
means-find = Cercare prodotti
means-question = Chiedere di questo prodotto
means-add = Aggiungere qualcosa al carrello
means-remove = Togliere qualcosa dal carrello
means-shop = Chiedere del negozio
means-order = Aiuto con un ordine
means-person = Parlare con una persona

## Finding

found = Risultati trovati: **{ $count }**.
found-more = Eccone altri.
found-by-meaning = Questi sembrano i più vicini a ciò che descrivi.
found-near = Non ho trovato una corrispondenza esatta. Ecco ciò che si avvicina di più.
found-lacking = Non ho trovato nulla che corrisponda anche a { $words }. Ecco ciò che si avvicina di più.
found-beyond-budget = Non ho trovato nulla in quella fascia di prezzo. Ecco ciò che si avvicina di più.
found-similar = Ecco alcune alternative a { $product }.
found-nothing = Mi dispiace, non ho trovato nulla per { $words }.
read-as = Ho letto { $typed } come { $meant }.
no-more = Questi sono tutti i risultati. Prova altre parole o un budget più ampio.
none-similar = Non ho trovato altro come { $product }.
none-cheaper = Non ho trovato nulla di simile che costi meno di { $product }.
none-dearer = Non ho trovato nulla di simile che costi più di { $product }.
narrow = Ce ne sono { $count } tra cui scegliere. Restringiamo il campo.
ask-kind = Che tipo di prodotto hai in mente?
ask-budget = Qual è il tuo budget?
ask-option = Quale { $option }?
under = Meno di { $amount }
between = Da { $low } a { $high }
over = { $amount } o più
foreign-budget = Non posso convertire valute, quindi ho letto il budget in { $currency }.
other-currency = I miei prezzi sono in { $ours }, mentre questa pagina mostra { $theirs }.
near-miss = Simile

## Products

which-product = Quale prodotto intendi? Dimmi il nome o la posizione nell’elenco.
closer-look = Ecco { $product } nel dettaglio.
price-on-card = La scheda mostra il prezzo di { $product }.
sold-out = Mi dispiace, { $product } non è più disponibile.
in-stock = { $product } è disponibile.
unavailable = Mi dispiace, { $product } non è disponibile così. Ecco cosa c’è:
listing-says = La descrizione di { $product } dice:
listing-closest = La descrizione di { $product } non lo dice con queste parole. Ecco ciò che si avvicina di più:
listing-silent = La descrizione di { $product } non lo dice, e preferisco non indovinare.
listings-say = Ecco cosa dicono le descrizioni:
listings-leader = Stando ai numeri nelle descrizioni, è { $product }.
not-stated = non indicato
rated = I clienti danno a { $product } un voto di { $rating } su { $scale }.
reviews = Dalle recensioni di { $product }:
no-reviews = Non ho recensioni di { $product }.
advice = La scelta è tua, ma ecco cosa dice il negozio di { $product }.
compared = Eccoli a confronto.
compare-which = Quali prodotti confronto? Indicane da due a quattro, o fai prima una ricerca.
label-type = Tipo
label-brand = Marca
label-tags = Tag
label-weight = Peso
label-material = Materiali
label-water = Resistenza all’acqua
label-care = Cura
label-dimensions = Dimensioni
label-capacity = Capacità
label-power = Alimentazione
label-warmth = Calore
label-included = Incluso
label-other = Da sapere
label-in-stock = Disponibile

## The cart

adding = Aggiungo { $items } al carrello.
changing = Aggiorno il carrello.
added = Ho aggiunto { $item }.
removed = Ho tolto { $item }.
holds = Ora il carrello contiene { $count } × { $item }.
refused = Il negozio dice di { $item }: { $reason }
unconfirmed = Mi dispiace, il carrello non ha confermato. Controllalo prima di riprovare.
cart-count = Articoli nel carrello: { $count }.
cart-empty = Il carrello è vuoto.
no-cart = Da qui non posso farlo. Usa la pagina del carrello del negozio.
buy-on-page = Qui non posso aggiungerlo, ma puoi comprarlo nella sua pagina: { $product }.
gone = Mi dispiace, quel prodotto non è più in catalogo.
not-in-cart = Non lo vedo nel carrello.
which-line = Quale articolo del carrello intendi: { $items }?
offer-undo = Scusa. Annullo la modifica a { $items }?
offer-remove = Tolgo { $items } dal carrello?
choose = Mi serve solo sapere quale vuoi.
ask-option-for = Quale { $option } per { $product }?
quantity-limit = Quanti ne vuoi? Da 1 a { $most }.

## The shop and its team

page-says = La pagina { $page } del negozio dice:
read-on = Così l’ho letta il { $date }.
no-page = Non ho trovato nulla in proposito nelle pagine del negozio.
offer-person = Passo la richiesta al team del negozio?
no-orders = Non posso consultare gli ordini.
order-ask = Posso controllare. Di quale ordine si tratta?
order-none = Il tuo account non ha ordini. Se hai ordinato come ospite, posso cercare quell’ordine.
order-no-match = Non ho trovato ordini con questo numero e questa email. Controlla entrambi nella conferma.
order-attempts = Troppi tentativi: non posso controllare per un’ora.
order-unavailable = Al momento non riesco a consultare gli ordini del negozio.
order-needs-person = Per questo serve qualcuno del negozio.
order-number = Numero d’ordine
order-email = Email usata per l’ordine
order-heading = Ordine { $number }: { $status }
order-placed = Data: { $date }
order-tracking = Tracciamento: { $parcel }
order-status-awaiting-payment = In attesa di pagamento
order-status-payment-failed = Pagamento non riuscito
order-status-on-hold = In sospeso
order-status-preparing = In preparazione
order-status-partly-shipped = Spedito in parte
order-status-shipped = Spedito
order-status-delivered = Consegnato
order-status-completed = Completato
order-status-cancelled = Annullato
order-status-refunded = Rimborsato
apology = Mi dispiace molto.
marked = Ho segnalato questa conversazione al team del negozio.
contact = Contatta il negozio

## Suggested replies and starters

say-yes = Sì, per favore
say-no = No, grazie
say-overview = Cosa vendete?
say-describe = Parlami del primo
say-compare = Confronta i primi due
say-cheaper = Qualcosa di simile ma più economico?
say-stock = Quali varianti sono disponibili?
say-reviews = Cosa dicono le recensioni?
say-add = Aggiungilo al carrello
say-question-weight = Quanto pesa?
say-question-material = Di che materiale è?
say-question-water = È impermeabile?
say-question-care = Come si pulisce?
say-question-dimensions = Quanto misura?
say-question-capacity = Che capacità ha?
say-question-power = Come si ricarica?
say-question-included = Cosa è incluso?
say-price = Quanto costa?
say-advice = Quali sono i suoi pregi?
