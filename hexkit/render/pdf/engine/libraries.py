"""Loads WeasyPrint, and with it the system's Pango."""

import contextlib
import ctypes.util
import io
import os
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from hexkit.core.late_imports import putting_off
from hexkit.render.jobs import PangoMissing

_LIBRARIES = ("gobject-2.0", "pango-1.0", "harfbuzz", "fontconfig", "pangoft2-1.0")
# A conda environment's, Homebrew's on Apple and on Intel chips, and MacPorts'.
_MAC_FOLDERS = (f"{sys.prefix}/lib", "/opt/homebrew/lib", "/usr/local/lib", "/opt/local/lib", "/usr/lib")
_MAC_PATH = "DYLD_FALLBACK_LIBRARY_PATH"
# Only a variable font or an old HarfBuzz needs these, and they are a third of WeasyPrint's import.
_SELDOM_USED = ("fontTools.subset", "fontTools.varLib.instancer")


@cache
def warm_up() -> None:
    """Imports WeasyPrint, which takes a while. Where it fails it prints a banner, which we keep back."""
    # Or fontTools would put the time into each variable or emoji font that a PDF holds.
    os.environ.setdefault("SOURCE_DATE_EPOCH", "0")
    if sys.platform == "darwin":
        # WeasyPrint falls back on ctypes' search, which reads this afresh each time.
        os.environ[_MAC_PATH] = ":".join(filter(None, (os.environ.get(_MAC_PATH), *_MAC_FOLDERS)))
    if sys.platform == "win32":
        with contextlib.suppress(OSError):  # only a conda environment has this folder
            os.add_dll_directory(f"{sys.prefix}\\Library\\bin")
    try:
        with contextlib.redirect_stdout(io.StringIO()), _without_searching(), putting_off(*_SELDOM_USED):
            import weasyprint  # noqa: F401
    except (OSError, AttributeError) as error:  # the second where a library is too old to have a function
        raise PangoMissing(_loader_error() or str(error)) from error
    from hexkit.render.pdf.engine.shortcuts import take_shortcuts

    take_shortcuts()


@contextlib.contextmanager
def _without_searching() -> Iterator[None]:
    """On Linux, WeasyPrint has gcc and ld look for each library's Windows name, and then tries the right one.

    Only a conda environment's libraries have to be searched for.
    """
    search = ctypes.util.find_library
    if sys.platform == "linux" and not Path(sys.base_prefix, "conda-meta").exists():
        ctypes.util.find_library = lambda name: None
    try:
        yield
    finally:
        ctypes.util.find_library = search


def pango_error() -> str:
    """Why PDFs cannot be made here, in the loader's words; or nothing, if they can."""
    try:
        warm_up()
    except PangoMissing as error:
        return str(error)
    return ""


def _loader_error() -> str:
    """Why a library that is there does not load. WeasyPrint says only that its Windows name is not found."""
    try:
        for path in filter(None, map(ctypes.util.find_library, _LIBRARIES)):
            ctypes.CDLL(path)
    except OSError as error:
        return str(error)
    return ""
