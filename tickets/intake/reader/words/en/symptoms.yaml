# Wrong with whatever it is said of.
symptom: |
  broken?|breaks|busted|bust|faulty|defective|damaged?|malfunction\w*|kaput|knackered|dead|died|dying|failed|failing|inoperable|unusable|unresponsive|offline|borked|fried|wrecked|vandali[sz]ed|glitch\w*
  out of (?:order|service|action|commission|toner|ink)|on the (?:blink|fritz)|(?:playing|acting|packed|seized|backed|backing|backs) up|packed in|conked out|given up|gave (?:up|out|way)|(?:cut|cuts|cutting|burnt|burned|went|gone|goes|going) out(?! (?:to|for|with|tonight))
  <not>(?: \w{1,10}){0,2}? (?:work|function|turn|switch|open|clos|shut|lock|unlock|latch|flush|drain|fill|refill|heat|cool|warm|spin|start|stop|light|ignit|connect|print|scan|charg|respond|mov|run|ring|buzz|read|dispens|power|boot|blow|dry|freez|budg|slid|rais|lower|display|detect|recogni[sz]|register|accept|load|empt|seal|operat|adjust|pick)(?:e|es|s|ed|y|ying|ing|[npt]ing)?
  <not> (?:come|coming|go|going|stay|staying|get|getting) (?:on|off|up|down|out|hot|warm|cold|shut|open|closed|online)|<not> (?:log|sign) ?(?:in|on)(?:to)?
  blocked|blockage|clog(?:ged|s)?|jam(?:med|ming|s)|paper jam|stuck|slams|sticks|sticking|seized|frozen|overflow\w*|plugged up|stopped up
  crack(?:ed|s|ing)?|smashed|shattered|snapped|split|torn|ripped|frayed|bent|warped|rust(?:y|ed|ing)|rott(?:en|ing|ed)|peeling|crumbling|sagging|bulging|chipped|dented|worn|exposed|holes?|collapsed|lifting|uneven
  loose|wobbl\w+|wonky|detached|dangling|hanging (?:off|down|by|loose)|(?:come|came|comes|coming|fell|fallen|falling|falls|pulled|ripped) (?:off|away|apart|down|out of)|off (?:its|the) (?:hinges?|tracks?|runners?|rails?)
  flicker\w*|flashing|blinking|blown|blew|trip(?:s|ped|ping)|buzz(?:ing|es)|hum(?:s|ming)|rattl\w+|squeak\w*|creak\w*|grinding|clank\w*|clunk\w*|gurgl\w+|beep(?:s|ing)|chirp\w*|screech\w*|whistling|hissing|overheat\w*
  (?:<is>|lights?|bulbs?|wifis?|internets?|vpn|lifts?|elevators?|networks?) (?:out|down|off)(?! (?:to|for (?:a|lunch|dinner|drinks)|with|of|the|there|here|tonight|work|sick))
  keeps? (?:on )?(?:running|going off|turning|switching|shutting|dropping|disconnecting|restarting|rebooting|crashing|freezing|stopping|losing|cutting|opening|closing|slamming)|(?:constantly|continuously|always|still) running|runs (?:constantly|nonstop)|running (?:constantly|non ?stop|all)
  (?:no|zero|low|lost|losing) (?:water )?(?:pressure|signal|sound|picture|connection|display|airflow|air)|(?:blow\w*|running|runs|only) (?:out )?(?:warm|hot|cold)|(?:stone|ice|freezing) cold|(?:isnt|not) (?:cold|hot|warm)|lukewarm|error|(?:is|gone|went) (?:blank|black|brown)
  (?:making|makes|made)<far>(?:noises?|sounds?)|sounds like an?|knocking|fizzing|lost (?:its|the|all) (?:picture|sound|signal|pressure|power)|ate (?:my|the) (?:money|coins?|card|quarters)|spoil|carked it|(?:needs?|need to be|needs to be) (?:a )?(?:fix|repair|replac(?!ement)|chang|servic|bleed|unblock|tighten|look|attention|adjust)\w*|(?:problems?|issues?|trouble|something wrong|fault) with|repair|fix(?! it\W*$)|replace|unblock|unclog
  choked|fused|craked|crumbled|lifted|unstuck|knocked (?:over|down|off)|slipping|squeal\w+|crackl\w+|judder\w*|shudder\w*|jerk(?:s|ing|y)|bleep\w*|fluctuat\w+|reject\w+|u/s|fault|cloudy|murky|discolou?red|perished|corroded|sunken|swollen|buckled|scratched|stripped|sheared|dislodged|misaligned|wedged|tripped|popped|shorted|(?:cuts?|cutting|shuts|turns) (?:itself )?off|(?:has|have|is|are|just|now) stopped|(?:stops|halts|stalls) (?:half|mid|between|working|after)\w*|(?:come|came) (?:\w+ )?(?:off|out|loose|undone)|(?:is|are|has gone|have gone|gone) missing|stays? (?:always )?(?:cold|on|open|off|lit)|takes (?:ages|forever)|(?:has|have) gone\W*$|no (?:dial tone|channels|flush|suction|flame)|been out|(?:awful|horrible|terrible|loud|weird|strange) (?:racket|noise|sound)
  spoilt|droning|no (?:lights?|lighting)|over ?flowed|(?:continu\w+|constantly) (?:to )?(?:flush|run)\w*|only (?:doing|giving|getting) (?:cold|hot)|needs? (?:a )?new (?:bulb|batter|filter|seal|washer|lock|handle)\w*|(?:bulbs?|filters?|batter\w+) replaced|change out|flew off|<not> catch\w*
  trip(?:ping)? hazard
  given way|<not> (?:pour|hold|brew|pair|sync|show|cast|mirror|glow|swing|retract|extend|reach|fit|clear|cycle|tumble|rinse|defrost|reset|click|engage|sens)\w{0,4}|<not> do(?:ing)? anything|blasting (?:\w+ )?air|swelling|coming out (?:brown|cold|yellow|black|dirty)|(?:is|are|gone) (?:warm|cold)(?=\W*$| room| in| flat| apt)|(?:wont|cant) (?:be )?(?:\w+ed)|seen better days|shot(?=\W*$| in)|on its last legs|no longer|stuffed|cactus|munted|jiggered|banjaxed|gone (?:funny|wrong|haywire)
  defrosted|thawed|scalding|perishing|had it(?=\W*$)|nothing (?:came|comes|coming) out
  giv(?:e|ing) way|about to (?:go|fall|snap|break|collapse|drop)|does nothing|rusted through|leaning|tilting|caved|eroded|splinter\w+|fraying|unravel\w+|scuffed|gouged|punctured|severed|wont hold|sticking (?:up|out)|poking (?:up|out)
  (?<=a )cold(?= radiator| shower)
  comes? off in|runs? non ?stop
  needs? (?:a )?new (?:light ?)?(?:bulb|tube)s?
