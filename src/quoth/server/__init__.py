"""The HTTP API and the web page: a thin layer over a Collection."""

from quoth import MissingExtraError

try:
    from quoth.server.app import create_app
    from quoth.server.listening import Address, serve
    from quoth.server.settings import MEGABYTE, Settings
except ModuleNotFoundError as error:
    raise MissingExtraError("server") from error

__all__ = ["MEGABYTE", "Address", "Settings", "create_app", "serve"]
