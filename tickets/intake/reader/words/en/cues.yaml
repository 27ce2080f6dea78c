# Where a clause ends.
break: |
  [,!?;\n…]+ ?|(?<!apt)(?<!ste)(?<!\bno)(?<!\brm)(?<!\b[1-5])\.+(?!\d) ?| [-+&] | (?=[2-5][)] )| (?=(?:and|but|also|plus|so|because|although|though|oh and|which) )
separate: |
  ^\W{0,3}(?:(?:and |oh |oh and |ps )?also|plus|oh and|separately|second(?:ly)?(?! floor)|(?:and )?(?:another|one more) (?:thing|one|issue)|unrelated|while (?:youre|im|i|you|hes|theyre)|on top of|in addition|additionally|[2-5][.)](?!\d))|(?:is|are|has) also|as well\W*$
contrast: |
  ^\W{0,3}(?:but|however|unfortunately|sadly|though|although|except|also|and now|now the|just the|only the)|still
consequence: |
  ^\W{0,3}(?:so|because|which|causing|since|and (?:now|its|it|theres|there is|water)|now|i think|probably|maybe|must be|looks like|could be|tried|ive tried|i tried|checked|when|every time)
cause_first: |
  whenever|every time|when i|when we|because
imagined: |
  if(?! (?:you|someone|anyone|this has|possible|that helps|it helps|maintenance|so|not|poss))|in case|imagine|suppose|hope|hopefully|dreamt|dreamed|what happens when|before (?:it|someone)|one day|wish|would be|touch wood
polite: |
  wonder\w*|if i|see if|know if
asks: |
  please|(?:can|could) the<far>be \w+ed|we need|(?:can|could|would|will) (?:you|<worker>|we (?:get|have)|i (?:get|have))|send|take a look|have a look|look (?:at|into)|sort (?:it|this|that)|asap|urgent\w*|needs? (?:to be )?\w+(?:ed|ing)|report(?:ing)?|kindly|any chance|would it be possible|(?:id|we d|i would|we would) like|request\w*
  ^\W*(?:clean|paint|repaint|replace|repair|fix|install|remove|inspect|check|empty|order|hang|move|change|adjust|service) (?!out my|this out|it out|your|you)(?:the|all|and|an?|\w+s)|(?:we|i) need (?:to have|an?|some\w*)|hoping
  (?:anyone|someone) (?:can|could|is able to) (?:come|sort|fix|look|check|help)
asks_desk: |
  (?:can|could) (?:<desk>|someone) (?:please )?(?:come|fix|look|take|send|sort|check|do)|please (?:send|fix|repair|come)|@ ?<desk>|complain\w*
to_desk: |
  @ ?<desk>|(?:hi|hello|dear|hey|morning) (?:<desk>|team)|management|maintenance|facilities|(?:quick )?question
wants: |
  need\w*|want|like|can|could|out of|low on|no|lost|looking to
question: |
  \?|(?:^|[,.] ?|^(?:hi|hey|hello) )(?:when|whens|what|whats|where|wheres|how|who|which|is (?:there|the|it)|are (?:we|there|the|\w+ allowed)|do (?:we|i|you)|does|can (?:i|we)|am i|will the)|anyone know|wondering|(?:like|want|need) to know|(?:tell|let) me (?:know )?(?:when|what|how|where|if|whether)
asks_how: |
  how (?:do|can|much|does|would|should|long)|where (?:do|can|should|is|are)|who (?:do|should)|what (?:time|day|days|is the|are the)|whats the|when (?:is|are|does|do|will)|is there a (?:fee|charge|form)
  (?:are we|am i) allowed|is a \w+ (?:needed|required)|do (?:i|we) need
asks_when: |
  (?:how|where|who) (?:do|should|can) (?:i|we) (?:report|call|contact)|will the (?:water|power) be off|how long will
complains: |
  (?<!not going )(?:to|(?<!got )a|formal|official|noise) complain(?:t|ing)?|^\W*complaint|unacceptable|(?:like|want) (?:this|it) noted
