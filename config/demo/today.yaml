# The last hours in each sample group: [minutes ago, nickname, text, photo].
desk:
  title: 枫林苑业主群
  messages:
    - [190, 王姐, 早上好，今天降温了，大家多穿点]
    - [186, 小陈, 灯坏了]
    - [185, 老李, 谁家有多余的纸箱？搬家用]
    - [185, 小陈, 在3-201的客厅]
    - [140, 阿芳, 漏水了, stain]
    - [139, 王姐, 哈哈哈这个视频太好笑了]
    - [139, 阿芳, 在2-1102的卫生间, puddle]
    - [95, 老李, 5号楼电梯坏了，按了没反应]
    - [94, 周先生, +1，我刚爬楼上来的]
    - [50, 王姐, 6-302的马桶堵了]
    - [49, 王姐, 不对，是6-303]
    - [45, 小陈, 谢谢物业]
    - [44, 周先生, 楼道的灯不亮了]
    - [3, 许奶奶, 1号楼一单元楼道有很浓的煤气味]
maple:
  title: Maple Court residents
  messages:
    - [200, Priya, "Morning all! Anyone up for five-a-side on Sunday?"]
    - [197, Sam, the kitchen tap won't stop dripping]
    - [196, Noor, "I'm in, if my knee holds up"]
    - [196, Sam, Flat 4B]
    - [130, Noor, "", stain]
    - [129, Noor, "water is leaking through the bathroom ceiling, flat 12"]
    - [90, Priya, The Tower B lift is stuck on the ground floor again]
    - [89, Tom, same here]
    - [70, Jo, the intercom is broken]
    - [48, Tom, "lol I'm broke until payday, count me out"]
