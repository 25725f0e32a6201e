# Model-made translation of ../en/widget.ftl.

open-chat = Abrir chat
close-chat = Cerrar chat
message = Mensaje
send = Enviar
heading = Asistente de compras
unavailable = El chat no está disponible.
fallback-link = Obtener ayuda

new-conversation = Nueva conversación
reset-warning = Algunos de tus mensajes aún no se han procesado. Una conversación nueva los descarta.
reset-anyway = Empezar igualmente
reset-cancel = Seguir hablando
conversation = Conversación
greeting = ¡Hola! Dime qué buscas y te ayudo a elegir.
ai-note = Estás hablando con una IA. Puede cometer errores.
privacy = Privacidad
from-shopper = Tú
from-assistant = Asistente
jump-to-latest = Ir al último mensaje
thinking = Escribiendo una respuesta…
rate-good = Útil
rate-bad = No es útil
suggestions = Sugerencias
table = Tabla

ask-person = Hablar con una persona
team-here = Hay alguien del equipo y ya le hemos avisado.
team-late = Aún no ha respondido nadie.
team-away = Ahora mismo no hay nadie del equipo.
team-opens = No hay nadie del equipo hasta el { $time }.
team-meanwhile = Mientras tanto, el asistente puede ayudarte.
team-note = Estás hablando con { $name }, del equipo.
team-typing = { $name } está escribiendo…
team-left = { $name } ha salido. Vuelves a hablar con una IA.
team-closed = El equipo ha cerrado esta solicitud. El asistente puede ayudarte con lo demás.
team-email = Tu correo, para la respuesta
team-email-save = Guardar
team-email-saved = El equipo podrá responder a { $email }.
team-email-change = Cambiar
team-email-failed = No ha funcionado. Revisa la dirección y vuelve a intentarlo.
team-unread = Abrir el chat. Mensajes sin leer: { $count }

stop = Detener
too-long = El mensaje es demasiado largo. El límite es de { $limit } caracteres.
attach = Adjuntar una foto o un PDF
remove-attachment = Quitar { $name }
attachment = Archivo adjunto
attachment-lost = { $name } no se ha conservado desde la página anterior. Vuelve a adjuntarlo si aún hace falta.
attachment-refused = No se puede adjuntar { $name }. Puedes enviar hasta { $count } imágenes o PDF de { $megabytes } MB cada uno.
dictate = Dictar
dictation-failed = El dictado no ha funcionado. Comprueba el permiso del micrófono.

status-catalog = Buscando en el catálogo…
status-page-content = Revisando la página…
status-page-search = Buscando en el sitio…
status-web-search = Buscando en internet…
status-web-page = Leyendo esa página…
status-cart = Revisando tu carrito…
status-other = Un momento…

retry = Reintentar
failed-connection = Se perdió la conexión antes de terminar la respuesta.
failed-offline = Parece que no tienes conexión. Conéctate y vuelve a intentarlo.
failed-unauthorized = Tu sesión ha caducado. Inicia sesión o recarga la página y vuelve a intentarlo.
failed-busy =
    { $seconds ->
        [0] El asistente está ocupado. Vuelve a intentarlo en un momento.
        [one] El asistente está ocupado. Vuelve a intentarlo en { $seconds } segundo.
        [many] El asistente está ocupado. Vuelve a intentarlo en { $seconds } de segundos.
       *[other] El asistente está ocupado. Vuelve a intentarlo en { $seconds } segundos.
    }
failed-too-large = El contenido es demasiado grande. Vuelve a intentarlo o pregunta de otra forma.
failed-backend = Hemos tenido un problema. Vuelve a intentarlo.

waiting-reply = Pendiente de envío
waiting-answer = Esperando tu respuesta más arriba
waiting-failure = Esperando a que reintentes o vuelvas a escribir
waiting-stale = Esperando tu próximo mensaje
withdraw = Retirar
not-sent = No enviado

action-on = { $action }: { $subject }
add-to-cart = Añadir al carrito
added = Añadido
view-product = Ver producto
add-request = Añade { $product } a mi carrito, por favor.
add-variant-request = Añade { $product } ({ $variant }) a mi carrito, por favor.
out-of-stock = Agotado
option-out-of-stock = { $option } (agotado)
not-available = No disponible
option-not-available = { $option } (no disponible)
backorder = Bajo pedido
variant = Opción
price = Precio
sale-price = Precio de oferta
list-price = Precio habitual
new-price = { $variant }: { $price }

carousel = carrusel
slide = diapositiva
product-count =
    { $count ->
        [one] { $count } producto
        [many] { $count } de productos
       *[other] { $count } productos
    }
position = { $index } de { $count }
previous-products = Productos anteriores
next-products = Productos siguientes
photos-of = Fotos de { $product }
previous-photo = Foto anterior
next-photo = Foto siguiente

comparison =
    { $count ->
        [one] Comparativa de { $count } producto
        [many] Comparativa de { $count } de productos
       *[other] Comparativa de { $count } productos
    }
product = Producto
pick = Recomendado
stars = { $rating } de 5 estrellas
reviews = Opiniones de clientes
assistant-rating = Valoración del asistente
take = Nuestra opinión
buy = Comprar

question-count =
    { $count ->
        [one] Una pregunta rápida
        [many] { $count } de preguntas rápidas
       *[other] { $count } preguntas rápidas
    }
choose-several = Puedes elegir varias opciones
other = Otro
submit = Enviar
skip = Omitir
close-questions = Cerrar preguntas
questions-answered = Tus respuestas
questions-skipped = Preguntas omitidas
questions-closed = Preguntas cerradas
questions-set-aside = Preguntas dejadas de lado

cart = Tu carrito
cart-empty = Tu carrito está vacío.
quantity = Cantidad: { $count }
price-each = { $price } por unidad
decrease = Reducir cantidad
increase = Aumentar cantidad
remove = Quitar
discounts = Descuentos
charges = Envío, impuestos y cargos
total = Total
checkout = Finalizar compra
not-added = No se pudo añadir
not-changed = No se pudo cambiar
quantity-limited = La tienda limita la cantidad
quantity-held = Cantidad en el carrito: { $count }.
unconfirmed = La tienda no lo ha confirmado. Revisa tu carrito antes de volver a intentarlo.
price-differs = El precio es distinto
price-in-cart = Se mostró a { $shown } y en el carrito cuesta { $price }.
cart-failed = No se pudo acceder a tu carrito. Revísalo antes de volver a añadir productos.
cart-unchanged = Tu carrito no se ha modificado.
confirm-cart = ¿Añadir esto a tu carrito?
confirm-change = ¿Cambiar así el carrito?
confirm-action = Confirma esta acción
action-confirmed = Confirmado
action-declined = No confirmado
unknown-item = Artículo { $id }
confirm = Confirmar
decline = Rechazar
