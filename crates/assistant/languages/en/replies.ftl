# What the built-in assistant says. It is Markdown, except on cards and in forms.

## Small talk

greeting = Hello! I can find products, compare them and answer questions about the shop.
thanks = Glad to help. I'm here if you need anything else.
goodbye = Goodbye, and thanks for stopping by.
identity = I'm the shop's automated assistant, not a person or a language model. I only say what the catalog and the shop's pages say.
abilities = I can find and compare products, answer questions about them, change your cart, look up delivery and returns, or pass you to the shop's team.
off-topic = I can't help with that.
no-files = I can't open files.
unchanged = No problem, I haven't changed anything.
next = What can I find for you?
kinds = The shop's categories include { $kinds }.
unsure = I'm not sure I understood. What would you like to do?
means-find = Search for products
means-question = Ask about this product
means-add = Add something to my cart
means-remove = Remove something from my cart
means-shop = Ask about the shop
means-order = Get help with an order
means-person = Talk to a person

## Finding

found = { $count ->
    [one] I found one match.
   *[other] I found **{ $count } matches**.
}
found-more = Here are some more.
found-by-meaning = These seem closest to what you describe.
found-near = I found no exact match. Here is what comes closest.
found-lacking = I found nothing that also matches { $words }. Here is what comes closest.
found-beyond-budget = I found nothing in that price range. Here is what comes closest.
found-similar = Here are some alternatives to { $product }.
found-nothing = Sorry, I found nothing for { $words }.
read-as = I read { $typed } as { $meant }.
no-more = That's every match. Try other words, or a wider budget.
none-similar = I found nothing else like { $product }.
none-cheaper = I found nothing similar that costs less than { $product }.
none-dearer = I found nothing similar that costs more than { $product }.
narrow = There are { $count } to choose from. Let's narrow it down.
ask-kind = What kind of thing do you have in mind?
ask-budget = What's your budget?
ask-option = Which { $option }?
under = Under { $amount }
between = { $low } to { $high }
over = { $amount } or more
foreign-budget = I can't convert currencies, so I've read your budget as { $currency }.
other-currency = My prices are in { $ours }, while this page shows { $theirs }.
near-miss = Near match

## Products

which-product = Which product do you mean? Give its name, or its place in the list.
closer-look = Here is a closer look at { $product }.
price-on-card = The card shows the price of { $product }.
sold-out = Sorry, { $product } is sold out.
in-stock = { $product } is in stock.
unavailable = Sorry, { $product } isn't available like that. This is what is in stock:
listing-says = The listing for { $product } says:
listing-closest = The listing for { $product } doesn't say so in those words. This comes closest:
listing-silent = The listing for { $product } doesn't say, and I'd rather not guess.
listings-say = Here is what their listings say:
listings-leader = Going by the figures in their listings, it's { $product }.
not-stated = not stated
rated = Customers rate { $product } { $rating } out of { $scale }.
reviews = From the reviews of { $product }:
no-reviews = I have no reviews of { $product }.
advice = That's your decision, but here is what the shop says about { $product }.
compared = Here they are side by side.
compare-which = Which products shall I compare? Name two to four, or search first.
label-type = Type
label-brand = Brand
label-tags = Tags
label-weight = Weight
label-material = Materials
label-water = Water resistance
label-care = Care
label-dimensions = Dimensions
label-capacity = Capacity
label-power = Power
label-warmth = Warmth
label-included = Included
label-other = Good to know
label-in-stock = In stock

## The cart

adding = I'll add { $items } to your cart.
changing = I'll update your cart.
added = Added { $item }.
removed = Removed { $item }.
holds = Your cart now has { $count } × { $item }.
refused = The shop says of { $item }: { $reason }
unconfirmed = Sorry, the cart didn't confirm that. Please check your cart before trying again.
cart-count = { $count ->
    [one] Your cart has 1 item.
   *[other] Your cart has { $count } items.
}
cart-empty = Your cart is empty.
no-cart = I can't do that from here. Please use the shop's cart page.
buy-on-page = I can't add this one here, but you can buy it on its own page: { $product }.
gone = Sorry, that product is no longer in the catalog.
not-in-cart = I don't see that in your cart.
which-line = Which one in your cart do you mean: { $items }?
offer-undo = Sorry about that. Shall I undo the change to { $items }?
offer-remove = Shall I remove { $items } from your cart?
choose = I just need to know which one you'd like.
ask-option-for = Which { $option } for { $product }?
quantity-limit = How many would you like? I can take 1 to { $most }.

## The shop and its team

page-says = The shop's page { $page } says:
read-on = That is as I read it on { $date }.
no-page = I found nothing about that on the shop's pages.
offer-person = Shall I pass this to the shop's team?
no-orders = I can't look up orders myself.
order-ask = I can look that up. Which order is it?
order-none = Your account has no orders. If you ordered as a guest, I can look that order up.
order-no-match = I found no order with that number and email address. Check both against your confirmation.
order-attempts = That was too many tries, so I can't look this up for an hour.
order-unavailable = I can't reach the shop's orders just now.
order-needs-person = That needs someone from the shop.
order-number = Order number
order-email = Email address you ordered with
order-heading = Order { $number }: { $status }
order-placed = Placed on { $date }
order-tracking = Tracking: { $parcel }
order-status-awaiting-payment = Awaiting payment
order-status-payment-failed = Payment failed
order-status-on-hold = On hold
order-status-preparing = Being prepared
order-status-partly-shipped = Partly shipped
order-status-shipped = Shipped
order-status-delivered = Delivered
order-status-completed = Completed
order-status-cancelled = Cancelled
order-status-refunded = Refunded
apology = I'm sorry about that.
marked = I've marked this conversation for the shop's team.
contact = Contact the shop

## Suggested replies and starters. Each is also an example of the label in its name.

say-yes = Yes, please do that
say-no = No, leave it
say-overview = What do you sell?
say-describe = Tell me about the first one
say-compare = Compare the first two
say-cheaper = Anything similar but cheaper?
say-stock = Which options are in stock?
say-reviews = What do the reviews say?
say-add = Add it to my cart
say-question-weight = How much does it weigh?
say-question-material = What is it made of?
say-question-water = Is it waterproof?
say-question-care = How do I clean it?
say-question-dimensions = How big is it?
say-question-capacity = How much does it hold?
say-question-power = How is it powered?
say-question-included = What comes with it?
say-price = How much is it?
say-advice = What's good about it?
