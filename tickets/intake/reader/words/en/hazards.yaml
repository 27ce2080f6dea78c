# Emergencies, under their names in ../things.yaml. These are sought in the whole message.
gas: |
  (?:smell\w*|smelt|stinks?|stinking|stench|reeks?|reeking|whiff|odou?r|hiss\w*)<far><fuel>(?! (?:bill|station|price))|gassy|rotten eggs?|(?:eggy|sulph?f?ur\w*) smell
  <fuel>(?: \w+){0,2}? (?:smell\w*|leak\w*|odou?r|escap\w+|hiss\w+)|leak(?:ing|s)?(?: of)? <fuel>|(?:cut|hit|ruptured|broke|snapped|drilled)<near>gas (?:main|line|pipe)|smell\w*<any>(?:think|like|maybe|might be|could be|is it|its) <fuel>
  (?:monoxide|co2?|c0|gas)(?: alarm| detector| monitor| sensor| thing)s?<any>(?:going off|went off|gone off|goes off|sounding|beeping|bleeping|screaming|shrieking|wailing|blaring|alarming|triggered|activated|ringing|wont stop|<poisoned>)
  monoxide<any>(?:leak|poisoning|alarming|going off|<poisoned>)|\d{2,4} ?ppm
  <fuel> (?:is |keeps |still |just )*(?:coming|pouring|flowing|blowing) out|gas (?:pipe|line|hose|main)s?<near>(?:broke\w*|snapped|split|cracked|cut|damaged|come off)
  gas<any>(?:smell|smelling|stinks|stench)|smells? like (?:sulph?f?ur|eggs)
  (?:monoxide|co|gas) (?:alarm|detector|monitor|sensor)s?<any>(?:is going(?=\W*$|[,.!])|alerting|screeching|feel\w* (?:ill|unwell|funny|lightheaded))|(?:smell\w*|stinks?|reeks?)<near>(?:mercaptan|cylinder gas)
  (?:full of|filling (?:up )?with) <fuel>|<fuel> (?:tank|bottle|cylinder|canister)<far>(?:spewing|venting|hissing|leaking)|(?:passing out|passed out|dizzy)<near>(?:exhaust|fumes)
