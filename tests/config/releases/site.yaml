providers:
  main:
    base_url: ${MODEL_URL}
    model: fake
    api_key: the provider's key
    input_price: "0.27"
    output_price: "1.1"
    extra_body: {temperature: 0.3}
mcp_servers:
  ocr: {enabled: false, url: "${MODEL_URL}", headers: {X-Key: the tool's key}}
agents:
  helper:
    provider: main
    system_prompt: You help the residents of 枫林苑.
    mcp_servers: [ocr]
    documents: {fees.md: Parking costs 300 a month.}
order_targets:
  crew: {kind: webhook, url: "${CREW_URL}", secret: "${CREW_SECRET}", headers: {X-Crew: the crew's key}}
  on call: {kind: chat, bot: desk, conversation: duty}
bots:
  desk:
    agent: helper
    staff: [manager01]
    behavior: {message_handler_type: active}
    apps: {time: {enabled: true, reply_mode: TOPIC}}
    intake: {duty_phone: 010-5550 0100, words: [{text: Zorbo, kind: thing, category: payroll}]}
    order: {target: crew, routes: [{category: plumbing, target: crew}]}
    desk: {on_call: on call, work_hours: "08:30-17:30", holidays: [2027-01-01]}
  brief: {platform: api, behavior: {settle_seconds: 0}, intake: {expire_minutes: 0.02}}
  patient: {platform: api, behavior: {settle_seconds: 30}}
  reader: {platform: api, behavior: {settle_seconds: 0}, intake: {provider: main}}
  lobby: {platform: web, name: Maple Court desk}
  qq: {platform: onebot, credentials: {access_token: the-platforms-token}}