blames: |
  complain\w*|(?:someone|someones|somebody|whoever|neighbou?rs?|people|kids|children) (?:has |is |are |keeps? |have )?(?:dump|leav|left|park|smok|play|blast|throw|prop|let)\w*|upstairs|next door
  (?:music|noise|bass) (?:coming )?from|(?:person|people|guy|flat) (?:above|below)
annoyed: |
  again|every (?:night|day|morning|weekend)|all (?:night|day)|sleep|fed up|sick of|ridiculous|enough|keeps?|constant\w*|third time|for (?:days|weeks|hours)|\d ?am|midnight|neighbou?rs?|unbearable
chatty: |
  (?:ha){2,20}h?|hehe|lmao|love|loving|lovely|nice|great(?! \w+ risk)|amazing|awesome|beautiful|brilliant|cute|enjoy\w*|congrat\w+|happy|bought|buy|buying|ordered|anyone (?:up for|want|fancy|going|coming|watching|for)|whos (?:in|up|coming)|see you|meet|join|come (?:by|over|round)|lunch|dinner|drinks|pizza|cake|cookies|donuts|birthday|on my way|heading|gonna|going to|lets|help yoursel\w+|found an?|looking for us|we at
  all welcome|sorry in advance|apologies in advance
unreal: |
  (?:fire|evacuation|a|the|safety|emergency) drills?|(?:alarm|routine|weekly|scheduled) test\w*|(?:the|on|in) news|article|movie|film|episode|netflix|documentary|podcast|last year|years ago|(?:old|last|previous) (?:flat|place|building|apartment|house|job)|(?:mums?|moms?|sisters?|brothers?|friends?|parents) (?:house|place|flat|building|apartment)|remember when|dream\w*|across town|wildfires?|bonfire|campfire|jk|kidding
  remember (?:that|the)|(?:winters?|summers?|months?) ago|once,|(?:mums|moms|dads|sisters|brothers|parents|friends) (?:boiler|heating|roof|kitchen|\w+ (?:broke|burst|flooded))|(?:first aid|safety|fire|cpr) (?:course|training|class|talk)|only a test|all clear|joke
  hotel|airbnb we|on holiday in|last years|back in (?:19|20)\d\d|rehears\w+|e-?learning|(?:paper|news) says|remember \w+ \w+ when
notice: |
  ^\W{0,3}(?:(?:friendly |important |a |quick )?(?:reminder|notice|announcement)|attention|psa)|dear (?:residents|tenants|students|colleagues)|please (?:be advised|be aware|note|remember|ensure|do not|dont|avoid|use the|keep)|(?:residents|tenants|students) are (?:requested|reminded|advised)|(?:apologi[sz]e|apologies|sorry) for (?:any|the) (?:inconvenience|disruption)|will be (?:shut|switched|turned|out of|closed|off|tested|testing|carr|serviced|unavailable|down|on site|inspect|clean|replac|work)\w*|(?:scheduled|planned) (?:maintenance|works?|outage)|for your (?:patience|cooperation|understanding)|we are aware|engineers? (?:is|are|has been|have been) (?:on|called|booked)
  ^\W{0,3}(?:(?:a )?(?:message|note|update) )?from (?:the )?(?:committee|management|office|board|strata|facilities|building manager)\W*:|^\W{0,3}(?:committee|management|strata|facilities|building) (?:update|notice|news)|(?:painting|works?|cleaning|testing|resurfacing|servicing|inspections?) (?:starts?|begins?|commences?|will (?:start|begin|take place))
advert: |
  for sale|selling|giving away|free to (?:a )?(?:good|collect)\w*|dm me|pm me|\d+% off|discount|promo|free quotes?|call (?:us|now)|ono|obo|(?:best|great|low) (?:rates|prices)|up for grabs|we (?:fix|repair|offer)
