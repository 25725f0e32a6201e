# What the built-in assistant says. A model-made translation, which no native speaker has reviewed.

## Small talk

greeting = שלום! אפשר לחפש איתי מוצרים, להשוות ביניהם ולשאול על החנות.
thanks = בשמחה. אני כאן אם צריך עוד משהו.
goodbye = להתראות, ותודה על הביקור.
identity = אני העוזר האוטומטי של החנות, לא אדם ולא מודל שפה. אני אומר רק מה שכתוב בקטלוג ובדפי החנות.
abilities = אני יכול למצוא ולהשוות מוצרים, לענות על שאלות עליהם, לעדכן את הסל, לבדוק משלוחים והחזרות או להעביר את הפנייה לצוות החנות.
off-topic = בזה אני לא יכול לעזור.
no-files = אני לא יכול לפתוח קבצים.
unchanged = אין בעיה, לא שיניתי דבר.
next = מה לחפש בשבילך?
kinds = בין הקטגוריות בחנות: { $kinds }.
unsure = אני לא בטוח שהבנתי. מה ברצונך לעשות?
means-find = לחפש מוצרים
means-question = לשאול על המוצר הזה
means-add = להוסיף משהו לסל
means-remove = להסיר משהו מהסל
means-shop = לשאול על החנות
means-order = לקבל עזרה בהזמנה
means-person = לדבר עם נציג

## Finding

found = תוצאות שנמצאו: **{ $count }**.
found-more = הנה עוד.
found-by-meaning = אלה נראים הקרובים ביותר לתיאור שלך.
found-near = לא מצאתי התאמה מדויקת. הנה הקרובים ביותר.
found-lacking = לא מצאתי משהו שמתאים גם ל־{ $words }. הנה הקרובים ביותר.
found-beyond-budget = לא מצאתי דבר בטווח המחירים הזה. הנה הקרובים ביותר.
found-similar = הנה חלופות ל־{ $product }.
found-nothing = מצטער, לא מצאתי דבר עבור { $words }.
read-as = קראתי את { $typed } בתור { $meant }.
no-more = אלה כל התוצאות. אפשר לנסות מילים אחרות או תקציב גדול יותר.
none-similar = לא מצאתי עוד משהו כמו { $product }.
none-cheaper = לא מצאתי משהו דומה שעולה פחות מ־{ $product }.
none-dearer = לא מצאתי משהו דומה שעולה יותר מ־{ $product }.
narrow = יש { $count } אפשרויות. נצמצם קצת.
ask-kind = איזה סוג מוצר מעניין אותך?
ask-budget = מה התקציב?
ask-option = מה הבחירה שלך: { $option }?
under = פחות מ־{ $amount }
between = { $low } עד { $high }
over = { $amount } ומעלה
foreign-budget = אני לא ממיר מטבעות, ולכן קראתי את התקציב ב־{ $currency }.
other-currency = המחירים שלי ב־{ $ours }, והדף הזה מציג { $theirs }.
near-miss = דומה

## Products

which-product = לאיזה מוצר הכוונה? אפשר לציין את שמו או את מקומו ברשימה.
closer-look = הנה מבט מקרוב על { $product }.
price-on-card = הכרטיס מציג את המחיר של { $product }.
sold-out = מצטער, { $product } אזל מהמלאי.
in-stock = המוצר { $product } במלאי.
unavailable = מצטער, { $product } לא זמין כך. זה מה שיש במלאי:
listing-says = בתיאור של { $product } כתוב:
listing-closest = התיאור של { $product } לא אומר זאת במילים האלה. זה הקרוב ביותר:
listing-silent = התיאור של { $product } לא מציין זאת, ואני מעדיף לא לנחש.
listings-say = זה מה שכתוב בתיאורים:
listings-leader = לפי המספרים בתיאורים, זה { $product }.
not-stated = לא צוין
rated = הלקוחות מדרגים את { $product } בציון { $rating } מתוך { $scale }.
reviews = מתוך הביקורות על { $product }:
no-reviews = אין לי ביקורות על { $product }.
advice = ההחלטה שלך, אבל הנה מה שהחנות אומרת על { $product }.
compared = הנה הם זה לצד זה.
compare-which = אילו מוצרים להשוות? אפשר לציין שניים עד ארבעה, או לחפש קודם.
label-type = סוג
label-brand = מותג
label-tags = תגיות
label-weight = משקל
label-material = חומרים
label-water = עמידות במים
label-care = טיפול
label-dimensions = מידות
label-capacity = נפח
label-power = חשמל
label-warmth = חום
label-included = כלול
label-other = כדאי לדעת
label-in-stock = במלאי

