# Words that name a matter by themselves, under its name in ../things.yaml.
hazards:
  gas: |
    (?:smell\w*|smelt|stinks?|reeks?|whiff|odou?r)<near>gas|gas (?:smell|leak\w*|odou?r|is leaking|escaping)|leaking gas|rotten eggs?|gassy smell|gas<near>hissing
    (?:carbon monoxide|co2?|gas)(?: alarm| detector| monitor)s?<far>(?:going off|went off|gone off|sounding|beeping|screaming|blaring|alarming|triggered|ringing)|carbon monoxide (?:leak|poisoning)
    (?:propane|lpg|butane) (?:smell|odou?r|leak)|smell\w*<near>(?:propane|lpg)|(?:cut|hit|ruptured|broke)<near>gas (?:main|line|pipe)|monoxide<far>(?:ppm|wont stop|dizzy|sick|going off|alarming)|\d+ ?ppm|co (?:alarm|detector)<near>(?:wont|keeps)
  fire: |
    on fire|(?:caught|catching) (?:on )?fire|(?:a|theres|is) fire(?! [a-z]*(?:alarm|door|drill|exit|exting|escape|hazard|risk|safety|pit|place|engine|truck|marshal|warden|test|inspect|blanket|station))|^\W*fire(?=\W*$|!| in | on | at )|flames|ablaze|fire in(?= )
    smoke (?:is |was )?(?:coming|pouring|billowing|everywhere|filling|rising|from|in the)(?<!cigarette smoke coming)(?<!cigarette smoke from)|(?:full of|filled with|filling with|thick|black|see|lots of) smoke|(?:socket|outlet|plug|box|panel|dryer|heater|machine|oven|microwave|light|unit|wire|boiler|fan|printer|charger|its)s?<near>(?:smoking|smouldering|smoldering|melting|melted|burning)
    burning (?:smell|plastic|rubber|wires?|wiring|odou?r)|smell\w*<near>(?:burning|burnt (?:plastic|wir\w+))|electrical (?:fire|burning)
    (?:is|are) (?:burning|smou?ldering)(?! (?:hot|incense|out|up))|(?:pan|bin|it|oil) (?:has )?caught|fier
    alight
  trapped: |
    (?:stuck|trapped|locked|stranded) (?:in|inside)<near>(?:lift|elevator)|(?:lift|elevator)<far>(?:trapped|(?:people|someone|me|us|kids?|child|woman|man|lady|person)<near>(?:inside|in it)|(?:im|were|we are) (?:inside|in it|stuck)|cant get out)|(?:someone|people|im|we are|were)(?: is| are)? trapped
    shut in<near>(?:lift|elevator)|(?:lift|elevator).{0,60}(?:cant get out|(?:im|we are|were) (?:in it|inside|still in)|with (?:me|us|someone|people) in)
    ^\W*(?:lift|elevator)<far>between floors<far>(?:im|were|we are) in
  injury: |
    unconscious|not breathing|(?:someone|man|woman|lady|guy|neighbou?r|resident|student|colleague|child|kid|he|she|husband|wife)s?<far>(?:collapsed|passed out|cant get up|unresponsive|seizure|(?:badly|seriously) (?:hurt|injured)|bleeding)|bleeding (?:badly|heavily|a lot)|blood everywhere|heart attack|need an ambulance
    head (?:is )?(?:split|cracked) open|(?:hit|smashed|banged|cracked) (?:his|her|their) head|(?:fell|fallen|slipped)<far>(?:not (?:moving|responding)|cant (?:get up|move)|bleeding)|no pulse|overdos\w+|drowning
  shock: |
    spark(?:s|ing|ed)|arcing|electric(?:al)? shocks?|electrocuted|(?:got|gave \w+|getting|get|gives \w+) (?:a |an )?(?:\w+ )?(?:shock|zap)(?= off| from| when|\W*$)|(?:shocked|zapped) (?:me|by the)|live wires?
    (?:shocked|zapped) (?:my|him|her|us|a|the)
  collapse: |
    (?:masonry|bricks?|concrete|render|cladding|stonework|roof tiles?|slates?|facade|chunks?|stones?)<far>(?:falling|fell|fallen|coming (?:off|down|away)|came (?:off|down)|crashed)|falling (?:masonry|bricks?|debris|concrete)|(?:ceiling|wall|roof|balcony)<near>(?:collaps\w+|caved in|caving in)
    (?:cladding|masonry|parapet|chimney|bricks?)<near>(?:crashing|landing|dropping|tumbling)
  flood: |
    burst<near>(?:pipe|main)s?|(?:pipe|main|tank|radiator|heater|hose)s?<near>(?:burst|exploded)|water<near>(?:gushing|(?:pouring|spraying) (?:everywhere|out|through|from))|(?:is|are|its) flooding|flooding (?:the|my|our|fast|everywhere)
    (?:main|riser|pipe|tank)s? (?:has |have |just )?(?:ruptured|burst|blown)|(?:ankle|knee)[ -]deep
