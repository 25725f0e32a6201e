# What the built-in assistant says. A model-made translation, which no native speaker has reviewed.

## Small talk

greeting = ¡Hola! Puedo buscar productos, compararlos y responder preguntas sobre la tienda.
thanks = De nada. Aquí estoy si necesitas algo más.
goodbye = Hasta pronto, y gracias por tu visita.
identity = Soy el asistente automático de la tienda, no una persona ni un modelo de lenguaje. Solo digo lo que dicen el catálogo y las páginas de la tienda.
abilities = Puedo buscar y comparar productos, responder preguntas sobre ellos, cambiar tu carrito, consultar envíos y devoluciones o pasarte con el equipo de la tienda.
off-topic = No puedo ayudarte con eso.
no-files = No puedo abrir archivos.
unchanged = Sin problema, no he cambiado nada.
next = ¿Qué te busco?
kinds = Entre las categorías de la tienda están { $kinds }.
unsure = No sé si te he entendido. ¿Qué quieres hacer?
means-find = Buscar productos
means-question = Preguntar por este producto
means-add = Añadir algo al carrito
means-remove = Quitar algo del carrito
means-shop = Preguntar por la tienda
means-order = Ayuda con un pedido
means-person = Hablar con una persona

## Finding

found = Resultados encontrados: **{ $count }**.
found-more = Aquí tienes más.
found-by-meaning = Esto parece lo más cercano a lo que describes.
found-near = No hay una coincidencia exacta. Esto es lo más parecido.
found-lacking = No he encontrado nada que coincida también con { $words }. Esto es lo más parecido.
found-beyond-budget = No he encontrado nada en ese rango de precios. Esto es lo más cercano.
found-similar = Aquí tienes alternativas a { $product }.
found-nothing = Lo siento, no he encontrado nada para { $words }.
read-as = He leído { $typed } como { $meant }.
no-more = No hay más resultados. Prueba con otras palabras o un presupuesto mayor.
none-similar = No he encontrado nada más como { $product }.
none-cheaper = No he encontrado nada parecido que cueste menos que { $product }.
none-dearer = No he encontrado nada parecido que cueste más que { $product }.
narrow = Hay { $count } para elegir. Vamos a afinar.
ask-kind = ¿Qué tipo de producto tienes en mente?
ask-budget = ¿Cuál es tu presupuesto?
ask-option = ¿Qué { $option }?
under = Menos de { $amount }
between = De { $low } a { $high }
over = { $amount } o más
foreign-budget = No puedo convertir monedas, así que he leído tu presupuesto en { $currency }.
other-currency = Mis precios están en { $ours }, pero esta página muestra { $theirs }.
near-miss = Parecido

## Products

which-product = ¿A qué producto te refieres? Dime su nombre o su lugar en la lista.
closer-look = Aquí tienes { $product } en detalle.
price-on-card = La tarjeta muestra el precio de { $product }.
sold-out = Lo siento, no quedan existencias de { $product }.
in-stock = Hay existencias de { $product }.
unavailable = Lo siento, { $product } no está disponible así. Esto es lo que hay:
listing-says = La ficha de { $product } dice:
listing-closest = La ficha de { $product } no lo dice con esas palabras. Esto es lo más cercano:
listing-silent = La ficha de { $product } no lo dice, y prefiero no adivinar.
listings-say = Esto dicen sus fichas:
listings-leader = Según las cifras de sus fichas, es { $product }.
not-stated = no se indica
rated = Los clientes valoran { $product } con { $rating } sobre { $scale }.
reviews = De las opiniones sobre { $product }:
no-reviews = No tengo opiniones sobre { $product }.
advice = La decisión es tuya, pero esto dice la tienda de { $product }.
compared = Aquí tienes la comparación.
compare-which = ¿Qué productos comparo? Nombra de dos a cuatro, o busca primero.
label-type = Tipo
label-brand = Marca
label-tags = Etiquetas
label-weight = Peso
label-material = Materiales
label-water = Resistencia al agua
label-care = Cuidado
label-dimensions = Medidas
label-capacity = Capacidad
label-power = Alimentación
label-warmth = Abrigo
label-included = Incluye
label-other = Conviene saber
label-in-stock = Disponible