## The cart

adding = אוסיף את { $items } לסל.
changing = אעדכן את הסל.
added = הוספתי את { $item }.
removed = הסרתי את { $item }.
holds = בסל יש עכשיו { $count } × { $item }.
refused = החנות מוסרת על { $item }: { $reason }
unconfirmed = מצטער, הסל לא אישר זאת. כדאי לבדוק אותו לפני ניסיון נוסף.
cart-count = פריטים בסל: { $count }.
cart-empty = הסל שלך ריק.
no-cart = אי אפשר לעשות זאת מכאן. יש להשתמש בדף הסל של החנות.
buy-on-page = אי אפשר להוסיף אותו כאן, אבל אפשר לקנות בדף שלו: { $product }.
gone = מצטער, המוצר הזה כבר לא בקטלוג.
not-in-cart = אני לא רואה את זה בסל.
which-line = לאיזה פריט בסל הכוונה: { $items }?
offer-undo = סליחה. לבטל את השינוי של { $items }?
offer-remove = להסיר את { $items } מהסל?
choose = נשאר רק לדעת איזו גרסה מתאימה לך.
ask-option-for = מה הבחירה שלך: { $option } עבור { $product }?
quantity-limit = כמה יחידות? אפשר 1 עד { $most }.

## The shop and its team

page-says = בדף { $page } של החנות כתוב:
read-on = כך קראתי בתאריך { $date }.
no-page = לא מצאתי על כך דבר בדפי החנות.
offer-person = להעביר את זה לצוות החנות?
no-orders = אני לא יכול לבדוק הזמנות בעצמי.
order-ask = אפשר לבדוק את זה. באיזו הזמנה מדובר?
order-none = אין הזמנות בחשבון שלך. אפשר לחפש הזמנה שבוצעה ללא חשבון.
order-no-match = לא מצאתי הזמנה עם המספר וכתובת האימייל האלה. כדאי לבדוק את שניהם באישור ההזמנה.
order-attempts = היו יותר מדי ניסיונות, ולכן אי אפשר לבדוק במשך שעה.
order-unavailable = אין לי גישה להזמנות של החנות כרגע.
order-needs-person = בשביל זה צריך מישהו מהחנות.
order-number = מספר הזמנה
order-email = כתובת האימייל של ההזמנה
order-heading = הזמנה { $number }: { $status }
order-placed = תאריך ההזמנה: { $date }
order-tracking = מעקב: { $parcel }
order-status-awaiting-payment = ממתינה לתשלום
order-status-payment-failed = התשלום נכשל
order-status-on-hold = בהמתנה
order-status-preparing = בהכנה
order-status-partly-shipped = נשלחה חלקית
order-status-shipped = נשלחה
order-status-delivered = נמסרה
order-status-completed = הושלמה
order-status-cancelled = בוטלה
order-status-refunded = הכסף הוחזר
apology = אני מצטער לשמוע.
marked = סימנתי את השיחה הזאת לצוות החנות.
contact = יצירת קשר עם החנות

## Suggested replies and starters

say-yes = כן, בבקשה
say-no = לא, תודה
say-overview = מה אתם מוכרים?
say-describe = ספר לי על הראשון
say-compare = השווה בין הראשון לשני
say-cheaper = יש משהו דומה אבל זול יותר?
say-stock = אילו אפשרויות יש במלאי?
say-reviews = מה אומרות הביקורות?
say-add = הוסף אותו לסל
say-question-weight = כמה זה שוקל?
say-question-material = ממה זה עשוי?
say-question-water = האם זה עמיד למים?
say-question-care = איך מנקים את זה?
say-question-dimensions = מה הגודל שלו?
say-question-capacity = מה הנפח שלו?
say-question-power = איך טוענים את זה?
say-question-included = מה מגיע איתו?
say-price = כמה זה עולה?
say-advice = מה היתרונות שלו?
