# Words that name a matter by themselves, under its name in ../things.yaml.
pleas:
  shut_in: |
    <shut_in>
troubles:
  leak: |
    leak(?:s|y|ing|ed|age)?|drip(?:s|ping|py)?|seep\w+|puddles?|flood(?:ed|ing|s)?|water (?:is )?(?:coming|pooling|all over|everywhere|on the floor|damage|stains?)|(?:wet|damp) patch|standing water
  water: |
    no (?:running |cold )?water|waters? (?:is |has |has been )?(?:off|out|gone off|cut off|brown)|(?:brown|rusty|discolou?red) water|(?:havent|dont) (?:got|have) (?:any )?water
  hot_water: |
    (?:no|without|any|lost) hot water|cold showers?
    (?:have|got) (?:any )?hot water(?=\?)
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
    spiders?|black widow|scorpions?|snakes?|exterminator|pigeons (?:nest|in|got)\w*|squirrels?|bats
    fleas?|maggots|gnats|moths|mosquito(?:es|s)?|(?:bee|wasp)s? ?(?:nest|hive)|(?:lots of|so many|full of|crawling with) (?:bugs|insects|flies)
  lock: |
    locked (?:myself )?out
nuisances:
  noise: |
    noise|noisy|racket|(?:loud|blasting|blaring|thumping) (?:music|party|parties|tv|bass)|(?:music|party|bass|tv)<far>(?:loud|blasting|blaring|all night|\d ?am|midnight)|<neighbour><far>(?:loud|shouting|screaming|yelling|stomping|drilling|partying|blasting|banging|slamming|hammering|having a party)|drilling|keep it down
    karaoke|leaf blowers?|dragging furniture|so loud|car alarm|revving|fireworks|kicking (?:a )?(?:foot)?balls?
    (?:playing|practi[sc]ing) (?:the )?(?:drums|guitar|piano|music)|(?<!nothing )screams|stomps
    honking|<neighbour><far>(?:arguing|piano|drum\w+|singing|hoovering|vacuuming|thumping)
    (?:music|bass|tv|shouting|banging|drumming|thumping) (?:coming )?from (?:flat|apt|unit|room|number|next door|upstairs|downstairs|above|\d)\w*|drop\w+ weights
  rubbish: |
    <rubbish><far>(?:overflowing|piling|piled|dumped|everywhere|all over|left (?:in|out|on|by)|(?:not|hasnt|havent|wasnt|werent)(?: been)? (?:collected|emptied|picked up))|(?:dump\w+|leav\w+|left|throw\w+|pile of|piles of)<near><rubbish>|fly[ -]?tipp\w+|littering|overflowing <rubbish>
    (?:trolley|cart|fridge|furniture|tyres)s?<near>(?:abandoned|dumped)|abandoned<near>(?:trolley|cart|furniture)
    (?:dump(?:s|ed|ing)|tipp(?:ed|ing))<far>(?:rubble|debris|tins|furniture|tyres|oil|food|stuff|things)|(?:someone|somebody|people|whoever|they|builders?|neighbou?rs?)<near>dump(?:s|ed|ing)(?! me| him| her)
  dirt: |
    filthy|dirty|disgusting|stinks?|reeks?|(?:bad|foul|awful|horrible|terrible|strong) (?:smell|odou?r)|smells? (?:of|like|bad|awful|terrible)|(?:hasnt|havent|not|never) been (?:cleaned|hoovered|vacuumed|mopped|swept)|graffiti|vomit|urine|a (?:total |complete )?mess
    stench|dog muck
    puked?|threw up|thrown up|been sick in|(?:left|leaving)<near>all over
  parking: |
    (?:parked|parking|parks) (?:in|on|across) (?:my|our|the|a|two)(?! (?:lot|garage|car park))|(?:double|illegally|badly)[ -]park\w+|(?:car|van|truck|suv|vehicle)s?<far>(?:blocking|in my (?:spot|space|bay))|abandoned (?:car|van|vehicle|bike)|(?:took|taken|taking) my (?:parking )?(?:spot|space|bay)|speeding
    in my (?:parking )?(?:bay|spot|space)
    across (?:two|2|three|both) (?:bays|spaces|spots)|(?:parked|parking) (?:in|on) (?:the )?(?:disabled|visitor|fire|pavement|grass|ev)\w*|no permit
    parked illegally|idling
  pets: |
    barking|barks|dog (?:poo|poop|mess|waste|shit|fouling|pee)|off[ -](?:the |its )?(?:lead|leash)|unleashed|(?:pick|picking|clean|cleaning) up after|dogs?<far>(?:howl\w+|bit|lunged|fouling|poop\w*|pee\w*)|stray (?:cat|dog)s?
  smoking: |
    (?:smoking|vaping|smokes) (?:in|on|outside|by|right|under|weed|inside|near)|(?:cigarette|weed|cannabis|second ?hand) (?:smoke|smell)|smell\w* (?:of |like )?(?:weed|cannabis|cigarettes?|marijuana)|smokers
    (?:stubbing|dropping|flicking)<near>cigarettes?|incense
  obstruction: |
    (?:blocking|obstructing|cluttering)<near>(?:exit|hall\w*|corridor|stair\w*|door\w*|entrance|way|path|ramp|escape|landing)|propp\w+<near>open|(?:bikes?|prams?|strollers?|scooters?)<near>(?:left|chained|in the (?:hall\w*|corridor|stair\w*))
    (?:leaving|leaves|left) the<near>(?:door|gate)s? (?:open|unlocked|on the latch|ajar)
  misuse: |
    airbnb|sublet\w*|stolen|stealing|theft|loitering|trespass\w+|anti-?social|harass\w+|tailgating
    (?:riding|skateboarding|cycling|racing|playing football)<near>(?:in|on|through) the (?:lobby|corridor|hall\w*|car park|garage|courtyard)|feeding (?:the )?(?:pigeons|birds|foxes|strays?|cats)|(?:throw\w+|dropp\w+|flick\w+)<far>(?:off|from|out of) (?:the|their) (?:balcon\w+|windows?)
    vandalism|drug deal\w+|break[ -]ins?
    (?:kids|children|boys|teens|teenagers|people|students)<near>(?:playing|kicking|riding|running|skating|cycling|climbing|drinking|hanging (?:a)?round)<far>(?:in|on|through|around|at) the (?:\w+ ){0,2}(?:lobby|corridor|hall\w*|car ?park|garage|stair\w*|roof|lifts?|basement|driveway)|spitting|urinating
  staff: |
    rude|unprofessional|unhelpful|dismissive|<desk><far>(?:asleep|ignor\w+|shouted|yelled|never (?:answers?|there|respond\w*|repl\w+)|hung up)|(?:poor|terrible|awful|appalling|bad) (?:customer )?service
    rolled (?:his|her|their) eyes|<desk><far>(?:refused|swore|hasnt been to|didnt (?:show|turn) up|no[ -]show)
    <desk> (?:keeps?|always|never|constantly|didnt|hasnt|havent|left|lost|walked|entered|was|were) (?:\w+ )?(?:skip|miss|forget|ignor|clean|com|turn|show|answer|knock|lock|my|into|without|late|smok)\w*
    (?:short|sharp|curt|aggressive|abusive|nasty|snappy) (?:with|to|towards) (?:me|us|my)
  fees: |
    overcharg\w+|(?:charged|billed)<near>twice|double[ -](?:charged|billed)|(?:charge|fee|rent|bill)s?<far>(?:ridiculous|outrageous|unfair|too high|rip[ -]?off|gone up|went up|wrong|doubled|a joke)
    (?:charge|fee|rent)s?<near>(?:increased|hiked|raised)
    (?:was|been|got|being|were) (?:charged|billed|fined)|deposit<far>(?:not|still|hasnt)<near>(?:returned|refunded|back)
