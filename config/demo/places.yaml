# Each sample bot's location register: a pattern, and a list of what the pattern does not give.
desk:
  buildings: 1-3, 5-6
  floors: 1-18
  flats: 1-6
  shared: 电梯
  list: |
    楼栋,公共区域,别名
    3,,小白楼
    -,地下车库,
    -,邻里中心,红房子
maple:
  buildings: Tower A-C
  flats: 1-30
  shared: lift
  list: |
    Building,Flat,Shared place,Aliases
    Tower A,4B,,
    Tower C,,,the old mill
    -,,Car park,
