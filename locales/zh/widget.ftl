# Model-made translation of ../en/widget.ftl.

open-chat = 打开聊天
close-chat = 关闭聊天
message = 消息
send = 发送
heading = 购物助手
unavailable = 聊天暂不可用。
fallback-link = 获取帮助

new-conversation = 新对话
reset-warning = 您有消息尚未处理。开始新对话会丢弃这些消息。
reset-anyway = 仍然开始
reset-cancel = 继续对话
conversation = 对话
greeting = 您好！告诉我您想找什么，我来帮您挑选。
ai-note = 您正在与 AI 对话，回答可能有误。
privacy = 隐私
from-shopper = 您
from-assistant = 助手
jump-to-latest = 查看最新消息
thinking = 正在回复…
rate-good = 有帮助
rate-bad = 没有帮助
suggestions = 建议
table = 表格

ask-person = 转人工客服
team-here = 客服人员在线，已通知其加入。
team-late = 暂时还没有人回复。
team-away = 目前没有客服人员在线。
team-opens = 客服人员将于{ $time }上线。
team-meanwhile = 在此期间，助手可以继续为您服务。
team-note = 您正在与客服{ $name }对话。
team-typing = { $name }正在输入…
team-left = { $name }已离开。您现在重新与 AI 对话。
team-closed = 客服已关闭此请求。其他问题可以询问助手。
team-email = 用于接收回复的邮箱
team-email-save = 保存
team-email-saved = 客服可以回复至 { $email }。
team-email-change = 修改
team-email-failed = 保存失败。请检查地址后重试。
team-unread = 打开聊天。未读消息：{ $count }

stop = 停止
too-long = 消息过长，最多可输入 { $limit } 个字符。
attach = 添加照片或 PDF
remove-attachment = 移除 { $name }
attachment = 附件
attachment-lost = { $name } 未能从上一页保留。如仍需要，请重新添加。
attachment-refused = 无法添加 { $name }。最多可发送 { $count } 个图片或 PDF 文件，每个不超过 { $megabytes } MB。
dictate = 语音输入
dictation-failed = 语音输入失败，请检查是否已开启麦克风权限。

status-catalog = 正在搜索商品…
status-page-content = 正在查看页面…
status-page-search = 正在站内搜索…
status-web-search = 正在为您搜索网络…
status-web-page = 正在阅读该页面…
status-cart = 正在查看购物车…
status-other = 正在处理…

retry = 重试
failed-connection = 回复尚未完成，连接已中断。
failed-offline = 网络似乎已断开，请重新连接后再试。
failed-unauthorized = 会话已过期，请登录或刷新页面后重试。
failed-busy =
    { $seconds ->
        [0] 助手正忙，请稍后重试。
       *[other] 助手正忙，请在 { $seconds } 秒后重试。
    }
failed-too-large = 内容过大，无法处理。请重试或换个问法。
failed-backend = 系统出了点问题，请重试。

waiting-reply = 等待发送
waiting-answer = 等待您回答上方问题
waiting-failure = 等待您重试或发送新消息
waiting-stale = 等待您的下一条消息
withdraw = 撤回
not-sent = 未发送

action-on = { $action }：{ $subject }
add-to-cart = 加入购物车
added = 已加入
view-product = 查看商品
add-request = 请将{ $product }加入我的购物车。
add-variant-request = 请将{ $product }（{ $variant }）加入我的购物车。
out-of-stock = 缺货
option-out-of-stock = { $option }（缺货）
not-available = 暂不可售
option-not-available = { $option }（暂不可售）
backorder = 缺货，可预订
variant = 规格
price = 价格
sale-price = 促销价
list-price = 原价
new-price = { $variant }：{ $price }

carousel = 轮播
slide = 幻灯片
product-count = { $count } 件商品
position = 第 { $index } 项，共 { $count } 项
previous-products = 上一组商品
next-products = 下一组商品
photos-of = { $product }的图片
previous-photo = 上一张图片
next-photo = 下一张图片

comparison = { $count } 件商品对比
product = 商品
pick = 首选推荐
stars = { $rating } 星，满分 5 星
reviews = 顾客评价
assistant-rating = 助手评分
take = 我们的点评
buy = 购买

question-count = { $count } 个小问题
choose-several = 可多选
other = 其他
submit = 提交
skip = 跳过
close-questions = 关闭问题
questions-answered = 您的回答
questions-skipped = 已跳过问题
questions-closed = 已关闭问题
questions-set-aside = 已搁置问题

cart = 您的购物车
cart-empty = 您的购物车是空的。
quantity = 数量：{ $count }
price-each = 单价 { $price }
decrease = 减少数量
increase = 增加数量
remove = 移除
discounts = 优惠
charges = 运费、税费及其他费用
total = 合计
checkout = 去结算
not-added = 未能加入
not-changed = 无法修改
quantity-limited = 商店限制了数量
quantity-held = 购物车中的数量为 { $count }。
unconfirmed = 商店未确认。请先查看购物车再重试。
price-differs = 价格不同
price-in-cart = 显示的价格为 { $shown }，购物车中为 { $price }。
cart-failed = 无法访问购物车，请先查看购物车再重新添加。
cart-unchanged = 您的购物车未作更改。
confirm-cart = 要加入购物车吗？
confirm-change = 要这样修改购物车吗？
confirm-action = 请确认
action-confirmed = 已确认
action-declined = 未确认
unknown-item = 商品 { $id }
confirm = 确认
decline = 取消
