# The made-up words in the dashboard's card previews.

request = כן, בבקשה.
pitch = כאן העוזר מסביר למה זה מתאים לקונה.
benefit = יתרון { $number }
benefit-detail = סיבה לבחור בו, מתוך התיאור.
type = סוג
brand = מותג
question-kind = מה מחפשים?
question-priority = מה הכי חשוב לך?
price = מחיר
quality = איכות
delivery = משלוח מהיר
refusal = הפריט הזה אזל הרגע.
on-sale = במבצע
