"""Hands the page's file to a process of its own, and that process's news to the page.

So a replay holds no thread of the server, stores nothing, and ends when its page is closed. The page
sends its form as JSON, and then a piece of the file for each `received`.
"""

import asyncio
import json
import logging
import os
import sys
from asyncio.subprocess import PIPE, Process
from contextlib import suppress
from typing import Any

from channels.db import database_sync_to_async
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from bots.roles.sockets import StaffSocket
from tickets.admin.replay.page import ReplayForm, may_replay

logger = logging.getLogger(__name__)

MOST_AT_ONCE = 2  # in each web process
LONGEST_SECONDS = 30 * 60
PATIENCE_SECONDS = 120  # for each piece of the file
LONGEST_RESULT = 2**29

running: set["ReplaySocket"] = set()


class ReplaySocket(StaffSocket):
    job: asyncio.Task[None] | None = None
    language = ""

    def groups_for(self, user: Any) -> list[str]:
        return ["replay"] if may_replay(user) else []

    async def receive(
        self, text_data: str | None = None, bytes_data: bytes | None = None, **kwargs: Any
    ) -> None:
        if self.job is None and text_data:
            self.pieces = asyncio.Queue[bytes](maxsize=1)
            self.job = asyncio.create_task(self._serve(text_data))
        elif self.job and bytes_data and self.pieces.empty():
            self.pieces.put_nowait(bytes_data)
        else:
            await self.close()

    async def disconnect(self, code: int) -> None:
        if self.job:
            self.job.cancel()

    async def _serve(self, form: str) -> None:
        try:
            async with asyncio.timeout(LONGEST_SECONDS):
                await self._replay(form)
        except TimeoutError:
            await self._refuse(_("The replay took too long. Export a shorter period, or use the command."))
        except Exception:
            logger.exception("A replay failed")
            await self._refuse(_("The replay failed. The server's log has the cause."))
        finally:
            running.discard(self)
        await self.close()

    async def _replay(self, form: str) -> None:
        options, errors = await self._read(form)
        if errors:
            return await self._refuse(errors)
        if len(running) >= MOST_AT_ONCE:
            return await self._refuse(_("Other replays are running. Try again in a minute."))
        running.add(self)
        command = [sys.executable, "-P", "-m", "tickets.imports.replay.child"]
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
        child = await asyncio.create_subprocess_exec(
            *command, stdin=PIPE, stdout=PIPE, env=environment, limit=LONGEST_RESULT
        )
        try:
            await self._feed(child, options)
            assert child.stdout
            async for news in child.stdout:
                await self.send_json(json.loads(news))
            if await child.wait():
                raise ChildProcessError(child.returncode)
        finally:
            with suppress(ProcessLookupError):
                child.terminate()

    async def _feed(self, child: Process, options: dict[str, Any]) -> None:
        assert child.stdin
        child.stdin.write(json.dumps(options).encode() + b"\n")
        received = 0
        while received < options["size"]:
            await self.send_json({"received": received})
            piece = await asyncio.wait_for(self.pieces.get(), PATIENCE_SECONDS)
            received += len(piece)
            child.stdin.write(piece)
            await child.stdin.drain()
        child.stdin.close()

    @database_sync_to_async
    def _read(self, text: str) -> tuple[dict[str, Any], str]:
        form = ReplayForm(json.loads(text), user=self.scope["user"])
        form.full_clean()
        self.language = form.cleaned_data.get("language", "")
        with translation.override(self.language or None):
            errors = [str(error) for errors in form.errors.values() for error in errors]
        return form.cleaned_data, " ".join(errors)

    async def _refuse(self, problem: object) -> None:
        with translation.override(self.language or None):
            text = str(problem)
        await self.send_json({"error": text})
