# The words for each name in ../things.yaml. Plurals are understood.
tap: tap, faucet, mixer, spigot, hot tap, cold tap, stopcock, spicket, zip tap, spout
sink: sink, basin, washbasin, wash basin, vanity
toilet: toilet, loo, wc, urinal, cistern, flush, toilet seat, commode, lavatory, bog, flusher, macerator, bidet, jet spray, health faucet, dunny
shower: shower, showerhead, shower head, shower hose, shower door, shower screen
bath: bath, bathtub, tub
drain: drain, plughole, plug hole, gutter, guttering, downpipe, drainpipe, drainage, u bend, waste pipe, downspout, p trap, trap, gully
sewage: sewage, sewer
pipe: pipe, pipework, plumbing, valve, hose, water main, riser, irrigation, cylinder, water tank, piping
water: water, water pressure, cold water, water supply
hot_water: hot water
pump: pump, sump pump
meter: meter, water meter, gas meter
fountain: water fountain, drinking fountain, bottle filler, water filter, fountain, purifier, softener
light: light, bulb, lightbulb, light bulb, lamp, lighting, light fitting, light fixture, spotlight, downlight, strip light, ceiling light, fluorescent, ballast, exit sign, emergency light, tubelight, tube light, nightlight, uplighter, led, bollard light, porch light, chandelier, sconce
street_light: street light, streetlight, street lamp, lamp post, lamppost, floodlight
socket: socket, outlet, plug, plug socket, power point, power strip, receptacle, gfci, extension lead, floor box, wall socket, gfi, powerpoint, gpo
switch: switch, light switch, dimmer, pull cord
power: electricity, electrics, breaker, circuit breaker, fuse, fuse box, fusebox, rcd, consumer unit, trip switch, voltage, generator, inverter, mcb, circuit, electrical box, switchboard, db box, distribution board
wiring: wiring, wire, junction box, conduit
charger: ev charger, car charger, charging station, charging point, charge point
heating: heating, heater, furnace, heat pump, central heating, underfloor heating, storage heater, baseboard
radiator: radiator, rad, towel rail
boiler: boiler, water heater, immersion, hot water tank, pilot light, geyser, hot water heater, combi
thermostat: thermostat
aircon: ac, a/c, aircon, air con, air conditioning, air conditioner, hvac, ac unit, cooling, air handler, ahu, chiller, fan coil, condenser, dehumidifier, airconditioning
vent: vent, ventilation, extractor, extractor fan, exhaust fan, duct, fume hood, air vent, mvhr, airflow, air flow, diffuser
fan: fan, ceiling fan
temperature: temperature, temp
gas_supply: gas supply
cooker: cooker, oven, stove, hob, burner, stovetop, cooktop, grill, cooking plate, hot plate, hotplate, induction, range hob
hood: cooker hood, range hood
fridge: fridge, refrigerator, freezer, ice maker, ice machine, microfridge, minifridge
washer: washer, washing machine, laundry machine
dryer: dryer, drier, tumble dryer
dishwasher: dishwasher, dish washer
disposal: disposal, garbage disposal, waste disposal, garburator, disposer
microwave: microwave, toaster
drinks_machine: coffee machine, coffee maker, water cooler, water dispenser, kettle, espresso machine, urn
vending: vending machine, parcel locker, package locker, ticket machine, pay station, snack machine
hand_dryer: hand dryer, hand drier
dispenser: dispenser, soap dispenser, towel dispenser, toilet roll holder, toilet paper holder
appliance: machine, appliance, equipment, autoclave, eyewash, centrifuge
lift: lift, elevator, escalator, lift door, elevator door, stairlift
door: door, door handle, doorknob, door knob, door closer, door frame, fire door, sliding door, stall door, revolving door, letter plate, letter flap, doorframe
main_door: main door, communal door
lock: lock, deadbolt, latch, padlock, door lock, bolt, keyhole
key: key
window: window, skylight, windowsill, sash, window frame, double glazing, velux, balcony glass
glass: glass, pane, glazing
insect_screen: window screen, fly screen, screen door, flyscreen, mesh
blind: blind, curtain, curtain rail, curtain rod, shutter, shade, curtain pole
gate: gate, barrier, garage door, turnstile, roller door, boom, gate arm, garage remote, boom gate, boom barrier
access: card reader, badge reader, fob reader, keypad, entry system, access control, key fob reader, swipe reader, reader, receiver, remote receiver, biometric, fingerprint scanner
intercom: intercom, buzzer, doorbell, door bell, entry phone, entryphone, call box, peephole
camera: cctv, security camera, camera
alarm: smoke alarm, smoke detector, fire alarm, co alarm, co detector, carbon monoxide alarm, carbon monoxide detector, detector, alarm
fire_equipment: extinguisher, fire extinguisher, sprinkler, fire hose, hydrant, fire blanket
ceiling: ceiling, ceiling tile
wall: wall, plaster, drywall, paint, wallpaper, skirting, skirting board, grout, partition, brickwork, sealant, caulk, paintwork, tiling, render, cladding, stucco
floor: floor, flooring, floorboard, carpet, tile, lino, laminate, carpeting, decking
roof: roof, canopy, awning, chimney
railing: railing, handrail, hand rail, banister, bannister, balustrade, grab bar
stairs: step, stair, ramp, tread
mailbox: mailbox, letterbox, letter box, post box, postbox, mail box
sign: sign, signage, noticeboard
cupboard: cupboard, cabinet, wardrobe, closet, shelf, shelves, locker, worktop, countertop, counter, cupboard door, cabinet door, wardrobe door, closet door, bookcase, shelving
drawer: drawer, desk drawer, dresser
desk: desk, table, standing desk, lectern, furniture
chair: chair, stool, bench, armrest, desk chair, office chair
bed: bed, bed frame, slat, bunk, mattress, sofa, couch, headboard
mirror: mirror
rack: towel rack, towel bar, coat hook, clothes line, rail, hook, drying rack, clothesline, washing line, airer, hills hoist
board: whiteboard, blackboard, chalkboard, white board, cork board, bulletin board
paving: paving, pavement, sidewalk, path, pathway, walkway, paving slab, slab, driveway, kerb, curb, footpath, cobble, flagstone, tarmac, asphalt, speed bump
manhole: manhole, manhole cover, drain cover, grate
fence: fence, fencing, bollard
tree: tree, branch, hedge, bush, lawn, grass, weeds
play_equipment: swing, slide, seesaw, climbing frame, roundabout
gym_equipment: treadmill, rowing machine, rower, elliptical, cross trainer, exercise bike, spin bike, leg press, squat rack, cable machine, pulldown, basketball hoop
pool: pool, hot tub, sauna, jacuzzi
bin: bin, trash can, dumpster, garbage can
chute: chute, trash chute, rubbish chute, garbage chute, bin chute, compactor
network: wifi, wi fi, internet, network, router, ethernet, broadband, access point, eduroam, lan, ethernet port, network port, wireless, data jack
printer: printer, copier, photocopier, scanner, shredder, plotter
projector: projector, projector screen, smartboard, smart board, clickshare
screen: screen, monitor, display, tv, television, touch panel, touchscreen, aerial, satellite dish, channels, antenna, big screen, tv screen, video wall
av: mic, microphone, speaker, hdmi, hdmi cable, webcam, av, sound system, speakerphone, audio, video conferencing, pa system, soundbar, doc cam
computer: computer, pc, desktop, keyboard, docking station, dock, workstation, work laptop, company laptop
telephone: desk phone, landline, conference phone, emergency phone
account: vpn, outlook, shared drive, sharepoint, intranet, portal, server, work email, sso, jira, email server, network drive, company email, uni email, okta, payroll system
badge: fob, key fob, keycard, key card, badge, access card, id card, swipe card, door card, student card, staff card, student id, lanyard
piece: button, handle, knob, lid, cover, screw, panel, wheel, chain, cable, cord, belt, battery, batteries, seat, leg, frame, port, lever, dial, timer, holder, rod, bell, clock
fixture: hinge, runner, seal, filter, sensor, motor, bracket, fixture, fitting, element, compressor, leveller, spring, closer, strike plate, weatherstrip, gasket, thermocouple, impeller, castor, caster, grille, trim, threshold, caulking, silicone, hatch, crank, ladder, flap, nozzle, grating, pedal, rung, spindle, stopper, float, housing, casing
remote: remote, remote control
belonging: >-
  phone, iphone, ipad, tablet, headphones, earbuds, airpods, charger, watch, spectacles, my glasses, shoe, boot, jeans, shirt, zip, zipper, jacket, coat,
  bag, backpack, suitcase, umbrella, mug, bottle, water bottle, pen, toy, game, xbox, playstation, controller, kindle, guitar, hair dryer,
  hairdryer, straightener, air fryer, blender, app, link, website, netflix, spotify, whatsapp, instagram, facebook, youtube, zoom, video, file,
  spreadsheet, essay, cake, egg, bread, pizza, credit card, bank card, sim, my computer, my pc, my tv, my camera, my alarm, my speaker, alarm clock, fairy lights, tent, inbox,
  cellphone, earphones, nintendo, hard drive, fish tank, twitter, tiktok, skype
laptop: laptop, macbook
vehicle: car, bike, bicycle, scooter, motorbike, van, truck, tyre, tire, engine, car door, car window, bike lock, headlight, bus, train, traffic, motorway, highway, pram, stroller, brake, windscreen, windshield, flight
body: heart, brain, head, nose, ear, eye, tooth, teeth, arm, knee, ankle, wrist, toe, finger, nail, hair, throat, stomach, voice, my back, my leg, sleep, weather, relationship, economy, promise, record
nothing: >-
  next door, door to door, traffic light, green light, red light, big fan, huge fan, a fan of, go to bed, in bed, to bed, take a shower, have a shower,
  taking a shower, had a shower, baby shower, a lift to, a lift home, a lift from, give you a lift, need a lift, table tennis, on tv, watch tv, watching tv, help desk, front desk,
  tap water, bin bag, toilet paper, toilet roll, laundry room, boiler room, server room, shower room, locker room, bin store, bin room, in the meantime,
  car wash, car park, bike shed, bike store, bike rack, lights out at, give me a lift, book club, memory leak, screw loose, home office,
  elevator pitch, no beep,
  power nap, going to bed, ereader, e reader,
  heads up, head office, a hand, my apologies, phone number,
  the door says, wet paint, wet walls
