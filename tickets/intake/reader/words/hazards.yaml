# Words that may name a hazard, in Chinese and English alike. They are broad on purpose: a learned score
# then says whether the danger is real. The exact phrases are in each language's own hazards.yaml.
words:
  carbon_monoxide: |
    一氧化碳|中毒|monoxide|\bc[o0]2? (?:alarm|detector|monitor|sensor|thing)|\bppm\b
  gas: |
    [煤燃没媒然][气汽]|天然[气汽]|液化[气汽]|瓦斯|漏气|臭鸡蛋|气味|刺鼻|\bga+[sz]+y?\b|\blpg\b|propane|butane|cylinder|\beggy|rotten egg|sulph?f?ur|fumes
  trapped: |
    [被受]困|困[在住人到了]|[关卡锁闷]在|出不[去来]|关人|救命|求救|呼救|拍门|[梯厢][里内]|trapp?ed|entrap|\bstuck (?:in|inside|between)|(?:in|inside) (?:the |a )?(?:\w+ )?(?:lift|elevator)|(?:lift|elevator).{0,60}(?:inside|\bin (?:it|here|there)\b|of us|with me|\bhelp\b)|cant get out|\bget (?:me|us) out
  electric: |
    [触漏带]电|被电|电[到着了麻]|麻[手了]|手[发都]?麻|火[花星]|[打呲喷]火|电弧|短路|噼[里啪]|[滋呲嗞]{2}|(?:插[座排头]|电[箱表闸井线柜]|配电|灯|开关).{0,12}(?:[进滴流淌漏渗泡淹冒]|水)|水.{0,14}(?:插[座排]|电[箱表闸井线柜]|配电|灯[里上罩座口孔])
    spark|\barc(?:ing|ed)|shock|\bzap|electrocut|\blive (?:wire|cable)|tingl|crackl|fizz|sizzl|(?:exposed|bare) (?:\w+ )?(?:wir|cable)|(?:water|drip|leak|pour|running|coming)[^.!?\n]{0,50}(?:light|socket|outlet|fuse|consumer unit|electric|switch|panel|meter|breaker|\bdb\b)
  fire: |
    火|烟|走水|[焦糊]|[烧燃]|爆炸|炸了|烫|fire|\bfier\b|flame|blaz|smok|smoulder|smolder|\bburn|scorch|\bmelt|alight|explo[sd]|acrid
  flood: |
    爆管|[爆崩]了|[管阀].{0,4}[爆炸裂断破崩]|淹|喷水|[狂直]喷|往外[喷涌冒]|哗哗|[全都]是水|止不住|关不住|水漫|倒灌|瀑布|水帘|burst|flood(?!l|ing l)|gush|pouring|spraying|cascad|waterfall|water everywhere|(?:ankle|knee|inches)[ -](?:deep|of water)|under ?water|geyser|torrent|ruptur|\briver\b|ankles
  falling: |
    [掉砸坠落塌垮][下落了到]|往下掉|坍|塌|摇摇欲坠|脱落|collaps|\bf[ae]ll(?:ing|en|s)? (?:off|from|down|onto|out)|(?:came|come|coming) (?:down|off|away|crashing)|caved|crash(?:ed|ing)|masona?ry|chunk|debris|shatter
  injury: |
    [晕昏摔跌滑绊][倒迷了过]|倒[地在]|不省人事|不醒|没反应|呼吸|喘不|抽搐|溺水|骨[折头]|血|受伤|[砸撞夹割烫烧摔]伤|起不来|动不了|救护车|120|心[脏梗]|中风|[压夹][住到在]|撞人|头晕|dizzy|unconscious|breath|bleed|blood|injur|\bhurt|faint|passed out|respon(?:sive|ding)|seizure|stroke|heart attack|chest pain|ambulance|paramedic|\bcpr\b|defib|drown|\bfell\b|fallen|cant (?:get up|move)|not moving|lying|crushed|pinned
