# What the built-in assistant says. A model-made translation, which no native speaker has reviewed.

## Small talk

greeting = 你好！我可以查找和比较商品，也可以回答有关商店的问题。
thanks = 不客气，有需要随时找我。
goodbye = 再见，感谢光临。
identity = 我是商店的自动助手，不是真人，也不是语言模型。我只转述商品目录和商店页面上的内容。
abilities = 我可以查找和比较商品、回答商品问题、修改购物车、查询配送和退货，或为你转交商店团队。
off-topic = 这件事我帮不上忙。
no-files = 我无法打开文件。
unchanged = 好的，我没有做任何更改。
next = 你想找什么？
kinds = 商店的分类包括 { $kinds }。
unsure = 我不确定是否理解了。你想做什么？
means-find = 搜索商品
means-question = 询问这件商品
means-add = 加入购物车
means-remove = 从购物车移除
means-shop = 询问商店信息
means-order = 订单帮助
means-person = 联系人工客服

## Finding

found = 找到 **{ $count }** 件商品。
found-more = 这里还有一些。
found-by-meaning = 这些看起来最接近你的描述。
found-near = 没有完全匹配的商品，以下是最接近的。
found-lacking = 没有同时符合 { $words } 的商品，以下是最接近的。
found-beyond-budget = 该价格范围内没有商品，以下是最接近的。
found-similar = 以下是 { $product } 的替代选择。
found-nothing = 抱歉，没有找到 { $words }。
read-as = 我把 { $typed } 理解为 { $meant }。
no-more = 以上是全部结果。可以换个词或放宽预算。
none-similar = 没有找到其他类似 { $product } 的商品。
none-cheaper = 没有找到比 { $product } 更便宜的类似商品。
none-dearer = 没有找到比 { $product } 更贵的类似商品。
narrow = 有 { $count } 件可选，我们来缩小范围。
ask-kind = 你想要哪一类商品？
ask-budget = 你的预算是多少？
ask-option = 要哪种{ $option }？
under = 低于 { $amount }
between = { $low } 至 { $high }
over = { $amount } 及以上
foreign-budget = 我无法换算货币，所以按 { $currency } 理解你的预算。
other-currency = 我的价格以 { $ours } 计，而此页面显示的是 { $theirs }。
near-miss = 相近

## Products

which-product = 你指的是哪件商品？请告诉我名称或它在列表中的位置。
closer-look = 这是 { $product } 的详情。
price-on-card = 卡片上显示了 { $product } 的价格。
sold-out = 抱歉，{ $product } 已售罄。
in-stock = { $product } 有货。
unavailable = 抱歉，{ $product } 没有这种规格。现有库存如下：
listing-says = { $product } 的商品说明写道：
listing-closest = { $product } 的商品说明没有直接这样写。最接近的是：
listing-silent = { $product } 的商品说明没有提到，我不想猜测。
listings-say = 它们的商品说明如下：
listings-leader = 按商品说明中的数字，是 { $product }。
not-stated = 未注明
rated = 顾客给 { $product } 的评分是 { $rating }（满分 { $scale }）。
reviews = { $product } 的评价摘录：
no-reviews = 我没有 { $product } 的评价。
advice = 决定权在你，以下是商店对 { $product } 的介绍。
compared = 对比如下。
compare-which = 要比较哪些商品？请说出两到四件，或先搜索。
label-type = 类型
label-brand = 品牌
label-tags = 标签
label-weight = 重量
label-material = 材质
label-water = 防水性
label-care = 保养
label-dimensions = 尺寸
label-capacity = 容量
label-power = 电源
label-warmth = 保暖
label-included = 随附
label-other = 值得了解
label-in-stock = 有货

## The cart

adding = 我会把 { $items } 加入购物车。
changing = 我会更新你的购物车。
added = 已加入 { $item }。
removed = 已移除 { $item }。
holds = 购物车中现有 { $count } × { $item }。
refused = 商店对 { $item } 的提示：{ $reason }
unconfirmed = 抱歉，购物车没有确认。请先查看购物车再重试。
cart-count = 购物车中有 { $count } 件商品。
cart-empty = 购物车是空的。
no-cart = 我无法在这里操作，请使用商店的购物车页面。
buy-on-page = 我无法在这里加入，但你可以在商品页面购买：{ $product }。
gone = 抱歉，该商品已不在目录中。
not-in-cart = 购物车里没有这件商品。
which-line = 你指购物车里的哪一件：{ $items }？
offer-undo = 抱歉。要撤销对 { $items } 的更改吗？
offer-remove = 要把 { $items } 从购物车移除吗？
choose = 请告诉我你要哪一款。
ask-option-for = { $product } 要哪种{ $option }？
quantity-limit = 你要几件？可以是 1 到 { $most } 件。

## The shop and its team

page-says = 商店页面 { $page } 写道：
read-on = 以上是我在 { $date } 读到的内容。
no-page = 商店页面上没有找到相关内容。
offer-person = 要转交给商店团队吗？
no-orders = 我自己无法查询订单。
order-ask = 我可以帮您查询。是哪个订单？
order-none = 您的账户中没有订单。如果您是以访客身份下单的，我可以查询该订单。
order-no-match = 没有找到与该订单号和邮箱匹配的订单。请对照确认邮件核对这两项。
order-attempts = 尝试次数过多，一小时内无法查询。
order-unavailable = 目前无法获取商店的订单信息。
order-needs-person = 这需要商店的工作人员处理。
order-number = 订单号
order-email = 下单时使用的邮箱
order-heading = 订单 { $number }：{ $status }
order-placed = 下单日期：{ $date }
order-tracking = 物流：{ $parcel }
order-status-awaiting-payment = 待付款
order-status-payment-failed = 付款失败
order-status-on-hold = 暂缓处理
order-status-preparing = 备货中
order-status-partly-shipped = 部分发货
order-status-shipped = 已发货
order-status-delivered = 已送达
order-status-completed = 已完成
order-status-cancelled = 已取消
order-status-refunded = 已退款
apology = 对此非常抱歉。
marked = 我已将此对话标记给商店团队。
contact = 联系商店

## Suggested replies and starters

say-yes = 好的，麻烦了
say-no = 不用了，谢谢
say-overview = 你们卖什么？
say-describe = 介绍一下第一个
say-compare = 比较前两个
say-cheaper = 有类似但更便宜的吗？
say-stock = 哪些款式有货？
say-reviews = 评价怎么样？
say-add = 把它加入购物车
say-question-weight = 它有多重？
say-question-material = 它是什么材质的？
say-question-water = 它防水吗？
say-question-care = 怎么清洗？
say-question-dimensions = 它有多大？
say-question-capacity = 容量是多少？
say-question-power = 怎么充电？
say-question-included = 附带什么配件？
say-price = 多少钱？
say-advice = 它有什么优点？
