# The made-up words in the dashboard's card previews.

request = Sí, por favor.
pitch = Aquí el asistente explica por qué le conviene al cliente.
benefit = Ventaja { $number }
benefit-detail = Un motivo para elegirlo, según su descripción.
type = Tipo
brand = Marca
question-kind = ¿Qué estás buscando?
question-priority = ¿Qué es lo más importante para ti?
price = Precio
quality = Calidad
delivery = Entrega rápida
refusal = Ese artículo acaba de agotarse.
on-sale = En oferta