troubles:
  leak: |
    leak(?:s|y|ing|ed|age)?|drip(?:s|ping|py)?|seep\w+|puddles?|flood(?:ed|ing|s)?|water (?:is )?(?:coming|pooling|all over|everywhere|on the floor|damage|stains?)|(?:wet|damp) patch|standing water
  water: |
    no (?:running |cold )?water|waters? (?:is |has |has been )?(?:off|out|gone off|cut off|brown)|(?:brown|rusty|discolou?red) water|(?:havent|dont) (?:got|have) (?:any )?water
  hot_water: |
    (?:no|without|any|lost) hot water|cold showers?
  heating: |
    (?:no|without|zero) (?:heat|heating)|heat (?:is )?(?:not|isnt|wont|out|off|doesnt)
  temperature: |
    (?:room|office|flat|apartment|classroom|floor|building|\d+) is (?:<very> )?(?:freezing|boiling|sweltering|cold|hot|warm|stuffy)|(?:freezing|boiling|sweltering|too (?:hot|cold|warm)) in (?:here|room|the|my|our)
    (?:<very>|is|quite) (?:hot|cold|warm|stuffy)(?= in| inside| here)|(?:heat|ac|a/c|air|heating)<near>turned (?:on|up|down|off)
  power: |
    (?:no|lost|without) (?:power|electric(?:ity)?)|power ?(?:cut|outage|failure)|powers? (?:is |has |just |keeps )?(?:out|off|gone|went|down|going|tripp\w+)|blackout
  network: |
    no (?:wi-?fi|internet|network)
  damp: |
    mou?ld|mou?ldy|mildew|damp|condensation
  paving: |
    pot ?holes?
  pests: |
    mice|(?:a|dead) mouse|rats?|(?:cock)?roach(?:es)?|bed ?bugs?|ants|wasps?|hornets?|bees|termites?|infest\w+|silverfish|fleas|droppings|rodents?|vermin|(?:fruit|drain) flies
    spiders?|black widow|scorpions?|snakes?|exterminator|pigeons|squirrels?|bats
  lock: |
    locked (?:myself )?out
nuisances:
  noise: |
    noise|noisy|racket|(?:loud|blasting|blaring|thumping) (?:music|party|parties|tv|bass)|(?:music|party|bass|tv)<far>(?:loud|blasting|blaring|all night|\d ?am|midnight)|<neighbour><far>(?:loud|shouting|screaming|yelling|stomping|drilling|partying|blasting|banging|slamming|hammering|having a party)|drilling|keep it down
    karaoke|leaf blowers?|dragging furniture|so loud|car alarm|revving|fireworks|kicking (?:a )?(?:foot)?balls?
    (?:playing|practi[sc]ing) (?:the )?(?:drums|guitar|piano|music)|screams|stomps
  rubbish: |
    <rubbish><far>(?:overflowing|piling|piled|dumped|everywhere|all over|left (?:in|out|on|by)|(?:not|hasnt|havent|wasnt|werent)(?: been)? (?:collected|emptied|picked up))|(?:dump\w+|leav\w+|left|throw\w+|pile of|piles of)<near><rubbish>|fly[ -]?tipp\w+|littering|overflowing <rubbish>
  dirt: |
    filthy|dirty|disgusting|stinks?|reeks?|(?:bad|foul|awful|horrible|terrible|strong) (?:smell|odou?r)|smells? (?:of|like|bad|awful|terrible)|(?:hasnt|havent|not|never) been (?:cleaned|hoovered|vacuumed|mopped|swept)|graffiti|vomit|urine|a (?:total |complete )?mess
  parking: |
    (?:parked|parking|parks) (?:in|on|across) (?:my|our|the|a|two)(?! (?:lot|garage|car park))|(?:double|illegally|badly)[ -]park\w+|(?:car|van|truck|suv|vehicle)s?<far>(?:blocking|in my (?:spot|space|bay))|abandoned (?:car|van|vehicle|bike)|(?:took|taken|taking) my (?:parking )?(?:spot|space|bay)|speeding
    in my (?:parking )?(?:bay|spot|space)
  pets: |
    barking|barks|dog (?:poo|poop|mess|waste|shit|fouling|pee)|off[ -](?:the |its )?(?:lead|leash)|unleashed|(?:pick|picking|clean|cleaning) up after|dogs?<far>(?:howl\w+|bit|lunged|fouling|poop\w*|pee\w*)|stray (?:cat|dog)s?
  smoking: |
    (?:smoking|vaping|smokes) (?:in|on|outside|by|right|under|weed|inside|near)|(?:cigarette|weed|cannabis|second ?hand) (?:smoke|smell)|smell\w* (?:of |like )?(?:weed|cannabis|cigarettes?|marijuana)|smokers
    (?:stubbing|dropping|flicking)<near>cigarettes?|incense
  obstruction: |
    (?:blocking|obstructing|cluttering)<near>(?:exit|hall\w*|corridor|stair\w*|door\w*|entrance|way|path|ramp|escape|landing)|propp\w+<near>open|(?:bikes?|prams?|strollers?|scooters?)<near>(?:left|chained|in the (?:hall\w*|corridor|stair\w*))
  misuse: |
    airbnb|sublet\w*|stolen|stealing|theft|loitering|trespass\w+|anti-?social|harass\w+|tailgating
  staff: |
    rude|unprofessional|unhelpful|dismissive|<desk><far>(?:asleep|ignor\w+|shouted|yelled|never (?:answers?|there|respond\w*|repl\w+)|hung up)|(?:poor|terrible|awful|appalling|bad) (?:customer )?service
    rolled (?:his|her|their) eyes|<desk><far>(?:refused|swore|hasnt been to|didnt (?:show|turn) up|no[ -]show)
  fees: |
    overcharg\w+|(?:charged|billed)<near>twice|double[ -](?:charged|billed)|(?:charge|fee|rent|bill)s?<far>(?:ridiculous|outrageous|unfair|too high|rip[ -]?off|gone up|went up|wrong|doubled|a joke)
    (?:charge|fee|rent)s?<near>(?:increased|hiked|raised)
