# What the built-in assistant says. A model-made translation, which no native speaker has reviewed.

## Small talk

greeting = Bonjour ! Je peux trouver des produits, les comparer et répondre à vos questions sur la boutique.
thanks = Avec plaisir. Je reste là si besoin.
goodbye = Au revoir, et merci de votre visite.
identity = Je suis l’assistant automatique de la boutique, ni une personne ni un modèle de langage. Je ne dis que ce que disent le catalogue et les pages de la boutique.
abilities = Je peux trouver et comparer des produits, répondre à vos questions, modifier votre panier, consulter la livraison et les retours, ou vous orienter vers l’équipe.
off-topic = Je ne peux pas vous aider sur ce point.
no-files = Je ne peux pas ouvrir de fichiers.
unchanged = Pas de souci, je n’ai rien modifié.
next = Que puis-je chercher pour vous ?
kinds = Parmi les catégories de la boutique : { $kinds }.
unsure = Je ne suis pas sûr d’avoir compris. Que souhaitez-vous faire ?
means-find = Chercher des produits
means-question = Poser une question sur ce produit
means-add = Ajouter un article au panier
means-remove = Retirer un article du panier
means-shop = Poser une question sur la boutique
means-order = Obtenir de l’aide pour une commande
means-person = Parler à quelqu’un

## Finding

found = Résultats trouvés : **{ $count }**.
found-more = En voici d’autres.
found-by-meaning = Voici ce qui semble le plus proche de votre demande.
found-near = Je n’ai pas de résultat exact. Voici ce qui s’en approche le plus.
found-lacking = Je n’ai rien trouvé qui corresponde aussi à { $words }. Voici ce qui s’en approche le plus.
found-beyond-budget = Je n’ai rien trouvé dans cette gamme de prix. Voici ce qui s’en approche le plus.
found-similar = Voici des alternatives à { $product }.
found-nothing = Désolé, je n’ai rien trouvé pour { $words }.
read-as = J’ai lu { $typed } comme { $meant }.
no-more = Ce sont tous les résultats. Essayez d’autres mots ou un budget plus large.
none-similar = Je n’ai rien trouvé d’autre comme { $product }.
none-cheaper = Je n’ai rien trouvé de similaire qui coûte moins que { $product }.
none-dearer = Je n’ai rien trouvé de similaire qui coûte plus que { $product }.
narrow = Il y en a { $count } au choix. Affinons un peu.
ask-kind = Quel type de produit avez-vous en tête ?
ask-budget = Quel est votre budget ?
ask-option = Votre choix de { $option } ?
under = Moins de { $amount }
between = De { $low } à { $high }
over = { $amount } ou plus
foreign-budget = Je ne convertis pas les devises : j’ai lu votre budget en { $currency }.
other-currency = Mes prix sont en { $ours }, alors que cette page affiche des { $theirs }.
near-miss = Approchant

## Products

which-product = De quel produit parlez-vous ? Donnez son nom ou sa place dans la liste.
closer-look = Voici { $product } en détail.
price-on-card = La carte indique le prix de { $product }.
sold-out = Désolé, { $product } est en rupture de stock.
in-stock = { $product } est en stock.
unavailable = Désolé, { $product } n’est pas disponible ainsi. Voici ce qui est en stock :
listing-says = La fiche de { $product } indique :
listing-closest = La fiche de { $product } ne le dit pas en ces termes. Voici ce qui s’en approche :
listing-silent = La fiche de { $product } ne le précise pas, et je préfère ne pas deviner.
listings-say = Voici ce qu’indiquent leurs fiches :
listings-leader = D’après les chiffres de leurs fiches, c’est { $product }.
not-stated = non précisé
rated = Les clients donnent à { $product } la note de { $rating } sur { $scale }.
reviews = Extraits des avis sur { $product } :
no-reviews = Je n’ai pas d’avis sur { $product }.
advice = C’est à vous de décider, mais voici ce que la boutique dit de { $product }.
compared = Les voici côte à côte.
compare-which = Quels produits dois-je comparer ? Citez-en deux à quatre, ou lancez d’abord une recherche.
label-type = Type
label-brand = Marque
label-tags = Mots-clés
label-weight = Poids
label-material = Matières
label-water = Résistance à l’eau
label-care = Entretien
label-dimensions = Dimensions
label-capacity = Contenance
label-power = Alimentation
label-warmth = Chaleur
label-included = Inclus
label-other = Bon à savoir
label-in-stock = En stock