advice: |
  you (?:should|could try|can try|might want|need to|just need|have to)|^\W*try|have you tried|did you try|make sure (?:you|your|to)|if (?:your|you (?:ever|smell|see|have|get))|(?:pro )?tip:|when mine|mine did|be careful|remember to|dont forget
  ^\W*(?:dont|do not|never) (?:put|pour|flush|leave|use)
neighbourly: |
  (?:anyone|someone)(?: here)? (?:got|have|has|know of|know a|recommend|lend|seen|lose|lost|want|need)(?! (?:(?:any )?(?:hot water|water|power|heat|heating|wifi|internet|electricity)|dumped|left|parked|been|no|a look|smashed|broken|put|taken|fallen|collapsed|an update|any (?:news|update)))|recommend\w*|(?:i|to) (?:could |can )?(?:borrow|pinch)(?! (?:the|a) (?:trolley|cart|dolly))|lend me
  (?:sorry|apologies) (?:in advance|for (?:the|any|our) (?:noise|racket|drilling))
detail: |
  since|started|yesterday|last night|this morning|for (?:days|weeks|a week)|getting worse|worse|tried|only|happens|says|showing|shows|the one|left|right|im (?:home|in)|home (?:after|all|until|from)|call me|let (?:yourself|themselves)|photo|pic|picture|close[ -]?up|urgent|every|code
small_talk: |
  :[a-z_]{2,30}:|\[\w{1,12}\]|hi|hello|hey|good|morning|afternoon|evening|night|all|everyone|folks|guys|team|thanks?|you|so|very|much|many|a lot|cheers|ta|ok|okay|great|cool|nice|noted|got it|bye|lol|(?:ha){2,20}h?
for_real: |
  not a (?:drill|test|joke)|not (?:kidding|joking)|for real|right now|help
urgent: |
  help(?! (?:with|me with|your))|999|911|112|evacuat\w+|get out|emergency|ambulance|fire brigade|hurry
# Subjects that borrow the words of faults.
off_topic: |
  prod|production|deploy\w*|cluster|sprint|inbox|striker|goal|scored?|second half|match|league|season|album|song|gig|concert|festival|curry|spicy|chilli|tacos?|first date|crush|between those|airport|hotel|gym session|leg day|exam|essay|stocks?|crypto|papers|election|bloke|mixtape
  meme|watching|escape room|spoilers?
  playoffs?|goalie|wrestlers?|football fans|revenue|earnings|lecture notes|tutorial|homework|assignment|shopping|movies?|video ?games?
# A grievance, whatever it is about.
aggrieved: |
  every\W{1,2}(?:single\W{1,2})?(?:night|day|morning|evening|weekend)|all (?:night|evening)|daily|fed up|sick (?:of|and tired)|(?:something|anything) be done|not (?:fair|on|ok|acceptable)|inconsiderate|disgrace\w*|have a word|had enough
  do something|talk to them|cant sleep|at \d ?am
# Asks for a service, whatever it is.
orders: |
  (?:please|could you|can you|kindly) (?:arrange|provide|bring|supply|order|issue|organi[sz]e)|(?:can|could) (?:we|i) (?:please )?(?:get|have) (?:an?|some|more|another|\d+|<count>)|(?:can|could) (?:the )?<desk> (?:bring|unlock|open|provide|deliver|help)|need (?:help mov\w+|the<near>(?:unlocked|opened))|like to (?:request|book|order|arrange)
  (?:i|we) need (?:an?|some|more|another|\d+|<count>)
# Asks the desk something, whatever it is.
enquires: |
  question for|(?:^|@ ?|hi |hello |dear )(?:\w+ )?<desk>\W{1,3}(?:what|whats|when|how|where|who|is|are|do|does)
# The estate or its people, which with an adverse word makes a grievance.
community: |
  residents|tenants|leaseholders|management company|managing agents?|the (?:estate|building|block|complex)
  (?:the|your) (?:cleaners?|guards?|contractors?|gardeners?|concierge|porters?|housekeeping)
