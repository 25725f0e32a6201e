# What the built-in assistant says. A model-made translation, which no native speaker has reviewed.

## Small talk

greeting = こんにちは。商品の検索や比較、ショップについてのご質問にお答えします。
thanks = どういたしまして。ほかにもあればお声がけください。
goodbye = ご利用ありがとうございました。
identity = 私はショップの自動アシスタントで、人間でも言語モデルでもありません。カタログとショップのページに書かれていることだけをお伝えします。
abilities = 商品の検索と比較、商品についてのご質問、カートの変更、配送や返品の確認、スタッフへの引き継ぎができます。
off-topic = その件はお手伝いできません。
no-files = ファイルは開けません。
unchanged = 承知しました。何も変更していません。
next = 何をお探しですか？
kinds = カテゴリーには { $kinds } などがあります。
unsure = うまく理解できませんでした。どうされますか？
means-find = 商品を探す
means-question = この商品について質問する
means-add = カートに追加する
means-remove = カートから削除する
means-shop = ショップについて質問する
means-order = 注文について相談する
means-person = スタッフと話す

## Finding

found = 該当する商品は **{ $count }** 件です。
found-more = ほかにはこちらがあります。
found-by-meaning = ご希望に近いと思われる商品はこちらです。
found-near = 完全に一致する商品はありません。近いものはこちらです。
found-lacking = { $words } にも一致する商品はありません。近いものはこちらです。
found-beyond-budget = その価格帯の商品はありません。近いものはこちらです。
found-similar = { $product } に似た商品はこちらです。
found-nothing = 申し訳ありません。{ $words } は見つかりませんでした。
read-as = { $typed } を { $meant } として検索しました。
no-more = 該当する商品は以上です。別の言葉やご予算でお試しください。
none-similar = { $product } に似た商品はほかに見つかりませんでした。
none-cheaper = { $product } より安い類似商品は見つかりませんでした。
none-dearer = { $product } より高い類似商品は見つかりませんでした。
narrow = 候補が { $count } 件あります。絞り込みましょう。
ask-kind = どのような種類をお考えですか？
ask-budget = ご予算はいくらですか？
ask-option = { $option }はどれにしますか？
under = { $amount } 未満
between = { $low }〜{ $high }
over = { $amount } 以上
foreign-budget = 通貨は換算できないため、ご予算を { $currency } として扱いました。
other-currency = こちらの価格は { $ours } ですが、このページは { $theirs } で表示されています。
near-miss = 近い商品

## Products

which-product = どの商品のことですか？商品名か、リストの何番目かを教えてください。
closer-look = { $product } の詳細はこちらです。
price-on-card = { $product } の価格はカードをご覧ください。
sold-out = 申し訳ありません。{ $product } は売り切れです。
in-stock = { $product } は在庫があります。
unavailable = 申し訳ありません。{ $product } はその仕様ではご用意がありません。在庫は次のとおりです。
listing-says = { $product } の商品説明にはこうあります。
listing-closest = { $product } の商品説明に同じ言葉での記載はありません。近い記載はこちらです。
listing-silent = { $product } の商品説明には記載がなく、推測ではお答えできません。
listings-say = それぞれの商品説明は次のとおりです。
listings-leader = 商品説明の数値では { $product } です。
not-stated = 記載なし
rated = { $product } のお客様評価は { $scale } 点中 { $rating } 点です。
reviews = { $product } のレビューより：
no-reviews = { $product } のレビューはありません。
advice = ご判断の参考に、{ $product } についてのショップの説明をご覧ください。
compared = 並べて比較しました。
compare-which = どの商品を比較しますか？2〜4点を挙げるか、先に検索してください。
label-type = 種類
label-brand = ブランド
label-tags = タグ
label-weight = 重さ
label-material = 素材
label-water = 防水性
label-care = お手入れ
label-dimensions = 寸法
label-capacity = 容量
label-power = 電源
label-warmth = 暖かさ
label-included = 付属品
label-other = ポイント
label-in-stock = 在庫あり

## The cart

adding = { $items } をカートに追加します。
changing = カートを更新します。
added = { $item } を追加しました。
removed = { $item } を削除しました。
holds = カートの { $item } は { $count } 点になりました。
refused = { $item } についてショップからのお知らせ：{ $reason }
unconfirmed = カートで確認が取れませんでした。もう一度試す前にカートをご確認ください。
cart-count = カートには { $count } 点入っています。
cart-empty = カートは空です。
no-cart = ここからは操作できません。ショップのカートページをご利用ください。
buy-on-page = ここでは追加できませんが、商品ページで購入できます：{ $product }
gone = 申し訳ありません。その商品はカタログにありません。
not-in-cart = その商品はカートに見当たりません。
which-line = カートのどの商品ですか：{ $items }
offer-undo = 失礼しました。{ $items } の変更を取り消しますか？
offer-remove = { $items } をカートから削除しますか？
choose = どれにするか教えてください。
ask-option-for = { $product } の{ $option }はどれにしますか？
quantity-limit = いくつにしますか？1〜{ $most } 点で指定できます。

## The shop and its team

page-says = ショップのページ { $page } にはこうあります。
read-on = 内容は { $date } 時点のものです。
no-page = ショップのページにその記載は見つかりませんでした。
offer-person = スタッフに引き継ぎますか？
no-orders = 私はご注文を確認できません。
order-ask = お調べします。どのご注文ですか？
order-none = アカウントにご注文はありません。ゲストとしてのご注文はお調べできます。
order-no-match = その番号とメールアドレスのご注文は見つかりませんでした。確認メールで両方をご確認ください。
order-attempts = 試行回数が多すぎるため、1時間はお調べできません。
order-unavailable = 現在、ショップの注文情報を確認できません。
order-needs-person = ショップの担当者による対応が必要です。
order-number = 注文番号
order-email = ご注文時のメールアドレス
order-heading = 注文 { $number }：{ $status }
order-placed = 注文日：{ $date }
order-tracking = 追跡：{ $parcel }
order-status-awaiting-payment = お支払い待ち
order-status-payment-failed = お支払い失敗
order-status-on-hold = 保留中
order-status-preparing = 準備中
order-status-partly-shipped = 一部発送済み
order-status-shipped = 発送済み
order-status-delivered = 配達済み
order-status-completed = 完了
order-status-cancelled = キャンセル済み
order-status-refunded = 返金済み
apology = ご迷惑をおかけして申し訳ありません。
marked = この会話をスタッフの確認対象にしました。
contact = ショップに問い合わせる

## Suggested replies and starters

say-yes = はい、お願いします
say-no = いいえ、結構です
say-overview = 何を売っていますか？
say-describe = 最初の商品について教えて
say-compare = 最初の2つを比較して
say-cheaper = 似ていてもっと安いものは？
say-stock = どの種類の在庫がありますか？
say-reviews = レビューの評判は？
say-add = これをカートに入れて
say-question-weight = 重さはどのくらいですか？
say-question-material = 素材は何ですか？
say-question-water = 防水ですか？
say-question-care = お手入れ方法は？
say-question-dimensions = 大きさはどのくらいですか？
say-question-capacity = 容量はどのくらいですか？
say-question-power = どうやって充電しますか？
say-question-included = 付属品は何ですか？
say-price = いくらですか？
say-advice = どこが良いですか？
