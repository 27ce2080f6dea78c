"""From the bytes of a site file to plain data, with the environment filled in."""

import os
import re
from typing import Any

import yaml

from common.tables import Unreadable, decode
from common.text import storable

from .section import SiteFileError

MAX_BYTES = 5 * 1024 * 1024
MAX_DEPTH = 20
MAX_VALUES = 200_000  # aliases can make far more than the file holds

_VARIABLE = re.compile(r"\$(\$?)\{(\w+)\}")
_DECIMAL = re.compile(r"-?(0|[1-9][0-9]{0,30})")


class _Loader(yaml.SafeLoader):
    """YAML without its surprises: `007`, `17:30`, `no` and a date stay text, and no key may come twice."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> Any:
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode):
                if key.value in seen:
                    raise SiteFileError(f"line {key.start_mark.line + 1}", f"{key.value!r} is given twice")
                seen.add(key.value)
        return super().construct_mapping(node, deep)


class _Fraction(float):
    """Where text is wanted, `3.10` is not `3.1`."""

    written = ""

    def __str__(self) -> str:
        return self.written


def _integer(loader: _Loader, node: yaml.ScalarNode) -> int | str:
    text = loader.construct_scalar(node)
    return int(text) if _DECIMAL.fullmatch(text) else text


def _fraction(loader: _Loader, node: yaml.ScalarNode) -> float | str:
    text = loader.construct_scalar(node)
    try:
        number = _Fraction(text)
    except ValueError:
        return text
    number.written = text
    return number


def _as_written(loader: _Loader, node: yaml.ScalarNode) -> str:
    return loader.construct_scalar(node)


def _boolean(loader: _Loader, node: yaml.ScalarNode) -> bool | str:
    text = loader.construct_scalar(node)
    return text.lower() == "true" if text.lower() in ("true", "false") else text


_Loader.add_constructor("tag:yaml.org,2002:int", _integer)
_Loader.add_constructor("tag:yaml.org,2002:float", _fraction)
_Loader.add_constructor("tag:yaml.org,2002:bool", _boolean)
_Loader.add_constructor("tag:yaml.org,2002:timestamp", _as_written)


def text_of(content: bytes) -> str:
    if len(content) > MAX_BYTES:
        raise SiteFileError("the file", f"is larger than {MAX_BYTES // 2**20} MiB")
    try:
        return decode(content)
    except Unreadable:
        raise SiteFileError("the file", "is not text; save it as UTF-8") from None


def read_site_file(text: str) -> dict[str, Any]:
    try:
        data = yaml.load(text, _Loader)
    except yaml.MarkedYAMLError as error:  # its own text quotes the line, which may hold a secret
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise SiteFileError(f"line {line}", f"this is not valid YAML: {error.problem}") from None
    except yaml.YAMLError:
        raise SiteFileError("the file", "holds a control character; save it as plain UTF-8 text") from None
    except RecursionError:
        raise SiteFileError("the file", f"is nested more than {MAX_DEPTH} levels deep") from None
    if not isinstance(data, dict):
        raise SiteFileError("the file", "must be a mapping, such as `bots: {desk: {platform: api}}`")
    filled: dict[str, Any] = _Filler().fill(data, ())
    return filled


class _Filler:
    values = 0

    def fill(self, value: Any, path: tuple[str, ...]) -> Any:
        self.values += 1
        if self.values > MAX_VALUES:
            raise SiteFileError("the file", f"holds more than {MAX_VALUES} values")
        if len(path) > MAX_DEPTH:
            raise SiteFileError(".".join(path), f"is nested more than {MAX_DEPTH} levels deep")
        if isinstance(value, dict):
            items = ((storable(str(key)), item) for key, item in value.items())
            return {key: self.fill(item, (*path, key)) for key, item in items}
        if isinstance(value, list):
            return [self.fill(item, (*path, str(index))) for index, item in enumerate(value)]
        if isinstance(value, str):
            return storable(_VARIABLE.sub(lambda match: _variable(match, path), value))
        return value


def _variable(match: re.Match[str], path: tuple[str, ...]) -> str:
    escaped, name = match.groups()
    if escaped:
        return f"${{{name}}}"
    if name not in os.environ:
        raise SiteFileError(".".join(path), f"the environment has no variable {name}")
    return os.environ[name]
