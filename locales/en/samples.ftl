# The made-up words in the dashboard's card previews.

request = Yes, please.
pitch = Here the assistant says why this suits the shopper.
benefit = Benefit { $number }
benefit-detail = A reason to choose it, from its description.
type = Type
brand = Brand
question-kind = What are you looking for?
question-priority = What matters most to you?
price = Price
quality = Quality
delivery = Quick delivery
refusal = That item has just sold out.
on-sale = On sale
