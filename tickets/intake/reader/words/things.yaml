# What reports are about, by category. Each language has its words for these names.
# After a name come the things whose trouble would be the same fault, and its traits:
#   +shared    never in a flat             +nowhere   needs no place
#   +part      usually part of a fault with something else (a wall, a pipe)
#   +any_part  a part of almost anything (a button), so it does not say which fault is meant
#   +everyday  common in small talk, so it takes more than a hint to make a report
#   +place     also the name of a place (a lift)
#   +personal  the sender's own, and not the desk's to mend
plumbing:
  tap: sink water hot_water leak
  sink: drain leak
  toilet: drain leak smell sewage
  shower: drain hot_water water leak bath
  bath: drain leak tap
  drain: sewage smell leak
  sewage: smell leak
  pipe: leak water drain sink tap toilet radiator ceiling +part
  water: hot_water pump +everyday
  hot_water: boiler
  pump: leak alarm +shared
  meter: leak water power
  leak: ceiling wall floor roof window damp +part
  fountain: leak water
electrical:
  light: switch power
  street_light: light +shared
  socket: power switch
  switch: +part
  power: wiring socket light
  wiring: light socket +part
  charger: screen power
heating:
  heating: radiator boiler thermostat temperature leak
  radiator: leak temperature boiler thermostat pipe
  boiler: leak water power shower gas_supply
  thermostat: aircon temperature
  aircon: leak temperature remote smell power vent
  vent: smell fan temperature
  fan: smell switch
  temperature: +part
  gas_supply: cooker
appliances:
  cooker: power
  hood: fan
  fridge: leak power
  washer: leak drain power door
  dryer: door heating
  dishwasher: leak drain
  disposal: sink drain
  microwave: power door
  drinks_machine: leak water
  vending: ""
  hand_dryer: ""
  dispenser: ""
  appliance: +everyday +part
lift:
  lift: door light +shared +place
doors:
  door: lock access
  main_door: door lock access intercom +shared +place
  lock: key access
  key: +everyday +part
  window: glass lock leak temperature
  glass: door +part
  insect_screen: window
  blind: ""
  gate: access door lock +shared +place
security:
  access: door lock gate
  intercom: door access
  camera: ""
  alarm: ""
  fire_equipment: leak
building:
  ceiling: damp +part
  wall: damp +part
  floor: +part
  roof: ceiling damp
  damp: wall ceiling window
  railing: stairs
  stairs: +part +everyday
  smell: +part
  mailbox: lock door
  sign: +everyday
furniture:
  cupboard: door drawer
  drawer: desk
  desk: +everyday
  chair: ""
  bed: +everyday
  mirror: ""
  rack: ""
  board: ""
grounds:
  paving: +shared
  manhole: paving drain +shared
  fence: gate +shared
  tree: +shared +everyday
  play_equipment: +shared
  gym_equipment: ""
  pool: +shared +everyday +place
  bin: +everyday
  chute: door rubbish +shared
pests:
  pests: insect_screen rubbish
it:
  network: socket
  printer: ""
  projector: screen remote av
  screen: av remote +everyday
  av: screen
  computer: screen +everyday
  telephone: ""
  laptop: screen +personal
accounts:
  account: +nowhere
  badge: access +nowhere
  fees: +nowhere
  permit: +nowhere
safety:
  gas: smell gas_supply cooker boiler alarm pipe
  fire: smell alarm wiring socket power
  trapped: lift
  shut_in: lift +everyday +part
  injury: ""
  shock: wiring socket power light switch
  collapse: wall ceiling roof
  flood: leak pipe water ceiling floor
cleaning:
  rubbish: bin smell
  dirt: smell +everyday
  cleaning: ""
  pickup: ""
nuisance:
  noise: +everyday
  parking: ""
  pets: ""
  smoking: ""
  obstruction: ""
  misuse: ""
service:
  staff: +nowhere
  supplies: ""
  fitting: +everyday
  booking: +everyday
  hours: +everyday
  schedule: ""
  post: +everyday
other:
  piece: +part +any_part +everyday
  fixture: +part +any_part
  remote: +part
  belonging: +personal
  vehicle: +personal
  body: +personal
  nothing: ""  # longer words that hide a listed one: 门票 is no door
