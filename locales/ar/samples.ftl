# The made-up words in the dashboard's card previews.

request = نعم، من فضلك.
pitch = هنا يشرح المساعد لماذا يناسب هذا المتسوق.
benefit = الميزة { $number }
benefit-detail = سبب لاختياره، من وصفه.
type = النوع
brand = العلامة التجارية
question-kind = عمّ تبحث؟
question-priority = ما الأهم بالنسبة إليك؟
price = السعر
quality = الجودة
delivery = توصيل سريع
refusal = نفد هذا المنتج للتو.
on-sale = تخفيض
