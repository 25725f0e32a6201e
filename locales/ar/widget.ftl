# Model-made translation of ../en/widget.ftl.

open-chat = فتح الدردشة
close-chat = إغلاق الدردشة
message = الرسالة
send = إرسال
heading = مساعد التسوق
unavailable = الدردشة غير متاحة.
fallback-link = المساعدة

new-conversation = محادثة جديدة
reset-warning = لم تتم معالجة بعض رسائلك بعد. بدء محادثة جديدة يلغيها.
reset-anyway = البدء على أي حال
reset-cancel = متابعة المحادثة
conversation = المحادثة
greeting = مرحبًا! ما المنتج المطلوب؟ يسعدني أن أساعدك في الاختيار.
ai-note = هذه محادثة مع ذكاء اصطناعي، وقد يخطئ.
privacy = الخصوصية
from-shopper = أنت
from-assistant = المساعد
jump-to-latest = الانتقال إلى أحدث رسالة
thinking = جارٍ كتابة الرد…
rate-good = مفيد
rate-bad = غير مفيد
suggestions = اقتراحات
table = جدول

ask-person = التحدث إلى موظف
team-here = أحد أعضاء الفريق متواجد وقد تم إبلاغه.
team-late = لم يرد أحد بعد.
team-away = لا أحد من الفريق متواجد الآن.
team-opens = لا أحد من الفريق متواجد حتى { $time }.
team-meanwhile = يمكن للمساعد مساعدتك في هذه الأثناء.
team-note = أنت تتحدث مع { $name } من الفريق.
team-typing = { $name } يكتب…
team-left = غادر { $name }. أنت تتحدث مع ذكاء اصطناعي من جديد.
team-closed = أغلق الفريق هذا الطلب. يمكن للمساعد مساعدتك في أي أمر آخر.
team-email = بريدك الإلكتروني لتلقي الرد
team-email-save = حفظ
team-email-saved = يمكن للفريق الرد على { $email }.
team-email-change = تغيير
team-email-failed = لم ينجح ذلك. تحقق من العنوان وحاول مرة أخرى.
team-unread = فتح الدردشة. الرسائل غير المقروءة: { $count }

stop = إيقاف
too-long =
    { $limit ->
        [zero] الرسالة طويلة جدًا. الحد الأقصى { $limit } حرف.
        [one] الرسالة طويلة جدًا. الحد الأقصى حرف واحد.
        [two] الرسالة طويلة جدًا. الحد الأقصى حرفان.
        [few] الرسالة طويلة جدًا. الحد الأقصى { $limit } أحرف.
        [many] الرسالة طويلة جدًا. الحد الأقصى { $limit } حرفًا.
       *[other] الرسالة طويلة جدًا. الحد الأقصى { $limit } حرف.
    }
attach = إرفاق صورة أو ملف PDF
remove-attachment = إزالة { $name }
attachment = مرفق
attachment-lost = لم يُحتفظ بالملف { $name } من الصفحة السابقة. أرفقه مرة أخرى إذا لزم الأمر.
attachment-refused =
    { $count ->
        [zero] تعذّر إرفاق { $name }. يمكن إرسال { $count } ملف كحد أقصى (صور أو PDF)، بحجم لا يتجاوز { $megabytes } ميغابايت للملف.
        [one] تعذّر إرفاق { $name }. يمكن إرسال ملف واحد كحد أقصى (صور أو PDF)، بحجم لا يتجاوز { $megabytes } ميغابايت للملف.
        [two] تعذّر إرفاق { $name }. يمكن إرسال ملفين كحد أقصى (صور أو PDF)، بحجم لا يتجاوز { $megabytes } ميغابايت للملف.
        [few] تعذّر إرفاق { $name }. يمكن إرسال { $count } ملفات كحد أقصى (صور أو PDF)، بحجم لا يتجاوز { $megabytes } ميغابايت للملف.
        [many] تعذّر إرفاق { $name }. يمكن إرسال { $count } ملفًا كحد أقصى (صور أو PDF)، بحجم لا يتجاوز { $megabytes } ميغابايت للملف.
       *[other] تعذّر إرفاق { $name }. يمكن إرسال { $count } ملف كحد أقصى (صور أو PDF)، بحجم لا يتجاوز { $megabytes } ميغابايت للملف.
    }
dictate = إملاء صوتي
dictation-failed = تعذّر الإملاء الصوتي. يُرجى التأكد من السماح باستخدام الميكروفون.

status-catalog = جارٍ البحث في المنتجات…
status-page-content = جارٍ مراجعة الصفحة…
status-page-search = جارٍ البحث في الموقع…
status-web-search = جارٍ البحث على الويب…
status-web-page = جارٍ قراءة الصفحة…
status-cart = جارٍ مراجعة سلتك…
status-other = جارٍ العمل على طلبك…

