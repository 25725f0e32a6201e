# What the built-in assistant says. A model-made translation, which no native speaker has reviewed.

## Small talk

greeting = مرحبًا! يمكنني البحث عن المنتجات ومقارنتها والإجابة عن أسئلتك حول المتجر.
thanks = على الرحب والسعة. أنا هنا إن احتجت إلى شيء آخر.
goodbye = إلى اللقاء، وشكرًا لزيارتك.
identity = أنا المساعد الآلي للمتجر، ولست إنسانًا ولا نموذجًا لغويًا. لا أقول إلا ما يرد في الكتالوج وصفحات المتجر.
abilities = يمكنني البحث عن المنتجات ومقارنتها، والإجابة عن الأسئلة حولها، وتعديل سلتك، والاطلاع على الشحن والإرجاع، أو تحويلك إلى فريق المتجر.
off-topic = لا أستطيع المساعدة في ذلك.
no-files = لا أستطيع فتح الملفات.
unchanged = لا بأس، لم أغيّر شيئًا.
next = عمّ أبحث لك؟
kinds = من فئات المتجر: { $kinds }.
unsure = لست متأكدًا من أنني فهمت. ماذا تريد أن تفعل؟
means-find = البحث عن منتجات
means-question = السؤال عن هذا المنتج
means-add = إضافة شيء إلى السلة
means-remove = إزالة شيء من السلة
means-shop = السؤال عن المتجر
means-order = المساعدة في طلب
means-person = التحدث إلى موظف

## Finding

found = عدد النتائج: **{ $count }**.
found-more = إليك المزيد.
found-by-meaning = يبدو أن هذه هي الأقرب إلى وصفك.
found-near = لم أجد تطابقًا تامًا. إليك الأقرب.
found-lacking = لم أجد ما يطابق { $words } أيضًا. إليك الأقرب.
found-beyond-budget = لم أجد شيئًا في هذا النطاق السعري. إليك الأقرب.
found-similar = إليك بدائل عن { $product }.
found-nothing = عذرًا، لم أجد شيئًا عن { $words }.
read-as = قرأت { $typed } على أنها { $meant }.
no-more = هذه كل النتائج. جرّب كلمات أخرى أو ميزانية أكبر.
none-similar = لم أجد شيئًا آخر مثل { $product }.
none-cheaper = لم أجد منتجًا مشابهًا أرخص من { $product }.
none-dearer = لم أجد منتجًا مشابهًا أغلى من { $product }.
narrow = عدد الخيارات { $count }. لنضيّق البحث.
ask-kind = ما نوع المنتج الذي تفكر فيه؟
ask-budget = ما ميزانيتك؟
ask-option = ما اختيارك في { $option }؟
under = أقل من { $amount }
between = من { $low } إلى { $high }
over = { $amount } أو أكثر
foreign-budget = لا أستطيع تحويل العملات، لذا قرأت ميزانيتك بعملة { $currency }.
other-currency = أسعاري بعملة { $ours }، بينما تعرض هذه الصفحة { $theirs }.
near-miss = قريب

## Products

which-product = أي منتج تقصد؟ اذكر اسمه أو ترتيبه في القائمة.
closer-look = إليك تفاصيل { $product }.
price-on-card = تعرض البطاقة سعر { $product }.
sold-out = عذرًا، نفد { $product } من المخزون.
in-stock = المنتج { $product } متوفر.
unavailable = عذرًا، { $product } غير متوفر بهذه المواصفات. المتوفر هو:
listing-says = يقول وصف { $product }:
listing-closest = لا يذكر وصف { $product } ذلك بهذه الكلمات. هذا هو الأقرب:
listing-silent = لا يذكر وصف { $product } ذلك، وأفضّل ألا أخمّن.
listings-say = إليك ما تقوله أوصافها:
listings-leader = بحسب الأرقام في أوصافها، هو { $product }.
not-stated = غير مذكور
rated = يقيّم العملاء { $product } بـ { $rating } من { $scale }.
reviews = من مراجعات { $product }:
no-reviews = ليست لديّ مراجعات عن { $product }.
advice = القرار لك، وإليك ما يقوله المتجر عن { $product }.
compared = إليك المقارنة.
compare-which = أي المنتجات أقارن؟ اذكر من اثنين إلى أربعة، أو ابحث أولًا.
label-type = النوع
label-brand = العلامة التجارية
label-tags = الوسوم
label-weight = الوزن
label-material = الخامات
label-water = مقاومة الماء
label-care = العناية
label-dimensions = الأبعاد
label-capacity = السعة
label-power = الطاقة
label-warmth = الدفء
label-included = المرفقات
label-other = معلومة مفيدة
label-in-stock = متوفر

