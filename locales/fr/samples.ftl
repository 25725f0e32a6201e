# The made-up words in the dashboard's card previews.

request = Oui, volontiers.
pitch = Ici, l’assistant explique pourquoi ce produit convient.
benefit = Atout { $number }
benefit-detail = Une raison de le choisir, tirée de sa description.
type = Type
brand = Marque
question-kind = Que recherchez-vous ?
question-priority = Qu’est-ce qui compte le plus pour vous ?
price = Le prix
quality = La qualité
delivery = Une livraison rapide
refusal = Cet article vient d’être épuisé.
on-sale = En promotion