retry = إعادة المحاولة
failed-connection = انقطع الاتصال قبل اكتمال الرد.
failed-offline = يبدو أنه لا يوجد اتصال بالإنترنت. يُرجى الاتصال ثم إعادة المحاولة.
failed-unauthorized = انتهت صلاحية جلستك. يُرجى تسجيل الدخول أو تحديث الصفحة ثم إعادة المحاولة.
failed-busy =
    { $seconds ->
        [0] المساعد مشغول. يُرجى إعادة المحاولة بعد قليل.
        [zero] المساعد مشغول. يُرجى إعادة المحاولة بعد { $seconds } ثانية.
        [one] المساعد مشغول. يُرجى إعادة المحاولة بعد ثانية واحدة.
        [two] المساعد مشغول. يُرجى إعادة المحاولة بعد ثانيتين.
        [few] المساعد مشغول. يُرجى إعادة المحاولة بعد { $seconds } ثوانٍ.
        [many] المساعد مشغول. يُرجى إعادة المحاولة بعد { $seconds } ثانية.
       *[other] المساعد مشغول. يُرجى إعادة المحاولة بعد { $seconds } ثانية.
    }
failed-too-large = المحتوى أكبر مما يمكن معالجته. يُرجى إعادة المحاولة أو السؤال بطريقة أخرى.
failed-backend = حدث خطأ من جانبنا. يُرجى إعادة المحاولة.

waiting-reply = بانتظار الإرسال
waiting-answer = بانتظار إجابتك أعلاه
waiting-failure = بانتظار إعادة المحاولة أو كتابة رسالة جديدة
waiting-stale = بانتظار رسالتك التالية
withdraw = إلغاء الإرسال
not-sent = لم تُرسل

action-on = { $action }: { $subject }
add-to-cart = إضافة إلى السلة
added = تمت الإضافة
view-product = عرض المنتج
add-request = يُرجى إضافة { $product } إلى سلتي.
add-variant-request = يُرجى إضافة { $product } ({ $variant }) إلى سلتي.
out-of-stock = نفدت الكمية
option-out-of-stock = { $option } (نفدت الكمية)
not-available = غير متاح
option-not-available = { $option } (غير متاح)
backorder = متاح بالطلب المؤجل
variant = الخيار
price = السعر
sale-price = السعر بعد الخصم
list-price = السعر الأصلي
new-price = { $variant }: { $price }

carousel = عارض شرائح
slide = شريحة
product-count =
    { $count ->
        [zero] لا توجد منتجات
        [one] منتج واحد
        [two] منتجان
        [few] { $count } منتجات
        [many] { $count } منتجًا
       *[other] { $count } منتج
    }
position = { $index } من { $count }
previous-products = المنتجات السابقة
next-products = المنتجات التالية
photos-of = صور { $product }
previous-photo = الصورة السابقة
next-photo = الصورة التالية

comparison =
    { $count ->
        [zero] مقارنة { $count } منتج
        [one] مقارنة منتج واحد
        [two] مقارنة بين منتجين
        [few] مقارنة بين { $count } منتجات
        [many] مقارنة بين { $count } منتجًا
       *[other] مقارنة بين { $count } منتج
    }
product = المنتج
pick = الخيار الأفضل
stars = { $rating } من 5 نجوم
reviews = تقييمات العملاء
assistant-rating = تقييم المساعد
take = رأينا
buy = شراء

question-count =
    { $count ->
        [zero] لا توجد أسئلة
        [one] سؤال سريع
        [two] سؤالان سريعان
        [few] { $count } أسئلة سريعة
        [many] { $count } سؤالًا سريعًا
       *[other] { $count } سؤال سريع
    }
choose-several = يمكن اختيار أكثر من إجابة
other = غير ذلك
submit = إرسال
skip = تخطي
close-questions = إغلاق الأسئلة
questions-answered = إجاباتك
questions-skipped = تم تخطي الأسئلة
questions-closed = تم إغلاق الأسئلة
questions-set-aside = تم ترك الأسئلة جانبًا

cart = سلة التسوق
cart-empty = سلتك فارغة.
quantity = الكمية: { $count }
price-each = { $price } للقطعة
decrease = تقليل الكمية
increase = زيادة الكمية
remove = إزالة
discounts = الخصومات
charges = التوصيل والضرائب والرسوم
total = الإجمالي
checkout = إتمام الشراء
not-added = تعذّرت الإضافة
not-changed = تعذّر التعديل
quantity-limited = المتجر يحدّد الكمية
quantity-held = الكمية في سلتك: { $count }.
unconfirmed = لم يؤكد المتجر ذلك. تحقق من سلتك قبل المحاولة مجددًا.
price-differs = السعر مختلف
price-in-cart = كان السعر المعروض { $shown }، وهو في سلتك { $price }.
cart-failed = تعذّر الوصول إلى سلتك. يُرجى مراجعتها قبل الإضافة مجددًا.
cart-unchanged = لم تتغير سلتك.
confirm-cart = إضافة هذا إلى سلتك؟
confirm-change = هل تريد تعديل سلتك هكذا؟
confirm-action = يُرجى التأكيد
action-confirmed = تم التأكيد
action-declined = لم يتم التأكيد
unknown-item = المنتج { $id }
confirm = تأكيد
decline = رفض