fire: |
  (?:billowing|pouring|belching) (?:black )?smoke|(?:be|is|are) (?:still )?(?:alight|blazing)|still burning|(?:curtains?|cupboards?|sofa|bins?) (?:has |have )?caught|pans? (?:has )?gone up|cant put (?:it|the fire) out|fires? (?:is )?(?:spreading|nearly at)
  on fire|(?:caught|catching) (?:on )?(?:fire|light)|flames|in flame|ablaze|(?:is|are|its|set|caught|well|still|now|all) alight|blaze|up in smoke|smou?ldering|explosion|exploded
  (?<!no )(?<!to )(?<!open )(?<!rapid )(?<!catch )(?:fire|fier|fyre)(?! ?<fire_thing>)(?=!| (?:in|on|at|near|by|outside|behind|inside|next|upstairs|downstairs|has|is|started|broke|spreading|coming|here|fire|help|\d))
  (?:theres|there is|we have|weve got|have|got|small|big|real|actual|electrical|kitchen|bin|grease|chip pan|car|dryer) (?:a )?fire(?! ?<fire_thing>)|fire (?:brigade|engines?|trucks?|department|service)<near>(?:on (?:the|their) way|called|coming)
  (?<!cigarette )(?<!weed )(?<!hand )(?<!to )(?<!they )(?<!people )(?<!who )(?<!not )(?<!dont )(?<!you )(?<!we )(?<!i )smoke(?: is| was| has| keeps)?(?: \w+ing)? (?:coming|pouring|billowing|everywhere|filling|rising|drifting|seeping|from|out of|under|all over|in|on)
  (?:full of|filled with|filling (?:up )?with|thick|black|grey|gray|white|see|seeing|theres|there is|lots? of|loads of|so much|clouds? of|smell|smells? (?:of|like)|smelling) smoke(?! alarm| detector)|(?:is|are|getting|very|really|all) smoky
  <electric><far>(?:smoking|smokes|melting|melted|burning|scorch\w+|charred|sizzl\w+|glowing (?:red|orange)|red hot|blackened)|(?:its|is|started|began) smoking(?! (?:in|on|outside|weed|a|again|by|right|under|near|inside|cig\w+))|(?:smoking|melted|melting|scorched) <electric>
  burning (?:smell|odou?r|plastic|rubber|wires?|wiring|cables?|electric\w*)|(?:smell\w*|stinks?|reeks?)<near>(?:burning|burnt (?:plastic|rubber|wir\w+))(?! toast| food| popcorn| incense)|(?:is|are|somethings) burning(?! (?:hot|incense|out|up|rubbish|leaves|candles?))|burnt (?:plastic|rubber|electrical) smell|(?:pan|bin|oil) (?:has )?caught
  (?:^|(?<=[,.!] )|(?<=help ))\W{0,3}fire(?=\W*$|[,.])|(?:\d|kitchen|garage|store|room|floor) fire\W*$|its burning|went up in flames|scorch marks?
  (?:called|rung|rang|dialled|dialed|phoned|calling) (?:999|911|112|000|the fire \w+)
  (?:hall\w*|corridor|stair\w*|room|kitchen|flat|floor|garage|lobby)(?: is| are)? (?:full of|filling|thick with) \w* ?smoke|(?:hot|melting|burnt|fishy) (?:plastic|electrical|wir\w+) smell|smell of (?:hot|melting|melted) (?:plastic|rubber)|(?:wires?|wiring|cables?|socket|plug)<near>burnt|(?:actual|real) (?:smoke|flames?)|smoke!|^\W*smoke(?! alarm| detector| break)
trapped: |
  (?:stuck|trapped|locked|stranded|shut|caught) (?:in|inside|on)<near><lift>|entrapment|(?:someone|people|person|man|woman|child|kid|im|we are|were|hes|shes|theyre)(?: is| are)? trapped
  <lift><any><shut_in>|<shut_in><any><lift>|in (?:the |a )?(?:\w+ )?<lift><any>(?:stuck|stopped|not moving|wont (?:open|move)|doors? (?:not|wont|dont))|(?:banging|shouting|screaming|calling|crying|yelling)<far>(?:from|in|inside) (?:the )?(?:\w+ )?<lift>
  (?:stuck|trapped) between<near>(?:floors|levels)<any>(?:<shut_in>|help|of us|alarm)|(?:im|were|we are|i am) (?:stuck|trapped) between|(?:lift|elevator)<any>(?:pressed|pressing|pushed) the (?:alarm|emergency|bell)|(?:\d|<count>) of us<near>(?:in|inside)<near><lift>
  (?:<person>(?: is| are)?|im|i am|were|we are|hes|shes|theyre)(?: still| now| all)? (?:in|inside) (?:the |a )?(?:\w+ )?<lift>(?! lobby| area| hall| queue)<any>(?:stuck|stopped|stalled|jammed|halted|between floors|panick\w+|<not> (?:open|mov|budg)\w*)
  <lift><any>(?:stuck|stopped|stalled|jammed|died)<any>with (?:me|us|my \w+|<person>)<near>(?:in it|inside|on board)
  (?:are|im|is|were) (?:stuck )?in it<any>between<any>doors? <not> open
  (?:cant|cannot|unable to) get out of (?:the )?(?:\w+ )?<lift>|<lift><any>(?:stuck|stopped|stalled|jammed|died|broke\w*)<any>(?:<person>|occupants)(?: is| are| still| stuck){0,2} (?:inside|on board|in it|in there)(?! the| a)
  <lift><any>(?:stopped|stuck|stalled|dropped)<any>(?:\d|<count>) of us
