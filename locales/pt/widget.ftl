# Model-made translation of ../en/widget.ftl.

open-chat = Abrir chat
close-chat = Fechar chat
message = Mensagem
send = Enviar
heading = Assistente de compras
unavailable = O chat está indisponível.
fallback-link = Obter ajuda

new-conversation = Nova conversa
reset-warning = Algumas das suas mensagens ainda não foram processadas. Uma nova conversa as descarta.
reset-anyway = Começar mesmo assim
reset-cancel = Continuar a conversa
conversation = Conversa
greeting = Olá! Diga o que você procura e eu ajudo a escolher.
ai-note = Você está conversando com uma IA. Ela pode cometer erros.
privacy = Privacidade
from-shopper = Você
from-assistant = Assistente
jump-to-latest = Ir para a última mensagem
thinking = Escrevendo uma resposta…
rate-good = Útil
rate-bad = Não foi útil
suggestions = Sugestões
table = Tabela

ask-person = Falar com uma pessoa
team-here = Alguém da equipe está disponível e já foi avisado.
team-late = Ninguém respondeu ainda.
team-away = Não há ninguém da equipe no momento.
team-opens = Não há ninguém da equipe até { $time }.
team-meanwhile = Enquanto isso, o assistente pode ajudar.
team-note = Você está falando com { $name }, da equipe.
team-typing = { $name } está digitando…
team-left = { $name } saiu. Você está falando com uma IA novamente.
team-closed = A equipe encerrou esta solicitação. O assistente pode ajudar com o resto.
team-email = Seu e-mail, para a resposta
team-email-save = Salvar
team-email-saved = A equipe poderá responder para { $email }.
team-email-change = Alterar
team-email-failed = Não funcionou. Confira o endereço e tente novamente.
team-unread = Abrir o chat. Mensagens não lidas: { $count }

stop = Parar
too-long = A mensagem é longa demais. O limite é de { $limit } caracteres.
attach = Anexar foto ou PDF
remove-attachment = Remover { $name }
attachment = Anexo
attachment-lost = { $name } não foi mantido da página anterior. Anexe de novo se ainda for necessário.
attachment-refused = Não é possível anexar { $name }. Você pode enviar até { $count } imagens ou PDFs de { $megabytes } MB cada.
dictate = Ditar
dictation-failed = O ditado não funcionou. Verifique a permissão do microfone.

status-catalog = Pesquisando no catálogo…
status-page-content = Verificando a página…
status-page-search = Pesquisando no site…
status-web-search = Pesquisando na web…
status-web-page = Lendo a página…
status-cart = Verificando seu carrinho…
status-other = Um momento…

retry = Tentar de novo
failed-connection = A conexão caiu antes do fim da resposta.
failed-offline = Parece que você está offline. Reconecte-se e tente novamente.
failed-unauthorized = Sua sessão expirou. Entre na sua conta ou recarregue a página e tente novamente.
failed-busy =
    { $seconds ->
        [0] O assistente está ocupado. Tente novamente em instantes.
        [one] O assistente está ocupado. Tente novamente em { $seconds } segundo.
        [many] O assistente está ocupado. Tente novamente em { $seconds } de segundos.
       *[other] O assistente está ocupado. Tente novamente em { $seconds } segundos.
    }
failed-too-large = O conteúdo é grande demais. Tente novamente ou pergunte de outra forma.
failed-backend = Tivemos um problema. Tente novamente.

waiting-reply = Aguardando envio
waiting-answer = Aguardando sua resposta acima
waiting-failure = Aguardando você tentar de novo ou escrever outra mensagem
waiting-stale = Aguardando sua próxima mensagem
withdraw = Cancelar envio
not-sent = Não enviada

action-on = { $action }: { $subject }
add-to-cart = Adicionar ao carrinho
added = Adicionado
view-product = Ver produto
add-request = Adicione { $product } ao meu carrinho, por favor.
add-variant-request = Adicione { $product } ({ $variant }) ao meu carrinho, por favor.
out-of-stock = Esgotado
option-out-of-stock = { $option } (esgotado)
not-available = Indisponível
option-not-available = { $option } (indisponível)
backorder = Sob encomenda
variant = Opção
price = Preço
sale-price = Preço promocional
list-price = Preço normal
new-price = { $variant }: { $price }

carousel = carrossel
slide = slide
product-count =
    { $count ->
        [one] { $count } produto
        [many] { $count } de produtos
       *[other] { $count } produtos
    }
position = { $index } de { $count }
previous-products = Produtos anteriores
next-products = Próximos produtos
photos-of = Fotos de { $product }
previous-photo = Foto anterior
next-photo = Próxima foto

comparison =
    { $count ->
        [one] Comparação de { $count } produto
        [many] Comparação de { $count } de produtos
       *[other] Comparação de { $count } produtos
    }
product = Produto
pick = Recomendado
stars = { $rating } de 5 estrelas
reviews = Avaliações de clientes
assistant-rating = Nota do assistente
take = Nossa opinião
buy = Comprar

question-count =
    { $count ->
        [one] Uma pergunta rápida
        [many] { $count } de perguntas rápidas
       *[other] { $count } perguntas rápidas
    }
choose-several = Escolha uma ou mais opções
other = Outro
submit = Enviar
skip = Pular
close-questions = Fechar perguntas
questions-answered = Suas respostas
questions-skipped = Perguntas puladas
questions-closed = Perguntas encerradas
questions-set-aside = Perguntas deixadas de lado

cart = Seu carrinho
cart-empty = Seu carrinho está vazio.
quantity = Quantidade: { $count }
price-each = { $price } cada
decrease = Diminuir quantidade
increase = Aumentar quantidade
remove = Remover
discounts = Descontos
charges = Entrega, impostos e taxas
total = Total
checkout = Finalizar compra
not-added = Não foi possível adicionar
not-changed = Não foi possível alterar
quantity-limited = A loja limita a quantidade
quantity-held = Quantidade no carrinho: { $count }.
unconfirmed = A loja não confirmou. Verifique o carrinho antes de tentar novamente.
price-differs = O preço é diferente
price-in-cart = O preço mostrado era { $shown }, e no carrinho é { $price }.
cart-failed = Não foi possível acessar seu carrinho. Confira-o antes de adicionar novamente.
cart-unchanged = Seu carrinho não foi alterado.
confirm-cart = Adicionar ao seu carrinho?
confirm-change = Alterar o carrinho assim?
confirm-action = Confirme esta ação
action-confirmed = Confirmado
action-declined = Não confirmado
unknown-item = Item { $id }
confirm = Confirmar
decline = Recusar
