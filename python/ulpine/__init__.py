"""The headers of the ulpine library, and the `ulpine` command."""

from pathlib import Path

__all__ = ["get_cmake_dir", "get_include"]

_PREFIX = Path(__file__).resolve().parent


def get_include() -> str:
    """The folder to give a compiler with -I, for `#include <ulpine/ulpine.hpp>`."""
    return str(_PREFIX / "include")


def get_cmake_dir() -> str:
    """The folder to give CMake as ulpine_DIR, for `find_package(ulpine)`."""
    return str(_PREFIX / "share" / "cmake" / "ulpine")