injury: |
  blood<near>(?:spurting|pouring|gushing)|skin (?:is )?(?:peeling|coming) off|(?:hes|shes) pinned
  unconscious|(?:not|isnt|stopped|cant|barely|struggling to|trouble) breath(?:e|ing)|no pulse|heart attack|cardiac|(?:having|had|has) an? (?:stroke|seizure|fit)|anaphyla\w+|overdos\w+|drown(?:ed|ing)|(?:need|needs|call|called|calling|get|rang|ring|phoned) (?:an |the |for an )?(?:ambulance|paramedics?)|ambulance (?:is )?(?:on|coming|called)|defib\w*|cpr
  <person><far>(?:collapsed|fainted|passed out|knocked out|out cold|unresponsive|convulsing|fitting(?= on)|choking|(?:badly|seriously|really) (?:hurt|injured|burn\w+|cut)|bleeding(?! the| a| my| rad)|crushed|impaled|hit by|run over|is (?:hurt|injured))
  (?:fell|fallen|fall|slipped|tripped|came off|lying|on the (?:floor|ground))<any>(?:(?:not|isnt|cant|cannot|wont|unable to) (?:mov(?:e|ing)(?! the)|respond\w*|get (?:her |him )?up|stand|wake|feel)|bleeding|blood|broken (?:his|her|their|my|an?) (?:leg|arm|hip|ankle|wrist)|(?:leg|arm|hip) (?:is|looks) broken|in agony)
  bleeding (?:badly|heavily|a lot|from)|blood everywhere|(?:lots?|loads|pool) of blood|covered in blood|head (?:is )?(?:split|cracked) open|(?:hit|smashed|banged|cracked|split) (?:his|her|their) head|wont wake up
  (?:someone|somebody|hes|shes|<person> is|<person> has been|<person> got) (?:been )?(?:hurt|injured|stabbed|knocked)|(?:cut|gashed|sliced) (?:my|his|her|their) \w+<far>(?:badly|open|deep|blood)|chest pains?|(?:cant|wont|isnt) wak\w+|turning blue|first aider|not conscious
  <person><far>(?:down (?:on|in|at|by)|fell|fallen|lying|slumped|on the (?:floor|ground))<far><helpless>|(?:his|her|my|their|\w+s) (?:hand|arm|leg|foot|fingers?|head)(?: is| are|s) (?:still )?(?:caught|trapped|crushed|pinned|severed|mangled) (?:in|under|by|between)
  <person><near>(?:pinned|trapped) (?:under|beneath|against|by)|<person><near>(?:fell|fallen) (?:off|from|down|through) (?:the|a|his|her) (?:ladder|roof|scaffold\w*|balcony|stairs|shaft)|face down in the (?:pool|water)|bone (?:is )?(?:sticking|showing)
shock: |
  spark(?:s|ing|ed)|(?:a|big|blue|huge) spark|arc(?:ing|ed)|electric(?:al)? shocks?|electrocut\w+|(?:live|bare live) (?:wires?|cables?)|(?:wires?|cables?)<near>(?:is|are) live|(?:shocked|zapped|shocks|zaps|shocking) (?:me|my|him|her|us|people|anyone|someone|a |by the \w+(?<!news)(?<!price))
  (?:got|gave \w+|getting|get|gives \w+|giving \w+|had|felt) (?:a |an )?(?:\w+ )?(?:shock|zap|jolt|belt|tingle)s? (?:off|from|when|touching)|<electric><any>(?:shock|shocked|zap|zapped|(?:bang|pop) and (?:a )?flash|flash and (?:a )?bang)|got (?:shocked|zapped)|current (?:is )?(?:coming|passing)
  water<far>(?:through|into|out of|onto|from) (?:the |a |my )?<electric><any>(?:fizz|buzz|crackl|hiss|sizzl)\w+
  (?:tingl\w+|shock)<far>(?:touch\w*|tap|switch|handle|shower)|(?:flash\w*|crackl\w+|popping) and (?:smok|spark|bang)\w*|(?:shooting|throwing|spitting) (?:out )?(?:blue )?(?:sparks|flashes)|short[ -]circuit\w*<far>(?:smoke|flash|burn\w+)
  (?:wires?|cables?|power ?lines?)<any>(?:in|into) (?:the |a )?(?:puddle|water|pool)<any>(?:crackl|fizz|buzz|hiss|live|sizzl)\w*|(?:downed|fallen) power ?lines?|power ?lines?<near>(?:down|fallen)|(?:is|are|feels?) (?:electrified|live to (?:the )?touch)
  (?:water|leak)s?<near>(?:running|pouring|getting|dripping)<near>(?:into|onto|through) (?:the |a |my )?(?:breaker|fuse|consumer unit|electrical|meter|switchboard)
