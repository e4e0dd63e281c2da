"""The pages that a browser is given, which say how to join."""

import base64
import hashlib
import html

from aiohttp import web

_STYLE = """
html { background: #14503c; color: #f1ecdf; font: 18px/1.4 system-ui, sans-serif }
body { max-width: 46rem; margin: 2rem auto; padding: 0 1rem }
h1 { color: #e5c687; font: 600 2.2rem Georgia, serif; margin: 0 }
dt { font-weight: 600; margin: 1rem 0 .3rem }
dd { margin: 0 }
code { display: block; padding: .7rem .9rem; border-radius: .5rem; background: #0e1614;
  font-size: .8rem; overflow-wrap: anywhere; user-select: all }
"""
_STYLE_HASH = base64.b64encode(hashlib.sha256(_STYLE.encode()).digest()).decode()
POLICY = f"default-src 'none'; style-src 'sha256-{_STYLE_HASH}'; frame-ancestors 'none'"


def page_of_commands(title: str, text: str, commands: list[tuple[str, str]]) -> web.Response:
    rows = "".join(
        f"<dt>{html.escape(name)}<dd><code>{html.escape(command)}</code>"
        for name, command in commands
    )
    title = html.escape(title)
    page = (
        '<!doctype html><html lang="en"><meta name="viewport" content="width=device-width">'
        f"<title>{title}</title><style>{_STYLE}</style><h1>{title}</h1><p>{text}<dl>{rows}</dl>"
    )
    return web.Response(text=page, content_type="text/html")
