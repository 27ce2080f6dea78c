"""What residents write: nine lines of chat to one report, half in Chinese and half in English."""

from itertools import count, islice

CHAT = [
    "今天天气真不错",
    "Good morning, everyone",
    "晚上有人一起去打羽毛球吗",
    "Thanks, that was kind of you",
    "哈哈哈，这只猫太可爱了",
    "The bakery on the corner is really good",
    "周末带孩子去公园玩了一天",
    "Happy birthday to your daughter!",
    "新开的那家面馆味道还可以",
    "We watched the match last night, what a game",
    "祝大家节日快乐",
]
REPORTS = [
    "{building}栋{flat}厨房水管漏水了",
    "The toilet is blocked in building {building}, flat {flat}",
    "{building}栋{flat}卧室的灯不亮了",
    "The air conditioner is broken in building {building}, flat {flat}",
    "{building}栋{flat}的门锁坏了",
]
EMERGENCY = "{building}栋{flat}着火了，全是烟"
BUILDINGS, FLOORS = 40, 30


class Traffic:
    """Every report has a sender and a flat of its own, so each must become one ticket."""

    def __init__(self, *, groups=50, start=0):
        self.groups = groups
        self.reports = 0
        self._numbers = count(start)
        self._flats = count(start)

    def mixed(self, how_many):
        return [
            self._chat(number) if number % 10 else self._report(REPORTS[number // 10 % len(REPORTS)])
            for number in islice(self._numbers, how_many)
        ]

    def reports_only(self, how_many):
        return [self._report(REPORTS[number % len(REPORTS)]) for number in range(how_many)]

    def emergencies(self, how_many):
        return [self._report(EMERGENCY) for _ in range(how_many)]

    def _chat(self, number):
        turn, group = divmod(number - number // 10, self.groups)
        return {
            "conversation": f"g{group}",
            "sender": f"u{group}-{turn % 20}",
            "text": CHAT[number % len(CHAT)],
            "message_id": f"m{number}",
        }

    def _report(self, text):
        self.reports += 1
        number = next(self._flats)
        rest, building = divmod(number, BUILDINGS)
        door, floor = divmod(rest, FLOORS)
        return {
            "conversation": f"g{number % self.groups}",
            "sender": f"r{number}",
            "text": text.format(building=building + 1, flat=f"{floor + 1}{door % 20 + 1:02}"),
            "message_id": f"r{number}",
        }