collapse: |
  (?:glass|shards|panels|tiles|slates|stones?|<masonry>)<far>(?:raining|crashing|smashing) (?:down|into|onto)|(?:ceiling|roof)s caving in
  <masonry><far><plunges>|(?:falling|fallen) (?:<masonry>|debris|glass|tiles)
  (?:tiles?|glass|panes?|plaster|panels?|chunks?|pieces?|bits|lumps?|slabs?|debris|sheets?)<far>(?:<plunges>|coming|came)<near>(?:from|off) (?:the )?(?:\w+ )?(?:top (?:floor|of the (?:building|tower|block))|height|level \d+|roof|facade|building|tower|balcony|balconies|outside|outer|exterior|front of|\d+\w\w floor)
  (?:ceiling|wall|roof|balcony|scaffold\w*|chimney|staircase)<near>(?:collaps\w+|caved in|caving in|(?:come|came|coming|fallen) down)
  (?:chunks?|lumps?|pieces?|bits?|slabs?|sections?|part) of (?:the |a )?(?:\w+ )?(?:balcony|facade|wall|roof|building|ledge|overhang|canopy)<far><plunges>
flood: |
  burst<near>(?:pipe|main|tank|hose|radiator)s?|<waterworks><far>(?:burst|bursted|ruptured|exploded|blown off|blew off|sheared)|(?:ankle|knee|shin)[ -]deep|inches (?:of water|deep)
  water<far>(?:gushing|cascading|(?:pouring|spraying|shooting|spewing|blasting|jetting) (?:everywhere|out|through|from|down|in|into|all))|(?:gushing|spewing) (?:water|everywhere|out)|(?:is|are|its|now|and) flooding|flooding (?:the|my|our|fast|everywhere|into|badly)|<waterworks><any>(?:flooding|flooded|water everywhere)
  <waterworks><any>(?:under ?water|filling (?:up|with water)|like a (?:river|waterfall)|water (?:is )?(?:rising|all over|going everywhere)|cant (?:stop|shut off|turn off) the water)
  (?:filling (?:up )?with water|flooded|under ?water)<any>(?:split|broken|cracked|snapped) <waterworks>
  (?:pipe|main|hose)<near>(?:gone|popped|let go|split|broke|snapped|come off|came off)<any>(?:water|soak\w+)<near>(?:everywhere|pouring|spraying|all over|running down)|(?:flat|apartment|kitchen|bathroom|basement|room|floor|hall\w*) (?:is |getting )+flooded|(?:is|are) (?:being |getting )flooded
  (?:pipe|main|hose|flexi|riser|valve)s?<near>(?:blown|blew|let go|given way|gave way)<any>(?:water (?:is )?(?:all|every|pour|ris)\w*|flood\w*)|water<far>(?:bucketing|torrent\w*|geysering|fountaining)|torrent of water|(?:hydrant|fire sprinkler)s?<near>(?:gushing|erupted|spewing)
