"""A command whose arguments are free text."""

import re
from itertools import islice

import click

_OPTION = re.compile(r"-h|--[a-z][a-z-]*(=.*)?", re.DOTALL)


class TextCommand(click.Command):
    """Takes "-5%" or "- a list item" for an argument, where click would see an unknown option."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        valued = {name for one in self.params if isinstance(one, click.Option) and not one.is_flag for name in one.opts}
        options: list[str] = []
        texts: list[str] = []
        words = iter(args)
        for word in words:
            if word == "--":
                texts += words
            elif _OPTION.fullmatch(word):
                options += [word, *islice(words, int(word in valued))]
            else:
                texts.append(word)
        has_dash = any(text.startswith("-") for text in texts)
        return super().parse_args(ctx, [*options, "--", *texts] if has_dash else args)