# Wrong only with a thing that is surely the desk's.
hint: |
  <not>|keeps?|slow(?:ly)?|weak|dim|dark|noisy|loud|stiff|weird|strange|odd|funny|dodgy|temperamental|intermittent\w*|patchy|spotty|missing|gone|wrong|problems?|issues?|unsafe|dangerous|hazard|useless|terrible|awful
  <very> (?:hot|cold|warm|low|high|hard)|<is> (?:cold|warm|hot|low)|freezing|boiling|smells?|stinks?|again|down|wet|stain\w*|gap|dra(?:ught|ft)y?|hard to|nothing|banging|shak\w+|dropp\w+|going off|only|ate|swallowed|trickle
  all the time|on its own|by itself|skips?|reopens?|spins|ticks|halfway|too \w+|overgrown|full|empty|never|instead
# A symptom that is said not to be there.
denied: |
  (?:not|isnt|arent|wasnt|no longer|nothing is|nothings|never) (?:actually |really |even )?(?:broken|leaking|blocked|clogged|dripping|stuck|faulty|damaged|down|on fire|trapped|hurt|flooding|flickering|an emergency|sparking)
  (?:no|not a|without any|dont smell(?: any)?|cant smell(?: any)?) (?:more )?(?:leaks?|problems?|issues?|damage|fire|smoke|sparks|gas smell|smell of gas|gas leak|complaints?)|stopped (?:leaking|dripping|beeping|flickering)|thought<far>(?:broken|leaking|fire|gas|dead|blocked)
  (?:nobodys?|no ones?|noone)(?: is| was)? (?:stuck|trapped|hurt)(?: in the \w+)?|nothing(?:s| is| was) (?:wrong|broken)(?: with)?
  no water on the
  (?:nobodys?|no ones?|noone|no passengers?)(?: is| was)? (?:inside|in it|in there|on board)|(?:nearly|almost) (?:fell|got (?:stuck|trapped|hit|crushed)|hit|trapped)
  (?:was|were|got) (?:stuck|trapped) in (?:the|a|that) <lift>(?: for \w+ \w+)? (?:last (?:week|month|night|\w+day)|yesterday|the other day|once)
