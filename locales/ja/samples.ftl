# The made-up words in the dashboard's card previews.

request = はい、お願いします。
pitch = ここでアシスタントがおすすめの理由を説明します。
benefit = 特長{ $number }
benefit-detail = 商品説明に基づく、選ぶ理由です。
type = 種類
brand = ブランド
question-kind = 何をお探しですか？
question-priority = 何を最も重視しますか？
price = 価格
quality = 品質
delivery = 早い配送
refusal = その商品はたった今売り切れました。
on-sale = セール
