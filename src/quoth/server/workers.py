"""Threads for blocking work, so that the event loop stays free to queue and refuse."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Done = TypeVar("Done")


class Workers(ThreadPoolExecutor):
    async def run(self, work: Callable[Arguments, Done], *args: Arguments.args, **kwargs: Arguments.kwargs) -> Done:
        return await asyncio.get_running_loop().run_in_executor(self, partial(work, *args, **kwargs))
