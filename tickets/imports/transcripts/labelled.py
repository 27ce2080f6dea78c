"""qq-chat-exporter's text, in which each part of a message has a label.

[群主] 王姐:
时间: 2026-03-07 15:04:05
内容: 电梯坏了[图片:A1.jpg]
资源: 1 个文件
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from tickets.imports.transcripts.brackets import read_body, read_exported
from tickets.imports.transcripts.lines import Entry, Problem
from tickets.imports.transcripts.stamps import read_stamp

HEAD = re.compile(
    r"^(?:\[\d+\]\n)?(?:\[[^\]\n]{1,20}\] )?(?P<name>.{1,200}):\n时间: (?P<time>.*)\n(?:类型: .*\n)?内容: ?",
    re.M,
)
AFTER_THE_WORDS = re.compile(r"\n(?:资源: \d+ 个文件\n|提及: |回复: |={20,}\n\s*导出完成)")
QUOTE = re.compile(r"^回复: .{0,200}? - (.*)", re.M)
CHAT = re.compile(r"^聊天名称: (.*)", re.M)


def count_heads(lines: list[str]) -> int:
    return len(HEAD.findall("\n".join(map(str.strip, lines))))


def entries(lines: list[str]) -> Iterator[Entry | Problem]:
    text = "\n".join(map(str.strip, lines))
    heads = list(HEAD.finditer(text))
    chat = named[1] if (named := CHAT.search(text, 0, heads[0].start())) else ""
    number, counted = 1, 0
    for head, end in zip(heads, [*(each.start() for each in heads[1:]), len(text)], strict=True):
        number, counted = number + text.count("\n", counted, head.start()), head.start()
        if not (stamp := read_stamp(head["time"])):
            yield Problem.of_time(number, text[head.start() : end])
            continue
        rest = text[head.end() : end]
        body, quote = read_exported(AFTER_THE_WORDS.split(rest, 1)[0]), QUOTE.search(rest)
        body = replace(body, quote=read_body(quote[1]).text) if quote else body
        yield Entry(number, stamp, head["name"], body, chat=chat)
