"""What WeasyPrint may load: the theme's files, the bundled ones, and data URLs."""

from urllib.parse import unquote
from urllib.request import DataHandler, Request

from weasyprint.urls import URLFetcher, URLFetcherResponse

from hexkit.core.media_types import media_type
from hexkit.render.pdf.assets import read_asset
from hexkit.render.theme import Theme

# Only a name under which relative addresses resolve. Nothing is ever asked of it.
BASE_URL = "https://hexkit.invalid/"


class Fetcher(URLFetcher):  # type: ignore[misc]
    _fail_on_errors = False

    def __init__(self, theme: Theme) -> None:
        # The parent's set-up is left out: it installs the handlers for files and the network.
        self._theme = theme

    def fetch(self, url: str, headers: object = None) -> URLFetcherResponse:
        if url.startswith("data:"):
            response = DataHandler().data_open(Request(url))
            return URLFetcherResponse(url, response.read(), response.headers)
        name = unquote(url.removeprefix(BASE_URL).partition("#")[0])
        body = read_asset(self._theme, name)
        return URLFetcherResponse(url, body, {"Content-Type": media_type(name)})
