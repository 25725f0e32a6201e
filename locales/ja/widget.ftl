# Model-made translation of ../en/widget.ftl.

open-chat = チャットを開く
close-chat = チャットを閉じる
message = メッセージ
send = 送信
heading = お買い物アシスタント
unavailable = チャットを利用できません。
fallback-link = ヘルプ

new-conversation = 新しい会話
reset-warning = まだ処理されていないメッセージがあります。新しい会話を始めると破棄されます。
reset-anyway = 破棄して始める
reset-cancel = 会話を続ける
conversation = 会話
greeting = こんにちは！お探しのものを教えてください。商品選びをお手伝いします。
ai-note = AIが応答しています。回答には誤りが含まれる場合があります。
privacy = プライバシー
from-shopper = あなた
from-assistant = アシスタント
jump-to-latest = 最新のメッセージへ
thinking = 回答を作成中…
rate-good = 役に立った
rate-bad = 役に立たなかった
suggestions = 候補
table = 表

ask-person = スタッフと話す
team-here = スタッフが在席しています。ただいまお呼びしています。
team-late = まだ応答がありません。
team-away = 現在スタッフは不在です。
team-opens = スタッフは{ $time }まで不在です。
team-meanwhile = その間はアシスタントがお手伝いします。
team-note = スタッフの{ $name }が対応しています。
team-typing = { $name }が入力中…
team-left = { $name }が退出しました。再びAIが対応します。
team-closed = スタッフがこのお問い合わせを終了しました。ほかのご用件はアシスタントが承ります。
team-email = 返信先のメールアドレス
team-email-save = 保存
team-email-saved = スタッフから{ $email }に返信できます。
team-email-change = 変更
team-email-failed = 保存できませんでした。アドレスを確認して、もう一度お試しください。
team-unread = チャットを開く。未読メッセージ：{ $count }

stop = 停止
too-long = メッセージが長すぎます。{ $limit }文字以内で入力してください。
attach = 写真やPDFを添付
remove-attachment = { $name }を削除
attachment = 添付ファイル
attachment-lost = { $name } は前のページから引き継がれませんでした。必要な場合はもう一度添付してください。
attachment-refused = { $name }は添付できません。画像またはPDFは{ $count }件まで、1件あたり{ $megabytes } MBまで送信できます。
dictate = 音声入力
dictation-failed = 音声入力ができませんでした。マイクの使用が許可されているかご確認ください。

status-catalog = 商品を検索中…
status-page-content = ページを確認中…
status-page-search = サイト内を検索中…
status-web-search = ウェブを検索中…
status-web-page = ページを読み取り中…
status-cart = カートを確認中…
status-other = 処理中…

retry = 再試行
failed-connection = 回答の途中で接続が切れました。
failed-offline = オフラインのようです。接続してから、もう一度お試しください。
failed-unauthorized = セッションの有効期限が切れました。ログインするかページを再読み込みして、もう一度お試しください。
failed-busy =
    { $seconds ->
        [0] ただいま混み合っています。しばらくしてからもう一度お試しください。
       *[other] ただいま混み合っています。{ $seconds }秒後にもう一度お試しください。
    }
failed-too-large = 内容が大きすぎて処理できませんでした。もう一度お試しいただくか、質問の仕方を変えてください。
failed-backend = システムで問題が発生しました。もう一度お試しください。

waiting-reply = 送信待ち
waiting-answer = 上の質問への回答をお待ちしています
waiting-failure = 再試行または新しいメッセージをお待ちしています
waiting-stale = 次のメッセージをお待ちしています
withdraw = 取り消す
not-sent = 未送信

action-on = { $action }：{ $subject }
add-to-cart = カートに入れる
added = 追加済み
view-product = 商品を見る
add-request = { $product }をカートに入れてください。
add-variant-request = { $product }（{ $variant }）をカートに入れてください。
out-of-stock = 在庫切れ
option-out-of-stock = { $option }（在庫切れ）
not-available = 取り扱いなし
option-not-available = { $option }（取り扱いなし）
backorder = お取り寄せ
variant = 種類
price = 価格
sale-price = セール価格
list-price = 通常価格
new-price = { $variant }：{ $price }

carousel = カルーセル
slide = スライド
product-count = { $count }件の商品
position = { $count }件中{ $index }件目
previous-products = 前の商品
next-products = 次の商品
photos-of = { $product }の写真
previous-photo = 前の写真
next-photo = 次の写真

comparison = { $count }件の商品の比較
product = 商品
pick = イチオシ
stars = 5つ星のうち{ $rating }
reviews = カスタマーレビュー
assistant-rating = アシスタントの評価
take = コメント
buy = 購入

question-count = 簡単な質問（{ $count }問）
choose-several = 複数選択可
other = その他
submit = 回答する
skip = スキップ
close-questions = 質問を閉じる
questions-answered = ご回答内容
questions-skipped = 質問をスキップしました
questions-closed = 質問を閉じました
questions-set-aside = 質問を保留にしました

cart = カート
cart-empty = カートに商品はありません。
quantity = 数量：{ $count }
price-each = 単価 { $price }
decrease = 数量を減らす
increase = 数量を増やす
remove = 削除
discounts = 割引
charges = 送料・税・手数料
total = 合計
checkout = レジに進む
not-added = 追加できませんでした
not-changed = 変更できませんでした
quantity-limited = 数量に制限があります
quantity-held = カート内の数量は{ $count }です。
unconfirmed = ショップで確認できませんでした。もう一度試す前にカートをご確認ください。
price-differs = 価格が異なります
price-in-cart = 表示価格は{ $shown }でしたが、カートでは{ $price }です。
cart-failed = カートに接続できませんでした。もう一度追加する前に、カートをご確認ください。
cart-unchanged = カートの内容は変更されていません。
confirm-cart = カートに追加しますか？
confirm-change = カートをこのように変更しますか？
confirm-action = ご確認ください
action-confirmed = 承認済み
action-declined = 未承認
unknown-item = 商品 { $id }
confirm = 確定
decline = キャンセル
