# Model-made translation of ../en/widget.ftl.

open-chat = Apri chat
close-chat = Chiudi chat
message = Messaggio
send = Invia
heading = Assistente acquisti
unavailable = La chat non è disponibile.
fallback-link = Chiedi aiuto

new-conversation = Nuova conversazione
reset-warning = Alcuni tuoi messaggi non sono ancora stati elaborati. Una nuova conversazione li elimina.
reset-anyway = Ricomincia comunque
reset-cancel = Continua la chat
conversation = Conversazione
greeting = Ciao! Dimmi cosa cerchi e ti aiuterò a scegliere.
ai-note = Stai chattando con un’IA. Può commettere errori.
privacy = Privacy
from-shopper = Tu
from-assistant = Assistente
jump-to-latest = Vai all’ultimo messaggio
thinking = Sto scrivendo…
rate-good = Utile
rate-bad = Non utile
suggestions = Suggerimenti
table = Tabella

ask-person = Parla con una persona
team-here = Qualcuno del team è presente ed è stato avvisato.
team-late = Nessuno ha ancora risposto.
team-away = Al momento non c’è nessuno del team.
team-opens = Non c’è nessuno del team fino a { $time }.
team-meanwhile = Nel frattempo può aiutarti l’assistente.
team-note = Stai parlando con { $name } del team.
team-typing = { $name } sta scrivendo…
team-left = { $name } ha lasciato la chat. Stai di nuovo parlando con un’IA.
team-closed = Il team ha chiuso questa richiesta. Per il resto può aiutarti l’assistente.
team-email = La tua email, per la risposta
team-email-save = Salva
team-email-saved = Il team potrà rispondere a { $email }.
team-email-change = Modifica
team-email-failed = Non ha funzionato. Controlla l’indirizzo e riprova.
team-unread = Apri la chat. Messaggi non letti: { $count }

stop = Interrompi
too-long = Il messaggio è troppo lungo. Il limite è di { $limit } caratteri.
attach = Allega una foto o un PDF
remove-attachment = Rimuovi { $name }
attachment = Allegato
attachment-lost = { $name } non è stato mantenuto dalla pagina precedente. Allegalo di nuovo se serve ancora.
attachment-refused = Impossibile allegare { $name }. Puoi inviare fino a { $count } immagini o PDF da { $megabytes } MB ciascuno.
dictate = Detta
dictation-failed = La dettatura non ha funzionato. Verifica che l’accesso al microfono sia consentito.

status-catalog = Cerco nel catalogo…
status-page-content = Controllo la pagina…
status-page-search = Cerco nel sito…
status-web-search = Cerco sul web…
status-web-page = Leggo la pagina…
status-cart = Controllo il tuo carrello…
status-other = Un momento…

retry = Riprova
failed-connection = La connessione si è interrotta prima della fine della risposta.
failed-offline = Sembra che tu sia offline. Riconnettiti e riprova.
failed-unauthorized = La sessione è scaduta. Accedi o ricarica la pagina, poi riprova.
failed-busy =
    { $seconds ->
        [0] L’assistente è occupato. Riprova tra poco.
        [one] L’assistente è occupato. Riprova tra { $seconds } secondo.
        [many] L’assistente è occupato. Riprova tra { $seconds } di secondi.
       *[other] L’assistente è occupato. Riprova tra { $seconds } secondi.
    }
failed-too-large = Il contenuto è troppo grande. Riprova o riformula la richiesta.
failed-backend = Abbiamo avuto un problema. Riprova.

waiting-reply = In attesa di invio
waiting-answer = In attesa della tua risposta qui sopra
waiting-failure = In attesa che tu riprovi o scriva di nuovo
waiting-stale = In attesa del tuo prossimo messaggio
withdraw = Annulla invio
not-sent = Non inviato

action-on = { $action }: { $subject }
add-to-cart = Aggiungi al carrello
added = Aggiunto
view-product = Vedi prodotto
add-request = Aggiungi { $product } al mio carrello, per favore.
add-variant-request = Aggiungi { $product } ({ $variant }) al mio carrello, per favore.
out-of-stock = Esaurito
option-out-of-stock = { $option } (esaurito)
not-available = Non disponibile
option-not-available = { $option } (non disponibile)
backorder = Su ordinazione
variant = Opzione
price = Prezzo
sale-price = Prezzo scontato
list-price = Prezzo di listino
new-price = { $variant }: { $price }

carousel = carosello
slide = diapositiva
product-count =
    { $count ->
        [one] { $count } prodotto
        [many] { $count } di prodotti
       *[other] { $count } prodotti
    }
position = { $index } di { $count }
previous-products = Prodotti precedenti
next-products = Prodotti successivi
photos-of = Foto di { $product }
previous-photo = Foto precedente
next-photo = Foto successiva

comparison =
    { $count ->
        [one] Confronto di { $count } prodotto
        [many] Confronto di { $count } di prodotti
       *[other] Confronto di { $count } prodotti
    }
product = Prodotto
pick = Consigliato
stars = { $rating } su 5 stelle
reviews = Recensioni dei clienti
assistant-rating = Voto dell’assistente
take = Il nostro parere
buy = Acquista

question-count =
    { $count ->
        [one] Una domanda veloce
        [many] { $count } di domande veloci
       *[other] { $count } domande veloci
    }
choose-several = Puoi scegliere più opzioni
other = Altro
submit = Invia
skip = Salta
close-questions = Chiudi le domande
questions-answered = Le tue risposte
questions-skipped = Domande saltate
questions-closed = Questionario chiuso
questions-set-aside = Domande accantonate

cart = Il tuo carrello
cart-empty = Il tuo carrello è vuoto.
quantity = Quantità: { $count }
price-each = { $price } al pezzo
decrease = Riduci la quantità
increase = Aumenta la quantità
remove = Rimuovi
discounts = Sconti
charges = Spedizione, tasse e costi
total = Totale
checkout = Vai alla cassa
not-added = Impossibile aggiungere
not-changed = Impossibile modificare
quantity-limited = Il negozio limita la quantità
quantity-held = Quantità nel carrello: { $count }.
unconfirmed = Il negozio non l’ha confermato. Controlla il carrello prima di riprovare.
price-differs = Il prezzo è diverso
price-in-cart = Era indicato a { $shown } e nel carrello costa { $price }.
cart-failed = Impossibile accedere al carrello. Controllalo prima di aggiungere di nuovo.
cart-unchanged = Il carrello non è stato modificato.
confirm-cart = Vuoi aggiungere al carrello?
confirm-change = Modificare così il carrello?
confirm-action = Da confermare
action-confirmed = Confermato
action-declined = Non confermato
unknown-item = Articolo { $id }
confirm = Conferma
decline = Rifiuta