services:
  cleaning: |
    clean(?:ed|ing)?|vacuum(?:ed|ing)?|hoover(?:ed)?|mop(?:ped)?|sweep|swept|spill\w*|spilt|shampoo\w*|emptied|empty (?:the|our|my|trash|bins?)|trim(?:med)?|mow(?:ed|n)?|grit(?:ted)?|salt(?:ed)?
    sweeping|pest control|fumigat\w+|cutting back|prun\w+
    washed|(?:pressure|jet|power)[ -]wash\w*|sanitis\w+|sanitiz\w+|deep clean|shovel\w*|plough\w*|plow\w*
    disinfect\w*|waxed|custodial
  pickup: |
    pick(?:ed)?[ -]?up|collect(?:ed|ion)?|remov(?:e|ed|al)|dispos(?:e|ed)|take(?:n)? away|haul\w*|bulky?|mov(?:e|ed)<near>(?:desk|table|chair|cabinet|furniture|boxes)s?|(?:desk|table|chair|cabinet|furniture|boxes)s?<near>moved
  badge: |
    (?:new|replacement|spare|extra|another|second|additional|lost|temporary|visitor|guest)<near>(?:fob|badge|(?:key ?|access |id |student |staff )card|pass|key|remote)(?:e?s)?|(?:fob|badge|card|key)s?<near>(?:activat|replac|reprogram|programm|cut)\w*
  permit: |
    (?:parking|visitor|guest|resident)s? (?:permit|pass)(?:es|s)?|proof of (?:address|residen\w+)|reference letter
    letter of (?:address|residen\w+)|copy of (?:my|the|our) (?:lease|statement|invoice|contract)|room (?:change|swap)
  account: |
    (?:reset|unlock)<near>(?:password|account)|password reset|access to|(?:software|licen[sc]e)
  supplies: |
    (?:out of|low on|no|more|need|needs|order|some|extra|new)<near>(?:paper|toner|ink|soap|towels|toilet rolls?|loo rolls?|markers?|pens|staples|cups|coffee (?:pods|beans)|sanitiser|sanitizer|bin (?:bags|liners)|batteries|supplies|stationery|tissues?|mugs|tablets|bags?)|re-?stock\w*|refill\w*|top(?:ped)? up
  fitting: |
    install\w*|mount(?:ed)?|hang|hung|put up|set ?up|assembl\w+|fitted|deliver(?:ed)?|(?:re)?paint(?:ed)?|provide|add(?:ed)?|(?:new|extra|another|second|spare|more)<near>(?:chair|desk|monitor|keyboard|mouse|bin|table|mattress|whiteboard|shelf|headset)s?
    relocat\w+|swap(?:ped)?|rekey\w*|name ?plate
    (?:out of|low on|no more) (?:milk|tea|coffee|sugar)
  booking: |
    book(?:ed|ing)?|reserv(?:e|ed|ation)|arrange|schedule|request(?:ing)?|register|borrow
    let<near>(?:engineer|contractor|plumber|guest|courier|cleaner|driver) in(?:to)?|unlock(?:ed)? (?:the|for)|access (?:to|for)
    meter read\w*
