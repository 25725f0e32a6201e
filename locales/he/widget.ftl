# Model-made translation of ../en/widget.ftl.

open-chat = פתיחת צ׳אט
close-chat = סגירת צ׳אט
message = הודעה
send = שליחה
heading = עוזר קניות
unavailable = הצ׳אט לא זמין.
fallback-link = לעזרה

new-conversation = שיחה חדשה
reset-warning = חלק מההודעות שלך עדיין לא טופלו. שיחה חדשה תמחק אותן.
reset-anyway = להתחיל בכל זאת
reset-cancel = להמשיך בשיחה
conversation = שיחה
greeting = היי! מה מחפשים? אשמח לעזור לך לבחור.
ai-note = השיחה היא עם בינה מלאכותית, והיא עלולה לטעות.
privacy = פרטיות
from-shopper = אני
from-assistant = העוזר
jump-to-latest = מעבר להודעה האחרונה
thinking = התשובה נכתבת…
rate-good = מועיל
rate-bad = לא מועיל
suggestions = הצעות
table = טבלה

ask-person = לדבר עם נציג
team-here = מישהו מהצוות זמין וקיבל הודעה.
team-late = עדיין אין מענה.
team-away = אף אחד מהצוות לא זמין כרגע.
team-opens = אף אחד מהצוות לא זמין עד { $time }.
team-meanwhile = בינתיים העוזר יכול לעזור.
team-note = השיחה היא עם { $name } מהצוות.
team-typing = { $name } מקליד/ה…
team-left = השיחה עם { $name } הסתיימה. השיחה היא שוב עם בינה מלאכותית.
team-closed = הצוות סגר את הפנייה. העוזר יכול לעזור בכל דבר אחר.
team-email = כתובת אימייל לקבלת תשובה
team-email-save = שמירה
team-email-saved = הצוות יוכל להשיב לכתובת { $email }.
team-email-change = שינוי
team-email-failed = זה לא הצליח. יש לבדוק את הכתובת ולנסות שוב.
team-unread = פתיחת הצ׳אט. הודעות שלא נקראו: { $count }

stop = עצירה
too-long = ההודעה ארוכה מדי. אפשר לכתוב עד { $limit } תווים.
attach = צירוף תמונה או PDF
remove-attachment = הסרת { $name }
attachment = קובץ מצורף
attachment-lost = הקובץ { $name } לא נשמר מהדף הקודם. אפשר לצרף אותו שוב אם צריך.
attachment-refused = לא ניתן לצרף את { $name }. אפשר לשלוח עד { $count } תמונות או קובצי PDF, בגודל של עד { $megabytes } מגה־בייט לקובץ.
dictate = הכתבה
dictation-failed = ההכתבה לא הצליחה. יש לוודא שניתנה הרשאה למיקרופון.

status-catalog = חיפוש בקטלוג…
status-page-content = בדיקת הדף…
status-page-search = חיפוש באתר…
status-web-search = חיפוש באינטרנט…
status-web-page = קריאת הדף…
status-cart = בדיקת הסל שלך…
status-other = רק רגע…

retry = ניסיון נוסף
failed-connection = החיבור נותק לפני שהתשובה הושלמה.
failed-offline = נראה שאין חיבור לאינטרנט. יש להתחבר ולנסות שוב.
failed-unauthorized = תוקף ההתחברות פג. יש להתחבר או לרענן את הדף ולנסות שוב.
failed-busy =
    { $seconds ->
        [0] העוזר עמוס כרגע. אפשר לנסות שוב בעוד רגע.
        [one] העוזר עמוס כרגע. אפשר לנסות שוב בעוד שנייה.
        [two] העוזר עמוס כרגע. אפשר לנסות שוב בעוד שתי שניות.
       *[other] העוזר עמוס כרגע. אפשר לנסות שוב בעוד { $seconds } שניות.
    }
failed-too-large = התוכן גדול מדי לעיבוד. אפשר לנסות שוב או לשאול בדרך אחרת.
failed-backend = משהו השתבש אצלנו. נא לנסות שוב.

waiting-reply = בהמתנה לשליחה
waiting-answer = בהמתנה לתשובה שלך למעלה
waiting-failure = בהמתנה לניסיון נוסף או להודעה חדשה
waiting-stale = בהמתנה להודעה הבאה שלך
withdraw = ביטול שליחה
not-sent = לא נשלחה

action-on = { $action }: { $subject }
add-to-cart = הוספה לסל
added = נוסף לסל
view-product = לצפייה במוצר
add-request = נא להוסיף את { $product } לסל שלי.
add-variant-request = נא להוסיף את { $product } ({ $variant }) לסל שלי.
out-of-stock = אזל מהמלאי
option-out-of-stock = { $option } (אזל מהמלאי)
not-available = לא זמין
option-not-available = { $option } (לא זמין)
backorder = בהזמנה מראש
variant = אפשרות
price = מחיר
sale-price = מחיר מבצע
list-price = מחיר רגיל
new-price = { $variant }: { $price }

carousel = קרוסלה
slide = שקופית
product-count =
    { $count ->
        [one] מוצר אחד
        [two] שני מוצרים
       *[other] { $count } מוצרים
    }
position = { $index } מתוך { $count }
previous-products = המוצרים הקודמים
next-products = המוצרים הבאים
photos-of = תמונות של { $product }
previous-photo = התמונה הקודמת
next-photo = התמונה הבאה

comparison =
    { $count ->
        [one] השוואה של מוצר אחד
        [two] השוואה בין שני מוצרים
       *[other] השוואה בין { $count } מוצרים
    }
product = מוצר
pick = הבחירה שלנו
stars = { $rating } מתוך 5 כוכבים
reviews = ביקורות לקוחות
assistant-rating = דירוג העוזר
take = דעתנו
buy = קנייה

question-count =
    { $count ->
        [one] שאלה קצרה
        [two] שתי שאלות קצרות
       *[other] { $count } שאלות קצרות
    }
choose-several = אפשר לבחור כמה תשובות
other = אחר
submit = שליחה
skip = דילוג
close-questions = סגירת השאלות
questions-answered = התשובות שלך
questions-skipped = דילגת על השאלות
questions-closed = השאלות נסגרו
questions-set-aside = השאלות הונחו בצד

cart = סל הקניות שלך
cart-empty = הסל שלך ריק.
quantity = כמות: { $count }
price-each = { $price } ליחידה
decrease = הפחתת הכמות
increase = הגדלת הכמות
remove = הסרה
discounts = הנחות
charges = משלוח, מסים ועמלות
total = סה״כ
checkout = מעבר לתשלום
not-added = לא ניתן היה להוסיף
not-changed = לא ניתן היה לשנות
quantity-limited = החנות מגבילה את הכמות
quantity-held = הכמות בסל: { $count }.
unconfirmed = החנות לא אישרה זאת. כדאי לבדוק את הסל לפני ניסיון נוסף.
price-differs = המחיר שונה
price-in-cart = המחיר שהוצג היה { $shown }, ובסל הוא { $price }.
cart-failed = לא הצלחנו לגשת לסל שלך. כדאי לבדוק אותו לפני הוספה חוזרת.
cart-unchanged = הסל שלך לא השתנה.
confirm-cart = להוסיף לסל?
confirm-change = לשנות את הסל כך?
confirm-action = נדרש אישור
action-confirmed = אושר
action-declined = לא אושר
unknown-item = פריט { $id }
confirm = אישור
decline = דחייה
