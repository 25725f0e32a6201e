# The made-up words in the dashboard's card previews.

request = 好的，谢谢。
pitch = 助手会在这里说明它为什么适合顾客。
benefit = 优点 { $number }
benefit-detail = 根据商品描述得出的选购理由。
type = 类型
brand = 品牌
question-kind = 您在找什么？
question-priority = 您最看重什么？
price = 价格
quality = 质量
delivery = 快速配送
refusal = 该商品刚刚售罄。
on-sale = 促销