## The cart

adding = سأضيف { $items } إلى سلتك.
changing = سأحدّث سلتك.
added = تمت إضافة { $item }.
removed = تمت إزالة { $item }.
holds = في سلتك الآن { $count } × { $item }.
refused = يقول المتجر عن { $item }: { $reason }
unconfirmed = عذرًا، لم تؤكد السلة ذلك. تحقق منها قبل المحاولة مجددًا.
cart-count = عدد القطع في سلتك: { $count }.
cart-empty = سلتك فارغة.
no-cart = لا أستطيع فعل ذلك من هنا. استخدم صفحة السلة في المتجر.
buy-on-page = لا أستطيع إضافته هنا، لكن يمكنك شراؤه من صفحته: { $product }.
gone = عذرًا، لم يعد هذا المنتج في الكتالوج.
not-in-cart = لا أرى ذلك في سلتك.
which-line = أي منتج في سلتك تقصد: { $items }؟
offer-undo = أعتذر. هل أتراجع عن تغيير { $items }؟
offer-remove = هل أزيل { $items } من سلتك؟
choose = أحتاج فقط إلى معرفة أيها تريد.
ask-option-for = ما اختيارك في { $option } للمنتج { $product }؟
quantity-limit = كم قطعة تريد؟ من 1 إلى { $most }.

## The shop and its team

page-says = تقول صفحة المتجر { $page }:
read-on = هكذا قرأتها بتاريخ { $date }.
no-page = لم أجد شيئًا عن ذلك في صفحات المتجر.
offer-person = هل أحوّل هذا إلى فريق المتجر؟
no-orders = لا أستطيع الاطلاع على الطلبات بنفسي.
order-ask = يمكنني التحقق من ذلك. أي طلب تقصد؟
order-none = لا توجد طلبات في حسابك. إن كنت قد طلبت كزائر فيمكنني البحث عن ذلك الطلب.
order-no-match = لم أجد طلبًا بهذا الرقم وهذا البريد الإلكتروني. تحقق منهما في رسالة التأكيد.
order-attempts = المحاولات كثيرة، لذا لا يمكنني البحث لمدة ساعة.
order-unavailable = لا أستطيع الوصول إلى طلبات المتجر الآن.
order-needs-person = هذا يحتاج إلى أحد من فريق المتجر.
order-number = رقم الطلب
order-email = البريد الإلكتروني المستخدم في الطلب
order-heading = الطلب { $number }: { $status }
order-placed = تاريخ الطلب: { $date }
order-tracking = التتبع: { $parcel }
order-status-awaiting-payment = بانتظار الدفع
order-status-payment-failed = فشل الدفع
order-status-on-hold = معلّق
order-status-preparing = قيد التجهيز
order-status-partly-shipped = شُحن جزئيًا
order-status-shipped = تم الشحن
order-status-delivered = تم التسليم
order-status-completed = مكتمل
order-status-cancelled = ملغى
order-status-refunded = تم رد المبلغ
apology = يؤسفني ذلك.
marked = وضعت علامة على هذه المحادثة لفريق المتجر.
contact = تواصل مع المتجر

## Suggested replies and starters

say-yes = نعم، من فضلك
say-no = لا، شكرًا
say-overview = ماذا تبيعون؟
say-describe = أخبرني عن الأول
say-compare = قارن بين الأول والثاني
say-cheaper = هل يوجد شيء مشابه لكن أرخص؟
say-stock = ما الخيارات المتوفرة؟
say-reviews = ماذا تقول المراجعات؟
say-add = أضفه إلى سلتي
say-question-weight = كم وزنه؟
say-question-material = مم هو مصنوع؟
say-question-water = هل هو مقاوم للماء؟
say-question-care = كيف أنظفه؟
say-question-dimensions = ما أبعاده؟
say-question-capacity = ما سعته؟
say-question-power = كيف تُشحن بطاريته؟
say-question-included = ماذا يأتي معه؟
say-price = كم سعره؟
say-advice = ما مميزاته؟
