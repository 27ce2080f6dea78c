bots:
  desk:
    platform: web
    name: 枫林苑物业
    language: zh-hans
    staff: [manager01]
    behavior: {message_handler_type: passive, settle_seconds: 1.5}
  maple:
    platform: web
    name: Maple Court desk
    staff: [manager01]
    behavior: {message_handler_type: passive, settle_seconds: 1.5}
