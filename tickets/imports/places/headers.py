"""Which columns of a building list hold places. The others, such as owners and phones, are never read."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from common.tables import Row, Unreadable
from tickets.imports.places.addresses import CHINESE, ENGLISH
from tickets.intake.place import Role
from tickets.intake.reader.text import HAN, fold

ADDRESS, ESTATE, TYPE, ALIASES, BUILDING_ALIASES = "address", "estate", "type", "aliases", "building aliases"
# Of two columns of one kind, the one whose heading stands earlier here is read.
HEADINGS: dict[str, str] = {
    Role.AREA: "区域 分区 片区 组团 苑区 园区 校区 分期 期 区 phase zone campus area",
    Role.BUILDING: "楼栋 楼号 栋 幢 楼幢 楼宇 楼座 座 栋数 大楼 宿舍楼 建筑 楼 "
    "building block tower bldg blk house hall",
    Role.UNIT: "单元 门洞 entrance stair staircase stairwell core",
    Role.FLOOR: "楼层 层 层数 所在楼层 floor level storey",
    Role.ROOM: "房号 房间 室 门牌 户 房屋 户室 房室 房 宿舍 寝室 flat apartment apt room suite door unit",
    Role.LANDMARK: "公共区域 公区 公共部位 公共场所 公共设施 公共位置 场所 地点 设施 "
    "sharedplace commonarea communalarea sharedarea shared facility amenity place",
    ADDRESS: "房屋地址 房产 位置 地址 location address property",
    ESTATE: "小区 项目 楼盘 estate site development",
    TYPE: "类型 类别 type kind",
    ALIASES: "别名 别称 俗称 其他名称 简称 alias aliases alsoknownas aka othernames",
    BUILDING_ALIASES: "楼栋别名 buildingalias buildingaliases",
}
KNOWN = {word: (kind, rank) for kind, words in HEADINGS.items() for rank, word in enumerate(words.split())}
NAMING = (Role.BUILDING, Role.ROOM, Role.LANDMARK, ADDRESS)
TITLES = ("block", "tower", "apartment", "room", "suite", "unit", "level", "stair", "zone")
REMARK = re.compile(r"\(.*?\)|\[.*?\]|[\W_]")
ENDING = re.compile(r"(?:号码?|编号|名称?|number|num|name|no|nr|s)$")
MOST_ROWS_ABOVE = 20


@dataclass
class Header:
    row: Row
    columns: dict[str, int]
    style: dict[Role, str]

    @property
    def read(self) -> list[str]:
        return [str(self.row.cells[index]).strip() for index in sorted(self.columns.values())]

    @property
    def ignored(self) -> list[str]:
        others = (cell for index, cell in enumerate(self.row.cells) if index not in self.columns.values())
        return [text for cell in others if (text := str(cell).strip())]


def find_header(rows: Sequence[Row]) -> Header | None:
    """The row near the top that names the most columns."""
    row = max(rows[:MOST_ROWS_ABOVE], key=lambda row: len({KNOWN[word][0] for word in _words(row).values()}))
    words = _words(row)
    if len(set(words.values())) < len(words) and (twice := _repeated(row, words)):
        problem = _("Row %(row)d has two columns called “%(name)s”. Put the lists one below the other.")
        raise Unreadable(problem % {"row": row.number, "name": twice})
    ranked = sorted(words, key=lambda index: KNOWN[words[index]][1], reverse=True)
    columns = {KNOWN[words[index]][0]: index for index in ranked}
    # In a list from a Chinese estate, "unit" stands beside the flat and is its stair.
    if (unit := next((i for i in words if words[i] == "unit"), None)) not in (None, columns.get(Role.ROOM)):
        columns.setdefault(Role.UNIT, unit)
    if Role.ROOM in columns:
        columns.pop(ADDRESS, None)  # then it is where the owner lives
    if columns.keys().isdisjoint(NAMING):
        return None
    return Header(row, columns, _style({kind: words[index] for kind, index in columns.items()}))


def _words(row: Row) -> dict[int, str]:
    found = (next(filter(KNOWN.__contains__, _spellings(str(cell))), "") for cell in row.cells)
    return {index: word for index, word in enumerate(found) if word}


def _spellings(heading: str) -> Iterator[str]:
    """ "Flat No.", "房号*" and "楼栋 Building" are all known."""
    plain = REMARK.sub("", fold(heading[:100]).folded)
    for each in (plain, "".join(HAN.findall(plain))):
        yield from (each, ENDING.sub("", each))


def _repeated(row: Row, words: dict[int, str]) -> str:
    names = [str(row.cells[index]).strip() for index in words if KNOWN[words[index]][0] in NAMING]
    return next((name for name in names if names.count(name) > 1), "")


def _style(words: dict[str, str]) -> dict[Role, str]:
    if not all(word.isascii() for word in words.values()):
        return CHINESE | ({Role.AREA: "{}期"} if "期" in words.get(Role.AREA, "") else {})
    own = {Role(kind): f"{word.title()} {{}}" for kind, word in words.items() if word in TITLES}
    return ENGLISH | own | ({Role.UNIT: ENGLISH[Role.UNIT]} if words.get(Role.UNIT) == "unit" else {})
