# Pieces that the patterns of this folder use as <name>. Apostrophes are gone by now: "wont", "isnt".
near: |
  (?: [\w/-]{1,16}){0,3}?[ ]
far: |
  (?:,? [\w/:-]{1,16}){0,7}?[ ]
code: |
  [a-z]{0,2}-?\d{1,5}(?:[.-][a-z]?\d{1,4}){0,2}(?:-?[a-z]| [b-h](?= ?$))?(?![a-z\d])
count: |
  one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve
side: |
  (?:north|south)(?:[ -]?(?:east|west))?|east|west
measure: |
  [ap]\.?m|oclock|ish|(?:sec|second|min|minute|hr|hour|day|night|week|wk|month|year|yr|time|degree|deg|dollar|buck|pound|euro|page|word|mile|ticket|point|bar|chair|star)s?|quid|people|ppl|percent|[kc]m|kg|[gm]b|mbps|each|x|[%°]
not: |
  not|isnt|arent|wasnt|aint|wont|doesnt|dont|didnt|hasnt|havent|cant|cannot|couldnt|wouldnt|never|no longer|barely|hardly|stopped|unable to|refus(?:es|ing) to|fail(?:s|ed|ing) to
is: |
  is|are|was|were|its|has been|have been|been|seems?|looks?|went|gone|has gone|goes|stays?|still|now|all|both|just|completely|totally
very: |
  so|too|really|very|super|extremely|incredibly|way too|pretty|quite|a bit|ridiculously|absolutely
desk: |
  management|manager|maintenance|facilities|concierge|front desk|reception(?:ist)?|help ?desk|caretaker|landlord|the super|porters?|security|guard|estates|housing|admin|office|staff|cleaners?|contractors?
worker: |
  someone|anyone|plumber|electrician|engineer|technician|tech|handyman|maintenance|repairman|contractor
neighbour: |
  neighbou?rs?|upstairs|downstairs|next door|someone|someones|whoever|people|tenants?|residents?|kids|guys?|they|flat \w+|apt \w+|unit \w+|room \w+
rubbish: |
  rubbish|trash|garbage|litter|bin bags?|bags|waste|recycling|cardboard|boxes|junk|mattress|sofa|couch|bottles|cigarette (?:butts|ends)|bins?|dumpsters?
name: |
  (?!(?:the|an?|my|our|your|his|her|their|this|that|in|on|at|of|to|by|for|from|and|or|but|is|are|was|its|it|whole|entire|same|other|every|each|any|which|what|no|not|one|outside|inside|near|into|with|up|down|out|off|next|wrong|another|some|so|i|im|we|you|has|have|be|own|new|old|big|small|more|much|open|please|all|just|now|still|keeps|wont|doesnt|cant|dont|will|can|full|nice|good|across|behind|under|over|there|theres|here|they|he|she|make|need|enough|sorry|actually|meant|said|broken|cold|hot|empty|dark|also|again|very|too|pressure|water|noise|clear|past|along|around|between|opposite|through|towards?) )[a-z]{3,14}
any: |
  [^\n]{0,70}?(?<![a-z])
fuel: |
  gas|propane|lpg|butane
poisoned: |
  dizzy|headaches?|nause\w+|sick|faint|drowsy
fire_thing: |
  alarm|door|drill|exit|exting|escape|hazard|risk|safety|pit|place|engine|truck|marshal|warden|test|inspect|blanket|station|lane|hose|panel|assembly|code|reg|sale|emoji|stair|work|fight
electric: |
  (?:socket|outlet|power ?point|switchboard|db|mcb|inverter|generator|plug|switch|(?:fuse|junction|breaker|meter|electrical) ?box|breaker|panel|board|consumer unit|dryer|heater|machine|microwave|light|fitting|wire|wiring|cable|cord|lead|boiler|geyser|fan|printer|charger|battery|motor|ac|aircon|transformer|meter|ups|strip|toaster|kettle|fridge|projector)s?
lift: |
  (?:lift|elevator)s?
shut_in: |
  trapped|cant get out|(?:get|let) (?:me|us|them|her|him) out|(?:im|i am|were|we are|hes|shes|theyre|still) (?:still |stuck )?(?:inside|in it|in here|in there)|(?:im|i am|we are|we|hes|shes|theyre) stuck(?! on| at| with| up| down)
  <person>(?: is| are)?(?: still| stuck)? (?:inside|in it|in there)|with<near>(?:me|us|<person>) in|stuck inside
person: |
  (?:someone|person|people|man|woman|lady|gent\w*|guy|girl|boy|neighbou?r|resident|student|colleague|coworker|visitor|child|children|kid|toddler|baby|he|she|husband|wife|partner|mum|mom|mother|dad|father|son|daughter|\w{4,5}mate|friend|worker|cleaner|contractor|courier|driver|guard|uncle|aunty|auntie|mrs? \w+|of us)s?
  (?:tenant|passenger|patient|guest|builder|labou?rer|gardener|painter|pensioner|teenager|lad|bloke|maid|helper|nanny|sister|brother|grand\w+|granny|nan|somebody|technician|cyclist|pedestrian|lecturer|intern)s?
masonry: |
  (?:masonry|brick|brickwork|concrete|cement|render|cladding|stonework|roof tile|slate|facade|stone|parapet|chimney|coping|cornice|mortar|rubble)s?
waterworks: |
  (?:pipe|main|riser|tank|cylinder|radiator|heater|boiler|hose|valve|sprinkler|supply line|water line)s?
calendar: |
  january|february|march|april|may|june|july|august|september|october|november|december|spring|summer|autumn|winter
plunges: |
  falling|fell|fallen|dropping|dropped|tumbl(?:ing|ed)|crash\w+|landing|landed|(?:rain(?:ing|ed)|showering) (?:down|onto|off)|plummet\w+|toppl\w+|(?:coming|came|come|breaking|broke|broken) (?:off|down|away)
helpless: |
  (?:not|isnt|cant|cannot|wont|unable to|hasnt) (?:mov(?:e|ed|ing)(?! the)|respond\w*|get(?:ting)? (?:her |him |back )?up|stand|wak\w+|speak)|bleeding(?! the| a| my| rad)|in agony|screaming in pain
not_a_name: |
  (?:<calendar>|\w+day|english|progress|case|order|use|front|general|since|until|thanks|only|about|around|over|yes|yep|same|zoom|teams|slack|notion|outlook|windows|christmas|easter|diwali|eid|least|last|home|work|night|once|level|floor|number|page|day|week|year|plus|another|maybe|nearly|like|option|step|error|room|flat)(?![a-z])