# Phrases in other widely spoken languages, which are not read otherwise. Any of them raises the alarm...
foreign:
  carbon_monoxide: |
    mon[oó]xido|monoxyde|kohlenmonoxid|co-melder|monossido|угарн|أول أكسيد الكربون|一酸化炭素|일산화탄소|tlen(?:ek|ku) węgla|\bczad
  gas: |
    (?:huele|olor|oliendo|fuga|escape|apesta).{0,25}\bgas\b|(?:cheir\w+|vazamento|vazando|fuga).{0,25}\bg[aá]s\b|(?:odeur|sent|fuite).{0,25}\bgaz\b|gas(?:geruch|leck|austritt)|riecht.{0,30}\bgas\b|(?:odore|puzza|perdita) di gas
    (?:пахнет|запах|утечк|воняет).{0,25}газ|газом|(?:رائحة|ريحة|تسرب|تسريب).{0,20}غاز|गैस.{0,20}(?:लीक|गंध|बदबू|रिसाव|महक)|ガス.{0,6}(?:漏|臭|にお|匂)|가스.{0,6}(?:냄새|누출|새|샌)|\bbau gas|gas\w* bocor|kebocoran gas|mùi (?:khí )?gas?\b|rò (?:rỉ )?(?:khí )?gas?\b|(?:czuć|zapach|śmierdzi|ulatnia).{0,20}\bgaz|\bgaz (?:kokusu|kaça)|গ্যাস.{0,15}(?:গন্ধ|লিক)
  fire: |
    incendio|\bfuego\b|\bhumo\b|\ben llamas|se (?:est[aá] )?quema|a quemado|incêndio|\bfogo\b|fuma[çc]a|a queimado|de queimado|incendie|\b(?:au|en|le|un|pris) feu\b|fumée|le brûlé|de brûlé|\bfeuer\b|\bbrennt\b|\brauch\b|qualm|brandgeruch|\bfuoco\b|fiamme|bruciato
    пожар|горит (?!свет|ламп)|горим|\bдым|гарью|حريق|دخان|आग|\baag lag|धु[आए][ँं]|火事|火災|煙が|燃えて|焦げ|화재|불이? ?(?:났|나|야)|연기가|타는 냄새|kebakaran|terbakar|\basap (?:tebal|keluar|hitam)|\bcháy\b|\bkhói\b|pożar|pali się|\bdym\b|yangın|duman|আগুন
  trapped: |
    (?:atrapad|encerrad|atorad).{0,30}(?:ascensor|elevador)|\bpres[oa]s?\b.{0,25}elevador|(?:coinc|bloqu)é\w* dans l.ascenseur|im (?:aufzug|fahrstuhl).{0,25}(?:fest|stecken|einge)|bloccat\w+ (?:in|nell.) ?ascensore|застря.{0,25}лифт|лифте.{0,25}застря|(?:عالق|محبوس|محشور).{0,20}(?:مصعد|سانسير)|लिफ़?्ट.{0,20}(?:फंस|फँस)|閉じ込め|갇혔|갇혀|(?:terjebak|terkurung).{0,20}lift|kẹt trong thang|lift me\w* ph[ae]n?s|w windzie|asansörde
  electric: |
    chispa|electrocut[aó]|fa[ií]sca|choque el[eé]c?tric|étincelle|électrocut|\bfunken\b|stromschlag|scintill|искрит|искры|ударило током|شرار|صعق|ماس كهرب|चिंगारी|करंट|火花が|感電|불꽃|감전|kesetrum|percikan api|korslet|điện giật|tóe lửa|iskrzy
  flood: |
    inundan|se inunda|revent[oó]|tuber[ií]a rota|cano (?:estourou|rebentou)|estourou.{0,12}cano|alagando|inond|a éclaté|rohrbruch|überflutet|allagando|прорвало|затаплива|заливает|انفجر|पाइप फट|水道管が?破裂|배관이? ?터|pipa\w* pecah|vỡ ống|pękła rura
  falling: |
    derrumb|desab|s.effondr|eingestürzt|crollat|обруш|рухнул|انهيار|انهار|崩れ|무너|runtuh|ambruk
  injury: |
    inconscien|no respira|não respira|desma[yi]|desacordad|खून|ambul[aâ]ncia|ne respire|évanoui|bewusstlos|atmet nicht|krankenwagen|svenut|без сознания|не дышит|скорую|إسعاف|اسعاف|مغمى|फर्श पर गिर|बेहोश|एम्बुलेंस|意識が?(?:ない|あり)|倒れて|救急車|쓰러|의식이 없|구급차|pingsan|tidak sadar|ngất|cấp cứu|nieprzytomn
# ...unless the message has one of these too.
foreign_drills: |
  simulacro|simulado|simulação|exercice|übung|probealarm|esercitazion|учени[яе]|учебн|تمرين|تدريب|تجريب|ड्रिल|अभ्यास|訓練|훈련|simulasi|latihan|diễn tập|ćwiczeni|tatbikat
  noticia|notícia|nachrichten|новост|ニュース|뉴스|año pasado|ano passado|an dernier|letztes jahr|прошлом году|jaja|kkk|\bmdr\b|ㅋㅋ