## The cart

adding = J’ajoute { $items } à votre panier.
changing = Je mets votre panier à jour.
added = J’ai ajouté { $item }.
removed = J’ai retiré { $item }.
holds = Votre panier contient maintenant { $count } × { $item }.
refused = La boutique indique pour { $item } : { $reason }
unconfirmed = Désolé, le panier n’a pas confirmé. Vérifiez-le avant de réessayer.
cart-count = Articles dans votre panier : { $count }.
cart-empty = Votre panier est vide.
no-cart = Je ne peux pas le faire d’ici. Utilisez la page panier de la boutique.
buy-on-page = Je ne peux pas l’ajouter ici, mais vous pouvez l’acheter sur sa page : { $product }.
gone = Désolé, ce produit n’est plus au catalogue.
not-in-cart = Je ne vois pas cela dans votre panier.
which-line = De quel article du panier parlez-vous : { $items } ?
offer-undo = Désolé. Dois-je annuler la modification de { $items } ?
offer-remove = Dois-je retirer { $items } de votre panier ?
choose = Il me reste à savoir quelle version vous voulez.
ask-option-for = Votre choix de { $option } pour { $product } ?
quantity-limit = Combien en voulez-vous ? De 1 à { $most }.

## The shop and its team

page-says = La page { $page } de la boutique indique :
read-on = C’est ce que j’ai lu le { $date }.
no-page = Je n’ai rien trouvé à ce sujet sur les pages de la boutique.
offer-person = Dois-je transmettre à l’équipe de la boutique ?
no-orders = Je ne peux pas consulter les commandes moi-même.
order-ask = Je peux vérifier. De quelle commande s’agit-il ?
order-none = Votre compte n’a aucune commande. Si vous avez commandé sans compte, je peux la retrouver.
order-no-match = Je n’ai trouvé aucune commande avec ce numéro et cette adresse e-mail. Vérifiez les deux sur votre confirmation.
order-attempts = Il y a eu trop d’essais : je ne peux plus vérifier pendant une heure.
order-unavailable = Je n’arrive pas à consulter les commandes de la boutique pour le moment.
order-needs-person = Il faut pour cela quelqu’un de la boutique.
order-number = Numéro de commande
order-email = Adresse e-mail de la commande
order-heading = Commande { $number } : { $status }
order-placed = Passée le { $date }
order-tracking = Suivi : { $parcel }
order-status-awaiting-payment = En attente de paiement
order-status-payment-failed = Paiement échoué
order-status-on-hold = En attente
order-status-preparing = En préparation
order-status-partly-shipped = Partiellement expédiée
order-status-shipped = Expédiée
order-status-delivered = Livrée
order-status-completed = Terminée
order-status-cancelled = Annulée
order-status-refunded = Remboursée
apology = J’en suis désolé.
marked = J’ai signalé cette conversation à l’équipe de la boutique.
contact = Contacter la boutique

## Suggested replies and starters

say-yes = Oui, s’il vous plaît
say-no = Non, merci
say-overview = Que vendez-vous ?
say-describe = Parlez-moi du premier
say-compare = Comparez les deux premiers
say-cheaper = Un produit similaire mais moins cher ?
say-stock = Quelles options sont en stock ?
say-reviews = Que disent les avis ?
say-add = Ajoutez-le à mon panier
say-question-weight = Combien ça pèse ?
say-question-material = En quelle matière est-ce ?
say-question-water = Est-ce imperméable ?
say-question-care = Comment le nettoyer ?
say-question-dimensions = Quelles sont ses dimensions ?
say-question-capacity = Quelle est sa contenance ?
say-question-power = Comment se recharge-t-il ?
say-question-included = Qu’est-ce qui est inclus ?
say-price = Combien ça coûte ?
say-advice = Quels sont ses atouts ?
