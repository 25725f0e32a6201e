## Compiled into the loader, so keep them short, on one line, and free of variables.

open-chat = Open chat
close-chat = Close chat
# The name of the text box.
message = Message
send = Send
heading = Shopping assistant
unavailable = The chat is unavailable.
fallback-link = Get help

## Panel

new-conversation = New conversation
reset-warning = Some of your messages haven’t gone through yet. A new conversation drops them.
reset-anyway = Start anyway
reset-cancel = Keep chatting
conversation = Conversation
greeting = Hi! Tell me what you’re looking for and I’ll help you choose.
ai-note = You’re chatting with an AI. It can make mistakes.
privacy = Privacy
# Who wrote a message, for screen readers.
from-shopper = You
from-assistant = Assistant
jump-to-latest = Go to the latest message
thinking = Writing a reply…
rate-good = Helpful
rate-bad = Not helpful
suggestions = Suggestions
table = Table

## With a person

ask-person = Talk to a person
team-here = Someone from the team is here and has been asked to join.
team-late = Nobody has answered yet.
team-away = Nobody from the team is here right now.
team-opens = Nobody from the team is here until { $time }.
team-meanwhile = The assistant can help meanwhile.
team-note = You’re chatting with { $name } from the team.
team-typing = { $name } is typing…
team-left = { $name } has left. You’re chatting with an AI again.
team-closed = The team has closed this request. The assistant can help with anything else.
team-email = Your email, for a reply
team-email-save = Save
team-email-saved = The team can reply to { $email }.
team-email-change = Change
team-email-failed = That didn’t work. Check the address and try again.
team-unread = Open chat. Unread messages: { $count }

## Composer

stop = Stop
too-long = That message is too long. The limit is { $limit } characters.
attach = Attach a photo or PDF
remove-attachment = Remove { $name }
attachment = Attachment
attachment-lost = { $name } wasn’t kept from the previous page. Attach it again if it’s still needed.
attachment-refused = { $name } can’t be attached. You can send up to { $count } images or PDFs of { $megabytes } MB each.
dictate = Dictate
dictation-failed = Dictation didn’t work. Check that the microphone is allowed.

## While a tool runs

status-catalog = Searching the catalog…
status-page-content = Checking the page…
status-page-search = Searching the site…
status-web-search = Searching the web for you…
status-web-page = Reading that page…
status-cart = Checking your cart…
status-other = Working on it…

## When a reply fails

retry = Retry
failed-connection = The connection was lost before the reply was finished.
failed-offline = You seem to be offline. Reconnect, then try again.
failed-unauthorized = Your session has expired. Sign in or reload the page, then try again.
failed-busy =
    { $seconds ->
        [0] The assistant is busy. Try again in a moment.
        [one] The assistant is busy. Try again in { $seconds } second.
       *[other] The assistant is busy. Try again in { $seconds } seconds.
    }
failed-too-large = That was too large to handle. Try again, or ask in another way.
failed-backend = Something went wrong on our side. Please try again.

## Messages that wait their turn

waiting-reply = Waiting to be sent
waiting-answer = Waiting for your answer above
waiting-failure = Waiting until you retry or write again
waiting-stale = Waiting for your next message
withdraw = Withdraw
not-sent = Not sent

## Products

# A button’s name for screen readers. It must begin with the visible label, $action.
action-on = { $action }: { $subject }
add-to-cart = Add to cart
added = Added
view-product = View product
# Sent in the shopper’s name.
add-request = Please add { $product } to my cart.
add-variant-request = Please add { $product } ({ $variant }) to my cart.
out-of-stock = Out of stock
# An entry of a drop-down list, such as “XL”.
option-out-of-stock = { $option } (out of stock)
# In place of “Add to cart”, for choices that are not made together and for what the shop no longer lists.
not-available = Not available
option-not-available = { $option } (not available)
# It can be bought now, and is sent once it is back in stock.
backorder = On backorder
# The name of the picker when a product’s variants have no named options.
variant = Option
price = Price
sale-price = Sale price
list-price = Regular price
# Spoken after a variant is chosen.
new-price = { $variant }: { $price }

## Carousel and gallery

# Role descriptions, in lower case where the language allows.
carousel = carousel
slide = slide
product-count =
    { $count ->
        [one] { $count } product
       *[other] { $count } products
    }
position = { $index } of { $count }
previous-products = Previous products
next-products = Next products
photos-of = Photos of { $product }
previous-photo = Previous photo
next-photo = Next photo

## Comparison

comparison =
    { $count ->
        [one] Comparison of { $count } product
       *[other] Comparison of { $count } products
    }
product = Product
pick = Top pick
stars = { $rating } out of 5 stars
reviews = Customer reviews
assistant-rating = Assistant’s rating
# The heading of the assistant’s opinion of each product.
take = Our take
buy = Buy

## Questions

question-count =
    { $count ->
        [one] A quick question
       *[other] { $count } quick questions
    }
choose-several = Choose any that apply
other = Other
submit = Submit
skip = Skip
close-questions = Close questions
questions-answered = Your answers
questions-skipped = Questions skipped
questions-closed = Questions closed
questions-set-aside = Questions set aside

## Cart

cart = Your cart
cart-empty = Your cart is empty.
quantity = Quantity: { $count }
# The price of one, when the quantity is more than one.
price-each = { $price } each
decrease = Decrease quantity
increase = Increase quantity
remove = Remove
# These two name the difference between the lines and the total.
discounts = Discounts
charges = Delivery, tax and fees
total = Total
checkout = Go to checkout
not-added = Couldn’t be added
not-changed = Couldn’t be changed
quantity-limited = The shop limits the quantity
quantity-held = Your cart has { $count }.
unconfirmed = The shop didn’t confirm it. Check your cart before trying again.
price-differs = The price is different
price-in-cart = It was shown at { $shown }, and costs { $price } in your cart.
cart-failed = Your cart couldn’t be reached. Check it before adding again.
cart-unchanged = Your cart wasn’t changed.
confirm-cart = Add this to your cart?
confirm-change = Change your cart like this?
confirm-action = Please confirm
action-confirmed = Confirmed
action-declined = Not confirmed
# A product of which only the id is known.
unknown-item = Item { $id }
confirm = Confirm
decline = Decline
