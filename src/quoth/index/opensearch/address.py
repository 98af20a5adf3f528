"""Where an index is, and how to be let in. No error here repeats a URL that might hold a secret."""

import base64
import ipaddress
import os
import re
import ssl
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from quoth.errors import InputError

USER, PASSWORD, CA = "QUOTH_OPENSEARCH_USER", "QUOTH_OPENSEARCH_PASSWORD", "QUOTH_OPENSEARCH_CA"

_DEFAULT_PORTS = {"http": 80, "https": 443}
_NAME = re.compile(r"[a-z0-9][a-z0-9._-]{0,254}")  # so no wildcard, list or system index
_FORM = "an OpenSearch URL looks like https://host:9200/name"


class Address(NamedTuple):
    url: str
    host: str
    port: int
    uses_tls: bool
    prefix: str  # of the path, behind a proxy
    name: str


def parse_address(url: str) -> Address:
    if "@" in url:
        raise InputError(f"the index's URL must not hold credentials: set {USER} and {PASSWORD}")
    try:
        parts = urlsplit(url)
        port = parts.port
    except ValueError:
        raise InputError(_FORM) from None
    if parts.scheme not in _DEFAULT_PORTS or not parts.hostname or parts.query or parts.fragment:
        raise InputError(_FORM)
    prefix, _, name = parts.path.rstrip("/").rpartition("/")
    if not _NAME.fullmatch(name):
        raise InputError(f"{_FORM}, with a name of up to 255 lower-case letters, digits, dots, hyphens and underscores")
    return Address(url, parts.hostname, port or _DEFAULT_PORTS[parts.scheme], parts.scheme == "https", prefix, name)


def connection_options(address: Address) -> dict[str, Any]:
    """For the official client."""
    options = {"host": address.host, "port": address.port, "url_prefix": address.prefix, "headers": _headers(address)}
    return {**options, "use_ssl": True, "ssl_context": _verifying_context()} if address.uses_tls else options


def _headers(address: Address) -> dict[str, str]:
    user, password = os.environ.get(USER), os.environ.get(PASSWORD)
    if not user and not password:
        return {}
    if not user or not password:
        raise InputError(f"set both {USER} and {PASSWORD}, or neither")
    if not address.uses_tls and not _is_loopback(address.host):
        raise InputError(f"{address.url}: credentials are sent to another machine only over https")
    # The client's own encoding is Latin-1, and its error would show the password.
    return {"authorization": f"Basic {base64.b64encode(os.fsencode(f'{user}:{password}')).decode()}"}


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _verifying_context() -> ssl.SSLContext:
    try:
        return ssl.create_default_context(cafile=os.environ.get(CA) or None)
    except OSError as error:
        raise InputError(f"{CA} must name a file of PEM certificates ({error.strerror})") from None