topics:
  fees: |
    service charge|(?:maintenance|management|hoa|parking|late|pet|condo|amenity|laundry|accommodation) (?:fee|charge|due)s?|ground rent|rent|deposit|(?:water|electricity|utility|heating|gas) bill|direct debit
    strata (?:fees?|levy|levies)|sinking fund|autopay|council tax
    how much (?:is|does|for|are)<near>(?:parking|laundry|storage|gym|fob|key|permit|garage|space)s?
  permit: |
    permits?|permission|lease|tenancy|(?:visitor|guest)s? (?:parking|park|policy|stay)|(?:are|is)<near>allowed|(?:am i|are we) allowed|policy|move[ -](?:in|out)|renovat\w+
    deadline|(?:winter|summer|spring) break
    approval|consent|(?:can|may) (?:i|we) (?:have|keep|put|install|paint|hang|sublet|park|store|use|bring)<near>(?:bbqs?|barbecues?|pets?|dogs?|cats?|guests?|dish|bikes?|walls?|roof|balcon\w+|overnight)
  schedule: |
    (?:when|what time|what day|which day|what days|hours)<far>(?:heating|heat|gym|pool|office|laundry|bins?|recycling|trash|rubbish|garbage|reception|concierge|library|canteen|cafeteria|building|mail ?room|window clean\w+|shuttle|aircon|ac|water|power|desk|halls)
    (?:opening|office|gym|pool|quiet|reception) (?:hours|times)|(?:gym|pool|office|reception|building|laundry)<near>(?:open|closed?)|wi-?fi password|bin day|(?:emergency|out of hours|maintenance) (?:number|line|contact)
    (?:where|how) (?:do|can|should) (?:i|we) (?:pay|dispose|recycle|put|take|collect|pick up|get (?:a|my)|register|book|renew|top up)
    (?:trash|garbage|recycling) day|lost (?:property|and found)|agm|notice period
    (?:procedure|process|rules?|charges?|timings?)s? (?:to|for|on) (?:book|get|appl|regist|us|hir|rent|mov|visitor|guest|pet|park|the (?:pool|gym|hall|club))\w*
  hours: |
    when|what time|how much|how (?:do|can) (?:i|we)|where (?:do|can|should) (?:i|we)|who (?:do|should) (?:i|we)|fees?|cost|rules?|process|allowed
