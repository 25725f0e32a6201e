# Model-made translation of ../en/widget.ftl.

open-chat = Ouvrir le chat
close-chat = Fermer le chat
message = Message
send = Envoyer
heading = Assistant d’achat
unavailable = Le chat est indisponible.
fallback-link = Obtenir de l’aide

new-conversation = Nouvelle conversation
reset-warning = Certains de vos messages n’ont pas encore été traités. Une nouvelle conversation les supprime.
reset-anyway = Recommencer quand même
reset-cancel = Continuer la discussion
conversation = Conversation
greeting = Bonjour ! Dites-moi ce que vous cherchez et je vous aiderai à choisir.
ai-note = Vous discutez avec une IA. Elle peut faire des erreurs.
privacy = Confidentialité
from-shopper = Vous
from-assistant = Assistant
jump-to-latest = Aller au dernier message
thinking = Rédaction de la réponse…
rate-good = Utile
rate-bad = Pas utile
suggestions = Suggestions
table = Tableau

ask-person = Parler à quelqu’un
team-here = Un membre de l’équipe est là et a été prévenu.
team-late = Personne n’a encore répondu.
team-away = Personne de l’équipe n’est là pour le moment.
team-opens = Personne de l’équipe n’est là avant { $time }.
team-meanwhile = L’assistant peut vous aider en attendant.
team-note = Vous discutez avec { $name }, de l’équipe.
team-typing = { $name } écrit…
team-left = { $name } a quitté la discussion. Vous discutez de nouveau avec une IA.
team-closed = L’équipe a clos cette demande. L’assistant peut vous aider pour le reste.
team-email = Votre e-mail, pour la réponse
team-email-save = Enregistrer
team-email-saved = L’équipe pourra répondre à { $email }.
team-email-change = Modifier
team-email-failed = Cela n’a pas fonctionné. Vérifiez l’adresse et réessayez.
team-unread = Ouvrir le chat. Messages non lus : { $count }

stop = Arrêter
too-long = Ce message est trop long. La limite est de { $limit } caractères.
attach = Joindre une photo ou un PDF
remove-attachment = Retirer { $name }
attachment = Pièce jointe
attachment-lost = { $name } n’a pas été conservé depuis la page précédente. Joignez-le à nouveau si nécessaire.
attachment-refused = Impossible de joindre { $name }. Vous pouvez envoyer jusqu’à { $count } images ou PDF de { $megabytes } Mo chacun.
dictate = Dicter
dictation-failed = La dictée n’a pas fonctionné. Vérifiez que l’accès au micro est autorisé.

status-catalog = Recherche dans le catalogue…
status-page-content = Consultation de la page…
status-page-search = Recherche sur le site…
status-web-search = Recherche sur le Web…
status-web-page = Lecture de cette page…
status-cart = Vérification de votre panier…
status-other = Un instant…

retry = Réessayer
failed-connection = La connexion a été interrompue avant la fin de la réponse.
failed-offline = Vous semblez être hors ligne. Reconnectez-vous, puis réessayez.
failed-unauthorized = Votre session a expiré. Connectez-vous ou actualisez la page, puis réessayez.
failed-busy =
    { $seconds ->
        [0] L’assistant est occupé. Réessayez dans un instant.
        [one] L’assistant est occupé. Réessayez dans { $seconds } seconde.
        [many] L’assistant est occupé. Réessayez dans { $seconds } de secondes.
       *[other] L’assistant est occupé. Réessayez dans { $seconds } secondes.
    }
failed-too-large = Le contenu est trop volumineux. Réessayez ou reformulez votre demande.
failed-backend = Une erreur s’est produite de notre côté. Veuillez réessayer.

waiting-reply = En attente d’envoi
waiting-answer = En attente de votre réponse ci-dessus
waiting-failure = En attente d’un nouvel essai ou message
waiting-stale = En attente de votre prochain message
withdraw = Retirer
not-sent = Non envoyé

action-on = { $action } : { $subject }
add-to-cart = Ajouter au panier
added = Ajouté
view-product = Voir le produit
add-request = Merci d’ajouter { $product } à mon panier.
add-variant-request = Merci d’ajouter { $product } ({ $variant }) à mon panier.
out-of-stock = Rupture de stock
option-out-of-stock = { $option } (rupture de stock)
not-available = Indisponible
option-not-available = { $option } (indisponible)
backorder = En réapprovisionnement
variant = Option
price = Prix
sale-price = Prix réduit
list-price = Prix habituel
new-price = { $variant } : { $price }

carousel = carrousel
slide = diapositive
product-count =
    { $count ->
        [one] { $count } produit
        [many] { $count } de produits
       *[other] { $count } produits
    }
position = { $index } sur { $count }
previous-products = Produits précédents
next-products = Produits suivants
photos-of = Photos de { $product }
previous-photo = Photo précédente
next-photo = Photo suivante

comparison =
    { $count ->
        [one] Comparatif de { $count } produit
        [many] Comparatif de { $count } de produits
       *[other] Comparatif de { $count } produits
    }
product = Produit
pick = Notre choix
stars = Note de { $rating } sur 5 étoiles
reviews = Avis des clients
assistant-rating = Note de l’assistant
take = Notre avis
buy = Acheter

question-count =
    { $count ->
        [one] Une petite question
        [many] { $count } de petites questions
       *[other] { $count } petites questions
    }
choose-several = Plusieurs choix possibles
other = Autre
submit = Valider
skip = Passer
close-questions = Fermer les questions
questions-answered = Vos réponses
questions-skipped = Questions passées
questions-closed = Questions fermées
questions-set-aside = Questions mises de côté

cart = Votre panier
cart-empty = Votre panier est vide.
quantity = Quantité : { $count }
price-each = { $price } l’unité
decrease = Diminuer la quantité
increase = Augmenter la quantité
remove = Retirer
discounts = Réductions
charges = Livraison, taxes et frais
total = Total
checkout = Passer commande
not-added = Ajout impossible
not-changed = Modification impossible
quantity-limited = La boutique limite la quantité
quantity-held = Votre panier en contient { $count }.
unconfirmed = La boutique ne l’a pas confirmé. Vérifiez votre panier avant de réessayer.
price-differs = Le prix est différent
price-in-cart = Le prix affiché était de { $shown }, et il est de { $price } dans votre panier.
cart-failed = Impossible d’accéder à votre panier. Vérifiez-le avant tout nouvel ajout.
cart-unchanged = Votre panier n’a pas été modifié.
confirm-cart = Ajouter à votre panier ?
confirm-change = Modifier ainsi votre panier ?
confirm-action = À confirmer
action-confirmed = Confirmé
action-declined = Non confirmé
unknown-item = Article { $id }
confirm = Confirmer
decline = Refuser