# Words that only sound like a report.
figure: |
  :[a-z_]{2,30}:|https?://\S{1,300}
  (?:im|i am|we are|hes|shes|youre) (?:so |totally |completely |literally )?(?:broke|dead|dying|drained|fried|burnt out|burned out|shattered|knackered|wrecked|down|out(?! of)|off|cracking up)|(?:so|too|flat|going) broke|broke up|broke the news|break up|cracked? (?:me )?up|dead (?:tired|serious|easy|good)|blown away|mind blown|blew my mind|heart ?broken
  (?<!there )(?:is|was|thats|its|so|pure|straight|absolute|looks?) fire(?! ?<fire_thing>| (?:in|on|at|coming))|(?:youre|im|hes|shes|we are|were|team is|you are|he is|she is|he was|she was) on fire (?:today|tonight|lately|this|last)|(?:youre|im|hes|shes|you are) on fire|dumpster fire|fire away|fired|sparks? (?:joy|flew|fly)|smoking hot|holy smokes?|putting out fires
  stuck (?:in|at|on) (?:traffic|work|a meeting|meetings|the office|class|a call|a train|the train|the bus|my head)|flooded with(?! water| sewage)|(?:spoilers?|album|trailer|photos?|news|paper|exam|song) (?:got |was |has |just )?leaked|no (?:problem|worries)|(?:dont|do not|didnt|cant) (?:know(?: if)?|think|worry|mind|wait|believe|care|want)|not sure(?: if)?|sorry to be a (?:nuisance|pain|bother)|(?:hate|dont mean|not) to complain|cant complain
  sparks (?:were|are) (?:flying between|playing)|(?:stuck|trapped) (?:in|at|on) (?:an? |the )?(?:meeting|call|station|airport|queue|lecture)s?|cracked it|blew a fuse at|memory leak|screw loose|broken (?:man|woman|record)|out (?:of )?my ears|give (?:me|you|us) a lift
  (?:dont|doesnt) (?:even )?have an? \w+|drowning in|bit of a drip|drill (?:press|a hole|bit)
  (?:cant|cannot) breathe? (?:lol|lmao|from laughing|im laughing)|(?:nearly|almost) had a (?:heart attack|stroke)|(?:gave|give|giving) me a heart attack|(?:phone|head|inbox|chat|group) (?:just |has )?exploded|(?:by|round|around|light|lit) (?:the|a) fire|(?:go|going|out) for a smoke
  call an ambulance(?=.{0,30}(?:meme|joke|lol|lmao|killed me))
  (?:come|go|coming|going) (?:down|up) ?stairs
  (?:collapsed|died|choking|fell over) (?:with |from )?laugh\w+|melting down
  (?:youll|youd|will|would|could|might|gonna|to) (?:get|be) electrocuted|(?:symptoms|signs|risk) of an? (?:heart attack|stroke)|(?:lunch|coffee|tea) break|power trip(?:ping)?(?= and| on)|screen ?shots?|lab rats?|that stinks|let (?:me|you|us) down
  (?:^|(?<=[,.!] )|(?<=please )|(?<=just ))(?:dont|do not) (?:lock|open|close|shut|turn|switch|move|run|start|stop|pick|print|ring)(?= the| it| your| my| me| off| on)|(?:felt|feel|quiet|look\w*) (?:like|as) a (?:mouse|rat)|broke people|(?:might|could|may) (?:end up )?call(?:ing)? (?:999|911|112)
  (?:eyes|ears|legs|lungs|throat|skin|feet|cheeks|mouth|face|muscles|thighs) (?:is|are) (?:burning|on fire)|burning (?:me|him|her) up|(?:might|could|would|will|gonna) catch (?:on )?fire|stuck between (?:wanting|a rock|two (?:options|choices))|spider-?man|snake pit|out of this world
