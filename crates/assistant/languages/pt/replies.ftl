# What the built-in assistant says. A model-made translation, which no native speaker has reviewed.

## Small talk

greeting = Olá! Posso encontrar produtos, compará-los e responder a perguntas sobre a loja.
thanks = De nada. Estou aqui se precisar de mais alguma coisa.
goodbye = Até logo, e obrigado pela visita.
identity = Sou o assistente automático da loja, não uma pessoa nem um modelo de linguagem. Só digo o que dizem o catálogo e as páginas da loja.
abilities = Posso encontrar e comparar produtos, responder a perguntas sobre eles, alterar seu carrinho, consultar entregas e devoluções ou encaminhar você à equipe da loja.
off-topic = Não posso ajudar com isso.
no-files = Não consigo abrir arquivos.
unchanged = Sem problema, não alterei nada.
next = O que posso procurar para você?
kinds = As categorias da loja incluem { $kinds }.
unsure = Não sei se entendi. O que você quer fazer?
means-find = Procurar produtos
means-question = Perguntar sobre este produto
means-add = Adicionar algo ao carrinho
means-remove = Remover algo do carrinho
means-shop = Perguntar sobre a loja
means-order = Ajuda com um pedido
means-person = Falar com uma pessoa

## Finding

found = Resultados encontrados: **{ $count }**.
found-more = Aqui estão mais alguns.
found-by-meaning = Estes parecem os mais próximos do que você descreve.
found-near = Não encontrei um resultado exato. Isto é o que mais se aproxima.
found-lacking = Não encontrei nada que também corresponda a { $words }. Isto é o que mais se aproxima.
found-beyond-budget = Não encontrei nada nessa faixa de preço. Isto é o que mais se aproxima.
found-similar = Aqui estão alternativas a { $product }.
found-nothing = Desculpe, não encontrei nada para { $words }.
read-as = Li { $typed } como { $meant }.
no-more = Esses são todos os resultados. Tente outras palavras ou um orçamento maior.
none-similar = Não encontrei mais nada como { $product }.
none-cheaper = Não encontrei nada parecido que custe menos que { $product }.
none-dearer = Não encontrei nada parecido que custe mais que { $product }.
narrow = Há { $count } para escolher. Vamos refinar.
ask-kind = Que tipo de produto você tem em mente?
ask-budget = Qual é o seu orçamento?
ask-option = Qual { $option }?
under = Menos de { $amount }
between = De { $low } a { $high }
over = { $amount } ou mais
foreign-budget = Não converto moedas, então li seu orçamento em { $currency }.
other-currency = Meus preços estão em { $ours }, mas esta página mostra { $theirs }.
near-miss = Parecido

## Products

which-product = De qual produto você fala? Diga o nome ou a posição na lista.
closer-look = Veja { $product } em detalhe.
price-on-card = O cartão mostra o preço de { $product }.
sold-out = Desculpe, { $product } está sem estoque.
in-stock = { $product } está em estoque.
unavailable = Desculpe, { $product } não está disponível assim. Isto é o que há em estoque:
listing-says = A descrição de { $product } diz:
listing-closest = A descrição de { $product } não diz isso com essas palavras. Isto é o que mais se aproxima:
listing-silent = A descrição de { $product } não informa, e prefiro não adivinhar.
listings-say = Isto é o que dizem as descrições:
listings-leader = Pelos números das descrições, é { $product }.
not-stated = não informado
rated = Os clientes dão a { $product } nota { $rating } de { $scale }.
reviews = Das avaliações de { $product }:
no-reviews = Não tenho avaliações de { $product }.
advice = A decisão é sua, mas veja o que a loja diz sobre { $product }.
compared = Aqui estão lado a lado.
compare-which = Quais produtos devo comparar? Cite de dois a quatro, ou pesquise primeiro.
label-type = Tipo
label-brand = Marca
label-tags = Etiquetas
label-weight = Peso
label-material = Materiais
label-water = Resistência à água
label-care = Cuidados
label-dimensions = Dimensões
label-capacity = Capacidade
label-power = Energia
label-warmth = Aquecimento
label-included = Inclui
label-other = Bom saber
label-in-stock = Em estoque

## The cart

adding = Vou adicionar { $items } ao seu carrinho.
changing = Vou atualizar seu carrinho.
added = Adicionei { $item }.
removed = Removi { $item }.
holds = Seu carrinho agora tem { $count } × { $item }.
refused = A loja diz sobre { $item }: { $reason }
unconfirmed = Desculpe, o carrinho não confirmou. Confira-o antes de tentar de novo.
cart-count = Itens no seu carrinho: { $count }.
cart-empty = Seu carrinho está vazio.
no-cart = Não consigo fazer isso daqui. Use a página do carrinho da loja.
buy-on-page = Não consigo adicionar aqui, mas você pode comprar na página do produto: { $product }.
gone = Desculpe, esse produto não está mais no catálogo.
not-in-cart = Não vejo isso no seu carrinho.
which-line = De qual item do carrinho você fala: { $items }?
offer-undo = Desculpe. Desfaço a alteração de { $items }?
offer-remove = Removo { $items } do seu carrinho?
choose = Só preciso saber qual você quer.
ask-option-for = Qual { $option } para { $product }?
quantity-limit = Quantos você quer? Pode ser de 1 a { $most }.

## The shop and its team

page-says = A página { $page } da loja diz:
read-on = Foi o que li em { $date }.
no-page = Não encontrei nada sobre isso nas páginas da loja.
offer-person = Encaminho para a equipe da loja?
no-orders = Eu não consigo consultar pedidos.
order-ask = Posso verificar. Qual é o pedido?
order-none = A sua conta não tem pedidos. Se comprou sem conta, posso procurar esse pedido.
order-no-match = Não encontrei nenhum pedido com esse número e e-mail. Confira os dois na sua confirmação.
order-attempts = Foram muitas tentativas, por isso não posso verificar durante uma hora.
order-unavailable = Não consigo consultar os pedidos da loja neste momento.
order-needs-person = Para isso é preciso alguém da loja.
order-number = Número do pedido
order-email = E-mail usado no pedido
order-heading = Pedido { $number }: { $status }
order-placed = Feito em { $date }
order-tracking = Rastreio: { $parcel }
order-status-awaiting-payment = Aguardando pagamento
order-status-payment-failed = Pagamento recusado
order-status-on-hold = Em espera
order-status-preparing = Em preparação
order-status-partly-shipped = Enviado em parte
order-status-shipped = Enviado
order-status-delivered = Entregue
order-status-completed = Concluído
order-status-cancelled = Cancelado
order-status-refunded = Reembolsado
apology = Sinto muito por isso.
marked = Marquei esta conversa para a equipe da loja.
contact = Falar com a loja

## Suggested replies and starters

say-yes = Sim, por favor
say-no = Não, obrigado
say-overview = O que vocês vendem?
say-describe = Fale sobre o primeiro
say-compare = Compare os dois primeiros
say-cheaper = Algo parecido, mas mais barato?
say-stock = Quais opções há em estoque?
say-reviews = O que dizem as avaliações?
say-add = Adicione ao meu carrinho
say-question-weight = Quanto pesa?
say-question-material = De que é feito?
say-question-water = É impermeável?
say-question-care = Como se limpa?
say-question-dimensions = Quais são as medidas?
say-question-capacity = Qual é a capacidade?
say-question-power = Como se carrega?
say-question-included = O que vem incluído?
say-price = Quanto custa?
say-advice = O que ele tem de bom?
