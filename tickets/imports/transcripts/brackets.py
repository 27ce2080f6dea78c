"""What QQ and WeChat write in place of things that are not words: [图片], [语音]."""

import re

from tickets.imports.transcripts.lines import Body, Kind

PHOTO = re.compile(r"\[(?:图片|圖片|照片|视频|視頻|影片|小视频|photo|image|picture|video)\]", re.IGNORECASE)
OTHER = re.compile(
    r"\[(?:表情|动画表情|動畫表情|语音|語音|文件|檔案|红包|QQ红包|转账|位置|名片|链接|小程序|闪照|"
    r"sticker|voice|audio|file|location|link)\]",
    re.IGNORECASE,
)
RECALLED = re.compile(r".{0,40}(?:撤回了一条(?:成员)?消息|收回了一則訊息|recalled a message)[.。]?")


def read_body(text: str) -> Body:
    if RECALLED.fullmatch(text := text.strip()):
        return Body(kind=Kind.DELETED)
    text, photos = PHOTO.subn(" ", text)
    words = "\n".join(line.strip() for line in OTHER.sub(" ", text).strip().splitlines())
    return Body(words, photos, attachment="".join(OTHER.findall(text)))
