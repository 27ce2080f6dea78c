# The forms of an address, tried in this order. Each takes its words away from the later ones.
# A form is named after its role. One that ends in _unknown must hold no listed thing or place.
addresses:
  never: |
    \+?\d{7,40}|(?:\(?\d{3}\)?[ .-])?[2-9]\d\d-\d{4}(?!\d)|\d{4,5} \d{4,6}|0\d{2,4} \d{3,4} ?\d{3,4}
    \d{1,2}:\d\d|\d{1,2}/\d{1,2}/\d{2,4}|\d\d/\d{1,2}|\d/\d\d|[$£€] ?\d[\d,.]{0,9}|\+\d{1,3}
    (?<![\d.-])(?<!room )(?<!flat )(?<!apt )(?<!unit )(?<!suite )\d{1,4}(?:[.-]\d{1,2})? ?<measure>
    (?:code|error|err|ext|extension|pin|ticket|ref|order|model|says|showing|shows|reads|displays?|call|called|calling|dial|dialled|rang|rung|ring|since|until|till|before|after|by|around|about|costs?|paid|charged|set to|page|message|chapter|lesson)(?: is)?[ :#]{1,2}[a-z]?\d{1,6}
    (?:my|this|our|your|the whole|the entire|whole|the|every|each|same) (?:floor|building|block)(?! \w?\d| [b-h](?![a-z]))|a[34] paper|[45]g (?:signal|data)|\d+ in here|(?:like|into) a (?:sauna|pool|swimming pool|library)|its a sauna|[23]d print\w*|ps[45]
    (?:pay|paying|due at|ends at|starts at|opens at|closes at|reading|back in|had in|its been|for the last) \d{1,5}c?|\d{1,5} (?:a|per) (?:month|week|year)|(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|june?|july?|aug(?:ust)?|sept?(?:ember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?) (?:\d{1,2}|20\d\d)(?![\da-f])
    <not> lift|(?:i|we|you|to|can) lift
    (?:his|her|their|ur|your|friends?|frens?|mums?|moms?|dads?|parents|aunts?|uncles?|grandmas?)(?: \w+)? (?:house|place)|(?:wanna|gonna|gotta) \w+|(?:emergency|chat|escape) room|(?:grocery|app|book|liquor|convenience|department) store|(?:shopping|city|town) cent(?:re|er)|\d{3} error
    (?:hotel|resort|holiday|trip|conference)<far>in \w+
    \d{1,5} ?[*+=] ?\d{1,5}|(?:washer|dryer|machine|treadmill|charger|printer) (?:# ?|no\.? ?|number )?\d{1,2}(?!\d)|(?<=at )0\d{3}
    (?:handle|lever|seat|lid|it|he|she) lifts|hardware store|character building|(?:is|a|as|become a) (?:sauna|swimming pool|car wash)|\w+ing room(?<!ining room)(?<!iving room)(?<!tting room)(?<!eting room)(?<!nging room)(?<!rying room)(?<!rking room)(?<!ading room)
  room_in_house: |
    (?<![a-z] )house (?:no\.? ?)?\d{2,3}[a-z]?(?![\d-]|,? (?:room|flat|apt|rm))|(?<=\b(?:in|at) )house \d{2,3}(?![\d-]|,? (?:room|flat|apt|rm))
    (?:^|(?<=at ))\d{1,3} <name> (?:house|court|lodge|mansions)
  building: |
    (?:building|block|tower|bldg|hall|house|wing|dorm|hostel)\.? ?#?(?:[a-z]?\d{1,3}(?!\d|st|nd|rd|th)[a-z]?(?![\d-])(?<!hall \d\d\d)(?<!wing \d\d\d)(?<!ouse \d\d\d)|(?<= )(?:[b-hj-tv-z]|a(?! (?:lot|bit|few|couple|while)))|<count>)
    (?:[b-hj-tv-z]|<side>|main|new|old) (?:block|tower|wing|building|hall)|a (?:wing|block)(?= \d)
    (?!(?:dining|lecture|sports|entrance|mess|town|toilet|shower|tennis|basketball|squash|food|light|ware) )<name> (?:house|hall|court|block|tower|lodge|building|wing|mansions|hostel|annexe?)(?! [a-hj-tv-z](?![a-z])| \d\d?(?!\d|st|nd|rd|th))
  building_numbered: |
    (?:blk|blok)\.? ?\d{1,3}[a-z]?|<side>(?= \d{3,4}(?!\d))|(?<![\d#-])\d{1,3}(?=,? ?#\d\d-| level \d)
  room_in_street: |
    (?<![\d.])\d{1,3} <name> \d/\d(?![\d/])
    (?<![\d.])\d{1,3} <name> (?:close|road|rd|street|st|avenue|ave|lane|drive|way|place|gardens|crescent|terrace|mews)
  unit: |
    (?:stair(?:well|case)?|core|entrance|entry) (?:[b-h]|\d{1,2})
    unit \d{1,2}(?=,? (?:room|rm|flat|apt|apartment) \d{3})
  area: |
    phase \d|<side> campus
  floor: |
    (?:\d{1,3}(?:st|nd|rd|th)?|ground|first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|eleventh|twelfth|top|lower ground)[ -](?:floor|fl|level|storey)
    (?:floor|level|lvl|fl)\.? ?(?:-?[bp]?\d{1,2}(?!\d)|<count>|g)|\d{1,2}/f|(?<=on )(?<!turned on )(?<!stuck on )(?<!its on )\d{1,2}(?=\W*$|[,.;!?] )|(?<=on )\d{1,2}(?= (?:is|are|has|have|wont|isnt|doesnt|keeps|says|just|needs|east|west|north|south|by|near))|(?<=on the )\d{1,2}(?:st|nd|rd|th)(?! of)(?= ?$|[,.]| is| by| near)|mezzanine|^\d{1,2}(?:st|nd|rd|th)$|(?<![a-z\d])p[1-5](?= ?(?:#|spot|stall|by|near))
  building_named_capitalised: |
    (?!<not_a_name>|hello|help|urgent|leak|repair|fix|from|dear|morning|ground|top|basement|shared|same|whole|downstairs|upstairs)<name>(?<!ing)(?<!ed)(?= flat \d)
  room: |
    flat \d/\d(?![\d/])
    (?:(?:conf(?:erence)?|meeting|seminar|study|class|lecture|music|training) ?)?(?:flat|apt|appt|apartment|unit|room|rm|suite|ste|studio|office|lab|desk|villa|penthouse|cabin|bungalow|chalet|ap[a-z]{5,7}t|townhouse|maisonette|cottage|duplex|condo|loft|bedsit|shop|lot|bay|aisle|space|pod|booth|theatre|cubicle|number|no(?=\.| \d+ ?$))[.:]? ?(?:n[or]\.? ?|number |is |# ?)?(?:<code>(?: <side>)?|(?<![a-z])<count>(?! of))
    (?:flat|apt|apartment|unit|room|suite|studio|lab) [b-h]|(?:slot|spot|stall) #?[a-z]?\d{1,4}(?!\d)|(?:conf(?:erence)?|meeting) room a|# ?<code>
  chain: |
    (?<![\d-])[a-z]-\d{1,2}-\d{1,2}(?![\d-])|\d{1,2}f-\d{2,3}
    (?<![\d-])(?:[a-z]?\d{1,3}|[a-z])(?:-[a-z]?\d{1,4}){1,2}(?<=\d\d)(?![\d-])
  area_pillar: |
    (?:pillar|column) \w?\d{1,3}
  landmark: |
    (?<![\d-])[pb]\d (?:parking|car park|garage)(?: level)?
    (?:<side>|main|front|back|rear|side|staff|visitor) (?:entrance|gate|exit|lobby|stairwell|stairs|staircase|lot|car park)|gate \w?\d|<side> door|door \d{1,2}(?![\d-])
    (?:exit|entry|entrance|car|vehicle|pedestrian|service|lorry|garden|delivery) (?:gate|barrier|boom)|(?:service|goods|freight) (?:lift|elevator)|(?:wading|kids|baby|lap) pool|street door
    (?:lift|elevator|dock|loading dock|basement|(?:bbq )?pit|(?:tennis |squash )?court|car ?park|lot|warehouse|gate|lobby) (?:[b-h]|[a-z]?\d{1,2})(?![\d-]| <measure>)
    <name> (?:street|st|road|rd|avenue|ave|lane) (?:entrance|entry|exit|gate|door|lobby|car park)
    (?:(?!(?:living|dining|sitting|front|bed|spare|utility|back|box|guest|laundry|whole|bath|wash|rest|class|meeting|conference|conf) )<name> room|<name> (?:lounge|garden|track|courts?|area|centre|center|terrace|studio|suite|theatre|cafe|foyer|pavilion|shed|store|field|deck|zone|cage|pod|bay|yard|toilets|kiosk|trail|enclosure|compound|cabin|dock|wing)|\w{2,8}-\w{2,8} (?:area|room|zone))(?! \w?\d)
  number: |
    (?<![\d.,])(?:[a-z]{0,2}\d{3,4}[a-z]?|\d{1,2}[a-jlnr]|[a-dg-uw]\d{1,2}[a-f]?|[a-z]?\d{1,2}\.\d\d(?<!\.[03]0)(?<![14]5))(?![\d]|[.,]\d)
    (?:(?<=\bin )|^)(?:\d{1,2}\.\d{1,2}|[ef]\d{1,2})(?![\d]|[.,]\d)
    (?:(?<=\bin )|(?<=theyre )|(?<=outside )|(?<=\bat )(?=\d\d\b(?<!1[012])))\d{1,2}(?![\d.:]\d|\d| of)|^\d{1,2}(?=[,:] | here)|(?<=, )\d{1,2}(?=\W{0,2}$)
    (?<![\d/])\d/\d(?![\d/]| of| an?| hour| inch| full| way)
  landmark_capitalised: |
    (?:(?<=meeting room )|(?<=conference room ))<name>
    <name> (?:way|road|rd|street|lane|drive|avenue|ave|close|crescent|ct)(?! \d)
  room_capitalised: |
    (?:(?<=\b(?:in|at|of|to|is) )|(?<=behind )|(?<=outside )|(?<=\bare )|(?<=[.,] )|^)(?!<not_a_name>)<name>(?: <name>)? \d{1,4}(?=\W*$|[,.!?]| (?:is|are|has|have|to \d|and|again|same|here|too|lets|keeps))
  building_capitalised: |
    (?:(?<=\b(?:in|at) )|(?<=outside )|(?<=behind )|(?<=into ))(?!<not_a_name>)<name>(?=\W*$|[,.?!]| (?:between|by|near|is|are|has|have|wont|isnt|doesnt|keeps|says|just|and|for|again|since|on|\d))
    a(?= (?:wing|block|tower)(?! of))
    (?<=the )(?!<not_a_name>)<name>(?= (?:lift|elevator|stairs|stairwell|roof|lobby|entrance|front door|corridor|car park))
    (?:(?<=\b(?:in|of) )|(?<=lift )|(?<=the ))[a-h](?=\W*$|[,.?!]| (?:is|are|has|isnt|wont|keeps|stairs|stairwell|lift|elevator|lobby|again))|[b-h](?= \d{3,4}(?!\d))|^[a-h](?= (?:lift|elevator|stairs|chute|lobby))
  landmark_unknown: |
    (?:(?<=outside the )|(?<=opposite the )|(?<=in front of the ))(?!\w+ers?\b|class|crowd|boss|kids|flat|apartment|building|house|room|block)<name>(?: (?!<not>)<name>(?=\W*$))?
    (?:(?<=^by the )|(?<=^near the )|(?<=^at the )|(?<=^next to the )|(?<=^its by the )|(?<=^its the one by the ))(?!way|moment|time|end|back|front|top|bottom|side|weekend|latest|corner|base|edge|looks?)<name>(?: <name>)?(?=\W*$)
  area_side: |
    <side>(?= [a-z]{3})
  room_unknown: |
    ^(?!<not>|room|wait|only|message|test|lesson|chapter|about|like|maybe|page|call|its|same)<name> \d{1,3}$
  small_number: |
    (?<![\d.:,/-])\d{1,2}(?![\d/]|[.:,-]\d| of|st|nd|rd|th)
# Places with names. Each line is one place, and its other names.
names:
  landmark:
    - gym, fitness center, fitness centre, fitness room, weight room, sports hall
    - pool, swimming pool, pool area, sauna, hot tub
    - laundry room, laundrette, laundry, launderette, laundromat
    - car park, carpark, parking lot, parking garage, garage, parking deck, parking structure, underground parking
    - bin store, bin room, trash room, garbage room, bin area, recycling room, refuse room, recycling area, bin shed, compactor
    - bike store, bike shed, bike room, bike rack, cycle store, bike storage, cycle stand, cycle shed, cycle rack, bike stand
    - mail room, mailroom, post room, package room, parcel room
    - playground, play area, dog park, dog run
    - courtyard, communal garden, quad, roof terrace, roof deck, rooftop, bbq area
    - library
    - canteen, mess hall, cafeteria, dining hall, refectory
    - reception, front desk, leasing office, management office, porters lodge
    - clubhouse, community room, common room, residents lounge, games room, student union
    - boardroom, board room, auditorium, lecture hall, lecture theatre
    - server room, boiler room, plant room, comms room
    - loading dock, loading bay
    - tennis court, basketball court
    - basement, cellar
    - atrium
    - duck pond, koi pond, fish pond
    - bowling green, drying green, back green, back court
    - pavilion, gazebo, grills, void deck
    - carport
    - coworking space, co-working space, co-working room, cowork, coworking
    - mailboxes, letterboxes, post boxes
    - nursery, creche
    - roundabout
    - boathouse
    - gatehouse, guardhouse
    - changing room, locker room
    - chapel
    - warehouse
    - workshop
    - car wash bay, car wash, wash bay
    - community hall, function room, party hall, banquet hall, multipurpose hall, prayer room
    - pump room, pump house, generator room, meter room, drying room
  spot:
    - lift, elevator, escalator
    - hallway, corridor, breezeway, landing, hall
    - stairwell, stairs, staircase, stairway
    - lobby, foyer, vestibule, entrance hall
    - entrance, main door, communal door, entryway
    - fire exit, fire escape, emergency exit
    - roof, terrace
    - mens toilet, mens, gents, mens room, mens restroom, mens bathroom, mens loo, gents toilet, male toilet, mens washroom
    - womens toilet, womens, ladies, ladies room, womens restroom, womens bathroom, ladies toilet, ladies loo, female toilet, womens washroom
    - accessible toilet, disabled toilet
    - restroom, washroom
    - kitchenette, break room, breakroom, pantry, tea point, shared kitchen, communal kitchen, staff room, staff kitchen, tearoom, tea room, lunchroom
    - meeting room, conference room, conf room, phone booth
    - classroom, study room, computer lab, lab
    - print room, copy room, storage room, store room, cold room
    - shower room
  inner:
    - kitchen
    - bathroom, ensuite, en suite
    - bedroom
    - living room, lounge, sitting room, front room
    - dining room
    - balcony, patio
    - my garage, our garage
    - utility room, laundry tub, laundry sink, laundry cupboard
# What stands around a place. § is the place itself.
cues:
  joins: |
    [ ,(/-]{0,3}(?:(?:in|on|at|of|by|near|outside|next to|for) )?(?:the )?(?:(?:<side>|main|left|right|front|back|side|shared|communal) )?
  cause: |
    (?:coming|comes|come|came|leak\w*|drip\w*|water|noise|music|smell|smoke|its|is|probably|think)(?: down| in| through)? from (?:the )?§|(?:above|below|upstairs|downstairs|next door)(?: me| us)?,? (?:in |at |is )?\(?§|§ \(?(?:above|upstairs|next door|below)|(?:must be|might be|could be)(?: coming)?(?: from)? §|(?:thinks?|reckons?|suspect|guess(?:ing)?|probably)<near>(?:its|is)<far>§
  own: |
    (?:im|i am|were|we are|i live|we live|i stay|this is \w+)(?: actually)?(?: (?:in|at|from|on))?(?: the)? §|§ here(?![a-z])|my (?:flat|room|apartment|unit|address) is §
  passing: |
    (?<!wrong )(?<!problem )(?<!issue )with §|(?:knock\w+|parcel|package|delivered|left it|gave it)<near>§|(?:going|off|heading|late) (?:to|for) (?:the )?§|see (?:\w+ )?into §
  side: |
    [ ]<side>(?: side| end| wing)
  before_a_number: |
    (?:in|at|for|of|to|into|outside|from|its|is|im|am|are|were|by|near|on|think|and|but) $
  not_there: |
    (?:not|isnt|instead of|rather than|i (?:said|wrote|typed|put)|ignore)(?: in| on| at)?(?: the)? §|§ ?❌|§ (?:is fine|was a typo|is wrong|(?:was|is) (?:our|my) (?:old|own|last|previous))
  before_address: |
    (?:^| )(?:in|at|on|for|of|to|from|outside)(?: the)? $|(?<![a-z])the $
  after_address: |
    s(?= )|:| -| here
  at_home: |
    (?:my|our)(?! floor| building| block| office| team| corridor)
  filler: |
    im|i|am|we|are|were|live|its|it|is|this|thats|in|at|on|by|the|of|near|next|to|outside|inside|behind|right|just|opposite|omg|yes|oh|btw|sorry|thanks|please|here|one|forgot|say|and|left|side|end|my|down
  no_flat: |
    class of|(?<!flat )(?<!apt )(?<!room )(?<!unit )(?:19[5-9]\d|20[0-3]\d)|(?!apt|rm|flat|unit|room|you\d)[a-z]{3,20}\d+
  only_address: |
    ^(?!.*\b(?:by|too|also|same|mine|ours|im|its|is|in|at|the|sorry|not|here|oh|thanks|please|we|were|my|and|btw)\b)(?=.*\d.*\d)[\w#()., -]{3,32}$
