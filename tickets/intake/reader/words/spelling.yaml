# Each pair is a character as people type it, and as the vocabulary has it.
characters: >-
  洩泄
  ’' ‘' `' ´' –- —- −- ‐- 壞坏 燈灯 電电 門门 鎖锁 鑰钥 牆墙 樓楼 棟栋 號号 單单 層层 區区 庫库
  車车 場场 廳厅 廚厨 衛卫 間间 臥卧 陽阳 臺台 檯台 廁厕 馬马 龍龙 頭头 熱热 氣气 調调 機机 風风 煙烟 爐炉 竈灶
  櫃柜 鏡镜 簾帘 紗纱 鈴铃 對对 講讲 網网 絡络 線线 綫线 開开 關关 閘闸 錶表 視视 腦脑 螢荧 麥麦 響响 聲声 滲渗
  斷断 鬆松 脫脱 爛烂 損损 髒脏 閃闪 滅灭 沒没 無无 動动 轉转 製制 涼凉 溫温 壓压 聞闻 燒烧 著着 觸触 傷伤 暈晕
  墜坠 報报 維维 師师 業业 務务 員员 請请 問问 幫帮 煩烦 謝谢 處处 來来 時时 麼么 麽么 嗎吗 幾几 點点 這这 裡里
  裏里 邊边 個个 們们 還还 會会 議议 辦办 費费 繳缴 證证 錢钱 價价 訴诉 擾扰 裝装 鄰邻 亂乱 佔占 態态 潔洁 掃扫
  換换 補补 領领 約约 預预 銷销 錯错 寫写 應应 該该 係系 說说 經经 復复 進进 樣样 麗丽 東东 園园 遊游 樂乐 兒儿
  館馆 圖图 書书 學学 實实 驗验 飯饭 飲饮 檢检 測测 練练 習习 訊讯 聽听 見见 發发 現现 險险 災灾 輛辆 貓猫 蟲虫
  螞蚂 蟻蚁 黴霉 鏽锈 銹锈 磚砖 蓋盖 欄栏 桿杆 樹树 綠绿 磯矶 鐵铁 鋼钢 鏈链 軌轨 輪轮 鈕钮 鍵键 遙遥 監监 攝摄
  識识 別别 臉脸 碼码 帳账 賬账 戶户 郵邮 統统 連连 錄录 儀仪 紙纸 樁桩 灑洒 噴喷 沖冲 濕湿 積积 滿满 漿浆 汙污
  異异 嚴严 緊紧 趕赶 幹干 乾干 從从 後后 於于 與与 為为 過过 給给 讓让 將将 長长 張张 兩两 萬万 塊块 條条 隻只
  週周 鐘钟 準准 備备 設设 結结 狀状 況况 題题 嚇吓 攔拦 擋挡 揚扬 暫暂 離离 遠远 內内 側侧 頂顶 橋桥 廣广 徑径
  閉闭 啟启 啓启 彈弹 擰拧 擠挤 掛挂 搖摇 顫颤 縫缝 罷罢 癱瘫 瘓痪 靈灵 顯显 畫画 藍蓝 紅红 黃黄 變变 濃浓 嗆呛
  濺溅 傾倾 壺壶 盤盘 檻槛 閥阀 錘锤 絲丝 釘钉 膠胶 墊垫 屜屉 欞棂 瀝沥 溝沟 糞粪 雜杂 違违 規规 養养 牽牵 繩绳
  鬧闹 鑽钻 賣卖 買买 購购 團团 優优 歡欢 親亲 愛爱 誰谁 麵面 媽妈 爺爷 寶宝 遞递 運运 舊旧 傢家 俱具 貨货 訪访
  續续 資资 標标 級级 術术 體体 鍋锅 導导 闆板 鋪铺 舖铺 寢寝 棧栈 軟软 纜缆 擊击 煉炼 夠够 剛刚 纔才 終终 決决
  雙双 嘅的 咗了 冇没 唔不 喺在 啲点 嘢物 𨋢梯 俺我 專专 丟丢 豐丰 臨临 爲为 舉举 產产 倉仓 衆众 夥伙 傘伞 傳传
  餘余 儲储 蘭兰 興兴 衝冲 凍冻 淨净 減减 憑凭 兇凶 劃划 剝剥 劇剧 勁劲 勞劳 勢势 醫医 協协 廠厂 釐厘 廂厢 廈厦
  葉叶 籲吁 喫吃 噸吨 嘔呕 嚨咙 諮咨 啞哑 噠哒 譁哗 嚕噜 囪囱 圍围 圓圆 壇坛 塢坞 墳坟 殼壳 夾夹 婦妇 嬰婴 寵宠
  寬宽 尋寻 塵尘 屍尸 盡尽 屆届 屬属 屢屡 歲岁 崗岗 帥帅 帶带 並并 牀床 廢废 彎弯 強强 當当 徹彻 憂忧 懷怀 總总
  戀恋 懇恳 惡恶 惱恼 驚惊 慣惯 戲戏 撲扑 擴扩 拋抛 搶抢 護护 擔担 攏拢 撥拨 撿捡 據据 擺摆 攤摊 擼撸 數数 鬥斗
  曬晒 殺杀 權权 槓杠 楓枫 柵栅 夢梦 橢椭 橫横 櫻樱 櫥橱 毆殴 毀毁 滬沪 潑泼 濁浊 渾浑 塗涂 湧涌 漲涨 漬渍 灣湾
  溼湿 滾滚 濾滤 濫滥 灘滩 爍烁 燭烛 燙烫 燻熏 獨独 環环 癟瘪 癮瘾 皁皂 盞盏 盜盗 確确 禮礼 禿秃 種种 穩稳 竊窃
  竅窍 竄窜 窩窝 豎竖 筆笔 籠笼 築筑 籃篮 籬篱 類类 粵粤 糾纠 纖纤 紕纰 紛纷 紋纹 絕绝 繼继 緒绪 綜综 縮缩 羣群
  翹翘 聯联 膚肤 脅胁 脈脉 腳脚 膩腻 節节 蒼苍 蘇苏 蘋苹 薦荐 藥药 蓮莲 虛虚 蝕蚀 蠻蛮 蠅蝇 襪袜 褲裤 觀观 覽览
  覺觉 計计 訂订 認认 討讨 訓训 記记 許许 論论 評评 詐诈 診诊 試试 話话 詢询 誤误 誘诱 讀读 課课 諉诿 諒谅 談谈
  謎谜 謠谣 謹谨 負负 財财 責责 質质 販贩 貼贴 貴贵 賊贼 賠赔 賴赖 賽赛 贊赞 蹺跷 蹤踪 躥蹿 轟轰 軸轴 輕轻 轎轿
  較较 輔辅 輸输 達达 遲迟 跡迹 選选 遺遗 採采 鈍钝 鍾钟 鉤钩 鉸铰 銀银 鋅锌 錦锦 閂闩 閒闲 悶闷 閱阅 隊队 陰阴
  階阶 際际 隨随 隱隐 難难 霧雾 靜静 頁页 項项 順顺 須须 顧顾 頓顿 頻频 顏颜 額额 飄飘 飛飞 餃饺 餓饿 驅驱 驢驴
  駕驾 驛驿 罵骂 騙骗 騷骚 魚鱼 魯鲁 鳥鸟 雞鸡 鳴鸣 鴨鸭 鴿鸽 齒齿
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
  gas: gass
  smell: smel smeel
  sparks: sparkes
  monoxide: monoxcide monoxid
  masonry: masonary
  stuck: stuk
  burning: burnin
  flooding: floodin
  getting: gettin
  blazing: bleezin
