order_targets:
  维修班: {kind: chat, bot: desk, conversation: crew}
  Maintenance crew: {kind: chat, bot: maple, conversation: crew}
bots:
  desk:
    platform: web
    name: 枫林苑物业
    language: zh-hans
    staff: [manager01, 张师傅, 刘师傅]
    behavior: {message_handler_type: passive, settle_seconds: 1.5}
    intake: {duty_phone: 010-5550 0100}
    order: {target: 维修班}
    desk: {on_call: 维修班}
  maple:
    platform: web
    name: Maple Court desk
    staff: [manager01, Dave, Marta]
    behavior: {message_handler_type: passive, settle_seconds: 1.5}
    intake: {duty_phone: 020 7946 0100}
    order: {target: Maintenance crew}
    desk: {on_call: Maintenance crew}
