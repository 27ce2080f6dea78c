# Each pair is a character as people type it, and as the vocabulary has it.
characters: >-
  ’' ‘' `' ´' –- —- −- ‐- 壞坏 燈灯 電电 門门 鎖锁 鑰钥 窗窗 牆墙 樓楼 棟栋 號号 單单 層层 區区 庫库 車车 場场 廳厅 廚厨
  衛卫 間间 臥卧 陽阳 臺台 檯台 廁厕 馬马 龍龙 頭头 熱热 氣气 調调 機机 風风 煙烟 爐炉 竈灶 櫃柜 鏡镜 簾帘 紗纱 鈴铃 對对
  講讲 網网 絡络 線线 綫线 開开 關关 閘闸 錶表 視视 腦脑 螢荧 麥麦 響响 聲声 滲渗 斷断 鬆松 脫脱 爛烂 損损 髒脏 閃闪 滅灭
  沒没 無无 動动 轉转 製制 涼凉 溫温 壓压 聞闻 燒烧 著着 觸触 傷伤 暈晕 墜坠 報报 維维 師师 業业 務务 員员 請请 問问 幫帮
  麻麻 煩烦 謝谢 處处 來来 時时 麼么 麽么 嗎吗 幾几 點点 這这 裡里 裏里 邊边 個个 們们 還还 會会 議议 辦办 費费 繳缴 證证
  錢钱 價价 訴诉 擾扰 裝装 鄰邻 亂乱 佔占 態态 潔洁 掃扫 換换 補补 領领 約约 預预 銷销 錯错 寫写 應应 該该 係系 說说 經经
  復复 進进 樣样 麗丽 東东 園园 遊游 樂乐 兒儿 館馆 圖图 書书 學学 實实 驗验 飯饭 飲饮 檢检 測测 練练 習习 訊讯 聽听 見见
  發发 現现 險险 災灾 輛辆 貓猫 蟲虫 螞蚂 蟻蚁 黴霉 鏽锈 銹锈 磚砖 蓋盖 欄栏 桿杆 樹树 綠绿 磯矶 鐵铁 鋼钢 鏈链 軌轨 輪轮
  鈕钮 鍵键 遙遥 監监 攝摄 識识 別别 臉脸 碼码 帳账 賬账 戶户 郵邮 統统 連连 錄录 儀仪 紙纸 樁桩 灑洒 噴喷 沖冲 濕湿 積积
  滿满 漿浆 汙污 異异 嚴严 緊紧 趕赶 幹干 乾干 從从 後后 於于 與与 為为 過过 給给 讓让 將将 長长 張张 兩两 萬万 塊块 條条
  隻只 臺台 週周 鐘钟 準准 備备 設设 連连 結结 狀状 況况 題题 嚇吓 攔拦 擋挡 揚扬 響响 暫暂 間间 離离 遠远 內内 側侧 頂顶
  橋桥 廣广 徑径 閉闭 啟启 啓启 彈弹 擰拧 擠挤 掛挂 搖摇 顫颤 縫缝 罷罢 癱瘫 瘓痪 靈灵 顯显 畫画 藍蓝 紅红 黃黄 變变 濃浓
  嗆呛 濺溅 傾倾 壺壶 盤盘 檻槛 閥阀 錘锤 絲丝 釘钉 膠胶 墊垫 屜屉 欞棂 瀝沥 溝沟 糞粪 雜杂 違违 規规 養养 牽牵 繩绳 鬧闹
  鑽钻 賣卖 買买 購购 團团 優优 歡欢 親亲 愛爱 誰谁 嗎吗 麵面 媽妈 爺爷 奶奶 寶宝 遞递 運运 舊旧 傢家 俱具 貨货 訪访 續续
  資资 標标 碼码 級级 術术 體体 鍋锅 導导 闆板 鋪铺 舖铺 寢寝 棧栈 軟软 纜缆 擊击 煉炼 夠够 剛刚 纔才 終终 於于 決决 雙双
  嘅的 咗了 冇没 唔不 喺在 啲点 嘢物 𨋢梯 俺我 咱我
# Each word, and how people mistype or shorten it.
words:
  broken: brokn borken brocken broekn brken brokem brokrn boken brooken brokwn
  working: workin wrking workng wokring woking workign wrkin worknig wroking
  leaking: leakin leeking leakng laeking leking leacking leakign
  leak: leek
  blocked: bloked blokced blockd blcoked
  clogged: cloged clogd cloggd
  toilet: toliet toilette tiolet toilt toielt tolet toillet
  shower: showr shwoer shwer showe
  radiator: radiater raditor radaitor radiatior radator
  ceiling: cieling celing ceilling
  kitchen: kitchin kichen kitchn kitcen ktichen
  bathroom: bathrom bathrm bthroom batroom
  bedroom: bedrm bedrom
  light: ligth lite lihgt
  lights: ligths lites
  elevator: elevater elavator elevtor
  faucet: facet fawcet faucett
  heating: heatin heatng heting
  window: windw widnow windo
  water: watr wter wtaer
  fridge: frige fridg
  printer: pritner printr
  dishwasher: dishwaser
  thermostat: thermastat thermostate
  maintenance: maintainance maintenence maintanence maint
  dripping: drippin driping
  flickering: flickerin flikering flickring
  please: pls plz pleas plse
  thanks: thx thanx tnx thks ty
  someone: somebody sum1 some1 someon
  anyone: anybody any1
  doesnt: dosent doesent dosnt dsnt
  you: u
  floor: flr
  building: bldg bld buliding
  block: blk
  because: cos coz cuz bc
  through: thru