services:
  cleaning: |
    clean(?:ed|ing)?|vacuum(?:ed|ing)?|hoover(?:ed)?|mop(?:ped)?|sweep|swept|spill\w*|spilt|shampoo\w*|emptied|empty (?:the|our|my|trash|bins?)|trim(?:med)?|mow(?:ed|n)?|grit(?:ted)?|salt(?:ed)?
    sweeping|pest control|fumigat\w+|cutting back|prun\w+
  pickup: |
    pick(?:ed)?[ -]?up|collect(?:ed|ion)?|remov(?:e|ed|al)|dispos(?:e|ed)|take(?:n)? away|haul\w*|bulky?|mov(?:e|ed)<near>(?:desk|table|chair|cabinet|furniture|boxes)s?|(?:desk|table|chair|cabinet|furniture|boxes)s?<near>moved
  badge: |
    (?:new|replacement|spare|extra|another|second|additional|lost|temporary|visitor|guest)<near>(?:fob|badge|(?:key ?|access |id |student |staff )card|pass|key|remote)(?:e?s)?|(?:fob|badge|card|key)s?<near>(?:activat|replac|reprogram|programm|cut)\w*
  permit: |
    (?:parking|visitor|guest|resident)s? (?:permit|pass)(?:es|s)?|proof of (?:address|residen\w+)|reference letter
  account: |
    (?:reset|unlock)<near>(?:password|account)|password reset|access to|(?:software|licen[sc]e)
  supplies: |
    (?:out of|low on|no|more|need|needs|order|some|extra|new)<near>(?:paper|toner|ink|soap|towels|toilet rolls?|loo rolls?|markers?|pens|staples|cups|coffee (?:pods|beans)|sanitiser|sanitizer|bin (?:bags|liners)|batteries|supplies|stationery|tissues?|mugs|tablets|bags?)|re-?stock\w*|refill\w*|top(?:ped)? up
  fitting: |
    install\w*|mount(?:ed)?|hang|hung|put up|set ?up|assembl\w+|fitted|deliver(?:ed)?|(?:re)?paint(?:ed)?|provide|add(?:ed)?|(?:new|extra|another|second|spare|more)<near>(?:chair|desk|monitor|keyboard|mouse|bin|table|mattress|whiteboard|shelf|headset)s?
  booking: |
    book(?:ed|ing)?|reserv(?:e|ed|ation)|arrange|schedule|request(?:ing)?|register|borrow
topics:
  fees: |
    service charge|(?:maintenance|management|hoa|parking|late|pet|condo|amenity|laundry|accommodation) (?:fee|charge|due)s?|ground rent|rent|deposit|(?:water|electricity|utility|heating|gas) bill|direct debit
  permit: |
    permits?|permission|lease|tenancy|(?:visitor|guest)s? (?:parking|park|policy|stay)|(?:are|is)<near>allowed|(?:am i|are we) allowed|policy|move[ -](?:in|out)|renovat\w+
    deadline|(?:winter|summer|spring) break
  schedule: |
    (?:when|what time|what day|which day|what days|hours)<far>(?:heating|heat|gym|pool|office|laundry|bins?|recycling|trash|rubbish|garbage|reception|concierge|library|canteen|cafeteria|building|mail ?room|window clean\w+|shuttle|aircon|ac|water|power|desk|halls)
    (?:opening|office|gym|pool|quiet|reception) (?:hours|times)|(?:gym|pool|office|reception|building|laundry)<near>(?:open|closed?)|wi-?fi password|bin day|(?:emergency|out of hours|maintenance) (?:number|line|contact)
  hours: |
    when|what time|how much|how (?:do|can) (?:i|we)|where (?:do|can|should) (?:i|we)|who (?:do|should) (?:i|we)|fees?|cost|rules?|process|allowed