adverse: |
  object(?:ion)? to|neglect\w*|ignor(?:ed|ing)|unfair\w*|unsafe|mismanag\w+|without (?:any )?(?:notice|warning|consultation)|appall\w+|disgrace\w*|nobody (?:cares|responds|answers)
  fed up|sick of|had enough|not (?:good enough|acceptable|happy)|(?:second|third|fourth|fifth) (?:time|day|week)
# Adds a matter of equal standing.
too: |
  ^\W*(?:and )?(?:the|my|our|theres)|too|as well
# Hearsay that the sender refutes.
rumour: |
  (?:someone said|i heard|heard that|rumou?r|was told).{0,80}(?:its fine|is fine|works fine|not true|its not|it isnt)
# Stands before a thing that is not the desk’s.
somebody_elses: |
  (?:your|ur|(?:mums|moms|dads|friends|parents|sisters|brothers|hotel|airport|car|cars)) (?=[a-z])
# Stands between two things in a list.
and: |
  [ ](?:and|&) (?:the |my |our )?
# Talk between two people, in which a faint symptom is no report.
gossip: |
  tell (?:him|her|them)|(?:i|we) (?:gotta|wanna|will|shall|should|might)|ill|should i|you (?:are|were|want|wanna|got|can|know)|youre|your|(?:he|she) (?:is|was|said|says)|lol|leh|lor|liao|^\W*(?:ya|yea|yup|ok|okay|okie|haha)
  (?<!can )(?<!could )(?<!would )(?<!will )(?<!thank )(?<!when )(?<!if )(?<!thanks )(?:you|u(?!/))(?! (?:please|guys|send|fix|look))|ur|he|she|hes|shes|him|(?:ha){2,20}h?|hehe|lmao|omf?g|smh|idk|tbh|wanna|gonna|dunno|lah?|meh|sia|wah|hor|dude|bro|babe|darling|aw{2,20}|yay|i (?:hate|love|miss)|(?:my|his|her) (?:friend|fren|bf|gf|boyfriend|girlfriend)s?|#[a-z]\w+
  um{2,20}|hm{2,20}|lmfao|xd|(?:^|(?<=[.!] ))(?:yeah|nah|nope|sure|oh yes)
# The site or its people, which tells a matter for the desk from private talk.
premises: |
  <desk>|<rubbish>|neighbou?rs?|upstairs|downstairs|next door|residents?|tenants?|building|flats?|apartments?|dorms?|communal|landlord|plumber|electrician|parking|parked|housekeeping|work order|(?:my|our|the|this) (?:room|unit|floor|block|estate)
title_opening: |
  \W*(?:(?:hi|hello|hey|morning|all|fyi|btw|also|and|but|so|oh|ok|um|well|sorry|guys|just|plus|ps|in|at|the|our|my|theres|there is|we have|ive got|weve got|an?)\W+){1,5}
title_lead: |
  (?:no|<not>|front|back|main|bedroom|bathroom|kitchen|balcony)(?: \w+){0,2} $
title_aside: |
  (?:i|im|ill|we|were|well|please|pls|plz|thanks|cheers|can (?:someone|you|anyone)|could|if|nobody|no one|noone|empty|away|until|till|key is|code|call me)
hello: |
  ^\W*(?:hi{1,3}|hello|hey|good (?:morning|afternoon|evening)|morning|anyone there)(?: there)?\W*$
wants_person: |
  (?:speak|talk|chat)(?:ing)? (?:to|with) (?:an? |the |some )?(?:real |actual |live )?(?:person|human|someone|agent|staff|manager|operator|member)|(?:real|actual|live) (?:person|human|agent)|^\W*(?:human|agent|operator)(?: please| pls)?\W*$|call me back
cry: |
  (?:help\W+)?(?:ga{1,9}s{1,9}|fi{1,9}re{1,9}|smoke|sparks|flood(?:ing)?|explosion)(?: (?:in|on|at|help|now|leak)){0,3}
for_another: |
  he|she|hes|shes|his|her|(?:my|our) (?:mum|mom|mother|dad|father|wife|husband|partner|sister|brother|son|daughter)|\w{4}mate
