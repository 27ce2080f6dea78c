from tickets.imports.places.changes import add_places
from tickets.imports.places.files import read_list

ESTATE = """楼栋,单元,房号,公共区域,别名
1栋,1,101,,
1栋,2,101,,
1栋,2,1203,,
3栋,,,,小白楼
3栋,,201,,
3栋,,202,,
3栋,,,电梯,
3栋,,,健身房,
5栋,,201,,
7栋,,,,
东1栋,,101,,
,,,北区充电桩,
,,,邻里中心,红房子
"""
COURT = """Block,Floor,Flat,Shared place,Aliases
Maple House,,,,the old mill
Maple House,1,4B,,
Maple House,2,12,,
Maple House,,,Lift,
B,12,C,,
B,3,301,,
B,,,Lift,
B,2,,Kitchen,
"""


def register(bot, text, **options):
    return add_places(bot=bot, addresses=read_list(text.encode()).addresses, **options)