## The cart

adding = Añado { $items } a tu carrito.
changing = Actualizo tu carrito.
added = He añadido { $item }.
removed = He quitado { $item }.
holds = Tu carrito tiene ahora { $count } × { $item }.
refused = La tienda dice de { $item }: { $reason }
unconfirmed = Lo siento, el carrito no lo ha confirmado. Revísalo antes de volver a intentarlo.
cart-count = Artículos en tu carrito: { $count }.
cart-empty = Tu carrito está vacío.
no-cart = No puedo hacerlo desde aquí. Usa la página del carrito de la tienda.
buy-on-page = No puedo añadirlo aquí, pero puedes comprarlo en su página: { $product }.
gone = Lo siento, ese producto ya no está en el catálogo.
not-in-cart = No veo eso en tu carrito.
which-line = ¿A cuál de tu carrito te refieres: { $items }?
offer-undo = Perdona. ¿Deshago el cambio de { $items }?
offer-remove = ¿Quito { $items } de tu carrito?
choose = Solo necesito saber cuál quieres.
ask-option-for = ¿Qué { $option } para { $product }?
quantity-limit = ¿Cuántos quieres? Pueden ser de 1 a { $most }.

## The shop and its team

page-says = La página { $page } de la tienda dice:
read-on = Así lo leí el { $date }.
no-page = No he encontrado nada sobre eso en las páginas de la tienda.
offer-person = ¿Se lo paso al equipo de la tienda?
no-orders = Yo no puedo consultar pedidos.
order-ask = Puedo consultarlo. ¿De qué pedido se trata?
order-none = Tu cuenta no tiene pedidos. Si compraste sin cuenta, puedo buscar ese pedido.
order-no-match = No encontré ningún pedido con ese número y ese correo. Comprueba ambos en tu confirmación.
order-attempts = Han sido demasiados intentos, así que no puedo consultarlo durante una hora.
order-unavailable = Ahora mismo no puedo acceder a los pedidos de la tienda.
order-needs-person = Para eso hace falta alguien de la tienda.
order-number = Número de pedido
order-email = Correo electrónico del pedido
order-heading = Pedido { $number }: { $status }
order-placed = Realizado el { $date }
order-tracking = Seguimiento: { $parcel }
order-status-awaiting-payment = Pendiente de pago
order-status-payment-failed = Pago fallido
order-status-on-hold = En espera
order-status-preparing = En preparación
order-status-partly-shipped = Enviado en parte
order-status-shipped = Enviado
order-status-delivered = Entregado
order-status-completed = Completado
order-status-cancelled = Cancelado
order-status-refunded = Reembolsado
apology = Lo siento mucho.
marked = He marcado esta conversación para el equipo de la tienda.
contact = Contactar con la tienda

## Suggested replies and starters

say-yes = Sí, por favor
say-no = No, gracias
say-overview = ¿Qué venden?
say-describe = Háblame del primero
say-compare = Compara los dos primeros
say-cheaper = ¿Algo parecido pero más barato?
say-stock = ¿Qué opciones hay disponibles?
say-reviews = ¿Qué dicen las opiniones?
say-add = Añádelo a mi carrito
say-question-weight = ¿Cuánto pesa?
say-question-material = ¿De qué está hecho?
say-question-water = ¿Es impermeable?
say-question-care = ¿Cómo se limpia?
say-question-dimensions = ¿Cuánto mide?
say-question-capacity = ¿Qué capacidad tiene?
say-question-power = ¿Cómo se carga?
say-question-included = ¿Qué incluye?
say-price = ¿Cuánto cuesta?
say-advice = ¿Qué tiene de bueno?
