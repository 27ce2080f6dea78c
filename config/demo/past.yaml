# What the past weeks are drawn from. A report's {home} is its sender's, and {building} is theirs too.
desk:
  crew_title: 维修班
  dispatcher: 小林
  crew: [张师傅, 刘师傅]
  inner_room: 厨房
  rejection: 不属于物业维修范围，已电话说明
  residents: {赵阿姨: 1-502, 孙先生: 1-1203, 吴老师: 2-301, 郑女士: 2-806, 小何: 3-702, 老马: 3-1501,
              林太太: 3-404, 小高: 5-903, 罗叔: 5-201, 唐小姐: 6-1104, 韩先生: 3-905, 冯姐: 5-1302}
  reports:
    - "{home}的水龙头漏水"
    - "{home}的马桶堵了"
    - "{home}的下水道堵了"
    - "{home}的暖气不热"
    - "{home}的插座没电了"
    - "{home}的窗户关不上"
    - "{building}号楼楼道灯不亮了"
    - "{building}号楼门禁坏了"
    - 5号楼电梯坏了
    - 5号楼电梯又坏了
    - 地下车库的灯坏了
maple:
  crew_title: Maple Court crew
  dispatcher: Alex
  crew: [Dave, Marta]
  inner_room: ", kitchen"
  rejection: Not the building's to repair; explained by phone
  residents: {Ben: Tower A flat 3, Chloe: Tower A flat 17, Imran: Tower B flat 8, Grace: Tower B flat 21,
              Oskar: Tower B flat 30, Mei: Tower C flat 5, Femi: Tower C flat 14, Ruth: Tower A flat 26}
  reports:
    - "The radiator is not working in {home}"
    - "The toilet is blocked in {home}"
    - "The tap is leaking in {home}"
    - "The window won't close in {home}"
    - "The oven is broken in {home}"
    - "The stairwell light is out in {building}"
    - The Tower B lift is broken
    - The Tower B lift is out of order
    - The car park gate is broken
