# The made-up words in the dashboard's card previews.

request = Sim, por favor.
pitch = Aqui o assistente explica por que é indicado para o cliente.
benefit = Vantagem { $number }
benefit-detail = Um motivo para escolhê-lo, segundo a descrição.
type = Tipo
brand = Marca
question-kind = O que você procura?
question-priority = O que é mais importante para você?
price = Preço
quality = Qualidade
delivery = Entrega rápida
refusal = Esse item acabou de esgotar.
on-sale = Em promoção
